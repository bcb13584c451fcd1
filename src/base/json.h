/* JSON for people to read and to diff, and the values in that of other programs. */
#pragma once

#include <jansson.h>

#include "base/decimal.h"

/* Whether a container's members each get a line. `key` is its own, or that of the list it is in. */
typedef bool (*AssayJsonLayout)(const char *key, const json_t *container, unsigned depth);

/* Ends with a line break. Numbers get the fewest digits that read back the same. */
char *assay_json_print(json_t *value, AssayJsonLayout is_spread);

/* A JSON number, or one in quotes, as the decimal that was written. */
bool assay_json_to_decimal(const json_t *value, AssayDecimal *number);

/* A member that is a text and not empty; else NULL. */
static inline const char *assay_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

static inline bool assay_json_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* The texts in a list; NULL if it has none. */
GStrv assay_json_texts(const json_t *list);

/* A list, which is empty for NULL. */
json_t *assay_json_of_texts(GStrv texts);

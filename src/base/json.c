#include "base/json.h"

#include <float.h>

static int append_bytes(const char *bytes, size_t size, void *out) {
    assay_text_append(out, (AssayText){bytes, size});
    return 0;
}

static void print_leaf(GString *out, const json_t *value) {
    const size_t start = out->len;

    for (unsigned digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_string_truncate(out, start);
        json_dump_callback(value, append_bytes, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        if (!json_is_real(value) || g_ascii_strtod(out->str + start, NULL) == json_real_value(value))
            break;
    }
}

static void break_line(GString *out, unsigned depth) {
    g_string_append_printf(out, "\n%*s", (int)depth * 2, "");
}

static void print(GString *out, const char *key, json_t *value, unsigned depth, AssayJsonLayout is_spread) {
    const bool is_object = json_is_object(value);
    const size_t size = is_object ? json_object_size(value) : json_array_size(value);

    if (size == 0) {
        print_leaf(out, value);
        return;
    }

    const bool spread = is_spread && is_spread(key, value, depth);
    void *member = json_object_iter(value);
    g_string_append_c(out, is_object ? '{' : '[');
    for (size_t i = 0; i < size; i++) {
        if (i > 0)
            g_string_append(out, spread ? "," : ", ");
        if (spread)
            break_line(out, depth + 1);
        if (is_object) {
            json_auto_t *name = json_string(json_object_iter_key(member));
            print_leaf(out, name);
            g_string_append(out, ": ");
        }
        print(out, is_object ? json_object_iter_key(member) : key,
              is_object ? json_object_iter_value(member) : json_array_get(value, i), depth + 1,
              spread ? is_spread : NULL);
        member = json_object_iter_next(value, member);
    }
    if (spread)
        break_line(out, depth);
    g_string_append_c(out, is_object ? '}' : ']');
}

char *assay_json_print(json_t *value, AssayJsonLayout is_spread) {
    GString *out = g_string_new(NULL);
    print(out, "", value, 0, is_spread);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}

bool assay_json_to_decimal(const json_t *value, AssayDecimal *number) {
    g_autoptr(GString) text = g_string_new(json_string_value(value));

    if (json_is_number(value))
        print_leaf(text, value);
    return assay_decimal_parse(assay_text_of_buffer(text), '.', number) && number->lost_digits == 0;
}

GStrv assay_json_texts(const json_t *list) {
    GStrv texts = g_new0(char *, json_array_size(list) + 1);
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_is_string(json_array_get(list, i)))
            texts[count++] = g_strdup(json_string_value(json_array_get(list, i)));
    }
    if (count == 0)
        g_clear_pointer(&texts, g_free);
    return texts;
}

json_t *assay_json_of_texts(GStrv texts) {
    json_t *list = json_array();

    for (; texts && *texts; texts++)
        json_array_append_new(list, json_string(*texts));
    return list;
}

#include "design/argument-text.h"

#include "engine/expect/expectations.h"
#include "model/clause.h"

bool assay_argument_has_lines(const AssayArgument *argument) {
    return argument->kind == ASSAY_ARGUMENT_NAMES || argument->kind == ASSAY_ARGUMENT_VALUES ||
           argument->kind == ASSAY_ARGUMENT_PATTERNS || argument->kind == ASSAY_ARGUMENT_PAIRS ||
           argument->kind == ASSAY_ARGUMENT_QUANTILES;
}

const char *assay_argument_hint(const AssayArgument *argument, AssayType type) {
    switch (argument->kind) {
    case ASSAY_ARGUMENT_PAIRS:
        return _("One pair on each line, as in “lake; fresh”");
    case ASSAY_ARGUMENT_QUANTILES:
        return _("On each line a quantile, its minimum and its maximum, as in “0.5; 10; 20”");
    case ASSAY_ARGUMENT_SHARE:
        return _("Such as 0.95 or 95%");
    case ASSAY_ARGUMENT_PATTERN:
        return _("A regular expression; with ^ and $ it must match the whole value");
    case ASSAY_ARGUMENT_NAMES:
    case ASSAY_ARGUMENT_VALUES:
        return _("One on each line, or all on one line with commas");
    case ASSAY_ARGUMENT_VALUE:
        return assay_type_is_time(type) ? _("YYYY-MM-DD") : NULL;
    default:
        return assay_argument_has_lines(argument) ? _("One on each line") : NULL;
    }
}

static bool splits_at_commas(const AssayArgument *argument, const char *text) {
    return (argument->kind == ASSAY_ARGUMENT_VALUES || argument->kind == ASSAY_ARGUMENT_NAMES) && !strchr(text, '\n') &&
           strpbrk(text, ",;\t");
}

static void append_list(GString *out, const json_t *list, const char *separator) {
    for (size_t i = 0; i < assay_list_length(list); i++) {
        const json_t *item = assay_list_get(list, i);
        g_autofree char *text = json_is_null(item) || json_is_array(item) ? NULL : assay_argument_spell(item);
        g_string_append(out, i > 0 ? separator : "");
        if (json_is_array(item))
            append_list(out, item, "; ");
        else if (text)
            g_string_append(out, text);
    }
}

char *assay_argument_to_text(const AssayArgument *argument, const json_t *value) {
    const json_t *quantiles = json_object_get(value, "quantiles");
    GString *out = g_string_new(NULL);

    if (argument->kind != ASSAY_ARGUMENT_QUANTILES)
        append_list(out, value, "\n");
    for (size_t i = 0; i < json_array_size(quantiles); i++) {
        g_string_append(out, i > 0 ? "\n" : "");
        append_list(out, json_array_get(quantiles, i), "");
        g_string_append(out, "; ");
        append_list(out, json_array_get(json_object_get(value, "value_ranges"), i), "; ");
    }
    if (splits_at_commas(argument, out->str))
        g_string_append_c(out, '\n');
    return g_string_free(out, FALSE);
}

/* A number with more digits than JSON's numbers hold stays in quotes, where it is exact. */
static json_t *read_value(const char *text, bool is_number) {
    g_autofree char *trimmed = assay_tidy_typed_value(text, is_number);
    json_t *number = is_number && strlen(trimmed) <= DBL_DIG ? json_loads(trimmed, JSON_DECODE_ANY, NULL) : NULL;

    if (json_is_number(number))
        return number;
    json_decref(number);
    return *trimmed ? json_string(trimmed) : json_null();
}

static json_t *read_share(const char *text) {
    g_autofree char *trimmed = assay_text_dup(assay_text_trim(assay_text(text)));
    if (!g_str_has_suffix(trimmed, "%"))
        return read_value(text, true);

    *strrchr(trimmed, '%') = '\0';
    g_autofree char *percent = assay_tidy_typed_value(trimmed, true);
    g_autofree char *share = g_strconcat(percent, "e-2", NULL);
    json_t *number = json_loads(share, JSON_DECODE_ANY, NULL);
    return number ? number : read_value(text, true);
}

static void add_quantile(json_t *ranges, const char *line, AssayType type) {
    g_auto(GStrv) parts = g_strsplit_set(line, ";\t", 3);
    const char *min = parts[1];
    const char *max = min ? parts[2] : NULL;

    json_array_append_new(json_object_get(ranges, "quantiles"), read_share(parts[0]));
    json_array_append_new(
        json_object_get(ranges, "value_ranges"),
        json_pack("[oo]", read_value(min, assay_type_is_number(type)), read_value(max, assay_type_is_number(type))));
}

static json_t *read_item(const AssayArgument *argument, const char *text, AssayType type) {
    g_auto(GStrv) pair = NULL;

    switch (argument->kind) {
    case ASSAY_ARGUMENT_PAIRS:
        pair = g_strsplit_set(text, ";\t", 2);
        return json_pack("[oo]", read_value(pair[0], false), read_value(pair[1], false));
    case ASSAY_ARGUMENT_PATTERN:
    case ASSAY_ARGUMENT_PATTERNS:
        return json_string(text); /* its spaces count */
    case ASSAY_ARGUMENT_SHARE:
        return read_share(text);
    case ASSAY_ARGUMENT_NAME:
    case ASSAY_ARGUMENT_NAMES:
        return read_value(text, false);
    case ASSAY_ARGUMENT_VALUE:
    case ASSAY_ARGUMENT_VALUES:
        return read_value(text, assay_type_is_number(type));
    default:
        return read_value(text, true);
    }
}

json_t *assay_argument_from_text(const AssayArgument *argument, const char *text, AssayType type) {
    if (assay_is_blank(text))
        return NULL;
    if (!assay_argument_has_lines(argument))
        return read_item(argument, text, type);

    const bool is_quantiles = argument->kind == ASSAY_ARGUMENT_QUANTILES;
    json_t *list = is_quantiles ? json_pack("{s:[], s:[]}", "quantiles", "value_ranges") : json_array();
    g_auto(GStrv) lines = g_strsplit_set(text, splits_at_commas(argument, text) ? ",;\t" : "\r\n", -1);
    for (GStrv line = lines; *line; line++) {
        if (assay_is_blank(*line))
            continue;
        if (is_quantiles)
            add_quantile(list, *line, type);
        else
            json_array_append_new(list, read_item(argument, *line, type));
    }
    return list;
}

#include "engine/sql/generator.h"

#include "lang/scalars.h"

static AssayInt128 whole(const AssayValue *value) {
    AssayInt128 units = 0;

    if (!assay_type_is_number(value->type))
        return value->time;
    assay_decimal_to_int128(value->number, 0, &units);
    return units;
}

static AssayFault next_step(AssayGenerator *generator) {
    const AssayValue *args = generator->call.args;
    const AssayInt128 step = generator->call.n_args > 2 ? whole(&args[2]) : 1;
    const AssayInt128 value = whole(&args[0]) + step * generator->count;

    generator->is_over = step > 0 ? value > whole(&args[1]) : value < whole(&args[1]);
    if (generator->value.type == ASSAY_TYPE_INTEGER)
        generator->value.number = (AssayDecimal){.coefficient = value};
    else
        generator->value.time = (int64_t)value;
    return step == 0 ? ASSAY_FAULT_BAD_OPTION : ASSAY_FAULT_NONE;
}

/* A null separator gives each character. */
static void next_part(AssayGenerator *generator, AssayText rest) {
    const AssayValue *separator = &generator->call.args[1];
    const size_t length = rest.length;
    bool has_more = false;

    if (separator->is_null) {
        generator->value.text = assay_text_slice(rest, 0, assay_text_offset_of(rest, 1));
        rest.length -= generator->value.text.length;
        has_more = rest.length > 0;
    } else {
        has_more = assay_take_until(&rest, separator->text, &generator->value.text);
    }
    generator->start += length - rest.length + !has_more;
}

/* An empty match does not cut at either end, or right after another match. */
static AssayFault next_cut(AssayGenerator *generator) {
    const AssayText text = generator->call.args[0].text;
    const AssayPattern *pattern =
        assay_matcher_compile(generator->call.matcher, ASSAY_PATTERN_SEARCH, generator->call.args[1].text, '\\');
    size_t end = text.length;
    size_t next = text.length + 1;

    if (!pattern)
        return ASSAY_FAULT_BAD_PATTERN;
    for (size_t from = generator->start; from < text.length; from += (size_t)g_utf8_skip[(guchar)text.data[from]]) {
        const AssayMatch match = assay_matcher_find(generator->call.matcher, pattern, text, from);
        AssayText found;
        if (match == ASSAY_MATCH_GAVE_UP)
            return ASSAY_FAULT_MATCH_LIMIT;
        if (match == ASSAY_MATCH_NO || !assay_matcher_group(generator->call.matcher, pattern, text, 0, &found) ||
            found.data == text.data + text.length)
            break;
        if (found.data + found.length > text.data + generator->start) {
            end = MAX((size_t)(found.data - text.data), generator->start);
            next = (size_t)(found.data - text.data) + found.length;
            break;
        }
    }
    generator->value.text = assay_text_slice(text, generator->start, end);
    generator->start = next;
    return ASSAY_FAULT_NONE;
}

AssayFault assay_generator_next(AssayGenerator *generator) {
    const AssayCall *call = &generator->call;
    AssayFault fault = ASSAY_FAULT_NONE;

    if (call->op == ASSAY_OP_GENERATE_SERIES)
        fault = next_step(generator);
    else if (generator->start > call->args[0].text.length)
        generator->is_over = true;
    else if (call->op == ASSAY_OP_STRING_TO_TABLE)
        next_part(generator, assay_text_slice(call->args[0].text, generator->start, call->args[0].text.length));
    else
        fault = next_cut(generator);
    generator->count++;
    return fault;
}

AssayFault assay_generator_start(AssayGenerator *generator, AssayCall call, AssayType type) {
    const bool splits_plainly = call.op == ASSAY_OP_STRING_TO_TABLE;

    *generator = (AssayGenerator){call, {.type = type}};
    for (size_t i = 0; i < (splits_plainly ? 1 : call.n_args); i++)
        generator->is_over |= call.args[i].is_null || (splits_plainly && call.args[i].text.length == 0);
    return generator->is_over ? ASSAY_FAULT_NONE : assay_generator_next(generator);
}

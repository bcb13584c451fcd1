/* Clean cells -> typed values. Kernels read the common spellings; general readers judge the rest. */
#include "base/calendar.h"
#include "engine/cell-kernels.h"
#include "engine/reading.h"
#include "geometry/geometry.h"

unsigned assay_reading_try_spellings(const AssayReading *reading, AssayText text, int64_t *microseconds) {
    const bool any_time = assay_reading_type(reading) == ASSAY_TYPE_DATETIME;
    unsigned count = 0;

    for (guint i = 0; i < reading->spellings->len; i++) {
        int64_t moment = 0;
        if (assay_spelling_parse(reading->spellings->pdata[i], text, any_time, &moment) &&
            (count == 0 || moment != *microseconds)) {
            *microseconds = moment;
            count++;
        }
    }
    return count;
}

static bool read_value(const AssayReading *reading, AssayType type, AssayText text, AssayValue *value) {
    const AssayProfile *profile = reading->conventions->profile;

    if ((reading->is_operand ? profile->read_operand : profile->read_value)(type, text,
                                                                            reading->conventions->decimal_mark, value))
        return true;
    if (!assay_type_is_time(type) || assay_reading_try_spellings(reading, text, &value->time) != 1)
        return false;
    if (type == ASSAY_TYPE_DATE)
        value->time = assay_datetime_to_days(value->time);
    return true;
}

/* Kernels take .5, 5. and 1 for true. */
static void leave_loose_spellings(const AssayReading *reading, const AssayCells *cells, AssayVector *vector) {
    const AssayProfile *profile = reading->conventions->profile;
    const AssayMask read = vector->valid;

    if (vector->type == ASSAY_TYPE_DECIMAL && profile->needs_digits_around_point && !reading->is_operand) {
        ASSAY_FOR_EACH_ROW (row, &read) {
            const AssayText text = cells->texts[row];
            if (text.data[text.data[0] == '-'] < '0' || text.data[text.length - 1] < '0')
                assay_mask_remove(&vector->valid, row);
        }
    } else if (vector->type == ASSAY_TYPE_BOOLEAN && profile->needs_words_for_booleans) {
        ASSAY_FOR_EACH_ROW (row, &read) {
            if (cells->texts[row].length == 1)
                assay_mask_remove(&vector->valid, row);
        }
    }
}

static AssayVector *convert_values(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                   AssayArena *arena) {
    const AssayCellKernels *kernels = ASSAY_KERNELS(assay_cell_kernels);
    const AssayType type = assay_reading_type(reading);
    AssayVectorBuilder builder;

    assay_vector_builder_init(&builder, arena, type, n_rows);
    AssayVector *vector = builder.vector;
    if (assay_type_is_number(type))
        vector->valid = kernels->read_numbers(
            cells->texts, n_rows, (char)(type == ASSAY_TYPE_DECIMAL ? reading->conventions->decimal_mark : 0),
            builder.units, builder.scales);
    else if (type == ASSAY_TYPE_DATE)
        vector->valid = kernels->read_dates(cells->texts, n_rows, builder.units);
    else if (type == ASSAY_TYPE_DATETIME && reading->conventions->profile->read_value == assay_value_parse)
        vector->valid = kernels->read_datetimes(cells->texts, n_rows, builder.units);
    else if (type == ASSAY_TYPE_BOOLEAN)
        vector->valid = kernels->read_booleans(cells->texts, n_rows, &vector->truth);
    leave_loose_spellings(reading, cells, vector);

    const AssayMask rest = assay_mask_without(&cells->present, &vector->valid);
    ASSAY_FOR_EACH_ROW (row, &rest) {
        AssayValue value;
        if (read_value(reading, type, cells->texts[row], &value))
            assay_vector_builder_set(&builder, row, &value);
    }
    assay_vector_builder_finish(&builder);
    vector->texts = cells->texts;
    return vector;
}

static AssayVector *as_text(const AssayCells *cells, size_t n_rows, AssayArena *arena) {
    AssayVector *vector = assay_vector_new(arena, ASSAY_TYPE_TEXT, n_rows);
    vector->texts = cells->texts;
    vector->valid = cells->present;
    return vector;
}

static AssayVector *convert_codes(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                  AssayArena *arena) {
    AssayVector *vector = as_text(cells, n_rows, arena);
    AssayMask found = {0};

    if (reading->items.set && !assay_profile_ignores_case(reading->conventions->profile, reading->type_giver)) {
        found = assay_value_set_find(reading->items.set, assay_vector_digests(vector), n_rows, NULL);
    } else if (reading->items.set) {
        AssayVector *folded = assay_vector_fold_case(vector, arena);
        AssayText *spelt = ASSAY_ARENA_NEW(arena, AssayText, n_rows);
        uint32_t places[ASSAY_BATCH_ROWS];
        found = assay_value_set_find(reading->items.set, assay_vector_digests(folded), n_rows, places);
        for (size_t row = 0; row < n_rows; row++)
            spelt[row] = assay_mask_has(&found, row) ? reading->items.texts[places[row]] : cells->texts[row];
        vector->texts = spelt;
    }
    vector->valid = assay_mask_and(&found, &cells->present);
    return vector;
}

bool assay_reading_has_item(const AssayReading *reading, AssayText item, AssayArena *arena) {
    const AssayCells cell = {.texts = &item, .present = {{1}}};
    return assay_mask_has(&convert_codes(reading, &cell, 1, arena)->valid, 0);
}

static AssayVector *convert_code_lists(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                       AssayArena *arena) {
    AssayVector *vector = as_text(cells, n_rows, arena);
    g_auto(AssayArena) scratch = {0};
    AssayItemWalk walk;

    for (assay_item_walk_init(&walk, cells, reading->conventions->profile->code_split); assay_item_walk_next(&walk);
         assay_arena_reset(&scratch)) {
        const AssayMask unknown = assay_mask_without(
            &walk.items.present, &convert_codes(reading, &walk.items, walk.n_items, &scratch)->valid);
        ASSAY_FOR_EACH_ROW (item, &unknown)
            assay_mask_remove(&vector->valid, walk.owners[item]);
    }
    vector->valid = assay_mask_without(&vector->valid, &walk.without_items);
    return vector;
}

static AssayVector *convert_by_pattern(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                       AssayArena *arena, AssayMatcher *matcher) {
    AssayVector *vector = as_text(cells, n_rows, arena);
    AssayMask doubtful = cells->present;

    if (reading->type_giver->type == ASSAY_FIELD_EMAIL && reading->conventions->profile->takes_plain_emails) {
        const AssayMask plain = ASSAY_KERNELS(assay_cell_kernels)->find_plain_emails(cells->texts, n_rows);
        doubtful = assay_mask_without(&doubtful, &plain);
    }
    ASSAY_FOR_EACH_ROW (row, &doubtful) {
        if (assay_matcher_match(matcher, reading->pattern, cells->texts[row]) != ASSAY_MATCH_YES)
            assay_mask_remove(&vector->valid, row);
    }
    return vector;
}

bool assay_reading_check_geometry(const AssayReading *reading, AssayText text, GString *reason) {
    const AssayProfile *profile = reading->conventions->profile;

    return assay_geometry_check(text, assay_field_type_info(reading->type_giver->type)->name, reason) &&
           (!profile->check_geometry || profile->check_geometry(text, reason));
}

static AssayVector *convert_geometries(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                       AssayArena *arena) {
    AssayVector *vector = as_text(cells, n_rows, arena);

    ASSAY_FOR_EACH_ROW (row, &cells->present) {
        if (!assay_reading_check_geometry(reading, cells->texts[row], NULL))
            assay_mask_remove(&vector->valid, row);
    }
    return vector;
}

bool assay_reading_allows_file_name(const AssayReading *reading, AssayText name) {
    GStrv extensions = reading->type_giver->extensions;

    for (size_t i = 0; extensions && extensions[i]; i++) {
        const char *extension = extensions[i] + strspn(extensions[i], "*. "); /* pdf, .pdf and *.pdf are one */
        const size_t length = strlen(extension);
        if (name.length > length && name.data[name.length - length - 1] == '.' &&
            g_ascii_strncasecmp(name.data + name.length - length, extension, length) == 0)
            return true;
    }
    return assay_strv_length(extensions) == 0 || reading->conventions->profile->takes_any_attachment;
}

static AssayVector *convert(const AssayReading *reading, const AssayCells *cells, size_t n_rows, AssayArena *arena,
                            AssayMatcher *matcher) {
    if (assay_reading_type(reading) != ASSAY_TYPE_TEXT)
        return convert_values(reading, cells, n_rows, arena);
    if (reading->type_giver->type == ASSAY_FIELD_CODELIST)
        return convert_codes(reading, cells, n_rows, arena);
    if (assay_field_type_info(reading->type_giver->type)->is_geometry)
        return convert_geometries(reading, cells, n_rows, arena);

    AssayVector *vector =
        reading->pattern ? convert_by_pattern(reading, cells, n_rows, arena, matcher) : as_text(cells, n_rows, arena);
    if (reading->type_giver->type == ASSAY_FIELD_MULTI_CODELIST) {
        vector->valid = assay_mask_and(&vector->valid, &convert_code_lists(reading, cells, n_rows, arena)->valid);
    } else if (reading->type_giver->type == ASSAY_FIELD_ATTACHMENT) {
        ASSAY_FOR_EACH_ROW (row, &cells->present) {
            if (!assay_reading_allows_file_name(reading, cells->texts[row]))
                assay_mask_remove(&vector->valid, row);
        }
    }
    return vector;
}

AssayVector *assay_reading_convert(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                   AssayArena *arena, AssayMatcher *matcher) {
    AssayVector *vector = convert(reading, cells, n_rows, arena, matcher);
    const AssayProfile *profile = reading->conventions->profile;

    vector->bad = assay_mask_without(&cells->present, &vector->valid);
    if (profile->is_blank && assay_field_type_has_key(reading->type_giver->type, "items")) {
        const AssayMask missing = assay_reading_find_missing(reading, cells, n_rows);
        vector->bad = assay_mask_without(&vector->bad, &missing); /* a blank is no wrong code */
    }
    return vector;
}

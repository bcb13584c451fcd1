#include "workspace/choices.h"

#include "base/decimal.h"
#include "base/error.h"
#include "model/references.h"

/* A parent is read for each screenful of labels. */
enum { MOST_RECORDS_FOR_LABELS = 300000 };

struct AssayLinks {
    AssayLoadedData *loaded;
    pthread_mutex_t lock;
    AssayReferences *references;
    GHashTable *prefilled; /* from an AssayTable to its AssayTableData */
};

/* Returning false ends the walk. */
typedef bool (*ChoiceFunc)(AssayText value, AssayText label, void *data);

typedef struct {
    size_t column; /* of the parent */
    char *wanted;
} Condition;

typedef struct {
    AssayTableData *parent;
    size_t column;
    size_t label; /* SIZE_MAX if there is none */
    GArray *conditions;
    ChoiceFunc func;
    void *data;
} Walk;

AssayLinks *assay_links_new(AssayLoadedData *loaded) {
    AssayLinks *links = g_atomic_rc_box_new(AssayLinks);

    *links = (AssayLinks){assay_loaded_data_ref(loaded), PTHREAD_MUTEX_INITIALIZER, assay_references_new(),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_table_data_unref)};
    return links;
}

AssayLinks *assay_links_ref(AssayLinks *links) {
    return g_atomic_rc_box_acquire(links);
}

static void clear(void *box) {
    AssayLinks *links = box;

    g_hash_table_unref(links->prefilled);
    assay_references_free(links->references);
    assay_loaded_data_unref(links->loaded);
}

void assay_links_unref(AssayLinks *links) {
    g_atomic_rc_box_release_full(links, clear);
}

bool assay_field_has_choices(const AssayField *field) {
    return field && (field->type == ASSAY_FIELD_CODELIST || field->type == ASSAY_FIELD_MULTI_CODELIST ||
                     field->type == ASSAY_FIELD_BOOLEAN || (field->type == ASSAY_FIELD_LINK && field->link));
}

bool assay_field_takes_several(const AssayField *field) {
    return field->type == ASSAY_FIELD_MULTI_CODELIST || (field->link && field->link->multiple);
}

static AssayTableData *find_data(AssayLinks *links, AssayFieldRef parent) {
    AssayTableData *data = g_hash_table_lookup(links->loaded->tables, GUINT_TO_POINTER(parent.table->item.id));

    data = data ? data : g_hash_table_lookup(links->prefilled, parent.table);
    if (data)
        return data;

    g_autoptr(AssayFeed) feed = assay_table_is_prefilled(parent.table)
                                    ? assay_feed_open_prefilled(parent.project, parent.table)
                                    : assay_feed_new_blank(parent.table);
    data = assay_table_data_new(parent.project, parent.table, feed, NULL, (AssayPairs){0});
    g_hash_table_insert(links->prefilled, (void *)parent.table, data);
    return data;
}

static bool begin_walk(AssayLinks *links, const AssayTableData *data, size_t column, Walk *walk, GError **error) {
    const AssayLink *link = assay_table_data_column(data, column)->field->link;
    AssayFieldRef parent;

    pthread_mutex_lock(&links->lock);
    if (assay_references_follow(links->references, (AssayFieldRef){data->project, data->table, column}, &parent, error))
        walk->parent = find_data(links, parent);
    pthread_mutex_unlock(&links->lock);
    if (!walk->parent)
        return false;
    if (!link->label || !assay_table_find_field(walk->parent->table, link->label, &walk->label, NULL))
        walk->label = SIZE_MAX;
    return assay_table_find_field(walk->parent->table, link->field, &walk->column, error);
}

static void clear_condition(void *condition) {
    g_free(((Condition *)condition)->wanted);
}

static bool add_conditions(const AssayTableData *data, AssayRecord record, size_t column, Walk *walk, GError **error) {
    const AssayPairs pairs = assay_table_data_column(data, column)->field->link->conditions;

    g_array_set_clear_func(walk->conditions, clear_condition);
    for (size_t p = 0; p < assay_strv_length(pairs.keys); p++) {
        Condition condition = {0};
        size_t own = 0;
        if (!assay_table_find_field(data->table, pairs.keys[p], &own, error) ||
            !assay_table_find_field(walk->parent->table, pairs.values[p], &condition.column, error) ||
            !assay_table_data_dup_cell(data, record, own, &condition.wanted, error))
            return false;
        g_array_append_val(walk->conditions, condition);
    }
    return true;
}

static bool parse_number(AssayText text, AssayDecimal *number) {
    return assay_decimal_parse(text, '.', number) || assay_decimal_parse(text, ',', number);
}

static bool meets(const Walk *walk, const Condition *condition, AssayText cell) {
    const AssayField *field = assay_table_field(walk->parent->table, condition->column);
    const AssayText wanted = assay_text_trim(assay_text(condition->wanted));
    AssayDecimal numbers[2];

    if (assay_type_is_number(assay_field_type_info(field->type)->value_type) && parse_number(cell, &numbers[0]) &&
        parse_number(wanted, &numbers[1]))
        return assay_decimal_compare(numbers[0], numbers[1]) == 0;
    return assay_text_equal(cell, wanted);
}

static bool walk_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    const Walk *walk = data;
    AssayMask allowed = assay_mask_first(batch->n_rows);
    AssayText values[ASSAY_BATCH_ROWS];
    AssayText labels[ASSAY_BATCH_ROWS];

    for (guint c = 0; walk->conditions && c < walk->conditions->len; c++) {
        const Condition *condition = &g_array_index(walk->conditions, Condition, c);
        assay_table_data_read(walk->parent, batch, condition->column, &(AssayCells){.texts = values});
        for (size_t row = 0; row < batch->n_rows; row++) {
            if (!meets(walk, condition, assay_text_trim(values[row])))
                assay_mask_remove(&allowed, row);
        }
    }
    assay_table_data_read(walk->parent, batch, walk->column, &(AssayCells){.texts = values});
    if (walk->label != SIZE_MAX)
        assay_table_data_read(walk->parent, batch, walk->label, &(AssayCells){.texts = labels});
    ASSAY_FOR_EACH_ROW (row, &allowed) {
        const AssayText value = assay_text_trim(values[row]);
        if (value.length > 0 &&
            !walk->func(value, walk->label != SIZE_MAX ? labels[row] : ASSAY_EMPTY_TEXT, walk->data))
            return false;
    }
    return true;
}

static bool walk_choices(AssayLinks *links, const AssayTableData *data, AssayRecord record, size_t column,
                         ChoiceFunc func, void *user_data, AssayProgress *progress, GError **error) {
    static const char *const booleans[] = {"true", "false", NULL};
    const AssayField *field = assay_table_data_column(data, column)->field;
    g_autoptr(GArray) conditions = g_array_new(FALSE, FALSE, sizeof(Condition));
    Walk walk = {.conditions = conditions, .func = func, .data = user_data};

    if (field->type == ASSAY_FIELD_LINK)
        return begin_walk(links, data, column, &walk, error) && add_conditions(data, record, column, &walk, error) &&
               assay_source_scan(walk.parent->source, &(AssayScan){walk_batch, &walk, 1, .progress = progress}, error);

    const char *const *item = field->type == ASSAY_FIELD_BOOLEAN ? booleans : (const char *const *)field->items;
    while (item && *item && func(assay_text(*item), ASSAY_EMPTY_TEXT, user_data))
        item++;
    return true;
}

typedef struct {
    AssayText wanted; /* folded */
    size_t most;
    GArray *choices;
    GHashTable *seen;
    AssayArena arena;
} Listing;

static void clear_choice(void *choice) {
    g_free(((AssayChoice *)choice)->value);
    g_free(((AssayChoice *)choice)->label);
}

static bool holds(AssayText text, AssayText part) {
    return memmem(text.data, text.length, part.data, part.length) != NULL;
}

static bool list_choice(AssayText value, AssayText label, void *data) {
    Listing *listing = data;

    assay_arena_reset(&listing->arena);
    const AssayText folded = assay_text_change_case(value, ASSAY_CASE_FOLDED, &listing->arena);
    const bool is_exact = assay_text_equal(folded, listing->wanted);
    const bool is_full = listing->choices->len >= listing->most;
    if (!is_exact &&
        (is_full || !(holds(folded, listing->wanted) ||
                      holds(assay_text_change_case(label, ASSAY_CASE_FOLDED, &listing->arena), listing->wanted))))
        return !is_full || listing->wanted.length > 0;
    if (!g_hash_table_add(listing->seen, assay_text_dup(value)))
        return true;

    const AssayChoice choice = {assay_text_dup(value), label.length > 0 ? assay_text_dup(label) : NULL};
    g_array_insert_val(listing->choices, is_exact ? 0 : listing->choices->len, choice);
    g_array_set_size(listing->choices, (guint)MIN(listing->choices->len, listing->most));
    return true;
}

GArray *assay_list_choices(AssayLinks *links, const AssayTableData *data, AssayRecord record, size_t column,
                           const char *text, size_t most, AssayProgress *progress, GError **error) {
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(AssayChoice));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(AssayArena) arena = {0};
    const AssayText wanted = assay_text_copy(assay_text_trim(assay_text(text)), &arena);
    Listing listing = {assay_text_change_case(wanted, ASSAY_CASE_FOLDED, &arena), most, choices, seen};

    g_array_set_clear_func(choices, clear_choice);
    const bool is_listed = walk_choices(links, data, record, column, list_choice, &listing, progress, error);
    assay_arena_clear(&listing.arena);
    return is_listed ? g_steal_pointer(&choices) : NULL;
}

typedef struct {
    const char *text;
    char *found;
    bool is_ambiguous;
} Guess;

static gunichar take_letter(AssayText *text) {
    while (text->length > 0) {
        const gunichar letter = g_utf8_get_char(text->data);
        *text = assay_text_slice(*text, (size_t)(g_utf8_next_char(text->data) - text->data), text->length);
        if (g_unichar_isalnum(letter))
            return g_unichar_tolower(letter);
    }
    return 0;
}

static bool have_same_letters(AssayText a, AssayText b) {
    for (size_t count = 0;; count++) {
        const gunichar letter = take_letter(&a);
        if (letter != take_letter(&b))
            return false;
        if (!letter)
            return count > 0;
    }
}

static bool weigh_choice(AssayText value, AssayText label, void *data) {
    Guess *guess = data;

    if (!have_same_letters(value, assay_text(guess->text)) && !have_same_letters(label, assay_text(guess->text)))
        return true;
    if (guess->found)
        guess->is_ambiguous |= !assay_text_equal(value, assay_text(guess->found));
    else
        guess->found = assay_text_dup(value);
    return !guess->is_ambiguous;
}

char *assay_links_find_meant(AssayLinks *links, const AssayTableData *data, AssayRecord record, size_t column,
                             const char *text, AssayProgress *progress) {
    Guess guess = {text};

    if (!walk_choices(links, data, record, column, weigh_choice, &guess, progress, NULL) || guess.is_ambiguous)
        g_clear_pointer(&guess.found, g_free);
    return guess.found;
}

char *assay_plain_key(AssayText text) {
    GString *key = g_string_new(NULL);

    for (const char *at = text.data; at < text.data + text.length; at = g_utf8_next_char(at)) {
        if (!g_unichar_isspace(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
    }
    return g_string_free(key, FALSE);
}

static bool index_value(AssayText value, G_GNUC_UNUSED AssayText label, void *index) {
    char *key = assay_plain_key(value);
    void *known = NULL;
    const bool is_only = !g_hash_table_lookup_extended(index, key, NULL, &known) ||
                         (known && assay_text_equal(value, assay_text(known)));

    g_hash_table_insert(index, key, is_only ? assay_text_dup(value) : NULL);
    return true;
}

GHashTable *assay_links_index_values(AssayLinks *links, const AssayTableData *data, size_t column,
                                     AssayProgress *progress, GError **error) {
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    return walk_choices(links, data, 0, column, index_value, index, progress, error) ? g_steal_pointer(&index) : NULL;
}

typedef struct {
    GHashTable *labels;
    GString *key;
    guint n_missing;
} Labelling;

static bool note_label(AssayText value, AssayText label, void *data) {
    Labelling *labelling = data;
    void *key = NULL;
    void *known = NULL;

    assay_text_append(g_string_truncate(labelling->key, 0), value);
    if (g_hash_table_lookup_extended(labelling->labels, labelling->key->str, &key, &known) && !known) {
        g_hash_table_insert(labelling->labels, key, assay_text_dup(label));
        labelling->n_missing--;
    }
    return labelling->n_missing > 0;
}

/* With conditions, one value may stand for several records. */
void assay_links_find_labels(AssayLinks *links, const AssayTableData *data, size_t column, GHashTable *labels) {
    g_autoptr(GString) key = g_string_new(NULL);
    Walk walk = {.func = note_label, .data = &(Labelling){labels, key, g_hash_table_size(labels)}};

    if (!assay_table_data_column(data, column)->field->link->conditions.keys &&
        begin_walk(links, data, column, &walk, NULL) && walk.label != SIZE_MAX && walk.label != walk.column &&
        walk.parent->source->estimated_records <= MOST_RECORDS_FOR_LABELS)
        assay_source_scan(walk.parent->source, &(AssayScan){walk_batch, &walk, 1}, NULL);
}

bool assay_list_has_item(const char *list, const char *item) {
    AssayText rest = assay_text(list);

    for (AssayText each; assay_text_next_item(&rest, &each);) {
        if (assay_text_equal(each, assay_text(item)))
            return true;
    }
    return false;
}

char *assay_list_toggle_item(const char *list, const char *item) {
    GString *toggled = g_string_new(NULL);
    AssayText rest = assay_text(list);

    for (AssayText each; assay_text_next_item(&rest, &each);) {
        if (!assay_text_equal(each, assay_text(item)))
            assay_text_append(g_string_append(toggled, toggled->len > 0 ? "; " : ""), each);
    }
    if (!assay_list_has_item(list, item))
        g_string_append(g_string_append(toggled, toggled->len > 0 ? "; " : ""), item);
    return g_string_free(toggled, FALSE);
}

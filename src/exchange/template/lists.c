/* Drop-downs. Their values stand in a sheet, since a list inside one may have only 255 characters and no comma. */
#include "base/error.h"
#include "engine/clean/prefilled-rows.h"
#include "exchange/template/template-private.h"

enum { VALUE_WIDTH = 24, LABEL_WIDTH = 40 };

/* The texts are borrowed. */
typedef struct {
    GPtrArray *values;
    GPtrArray *labels; /* for each value, or empty */
    const char *label_name;
    AssayTemplateStyle style;
} List;

static void clear_list(List *list) {
    g_ptr_array_unref(list->values);
    g_ptr_array_unref(list->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(List, clear_list)

/* The rows below the header, up to `last_row`. */
static char *name_range(const char *sheet, size_t column, uint32_t last_row) {
    g_autoptr(GString) quoted = g_string_new(sheet);
    char range[LXW_MAX_CELL_RANGE_LENGTH];

    g_string_replace(quoted, "'", "''", 0);
    lxw_rowcol_to_range_abs(range, 1, (lxw_col_t)column, last_row, (lxw_col_t)column);
    return g_strdup_printf("='%s'!%s", quoted->str, range);
}

static void add_loss(const AssayTemplate *template, AssayFieldRef field, const char *cause) {
    g_autofree char *subject = assay_template_subject(field);

    assay_losses_add(template->export->losses, subject, _("It has no drop-down. %s"), cause);
}

static void write_column(AssayTemplate *template, const char *heading, const GPtrArray *texts, AssayTemplateStyle style,
                         double width) {
    const size_t column = template->n_list_columns++;

    worksheet_set_column(template->lists, (lxw_col_t)column, (lxw_col_t)column, width, NULL);
    assay_template_write(template, template->lists, 0, column, heading, ASSAY_STYLE_OPTIONAL);
    for (guint i = 0; i < texts->len; i++)
        assay_template_write(template, template->lists, i + 1, column, texts->pdata[i], style);
}

/* Gives the range of the values, or NULL if there is none. */
static char *write_list(AssayTemplate *template, AssayFieldRef field, const List *list) {
    const size_t column = template->n_list_columns;

    if (list->values->len >= ASSAY_SHEET_ROWS || column + 2 > ASSAY_SHEET_COLUMNS) {
        add_loss(template, field, _("Its list does not fit into a sheet."));
        return NULL;
    }
    if (list->values->len == 0 ||
        (!template->lists && !(template->lists = assay_template_add_own_sheet(template, _("Lists")))))
        return NULL;

    g_autofree char *heading = assay_template_subject(field);
    worksheet_freeze_panes(template->lists, 1, 0);
    write_column(template, heading, list->values, list->style, VALUE_WIDTH);
    if (list->labels->len > 0)
        write_column(template, list->label_name, list->labels, ASSAY_STYLE_TEXT, LABEL_WIDTH);
    return name_range(template->lists->name, column, list->values->len);
}

static char *write_codes(AssayTemplate *template, AssayFieldRef field) {
    static const char *const truths[] = {"true", "false", NULL};
    const AssayField *own = assay_field_ref_get(field);
    g_auto(List) list = {g_ptr_array_new(), g_ptr_array_new(), NULL, ASSAY_STYLE_TEXT};

    for (const char *const *code = own->type == ASSAY_FIELD_BOOLEAN ? truths : (const char *const *)own->items;
         code && *code; code++)
        g_ptr_array_add(list.values, (char *)*code);
    return write_list(template, field, &list);
}

/* A parent's cell as a child must spell it; NULL if it is null. */
static char *clean_value(AssayFieldRef parent, const char *cell) {
    const AssayField *field = assay_field_ref_get(parent);
    g_autofree char *trimmed = assay_text_dup(field->trim ? assay_text_trim(assay_text(cell)) : assay_text(cell));
    const char *replaced = assay_pairs_get(field->replace, trimmed);
    const char *value = replaced ? replaced : trimmed;
    const char *const *nulls = (const char *const *)parent.table->null_texts;

    return *value && !(nulls && g_strv_contains(nulls, value)) ? g_strdup(value) : NULL;
}

static bool write_parent_values(AssayTemplate *template, AssayFieldRef parent, const char *label, char **range,
                                GError **error) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(List) list = {g_ptr_array_new(), g_ptr_array_new(), label,
                         assay_template_style_of(assay_references_cell_type_giver(template->references, parent))};
    size_t label_place = 0;

    g_array_append_val(places, parent.place);
    if (label && assay_table_find_field(parent.table, label, &label_place, NULL) && label_place != parent.place)
        g_array_append_val(places, label_place);

    json_auto_t *rows =
        assay_prefilled_to_rows(parent.project, parent.table, places, template->export->progress, error);
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        g_autofree char *value = clean_value(parent, json_string_value(json_array_get(row, 0)));
        if (!value || g_hash_table_contains(seen, value))
            continue;
        g_ptr_array_add(list.values, value);
        g_hash_table_add(seen, g_steal_pointer(&value));
        if (places->len > 1)
            g_ptr_array_add(list.labels, (char *)json_string_value(json_array_get(row, 1)));
    }
    *range = write_list(template, parent, &list);
    return rows != NULL;
}

typedef struct {
    const char *range; /* NULL for no drop-down */
    bool is_final;     /* no value can be added to it */
} Choices;

static bool find_link_choices(AssayTemplate *template, AssayFieldRef field, Choices *choices, GError **error) {
    g_autoptr(GError) cause = NULL;
    AssayFieldRef parent;
    char *range = NULL;

    if (!assay_references_follow(template->references, field, &parent, &cause)) {
        add_loss(template, field, cause->message);
        return true;
    }
    const AssayField *key = assay_field_ref_get(parent);
    const bool has_sheet = parent.project == field.project && assay_table_takes_data(parent.table);
    if (!has_sheet && !assay_table_is_prefilled(parent.table)) {
        add_loss(template, field, _("The table that it links to has no data."));
        return true;
    }
    if (!g_hash_table_contains(template->list_ranges, key)) {
        if (has_sheet)
            range = name_range(g_hash_table_lookup(template->sheet_names, parent.table), parent.place,
                               ASSAY_SHEET_ROWS - 1);
        else if (!write_parent_values(template, parent, assay_field_ref_get(field)->link->label, &range, error))
            return false;
        g_hash_table_insert(template->list_ranges, (void *)key, range);
    }
    *choices = (Choices){g_hash_table_lookup(template->list_ranges, key), !has_sheet};
    return true;
}

/* Excel must not refuse what Assay takes. */
static bool takes_other_spellings(AssayFieldRef field) {
    const AssayField *own = assay_field_ref_get(field);

    return own->type == ASSAY_FIELD_BOOLEAN || own->ignore_case || (own->link && own->link->ignore_case) ||
           assay_strv_length(own->replace.keys) > 0 || assay_strv_length(field.table->null_texts) > 0;
}

bool assay_template_add_drop_down(AssayTemplate *template, lxw_worksheet *sheet, AssayFieldRef field, GError **error) {
    const AssayField *own = assay_field_ref_get(field);
    const bool takes_several = own->type == ASSAY_FIELD_MULTI_CODELIST || (own->link && own->link->multiple);
    g_autofree char *codes = own->type == ASSAY_FIELD_BOOLEAN || assay_field_type_has_key(own->type, "items")
                                 ? write_codes(template, field)
                                 : NULL;
    Choices choices = {codes, true};

    if (own->link && !find_link_choices(template, field, &choices, error))
        return false;
    if (!choices.range)
        return true;
    worksheet_data_validation_range(sheet, 1, (lxw_col_t)field.place, ASSAY_SHEET_ROWS - 1, (lxw_col_t)field.place,
                                    &(lxw_data_validation){
                                        .validate = LXW_VALIDATION_TYPE_LIST_FORMULA,
                                        .value_formula = (char *)choices.range,
                                        .show_error = takes_several ? LXW_VALIDATION_OFF : LXW_VALIDATION_ON,
                                        .error_type = choices.is_final && !takes_other_spellings(field)
                                                          ? LXW_VALIDATION_ERROR_TYPE_STOP
                                                          : LXW_VALIDATION_ERROR_TYPE_WARNING,
                                        .error_message = _("This value is not in the field’s list."),
                                    });
    return true;
}

/* How a table's file is read, with a preview. */
#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "app/data/assay-apply-dialog.h"
#include "app/data/assay-data-page-private.h"
#include "app/data/assay-grid.h"
#include "base/error.h"
#include "engine/hints.h"
#include "workspace/pairing.h"

enum { FIELDS_AT_A_TIME = 30, BY_NAME = 0, NO_COLUMN, FIRST_COLUMN };

static const char separators[] = {0, ',', ';', '\t', '|'};
static const char decimal_marks[] = {0, '.', ','};

typedef struct {
    AssayDataPage *page;
    AssayApplyDialog *window;
    GtkBuilder *widgets;
    AssayTableData *data; /* as previewed */
    AssayFileChoices choices;
    guint n_fields_shown;
    AssayPairs proposed; /* and among the choices from the start */
    AssayJob *opening;
} Dialog;

static void *get(const Dialog *dialog, const char *name) {
    return gtk_builder_get_object(dialog->widgets, name);
}

static void free_dialog(void *data) {
    Dialog *dialog = data;

    assay_job_abandon(&dialog->opening);
    g_object_unref(dialog->widgets);
    assay_table_data_unref(dialog->data);
    assay_file_choices_clear(&dialog->choices);
    assay_take_pairs(&dialog->proposed, (AssayPairs){0});
    g_free(dialog);
}

static guint selected(const Dialog *dialog, const char *row) {
    return adw_combo_row_get_selected(get(dialog, row));
}

static uint32_t number_in(const Dialog *dialog, const char *entry) {
    return (uint32_t)MIN(g_ascii_strtoull(gtk_editable_get_text(get(dialog, entry)), NULL, 10), ASSAY_MAX_ROWS);
}

static AssayRunChoices run_choices(const Dialog *dialog) {
    const guint spelling = selected(dialog, "dates");

    return (AssayRunChoices){spelling > 0 ? assay_common_spelling(spelling - 1) : NULL,
                             decimal_marks[selected(dialog, "decimal_mark")], number_in(dialog, "sample")};
}

static void apply(Dialog *dialog) {
    AssayIntake *intake = assay_intake_new(assay_data_page_workspace(dialog->page));

    assay_intake_reread(intake, dialog->data->table, &dialog->choices, run_choices(dialog), dialog->data->feed);
    assay_data_page_take_in(dialog->page, intake);
    gtk_window_close(GTK_WINDOW(dialog->window));
}

static void preview(Dialog *dialog, AssayFeed *feed) {
    g_autoptr(AssayTableData) former = dialog->data;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    dialog->data = assay_table_data_new(former->project, former->table, feed, NULL, dialog->choices.columns);
    g_autoptr(AssayRowOrder) order = assay_row_order_new(dialog->data, NULL);
    assay_grid_set_rows(get(dialog, "grid"), dialog->data, order, NULL);
    if (feed->error)
        g_ptr_array_add(notices, g_strdup(feed->error->message));
    assay_source_add_notices(&feed->source, notices);

    g_autofree char *lines = notices->len > 0 ? g_strjoinv("\n", (GStrv)notices->pdata) : NULL;
    assay_label_show(get(dialog, "notices"), lines);
    assay_set_style(get(dialog, "notices"), "error", feed->error != NULL);
}

static void on_column_chosen(AdwComboRow *row, G_GNUC_UNUSED GParamSpec *spec, Dialog *dialog) {
    const guint place = adw_combo_row_get_selected(row);
    const char *field = g_object_get_data(G_OBJECT(row), "field");
    AssayPairs pairs = {0};

    for (size_t p = 0; p < assay_strv_length(dialog->choices.columns.keys); p++) {
        if (!g_str_equal(dialog->choices.columns.keys[p], field))
            assay_pairs_set(&pairs, dialog->choices.columns.keys[p], dialog->choices.columns.values[p]);
    }
    if (place != BY_NAME)
        assay_pairs_set(&pairs, field,
                        place == NO_COLUMN ? "" : gtk_string_object_get_string(adw_combo_row_get_selected_item(row)));
    assay_take_pairs(&dialog->choices.columns, pairs);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(row), "");
    preview(dialog, dialog->data->feed);
}

static GtkWidget *new_field_row(Dialog *dialog, const AssayDataColumn *column, GtkStringList *items) {
    const char *chosen = assay_pairs_get(dialog->choices.columns, column->name);
    const bool is_proposed = chosen && g_strcmp0(chosen, assay_pairs_get(dialog->proposed, column->name)) == 0;
    const char *remark = column->column < 0 ? _("No column feeds it") : is_proposed ? _("Proposed") : NULL;
    AdwComboRow *row = assay_combo_row_new(column->name, remark, items);
    guint place = 0;

    if (chosen && !*chosen)
        adw_combo_row_set_selected(row, NO_COLUMN);
    else if (chosen && g_ptr_array_find_with_equal_func(dialog->data->labels, chosen, g_str_equal, &place))
        adw_combo_row_set_selected(row, FIRST_COLUMN + place);
    g_object_set_data(G_OBJECT(row), "field", (char *)column->name);
    g_signal_connect(row, "notify::selected", G_CALLBACK(on_column_chosen), dialog);
    return GTK_WIDGET(row);
}

/* Fields that lack a column, or have one proposed, come first. */
static void list_fields(Dialog *dialog) {
    const AssayTableData *data = dialog->data;
    g_autoptr(GtkStringList) items = gtk_string_list_new((const char *[]){_("By Name"), _("None"), NULL});
    GtkListBox *list = get(dialog, "fields");
    guint n_shown = 0;

    assay_list_box_empty(list);
    for (guint c = 0; c < data->labels->len; c++)
        gtk_string_list_append(items, data->labels->pdata[c]);
    for (int pass = 0; pass < 2; pass++) {
        for (guint f = 0; f < data->table->fields->len && n_shown < dialog->n_fields_shown; f++) {
            const AssayDataColumn *column = assay_table_data_column(data, f);
            if ((column->column < 0 || assay_pairs_get(dialog->proposed, column->name)) == (pass == 0) && ++n_shown)
                gtk_list_box_append(list, new_field_row(dialog, column, items));
        }
    }
    gtk_widget_set_visible(get(dialog, "more_fields"), n_shown < data->table->fields->len);
    gtk_widget_set_visible(get(dialog, "columns"), !data->feed->error);
}

/* Proposals are made once, as soon as the file can be read. */
static void show_feed(Dialog *dialog, AssayFeed *feed) {
    preview(dialog, feed);
    if (!dialog->proposed.keys) {
        dialog->proposed = assay_propose_pairs(dialog->data);
        for (size_t p = 0; p < assay_strv_length(dialog->proposed.keys); p++)
            assay_pairs_set(&dialog->choices.columns, dialog->proposed.keys[p], dialog->proposed.values[p]);
        preview(dialog, feed);
    }
    list_fields(dialog);
}

static void show_more_fields(Dialog *dialog) {
    dialog->n_fields_shown += FIELDS_AT_A_TIME;
    list_fields(dialog);
}

typedef struct {
    Dialog *dialog;
    AssayTableData *data;
    AssayFileChoices choices;
    char decimal_mark;
} Opening;

static void free_opening(void *data) {
    assay_table_data_unref(((Opening *)data)->data);
    assay_file_choices_clear(&((Opening *)data)->choices);
    g_free(data);
}

static void *open_feed(void *input, AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    const Opening *opening = input;
    return assay_feed_open(opening->data->feed->part, opening->data->project, opening->data->table, &opening->choices,
                           opening->decimal_mark, progress);
}

static void on_opened(G_GNUC_UNUSED void *window, void *input, void *feed, G_GNUC_UNUSED const GError *error) {
    Dialog *dialog = ((Opening *)input)->dialog;

    show_feed(dialog, feed);
    assay_apply_dialog_allow(dialog->window, TRUE);
}

static void on_reading_changed(Dialog *dialog) {
    static const AssayJobKind kind = {open_feed, on_opened, free_opening, (GDestroyNotify)assay_feed_unref};

    assay_set_string(&dialog->choices.encoding, assay_encodings[selected(dialog, "encoding")].name);
    dialog->choices.separator = separators[selected(dialog, "separator")];
    dialog->choices.header_row = number_in(dialog, "header_row");

    const Opening opening = {dialog, assay_table_data_ref(dialog->data), assay_file_choices_copy(&dialog->choices),
                             run_choices(dialog).decimal_mark};
    assay_apply_dialog_allow(dialog->window, FALSE);
    assay_job_start(&dialog->opening, dialog->window, &kind, g_memdup2(&opening, sizeof opening));
}

static void set_number(const Dialog *dialog, const char *entry, uint32_t number) {
    g_autofree char *text = number > 0 ? g_strdup_printf("%u", number) : g_strdup("");
    gtk_editable_set_text(get(dialog, entry), text);
}

static void select_character(const Dialog *dialog, const char *row, const char *characters, size_t count, char wanted) {
    const char *found = memchr(characters, wanted, count);
    adw_combo_row_set_selected(get(dialog, row), found ? (guint)(found - characters) : 0);
}

static void fill_in(Dialog *dialog, AssayRunChoices run) {
    const AssayFeed *feed = dialog->data->feed;
    const AssayFormat format = feed->error ? assay_format_of_name(feed->part->file_name) : feed->source.format;
    const bool is_csv = format == ASSAY_FORMAT_CSV || (feed->error && !feed->part->file_title);
    g_autofree char *title = g_markup_escape_text(feed->part->name, -1);

    for (guint e = 0; assay_encodings[e].title; e++) {
        gtk_string_list_append(get(dialog, "encodings"), _(assay_encodings[e].title));
        if (g_strcmp0(assay_encodings[e].name, dialog->choices.encoding) == 0)
            adw_combo_row_set_selected(get(dialog, "encoding"), e);
    }
    for (guint s = 0; assay_common_spelling(s); s++) {
        gtk_string_list_append(get(dialog, "spellings"), assay_common_spelling(s));
        if (g_strcmp0(assay_common_spelling(s), run.date_spelling) == 0)
            adw_combo_row_set_selected(get(dialog, "dates"), s + 1);
    }
    select_character(dialog, "separator", separators, sizeof separators, dialog->choices.separator);
    select_character(dialog, "decimal_mark", decimal_marks, sizeof decimal_marks, run.decimal_mark);
    set_number(dialog, "header_row", dialog->choices.header_row);
    set_number(dialog, "sample", run.sample);
    adw_preferences_group_set_title(get(dialog, "file"), title);
    gtk_widget_set_visible(get(dialog, "separator"), is_csv);
    gtk_widget_set_visible(get(dialog, "encoding"), is_csv || format == ASSAY_FORMAT_JSON);
    gtk_widget_set_visible(get(dialog, "header"), feed->source.header_row > 0 || feed->error);
}

void assay_present_reading_dialog(AssayDataPage *page) {
    static const char *const rereading[] = {"separator", "encoding", "decimal_mark"};
    const AssayTableData *data = assay_data_page_get_data(page);
    const AssayPreferences *preferences = assay_workspace_get_preferences(assay_data_page_workspace(page));
    Dialog *dialog = g_new(Dialog, 1);

    *dialog = (Dialog){page,
                       NULL,
                       gtk_builder_new_from_resource("/org/assay/Assay/data/assay-reading-dialog.ui"),
                       assay_table_data_ref(data),
                       assay_file_choices_copy(&data->feed->choices),
                       FIELDS_AT_A_TIME};
    dialog->window =
        assay_apply_dialog_new(_("Reading Options"), get(dialog, "content"), G_CALLBACK(apply), dialog, free_dialog);
    fill_in(dialog, assay_preferences_get_run(preferences));
    if (assay_table_data_lacks_columns(data))
        gtk_box_reorder_child_after(get(dialog, "groups"), get(dialog, "columns"), NULL);
    show_feed(dialog, data->feed);
    for (size_t r = 0; r < G_N_ELEMENTS(rereading); r++)
        g_signal_connect_swapped(get(dialog, rereading[r]), "notify::selected", G_CALLBACK(on_reading_changed), dialog);
    g_signal_connect_swapped(get(dialog, "header_row"), "changed", G_CALLBACK(on_reading_changed), dialog);
    g_signal_connect_swapped(get(dialog, "more_fields"), "clicked", G_CALLBACK(show_more_fields), dialog);
    gtk_window_set_default_size(GTK_WINDOW(dialog->window), 960, 600);
    assay_present_dialog(dialog->window, page);
}

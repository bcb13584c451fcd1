#include "app/suggest/assay-copy-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-picker.h"
#include "app/assay-widgets.h"
#include "app/suggest/assay-checklist.h"
#include "base/error.h"
#include "exchange/copy/copy-rules.h"
#include "model/project-file.h"
#include "model/rule-text.h"

/* In the pickers of tables and fields, an id stands for each, and this for none or all. */
enum { NO_ID = 0 };

/* Of more pairs of tables than this, only those whose fields differ are shown, and no more than this. */
enum { MOST_PAIRS = 12 };

struct _AssayCopyDialog {
    AdwWindow parent_instance;
    GtkWidget *copy_button;
    GtkLabel *source_name;
    AssayPicker *from;
    AssayPicker *to;
    GtkBox *columns;
    AssayChecklist *list;

    AssayDocument *document;
    AssayProject *source;
    GPtrArray *copies;
    AssayJob *pairing;
    GHashTable *cleared; /* the rules that the user has unticked */
};

G_DEFINE_FINAL_TYPE(AssayCopyDialog, assay_copy_dialog, ADW_TYPE_WINDOW)

static const AssayProject *target_of(AssayCopyDialog *self) {
    return assay_document_get_project(self->document);
}

static AssayId picked_in(AssayPicker *picker) {
    return assay_picker_get(picker) ? assay_picker_get_number(picker) : NO_ID;
}

static const AssayCopiedRule *rule_at(const AssayRuleCopy *copy, guint place) {
    return &g_array_index(copy->rules, AssayCopiedRule, place);
}

static char *title_of(const AssayRuleCopy *copy) {
    g_autofree char *from = assay_project_table_label(copy->source, copy->from);
    g_autofree char *to = assay_project_table_label(copy->target, copy->to);

    return g_strdup_printf("%s → %s", from, to);
}

static void list_rules(AssayCopyDialog *self, bool is_left_behind) {
    bool has_heading = false;

    for (guint c = 0; c < self->copies->len; c++) {
        const AssayRuleCopy *copy = self->copies->pdata[c];
        g_autofree char *title = title_of(copy);
        has_heading &= is_left_behind;
        for (guint r = 0; r < copy->rules->len; r++) {
            const AssayCopiedRule *rule = rule_at(copy, r);
            if ((rule->copy == NULL) != is_left_behind)
                continue;
            if (!has_heading)
                assay_checklist_add_heading(self->list, is_left_behind ? _("Left Behind") : title);
            has_heading = true;
            g_autofree char *check = rule->copy ? assay_rule_expression(rule->copy, copy->to) : NULL;
            assay_checklist_add(self->list, rule->copy ? rule->original : NULL, assay_rule_name(rule->original),
                                rule->copy ? check : rule->reason, rule->original->code);
            if (g_hash_table_contains(self->cleared, rule->original))
                assay_checklist_set_ticked(self->list, rule->original, false);
        }
    }
}

/* When a whole project is copied, those of the tables that have no namesake, and of none. */
static void list_unpaired(AssayCopyDialog *self) {
    bool has_heading = false;

    for (guint r = 0; r < self->source->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(self->source, r);
        const AssayTable *table = assay_rule_table(rule, self->source);
        if (assay_rule_is_automatic(rule) ||
            (table && assay_rule_copy_find_target(self->source, table, target_of(self))))
            continue;
        if (!has_heading)
            assay_checklist_add_heading(self->list, _("Left Behind for Lack of a Table"));
        has_heading = true;
        g_autofree char *reason = rule->table ? g_strdup_printf(_("This project has no table “%s”."), rule->table)
                                              : g_strdup(_("It is about no table."));
        assay_checklist_add(self->list, NULL, assay_rule_name(rule), reason, rule->code);
    }
}

static void show_rules(AssayCopyDialog *self) {
    const bool is_chosen = self->copies->len > 0;

    assay_checklist_begin(self->list);
    list_rules(self, false);
    list_rules(self, true);
    if (self->source != target_of(self) && picked_in(self->from) == NO_ID)
        list_unpaired(self);
    assay_checklist_end(self->list, is_chosen ? _("No Rules to Copy") : _("Reuse Rules"),
                        is_chosen ? _("Automatic rules follow the schema, and there are no others.")
                                  : _("Choose a project or a table to copy from, and one to copy to."));
}

static void on_ticks_changed(AssayCopyDialog *self) {
    g_hash_table_remove_all(self->cleared);
    for (guint c = 0; c < self->copies->len; c++) {
        const AssayRuleCopy *copy = self->copies->pdata[c];
        for (guint r = 0; r < copy->rules->len; r++) {
            if (rule_at(copy, r)->copy && !assay_checklist_is_ticked(self->list, rule_at(copy, r)->original))
                g_hash_table_add(self->cleared, (void *)rule_at(copy, r)->original);
        }
    }
    gtk_widget_set_sensitive(self->copy_button, assay_checklist_count_ticked(self->list) > 0);
}

static void show_copies(AssayCopyDialog *self);

static gboolean show_copies_later(AssayCopyDialog *self) {
    if (!self->pairing)
        show_copies(self);
    return G_SOURCE_REMOVE;
}

static void on_field_picked(AssayPicker *picker, AssayRuleCopy *copy) {
    const guint place = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(picker), "place"));

    assay_rule_copy_map(copy, place, assay_table_get_field(copy->to, picked_in(picker)));
    /* The picker is among what is made anew. */
    g_autoptr(GSource) later = g_idle_source_new();
    g_source_set_closure(
        later, g_cclosure_new_object(G_CALLBACK(show_copies_later), G_OBJECT(gtk_widget_get_root(GTK_WIDGET(picker)))));
    g_source_attach(later, NULL);
}

static GtkWidget *new_mapping(AssayRuleCopy *copy, guint place) {
    const AssayField *field = assay_table_field(copy->from, place);
    g_autofree char *title = g_strdup_printf(_("Match for %s"), field->name);
    AdwActionRow *row = assay_plain_row_new(field->name, _(assay_field_type_info(field->type)->title));
    AssayPicker *picker = assay_picker_new(title, NULL);

    assay_picker_add_number(picker, NO_ID, _("No match"));
    for (guint f = 0; f < copy->to->fields->len; f++) {
        const AssayField *other = assay_table_field(copy->to, f);
        if (other == copy->matches[place] || !assay_rule_copy_is_matched(copy, other))
            assay_picker_add_number(picker, other->item.id, other->name);
    }
    assay_picker_set_number(picker, copy->matches[place] ? copy->matches[place]->item.id : NO_ID);
    g_object_set_data(G_OBJECT(picker), "place", GUINT_TO_POINTER(place));
    g_signal_connect(picker, "picked", G_CALLBACK(on_field_picked), copy);
    adw_action_row_add_suffix(row, GTK_WIDGET(picker));
    return GTK_WIDGET(row);
}

static GtkWidget *new_columns(AssayRuleCopy *copy) {
    g_autofree char *tables = title_of(copy);
    g_autofree char *title =
        g_markup_printf_escaped(_("%s: %s"), tables, assay_columns_match_title(assay_rule_copy_match(copy)));
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

    for (AssayColumnsList list = 0; list < ASSAY_N_COLUMNS_LISTS; list++) {
        g_autofree char *names = assay_rule_copy_list_columns(copy, list);
        if (names)
            adw_preferences_group_add(group, GTK_WIDGET(assay_plain_row_new(assay_columns_list_title(list), names)));
    }
    for (guint f = 0; f < copy->from->fields->len; f++) {
        if (copy->is_mapped[f] || !copy->matches[f])
            adw_preferences_group_add(group, new_mapping(copy, f));
    }
    return GTK_WIDGET(group);
}

static bool was_mapped(const AssayRuleCopy *copy) {
    return memchr(copy->is_mapped, true, copy->from->fields->len) != NULL;
}

static void show_copies(AssayCopyDialog *self) {
    guint n_shown = 0;
    guint n_exact = 0;

    assay_box_empty(self->columns);
    for (guint c = 0; c < self->copies->len; c++) {
        AssayRuleCopy *copy = self->copies->pdata[c];
        if (self->copies->len > MOST_PAIRS && assay_rule_copy_match(copy) == ASSAY_COLUMNS_EXACT && !was_mapped(copy)) {
            n_exact++;
        } else if (n_shown < MOST_PAIRS) {
            gtk_box_append(self->columns, new_columns(copy));
            n_shown++;
        }
    }

    const guint n_others = self->copies->len - n_shown - n_exact;
    g_autofree char *others = g_strdup_printf(
        ngettext("The fields of %u more table differ. To match them, choose it under “From table”.",
                 "The fields of %u more tables differ. To match them, choose each under “From table”.", n_others),
        n_others);
    g_autofree char *exact =
        g_strdup_printf(ngettext("%u table matches exactly.", "%u tables match exactly.", n_exact), n_exact);
    if (n_others > 0)
        gtk_box_append(self->columns, assay_text_label_new(others, "dim-label"));
    if (n_exact > 0)
        gtk_box_append(self->columns, assay_text_label_new(exact, "dim-label"));
    show_rules(self);
}

typedef struct {
    AssayProject *source;
    AssayProject *target;
    AssayId from;
    AssayId to;
} Pairing;

static void free_pairing(void *data) {
    assay_project_unref(((Pairing *)data)->source);
    assay_project_unref(((Pairing *)data)->target);
    g_free(data);
}

static void *find_pairs(void *input, G_GNUC_UNUSED AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    const Pairing *pairing = input;
    const AssayTable *from = assay_project_get_table(pairing->source, pairing->from);
    const AssayTable *to = assay_project_get_table(pairing->target, pairing->to);
    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)assay_rule_copy_free);

    if (!from)
        assay_rule_copy_pair_all(pairing->source, pairing->target, copies);
    else if (to && to != from)
        g_ptr_array_add(copies, assay_rule_copy_new(pairing->source, from, pairing->target, to));
    return copies;
}

static void on_paired(void *dialog, G_GNUC_UNUSED void *input, void *copies, G_GNUC_UNUSED const GError *error) {
    AssayCopyDialog *self = dialog;

    g_ptr_array_unref(self->copies);
    self->copies = g_ptr_array_ref(copies);
    show_copies(self);
}

static void pair_tables(AssayCopyDialog *self) {
    static const AssayJobKind kind = {find_pairs, on_paired, free_pairing, (GDestroyNotify)g_ptr_array_unref};
    const Pairing pairing = {assay_project_ref(self->source), assay_project_ref(target_of(self)), picked_in(self->from),
                             picked_in(self->to)};

    assay_box_empty(self->columns);
    g_ptr_array_unref(self->copies);
    self->copies = g_ptr_array_new();
    assay_checklist_begin(self->list);
    assay_checklist_end(self->list, _("Comparing the Tables…"), NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->to), pairing.from != NO_ID);
    assay_job_start(&self->pairing, self, &kind, g_memdup2(&pairing, sizeof pairing));
}

static void on_from_picked(AssayCopyDialog *self) {
    const AssayTable *from = assay_project_get_table(self->source, picked_in(self->from));
    const AssayTable *to = from ? assay_rule_copy_find_target(self->source, from, target_of(self)) : NULL;

    if (from && (!to || to == from))
        to = assay_document_get_table(self->document);
    if (to && to != from)
        assay_picker_set_number(self->to, to->item.id);
    else
        assay_picker_set(self->to, NULL);
    pair_tables(self);
}

static void add_tables(AssayPicker *picker, const AssayProject *project) {
    for (guint t = 0; t < project->tables->len; t++) {
        g_autofree char *label = assay_project_table_label(project, assay_project_table(project, t));
        assay_picker_add_number(picker, assay_project_table(project, t)->item.id, label);
    }
}

static void set_source(AssayCopyDialog *self, const AssayProject *source) {
    const bool is_own = source == target_of(self);
    g_autofree char *name = is_own ? g_strdup(_("This project")) : g_filename_display_basename(source->path);

    g_clear_pointer(&self->source, assay_project_unref);
    self->source = assay_project_ref(source);
    gtk_label_set_text(self->source_name, name);
    assay_picker_clear(self->from);
    if (!is_own)
        assay_picker_add_number(self->from, NO_ID, _("All, paired by name"));
    add_tables(self->from, source);
    if (is_own)
        assay_picker_set(self->from, NULL);
    else
        assay_picker_set_number(self->from, NO_ID);
    on_from_picked(self);
}

static void *load(void *path, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_project_load(path, error);
}

static void on_loaded(void *self, G_GNUC_UNUSED void *path, void *project, const GError *error) {
    if (error)
        assay_tell(self, _("Could Not Open the Project"), error->message);
    else
        set_source(self, project);
}

static void on_project_chosen(void *self, const char *const *paths, G_GNUC_UNUSED void *data) {
    static const AssayJobKind kind = {load, on_loaded, g_free, (GDestroyNotify)assay_project_unref};
    assay_job_start_modal(self, _("Opening…"), &kind, g_strdup(*paths));
}

static void on_choose(AssayCopyDialog *self) {
    assay_choose_files(self,
                       &(AssayFileRequest){.title = _("Choose a Project"), .kind = _("Projects"), .suffixes = "assay"},
                       on_project_chosen, NULL, NULL);
}

static void on_copy(AssayCopyDialog *self) {
    const unsigned count = assay_checklist_count_ticked(self->list);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    g_autoptr(GError) error = NULL;

    for (guint c = 0; c < self->copies->len; c++) {
        const AssayRuleCopy *copy = self->copies->pdata[c];
        for (guint r = 0; r < copy->rules->len; r++) {
            if (rule_at(copy, r)->copy && assay_checklist_is_ticked(self->list, rule_at(copy, r)->original))
                assay_rule_copy_apply(copy, rule_at(copy, r), draft);
        }
    }
    if (!assay_document_commit(self->document, draft, _("Copy Rules"), &error)) {
        assay_tell(self, _("Could Not Copy the Rules"), error->message);
        return;
    }
    assay_document_toast_undo(self->document, ngettext("Copied %u rule", "Copied %u rules", count), count);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void dispose(GObject *object) {
    assay_job_abandon(&ASSAY_COPY_DIALOG(object)->pairing);
    G_OBJECT_CLASS(assay_copy_dialog_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    AssayCopyDialog *self = ASSAY_COPY_DIALOG(object);

    g_ptr_array_unref(self->copies);
    g_hash_table_unref(self->cleared);
    g_clear_pointer(&self->source, assay_project_unref);
    G_OBJECT_CLASS(assay_copy_dialog_parent_class)->finalize(object);
}

static void assay_copy_dialog_class_init(AssayCopyDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(ASSAY_TYPE_CHECKLIST);
    g_type_ensure(ASSAY_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/suggest/assay-copy-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, copy_button);
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, source_name);
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, from);
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, to);
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, columns);
    gtk_widget_class_bind_template_child(widget_class, AssayCopyDialog, list);
    gtk_widget_class_bind_template_callback(widget_class, on_choose);
    gtk_widget_class_bind_template_callback(widget_class, on_from_picked);
    gtk_widget_class_bind_template_callback(widget_class, pair_tables);
    gtk_widget_class_bind_template_callback(widget_class, on_ticks_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void assay_copy_dialog_init(AssayCopyDialog *self) {
    self->copies = g_ptr_array_new();
    self->cleared = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}

void assay_copy_dialog_show(AssayWindow *window) {
    AssayCopyDialog *self = g_object_new(ASSAY_TYPE_COPY_DIALOG, NULL);

    self->document = assay_window_get_document(window);
    add_tables(self->to, target_of(self));
    set_source(self, target_of(self));
    assay_present_dialog(self, window);
}

#include "app/schema/assay-link-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-picker.h"
#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "base/error.h"
#include "base/names.h"
#include "model/edit-link.h"
#include "model/project-file.h"

#define ASSAY_TYPE_LINK_DIALOG (assay_link_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayLinkDialog, assay_link_dialog, ASSAY, LINK_DIALOG, AdwWindow)

struct _AssayLinkDialog {
    AdwWindow parent_instance;
    AdwWindowTitle *heading;
    GtkWidget *save_button;
    GtkToggleButton *external;
    GtkLabel *file_name;
    GtkEditable *search;
    GtkListBox *keys;
    GtkLabel *no_keys;
    GtkWidget *options;
    AssayPicker *label;
    GtkBox *conditions;
    GtkWidget *condition_headings;
    GtkSwitch *all_used;
    GtkSwitch *multiple;
    GtkSwitch *ignore_case;
    GtkWidget *remove_button;

    AssayDocument *document;
    AssayProject *project;
    AssayFieldRef own;
    char *file;              /* of the reference project, as a link holds it */
    AssayProject *reference; /* NULL until it is read */
    AssayJob *job;
    GArray *targets;          /* AssayFieldRef, one for each row of `keys` */
    const AssayTable *parent; /* the table whose fields the options offer */
};

G_DEFINE_FINAL_TYPE(AssayLinkDialog, assay_link_dialog, ADW_TYPE_WINDOW)

static const AssayFieldRef *target_of(AssayLinkDialog *self, GtkListBoxRow *row) {
    return &g_array_index(self->targets, AssayFieldRef, gtk_list_box_row_get_index(row));
}

static void offer_fields(AssayPicker *picker, const AssayTable *table, const AssayField *except) {
    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        if (field != except)
            assay_picker_add(picker, field->name, field->name, _(assay_field_type_info(field->type)->title));
    }
}

/* A line of conditions holds: own field, a sign, the parent's field, a button. */
static const char *side_of(GtkWidget *line, bool is_own) {
    return assay_picker_get(ASSAY_PICKER(is_own ? gtk_widget_get_first_child(line)
                                                : gtk_widget_get_prev_sibling(gtk_widget_get_last_child(line))));
}

/* False if a line is not filled in, or repeats a field. */
static bool read_conditions(AssayLinkDialog *self, AssayPairs *conditions) {
    for (GtkWidget *line = gtk_widget_get_first_child(GTK_WIDGET(self->conditions)); line;
         line = gtk_widget_get_next_sibling(line)) {
        if (!side_of(line, true) || !side_of(line, false) || assay_pairs_get(*conditions, side_of(line, true)))
            return false;
        assay_pairs_set(conditions, side_of(line, true), side_of(line, false));
    }
    return true;
}

static void update_buttons(AssayLinkDialog *self) {
    const bool has_target = gtk_list_box_get_selected_row(self->keys) != NULL;
    AssayPairs conditions = {0};

    gtk_widget_set_sensitive(self->options, has_target);
    gtk_widget_set_sensitive(self->save_button, has_target && read_conditions(self, &conditions));
    gtk_widget_set_visible(self->condition_headings, gtk_widget_get_first_child(GTK_WIDGET(self->conditions)) != NULL);
    assay_take_pairs(&conditions, (AssayPairs){0});
}

static void remove_condition(AssayLinkDialog *self, GtkWidget *button) {
    gtk_box_remove(self->conditions, gtk_widget_get_parent(button));
    update_buttons(self);
}

static GtkWidget *new_side(AssayLinkDialog *self, const char *title, const AssayTable *table, const char *name) {
    AssayPicker *picker = assay_picker_new(title, _("Choose…"));

    offer_fields(picker, table, assay_field_ref_get(self->own));
    assay_picker_set(picker, name);
    g_object_set(picker, "hexpand", TRUE, "width-request", 140, NULL);
    g_signal_connect_swapped(picker, "picked", G_CALLBACK(update_buttons), self);
    return GTK_WIDGET(picker);
}

static void add_condition_line(AssayLinkDialog *self, const char *own, const char *other) {
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *button = assay_icon_button_new("user-trash-symbolic", _("Remove Condition"));

    gtk_box_append(line, new_side(self, _("Field of This Table"), self->own.table, own));
    gtk_box_append(line, gtk_label_new("="));
    gtk_box_append(line, new_side(self, _("Field of the Linked Table"), self->parent, other));
    gtk_box_append(line, button);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_condition), self);
    gtk_box_append(self->conditions, GTK_WIDGET(line));
}

static void add_condition(AssayLinkDialog *self) {
    add_condition_line(self, NULL, NULL);
    update_buttons(self);
}

static void on_key_selected(AssayLinkDialog *self, GtkListBoxRow *row) {
    if (!self->targets)
        return;
    if (row) {
        g_autoptr(AssayItem) proposal = &assay_link_propose(self->own, *target_of(self, row))->item;
        const AssayLink *link = (const AssayLink *)proposal;

        self->parent = target_of(self, row)->table;
        assay_picker_clear(self->label);
        assay_picker_add(self->label, NULL, _("None"), NULL);
        offer_fields(self->label, self->parent, NULL);
        assay_picker_set(self->label, link->label);
        assay_box_empty(self->conditions);
        for (size_t c = 0; c < assay_strv_length(link->conditions.keys); c++)
            add_condition_line(self, link->conditions.keys[c], link->conditions.values[c]);
    }
    update_buttons(self);
}

static GtkWidget *new_key_row(AssayFieldRef target) {
    const AssayField *key = target.place == ASSAY_NO_KEY ? NULL : assay_field_ref_get(target);
    g_autofree char *table = assay_project_table_label(target.project, target.table);
    g_autofree char *title = key ? g_strdup_printf("%s › %s", table, key->name) : g_strdup(table);
    AdwActionRow *row =
        assay_plain_row_new(title, key ? target.table->dataset : _("Tick PK on one of its fields first"));

    g_object_set(row, "sensitive", key != NULL, "selectable", key != NULL, NULL);
    g_object_set_data_full(G_OBJECT(row), "text", assay_name_key(assay_text(title)), g_free);
    return GTK_WIDGET(row);
}

static gboolean is_searched_for(GtkListBoxRow *row, void *dialog) {
    g_autofree char *wanted = assay_name_key(assay_text(gtk_editable_get_text(ASSAY_LINK_DIALOG(dialog)->search)));
    return strstr(g_object_get_data(G_OBJECT(row), "text"), wanted) != NULL;
}

static void on_search_changed(AssayLinkDialog *self) {
    gtk_list_box_invalidate_filter(self->keys);
}

static void list_keys(AssayLinkDialog *self, const char *problem) {
    const bool is_external = gtk_toggle_button_get_active(self->external);
    const AssayProject *source = is_external ? self->reference : self->project;
    const char *nothing =
        source ? _("There is no key to link to.") : _("Choose the project that holds the reference data.");
    guint best = 0;

    gtk_list_box_unselect_all(self->keys);
    assay_list_box_empty(self->keys);
    g_array_set_size(self->targets, 0);

    const bool has_best = source && assay_link_list_targets(self->own, source, self->targets, &best);
    for (guint t = 0; t < self->targets->len; t++)
        gtk_list_box_append(self->keys, new_key_row(g_array_index(self->targets, AssayFieldRef, t)));
    gtk_label_set_text(self->no_keys, problem ? problem : nothing);
    gtk_label_set_text(self->file_name, self->file ? self->file : _("Choose a Project…"));
    if (has_best) {
        gtk_list_box_select_row(self->keys, gtk_list_box_get_row_at_index(self->keys, (int)best));
        gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->keys)));
    }
    update_buttons(self);
}

static void *read_reference(void *path, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_project_load(path, error);
}

static void on_reference_read(void *dialog, G_GNUC_UNUSED void *input, void *project, const GError *error) {
    AssayLinkDialog *self = dialog;
    G_GNUC_UNUSED g_autoptr(AssayProject) former = self->reference;

    self->reference = project ? assay_project_ref(project) : NULL;
    list_keys(self, error ? error->message : NULL);
}

static void use_file(AssayLinkDialog *self, const char *file) {
    static const AssayJobKind kind = {read_reference, on_reference_read, g_free, (GDestroyNotify)assay_project_unref};

    assay_set_string(&self->file, file);
    gtk_list_box_unselect_all(self->keys);
    assay_job_start(&self->job, self, &kind, assay_project_resolve_path(self->project, file));
}

static void on_file_chosen(void *dialog, const char *const *paths, G_GNUC_UNUSED void *data) {
    g_autofree char *file = assay_project_shorten_path(ASSAY_LINK_DIALOG(dialog)->project, *paths);
    use_file(dialog, file);
}

static void choose_file(AssayLinkDialog *self) {
    assay_choose_files(
        self, &(AssayFileRequest){.title = _("Choose a Reference Project"), .kind = _("Projects"), .suffixes = "assay"},
        on_file_chosen, NULL, NULL);
}

static void on_source_toggled(AssayLinkDialog *self) {
    list_keys(self, NULL);
}

static void commit(AssayLinkDialog *self, AssayLink *link, const char *step) {
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    assay_draft_set_link(draft, self->own.table->item.id, assay_field_ref_get(self->own)->item.id, link);
    if (assay_document_apply(self->document, draft, step))
        gtk_window_destroy(GTK_WINDOW(self));
}

static void save(AssayLinkDialog *self) {
    AssayLink *link = assay_link_propose(self->own, *target_of(self, gtk_list_box_get_selected_row(self->keys)));

    assay_set_string(&link->project, gtk_toggle_button_get_active(self->external) ? self->file : NULL);
    assay_set_string(&link->label, assay_picker_get(self->label));
    assay_take_pairs(&link->conditions, (AssayPairs){0});
    read_conditions(self, &link->conditions);
    link->all_used = gtk_switch_get_active(self->all_used);
    link->multiple = gtk_switch_get_active(self->multiple);
    link->ignore_case = gtk_switch_get_active(self->ignore_case);
    commit(self, link, _("Change Link"));
}

static void remove_link(AssayLinkDialog *self) {
    commit(self, NULL, _("Remove Link"));
}

static void dispose(GObject *object) {
    AssayLinkDialog *self = ASSAY_LINK_DIALOG(object);

    assay_job_abandon(&self->job);
    g_clear_pointer(&self->targets, g_array_unref);
    g_clear_pointer(&self->project, assay_project_unref);
    g_clear_pointer(&self->reference, assay_project_unref);
    g_clear_pointer(&self->file, g_free);
    G_OBJECT_CLASS(assay_link_dialog_parent_class)->dispose(object);
}

static void assay_link_dialog_class_init(AssayLinkDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-link-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, save_button);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, external);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, file_name);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, search);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, keys);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, no_keys);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, options);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, label);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, conditions);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, condition_headings);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, all_used);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, multiple);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, ignore_case);
    gtk_widget_class_bind_template_child(widget_class, AssayLinkDialog, remove_button);
    gtk_widget_class_bind_template_callback(widget_class, add_condition);
    gtk_widget_class_bind_template_callback(widget_class, choose_file);
    gtk_widget_class_bind_template_callback(widget_class, on_key_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_source_toggled);
    gtk_widget_class_bind_template_callback(widget_class, remove_link);
    gtk_widget_class_bind_template_callback(widget_class, save);
}

static void assay_link_dialog_init(AssayLinkDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->targets = g_array_new(FALSE, FALSE, sizeof(AssayFieldRef));
    gtk_list_box_set_filter_func(self->keys, is_searched_for, self, NULL);
}

void assay_link_dialog_present(GtkWidget *parent, AssayId id) {
    AssayLinkDialog *self = g_object_new(ASSAY_TYPE_LINK_DIALOG, NULL);

    self->document = assay_document_of(parent);
    self->project = assay_project_ref(assay_document_get_project(self->document));
    self->own = assay_project_locate_field(self->project, id);

    const AssayField *field = assay_field_ref_get(self->own);
    const AssayLink *link = field->link;
    g_autofree char *subtitle = g_strdup_printf("%s › %s", self->own.table->name, field->name);

    adw_window_title_set_subtitle(self->heading, subtitle);
    gtk_widget_set_visible(self->remove_button, field->type == ASSAY_FIELD_LINK);
    gtk_switch_set_active(self->all_used, link && link->all_used);
    gtk_switch_set_active(self->multiple, link && link->multiple);
    gtk_switch_set_active(self->ignore_case, link && link->ignore_case);
    if (link && link->project) {
        use_file(self, link->project);
        gtk_toggle_button_set_active(self->external, TRUE);
    } else {
        list_keys(self, NULL);
    }
    assay_present_dialog(self, parent);
}

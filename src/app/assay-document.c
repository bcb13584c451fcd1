#include "app/assay-document.h"

#include "base/error.h"
#include "model/history.h"

struct _AssayDocument {
    GObject parent_instance;
    AssayHistory *history;
    AssayProject *saved; /* the version that needs no saving; NULL if none is */
    AssayId table;
    guint table_place; /* where it was last seen, so that a neighbour can follow a deleted one */
    AssayLoadedData *data;
    AdwToast *undo_toast;
};

G_DEFINE_FINAL_TYPE(AssayDocument, assay_document, G_TYPE_OBJECT)

enum { PROP_MODIFIED = 1, PROP_EDITABLE, N_PROPERTIES };
enum { OPENED, CHANGED, TABLE_SELECTED, SETTLE, TYPED, SKETCH, TOAST, N_SIGNALS };
enum { ERROR_TOAST_SECONDS = 8 };

static GParamSpec *properties[N_PROPERTIES];
static guint signals[N_SIGNALS];

const AssayProject *assay_document_get_project(AssayDocument *self) {
    return assay_history_current(self->history);
}

AssayProject *assay_document_draft(AssayDocument *self) {
    return assay_project_draft(assay_document_get_project(self));
}

bool assay_document_is_modified(AssayDocument *self) {
    return self->saved != assay_document_get_project(self);
}

bool assay_document_is_editable(AssayDocument *self) {
    return !assay_document_get_project(self)->for_reporters;
}

char *assay_project_dup_title(const AssayProject *project) {
    if (project->name && *project->name)
        return g_strdup(project->name);
    if (!project->path)
        return g_strdup(_("Untitled Project"));

    char *name = g_filename_display_basename(project->path);
    if (g_str_has_suffix(name, ".assay"))
        *strrchr(name, '.') = '\0';
    return name;
}

char *assay_document_dup_title(AssayDocument *self) {
    return assay_project_dup_title(assay_document_get_project(self));
}

const AssayTable *assay_document_get_table(AssayDocument *self) {
    return assay_project_get_table(assay_document_get_project(self), self->table);
}

void assay_document_select_table(AssayDocument *self, AssayId table) {
    if (table == self->table || !assay_items_find(assay_document_get_project(self)->tables, table, &self->table_place))
        return;
    self->table = table;
    g_signal_emit(self, signals[TABLE_SELECTED], 0);
}

static void keep_a_table_selected(AssayDocument *self) {
    const AssayProject *project = assay_document_get_project(self);

    if (assay_items_find(project->tables, self->table, &self->table_place))
        return;
    self->table_place = MIN(self->table_place, MAX(project->tables->len, 1) - 1);
    self->table = project->tables->len > 0 ? assay_project_table(project, self->table_place)->item.id : 0;
}

static void announce_change(AssayDocument *self) {
    const AssayId table = self->table;

    if (self->undo_toast)
        adw_toast_dismiss(self->undo_toast);
    g_clear_object(&self->undo_toast);
    keep_a_table_selected(self);
    g_signal_emit(self, signals[CHANGED], 0);
    if (self->table != table)
        g_signal_emit(self, signals[TABLE_SELECTED], 0);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
}

static void set_saved(AssayDocument *self, const AssayProject *version) {
    G_GNUC_UNUSED g_autoptr(AssayProject) former = self->saved;

    self->saved = version ? assay_project_ref(version) : NULL;
}

void assay_document_mark_unsaved(AssayDocument *self) {
    set_saved(self, NULL);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
}

void assay_document_open(AssayDocument *self, const AssayProject *project, bool is_saved) {
    G_GNUC_UNUSED g_autoptr(AssayHistory) former = self->history;

    self->history = assay_history_new(project);
    set_saved(self, is_saved ? assay_document_get_project(self) : NULL);
    keep_a_table_selected(self);
    g_signal_emit(self, signals[OPENED], 0);
    assay_document_set_data(self, NULL);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_EDITABLE]);
    announce_change(self);
    g_signal_emit(self, signals[TABLE_SELECTED], 0);
}

bool assay_document_commit(AssayDocument *self, AssayProject *draft, const char *title, GError **error) {
    if (!assay_document_is_editable(self))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("This project is for reporters and cannot be changed."));
    if (!assay_history_commit(self->history, draft, title, error))
        return false;
    announce_change(self);
    return true;
}

bool assay_document_apply(AssayDocument *self, AssayProject *draft, const char *title) {
    g_autoptr(GError) error = NULL;

    if (assay_document_commit(self, draft, title, &error))
        return true;
    assay_document_toast_error(self, "%s", error->message);
    return false;
}

void assay_document_settle(AssayDocument *self) {
    g_signal_emit(self, signals[SETTLE], 0);
}

void assay_document_note_typing(AssayDocument *self) {
    g_signal_emit(self, signals[TYPED], 0);
}

AssayDocument *assay_document_sketch(AssayDocument *self) {
    AssayDocument *sketch = assay_document_new();

    assay_document_open(sketch, assay_document_get_project(self), !assay_document_is_modified(self));
    g_signal_emit(self, signals[SKETCH], 0, sketch);
    return sketch;
}

static void on_dialog_closed(AssayDocument *self, GtkWidget *dialog) {
    g_signal_handlers_disconnect_matched(self, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA, signals[SKETCH], 0, NULL, NULL,
                                         dialog);
    assay_document_note_typing(self);
}

void assay_document_sketch_from(AssayDocument *self, void *dialog, GCallback add_to_sketch) {
    g_signal_connect_object(self, "sketch", add_to_sketch, dialog, G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(on_dialog_closed), self, G_CONNECT_SWAPPED);
}

const char *assay_document_get_undo_title(AssayDocument *self) {
    return assay_history_undo_title(self->history);
}

const char *assay_document_get_redo_title(AssayDocument *self) {
    return assay_history_redo_title(self->history);
}

/* If the step changed other tables than the selected one, the first of them is shown. */
static void take_step(AssayDocument *self, void (*step)(AssayHistory *history)) {
    const AssayProject *before = assay_document_get_project(self);

    step(self->history);
    announce_change(self);

    const AssayProject *after = assay_document_get_project(self);
    if (assay_project_get_table(before, self->table) != assay_document_get_table(self))
        return;
    for (guint t = 0; t < after->tables->len; t++) {
        const AssayTable *table = assay_project_table(after, t);
        if (assay_project_get_table(before, table->item.id) != table) {
            assay_document_select_table(self, table->item.id);
            return;
        }
    }
}

void assay_document_undo(AssayDocument *self) {
    take_step(self, assay_history_undo);
}

void assay_document_redo(AssayDocument *self) {
    take_step(self, assay_history_redo);
}

void assay_document_mark_saved(AssayDocument *self, const AssayProject *version, const char *path) {
    /* Pages may still point into this version when they hear of the next. */
    g_autoptr(AssayProject) current = assay_project_ref(assay_document_get_project(self));

    if (g_strcmp0(path, current->path) != 0) {
        assay_history_relocate(self->history, path);
        set_saved(self, current == version ? assay_document_get_project(self) : NULL);
        announce_change(self);
    } else {
        set_saved(self, version);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
    }
}

AssayLoadedData *assay_document_get_data(AssayDocument *self) {
    return self->data;
}

void assay_document_set_data(AssayDocument *self, AssayLoadedData *data) {
    G_GNUC_UNUSED g_autoptr(AssayLoadedData) former = self->data;
    self->data = data ? assay_loaded_data_ref(data) : NULL;
}

void assay_document_add_toast(AssayDocument *self, AdwToast *toast) {
    g_signal_emit(self, signals[TOAST], 0, toast);
    g_object_unref(toast);
}

static AdwToast *new_toast(const char *style, const char *text) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 80, "xalign", 0.0,
                                    "css-classes", (const char *[]){"heading", style, NULL}, NULL);

    return g_object_new(ADW_TYPE_TOAST, "custom-title", label, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
}

AdwToast *assay_error_toast_new(const char *text) {
    AdwToast *toast = new_toast("toast-error", text);

    adw_toast_set_timeout(toast, ERROR_TOAST_SECONDS);
    return toast;
}

void assay_document_toast(AssayDocument *self, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    assay_document_add_toast(self, new_toast(NULL, text));
}

void assay_document_toast_error(AssayDocument *self, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    assay_document_add_toast(self, assay_error_toast_new(text));
}

void assay_document_toast_undo(AssayDocument *self, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    AdwToast *toast = new_toast(NULL, text);
    adw_toast_set_button_label(toast, _("_Undo"));
    g_signal_connect_object(toast, "button-clicked", G_CALLBACK(assay_document_undo), self, G_CONNECT_SWAPPED);
    g_set_object(&self->undo_toast, toast);
    assay_document_add_toast(self, toast);
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    AssayDocument *self = ASSAY_DOCUMENT(object);

    g_value_set_boolean(value,
                        id == PROP_MODIFIED ? assay_document_is_modified(self) : assay_document_is_editable(self));
}

static void finalize(GObject *object) {
    AssayDocument *self = ASSAY_DOCUMENT(object);

    g_clear_object(&self->undo_toast);
    g_clear_pointer(&self->data, assay_loaded_data_unref);
    g_clear_pointer(&self->saved, assay_project_unref);
    assay_history_free(self->history);
    G_OBJECT_CLASS(assay_document_parent_class)->finalize(object);
}

static void assay_document_class_init(AssayDocumentClass *klass) {
    static const char *const names[] = {"opened", "changed", "table-selected", "settle", "typed", "sketch", "toast"};
    GObjectClass *object_class = G_OBJECT_CLASS(klass);

    object_class->get_property = get_property;
    object_class->finalize = finalize;
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, G_PARAM_READABLE);
    properties[PROP_EDITABLE] = g_param_spec_boolean("editable", NULL, NULL, TRUE, G_PARAM_READABLE);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);
    for (int s = 0; s < N_SIGNALS; s++)
        signals[s] = g_signal_new(names[s], ASSAY_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                  s >= SKETCH ? 1 : 0, s == SKETCH ? ASSAY_TYPE_DOCUMENT : ADW_TYPE_TOAST);
}

static void assay_document_init(AssayDocument *self) {
    g_autoptr(AssayProject) empty = assay_project_new();

    self->history = assay_history_new(empty);
    set_saved(self, assay_document_get_project(self));
}

AssayDocument *assay_document_new(void) {
    return g_object_new(ASSAY_TYPE_DOCUMENT, NULL);
}

#include "app/assay-job.h"
#include "app/data/assay-session.h"
#include "base/error.h"
#include "report/wording.h"

static AssayProject *draft_rows(AssayDocument *document, const AssayTableData *data, const AssayLayer *layer) {
    AssayProject *draft = assay_document_draft(document);
    AssayTable *table = assay_draft_edit_table(draft, data->table->item.id);

    json_decref(table->rows);
    table->rows = assay_table_data_edit_rows(data, layer);
    return draft;
}

void assay_session_sketch_edit(AssaySession *self, AssayDocument *sketch, const AssayTableData *data,
                               const AssayLayer *layer) {
    const AssayTableData *now =
        layer ? assay_workspace_get_table(assay_session_get_workspace(self), data->table->item.id) : NULL;
    const bool is_current = now && assay_table_data_equal(now, data);
    g_autoptr(AssayTableData) edited = NULL;

    if (is_current && assay_table_data_is_in_project(now)) {
        g_autoptr(AssayProject) draft = draft_rows(sketch, now, layer);
        assay_document_commit(sketch, draft, layer->title, NULL);
    } else if (is_current) {
        g_autoptr(GPtrArray) layers = g_ptr_array_new();
        g_ptr_array_extend(layers, now->layers, NULL, NULL);
        g_ptr_array_add(layers, (AssayLayer *)layer);
        edited = assay_table_data_new(now->project, now->table, now->feed, layers, now->feed->choices.columns);
    }
    assay_session_keep_edits(self, edited);
}

static bool edit_project(AssaySession *self, const AssayTableData *data, const AssayLayer *layer) {
    AssayDocument *document = assay_session_get_document(self);
    g_autoptr(AssayProject) draft = draft_rows(document, data, layer);

    if (!assay_document_apply(document, draft, layer->title))
        return false;
    if (assay_session_get_state(self) == ASSAY_CHECK_NOT_STARTED)
        assay_session_touch(self);
    return true;
}

bool assay_session_edit(AssaySession *self, const AssayTableData *data, const AssayLayer *layer, const GError *error) {
    AssayWorkspace *workspace = assay_session_get_workspace(self);
    g_autoptr(AssayTableData) kept = assay_table_data_ref(data);
    const AssayId table = kept->table->item.id;
    const AssayTableData *now = assay_workspace_get_table(workspace, table);

    if (!layer || !now || !assay_table_data_equal(now, kept)) {
        assay_document_toast_error(assay_session_get_document(self), "%s",
                                   layer ? _("The data changed meanwhile. Try again.") : error->message);
        return false;
    }
    if (layer->edits->len == 0)
        return true;
    if (assay_table_data_is_in_project(kept))
        return edit_project(self, kept, layer);
    assay_workspace_edit(workspace, table, layer);
    assay_session_touch(self);
    return true;
}

typedef struct {
    AssaySession *session;
    AssayTableData *data;
    const AssaySlowEdit *kind;
    void *input;
} Edit;

static void free_edit(void *data) {
    Edit *edit = data;

    edit->kind->free_input(edit->input);
    assay_table_data_unref(edit->data);
    g_object_unref(edit->session);
    g_free(edit);
}

static void *make(void *input, AssayProgress *progress, GError **error) {
    const Edit *edit = input;
    return edit->kind->make(edit->input, progress, error);
}

static void on_made(G_GNUC_UNUSED void *widget, void *input, void *result, const GError *error) {
    const Edit *edit = input;
    const AssayLayer *layer = result;

    if (!assay_session_edit(edit->session, edit->data, layer, error) || layer->n_set + layer->n_deleted <= 1)
        return;

    g_autofree char *count = assay_group_digits(layer->n_set + layer->n_deleted);
    assay_document_toast(assay_session_get_document(edit->session),
                         layer->n_deleted > 0 ? ngettext("Deleted %s row", "Deleted %s rows", layer->n_deleted)
                                              : ngettext("Changed %s cell", "Changed %s cells", layer->n_set),
                         count);
}

void assay_session_edit_slowly(AssaySession *self, void *widget, const AssayTableData *data, const AssaySlowEdit *kind,
                               void *input) {
    static const AssayJobKind job = {make, on_made, free_edit, (GDestroyNotify)assay_layer_unref};
    const Edit edit = {g_object_ref(self), assay_table_data_ref(data), kind, input};

    assay_job_start_modal(widget, _("Changing the Data"), &job, g_memdup2(&edit, sizeof edit));
}

/* Once the user has corrected a wrong value, offers to do the same wherever the column has it. */
#include "app/data/assay-table-view-private.h"
#include "base/error.h"
#include "report/wording.h"

/* More are too many to look through after each edit. */
enum { MOST_FINDINGS = 200000, LONGEST_SHOWN = 24 };

typedef struct {
    AssayMarks *marks;
    size_t place;
    AssayTableData *data;
    AssayFix fix;
} Repeat;

static void free_repeat(void *data) {
    Repeat *repeat = data;

    assay_marks_unref(repeat->marks);
    assay_table_data_unref(repeat->data);
    g_free(repeat->fix.from);
    g_free(repeat->fix.to);
    g_free(repeat);
}

static void *make_layer(void *input, AssayProgress *progress, GError **error) {
    const Repeat *repeat = input;
    return assay_fix_all(&(AssayFixSite){repeat->marks->results, repeat->place, repeat->data}, &repeat->fix, progress,
                         error);
}

static void on_accepted(AssayTableView *self, GObject *toast) {
    g_autoptr(AssayLayer) layer = assay_layer_ref(g_object_get_data(toast, "layer"));

    if (ADW_TOAST(toast) != self->repeat_offer)
        return;
    g_clear_weak_pointer(&self->repeat_offer);
    assay_session_edit(self->session, self->data, layer, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
}

static void on_made(void *view, void *input, void *result, G_GNUC_UNUSED const GError *error) {
    AssayTableView *self = view;
    const AssayLayer *layer = result;

    if (!layer || layer->n_set == 0)
        return;

    g_autofree char *count = assay_group_digits(layer->n_set);
    g_autofree char *from = assay_text_excerpt(assay_text(((const Repeat *)input)->fix.from), LONGEST_SHOWN);
    g_autofree char *title = g_markup_printf_escaped(
        ngettext("%s more cell has “%s”", "%s more cells have “%s”", layer->n_set), count, from);
    AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "title", title, "button-label", _("Change _All"), "priority",
                                   ADW_TOAST_PRIORITY_HIGH, "timeout", 10, NULL);
    g_object_set_data_full(G_OBJECT(toast), "layer", assay_layer_ref(layer), (GDestroyNotify)assay_layer_unref);
    g_signal_connect_object(toast, "button-clicked", G_CALLBACK(on_accepted), self, G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->repeat_offer, toast);
    assay_document_add_toast(assay_session_get_document(self->session), toast);
}

void assay_table_view_offer_repeat(AssayTableView *self, AssayRecord record, size_t column, const char *from,
                                   const char *to) {
    static const AssayJobKind kind = {make_layer, on_made, free_repeat, (GDestroyNotify)assay_layer_unref};
    const AssayMarker *marker = self->marks ? assay_marks_find_value_fault(self->marks, record, column) : NULL;

    if (!marker || marker->outcome->failures < 2 || marker->outcome->failures > MOST_FINDINGS)
        return;

    const Repeat repeat = {assay_marks_ref(self->marks), marker->place, assay_table_data_ref(self->data),
                           (AssayFix){ASSAY_FIX_VALUE, NULL, column, g_strdup(from), g_strdup(to)}};
    assay_job_start(&self->repeating, self, &kind, g_memdup2(&repeat, sizeof repeat));
}

void assay_table_view_withdraw_repeat(AssayTableView *self) {
    AdwToast *toast = self->repeat_offer;

    assay_job_abandon(&self->repeating);
    g_clear_weak_pointer(&self->repeat_offer);
    if (toast)
        adw_toast_dismiss(toast);
}

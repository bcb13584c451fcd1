#include "app/data/assay-notes-pane.h"

#include "app/assay-job.h"
#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "base/error.h"

enum { MOST_NOTES = 30, LONGEST_FIX = 24 };

/* What is said about one row. It never changes once it is made. */
typedef struct {
    AssayMarks *marks;
    AssayTableData *data;
    AssayLinks *links;
    AssayRecord record;
    GArray *of_row;
    GArray *of_table;
} Notes;

struct _AssayNotesPane {
    AdwBin parent_instance;
    GtkLabel *heading;
    GtkBox *list;

    AssaySession *session;
    AssayGrid *grid;
    Notes *wanted;
    Notes *shown;
    bool is_hint_wanted; /* the key came before the notes */
    AssayJob *describing;
};

G_DEFINE_FINAL_TYPE(AssayNotesPane, assay_notes_pane, ADW_TYPE_BIN)

static void clear_notes(void *box) {
    Notes *notes = box;

    g_clear_pointer(&notes->of_row, g_array_unref);
    g_clear_pointer(&notes->of_table, g_array_unref);
    assay_marks_unref(notes->marks);
    assay_table_data_unref(notes->data);
    assay_links_unref(notes->links);
}

static void release_notes(void *notes) {
    g_rc_box_release_full(notes, clear_notes);
}

typedef struct {
    Notes *notes;
    const AssayNote *note;
    const AssayFix *fix;
} Offer;

static Offer *copy_offer(const Offer *offer) {
    g_rc_box_acquire(offer->notes);
    return g_memdup2(offer, sizeof *offer);
}

static void free_offer(void *offer) {
    release_notes(((Offer *)offer)->notes);
    g_free(offer);
}

static AssayFixSite site_of(const Offer *offer) {
    return (AssayFixSite){offer->notes->marks->results, offer->note->marker->place, offer->notes->data,
                          offer->notes->record, offer->notes->links};
}

static void fix_one(AssayNotesPane *self, const Offer *offer) {
    const AssayFixSite site = site_of(offer);
    g_autoptr(AssayLayer) layer = assay_fix_one(&site, offer->fix);

    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
    assay_session_edit(self->session, site.data, layer, NULL);
}

static void on_fix_one(AssayNotesPane *self, GObject *button) {
    fix_one(self, g_object_get_data(button, "offer"));
}

static AssayLayer *fix_all(void *offer, AssayProgress *progress, GError **error) {
    const AssayFixSite site = site_of(offer);
    return assay_fix_all(&site, ((const Offer *)offer)->fix, progress, error);
}

static void on_fix_all(AssayNotesPane *self, GObject *button) {
    static const AssaySlowEdit kind = {fix_all, free_offer};
    Offer *offer = copy_offer(g_object_get_data(button, "offer"));

    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
    assay_session_edit_slowly(self->session, self, offer->notes->data, &kind, offer);
}

static GtkWidget *new_button(AssayNotesPane *self, const Offer *offer, const char *label, GCallback on_clicked) {
    GtkWidget *button = gtk_button_new_with_label(label);

    g_object_set_data_full(G_OBJECT(button), "offer", copy_offer(offer), free_offer);
    g_signal_connect_swapped(button, "clicked", on_clicked, self);
    return button;
}

static GtkWidget *new_offer(AssayNotesPane *self, const Offer *offer) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, ASSAY_STYLES("linked"), NULL);
    g_autofree char *to = assay_text_excerpt(assay_text(offer->fix->to), LONGEST_FIX);
    g_autofree char *label = offer->fix->kind == ASSAY_FIX_ROW    ? g_strdup(_("Keep the Row as Shown"))
                             : offer->fix->kind == ASSAY_FIX_TWIN ? g_strdup(_("Delete This Copy"))
                             : !*to                               ? g_strdup(_("Clear the Cell"))
                                                                  : g_strdup_printf(_("Change to “%s”"), to);

    gtk_box_append(box, new_button(self, offer, label, G_CALLBACK(on_fix_one)));
    if (offer->note->marker->outcome->failures > 1) {
        GtkWidget *all = new_button(self, offer, _("All Like It"), G_CALLBACK(on_fix_all));
        g_autofree char *tip =
            offer->fix->spelling
                ? g_strdup_printf(_("Read every wrong date of this column as %s"), offer->fix->spelling)
                : g_strdup(_("Do the same wherever this rule finds the same mistake"));
        gtk_widget_set_tooltip_text(all, tip);
        gtk_box_append(box, all);
    }
    return GTK_WIDGET(box);
}

static void add_note(AssayNotesPane *self, const AssayNote *note, bool is_of_table) {
    const AssayOutcome *outcome = note->marker->outcome;
    GtkBox *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, "valign",
                                 GTK_ALIGN_CENTER, NULL);
    GtkBox *offers = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "valign",
                                  GTK_ALIGN_CENTER, NULL);
    g_autoptr(GString) title = g_string_new(outcome->field);
    g_autofree char *detail = g_strdup_printf("%s%s%s", note->hint, *note->hint ? " · " : "", outcome->rule->code);

    g_string_append(g_string_append(title, outcome->field ? ": " : ""), note->message);
    if (is_of_table && *note->value)
        g_string_append_printf(title, " (%s)", note->value);
    gtk_box_append(words, assay_text_label_new(title->str, NULL));
    gtk_box_append(words, assay_text_label_new(detail, "hint"));
    for (guint f = 0; f < note->fixes->len; f++)
        gtk_box_append(offers, new_offer(self, &(Offer){self->shown, note, &g_array_index(note->fixes, AssayFix, f)}));
    gtk_box_append(self->list, assay_strip_new((GtkWidget *[]){assay_outcome_badge_new(outcome), GTK_WIDGET(words),
                                                               GTK_WIDGET(offers), NULL}));
}

/* The findings of the cursor's cell come first. */
static void show_notes(AssayNotesPane *self) {
    const GArray *of_row = self->shown ? self->shown->of_row : NULL;
    const GArray *of_table = self->shown ? self->shown->of_table : NULL;
    size_t column = 0;

    assay_grid_get_cursor(self->grid, NULL, &column);
    assay_box_empty(self->list);
    for (int pass = 0, n_shown = 0; of_row && pass < 2; pass++) {
        for (guint n = 0; n < of_row->len && n_shown < MOST_NOTES; n++) {
            const AssayNote *note = &g_array_index(of_row, AssayNote, n);
            if (assay_marker_covers(note->marker, column) == (pass == 0) && ++n_shown)
                add_note(self, note, false);
        }
    }
    if (of_row && of_row->len == 0)
        gtk_box_append(self->list, assay_text_label_new(_("This row has no findings."), "dim-label"));
    if (of_table && of_table->len > 0)
        gtk_box_append(self->list, assay_text_label_new(_("The Table as a Whole"), "caption-heading"));
    for (guint n = 0; of_table && n < of_table->len; n++)
        add_note(self, &g_array_index(of_table, AssayNote, n), true);
}

static void *describe(void *input, AssayProgress *progress, GError **error) {
    Notes *notes = input;

    notes->of_table = assay_marks_describe(notes->marks, notes->data, 0, notes->links, progress, error);
    if (notes->of_table && notes->record)
        notes->of_row = assay_marks_describe(notes->marks, notes->data, notes->record, notes->links, progress, error);
    return NULL;
}

static void on_described(void *pane, void *notes, G_GNUC_UNUSED void *result, const GError *error) {
    AssayNotesPane *self = pane;

    g_clear_pointer(&self->shown, release_notes);
    self->shown = g_rc_box_acquire(notes);
    show_notes(self);
    if (error)
        gtk_box_append(self->list, assay_text_label_new(error->message, "error"));
    if (self->is_hint_wanted)
        assay_notes_pane_apply_hint(self);
}

static char *describe_column(const AssayDataColumn *column) {
    const AssayField *field = column->field;
    GString *text = g_string_new(column->name);

    g_string_append_printf(text, " · %s", field ? _(assay_field_type_info(field->type)->title) : _("Not checked"));
    if (field && assay_field_is_required(field))
        g_string_append_printf(text, " · %s", field->pk ? _("Key") : _("Required"));
    if (field && field->description)
        g_string_append_printf(text, " · %s", field->description);
    return g_string_free(text, FALSE);
}

void assay_notes_pane_update(AssayNotesPane *self, const AssayMarks *marks) {
    static const AssayJobKind kind = {describe, on_described, release_notes};
    const AssayTableData *data = assay_grid_get_selection(self->grid).data;
    size_t column = 0;
    const AssayRecord record = assay_grid_get_cursor(self->grid, NULL, &column);
    g_autofree char *heading = record ? describe_column(assay_table_data_column(data, column)) : NULL;
    const Notes *wanted = self->wanted;

    assay_label_show(self->heading, heading);
    if (wanted && wanted->marks == marks && wanted->data == data && wanted->record == record) {
        show_notes(self);
        return;
    }
    self->is_hint_wanted &= wanted && wanted->record == record;
    assay_job_abandon(&self->describing);
    g_clear_pointer(&self->wanted, release_notes);
    if (!marks) {
        g_clear_pointer(&self->shown, release_notes);
        show_notes(self);
        return;
    }
    self->wanted = g_rc_box_new(Notes);
    *self->wanted = (Notes){assay_marks_ref(marks), assay_table_data_ref(data),
                            assay_links_ref(assay_session_get_links(self->session)), record};
    assay_job_start(&self->describing, self, &kind, g_rc_box_acquire(self->wanted));
}

void assay_notes_pane_apply_hint(AssayNotesPane *self) {
    const GArray *notes = self->shown && !self->describing ? self->shown->of_row : NULL;
    size_t column = 0;

    self->is_hint_wanted = self->describing != NULL;
    assay_grid_get_cursor(self->grid, NULL, &column);
    for (guint n = 0; notes && n < notes->len; n++) {
        const AssayNote *note = &g_array_index(notes, AssayNote, n);
        /* Where a cell could mean two things, the user must say which. */
        if (note->fixes->len == 1 && assay_marker_covers(note->marker, column)) {
            fix_one(self, &(Offer){self->shown, note, &g_array_index(note->fixes, AssayFix, 0)});
            return;
        }
    }
}

void assay_notes_pane_attach(AssayNotesPane *self, AssaySession *session, AssayGrid *grid) {
    self->session = session;
    self->grid = grid;
}

static void dispose(GObject *object) {
    AssayNotesPane *self = ASSAY_NOTES_PANE(object);

    assay_job_abandon(&self->describing);
    g_clear_pointer(&self->wanted, release_notes);
    g_clear_pointer(&self->shown, release_notes);
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_NOTES_PANE);
    G_OBJECT_CLASS(assay_notes_pane_parent_class)->dispose(object);
}

static void assay_notes_pane_class_init(AssayNotesPaneClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-notes-pane.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayNotesPane, heading);
    gtk_widget_class_bind_template_child(widget_class, AssayNotesPane, list);
}

static void assay_notes_pane_init(AssayNotesPane *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

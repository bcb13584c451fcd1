#include "app/assay-picker.h"

#include "app/rules/assay-rule-widgets.h"
#include "base/names.h"
#include "report/wording.h"

enum { FEWEST_TO_SEARCH = 9, TALLEST_LIST = 372, FEWEST_CHARACTERS = 7, LONGEST_TITLE = 24 };

typedef struct {
    char *id;
    char *title;
    char *detail;
    GtkWidget *button; /* while the list is open */
    GtkWidget *tick;
} Choice;

struct _AssayPicker {
    AdwBin parent_instance;
    GtkWidget *button;
    GtkLabel *label;
    GtkWidget *popover;
    char *title;
    char *placeholder;
    const char *note;
    GArray *choices;
    GPtrArray *picked;
    bool takes_several;
};

G_DEFINE_FINAL_TYPE(AssayPicker, assay_picker, ADW_TYPE_BIN)

enum { PROP_TITLE = 1, PROP_PLACEHOLDER };

static Choice *choice_at(AssayPicker *self, guint place) {
    return &g_array_index(self->choices, Choice, place);
}

/* Names match in any case, but the very same one comes first. */
static const Choice *find_choice(AssayPicker *self, const char *id) {
    for (guint c = 0; c < self->choices->len; c++) {
        if (g_strcmp0(choice_at(self, c)->id, id) == 0)
            return choice_at(self, c);
    }
    for (guint c = 0; id && c < self->choices->len; c++) {
        if (assay_names_equal(choice_at(self, c)->id, id))
            return choice_at(self, c);
    }
    return NULL;
}

static bool find_picked(AssayPicker *self, const Choice *choice, guint *place) {
    for (*place = 0; *place < self->picked->len; ++*place) {
        if (find_choice(self, self->picked->pdata[*place]) == choice)
            return true;
    }
    return !choice->id && self->picked->len == 0;
}

static void show_picked(AssayPicker *self) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool has_stranger = false;

    for (guint p = 0; p < self->picked->len; p++) {
        const Choice *choice = find_choice(self, self->picked->pdata[p]);
        g_string_append_printf(text, p > 0 ? ", %s" : "%s", choice ? choice->title : (char *)self->picked->pdata[p]);
        has_stranger |= !choice;
    }
    assay_label_show(self->label, text->len > 0 ? text->str : self->placeholder);
    gtk_label_set_ellipsize(self->label, g_utf8_strlen(gtk_label_get_text(self->label), -1) > FEWEST_CHARACTERS + 3
                                             ? PANGO_ELLIPSIZE_END
                                             : PANGO_ELLIPSIZE_NONE);
    gtk_label_set_width_chars(self->label, gtk_label_get_ellipsize(self->label) ? FEWEST_CHARACTERS : -1);
    assay_set_style(self->label, "dim-label", text->len == 0);
    assay_set_style(self->label, "error", has_stranger);
    gtk_widget_set_tooltip_text(self->button, text->len > LONGEST_TITLE            ? text->str
                                              : text->len > 0 || self->placeholder ? NULL
                                                                                   : self->title);
    assay_name_control(self->button, text->len > 0 ? "%s: %s" : "%s%s", self->title ? self->title : "", text->str);
}

static void pick(AssayPicker *self, const Choice *choice) {
    g_autoptr(AssayPicker) kept = g_object_ref(self); /* a handler may take it out of its form */
    guint place = 0;
    const bool was_picked = find_picked(self, choice, &place);

    if (!self->takes_several) {
        gtk_popover_popdown(GTK_POPOVER(self->popover));
        gtk_widget_grab_focus(self->button);
        if (was_picked)
            return;
        g_ptr_array_set_size(self->picked, 0);
    }
    if (was_picked)
        g_ptr_array_remove_index(self->picked, place);
    else if (choice->id)
        g_ptr_array_add(self->picked, g_strdup(choice->id));
    gtk_widget_set_opacity(choice->tick, !was_picked);
    show_picked(self);
    g_signal_emit_by_name(kept, "picked");
}

static void on_choice_clicked(AssayPicker *self, GtkWidget *button) {
    for (guint c = 0; c < self->choices->len; c++) {
        if (choice_at(self, c)->button == button) {
            pick(self, choice_at(self, c));
            return;
        }
    }
}

static void on_search_changed(AssayPicker *self, GtkEditable *entry) {
    g_autofree char *wanted = assay_name_key(assay_text(gtk_editable_get_text(entry)));

    for (guint c = 0; c < self->choices->len && choice_at(self, c)->button; c++) {
        g_autofree char *title = assay_name_key(assay_text(choice_at(self, c)->title));
        gtk_widget_set_visible(choice_at(self, c)->button, strstr(title, wanted) != NULL);
    }
}

static void on_search_activated(AssayPicker *self, GtkEditable *entry) {
    const Choice *best = NULL;

    for (guint c = 0; c < self->choices->len && choice_at(self, c)->button; c++) {
        const Choice *choice = choice_at(self, c);
        if (gtk_widget_get_visible(choice->button) &&
            (!best || assay_names_equal(choice->title, gtk_editable_get_text(entry))))
            best = choice;
    }
    if (best)
        pick(self, best);
}

static GtkWidget *new_search_entry(AssayPicker *self) {
    GtkWidget *entry = gtk_search_entry_new();

    assay_name_control(entry, _("Search the list"));
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(entry), self->popover);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_search_changed), self);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_search_activated), self);
    g_signal_connect_swapped(entry, "stop-search", G_CALLBACK(gtk_popover_popdown), self->popover);
    return entry;
}

static void make_button(AssayPicker *self, Choice *choice, bool is_picked) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));

    choice->tick = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "opacity", (double)is_picked,
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_box_append(box, choice->tick);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", choice->title, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 40, NULL));
    if (choice->detail)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", choice->detail, "css-classes",
                                         (const char *[]){"dim-label", "caption", NULL}, NULL));
    choice->button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
    assay_name_control(choice->button, "%s", choice->title);
    g_signal_connect_swapped(choice->button, "clicked", G_CALLBACK(on_choice_clicked), self);
}

static void open_list(AssayPicker *self) {
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkBox *list = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *focus = NULL;
    guint place = 0;

    /* One that is picked but gone must still be there to untick. */
    for (guint p = 0; self->takes_several && p < self->picked->len; p++) {
        if (!find_choice(self, self->picked->pdata[p]))
            assay_picker_add(self, self->picked->pdata[p], self->picked->pdata[p], _("missing"));
    }
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    self->popover =
        g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "child", content, NULL);
    gtk_widget_add_css_class(self->popover, "picker-list");
    for (guint c = 0; c < self->choices->len; c++) {
        const bool is_picked = find_picked(self, choice_at(self, c), &place);
        make_button(self, choice_at(self, c), is_picked);
        gtk_box_append(list, choice_at(self, c)->button);
        focus = is_picked || !focus ? choice_at(self, c)->button : focus;
    }
    if (self->choices->len == 0)
        gtk_box_append(list, gtk_label_new(_("Nothing to choose from")));
    if (self->choices->len >= FEWEST_TO_SEARCH) {
        focus = new_search_entry(self);
        gtk_box_append(content, focus);
    }
    gtk_box_append(content,
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "propagate-natural-width", TRUE, "propagate-natural-height", TRUE, "max-content-height",
                                TALLEST_LIST, "child",
                                g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", list, NULL), NULL));
    if (self->note)
        gtk_box_append(content,
                       g_object_new(GTK_TYPE_LABEL, "label", self->note, "wrap", TRUE, "xalign", 0.0, "width-chars", 24,
                                    "max-width-chars", 24, ASSAY_STYLES("dim-label", "caption", "note"), NULL));
    gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    gtk_popover_popup(GTK_POPOVER(self->popover));
    if (focus)
        gtk_widget_grab_focus(focus);
}

static void clear_choice(void *data) {
    Choice *choice = data;

    g_free(choice->id);
    g_free(choice->title);
    g_free(choice->detail);
}

static void set_property(GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    AssayPicker *self = ASSAY_PICKER(object);

    assay_set_string(id == PROP_TITLE ? &self->title : &self->placeholder, g_value_get_string(value));
    show_picked(self);
}

static void dispose(GObject *object) {
    g_clear_pointer(&ASSAY_PICKER(object)->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(assay_picker_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    AssayPicker *self = ASSAY_PICKER(object);

    g_free(self->title);
    g_free(self->placeholder);
    g_array_unref(self->choices);
    g_ptr_array_unref(self->picked);
    G_OBJECT_CLASS(assay_picker_parent_class)->finalize(object);
}

static void assay_picker_class_init(AssayPickerClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

    object_class->set_property = set_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    g_object_class_install_property(object_class, PROP_TITLE, g_param_spec_string("title", NULL, NULL, NULL, flags));
    g_object_class_install_property(object_class, PROP_PLACEHOLDER,
                                    g_param_spec_string("placeholder", NULL, NULL, NULL, flags));
    g_signal_new("picked", ASSAY_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "picker");
}

static void assay_picker_init(AssayPicker *self) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));

    self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_array_set_clear_func(self->choices, clear_choice);
    self->picked = g_ptr_array_new_with_free_func(g_free);
    self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                               "max-width-chars", 32, NULL);
    gtk_box_append(box, GTK_WIDGET(self->label));
    gtk_box_append(box, gtk_image_new_from_icon_name("pan-down-symbolic"));
    self->button = g_object_new(GTK_TYPE_BUTTON, "child", box, "hexpand", FALSE, NULL);
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(open_list), self);
    adw_bin_set_child(ADW_BIN(self), self->button);
    gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

AssayPicker *assay_picker_new(const char *title, const char *placeholder) {
    return g_object_new(ASSAY_TYPE_PICKER, "title", title, "placeholder", placeholder, NULL);
}

void assay_picker_clear(AssayPicker *self) {
    if (self->popover)
        gtk_popover_popdown(GTK_POPOVER(self->popover));
    g_array_set_size(self->choices, 0);
}

void assay_picker_set_note(AssayPicker *self, const char *note) {
    self->note = note;
}

void assay_picker_add(AssayPicker *self, const char *id, const char *title, const char *detail) {
    const Choice choice = {g_strdup(id), g_strdup(title), g_strdup(detail)};
    g_array_append_val(self->choices, choice);
}

void assay_picker_add_number(AssayPicker *self, unsigned number, const char *title) {
    g_autofree char *id = g_strdup_printf("%u", number);
    assay_picker_add(self, id, title, NULL);
}

void assay_picker_add_field(AssayPicker *self, const AssaySymbol *field) {
    assay_picker_add(self, field->name, field->name, assay_type_describe(field->type));
}

void assay_picker_add_fields(AssayPicker *self, const AssayScope *scope) {
    for (size_t f = 0; f < scope->n_fields; f++)
        assay_picker_add_field(self, &scope->fields[f]);
}

void assay_picker_add_tables(AssayPicker *self, const AssayProject *project) {
    for (guint t = 0; t < project->tables->len; t++) {
        g_autofree char *label = assay_project_table_label(project, assay_project_table(project, t));
        assay_picker_add(self, label, label, NULL);
    }
}

void assay_picker_add_levels(AssayPicker *self) {
    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;)
        assay_picker_add_number(self, level, assay_level_title(level));
}

static void set_picked(AssayPicker *self, const char *const *ids) {
    G_GNUC_UNUSED g_autoptr(GPtrArray) old = self->picked; /* the ids may be its own */

    self->picked = g_ptr_array_new_with_free_func(g_free);
    for (; *ids; ids++)
        g_ptr_array_add(self->picked, g_strdup(*ids));
    show_picked(self);
}

void assay_picker_set(AssayPicker *self, const char *id) {
    set_picked(self, (const char *[]){id, NULL});
}

const char *assay_picker_get(AssayPicker *self) {
    return self->picked->len > 0 ? self->picked->pdata[0] : NULL;
}

void assay_picker_set_number(AssayPicker *self, unsigned number) {
    g_autofree char *id = g_strdup_printf("%u", number);
    assay_picker_set(self, id);
}

unsigned assay_picker_get_number(AssayPicker *self) {
    return (unsigned)g_ascii_strtoull(assay_picker_get(self), NULL, 10);
}

void assay_picker_set_several(AssayPicker *self, const char *const *ids) {
    self->takes_several = true;
    set_picked(self, ids);
}

const GPtrArray *assay_picker_get_several(AssayPicker *self) {
    return self->picked;
}

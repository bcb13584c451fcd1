#include "app/schema/assay-form.h"

#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "app/assay-wrapping-entry.h"
#include "base/error.h"

/* Its control owns it. */
typedef struct {
    const char *key;
    const char *title;
    char *shown; /* the project's value */
} Binding;

struct _AssayForm {
    GObject parent_instance;
    AssayDocument *document;
    GPtrArray *controls;
    AssayId id;
    AssayItem *shown; /* the version that the controls show */
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(AssayForm, assay_form, G_TYPE_OBJECT)

static Binding *binding_of(void *control) {
    return g_object_get_data(control, "binding");
}

static void free_binding(void *binding) {
    g_free(((Binding *)binding)->shown);
    g_free(binding);
}

const AssayItem *assay_form_get_item(AssayForm *self) {
    return assay_project_find_item(assay_document_get_project(self->document), self->id);
}

static bool takes_text(GtkWidget *control) {
    return GTK_IS_EDITABLE(control) || GTK_IS_TEXT_VIEW(control);
}

static char *dup_typed_text(GtkWidget *control) {
    return GTK_IS_TEXT_VIEW(control) ? assay_text_view_dup_text(control)
                                     : g_strdup(gtk_editable_get_text(GTK_EDITABLE(control)));
}

static void set_typed_text(GtkWidget *control, const char *text) {
    if (GTK_IS_TEXT_VIEW(control))
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(control)), text, -1);
    else
        gtk_editable_set_text(GTK_EDITABLE(control), text);
}

/* As against a list, where Enter starts a new line. */
static bool is_entry(GtkWidget *control) {
    return GTK_IS_ENTRY(control) || ASSAY_IS_WRAPPING_ENTRY(control);
}

static bool is_half_typed(GtkWidget *control) {
    const Binding *binding = binding_of(control);
    g_autofree char *text = takes_text(control) ? dup_typed_text(control) : NULL;

    return text && !g_str_equal(text, binding && binding->shown ? binding->shown : "");
}

static void show_value(AssayForm *self, GtkWidget *control) {
    const Binding *binding = binding_of(control);
    const AssayProperty *property = assay_shape_property(self->shown->shape, binding->key);

    self->is_showing = true;
    if (property->kind == ASSAY_PROPERTY_FLAG)
        g_object_set(control, "active", g_str_equal(binding->shown, "true"), NULL);
    else if (property->kind == ASSAY_PROPERTY_CHOICE)
        g_object_set(control, "selected", ASSAY_PROPERTY_OF(int, self->shown, property), NULL);
    else if (is_half_typed(control))
        set_typed_text(control, binding->shown);
    gtk_widget_remove_css_class(control, "error");
    self->is_showing = false;
}

static void refresh(AssayForm *self) {
    const AssayItem *item = assay_form_get_item(self);
    const bool is_same_item = item && self->shown && item->id == self->shown->id;

    if (item == self->shown)
        return;
    g_clear_pointer(&self->shown, assay_item_unref);
    self->shown = item ? assay_item_ref(item) : NULL;
    for (guint c = 0; item && c < self->controls->len; c++) {
        GtkWidget *control = self->controls->pdata[c];
        Binding *binding = binding_of(control);
        g_autofree char *former = binding->shown;

        binding->shown = assay_item_get_key(item, binding->key);
        if (!is_same_item || g_strcmp0(former, binding->shown) != 0)
            show_value(self, control);
        g_object_set(control, takes_text(control) ? "editable" : "sensitive",
                     assay_document_is_editable(self->document) &&
                         (item->shape != &assay_field_shape ||
                          assay_field_type_has_key(((const AssayField *)item)->type, binding->key)),
                     NULL);
    }
}

static bool change_key(AssayDocument *document, AssayId id, const char *key, const char *title, const char *text,
                       GError **error) {
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    g_autofree char *before = assay_item_get_key(assay_project_find_item(draft, id), key);
    /* Translators: an undo step; %s is a setting, such as "Description". */
    g_autofree char *step = g_strdup_printf(_("Change %s"), title);

    if (!assay_draft_set_key(draft, id, key, text, error))
        return false;

    g_autofree char *after = assay_item_get_key(assay_project_find_item(draft, id), key);
    return g_str_equal(before, after) || assay_document_commit(document, draft, step, error);
}

bool assay_form_set(AssayForm *self, GtkWidget *near, const char *key, const char *title, const char *text) {
    GtkWidget *overlay = gtk_widget_get_ancestor(near, ADW_TYPE_TOAST_OVERLAY);
    g_autoptr(GError) error = NULL;

    if (!assay_form_get_item(self) || change_key(self->document, self->id, key, title, text, &error))
        return true;
    *error->message = g_ascii_toupper(*error->message);
    if (overlay)
        assay_show_toast(ADW_TOAST_OVERLAY(overlay), assay_error_toast_new(error->message));
    return false;
}

/* Text that was refused stays to be mended, unless it is a single line that the user has left. */
static void commit_text(AssayForm *self, GtkWidget *control, bool is_leaving) {
    const Binding *binding = binding_of(control);

    if (!self->shown || !is_half_typed(control))
        return;

    g_autofree char *text = dup_typed_text(control);
    if (assay_form_set(self, control, binding->key, binding->title, text) || (is_leaving && !GTK_IS_TEXT_VIEW(control)))
        show_value(self, control);
    else
        gtk_widget_add_css_class(control, "error");
}

static void settle(AssayForm *self) {
    for (guint c = 0; c < self->controls->len; c++)
        commit_text(self, self->controls->pdata[c], true);
}

static void add_to_sketch(AssayForm *self, AssayDocument *sketch) {
    for (guint c = 0; self->shown && c < self->controls->len; c++) {
        GtkWidget *control = self->controls->pdata[c];
        g_autofree char *text = is_half_typed(control) ? dup_typed_text(control) : NULL;

        if (text && assay_project_find_item(assay_document_get_project(sketch), self->id))
            change_key(sketch, self->id, binding_of(control)->key, binding_of(control)->title, text, NULL);
    }
}

static void on_enter(AssayForm *self, GtkWidget *control) {
    commit_text(self, control, false);
}

static void on_leave(AssayForm *self, GtkEventController *controller) {
    commit_text(self, gtk_event_controller_get_widget(controller), true);
}

static void on_choice(AssayForm *self, G_GNUC_UNUSED GParamSpec *spec, GtkWidget *control) {
    if (self->is_showing || !self->shown)
        return;

    const Binding *binding = binding_of(control);
    const AssayProperty *property = assay_shape_property(self->shown->shape, binding->key);
    const bool is_flag = property->kind == ASSAY_PROPERTY_FLAG;
    int value = 0;

    g_object_get(control, is_flag ? "active" : "selected", &value, NULL);
    assay_document_settle(self->document);
    assay_form_set(self, control, binding->key, binding->title,
                   is_flag ? value ? "true" : "false" : property->choice_name(value));
    show_value(self, control);
}

static gboolean take_back(GtkWidget *control, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED void *data) {
    const Binding *binding = binding_of(control);

    if (!binding->shown || !is_entry(control) || !is_half_typed(control))
        return FALSE;
    set_typed_text(control, binding->shown);
    gtk_widget_remove_css_class(control, "error");
    return TRUE;
}

static gboolean pass_on(GtkWidget *control, G_GNUC_UNUSED GVariant *arguments, void *action) {
    return !is_half_typed(control) && gtk_widget_activate_action(GTK_WIDGET(assay_window_of(control)), action, NULL);
}

static void catch_keys(GtkWidget *control, const char *triggers, GtkShortcutFunc handle, const char *data) {
    GtkEventController *controller = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller),
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string(triggers),
                                                          gtk_callback_action_new(handle, (void *)data, NULL)));
    gtk_widget_add_controller(control, controller);
}

void assay_form_pass_undo(GtkWidget *entry) {
    catch_keys(entry, "<Control>z", pass_on, "win.undo");
    catch_keys(entry, "<Control><Shift>z|<Control>y", pass_on, "win.redo");
}

static void follow_text(AssayForm *self, GtkWidget *control) {
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_object(focus, "leave", G_CALLBACK(on_leave), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(control, focus);
    g_signal_connect_object(GTK_IS_TEXT_VIEW(control) ? (void *)gtk_text_view_get_buffer(GTK_TEXT_VIEW(control))
                                                      : control,
                            "changed", G_CALLBACK(assay_document_note_typing), self->document, G_CONNECT_SWAPPED);
    catch_keys(control, "Escape", take_back, NULL);
    assay_form_pass_undo(control);
    if (is_entry(control))
        g_signal_connect_object(control, "activate", G_CALLBACK(on_enter), self, G_CONNECT_SWAPPED);
}

void assay_form_bind(AssayForm *self, const char *key, const char *title, void *control) {
    const bool is_flag = GTK_IS_SWITCH(control) || GTK_IS_CHECK_BUTTON(control);

    g_object_set_data_full(control, "binding", g_memdup2(&(Binding){key, title}, sizeof(Binding)), free_binding);
    g_ptr_array_add(self->controls, g_object_ref_sink(control));
    assay_name_control(control, "%s", title);
    if (takes_text(control))
        follow_text(self, control);
    else
        g_signal_connect_object(control, is_flag ? "notify::active" : "notify::selected", G_CALLBACK(on_choice), self,
                                G_CONNECT_SWAPPED);
}

void assay_form_show(AssayForm *self, AssayId item) {
    if (item != self->id)
        settle(self);
    self->id = item;
    refresh(self);
}

static void finalize(GObject *object) {
    AssayForm *self = ASSAY_FORM(object);

    g_ptr_array_unref(self->controls);
    g_clear_pointer(&self->shown, assay_item_unref);
    g_object_unref(self->document);
    G_OBJECT_CLASS(assay_form_parent_class)->finalize(object);
}

static void assay_form_class_init(AssayFormClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void assay_form_init(AssayForm *self) {
    self->controls = g_ptr_array_new_with_free_func(g_object_unref);
}

AssayForm *assay_form_new(AssayDocument *document) {
    AssayForm *self = g_object_new(ASSAY_TYPE_FORM, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "settle", G_CALLBACK(settle), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "sketch", G_CALLBACK(add_to_sketch), self, G_CONNECT_SWAPPED);
    return self;
}

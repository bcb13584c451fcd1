#include "app/schema/assay-field-row.h"

#include "app/assay-widgets.h"
#include "app/schema/assay-cell-entry.h"
#include "app/schema/assay-form.h"
#include "app/schema/assay-link-dialog.h"
#include "app/schema/assay-schema-edits.h"
#include "base/error.h"
#include "design/advice.h"
#include "model/edit-link.h"

struct _AssayFieldRow {
    GtkBox parent_instance;
    GtkWidget *handle;
    GtkWidget *pk;
    GtkWidget *required;
    GtkWidget *name;
    GtkWidget *type;
    GtkLabel *type_label;
    GtkWidget *link;
    GtkLabel *link_label;
    GtkWidget *description;
    GtkButton *rules;
    GtkWidget *create_rule;
    GtkWidget *more;

    AssayDocument *document;
    AssayForm *form;
    GtkWidget *menu; /* the one that was opened last */
    AssayId field;
    unsigned n_rules;
    AssayProject *shown; /* the version that it shows */
};

G_DEFINE_FINAL_TYPE(AssayFieldRow, assay_field_row, GTK_TYPE_BOX)

enum { PROP_FIELD_TYPE = 1 };

static const AssayField *field_of(AssayFieldRow *self) {
    return (const AssayField *)assay_form_get_item(self->form);
}

static AssayFieldRef locate(AssayFieldRow *self) {
    return assay_project_locate_field(assay_document_get_project(self->document), self->field);
}

AssayId assay_field_row_get_field(AssayFieldRow *self) {
    return self->field;
}

/* External links are left to the QC list, which reads their files in the background. */
static void show_link(AssayFieldRow *self, const AssayField *field) {
    const AssayLink *link = field->link;
    const bool is_link = field->type == ASSAY_FIELD_LINK;
    g_autofree char *target = link ? g_strdup_printf("%s › %s", link->table, link->field) : NULL;
    g_autofree char *external = link && link->project ? g_strdup_printf("%s: %s", link->project, target) : NULL;
    g_autoptr(GError) error = NULL;

    assay_follow_inner_link(locate(self), &(AssayFieldRef){0}, &error);

    const char *tip = external ? external : target ? target : _("Select a Link");
    gtk_label_set_text(self->link_label, link ? link->table : _("Select…"));
    gtk_widget_set_tooltip_text(self->link, error ? error->message : tip);
    assay_name_control(self->link, _("Link: %s"), link ? tip : _("none"));
    assay_set_style(self->link, "error", error != NULL);
    assay_set_style(self->link, "on-hover", !is_link);
}

static void show_type(AssayFieldRow *self, const AssayField *field) {
    const char *advice = assay_advise_on_field(field);
    const char *title =
        field->link && field->link->project ? _("External Link") : _(assay_field_type_info(field->type)->title);

    gtk_widget_set_tooltip_text(self->type, advice);
    assay_set_style(self->type_label, "warning", advice != NULL);
    if (g_str_equal(gtk_label_get_text(self->type_label), title))
        return;
    gtk_label_set_text(self->type_label, title);
    assay_name_control(self->type, _("Type: %s"), title);
    g_object_notify(G_OBJECT(self), "field-type");
}

void assay_field_row_show(AssayFieldRow *self, AssayId id, unsigned n_rules) {
    const bool is_editable = assay_document_is_editable(self->document);

    if (id == self->field && n_rules == self->n_rules && self->shown == assay_document_get_project(self->document))
        return;
    self->field = id;
    self->n_rules = n_rules;
    assay_form_show(self->form, id);
    g_clear_pointer(&self->shown, assay_project_unref);
    self->shown = assay_project_ref(assay_document_get_project(self->document));
    gtk_widget_set_visible(GTK_WIDGET(self), id != 0);

    const AssayField *field = field_of(self);
    if (!field)
        return;

    g_autofree char *count = g_strdup_printf("%u", n_rules);
    assay_name_control(self, "%s", field->name);
    gtk_widget_set_sensitive(self->required, is_editable && !field->pk);
    gtk_button_set_label(self->rules, count);
    assay_name_control(self->rules, ngettext("%u rule", "%u rules", n_rules), n_rules);
    assay_set_style(self->rules, "dim-label", n_rules == 0);
    show_type(self, field);
    show_link(self, field);

    void *const tools[] = {self->handle, self->type, self->link, self->create_rule, self->more};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        gtk_widget_set_sensitive(tools[i], is_editable);
}

void assay_field_row_set_marked(AssayFieldRow *self, bool is_marked) {
    if (is_marked == gtk_widget_has_css_class(GTK_WIDGET(self), "marked"))
        return;
    assay_set_style(self, "marked", is_marked);
    g_object_set(self->handle, "icon-name", is_marked ? "object-select-symbolic" : "list-drag-handle-symbolic", NULL);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_SELECTED, is_marked, -1);
}

void assay_field_row_focus(AssayFieldRow *self, AssayFieldRow *like) {
    GtkWidget *cell = gtk_widget_get_first_child(GTK_WIDGET(self));

    for (GtkWidget *other = like ? gtk_widget_get_first_child(GTK_WIDGET(like)) : NULL;
         other && other != gtk_widget_get_focus_child(GTK_WIDGET(like)); other = gtk_widget_get_next_sibling(other))
        cell = gtk_widget_get_next_sibling(cell);
    if (!like || !cell || !gtk_widget_grab_focus(cell))
        gtk_widget_grab_focus(self->name);
}

static void tell_list(AssayFieldRow *self, const char *action, AssayId field) {
    gtk_widget_activate_action(GTK_WIDGET(self), action, "u", field);
}

static void select_row(AssayFieldRow *self) {
    tell_list(self, "fields.select", self->field);
}

/* Dialogs belong to the list, since the row may show another field by the time they end. */
static void act(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayFieldRow *self = ASSAY_FIELD_ROW(widget);
    GtkWidget *list = gtk_widget_get_parent(widget);

    assay_document_settle(self->document);
    select_row(self);
    if (g_str_equal(action, "field.show-rules"))
        assay_schema_show_rules(list, self->field);
    else if (!assay_document_is_editable(self->document))
        return;
    else if (g_str_equal(action, "field.link"))
        assay_link_dialog_present(list, self->field);
    else if (g_str_equal(action, "field.create-rule"))
        assay_schema_create_rule(list, field_of(self));
    else
        assay_schema_delete(list, self->field);
}

static void rearrange(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayFieldRow *self = ASSAY_FIELD_ROW(widget);

    assay_document_settle(self->document);

    const AssayFieldRef field = locate(self);
    const AssayId table = field.table->item.id;
    const guint place = (guint)field.place + (g_str_equal(action, "field.move-up") ? -1U : 1U);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    if (g_str_equal(action, "field.duplicate")) {
        const AssayId copy = assay_draft_duplicate_field(draft, table, self->field);
        if (assay_document_apply(self->document, draft, _("Duplicate Field")))
            tell_list(self, "fields.rename", copy);
    } else if (place < field.table->fields->len) {
        assay_draft_move_field(draft, table, self->field, place);
        if (assay_document_apply(self->document, draft, _("Move Field")))
            tell_list(self, "fields.reveal", self->field);
    }
}

static void choose_type(AssayFieldRow *self, const char *type) {
    if (g_str_equal(type, assay_field_type_info(ASSAY_FIELD_LINK)->name)) {
        gtk_widget_activate_action(GTK_WIDGET(self), "field.link", NULL);
        return;
    }
    assay_document_settle(self->document);

    const bool had_codes = field_of(self)->items != NULL;
    if (!assay_form_set(self->form, GTK_WIDGET(self), "type", _("Type"), type) || field_of(self)->items)
        return;
    if (had_codes)
        assay_document_toast_undo(self->document, _("Removed the codes of “%s”"), field_of(self)->name);
    else if (assay_field_type_has_key(field_of(self)->type, "items"))
        gtk_widget_activate_action(GTK_WIDGET(self), "schema.edit-key", "s", "items");
}

static GMenuModel *new_type_menu(void) {
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) section = NULL;

    for (AssayFieldType type = 0; type < ASSAY_N_FIELD_TYPES; type++) {
        if (type == ASSAY_FIELD_TEXT || type == ASSAY_FIELD_CODELIST || type == ASSAY_FIELD_EMAIL) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        } else if (type == ASSAY_FIELD_POINT) {
            g_autoptr(GMenu) parent = section;
            section = g_menu_new();
            g_menu_append_submenu(parent, _("Geometry"), G_MENU_MODEL(section));
        }
        g_autofree char *action = g_strconcat("field.type::", assay_field_type_info(type)->name, NULL);
        g_menu_append(section, _(assay_field_type_info(type)->title), action);
    }
    return G_MENU_MODEL(menu);
}

static GMenuModel *new_field_menu(void) {
    GMenu *menu = g_menu_new();

    g_menu_append(menu, _("De_tails"), "schema.edit-key::description");
    g_menu_append(menu, _("D_uplicate"), "field.duplicate");
    g_menu_append(menu, _("Move U_p"), "field.move-up");
    g_menu_append(menu, _("Move Do_wn"), "field.move-down");
    g_menu_append(menu, _("_Select Several"), "fields.mark");
    g_menu_append(menu, _("_Delete"), "field.delete");
    return G_MENU_MODEL(menu);
}

/* Menus are dear, so a row makes one only when it is opened. */
static void show_menu(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayFieldRow *self = ASSAY_FIELD_ROW(widget);
    const bool is_type = g_str_equal(action, "field.type-menu");
    g_autoptr(GMenuModel) model = is_type ? new_type_menu() : new_field_menu();
    GtkWidget *button = is_type ? self->type : self->more;

    if (!gtk_widget_grab_focus(button))
        return;
    select_row(self);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    self->menu = gtk_popover_menu_new_from_model(model);
    g_object_set(self->menu, "has-arrow", FALSE, "halign", is_type ? GTK_ALIGN_START : GTK_ALIGN_END, NULL);
    gtk_widget_set_parent(self->menu, widget);

    GtkAllocation place;
    gtk_widget_get_allocation(button, &place);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &place);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    AssayFieldRow *self = ASSAY_FIELD_ROW(object);
    const AssayField *field = self->form ? field_of(self) : NULL;

    g_value_set_string(value, assay_field_type_info(field ? field->type : ASSAY_FIELD_TEXT)->name);
}

static void set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    choose_type(ASSAY_FIELD_ROW(object), g_value_get_string(value));
}

static void dispose(GObject *object) {
    AssayFieldRow *self = ASSAY_FIELD_ROW(object);

    g_clear_object(&self->form);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->shown, assay_project_unref);
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_FIELD_ROW);
    G_OBJECT_CLASS(assay_field_row_parent_class)->dispose(object);
}

static void assay_field_row_class_init(AssayFieldRowClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->dispose = dispose;
    g_object_class_install_property(object_class, PROP_FIELD_TYPE,
                                    g_param_spec_string("field-type", NULL, NULL, "text", G_PARAM_READWRITE));
    g_type_ensure(ASSAY_TYPE_CELL_ENTRY);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-field-row.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, handle);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, pk);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, required);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, name);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, type);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, type_label);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, link);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, link_label);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, description);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, rules);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, create_rule);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldRow, more);
    gtk_widget_class_bind_template_callback(widget_class, select_row);
    gtk_widget_class_install_property_action(widget_class, "field.type", "field-type");
    gtk_widget_class_install_action(widget_class, "field.type-menu", NULL, show_menu);
    gtk_widget_class_install_action(widget_class, "field.menu", NULL, show_menu);
    gtk_widget_class_install_action(widget_class, "field.link", NULL, act);
    gtk_widget_class_install_action(widget_class, "field.show-rules", NULL, act);
    gtk_widget_class_install_action(widget_class, "field.create-rule", NULL, act);
    gtk_widget_class_install_action(widget_class, "field.delete", NULL, act);
    gtk_widget_class_install_action(widget_class, "field.duplicate", NULL, rearrange);
    gtk_widget_class_install_action(widget_class, "field.move-up", NULL, rearrange);
    gtk_widget_class_install_action(widget_class, "field.move-down", NULL, rearrange);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "field.duplicate", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Up, GDK_ALT_MASK, "field.move-up", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Down, GDK_ALT_MASK, "field.move-down", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, GDK_ALT_MASK, "field.delete", NULL);
}

static void assay_field_row_init(AssayFieldRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_cursor_from_name(self->handle, "grab");
}

AssayFieldRow *assay_field_row_new(AssayDocument *document) {
    AssayFieldRow *self = g_object_new(ASSAY_TYPE_FIELD_ROW, NULL);

    self->document = document;
    self->form = assay_form_new(document);
    assay_form_bind(self->form, "pk", _("Primary Key"), self->pk);
    assay_form_bind(self->form, "required", _("Required"), self->required);
    assay_form_bind(self->form, "name", _("Field Name"), self->name);
    assay_form_bind(self->form, "description", _("Description"), self->description);
    return self;
}

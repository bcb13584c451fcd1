#include "app/rules/assay-qc-cells.h"

#include "app/assay-levels.h"
#include "app/assay-picker.h"
#include "app/assay-wrapping-entry.h"
#include "app/rules/assay-rule-widgets.h"

enum { LINES = 3 };

typedef enum { LOOK_TEXT, LOOK_BADGE, LOOK_SPINNER, LOOK_TICK, LOOK_COST, LOOK_BUTTONS, LOOK_EDITOR } Look;

/* What a cell's widget stands for. */
typedef struct {
    Look look;
    AssayQcColumn column;
    AssayId rule;
    GHashTable *edits;
    GtkWidget *widget;
} Cell;

static AssayQcEdit *edit_of(const Cell *cell) {
    return g_hash_table_lookup(cell->edits, GUINT_TO_POINTER(cell->rule));
}

static void on_edited(Cell *cell) {
    AssayQcEdit *edit = edit_of(cell);

    if (edit && cell->column == ASSAY_QC_LEVEL) {
        edit->sets_level = true;
        edit->level = assay_picker_get_number(ASSAY_PICKER(cell->widget));
    } else if (edit && cell->column == ASSAY_QC_STATUS) {
        edit->sets_status = true;
        edit->enabled = gtk_check_button_get_active(GTK_CHECK_BUTTON(cell->widget));
    } else if (edit) {
        g_free(edit->texts[cell->column]);
        edit->texts[cell->column] = assay_text_view_dup_text(cell->widget);
    }
    gtk_widget_activate_action(cell->widget, "rules.typed", "u", cell->rule);
}

static void activate(const Cell *cell, const char *action) {
    g_autoptr(GtkWidget) kept = g_object_ref(cell->widget); /* the action may replace it */

    gtk_widget_activate_action(kept, action, "u", cell->rule);
}

static void on_enter(Cell *cell) {
    activate(cell, "rules.save-edit");
}

static gboolean on_key(Cell *cell, guint key) {
    const bool saves = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && cell->column >= ASSAY_QC_LEVEL &&
                       cell->look == LOOK_EDITOR;
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(cell->widget));

    if ((!saves && key != GDK_KEY_Escape) || !edit_of(cell) || !focus ||
        gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return FALSE;
    activate(cell, saves ? "rules.save-edit" : "rules.cancel-edit");
    return TRUE;
}

static void listen_to_keys(Cell *cell) {
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), cell);
    gtk_widget_add_controller(cell->widget, keys);
}

static void make_editor(Cell *cell, const AssayQcLine *line) {
    const AssayQcEdit *edit = edit_of(cell);
    const char *code = line->texts[ASSAY_QC_CODE];

    if (cell->column == ASSAY_QC_LEVEL) {
        g_autofree char *title = g_strdup_printf(_("Level of %s"), code);
        AssayPicker *picker = assay_picker_new(title, NULL);
        assay_picker_add_levels(picker);
        assay_picker_set_number(picker, edit->sets_level ? edit->level : line->rule->level);
        cell->widget = GTK_WIDGET(picker);
    } else if (cell->column == ASSAY_QC_STATUS) {
        cell->widget =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "active", edit->sets_status ? edit->enabled : line->rule->enabled,
                         "halign", GTK_ALIGN_CENTER, "tooltip-text", _("Enabled"), NULL);
        assay_name_control(cell->widget, _("%s is enabled"), code);
    } else {
        const char *typed = edit->texts[cell->column];
        cell->widget = g_object_new(ASSAY_TYPE_WRAPPING_ENTRY, NULL);
        g_object_set(cell->widget, "left-margin", 4, "right-margin", 2, "top-margin", 4, "bottom-margin", 4, NULL);
        assay_wrapping_entry_set_text(ASSAY_WRAPPING_ENTRY(cell->widget), typed ? typed : line->texts[cell->column]);
        assay_name_control(cell->widget,
                           cell->column == ASSAY_QC_CODE      ? _("Code of %s")
                           : cell->column == ASSAY_QC_NAME    ? _("Name of %s")
                           : cell->column == ASSAY_QC_MESSAGE ? _("Message of %s")
                                                              : _("Description of %s"),
                           code);
        g_signal_connect_swapped(cell->widget, "activate", G_CALLBACK(on_enter), cell);
    }
    g_signal_connect_swapped(cell->widget,
                             cell->column == ASSAY_QC_LEVEL    ? "picked"
                             : cell->column == ASSAY_QC_STATUS ? "toggled"
                                                               : "edited",
                             G_CALLBACK(on_edited), cell);
    listen_to_keys(cell);
}

static void on_button(Cell *cell, GtkWidget *button) {
    activate(cell, g_object_get_data(G_OBJECT(button), "action"));
}

static void make_buttons(Cell *cell) {
    static const struct {
        const char *action;
        const char *icon;
        const char *title;
    } buttons[] = {
        {"rules.quick-edit", "document-open-recent-symbolic", N_("Quick Edit")},
        {"rules.edit", "document-edit-symbolic", N_("Edit")},
        {"rules.duplicate", "edit-copy-symbolic", N_("Duplicate")},
        {"rules.delete", "user-trash-symbolic", N_("Delete")},
    };

    cell->widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    for (size_t b = 0; b < G_N_ELEMENTS(buttons); b++) {
        GtkWidget *button = assay_icon_button_new(buttons[b].icon, _(buttons[b].title));
        g_object_set_data(G_OBJECT(button), "action", (char *)buttons[b].action);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_button), cell);
        gtk_box_append(GTK_BOX(cell->widget), button);
    }
    listen_to_keys(cell);
}

static void show_buttons(const Cell *cell, const AssayQcLine *line) {
    GtkWidget *quick_edit = gtk_widget_get_first_child(cell->widget);
    GtkWidget *edit = gtk_widget_get_next_sibling(quick_edit);
    GtkWidget *duplicate = gtk_widget_get_next_sibling(edit);
    GtkWidget *delete = gtk_widget_get_next_sibling(duplicate);
    const char *code = line->texts[ASSAY_QC_CODE];
    const bool is_in_edit = edit_of(cell) != NULL;

    if (is_in_edit != gtk_widget_has_css_class(quick_edit, "suggested-action")) {
        g_object_set(quick_edit, "icon-name", is_in_edit ? "object-select-symbolic" : "document-open-recent-symbolic",
                     "tooltip-text", is_in_edit ? _("Save") : _("Quick Edit"), "has-frame", is_in_edit, NULL);
        assay_set_style(quick_edit, "suggested-action", is_in_edit);
    }
    assay_name_control(quick_edit, is_in_edit ? _("Save %s") : _("Quick edit %s"), code);
    assay_name_control(edit, _("Edit %s"), code);
    assay_name_control(duplicate, _("Duplicate %s"), code);
    assay_name_control(delete, _("Delete %s"), code);
    gtk_widget_set_visible(duplicate, !assay_rule_is_automatic(line->rule));
    gtk_widget_set_visible(delete, !assay_rule_is_automatic(line->rule));
}

static gboolean on_tooltip(GtkInscription *text, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                           G_GNUC_UNUSED gboolean is_by_keyboard, GtkTooltip *tooltip) {
    GtkWidget *widget = GTK_WIDGET(text);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, gtk_inscription_get_text(text));

    pango_layout_set_width(layout, gtk_widget_get_width(widget) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    gtk_tooltip_set_text(tooltip, gtk_inscription_get_text(text));
    return pango_layout_get_line_count(layout) > LINES;
}

static void make_text(Cell *cell) {
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE)); /* one would seem part of a name */
    cell->widget =
        g_object_new(GTK_TYPE_INSCRIPTION, "text", "", "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                     "attributes", attributes, "min-lines", LINES, "nat-lines", LINES, "has-tooltip",
                     cell->column <= ASSAY_QC_EXPRESSION || cell->column == ASSAY_QC_VALID, NULL);
    g_signal_connect(cell->widget, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    assay_set_style(cell->widget, "error", cell->column == ASSAY_QC_VALID);
}

/* Three lines have no room for a query's own line breaks and indents. */
static char *let_flow(const char *text) {
    enum { MOST_CHARACTERS = 600 };
    g_autoptr(GString) flowing = g_string_new(NULL);

    for (; *text; text++) {
        if (!g_ascii_isspace(*text) || !g_ascii_isspace(text[1]))
            g_string_append_c(flowing, g_ascii_isspace(*text) ? ' ' : *text);
    }
    return assay_text_excerpt(assay_text(flowing->str), MOST_CHARACTERS);
}

static void show_text(const Cell *cell, const AssayQcLine *line) {
    const char *text = cell->column == ASSAY_QC_VALID ? line->reason : line->texts[cell->column];
    g_autofree char *flowing = let_flow(text);

    gtk_inscription_set_text(GTK_INSCRIPTION(cell->widget), flowing);
    assay_name_control(cell->widget, "%s", flowing);
    assay_set_style(cell->widget, "dim-label", !line->rule->enabled);
}

static void show_badge(const Cell *cell, const AssayQcLine *line) {
    gtk_label_set_text(GTK_LABEL(cell->widget), line->texts[ASSAY_QC_LEVEL]);
    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++)
        assay_set_style(cell->widget, assay_level_style(level), level == line->rule->level);
    assay_set_style(cell->widget, "dim-label", !line->rule->enabled);
}

static GtkWidget *new_tick(void) {
    GtkWidget *tick = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "halign", GTK_ALIGN_START,
                                   ASSAY_STYLES("success"), NULL);

    assay_name_control(tick, "%s", _("Valid"));
    return tick;
}

static void make_widget(Cell *cell, const AssayQcLine *line) {
    switch (cell->look) {
    case LOOK_TEXT:
        make_text(cell);
        break;
    case LOOK_BADGE:
        cell->widget = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_widget_add_css_class(cell->widget, "badge");
        break;
    case LOOK_SPINNER:
        cell->widget = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, "halign", GTK_ALIGN_START, NULL);
        assay_name_control(cell->widget, "%s", _("Being checked"));
        break;
    case LOOK_TICK:
        cell->widget = new_tick();
        break;
    case LOOK_COST:
        cell->widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(cell->widget), new_tick());
        gtk_box_append(GTK_BOX(cell->widget), g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                                           GTK_ACCESSIBLE_ROLE_IMG, NULL));
        break;
    case LOOK_BUTTONS:
        make_buttons(cell);
        break;
    case LOOK_EDITOR:
        make_editor(cell, line);
        break;
    }
}

static Look look_for(AssayQcColumn column, const AssayQcLine *line, bool is_in_edit) {
    if (is_in_edit && ((column >= ASSAY_QC_CODE && column <= ASSAY_QC_MESSAGE) || column == ASSAY_QC_LEVEL ||
                       column == ASSAY_QC_STATUS))
        return LOOK_EDITOR;
    if (column == ASSAY_QC_VALID && line->validity != ASSAY_VALIDITY_INVALID)
        return line->validity == ASSAY_VALIDITY_PENDING ? LOOK_SPINNER : line->cost ? LOOK_COST : LOOK_TICK;
    return column == ASSAY_QC_ACTIONS ? LOOK_BUTTONS : column == ASSAY_QC_LEVEL ? LOOK_BADGE : LOOK_TEXT;
}

static void free_cell(void *data) {
    g_hash_table_unref(((Cell *)data)->edits);
    g_free(data);
}

void assay_qc_cell_show(GtkListItem *item, AssayQcColumn column, const AssayQcLine *line, GHashTable *edits) {
    GtkWidget *widget = gtk_list_item_get_child(item);

    if (widget)
        gtk_widget_set_visible(widget, line != NULL);
    if (!line)
        return;

    const AssayId rule = line->rule->item.id;
    const Look look = look_for(column, line, g_hash_table_contains(edits, GUINT_TO_POINTER(rule)));
    Cell *cell = widget ? g_object_get_data(G_OBJECT(widget), "cell") : NULL;
    if (!cell || cell->look != look || (look == LOOK_EDITOR && cell->rule != rule)) {
        cell = g_new(Cell, 1);
        *cell = (Cell){look, column, rule, g_hash_table_ref(edits)};
        make_widget(cell, line);
        g_object_set_data_full(G_OBJECT(cell->widget), "cell", cell, free_cell);
        gtk_list_item_set_child(item, cell->widget);
    }
    cell->rule = rule;
    if (look == LOOK_TEXT)
        show_text(cell, line);
    else if (look == LOOK_BADGE)
        show_badge(cell, line);
    else if (look == LOOK_COST)
        assay_cost_light_set(gtk_widget_get_last_child(cell->widget), line->cost);
    else if (look == LOOK_BUTTONS)
        show_buttons(cell, line);
}

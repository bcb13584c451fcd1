#include "app/rules/assay-rule-actions.h"

#include "app/rules/assay-rule-dialog.h"
#include "base/error.h"

static AssayDocument *document_of(AssayQcView *view) {
    return g_object_get_data(G_OBJECT(view), "document");
}

static const AssayRule *find_rule(AssayQcView *view, AssayId id) {
    return assay_project_get_rule(assay_document_get_project(document_of(view)), id);
}

static GArray *list_targets(AssayQcView *view, GVariant *target) {
    const AssayId id = g_variant_get_uint32(target);
    return id ? g_array_append_val(g_array_new(FALSE, FALSE, sizeof id), id) : assay_qc_view_list_selected(view);
}

void assay_rules_change_selected(AssayQcView *view, const AssayQcEdit *edit, const char *title) {
    g_autoptr(GArray) ids = assay_qc_view_list_selected(view);
    g_autoptr(AssayProject) draft = assay_document_draft(document_of(view));
    bool has_changed = false;

    for (guint i = 0; i < ids->len; i++)
        has_changed |= assay_qc_edit_apply(edit, draft, g_array_index(ids, AssayId, i));
    if (has_changed)
        assay_document_apply(document_of(view), draft, title);
}

static bool apply_edits(AssayQcView *view, AssayId rule, AssayProject *draft) {
    GHashTableIter edits;
    bool has_changed = false;

    g_hash_table_iter_init(&edits, assay_qc_view_get_edits(view));
    for (void *id, *edit; g_hash_table_iter_next(&edits, &id, &edit);) {
        if (rule == 0 || rule == GPOINTER_TO_UINT(id))
            has_changed |= assay_qc_edit_apply(edit, draft, GPOINTER_TO_UINT(id));
    }
    return has_changed;
}

void assay_rules_save_edits(AssayQcView *view, AssayId rule) {
    g_autoptr(AssayProject) draft = assay_document_draft(document_of(view));

    if (!apply_edits(view, rule, draft) || assay_document_apply(document_of(view), draft, _("Quick Edit")))
        assay_qc_view_end_edit(view, rule);
}

static void add_to_sketch(AssayQcView *view, AssayDocument *sketch) {
    g_autoptr(AssayProject) draft = assay_document_draft(sketch);

    if (apply_edits(view, 0, draft))
        assay_document_commit(sketch, draft, _("Quick Edit"), NULL);
}

static void on_typed(AssayQcView *view, G_GNUC_UNUSED GVariant *target) {
    assay_document_note_typing(document_of(view));
}

static bool is_in_edit(AssayQcView *view, AssayId rule) {
    return g_hash_table_contains(assay_qc_view_get_edits(view), GUINT_TO_POINTER(rule));
}

static void on_quick_edit(AssayQcView *view, GVariant *target) {
    enum { MOST_AT_ONCE = 50 };
    g_autoptr(GArray) ids = list_targets(view, target);

    if (is_in_edit(view, g_variant_get_uint32(target))) {
        assay_rules_save_edits(view, g_variant_get_uint32(target));
        return;
    }
    for (guint i = MIN(ids->len, MOST_AT_ONCE); i-- > 0;)
        assay_qc_view_begin_edit(view, g_array_index(ids, AssayId, i));
}

static void on_save_edit(AssayQcView *view, GVariant *target) {
    assay_rules_save_edits(view, g_variant_get_uint32(target));
}

static void on_cancel_edit(AssayQcView *view, GVariant *target) {
    assay_qc_view_end_edit(view, g_variant_get_uint32(target));
}

/* The builder starts from what was typed into the row. */
static const AssayRule *settle_target(AssayQcView *view, GVariant *target) {
    g_autoptr(GArray) ids = list_targets(view, target);
    const AssayId id = ids->len > 0 ? g_array_index(ids, AssayId, 0) : 0;

    if (is_in_edit(view, id))
        assay_rules_save_edits(view, id);
    return find_rule(view, id);
}

static void on_edit(AssayQcView *view, GVariant *target) {
    const AssayRule *rule = settle_target(view, target);

    if (rule)
        assay_rule_dialog_present(GTK_WIDGET(view), rule);
}

static void on_duplicate(AssayQcView *view, GVariant *target) {
    const AssayRule *rule = settle_target(view, target);

    if (rule && !assay_rule_is_automatic(rule))
        assay_rule_dialog_present_form(GTK_WIDGET(view),
                                       assay_rule_form_duplicate(assay_document_get_project(document_of(view)), rule));
}

static void on_delete(AssayQcView *view, GVariant *target) {
    AssayDocument *document = document_of(view);
    g_autoptr(GArray) ids = list_targets(view, target);
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    g_autofree char *code = NULL;
    unsigned n_deleted = 0;

    for (guint i = 0; i < ids->len; i++) {
        const AssayRule *rule = find_rule(view, g_array_index(ids, AssayId, i));
        if (rule && !assay_rule_is_automatic(rule)) {
            assay_set_string(&code, rule->code);
            assay_items_remove(draft->rules, rule->item.id);
            n_deleted++;
        }
    }
    if (n_deleted == 0 && ids->len > 0)
        assay_document_toast(document, "%s",
                             _("Automatic rules follow the schema. They can be disabled, but not deleted."));
    if (n_deleted == 0 || !assay_document_apply(document, draft, ngettext("Delete Rule", "Delete Rules", n_deleted)))
        return;
    if (n_deleted == 1)
        assay_document_toast_undo(document, _("Deleted rule %s"), code);
    else
        assay_document_toast_undo(document, ngettext("Deleted %u rule", "Deleted %u rules", n_deleted), n_deleted);
}

void assay_rule_actions_attach(AssayQcView *view, AssayDocument *document) {
    static const struct {
        const char *name;
        void (*activate)(AssayQcView *view, GVariant *target);
    } actions[] = {{"quick-edit", on_quick_edit},
                   {"save-edit", on_save_edit},
                   {"cancel-edit", on_cancel_edit},
                   {"edit", on_edit},
                   {"duplicate", on_duplicate},
                   {"delete", on_delete},
                   {"typed", on_typed}};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();

    g_object_set_data(G_OBJECT(view), "document", document);
    g_signal_connect_object(document, "sketch", G_CALLBACK(add_to_sketch), view, G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "state-changed", G_CALLBACK(assay_document_note_typing), document, G_CONNECT_SWAPPED);
    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[a].name, G_VARIANT_TYPE_UINT32);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(actions[a].activate), view);
        if (actions[a].activate != on_edit) /* a reporter may look at a rule */
            g_object_bind_property(document, "editable", action, "enabled", G_BINDING_SYNC_CREATE);
        g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(view), "rules", G_ACTION_GROUP(group));
}

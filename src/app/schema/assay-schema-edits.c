#include "app/schema/assay-schema-edits.h"

#include "app/assay-dialogs.h"
#include "app/assay-window.h"
#include "app/rules/assay-rule-dialog.h"
#include "app/rules/assay-rules-page.h"
#include "base/error.h"
#include "model/dependents.h"
#include "model/edit-keys.h"
#include "model/paste.h"

static const AssayItem *first_of(const AssayProject *project, const GArray *ids) {
    return assay_project_find_item(project, g_array_index(ids, AssayId, 0));
}

static void delete_now(void *parent, G_GNUC_UNUSED unsigned answer, void *data) {
    const GArray *ids = data;
    AssayDocument *document = assay_document_of(parent);
    const AssayItem *item = first_of(assay_document_get_project(document), ids);
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    const char *step = _("Delete Parameter");

    if (!item)
        return;
    if (item->shape == &assay_table_shape) {
        step = _("Delete Table");
        assay_draft_delete_table(draft, item->id);
    } else if (item->shape == &assay_field_shape) {
        const AssayId table = assay_project_table_of_field(draft, item->id)->item.id;
        step = ngettext("Delete Field", "Delete Fields", ids->len);
        for (guint i = 0; i < ids->len; i++)
            assay_draft_delete_field(draft, table, g_array_index(ids, AssayId, i));
    } else {
        assay_items_remove(draft->parameters, item->id);
    }

    g_autofree char *name = assay_item_get_key(item, "name");
    if (!assay_document_apply(document, draft, step))
        return;
    if (ids->len == 1)
        assay_document_toast_undo(document, _("Deleted “%s”"), name);
    else
        assay_document_toast_undo(document, ngettext("Deleted %u field", "Deleted %u fields", ids->len), ids->len);
}

static AssayDependents find_dependents(const AssayProject *project, const GArray *ids) {
    const AssayItem *item = first_of(project, ids);

    if (item->shape == &assay_table_shape)
        return assay_find_dependents(project, item->id, NULL, 0);
    if (item->shape == &assay_field_shape)
        return assay_find_dependents(project, assay_project_table_of_field(project, item->id)->item.id,
                                     &g_array_index(ids, AssayId, 0), ids->len);
    return assay_find_parameter_dependents(project, item->id);
}

void assay_schema_delete_several(void *parent, GArray *ids) {
    const AssayProject *project = assay_document_get_project(assay_document_of(parent));
    g_auto(AssayDependents) dependents = find_dependents(project, ids);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);

    for (guint i = 0; i < dependents.links->len; i++)
        g_ptr_array_add(lines, g_strdup_printf(_("Link breaks: %s"), (char *)dependents.links->pdata[i]));
    for (guint i = 0; i < dependents.other_rules->len; i++)
        g_ptr_array_add(lines, g_strdup_printf(_("Rule needs mending: %s"), (char *)dependents.other_rules->pdata[i]));
    for (guint i = 0; i < dependents.own_rules->len; i++)
        g_ptr_array_add(lines, g_strdup_printf(_("Rule is deleted too: %s"), (char *)dependents.own_rules->pdata[i]));
    if (lines->len == 0) {
        delete_now(parent, 0, ids);
        return;
    }

    g_autofree char *name = assay_item_get_key(first_of(project, ids), "name");
    g_autofree char *heading =
        ids->len == 1 ? g_strdup_printf(_("Delete “%s”?"), name)
                      : g_strdup_printf(ngettext("Delete %u Field?", "Delete %u Fields?", ids->len), ids->len);
    assay_ask(parent,
              &(AssayQuestion){heading,
                               ngettext("Other parts of the project depend on it.",
                                        "Other parts of the project depend on them.", ids->len),
                               (const char *const *)lines->pdata,
                               .answers = {{_("_Delete"), ADW_RESPONSE_DESTRUCTIVE}}},
              delete_now, g_array_ref(ids), (GDestroyNotify)g_array_unref);
}

void assay_schema_delete(void *parent, AssayId id) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof id);
    assay_schema_delete_several(parent, g_array_append_val(ids, id));
}

void assay_schema_move_table(AssayDocument *document, int step) {
    const AssayTable *table = assay_document_get_table(document);
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    guint place = 0;

    assay_items_find(draft->tables, table->item.id, &place);
    while ((place += (guint)step) < draft->tables->len) {
        if (g_strcmp0(assay_project_table(draft, place)->dataset, table->dataset) == 0) {
            assay_draft_move_table(draft, table->item.id, place);
            assay_document_apply(document, draft, _("Move Table"));
            return;
        }
    }
}

AssayId assay_schema_paste_fields(AssayDocument *document, const char *text) {
    const AssayId table = assay_document_get_table(document)->item.id;
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) fields = assay_paste_fields(text, &error);
    AssayId last = 0;

    if (!fields) {
        assay_document_toast_error(document, "%s", error->message);
        return 0;
    }
    for (guint f = 0; f < fields->len; f++)
        last = assay_draft_insert_field(draft, table, (AssayField *)assay_item_copy(fields->pdata[f]), G_MAXUINT);
    if (!assay_document_apply(document, draft, _("Paste Fields")))
        return 0;
    assay_document_toast_undo(document, ngettext("Pasted %u field", "Pasted %u fields", fields->len), fields->len);
    return last;
}

void assay_schema_create_rule(void *parent, const AssayField *field) {
    AssayDocument *document = assay_document_of(parent);
    g_autofree char *table =
        assay_project_table_label(assay_document_get_project(document), assay_document_get_table(document));
    g_autoptr(AssayRule) rule = assay_rule_new(ASSAY_RULE_CHECK, table, field ? field->name : NULL);

    assay_rule_dialog_present(parent, rule);
}

void assay_schema_show_rules(void *parent, AssayId field) {
    AssayWindow *window = assay_window_of(parent);

    assay_window_show_page(window, ASSAY_PAGE_RULES);
    assay_rules_page_filter(ASSAY_RULES_PAGE(assay_window_get_page(window, ASSAY_PAGE_RULES)),
                            assay_document_get_table(assay_window_get_document(window)), field);
}

/* Whatever a rename would rewrite depends on the name, so renaming on a draft finds it all. */
#include "model/dependents.h"

#include "model/edit.h"

#define UNUSED_NAME "name that nothing has"

static AssayDependents new_dependents(void) {
    return (AssayDependents){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func(g_free)};
}

static void add_rule(GPtrArray *list, const AssayRule *rule) {
    g_ptr_array_add(list, g_strdup_printf("%s: %s", rule->code, assay_rule_name(rule)));
}

static bool is_renamed(const AssayTable *renamed, const AssayField *field) {
    return field && g_str_has_prefix(assay_table_get_field(renamed, field->item.id)->name, UNUSED_NAME);
}

/* Links among what is deleted do not count. */
static void find_links(const AssayProject *project, const AssayProject *renamed, const AssayTable *deleted,
                       GPtrArray *links) {
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *child = assay_project_table(project, t);
        const AssayTable *after = assay_project_table(renamed, t);
        for (guint f = 0; child != deleted && f < child->fields->len; f++) {
            const AssayField *link = assay_table_field(child, f);
            if (link != assay_table_field(after, f) && !is_renamed(after, link))
                g_ptr_array_add(links, g_strdup_printf("%s › %s", child->name, link->name));
        }
    }
}

AssayDependents assay_find_dependents(const AssayProject *project, AssayId table_id, const AssayId *fields,
                                      size_t n_fields) {
    const AssayTable *table = assay_project_get_table(project, table_id);
    const AssayDependents dependents = new_dependents();
    g_autoptr(AssayProject) renamed = assay_project_draft(project);

    for (size_t f = 0; f < n_fields; f++) {
        g_autofree char *name = g_strdup_printf(UNUSED_NAME " %zu", f);
        assay_draft_rename_field(renamed, table_id, fields[f], name);
    }
    if (n_fields == 0)
        assay_draft_rename_table(renamed, table_id, table->dataset, UNUSED_NAME);
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(project, r);
        if (rule == assay_project_rule(renamed, r) || assay_rule_is_automatic(rule))
            continue;
        const bool is_own =
            assay_rule_table(rule, project) == table &&
            (n_fields == 0 || is_renamed(assay_project_get_table(renamed, table_id), assay_rule_field(rule, table)));
        add_rule(is_own ? dependents.own_rules : dependents.other_rules, rule);
    }
    find_links(project, renamed, n_fields == 0 ? table : NULL, dependents.links);
    return dependents;
}

AssayDependents assay_find_parameter_dependents(const AssayProject *project, AssayId parameter) {
    const AssayDependents dependents = new_dependents();
    g_autoptr(AssayProject) renamed = assay_project_draft(project);

    assay_draft_rename_parameter(renamed, parameter, UNUSED_NAME);
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *before = assay_project_rule(project, r);
        const AssayRule *after = assay_project_rule(renamed, r);
        if (g_strcmp0(before->when, after->when) != 0 || g_strcmp0(before->check, after->check) != 0 ||
            g_strcmp0(before->sql, after->sql) != 0 || g_strcmp0(before->message, after->message) != 0 ||
            (before->with && !json_equal(before->with, after->with)))
            add_rule(dependents.other_rules, before);
    }
    return dependents;
}

void assay_dependents_clear(AssayDependents *dependents) {
    g_clear_pointer(&dependents->own_rules, g_ptr_array_unref);
    g_clear_pointer(&dependents->other_rules, g_ptr_array_unref);
    g_clear_pointer(&dependents->links, g_ptr_array_unref);
}

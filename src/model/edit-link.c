#include "model/edit-link.h"

#include "base/names.h"
#include "model/edit-keys.h"

AssayFieldRef assay_project_locate_field(const AssayProject *project, AssayId field) {
    const AssayTable *table = assay_project_table_of_field(project, field);
    guint place = 0;

    if (table)
        assay_items_find(table->fields, field, &place);
    return (AssayFieldRef){project, table, place};
}

bool assay_follow_inner_link(AssayFieldRef field, AssayFieldRef *parent, GError **error) {
    const AssayField *own = assay_field_ref_get(field);

    if (own->type != ASSAY_FIELD_LINK || (own->link && own->link->project))
        return false;

    g_autoptr(AssayReferences) references = assay_references_new();
    return assay_references_follow(references, field, parent, error);
}

static bool leads_to_table(AssayFieldRef field, AssayFieldRef target) {
    const AssayLink *link = assay_field_ref_get(field)->link;

    return link && (link->project != NULL) == (target.project != field.project) &&
           assay_project_find_table(target.project, link->table, link->project ? NULL : field.table, NULL) ==
               target.table;
}

static bool is_sole_key(AssayFieldRef key) {
    for (guint f = 0; f < key.table->fields->len; f++) {
        if (f != key.place && assay_table_field(key.table, f)->pk)
            return false;
    }
    return true;
}

/* As "country" and "countryCode" are after "countries". */
static bool is_named_after(const AssayField *field, const AssayTable *table) {
    g_autofree char *own = assay_name_key(assay_text(field->name));
    g_autofree char *other = assay_name_key(assay_text(table->name));
    g_autofree char *both = g_strjoin("\n", own, other, NULL);

    return g_regex_match_simple("^(.{3,})y?[ _-]?(id|identifier|code|key|no|nr)?\\n\\1(s|es|ies|e|n|en)?$", both, 0, 0);
}

/* Of two keys with the field's name, one that is no link itself is the likelier parent. */
static int rate(AssayFieldRef field, AssayFieldRef target) {
    const AssayField *own = assay_field_ref_get(field);
    const AssayField *key = assay_field_ref_get(target);

    if (leads_to_table(field, target) && assay_names_equal(own->link->field, key->name))
        return 4;
    if (!key->pk || key == own)
        return -1;
    if (target.table != field.table && is_named_after(own, target.table) && is_sole_key(target))
        return 3;
    return assay_names_equal(own->name, key->name) ? 1 + !key->link : 0;
}

bool assay_link_list_targets(AssayFieldRef field, const AssayProject *source, GArray *targets, guint *best) {
    int best_rating = 0;

    for (guint t = 0; t < source->tables->len; t++) {
        AssayFieldRef target = {source, assay_project_table(source, t), 0};
        const guint n_before = targets->len;

        for (; target.place < target.table->fields->len; target.place++) {
            const int rating = rate(field, target);
            if (rating > best_rating) {
                best_rating = rating;
                *best = targets->len;
            }
            if (rating >= 0)
                g_array_append_val(targets, target);
        }
        target.place = ASSAY_NO_KEY;
        if (targets->len == n_before && target.table != field.table)
            g_array_append_val(targets, target);
    }
    return best_rating > 0;
}

static void propose_conditions(AssayLink *link, AssayFieldRef field, AssayFieldRef target) {
    for (guint f = 0; f < target.table->fields->len && target.table != field.table; f++) {
        const AssayField *part = assay_table_field(target.table, f);
        size_t own = 0;
        if (part->pk && f != target.place && assay_table_find_field(field.table, part->name, &own, NULL) &&
            own != field.place)
            assay_pairs_set(&link->conditions, assay_table_field(field.table, own)->name, part->name);
    }
}

AssayLink *assay_link_propose(AssayFieldRef field, AssayFieldRef target) {
    const bool is_present = leads_to_table(field, target);
    AssayLink *link = (AssayLink *)(is_present ? assay_item_copy(&assay_field_ref_get(field)->link->item)
                                               : assay_item_new(&assay_link_shape));
    g_autofree char *table = assay_project_table_label(target.project, target.table);
    const AssayTable *near = target.project == field.project ? field.table : NULL;

    /* A bare name means the table in the field's own dataset first. */
    if (target.table->dataset && assay_project_find_table(target.project, table, near, NULL) != target.table) {
        g_free(table);
        table = g_strconcat(target.table->dataset, ".", target.table->name, NULL);
    }
    assay_set_string(&link->table, table);
    assay_set_string(&link->field, assay_field_ref_get(target)->name);
    if (!is_present)
        propose_conditions(link, field, target);
    return link;
}

void assay_draft_set_link(AssayProject *draft, AssayId table, AssayId id, AssayLink *link) {
    AssayField *field = assay_draft_edit_field(draft, table, id);

    assay_field_set_type(field, link ? ASSAY_FIELD_LINK : ASSAY_FIELD_TEXT);
    if (field->link)
        assay_item_unref(&field->link->item);
    field->link = link;
}

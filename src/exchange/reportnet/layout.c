#include "base/names.h"
#include "exchange/reportnet/writing.h"

/* Reportnet renews all ids when it imports, so they need only differ. */
enum { ID_TIMESTAMP = 0x60000000, ID_MACHINE = 1, ID_PROCESS = 1, FIRST_NUMBER = 100001 };

enum { MOST_FIELDS = 155, MOST_TABLES = 60, MOST_DATASETS = 22 };

static void free_dataset(AssayDataset *dataset) {
    json_decref(dataset->rules);
    json_decref(dataset->uniques);
    json_decref(dataset->comparisons);
    g_free(dataset);
}

static bool stands_in(const AssayTable *table) {
    g_autofree char *name = g_strdup_printf(ASSAY_DATASET_PREFIX "%d", table->dataset_id);

    return table->read_only && g_strcmp0(table->dataset, name) == 0;
}

static void place_table(const AssayLayout *layout, const AssayTable *table) {
    const char *name = table->dataset ? table->dataset : layout->project->name ? layout->project->name : "Dataset";
    AssayDataset *dataset = NULL;

    for (guint d = 0; d < layout->datasets->len; d++) {
        if (assay_names_equal(((AssayDataset *)layout->datasets->pdata[d])->name, name))
            dataset = layout->datasets->pdata[d];
    }
    if (!dataset) {
        dataset = g_new(AssayDataset, 1);
        *dataset = (AssayDataset){name, ASSAY_NO_LIMIT, json_array(), json_array(), json_array()};
        g_ptr_array_add(layout->datasets, dataset);
    }
    dataset->number = MAX(dataset->number, table->dataset_id);
    g_hash_table_insert(layout->dataset_of, (AssayTable *)table, dataset);
}

/* Reportnet replaces dataset_1 also where it starts dataset_12, so all numbers must be as long as each other. */
static void number_datasets(const AssayLayout *layout) {
    AssayDataset **datasets = (AssayDataset **)layout->datasets->pdata;
    bool can_stay = true;

    for (guint d = 0; d < layout->datasets->len; d++) {
        g_autofree char *digits = g_strdup_printf("%d", datasets[d]->number);
        can_stay &= datasets[d]->number > 0;
        for (guint other = 0; other < layout->datasets->len; other++) {
            g_autofree char *others = g_strdup_printf("%d", datasets[other]->number);
            can_stay &= other == d || (strlen(digits) == strlen(others) && strcmp(digits, others) != 0);
        }
    }
    for (guint d = 0; !can_stay && d < layout->datasets->len; d++)
        datasets[d]->number = FIRST_NUMBER + (int)d;
}

static const AssayField *find_only_key(const AssayTable *table) {
    g_auto(GStrv) names = assay_table_key_names(table);
    g_autoptr(GPtrArray) fields = assay_table_find_fields(table, names);

    return fields && fields->len == 1 ? fields->pdata[0] : NULL;
}

/* A link needs a primary key to point to. Only rules check anything there, so a field may be marked as one freely. */
static void mark_link_targets(const AssayLayout *layout, const AssayTable *table) {
    AssayFieldRef parent;

    for (size_t f = 0; f < table->fields->len; f++) {
        if (!assay_references_follow(layout->references, (AssayFieldRef){layout->project, table, f}, &parent, NULL))
            continue;
        g_hash_table_add(layout->link_keys, (AssayField *)assay_field_ref_get(parent));
        if (!g_hash_table_lookup(layout->keys, parent.table))
            g_hash_table_insert(layout->keys, (AssayTable *)parent.table, (AssayField *)assay_field_ref_get(parent));
    }
}

AssayLayout assay_layout_new(const AssayExport *export) {
    const AssayProject *project = export->project;
    AssayReferences *references = assay_references_new();
    const AssayLayout layout = {project,
                                export->losses,
                                references,
                                g_ptr_array_new_with_free_func((GDestroyNotify)free_dataset),
                                g_hash_table_new(NULL, NULL),
                                g_hash_table_new(NULL, NULL),
                                g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                g_hash_table_new(NULL, NULL),
                                assay_condition_maker_new(project),
                                assay_catalog_new(project, references),
                                assay_catalog_new_lowered(project)};

    for (guint t = 0; t < project->tables->len; t++) {
        if (!stands_in(assay_project_table(project, t)))
            place_table(&layout, assay_project_table(project, t));
        g_hash_table_insert(layout.keys, project->tables->pdata[t],
                            (AssayField *)find_only_key(assay_project_table(project, t)));
    }
    for (guint t = 0; t < project->tables->len; t++)
        mark_link_targets(&layout, assay_project_table(project, t));
    number_datasets(&layout);
    if (layout.datasets->len > MOST_DATASETS ||
        g_hash_table_size(layout.dataset_of) > MOST_TABLES * layout.datasets->len)
        assay_losses_add(layout.losses, _("Project"),
                         _("Reportnet may refuse more than %d datasets, or %d tables in one."), MOST_DATASETS,
                         MOST_TABLES);
    return layout;
}

void assay_layout_clear(AssayLayout *layout) {
    assay_catalog_free(layout->catalog);
    assay_catalog_free(layout->lowered);
    assay_condition_maker_free(layout->maker);
    g_hash_table_unref(layout->link_keys);
    assay_references_free(layout->references);
    g_ptr_array_unref(layout->datasets);
    g_hash_table_unref(layout->dataset_of);
    g_hash_table_unref(layout->keys);
    g_hash_table_unref(layout->ids);
}

const char *assay_layout_id(const AssayLayout *layout, const void *owner) {
    if (!g_hash_table_contains(layout->ids, owner))
        g_hash_table_insert(layout->ids, (void *)owner,
                            g_strdup_printf("%08x%06x%04x%06x", ID_TIMESTAMP, ID_MACHINE, ID_PROCESS,
                                            g_hash_table_size(layout->ids) + 1));
    return g_hash_table_lookup(layout->ids, owner);
}

json_t *assay_layout_id_object(const AssayLayout *layout, const void *owner) {
    const json_int_t milliseconds = (json_int_t)ID_TIMESTAMP * 1000;

    if (!owner)
        return json_null();
    return json_pack("{si si si sI sI sI si}", "timestamp", ID_TIMESTAMP, "machineIdentifier", ID_MACHINE,
                     "processIdentifier", ID_PROCESS, "counter",
                     (json_int_t)g_ascii_strtoll(assay_layout_id(layout, owner) + 18, NULL, 16), "time", milliseconds,
                     "date", milliseconds, "timeSecond", ID_TIMESTAMP);
}

int assay_layout_number(const AssayLayout *layout, const AssayTable *table) {
    const AssayDataset *dataset = g_hash_table_lookup(layout->dataset_of, table);

    return dataset ? dataset->number : table->dataset_id;
}

bool assay_layout_follow(const AssayLayout *layout, const AssayTable *table, const AssayField *field,
                         AssayFieldRef *parent) {
    size_t place = 0;

    return field->link && assay_table_find_field(table, field->name, &place, NULL) &&
           assay_references_follow(layout->references, (AssayFieldRef){layout->project, table, place}, parent, NULL) &&
           g_hash_table_contains(layout->dataset_of, parent->table) &&
           g_hash_table_lookup(layout->keys, parent->table) == assay_field_ref_get(*parent);
}

static bool has_semicolon(GStrv items) {
    while (items && *items && !strchr(*items, ';'))
        items++;
    return items && *items;
}

static void list_losses_of_field(const AssayLayout *layout, const AssayTable *table, const AssayField *field) {
    g_autofree char *subject = g_strconcat(table->name, ".", field->name, NULL);
    const AssayProfile *there = assay_profile(ASSAY_PROFILE_REPORTNET_CLASSIC);

    if (!g_regex_match_simple("^[A-Za-z0-9_-]+$", field->name, 0, 0))
        assay_losses_add(
            layout->losses, subject,
            _("Reportnet may refuse a field’s name with more than the letters a to z, digits, “_” and “-”."));
    if (field->formats || field->replace.keys)
        assay_losses_add(layout->losses, subject,
                         _("Reportnet has no other date spellings and no replacements. Upload the clean export."));
    if (field->items && assay_profile_ignores_case(assay_profile(layout->project->profile), field) !=
                            assay_profile_ignores_case(there, field))
        assay_losses_add(layout->losses, subject,
                         _("Reportnet ignores the case of a single code, and never that of multiple codes."));
    if (has_semicolon(field->items))
        assay_losses_add(layout->losses, subject, _("Reportnet splits a code at its semicolon."));
}

void assay_layout_list_losses(const AssayLayout *layout, const AssayTable *table) {
    if (!g_regex_match_simple("^[A-Za-z0-9 _-]+$", table->name, 0, 0) || table->fields->len > MOST_FIELDS)
        assay_losses_add(layout->losses, table->name,
                         _("Reportnet may refuse more than %d fields, or a name with more than the letters a to z, "
                           "digits, spaces, “_” and “-”."),
                         MOST_FIELDS);
    if (table->null_texts)
        assay_losses_add(layout->losses, table->name,
                         _("Reportnet has no texts that mean “no value”. Upload the clean export."));
    if (assay_table_is_prefilled(table))
        assay_losses_add(layout->losses, table->name,
                         _("Its rows are no part of a schema. Export them as data for Reportnet."));
    for (guint f = 0; f < table->fields->len; f++)
        list_losses_of_field(layout, table, assay_table_field(table, f));
}

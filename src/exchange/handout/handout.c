#include "exchange/handout/handout.h"

#include "base/error.h"
#include "base/json.h"
#include "engine/clean/prefilled-rows.h"
#include "model/project-file.h"
#include "model/references.h"

/* A table of another project, and the fields that links use. */
typedef struct {
    const char *reference; /* the project as links name it */
    const AssayProject *project;
    const AssayTable *table;
    bool *is_used;
} Borrowed;

typedef struct {
    AssayProgress *progress;
    AssayReferences *references;
    GArray *borrowed;
} Gathering;

static json_t *to_json(const AssayProject *project) {
    g_autofree char *text = assay_project_to_json(project);
    return json_loads(text, 0, NULL);
}

/* `is_used` is by field; NULL for all. */
static bool put_rows(const Gathering *gathering, const AssayProject *project, const AssayTable *table,
                     const bool *is_used, json_t *entry, GError **error) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (size_t f = 0; f < table->fields->len; f++) {
        if (!is_used || is_used[f])
            g_array_append_val(places, f);
    }
    json_t *rows = assay_prefilled_to_rows(project, table, places, gathering->progress, error);
    json_object_del(entry, "source");
    return rows && json_object_set_new(entry, "rows", rows) == 0;
}

static void use_field(const Borrowed *borrowed, const char *name) {
    size_t place = 0;

    if (name && assay_table_find_field(borrowed->table, name, &place, NULL))
        borrowed->is_used[place] = true;
}

static bool note_link(const Gathering *gathering, AssayFieldRef field, GError **error) {
    const AssayLink *link = assay_field_ref_get(field)->link;
    AssayFieldRef parent;
    guint b = 0;

    if (!assay_references_follow(gathering->references, field, &parent, error))
        return false;
    if (!assay_table_is_prefilled(parent.table))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                          _("%s has no data for table “%s”, so reporters could not check the link."), link->project,
                          parent.table->name);

    while (b < gathering->borrowed->len &&
           (g_array_index(gathering->borrowed, Borrowed, b).table != parent.table ||
            strcmp(g_array_index(gathering->borrowed, Borrowed, b).reference, link->project) != 0))
        b++;
    if (b == gathering->borrowed->len)
        g_array_append_vals(
            gathering->borrowed,
            &(Borrowed){link->project, parent.project, parent.table, g_new0(bool, parent.table->fields->len)}, 1);

    const Borrowed *borrowed = &g_array_index(gathering->borrowed, Borrowed, b);
    use_field(borrowed, link->field);
    use_field(borrowed, link->label);
    for (GStrv name = link->conditions.values; name && *name; name++)
        use_field(borrowed, *name);
    return true;
}

/* The tables that it links on to stay behind, so the field takes their type itself. */
static void take_type(json_t *entry, const AssayField *giver) {
    json_object_del(entry, "link");
    json_object_del(entry, "type");
    if (giver->type != ASSAY_FIELD_LINK)
        json_object_update_new(entry, json_pack("{ss so* so* sb}", "type", assay_field_type_info(giver->type)->name,
                                                "items", giver->items ? assay_json_of_texts(giver->items) : NULL,
                                                "formats", giver->formats ? assay_json_of_texts(giver->formats) : NULL,
                                                "ignore_case", giver->ignore_case));
}

static bool embed(const Gathering *gathering, const Borrowed *borrowed, json_t *embedded, GError **error) {
    json_auto_t *whole = to_json(borrowed->project);
    json_t *fields = json_array();
    guint place = 0;

    g_ptr_array_find(borrowed->project->tables, borrowed->table, &place);
    json_t *table = json_array_get(json_object_get(whole, "tables"), place);
    for (size_t f = 0; f < borrowed->table->fields->len; f++) {
        json_t *entry = json_array_get(json_object_get(table, "fields"), f);
        if (!borrowed->is_used[f])
            continue;
        if (assay_table_field(borrowed->table, f)->link)
            take_type(entry, assay_references_cell_type_giver(gathering->references,
                                                              (AssayFieldRef){borrowed->project, borrowed->table, f}));
        json_array_append(fields, entry);
    }
    json_object_set_new(table, "fields", fields);
    if (!json_object_get(embedded, borrowed->reference))
        json_object_set_new(embedded, borrowed->reference,
                            json_pack("{si sO* sO* s[]}", "assay", ASSAY_FORMAT_NUMBER, "name",
                                      json_object_get(whole, "name"), "profile", json_object_get(whole, "profile"),
                                      "tables"));
    json_array_append(json_object_get(json_object_get(embedded, borrowed->reference), "tables"), table);
    return put_rows(gathering, borrowed->project, borrowed->table, borrowed->is_used, table, error);
}

static bool bring_in(const Gathering *gathering, const AssayProject *project, json_t *root, GError **error) {
    json_auto_t *embedded = json_object();

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (table->source &&
            !put_rows(gathering, project, table, NULL, json_array_get(json_object_get(root, "tables"), t), error))
            return false;
        for (size_t f = 0; f < table->fields->len; f++) {
            const AssayLink *link = assay_table_field(table, f)->link;
            if (link && link->project && !note_link(gathering, (AssayFieldRef){project, table, f}, error))
                return false;
        }
    }
    for (guint b = 0; b < gathering->borrowed->len; b++) {
        if (!embed(gathering, &g_array_index(gathering->borrowed, Borrowed, b), embedded, error))
            return false;
    }
    json_object_del(root, "embedded");
    if (json_object_size(embedded) > 0)
        json_object_set(root, "embedded", embedded);
    json_object_set_new(root, "for_reporters", json_true());
    return true;
}

static void clear_borrowed(void *borrowed) {
    g_free(((Borrowed *)borrowed)->is_used);
}

bool assay_export_for_reporters(const AssayExport *export, GError **error) {
    g_autoptr(AssayReferences) references = assay_references_new();
    g_autoptr(GArray) borrowed = g_array_new(FALSE, FALSE, sizeof(Borrowed));
    json_auto_t *root = to_json(export->project);
    const Gathering gathering = {export->progress, references, borrowed};

    g_array_set_clear_func(borrowed, clear_borrowed);
    if (!bring_in(&gathering, export->project, root, error))
        return false;

    /* Read back, it is known to open, and is saved in the form whose hash the reports name. */
    g_autofree char *draft = json_dumps(root, JSON_COMPACT);
    g_autoptr(AssayProject) handout = assay_project_parse(assay_text(draft), error);
    g_autofree char *text = handout ? assay_project_to_json(handout) : NULL;
    if (text && strlen(text) > ASSAY_MAX_PROJECT_SIZE)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                          _("The reference data take more than the %d MiB that a project file can hold."),
                          ASSAY_MAX_PROJECT_SIZE >> 20);

    return text && assay_export_save(export, assay_text(text), error);
}

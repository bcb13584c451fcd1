#include "workspace/preferences.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/output.h"

/* The file is sections of texts: {"run": {"sample": "100"}, "encoding": {"sites": "latin1"}, …}. */
struct AssayPreferences {
    json_t *sections;
};

const AssayEncoding assay_encodings[] = {
    {NULL, N_("Unicode (UTF-8)")},
    {"windows-1252", N_("Western (1252)")},
    {"windows-1250", N_("Central European (1250)")},
    {"windows-1257", N_("Baltic (1257)")},
    {"windows-1251", N_("Cyrillic (1251)")},
    {"windows-1253", N_("Greek (1253)")},
    {"windows-1254", N_("Turkish (1254)")},
    {"ISO-8859-15", N_("Western (ISO 8859-15)")},
    {"ISO-8859-2", N_("Central European (ISO 8859-2)")},
    {"macintosh", N_("Western (Mac)")},
    {"CP850", N_("Western (DOS)")},
    {"UTF-16", N_("Unicode (UTF-16)")},
    {"CP932", N_("Japanese (Shift JIS)")},
    {"GB18030", N_("Chinese (GB 18030)")},
    {0},
};

AssayFileChoices assay_file_choices_copy(const AssayFileChoices *choices) {
    return (AssayFileChoices){g_strdup(choices->encoding),
                              choices->separator,
                              choices->header_row,
                              {g_strdupv(choices->columns.keys), g_strdupv(choices->columns.values)}};
}

void assay_file_choices_clear(AssayFileChoices *choices) {
    g_free(choices->encoding);
    assay_take_pairs(&choices->columns, (AssayPairs){0});
    *choices = (AssayFileChoices){0};
}

bool assay_file_choices_read_alike(const AssayFileChoices *a, const AssayFileChoices *b) {
    return g_strcmp0(a->encoding, b->encoding) == 0 && a->separator == b->separator && a->header_row == b->header_row;
}

static char *find_file(const AssayProject *project) {
    g_autofree char *identity = assay_path_identify(project->path);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);

    return g_strdup_printf("%s/assay/reading/%.32s.json", g_get_user_data_dir(), hash);
}

AssayPreferences *assay_preferences_load(const AssayProject *project) {
    AssayPreferences *preferences = g_new(AssayPreferences, 1);
    g_autofree char *path = project->path ? find_file(project) : NULL;
    json_auto_t *saved = path ? json_load_file(path, 0, NULL) : NULL;

    preferences->sections = json_is_object(saved) ? json_incref(saved) : json_object();
    return preferences;
}

bool assay_preferences_save(const AssayPreferences *preferences, const AssayProject *project, GError **error) {
    if (!project->path)
        return true;

    g_autofree char *path = find_file(project);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = json_dumps(preferences->sections, JSON_INDENT(2));
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(AssayOutput) output = assay_output_open(path, error);
    return output && assay_output_write(output, assay_text(text), error) && assay_output_commit(output, false, error);
}

AssayPreferences *assay_preferences_copy(const AssayPreferences *preferences) {
    return g_memdup2(&(AssayPreferences){json_deep_copy(preferences->sections)}, sizeof(AssayPreferences));
}

void assay_preferences_free(AssayPreferences *preferences) {
    json_decref(preferences->sections);
    g_free(preferences);
}

void assay_preferences_take_reading(AssayPreferences *preferences, const AssayPreferences *copy) {
    static const char *const sections[] = {"run", "encodings", "separators", "header_rows", "columns", "routes"};

    for (size_t s = 0; s < G_N_ELEMENTS(sections); s++)
        json_object_set_new(preferences->sections, sections[s],
                            json_deep_copy(json_object_get(copy->sections, sections[s])));
}

static json_t *look_up(const AssayPreferences *preferences, const char *section, const char *key) {
    return json_object_get(json_object_get(preferences->sections, section), key);
}

/* Takes over the value. NULL removes the key. */
static void put(AssayPreferences *preferences, const char *section, const char *key, json_t *value) {
    if (!json_is_object(json_object_get(preferences->sections, section)))
        json_object_set_new(preferences->sections, section, json_object());
    if (value)
        json_object_set_new(json_object_get(preferences->sections, section), key, value);
    else
        json_object_del(json_object_get(preferences->sections, section), key);
}

static const char *get_text(const AssayPreferences *preferences, const char *section, const char *key) {
    return json_string_value(look_up(preferences, section, key));
}

static char get_character(const AssayPreferences *preferences, const char *section, const char *key) {
    return assay_text(get_text(preferences, section, key)).data[0];
}

static uint32_t get_number(const AssayPreferences *preferences, const char *section, const char *key) {
    return (uint32_t)json_integer_value(look_up(preferences, section, key));
}

static json_t *character(char value) {
    return value ? json_stringn(&value, 1) : NULL;
}

static json_t *number(uint32_t value) {
    return value ? json_integer(value) : NULL;
}

AssayRunChoices assay_preferences_get_run(const AssayPreferences *preferences) {
    return (AssayRunChoices){get_text(preferences, "run", "date_spelling"),
                             get_character(preferences, "run", "decimal_mark"),
                             get_number(preferences, "run", "sample")};
}

void assay_preferences_set_run(AssayPreferences *preferences, AssayRunChoices choices) {
    put(preferences, "run", "date_spelling", json_string(choices.date_spelling));
    put(preferences, "run", "decimal_mark", character(choices.decimal_mark));
    put(preferences, "run", "sample", number(choices.sample));
}

AssayFileChoices assay_preferences_dup_file(const AssayPreferences *preferences, const char *table) {
    AssayFileChoices choices = {g_strdup(get_text(preferences, "encodings", table)),
                                get_character(preferences, "separators", table),
                                get_number(preferences, "header_rows", table)};
    const char *field = NULL;
    json_t *column = NULL;

    json_object_foreach (look_up(preferences, "columns", table), field, column) {
        if (json_is_string(column))
            assay_pairs_set(&choices.columns, field, json_string_value(column));
    }
    return choices;
}

void assay_preferences_set_file(AssayPreferences *preferences, const char *table, const AssayFileChoices *choices) {
    json_t *columns = choices->columns.keys ? json_object() : NULL;

    for (size_t i = 0; i < assay_strv_length(choices->columns.keys); i++)
        json_object_set_new(columns, choices->columns.keys[i], json_string(choices->columns.values[i]));
    put(preferences, "encodings", table, json_string(choices->encoding));
    put(preferences, "separators", table, character(choices->separator));
    put(preferences, "header_rows", table, number(choices->header_row));
    put(preferences, "columns", table, columns);
}

bool assay_preferences_is_empty_on_purpose(const AssayPreferences *preferences, const char *table) {
    return json_is_true(look_up(preferences, "empty", table));
}

void assay_preferences_set_empty_on_purpose(AssayPreferences *preferences, const char *table, bool is_empty) {
    put(preferences, "empty", table, is_empty ? json_true() : NULL);
}

static char *route_key(const AssayPart *part) {
    return part->file_title ? g_strconcat(part->file_title, "/", part->title, NULL) : g_strdup(part->title);
}

const char *assay_preferences_get_route(const AssayPreferences *preferences, const AssayPart *part) {
    g_autofree char *key = route_key(part);
    return get_text(preferences, "routes", key);
}

void assay_preferences_set_route(AssayPreferences *preferences, const AssayPart *part, const char *table) {
    g_autofree char *key = route_key(part);
    put(preferences, "routes", key, json_string(table));
}

bool assay_preferences_is_copy(const AssayPreferences *preferences, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    return json_is_true(look_up(preferences, "copies", name));
}

void assay_preferences_note_copy(AssayPreferences *preferences, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    put(preferences, "copies", name, json_true());
}

const char *assay_preferences_get_parameter(const AssayPreferences *preferences, const char *name) {
    return get_text(preferences, "parameters", name);
}

void assay_preferences_set_parameter(AssayPreferences *preferences, const char *name, const char *value) {
    put(preferences, "parameters", name, json_string(value));
}

GStrv assay_preferences_list_parameters(const AssayPreferences *preferences, const AssayProject *project) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();

    for (guint p = 0; p < project->parameters->len; p++) {
        const char *name = assay_project_parameter(project, p)->name;
        const char *value = assay_preferences_get_parameter(preferences, name);
        g_autofree char *setting = g_strconcat(name, "=", value, NULL);
        if (value)
            g_strv_builder_add(settings, setting);
    }
    return g_strv_builder_end(settings);
}

bool assay_preferences_allows_file(const AssayPreferences *preferences, const char *path) {
    return json_is_true(look_up(preferences, "outside_files", path));
}

void assay_preferences_allow_file(AssayPreferences *preferences, const char *path) {
    put(preferences, "outside_files", path, json_true());
}

#include <errno.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/names.h"
#include "model/automatic.h"
#include "model/project-file.h"

static AssayItem *read_item(const AssayShape *shape, json_t *object, const char *also_known, GError **error);

static bool expected(const AssayProperty *property, const char *what, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“%s” must be %s."), property->key, what);
}

/* People leave the quotes off whole numbers, which loses nothing. */
static char *text_of(const json_t *value) {
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return g_strdup(json_string_value(value));
}

static bool read_choice(AssayItem *item, const AssayProperty *property, const json_t *value, GError **error) {
    g_autoptr(GString) choices = g_string_new(NULL);

    for (int choice = 0; property->choice_name(choice); choice++) {
        if (json_is_string(value) && g_ascii_strcasecmp(json_string_value(value), property->choice_name(choice)) == 0) {
            ASSAY_PROPERTY_OF(int, item, property) = choice;
            return true;
        }
    }
    for (int choice = 0; property->choice_name(choice); choice++)
        g_string_append_printf(choices, "%s%s", choice > 0 ? ", " : "", property->choice_name(choice));
    return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“%s” cannot be “%s”. It is one of: %s."), property->key,
                      json_is_string(value) ? json_string_value(value) : "…", choices->str);
}

static bool read_strings(GStrv *strings, const json_t *list) {
    *strings = g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!((*strings)[i] = text_of(json_array_get(list, i))))
            return false;
    }
    return json_is_array(list);
}

static bool read_pairs(AssayPairs *pairs, json_t *object) {
    const size_t size = json_object_size(object) + 1;
    const char *key = NULL;
    json_t *value = NULL;
    size_t i = 0;

    *pairs = (AssayPairs){g_new0(char *, size), g_new0(char *, size)};
    json_object_foreach (object, key, value) {
        pairs->keys[i] = g_strdup(key);
        if (!(pairs->values[i++] = text_of(value)))
            return false;
    }
    return json_is_object(object);
}

/* A manual rule has exactly one key that says what it does. */
static bool settle_kind(AssayRule *rule, GError **error) {
    const bool has[] = {rule->check, rule->unique, rule->compare, rule->sql, rule->expect};
    unsigned count = assay_rule_is_automatic(rule);

    for (size_t i = 0; i < G_N_ELEMENTS(has); i++) {
        count += has[i];
        if (has[i])
            rule->kind = (AssayRuleKind)(ASSAY_RULE_CHECK + i);
    }
    if (count != 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("A rule has exactly one of: %s."),
                          "automatic, check, unique, compare, sql, expect");
    if ((rule->when && !rule->check) || (rule->with && !rule->expect))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“when” goes with “check” alone, and “with” with “expect”."));
    if (rule->examples->len > 0 && !rule->check)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“examples” go with “check” alone."));
    return true;
}

static bool read_list(GPtrArray *items, const AssayProperty *property, const json_t *list, GError **error) {
    if (!json_is_array(list))
        return expected(property, _("a list"), error);

    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *object = json_array_get(list, i);
        AssayItem *item = read_item(property->shape, object, NULL, error);
        const bool is_rule = property->shape == &assay_rule_shape;
        if (item)
            g_ptr_array_add(items, item);
        if (item && (!is_rule || settle_kind((AssayRule *)item, error)))
            continue;

        const char *name = json_string_value(json_object_get(object, is_rule ? "code" : "name"));
        g_autofree char *place = name ? g_strdup_printf("“%s”", name) : g_strdup_printf("%zu", i + 1);
        g_prefix_error(error,
                       is_rule                                       ? _("rule %s: ")
                       : property->shape == &assay_table_shape       ? _("table %s: ")
                       : property->shape == &assay_example_shape     ? _("example %s: ")
                       : property->shape == &assay_integration_shape ? _("integration %s: ")
                                                                     : _("field %s: "),
                       place);
        return false;
    }
    return true;
}

static bool read_map(GPtrArray *items, const AssayProperty *property, json_t *object, GError **error) {
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach (object, name, value) {
        AssayItem *item = read_item(property->shape, value, NULL, error);
        if (!item) {
            g_prefix_error(error, _("parameter “%s”: "), name);
            return false;
        }
        assay_set_string(&ASSAY_PROPERTY_OF(char *, item, property->shape->properties), name);
        g_ptr_array_add(items, item);
    }
    return json_is_object(object) || expected(property, _("an object"), error);
}

static bool read_property(AssayItem *item, const AssayProperty *property, json_t *value, GError **error) {
    switch (property->kind) {
    case ASSAY_PROPERTY_STRING:
        return (ASSAY_PROPERTY_OF(char *, item, property) = text_of(value)) ||
               expected(property, _("a text in quotes"), error);
    case ASSAY_PROPERTY_FLAG:
        ASSAY_PROPERTY_OF(bool, item, property) = json_is_true(value);
        return json_is_boolean(value) || expected(property, _("true or false"), error);
    case ASSAY_PROPERTY_LIMIT:
        ASSAY_PROPERTY_OF(int, item, property) = (int)MIN(json_integer_value(value), G_MAXINT);
        return (json_is_integer(value) && json_integer_value(value) >= 0) ||
               expected(property, _("a whole number, 0 or more"), error);
    case ASSAY_PROPERTY_CHOICE:
        return read_choice(item, property, value, error);
    case ASSAY_PROPERTY_STRINGS:
        return read_strings(&ASSAY_PROPERTY_OF(GStrv, item, property), value) ||
               expected(property, _("a list of texts"), error);
    case ASSAY_PROPERTY_PAIRS:
        return read_pairs(&ASSAY_PROPERTY_OF(AssayPairs, item, property), value) ||
               expected(property, _("an object of texts"), error);
    case ASSAY_PROPERTY_OBJECT:
        ASSAY_PROPERTY_OF(json_t *, item, property) = json_incref(value);
        return json_is_object(value) || expected(property, _("an object"), error);
    case ASSAY_PROPERTY_ARRAY:
        ASSAY_PROPERTY_OF(json_t *, item, property) = json_incref(value);
        return json_is_array(value) || expected(property, _("a list"), error);
    case ASSAY_PROPERTY_PART:
        if ((ASSAY_PROPERTY_OF(AssayItem *, item, property) = read_item(property->shape, value, NULL, error)))
            return true;
        g_prefix_error(error, "%s: ", property->key);
        return false;
    case ASSAY_PROPERTY_LIST:
        return read_list(ASSAY_PROPERTY_OF(GPtrArray *, item, property), property, value, error);
    case ASSAY_PROPERTY_MAP:
        break;
    }
    return read_map(ASSAY_PROPERTY_OF(GPtrArray *, item, property), property, value, error);
}

static bool check_key(const AssayShape *shape, const char *key, GError **error) {
    if (assay_shape_property(shape, key))
        return true;

    AssayNearest nearest;
    assay_nearest_init(&nearest, assay_text(key));
    for (const AssayProperty *property = shape->properties; property->key; property++)
        assay_nearest_offer(&nearest, property->key);
    g_autofree char *message = assay_nearest_explain(&nearest, _("The key “%s” is not known."), key);
    return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, "%s", message);
}

static bool read_properties(AssayItem *item, json_t *object, const char *also_known, GError **error) {
    const char *key = NULL;
    json_t *value = NULL;

    if (!json_is_object(object))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("This must be an object in curly brackets."));
    json_object_foreach (object, key, value) {
        if (g_strcmp0(key, also_known) != 0 && !check_key(item->shape, key, error))
            return false;
    }
    for (const AssayProperty *property = item->shape->properties; property->key; property++) {
        value = json_object_get(object, property->key);
        if (value && !json_is_null(value)) {
            if (!read_property(item, property, value, error))
                return false;
        } else if (property->is_required) {
            return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“%s” is missing."), property->key);
        } else if (property->default_choice) { /* it may depend on what was read before it */
            ASSAY_PROPERTY_OF(int, item, property) = property->default_choice(item);
        }
    }
    return true;
}

static AssayItem *read_item(const AssayShape *shape, json_t *object, const char *also_known, GError **error) {
    AssayItem *item = assay_item_new(shape);
    if (!read_properties(item, object, also_known, error))
        g_clear_pointer(&item, assay_item_unref);
    return item;
}

static bool check_format(const json_t *root, GError **error) {
    const json_int_t format = json_integer_value(json_object_get(root, "assay"));

    if (format < 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                          _("This is not an Assay project: it has no format number under “assay”."));
    if (format > ASSAY_FORMAT_NUMBER)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                          _("The project has format %lld, and this Assay reads format %d. Use a newer Assay."), format,
                          ASSAY_FORMAT_NUMBER);
    return true;
}

static AssayProject *read_project(json_t *root, GError **error) {
    if (!check_format(root, error))
        return NULL;

    g_autoptr(AssayProject) project = (AssayProject *)read_item(&assay_project_shape, root, "assay", error);
    if (!project || !assay_project_check(project, error))
        return NULL;
    assay_project_sync_rules(project, ASSAY_STALE_RULES_KEEP);
    return g_steal_pointer(&project);
}

AssayProject *assay_project_parse(AssayText json, GError **error) {
    json_error_t problem;

    json = assay_text_without_bom(json);
    json_auto_t *root = json_loadb(json.data, json.length, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        g_autofree char *cause = assay_text_excerpt(assay_text(problem.text), JSON_ERROR_TEXT_LENGTH);
        assay_set_error(error, ASSAY_ERROR_PROJECT,
                        _("This is not an Assay project: the JSON breaks off at line %d, column %d (%s)."),
                        problem.line, problem.column, cause);
        return NULL;
    }
    return read_project(root, error);
}

AssayProject *assay_project_open_embedded(const AssayProject *host, const char *name, GError **error) {
    AssayProject *project = read_project(json_object_get(host->embedded, name), error);

    if (project)
        project->path = host->path;
    else
        g_prefix_error(error, "%s: ", name);
    return project;
}

static AssayProject *load(const char *path, GError **error) {
    g_autofree char *contents = NULL;
    size_t length = 0;
    struct stat status;

    if (stat(path, &status) != 0)
        assay_set_error(error, ASSAY_ERROR_READ, "%s.", g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        assay_set_error(error, ASSAY_ERROR_READ, _("This is not a project file."));
    else if (status.st_size > ASSAY_MAX_PROJECT_SIZE)
        assay_set_error(error, ASSAY_ERROR_LIMIT, _("A project file may have %d MiB at most."),
                        ASSAY_MAX_PROJECT_SIZE >> 20);
    else if (g_file_get_contents(path, &contents, &length, error))
        return assay_project_parse((AssayText){contents, length}, error);
    return NULL;
}

AssayProject *assay_project_load(const char *path, GError **error) {
    AssayProject *project = load(path, error);

    if (project) {
        project->path = g_intern_string(path);
    } else {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", name);
    }
    return project;
}

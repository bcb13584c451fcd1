/* answer PROJECT DATA… reads a query from each line, and prints a line of JSON for it: its rows as the engine computes
 * them, and as SQLite alone does. A query that fails has the message in the place of its rows. */
#include <jansson.h>
#include <stdio.h>

#include "engine/sql/query.h"
#include "model/project-file.h"

static json_t *answer(const AssayProject *project, const AssayDelivery *delivery, const char *sql, bool is_general) {
    g_autoptr(AssayRule) rule = assay_rule_new(ASSAY_RULE_SQL, NULL, NULL);
    g_autoptr(GError) error = NULL;

    rule->sql = g_strdup(sql);
    g_autoptr(AssaySqlResult) result =
        assay_sql_run(project, rule, delivery, &(AssayRunOptions){.sql.is_general = is_general}, SIZE_MAX, &error);
    if (!result)
        return json_string(error->message);

    json_t *rows = json_array();
    for (guint c = 0; c < result->cells->len; c++) {
        if (c % result->names->len == 0)
            json_array_append_new(rows, json_array());
        json_array_append_new(json_array_get(rows, c / result->names->len), json_pack("s?", result->cells->pdata[c]));
    }
    return rows;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AssayProject) project = assay_project_load(argv[1], &error);
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();
    g_autofree char *line = NULL;
    size_t size = 0;

    if (!project ||
        !assay_delivery_add_files(delivery, project, (const char *const *)argv + 2, &(AssayReadOptions){0}, &error))
        g_error("%s", error->message);
    while (getline(&line, &size, stdin) > 0) {
        json_auto_t *both = json_pack("{s:o, s:o}", "engine", answer(project, delivery, line, false), "SQLite",
                                      answer(project, delivery, line, true));
        json_dumpf(both, stdout, 0);
        putchar('\n');
    }
    return 0;
}

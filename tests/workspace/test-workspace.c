/* Loading files, remembering choices, and saving edits. */
#include <stdio.h>

#include "model/edit.h"
#include "workspace/copy.h"
#include "workspace/edits.h"
#include "workspace/journal.h"
#include "workspace/loading.h"
#include "workspace/pairing.h"

static AssayProject *new_project(const char *path) {
    AssayProject *project = test_project(
        "`tables`: [{`name`: `sites`, `fields`: [{`name`: `id`, `pk`: true}, {`name`: `depth`, `type`: `decimal`}]},"
        "{`name`: `visits`, `fields`: [{`name`: `site`, `type`: `link`, `link`: {`table`: `sites`, `field`: `id`}},"
        "{`name`: `day`, `type`: `date`}, {`name`: `who`}]}]");

    project->path = path;
    return project;
}

static void set_cell(AssayWorkspace *workspace, size_t table, uint32_t row, size_t column, const char *text) {
    g_autoptr(AssayRowOrder) order = assay_row_order_new(data_at(workspace, table), NULL);
    const AssaySelection cell = {data_at(workspace, table), order, {row, row, column, column}};

    edit(workspace, table, assay_edit_fill(&cell, text, "Edit", NULL));
}

static void test_routing(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    g_assert_false(load(workspace, FILES("Sites.csv", "id,depth\nA,1\n", "export.csv", "who,day,site\nx,,B\n")));
    assert_rows(workspace, 1, "B||x$");
    assert_owned_string(list_findings(workspace), "link:site@1");

    /* A guess replaces nothing, and of two rivals neither is taken. */
    g_assert_true(load(workspace, FILES("other.csv", "id,depth\nB,1\n")));
    assert_rows(workspace, 0, "A|1$");
    g_autoptr(AssayWorkspace) other = assay_workspace_new(project);
    g_assert_true(load(other, FILES("Sites.csv", "", "sites.tsv", "id\tdepth\nC\t1\n")));
    g_assert_false(assay_workspace_is_supplied(other, table_at(other, 0)));
    g_autoptr(AssayResults) results = check(other, NULL);
    assert_contains(results->notices->pdata[results->notices->len - 1], "sites.tsv was skipped");
}

static void test_choices_are_remembered(void) {
    g_autoptr(AssayProject) project = new_project("remembered.assay");
    const AssayTable *sites = assay_project_table(project, 0);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_autoptr(GError) error = NULL;

    g_assert_true(load(workspace, FILES("a.csv", "code,m\nK\xF6ln,1\n")));
    g_autoptr(AssayIntake) routing = assay_intake_new(workspace);
    assay_intake_route(routing, workspace, assay_workspace_get_parts(workspace)->pdata[0], sites);
    take_in(workspace, routing);
    g_assert_null(check(workspace, &error));
    g_assert_error(error, ASSAY_ERROR, ASSAY_ERROR_ENCODING);
    g_assert_true(g_str_has_prefix(error->message, "a.csv"));

    g_auto(AssayFileChoices) choices = {g_strdup("windows-1252")};
    assay_pairs_set(&choices.columns, "id", "code");
    assay_pairs_set(&choices.columns, "depth", "m");
    g_autoptr(AssayIntake) rereading = assay_intake_new(workspace);
    assay_intake_reread(rereading, sites, &choices, (AssayRunChoices){0}, NULL);
    take_in(workspace, rereading);
    assert_owned_string(list_findings(workspace), "");

    g_autoptr(AssayWorkspace) tomorrow = assay_workspace_new(project);
    g_assert_false(load(tomorrow, FILES("a.csv", "")));
    assert_rows(tomorrow, 0, "Köln|1$");
    load(tomorrow, FILES("a.csv", "code,m\nMalmö,2\n"));
    assert_rows(tomorrow, 0, "Malmö|2$");

    g_autoptr(GDir) kept = g_dir_open("assay/reading", 0, NULL);
    g_autofree char *file = g_build_filename("assay/reading", g_dir_read_name(kept), NULL);
    g_assert_true(remove(file) == 0 && remove("assay/reading") == 0);
}

static void test_stored_numbers_follow_their_field(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_auto(AssayFileChoices) choices = {0};

    load(workspace, FILES("sites.json", "[{\"id\": \"A\", \"m\": 1.5}]"));
    set_cell(workspace, 0, 0, 0, "B");
    assay_pairs_set(&choices.columns, "depth", "m");
    g_autoptr(AssayIntake) pairing = assay_intake_new(workspace);
    assay_intake_reread(pairing, assay_project_table(project, 0), &choices, (AssayRunChoices){.decimal_mark = ','},
                        NULL);
    take_in(workspace, pairing);
    assert_rows(workspace, 0, "B|1,5$");
    assert_owned_string(list_findings(workspace), "");

    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayTable *sites = assay_project_table(project, 0);
    assay_field_set_type(assay_draft_edit_field(draft, sites->item.id, assay_table_field(sites, 1)->item.id),
                         ASSAY_FIELD_INTEGER);
    g_autoptr(AssayIntake) before = assay_intake_new(workspace);
    g_assert_false(assay_intake_refresh(before));
    assay_workspace_set_project(workspace, draft);
    g_autoptr(AssayIntake) after = assay_intake_new(workspace);
    g_assert_true(assay_intake_refresh(after));
    g_assert_null(check(workspace, NULL));
    take_in(workspace, after);
    assert_owned_string(list_findings(workspace), "type:depth@1");
}

static void test_a_link_follows_the_type_of_its_parent(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayTable *sites = assay_project_table(project, 0);

    assay_preferences_set_run(assay_workspace_get_preferences(workspace), (AssayRunChoices){.decimal_mark = ','});
    load(workspace, FILES("visits.json", "[{\"site\": 1.5}]"));
    assert_rows(workspace, 1, "1.5||$");
    assay_field_set_type(assay_draft_edit_field(draft, sites->item.id, assay_table_field(sites, 0)->item.id),
                         ASSAY_FIELD_DECIMAL);
    assay_workspace_set_project(workspace, draft);
    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);
    g_assert_true(assay_intake_refresh(intake));
    take_in(workspace, intake);
    assert_rows(workspace, 1, "1,5||$");
}

static void test_edited_prefilled_rows_follow_their_fields(void) {
    g_autoptr(AssayProject) project = test_project(
        "`tables`: [{`name`: `a`, `source`: `a.json`, `fields`: [{`name`: `x`, `type`: `decimal`}, {`name`: `y`}]}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayTable *table = assay_project_table(project, 0);

    test_write("a.json", "[{\"x\": 1.5, \"y\": 2}]");
    g_autoptr(AssayFeed) feed = assay_feed_open_prefilled(project, table);
    assay_feed_count(feed, NULL, NULL);
    assay_workspace_offer_prefilled(workspace, table, feed);
    set_cell(workspace, 0, 0, 1, "edited");
    assert_owned_string(list_findings(workspace), "");

    assay_field_set_type(assay_draft_edit_field(draft, table->item.id, assay_table_field(table, 0)->item.id),
                         ASSAY_FIELD_INTEGER);
    assay_workspace_set_project(workspace, draft);
    g_assert_null(check(workspace, NULL));
    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);
    g_assert_true(assay_intake_refresh(intake));
    take_in(workspace, intake);
    assert_rows(workspace, 0, "1.5|edited$");
    assert_owned_string(list_findings(workspace), "type:x@1");
}

static void test_empty_on_purpose(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("visits.csv", "site,day,who\nA,,\n"));
    g_autoptr(AssayResults) unsure = check(workspace, NULL);
    g_assert_cmpint(unsure->verdict, ==, ASSAY_VERDICT_INCOMPLETE);
    assay_preferences_set_empty_on_purpose(assay_workspace_get_preferences(workspace), "sites", true);
    assert_owned_string(list_findings(workspace), "link:site@1");
    edit(workspace, 0, assay_edit_add_row(data_at(workspace, 0), NULL));
    set_cell(workspace, 0, 0, 0, "A");
    assert_owned_string(list_findings(workspace), "");
}

static void test_undo_and_unsaved_edits(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("sites.csv", "id\nA\n"));
    set_cell(workspace, 0, 0, 1, "deep");
    assert_owned_string(list_findings(workspace), "type:depth@1");
    g_assert_true(assay_workspace_has_unsaved_edits(workspace, 0));

    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);
    test_write("sites.csv", "id\nAB\n");
    assay_intake_reload(intake, workspace);
    assay_intake_run(intake, NULL);
    g_assert_true(assay_intake_drops_edits(intake, workspace));

    assay_workspace_undo(workspace, table_at(workspace, 0));
    assert_rows(workspace, 0, "A|$");
    g_assert_false(assay_workspace_has_unsaved_edits(workspace, 0));
    assay_workspace_redo(workspace, table_at(workspace, 0));
    assert_rows(workspace, 0, "A|deep$");
}

static guint count_changed_files(const AssayWorkspace *workspace) {
    g_autoptr(GPtrArray) paths = assay_workspace_list_files(workspace, true);
    return paths->len;
}

static void test_a_file_changes(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("sites.csv", "id,depth\nA,1\n"));
    g_assert_cmpuint(count_changed_files(workspace), ==, 0);
    test_write("sites.csv", "id,depth\nB,22\n");
    g_assert_cmpuint(count_changed_files(workspace), ==, 1);
    load(workspace, FILES("sites.csv", ""));
    g_assert_cmpuint(count_changed_files(workspace), ==, 0);
    assert_rows(workspace, 0, "B|22$");
}

/* Decimal commas stay numbers, and a row that was not well formed stays blocked. */
static void test_a_copy_reads_the_same(void) {
    static const char original[] = "Title\n\ndepth;id;note\n1,5;A;=x\n2;\"B\"b;\nno;C;;extra\n";
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_autofree char *after = NULL;

    load(workspace, FILES("sites.csv", original, "visits.csv", "site,day,who\nA,soon,\n"));
    set_cell(workspace, 0, 2, 1, "2,5");
    g_assert_false(assay_workspace_check_output_path(workspace, "./sites.csv", NULL));
    for (size_t n_tables = 1; n_tables <= 2; n_tables++) {
        g_autoptr(AssayCopy) copy = assay_copy_new(workspace);
        g_autofree char *name = assay_copy_propose_name(copy, ".");
        g_assert_cmpstr(name, ==, n_tables == 1 ? "sites (edited).csv" : "Data (edited).zip");
        g_autoptr(GPtrArray) omissions = assay_copy_list_omissions(copy, workspace);
        g_assert_cmpstrv(omissions->pdata, ((const char *[]){"The rows above the header of sites.csv", NULL}));
        g_assert_true(assay_copy_save(copy, name, NULL, NULL));
        g_assert_false(assay_copy_save(copy, "commas.xlsx", NULL, NULL));
        assay_workspace_note_copy(workspace, copy, name);
        g_assert_false(assay_workspace_has_unsaved_edits(workspace, 0));

        g_autoptr(AssayWorkspace) reopened = assay_workspace_new(project);
        load(reopened, FILES(name, ""));
        g_autofree char *shown = show(data_at(workspace, 0), NULL);
        assert_rows(reopened, 0, shown);
        assert_owned_string(list_findings(reopened), "structure@2 structure@3");
        set_cell(workspace, 1, 0, 1, "2026-01-01");
    }
    g_assert_true(g_file_get_contents("sites.csv", &after, NULL, NULL));
    g_assert_cmpstr(after, ==, original);
}

static void test_a_copy_replaces_no_reference(void) {
    g_autoptr(AssayProject) project =
        test_project("`tables`: [{`name`: `a`, `fields`: [{`name`: `x`}], `source`: `lists.xlsx#a`}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    test_write("lists.xlsx", "");
    g_assert_false(assay_workspace_check_output_path(workspace, "lists.xlsx", NULL));
    g_assert_true(assay_workspace_check_output_path(workspace, "lists (edited).xlsx", NULL));
}

static void test_a_change_in_a_log_is_noticed(void) {
    test_write("logged.db", "pages");
    g_autofree char *stamp = assay_stamp_file("logged.db");

    test_write("logged.db-wal", "");
    g_assert_true(assay_stamp_holds(stamp, "logged.db"));
    test_write("logged.db-wal", "a page");
    g_assert_false(assay_stamp_holds(stamp, "logged.db"));
}

static void test_prefilled_tables(void) {
    g_autoptr(AssayProject) project =
        test_project("`for_reporters`: true, `tables`: ["
                     "{`name`: `a`, `read_only`: true, `fields`: [{`name`: `x`}], `rows`: [[`1`]]},"
                     "{`name`: `b`, `fixed_rows`: true, `fields`: [{`name`: `x`, `read_only`: true}, {`name`: `y`}], "
                     "`rows`: [[`1`, ``]]},"
                     "{`name`: `c`, `fields`: [{`name`: `x`}], `rows`: [[`1`]]}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    g_assert_nonnull(assay_table_data_forbids_cell(data_at(workspace, 0), 1, 0));
    g_assert_nonnull(assay_table_data_forbids_cell(data_at(workspace, 1), 1, 0));
    g_assert_null(assay_edit_add_row(data_at(workspace, 1), NULL));
    set_cell(workspace, 1, 0, 1, "filled");
    assert_rows(workspace, 1, "1|filled$");
    for (size_t t = 0; t < 3; t++)
        assay_workspace_delete(workspace, table_at(workspace, t), true);
    assert_rows(workspace, 0, "1$");
    assert_rows(workspace, 1, "1|$");
    assert_rows(workspace, 2, "");
}

static void test_edits_outlast_their_file(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("sites.csv", "id,depth\nA,1\nB,2\n"));
    set_cell(workspace, 0, 1, 1, "3");
    g_assert_true(assay_feed_detach(data_at(workspace, 0)->feed, NULL, NULL));
    g_assert_true(g_file_set_contents_full("sites.csv", "id,depth\nC,8\nD,99\n", -1, 0, 0600, NULL)); /* in place */
    g_assert_cmpuint(count_changed_files(workspace), ==, 1);
    assert_rows(workspace, 0, "A|1$B|3$");
    assert_owned_string(list_findings(workspace), "");
}

static void pair(AssayWorkspace *workspace, size_t table, const AssayFileChoices *choices, char decimal_mark) {
    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);

    assay_intake_reread(intake, data_at(workspace, table)->table, choices,
                        (AssayRunChoices){.decimal_mark = decimal_mark}, NULL);
    take_in(workspace, intake);
}

static void save_copy(AssayWorkspace *workspace, const char *path) {
    g_autoptr(AssayCopy) copy = assay_copy_new(workspace);

    g_assert_true(assay_copy_save(copy, path, NULL, NULL));
    assay_workspace_note_copy(workspace, copy, path);
}

static void test_a_workbook_copy_reads_the_same(void) {
    static const char sites[] =
        "id,depth,note\n007,1.5,=x\nB,\"2,5\",_x000D_\nC,1.50, a \nD,12345678901234567,\nE,-0,\n"
        "F,0.00000001,\nG,1e3,\nH,-12,,extra\n\"I\"i,1,\n";
    g_autoptr(AssayProject) project = new_project(NULL);

    for (const char *mark = ".,"; *mark; mark++) {
        g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
        load(workspace, FILES("sites.csv", sites, "visits.csv", "site,day,who\n007,,\nB,1900-02-28,1\n"));
        pair(workspace, 0, &(AssayFileChoices){0}, *mark);
        set_cell(workspace, 0, 1, 0, "B");
        set_cell(workspace, 1, 0, 1, "2026-05-26");
        g_autofree char *shown = show(data_at(workspace, 0), NULL);
        g_autofree char *findings = list_findings(workspace);
        save_copy(workspace, "book (edited).xlsx");

        g_assert_false(load(workspace, FILES("book (edited).xlsx", "")));
        assert_rows(workspace, 0, shown);
        assert_rows(workspace, 1, "007|2026-05-26|$B|1900-02-28|1$");
        assert_owned_string(list_findings(workspace), findings);

        g_autofree char *endless = g_strnfill(40000, 'x');
        set_cell(workspace, 1, 0, 2, endless);
        g_autoptr(AssayCopy) copy = assay_copy_new(workspace);
        assert_owned_string(assay_copy_propose_name(copy, "."), "book (edited 2).xlsx");
        g_assert_false(assay_copy_save(copy, "cut.xlsx", NULL, NULL));
    }
}

static void test_swapped_columns_stay_put_in_a_copy(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    g_auto(AssayFileChoices) choices = {0};

    load(workspace, FILES("sites.csv", "id,depth\n1,2\n"));
    assay_pairs_set(&choices.columns, "id", "depth");
    assay_pairs_set(&choices.columns, "depth", "id");
    pair(workspace, 0, &choices, 0);
    set_cell(workspace, 0, 0, 1, "3");
    save_copy(workspace, "swapped.csv");
    load(workspace, FILES("swapped.csv", ""));
    assert_rows(workspace, 0, "2|3$");
}

static void test_edits_do_not_move_to_other_records(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("sites.csv", "id,depth\nA,1\n"));
    set_cell(workspace, 0, 0, 1, "3");
    test_write("sites.csv", "id,depth\nZ,22\n");
    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);
    assay_intake_reread(intake, assay_project_table(project, 0), &(AssayFileChoices){0}, (AssayRunChoices){0}, NULL);
    assay_intake_run(intake, NULL);
    g_assert_true(assay_intake_drops_edits(intake, workspace));
}

static void test_other_names_for_fields(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    g_assert_false(load(workspace, FILES("list.csv", "Depht (m),I D,Remark\n1,A,x\n")));
    g_auto(AssayFileChoices) choices = {.columns = assay_propose_pairs(data_at(workspace, 0))};
    assert_owned_string(g_strjoinv("|", choices.columns.values), "I D|Depht (m)");

    /* Once paired, any name tells the table. */
    assay_pairs_set(&choices.columns, "id", "Remark");
    pair(workspace, 0, &choices, 0);
    assay_workspace_delete(workspace, table_at(workspace, 0), false);
    g_assert_false(load(workspace, FILES("next.csv", "Depht (m),Remark\n2,y\n")));
    assert_rows(workspace, 0, "y|2$");

    /* One name was put right, and the other choice still holds. */
    load(workspace, FILES("next.csv", "depth,Remark\n33,z\n"));
    assert_rows(workspace, 0, "z|33$");
}

static void test_references_change(void) {
    g_autoptr(AssayProject) project =
        test_project("`tables`: [{`name`: `a`, `source`: `codes.csv`, `fields`: [{`name`: `x`, `type`: `link`, "
                     "`link`: {`project`: `other.assay`, `table`: `b`, `field`: `y`}}]}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    const AssayTable *table = assay_project_table(project, 0);

    test_write("codes.csv", "x\n1\n");
    test_write("parents.csv", "y\n1\n");
    test_write("other.assay", "{\"assay\": 1, \"tables\": [{\"name\": \"b\", \"source\": \"parents.csv\", "
                              "\"fields\": [{\"name\": \"y\"}]}]}");
    g_autoptr(AssayFeed) feed = assay_feed_open_prefilled(project, table);
    g_autoptr(GHashTable) stamps = assay_stamp_references(project);
    assay_workspace_offer_prefilled(workspace, table, feed);
    assay_workspace_set_references(workspace, stamps);
    g_assert_cmpuint(count_changed_files(workspace), ==, 0);
    test_write("parents.csv", "y\n22\n");
    test_write("other.assay", "{}");
    test_write("codes.csv", "x\n33\n");
    g_assert_cmpuint(count_changed_files(workspace), ==, 3);

    /* Another check does not hide that the rows which show are old. */
    assay_workspace_set_references(workspace, NULL);
    g_assert_cmpuint(count_changed_files(workspace), ==, 1);
    g_autoptr(AssayIntake) intake = assay_intake_new(workspace);
    assay_intake_reload(intake, workspace);
    take_in(workspace, intake);
    g_assert_cmpuint(count_changed_files(workspace), ==, 0);
}

static void write_journal(AssayJournal *journal, AssayWorkspace *workspace) {
    assay_journal_set(journal, assay_workspace_list_unsaved(workspace));
    g_assert_true(assay_journal_write(journal, NULL));
}

static void test_edits_outlast_a_crash(void) {
    g_autoptr(AssayProject) project = new_project(NULL);
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);
    AssayJournal *journal = assay_journal_new();

    load(workspace, FILES("sites.csv", "id,depth\nA,1\nB,2\n"));
    set_cell(workspace, 0, 0, 1, "");
    edit(workspace, 0, assay_edit_add_row(data_at(workspace, 0), NULL));
    set_cell(workspace, 0, 1, 1, "undone");
    set_cell(workspace, 0, 1, 0, "undone");
    write_journal(journal, workspace);
    assay_workspace_undo(workspace, table_at(workspace, 0));
    assay_workspace_undo(workspace, table_at(workspace, 0));
    set_cell(workspace, 0, 2, 0, "Ø");
    write_journal(journal, workspace);

    g_autoptr(AssayWorkspace) after = assay_workspace_new(project);
    load(after, FILES("sites.csv", ""));
    assert_rows(after, 0, "A|$B|2$Ø|$");
    g_assert_true(assay_workspace_has_unsaved_edits(after, 0));

    /* They do not come back once they are discarded, nor over other records. */
    load(after, FILES("sites.csv", ""));
    assert_rows(after, 0, "A|1$B|2$");
    load(after, FILES("sites.csv", "id,depth\nC,1\nD,22\n"));
    assert_rows(after, 0, "C|1$D|22$");
    g_assert_true(assay_journal_tidy());
    write_journal(journal, after);
    g_assert_false(assay_journal_tidy());
    assay_journal_unref(journal);
    g_assert_cmpint(remove("assay/edits"), ==, 0);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_autofree char *home = g_get_current_dir();
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_setenv("XDG_STATE_HOME", home, TRUE);
    g_test_add_func("/routing", test_routing);
    g_test_add_func("/choices-are-remembered", test_choices_are_remembered);
    g_test_add_func("/stored-numbers-follow-their-field", test_stored_numbers_follow_their_field);
    g_test_add_func("/a-link-follows-the-type-of-its-parent", test_a_link_follows_the_type_of_its_parent);
    g_test_add_func("/edited-prefilled-rows-follow-their-fields", test_edited_prefilled_rows_follow_their_fields);
    g_test_add_func("/empty-on-purpose", test_empty_on_purpose);
    g_test_add_func("/undo-and-unsaved-edits", test_undo_and_unsaved_edits);
    g_test_add_func("/a-file-changes", test_a_file_changes);
    g_test_add_func("/a-copy-reads-the-same", test_a_copy_reads_the_same);
    g_test_add_func("/copy-replaces-no-reference", test_a_copy_replaces_no_reference);
    g_test_add_func("/change-in-a-log", test_a_change_in_a_log_is_noticed);
    g_test_add_func("/prefilled-tables", test_prefilled_tables);
    g_test_add_func("/edits-outlast-their-file", test_edits_outlast_their_file);
    g_test_add_func("/a-workbook-copy-reads-the-same", test_a_workbook_copy_reads_the_same);
    g_test_add_func("/swapped-columns-stay-put-in-a-copy", test_swapped_columns_stay_put_in_a_copy);
    g_test_add_func("/edits-do-not-move-to-other-records", test_edits_do_not_move_to_other_records);
    g_test_add_func("/other-names-for-fields", test_other_names_for_fields);
    g_test_add_func("/references-change", test_references_change);
    g_test_add_func("/edits-outlast-a-crash", test_edits_outlast_a_crash);
    return test_run();
}

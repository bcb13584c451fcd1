"""The window around the pages: opening, saving and closing, and losing nothing when things go wrong."""
import contextlib
import fcntl
import json
import resource
import signal
import subprocess

from driver import CLI, EXAMPLE, PATIENCE, main
from rule_steps import RuleTest
from schema_steps import SchemaSteps


def project(*tables):
    return {"assay": 1, "tables": [{"name": name, "fields": [{"name": "a"}]} for name in tables]}


def tables_in(path):
    return [table["name"] for table in json.loads(path.read_text())["tables"]]


@contextlib.contextmanager
def stalled(path):
    """Whoever opens the file meanwhile waits, as in a slow folder."""
    signal.signal(signal.SIGIO, signal.SIG_IGN)
    with path.open() as file:
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        yield


class Window(SchemaSteps, RuleTest):
    def open_and_change(self, **options):
        """Opens a project and adds a table, which is in the draft by the end."""
        self.path = self.write("p.assay", project("old"))
        self.start(self.path, **options)
        self.add_table("new")
        self.drafted('"new"')

    def drafted(self, text):
        self.until(lambda: any(text in draft.read_text() for draft in self.drafts()), f"a draft with {text}")

    def crash_and_recover(self):
        """Returns the project that comes back."""
        self.app.kill()
        self.app.wait()
        self.start(self.path)
        self.answer("Recover", "Recover")
        return self.save(self.path)

    def drafts(self):
        return list(self.home.glob("assay/drafts/*/draft"))

    def answer(self, title, button):
        self.click(button, within=self.dialog(title))

    def assert_ends_well(self):
        self.assertEqual(self.app.wait(PATIENCE), 0)

    def test_the_example_is_blocked(self):
        self.start()
        self.screenshot("welcome")
        self.act("win.open-example")
        self.show_page("results")
        self.find("Blocked", "label")

    def test_a_saved_project_is_recent(self):
        self.start()
        self.act("win.new")
        self.add_table("sites")
        self.act("win.save")
        self.choose_file("Save Project", self.folder / "R&D")
        self.until((self.folder / "R&D.assay").exists)
        self.act("win.quit")
        self.assert_ends_well()
        self.start()
        row = self.find("R&D.assay", "list item")
        self.screenshot("welcome-recent")
        self.point(row)
        self.find("sites", "list item")

    def test_a_broken_project_is_explained(self):
        self.start(self.write("p.assay", {"assay": 1, "tabels": []}))
        self.find("tabels", within=self.dialog("Could Not Open"))

    def test_closing_asks(self):
        self.open_and_change()
        self.type("a\n")
        self.point("Table Description", "text")
        self.type("half typed")
        self.act("win.close")
        self.screenshot("close")
        self.answer("Save Changes?", "Cancel")
        self.closed("Save Changes?")
        self.act("win.close")
        self.answer("Save Changes?", "Save")
        self.assert_ends_well()
        self.assertEqual(json.loads(self.path.read_text())["tables"][1]["description"], "half typed")
        self.assertEqual(self.drafts(), [])

    def test_discarding_leaves_no_draft(self):
        self.open_and_change()
        self.act("win.close")
        self.answer("Save Changes?", "Discard")
        self.assert_ends_well()
        self.assertEqual((tables_in(self.path), self.drafts()), (["old"], []))

    def test_a_kill_while_saving_loses_nothing(self):
        self.open_and_change()
        # The write that passes this size ends the program on the spot.
        resource.prlimit(self.app.pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(self.app.pid, resource.RLIMIT_FSIZE, (40, 40))
        self.key("ctrl+s")
        self.assertEqual(self.app.wait(PATIENCE), -signal.SIGXFSZ)
        self.assertEqual(tables_in(self.path), ["old"])
        self.start(self.path)
        self.dialog("Recover")
        self.screenshot("recover")
        self.answer("Recover", "Recover")
        self.find("new", "list item", exact=True)
        self.save(self.path)
        self.assertEqual((tables_in(self.path), len(self.windows())), (["old", "new"], 1))
        self.until(lambda: not self.drafts(), "the draft to go")

    def test_half_typed_text_outlives_a_crash(self):
        self.path = self.write("p.assay", project("t"))
        self.start(self.path)
        self.point("Table Description", "text")
        self.type("taken back")
        self.drafted("taken back")
        self.key("Escape")
        self.until(lambda: not self.drafts(), "the draft to go")
        self.type("half typed")
        self.drafted("half typed")
        self.assertEqual(self.crash_and_recover()["tables"][0]["description"], "half typed")

    def test_unfinished_rules_outlive_a_crash(self):
        self.path = self.write("p.assay", {**project("t"), "rules": [{"code": "R", "table": "t", "check": "a = 'x'"}]})
        self.start(self.path)
        self.show_page("rules")
        self.create("row", way="SQL")
        self.fill("Query", "SELECT discarded")
        self.drafted("discarded")
        self.key("Escape")
        self.answer("Discard", "Discard")
        self.leave()
        self.until(lambda: not self.drafts(), "the draft to go")
        self.click(self.in_list("Quick edit R"))
        self.set_text(self.in_list("Message of R"), "half typed")
        self.drafted("half typed")
        self.create("row", way="SQL")
        self.fill("Query", "SELECT record_id FROM t WHE")
        self.drafted("FROM t WHE")
        self.fill("Description", "typed last")
        self.drafted("typed last")
        edited, created = self.crash_and_recover()["rules"]
        self.assertEqual((edited["message"], created["sql"]), ("half typed", "SELECT record_id FROM t WHE"))

    def test_a_rule_that_has_only_a_name_spoils_no_draft(self):
        self.path = self.write("p.assay", project("t"))
        self.start(self.path)
        self.set_text("Table Description", "earlier work")
        self.create("row")
        self.fill("Name", "only named")
        self.drafted("only named")
        recovered = self.crash_and_recover()
        self.assertEqual((recovered["tables"][0]["description"], recovered["rules"][0]["name"]),
                         ("earlier work", "only named"))

    def test_pasted_rows_are_drafted_and_not_dropped_unasked(self):
        self.path = self.write("p.assay", project("t"))
        self.start(self.path)
        self.point("Table", "page tab", exact=True)
        self.click("Rows…")
        dialog = self.dialog("Prefilled Rows")
        self.set_text("Rows", "pasted", within=dialog)
        self.drafted("pasted")
        self.click("Cancel", within=dialog)
        self.answer("Discard the Changes?", "Discard")
        self.until(lambda: not self.drafts(), "the draft to go")

    def test_an_unfinished_integration_outlives_a_crash(self):
        self.path = self.write("p.assay", {**project("t"), "integrations": [
            {"name": "Send", "operation": "export_eu_dataset"}]})
        self.start(self.path)
        self.act("win.integrations")
        self.click("Edit “Send”")
        self.set_text("Description", "half typed", within=self.dialog("Edit Integration"))
        self.drafted("half typed")
        self.click("Cancel", within=self.dialog("Edit Integration"))
        self.answer("Discard the Changes?", "Keep Editing")
        self.assertEqual(self.crash_and_recover()["integrations"][0]["description"], "half typed")

    def test_a_slow_opening_shows_its_progress(self):
        path = self.write("p.assay", project("t"))
        with stalled(path):
            self.start(path, path)
            self.dialog("Opening the Project")
        self.closed("Opening the Project")
        self.until(lambda: [window.name for window in self.windows()] == ["p"], "the project, in one window")

    def test_a_slow_opening_can_be_cancelled(self):
        path = self.write("p.assay", project("t"))
        with stalled(path):
            self.start(path)
            self.click("Cancel", within=self.dialog("Opening the Project"))
            self.closed("Opening the Project")
        self.assertEqual(self.windows()[0].name, "Assay")
        self.act("win.open-example")
        self.until(lambda: [window.name for window in self.windows()] == ["Bathing water"], "the example alone")

    def test_a_full_disk_loses_nothing(self):
        self.open_and_change(restore_signals=False)  # so that writes fail, as Python ignores SIGXFSZ
        resource.prlimit(self.app.pid, resource.RLIMIT_FSIZE, (40, resource.RLIM_INFINITY))
        self.add_table("more")
        self.act("win.close")
        self.answer("Save Changes?", "Save")
        self.find("cannot be written", within=self.dialog("Could Not Save"))
        self.assertEqual((tables_in(self.path), len(self.drafts())), (["old"], 1))
        resource.prlimit(self.app.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        self.answer("Could Not Save", "Save As")
        self.choose_file("Save Project", self.folder / "copy.assay", ends=True)
        self.assert_ends_well()
        self.assertEqual(tables_in(self.folder / "copy.assay"), ["old", "new", "more"])

    def test_an_edit_during_a_slow_save_stays_unsaved(self):
        self.open_and_change()
        with stalled(self.path):
            self.act("win.save")
            self.find("Saving…", "label")
            self.screenshot("saving")
            self.add_table("more")
            self.act("win.close")
        self.dialog("Save Changes?")
        self.gone("Saving…", "label")
        self.assertEqual(tables_in(self.path), ["old", "new"])

    def test_closing_waits_for_slow_saves(self):
        self.open_and_change()
        with stalled(self.path):
            self.act("win.save")
            self.add_table("more")
            self.act("win.save")
            self.act("win.close")
        self.assert_ends_well()
        self.assertEqual((tables_in(self.path), self.drafts()), (["old", "new", "more"], []))

    def test_a_change_on_disk_is_asked_about(self):
        self.open_and_change()
        self.write("p.assay", project("theirs"))
        self.dialog("Changed on Disk")
        self.screenshot("changed-on-disk")
        self.answer("Changed on Disk", "Keep This Version")
        self.act("win.save")
        self.answer("Overwrite the Other", "Cancel")
        self.assertEqual(tables_in(self.path), ["theirs"])
        self.write("p.assay", project("latest"))
        self.answer("Changed on Disk", "Reload")
        self.find("latest", "list item")
        self.until(lambda: self.windows()[-1].name == "p" and not self.drafts(), "a clean window")

    def start_endless_run(self):
        slow = {"code": "SLOW", "table": "t",
                "sql": "SELECT x.record_id FROM t x, t y, t z WHERE x.a || y.a || z.a = 'never'"}
        path = self.write("p.assay", {**project("t"), "rules": [slow]})
        self.start(path, self.write("t.csv", "a\n" + "".join(f"{i}\n" for i in range(3000))))
        self.act("win.validate")
        return path

    def test_closing_ends_a_run(self):
        self.start_endless_run()
        self.act("win.close")
        self.assert_ends_well()

    def test_a_rule_that_is_edited_during_a_run_gives_the_verdict(self):
        self.start_endless_run()
        self.show_page("rules")
        self.edit("SLOW")
        self.pick("Level", "Blocker")
        self.fill("Query", "SELECT record_id FROM t WHERE a IN ('7', '8')")
        self.finish("Save")
        self.show_page("data")
        self.find("Blocked · 2", "label")

    def test_editing_and_closing_during_a_run(self):
        path = self.start_endless_run()
        self.add_table("u", "b")
        self.act("win.undo")
        self.act("win.close")
        self.answer("Save Changes?", "Save")
        self.assert_ends_well()
        self.assertEqual(tables_in(path), ["t", "u"])

    def test_importing_and_exporting(self):
        self.start(self.write("shop.sql", "CREATE TABLE items (id int UNIQUE, area box); CREATE VIEW v AS SELECT 1;"))
        self.dialog("Imported")
        self.screenshot("imported")
        self.answer("Imported", "Close")
        self.field("id")
        self.act("win.export-reporters")
        self.choose_file("Export", self.folder / "out.assay")
        self.toast("Exported “out.assay”")
        checked = subprocess.run([CLI, "validate", "out.assay", self.write("items.csv", "id,area\nx,\n")],
                                 cwd=self.folder, capture_output=True)
        self.assertEqual(checked.returncode, 1)

    def test_a_reportnet_schema_and_then_its_qc_list(self):
        rule = {"code": "R1", "table": "t", "check": "a = 'x'"}
        source = self.write("source.assay", {**project("t"), "rules": [rule]})
        subprocess.run([CLI, "export", self.write("bare.assay", project("t")), "--to", "reportnet", "-o", "schema.zip"],
                       cwd=self.folder, check=True, capture_output=True)
        self.write("qcs.csv", subprocess.check_output([CLI, "rules", source], text=True))
        self.start("schema.zip")
        self.dialog("Which Reportnet Engine")
        self.screenshot("engine")
        self.answer("Which Reportnet Engine", "Big Data")
        self.field("a")
        self.act("win.open")
        self.choose_file("Open Project", self.folder / "qcs.csv")
        self.toast("Imported 1 New Rule")
        saved = self.save(self.folder / "new.assay")
        self.assertEqual((saved["profile"], saved["rules"][-1]["code"]), ("reportnet-big-data", "R1"))

    def test_the_menu_the_shortcuts_and_about(self):
        self.start(EXAMPLE / "bathing-water.assay")
        self.field("beach_id")
        self.focus()
        self.key("F10")
        self.find("Project Settings", "menu item")
        self.screenshot("menu")
        self.click("Keyboard Shortcuts", "menu item")
        self.find("Duplicate Field", within=self.dialog("Shortcuts"))
        self.screenshot("shortcuts")
        self.act("win.about")
        self.find("Legal", within=self.dialog("About"))
        self.screenshot("about")


if __name__ == "__main__":
    main()

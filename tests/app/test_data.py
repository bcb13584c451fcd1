"""The reporter's way from blocked to ready, on the Data and Results pages."""
import csv
import datetime
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import openpyxl
from driver import EXAMPLE, AppTest, main, xdotool
from rule_steps import RuleTest
from schema_steps import SchemaSteps

SITES = {"assay": 1, "name": "Sites", "tables": [{"name": "sites", "fields": [
    {"name": "id", "pk": True}, {"name": "depth", "type": "decimal"}, {"name": "seen", "type": "date"}]}]}


class DataTest(AppTest):
    def at(self, text):
        """Waits until the grid's name, which tells the cursor's cell, is this."""
        self.until(lambda: any(node.name == text for node in self.matches("", "table")), text)

    def verdict(self, text):
        self.find(text, "label", exact=True)

    def go_to(self, row, column):
        self.key("ctrl+g")
        self.find("Row Number", "text")
        self.type(f"{row}\n")
        self.gone("Row Number", "text")
        self.key("Home", *["Right"] * column)

    def start_sites(self, text, **members):
        self.start(self.write("p.assay", {**SITES, **members}), self.write("sites.csv", text))

    def enter_grid(self):
        grid = self.find("Row ", "table")
        self.point(grid)
        self.key("ctrl+Home")


class Example(DataTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLE, self.folder / "example")
        self.start(*(self.folder / "example").iterdir())
        self.verdict("Blocked · 8")
        self.focus()

    def test_from_blocked_to_ready(self):
        self.act("win.export-data")
        self.dialog("The Data Are Not Ready")
        self.click("Show Results")
        self.find("8 findings block the submission.")
        self.find("Quality status: Failed")
        self.find("This is the first run")
        self.screenshot("results-blocked")
        self.click("Fix the Blockers")
        self.at("Row 5, water: Coast (Blocker)")
        self.focus()
        self.click("Change to “coast”")
        self.verdict("Blocked · 7")

        self.key("F8", "F8")
        self.at("Row 9, sampled_on: 23/06/2026 (Blocker)")
        self.find("allow it in “Reading Options”")
        self.screenshot("data-blocked")
        self.key("ctrl+Return")
        self.verdict("Blocked · 6")
        self.key("F8", "F8")
        self.at("Row 14, e_coli: <10 (Blocker)")
        self.type("5\n")
        self.verdict("Blocked · 5")
        self.go_to(18, 0)
        self.type("S-117\t")
        self.verdict("Blocked · 3")
        self.key("F8")
        self.at("Row 20, beach_id: NV060 (Blocker)")
        self.key("Return")
        self.find("Mågeklit Strand", "label")
        self.screenshot("data-link")
        self.type("nv007\n")
        self.verdict("Blocked · 1")
        self.go_to(27, 4)
        self.type("12\n")
        self.verdict("Ready")
        self.key("ctrl+z")
        self.verdict("Blocked · 1")
        self.key("ctrl+shift+z")
        self.verdict("Ready")

        self.show_page("results")
        self.find("7 fixed, 0 new, 8 still there")
        self.screenshot("results-ready")
        self.click("Export Clean Data")
        self.dialog("Export Clean Data")
        self.screenshot("export")
        self.click("Export…")
        self.choose_file("Export Clean Data To", self.folder / "clean.zip")
        self.until((self.folder / "clean.zip").exists)
        rows = list(csv.reader(io.TextIOWrapper(zipfile.ZipFile(self.folder / "clean.zip").open("samples.csv"))))
        self.assertEqual([rows[8][2], rows[13][3], rows[17][0], rows[19][1], rows[26][4]],
                         ["2026-06-23", "5", "S-117", "NV007", "12"])

        self.act("win.close")
        self.dialog("Save Your Edits?")
        self.screenshot("unsaved")
        self.click("Save a Copy")
        self.focus(self.dialog("Save Edits to a Copy"))
        self.key("Return")
        self.assertEqual(self.app.wait(30), 0)
        for original in EXAMPLE.iterdir():
            self.assertEqual(original.read_bytes(), (self.folder / "example" / original.name).read_bytes())
        self.start(*(self.folder / "example" / name
                     for name in ("bathing-water.assay", "closures.csv", "Bathing water (edited).zip")))
        self.verdict("Ready")

    def test_a_rule_leads_to_its_rows_and_reports_are_saved(self):
        self.show_page("results")
        self.point("samples: The key occurs more than once", "list item")
        self.at("Row 17, sample_id: S-116 (Blocker)")
        self.find("2 of 26 records")
        self.point("Filter the Rows")
        self.find("Blockers (6)")
        self.screenshot("data-filter")
        self.key("Escape")
        self.click("Delete Rows")
        self.verdict("Blocked · 6")

        self.point("Export Data")
        self.screenshot("export-menu")
        self.click("Findings as JSON", "menu item")
        self.choose_file("Save Findings as JSON", self.folder / "findings.json")
        self.until((self.folder / "findings.json").exists, "the findings")
        self.assertNotIn("TU2", (self.folder / "findings.json").read_text())

        self.show_page("results")
        self.point("A key of the linked table is never used", "list item")
        self.find("“NV007”", within=self.dialog("samples › beach_id"))
        self.click("Close", within=self.dialog("samples › beach_id"))
        self.find("1 fixed")
        self.act("win.clear-history")
        self.click("Clear", within=self.dialog("Clear the Run History?"))
        self.find("The history is empty.")


class Grid(DataTest):
    def test_hints_replacing_and_the_clipboard(self):
        self.start_sites("id,depth,seen\nA,10,26/05/2026\nB,9,01/06/2026\nC,n/a,\nD,n/a,\n")
        self.verdict("Blocked · 4")
        self.focus()
        self.key("F8")
        self.click("All Like It")
        self.verdict("Blocked · 2")
        self.key("Down")
        self.at("Row 3, seen: 2026-06-01")

        self.key("ctrl+f")
        self.type("N/A")
        self.find("2 cells")
        self.screenshot("data-find")
        self.click("Replace All")
        self.verdict("Ready")
        self.key("Escape", "ctrl+Home", "shift+Down", "shift+Right", "ctrl+c", "ctrl+plus")
        self.at("Row 6, id: empty (Blocker)")
        self.key("ctrl+v")
        self.find("6 records")
        self.verdict("Blocked · 4")

        self.key("Right", "Menu")
        self.click("Sort by This Column", "menu item")
        self.at("Row 3, depth: 9")

    def test_a_file_changes_on_disk(self):
        self.start_sites("id,depth,seen\nA,1,\n")
        self.verdict("Ready")
        self.enter_grid()
        self.type("B\n")
        self.find("Save Edits", "push button")
        self.write("sites.csv", "id,depth,seen\nA,deep,\n")
        self.find("“sites.csv” has changed on disk.")
        self.verdict("Not Checked")
        self.screenshot("data-changed")
        self.click("Check Again")
        self.click("Save a Copy", within=self.dialog("Save Your Edits?"))
        self.choose_file("Save Edits to a Copy", self.folder / "copy.csv")
        self.verdict("Blocked · 1")
        self.assertEqual((self.folder / "copy.csv").read_text(encoding="utf-8-sig"), "id,depth,seen\nB,1,\n")

    def test_reference_data_change_on_disk(self):
        self.write("codes.csv", "code\nA\n")
        self.start_sites("id\nA\n", tables=[
            {"name": "codes", "read_only": True, "source": "codes.csv", "fields": [{"name": "code"}]},
            {"name": "sites", "fields": [{"name": "id", "type": "link", "link": {"table": "codes", "field": "code"}}]}])
        self.verdict("Ready")
        self.write("codes.csv", "code\nB\n")
        self.find("“codes.csv” has changed on disk.")
        self.verdict("Not Checked")
        self.click("Check Again")
        self.verdict("Blocked · 1")

    def test_edits_outlast_a_crash_but_not_discarding(self):
        self.start_sites("id,depth,seen\nA,deep,\n")
        self.verdict("Blocked · 1")
        self.focus()
        self.key("F8")
        self.type("7\n")
        self.verdict("Ready")
        self.until(lambda: list(self.home.glob("assay/edits/*/0")), "the journal")
        self.app.kill()
        self.app.wait()
        self.start(self.folder / "p.assay", self.folder / "sites.csv")
        self.verdict("Ready")
        self.act("win.close")
        self.click("Discard", within=self.dialog("Save Your Edits?"))
        self.assertEqual(self.app.wait(30), 0)
        self.assertEqual(list(self.home.glob("assay/edits/*")), [])

    def kept(self, text):
        """Whether the edits that would outlast a crash have this text."""
        return any(text.encode() in layer.read_bytes() for layer in self.home.glob("assay/edits/*/[0-9]"))

    def crash_and_restart(self):
        self.app.kill()
        self.app.wait()
        self.start(self.folder / "p.assay", self.folder / "sites.csv")

    def test_a_half_typed_cell_outlasts_a_crash(self):
        self.start_sites("id,depth,seen\nA,1,\n")
        self.verdict("Ready")
        self.enter_grid()
        self.type("taken back")
        self.until(lambda: self.kept("taken back"), "the journal")
        self.key("Escape")
        self.until(lambda: not self.kept("taken"), "the journal to go")
        self.type("half typed")
        self.until(lambda: self.kept("half typed"), "the journal")
        self.crash_and_restart()
        self.at("Row 2, id: half typed")

    def test_recovering_the_project_keeps_the_recovered_edits(self):
        self.start_sites("id,depth,seen\nA,1,\n")
        self.verdict("Ready")
        self.enter_grid()
        self.type("edited\n")
        self.show_page("schema")
        self.set_text("Table Description", "drafted")
        self.until(lambda: self.kept("edited") and list(self.home.glob("assay/drafts/*/draft")), "both")
        self.crash_and_restart()
        self.at("Row 2, id: edited")
        self.click("Recover", within=self.dialog("Recover"))
        self.until(lambda: self.windows()[-1].name.startswith("•"), "the draft")
        self.verdict("Ready")
        self.at("Row 2, id: edited")
        self.until(lambda: self.kept("edited"), "the journal")

    def test_the_original_is_never_overwritten(self):
        self.start_sites("id,depth,seen\nA,1,\n", for_reporters=True)
        self.verdict("Ready")
        self.enter_grid()
        self.type("B")
        self.key("ctrl+s")
        self.choose_file("Save Edits to a Copy", self.folder / "copy.csv")
        self.find("Saved a copy")
        self.assertEqual((self.folder / "copy.csv").read_text(encoding="utf-8-sig"), "id,depth,seen\nB,1,\n")
        self.assertEqual((self.folder / "sites.csv").read_text(), "id,depth,seen\nA,1,\n")

        self.focus()
        self.type("C")
        self.key("ctrl+s")
        self.until(lambda: "C,1" in (self.folder / "copy.csv").read_text(), "the same copy to be saved")
        self.gone("Save Edits", "push button")
        self.write("copy.csv", "changed in a spreadsheet")
        self.type("D")
        self.key("ctrl+s")
        self.dialog("Save Edits to a Copy")

    def test_the_last_of_many_rows(self):
        self.start_sites("id,depth,seen\n" + "".join(f"S{n},{n % 97},\n" for n in range(300_000)) + "Z,x,\n")
        self.verdict("Blocked · 1")
        self.focus()
        self.key("F8")
        self.at("Row 300002, depth: x (Blocker)")

    def test_very_many_columns(self):
        names = [f"c{n}" for n in range(1500)]
        table = {"name": "sites", "fields": [{"name": name, "type": "integer"} for name in names[:400]]}
        row = ",".join(["1"] * 399 + ["x"] + ["2"] * 1100)
        self.start_sites(",".join(names) + f"\n{row}" * 200, tables=[table])
        self.verdict("Blocked · 200")
        self.focus()
        self.key("F8")
        self.at("Row 2, c399: x (Blocker)")
        self.screenshot("data-wide")
        self.key("ctrl+shift+Down", "Delete")
        self.verdict("Ready")

    def test_a_steward_fills_a_prefilled_table(self):
        self.start_sites("id,depth,seen\nA,1,\n")
        self.verdict("Ready")
        self.act("win.prefill")
        self.find("Edits change the project")
        self.enter_grid()
        self.key("ctrl+plus")
        self.type("B\t2\n")
        self.at("Row 2, depth: 2")
        self.assertEqual(self.save(self.folder / "p.assay")["tables"][0]["rows"], [["A", "1", ""], ["B", "2", ""]])

        self.act("win.delete-data")
        self.point("Also delete prefilled rows", "check box")
        self.screenshot("delete")
        self.click("Delete", within=self.dialog("Delete Data"), exact=True)
        self.find("0 records")


class Workbook(DataTest):
    def drop(self, path):
        source = subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), path],
                                  env={**os.environ, "GDK_BACKEND": "x11", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"})
        try:
            window = self.until(lambda: xdotool("search", "--onlyvisible", "--name", "Drag Source").strip())
            xdotool("windowmove", "--sync", window, 20, 500, "windowraise", window)
            time.sleep(0.5)
            xdotool("mousemove", 40, 540, "mousedown", 1)
            for x in range(55, 500, 30):
                time.sleep(0.1)
                xdotool("mousemove", x, 540)
            time.sleep(0.5)
            xdotool("mouseup", 1)
            self.find(path.name, "label")
        finally:
            source.kill()
            source.wait()

    def save_report(self, kind, name):
        self.point("Export Data")
        self.click(kind, "menu item")
        self.choose_file("Save " + kind, self.folder / name)
        self.until((self.folder / name).exists, name)
        return self.folder / name

    def export(self, place, path, made):
        self.act("win.export-data")
        self.choose("Format", place, within=self.dialog("Export Clean Data"))
        self.click("Export…")
        self.choose_file("Export Clean Data To", path)
        self.until(made.exists, made.name)

    def test_a_messy_workbook_gets_ready(self):
        book = openpyxl.Workbook()
        book.active.append(["Filled in by the coast office"])
        sheet = book.create_sheet("List 2026 (final)")
        for row in (["Our sites"], [], ["ID", "Depht (m)", "Seen"], ["A", "1,5", datetime.date(2026, 5, 26)],
                    ["B", "<1", "27.05.2026"], ["C", "<1", "-"], ["D", 2.25]):
            sheet.append(row)
        book.save(self.folder / "our list.xlsx")
        self.start(self.write("p.assay", {**SITES, "for_reporters": True}))
        self.drop(self.folder / "our list.xlsx")

        self.click("Pair Columns")
        self.find("Proposed", within=self.dialog("Reading Options"))
        self.click("Apply")
        self.verdict("Blocked · 5")
        report = self.save_report("Report", "report.html").read_text()
        self.assertIn("allow commas in “Reading Options”", report)
        self.assertNotIn("--decimal", report)
        self.assertIn("sites", openpyxl.load_workbook(self.save_report("Marked Workbook", "marked.xlsx")).sheetnames)

        self.enter_grid()
        self.key("F8", "ctrl+Return")
        self.verdict("Blocked · 4")
        self.key("F8")
        self.at("Row 5, depth: <1 (Blocker)")
        self.assertIn("not a number\nid: B\nseen: 27.05.2026", self.find("Row ", "table").description)
        self.type("0.5\n")
        self.click("Change All")
        self.verdict("Blocked · 2")
        self.click("Clear the Cell")
        self.verdict("Blocked · 1")
        self.key("F8", "ctrl+Return")
        self.verdict("Ready")

        self.key("ctrl+s")
        self.find("Formatting, and formulas")
        self.click("Save a Copy…")
        self.focus(self.dialog("Save Edits to a Copy"))
        self.key("Return")
        self.until((self.folder / "our list (edited).xlsx").exists, "the copy")
        self.assertEqual(list(openpyxl.load_workbook(self.folder / "our list (edited).xlsx")["sites"].values), [
            ("id", "depth", "seen"), ("A", 1.5, datetime.datetime(2026, 5, 26)),
            ("B", 0.5, datetime.datetime(2026, 5, 27)), ("C", 0.5, None), ("D", 2.25, None)])

        self.show_page("results")
        self.find("Submit the exported data")
        (self.folder / "out").mkdir()
        self.export(1, self.folder / "out", self.folder / "out/sites.csv")
        self.assertIn("B,0.5,2026-05-27", (self.folder / "out/sites.csv").read_text())
        self.export(2, self.folder / "clean", self.folder / "clean.sqlite")
        database = sqlite3.connect(self.folder / "clean.sqlite")
        self.assertEqual(database.execute("SELECT sum(depth) FROM sites").fetchone(), (4.75,))

        sheet.delete_rows(5, 2)
        book.save(self.folder / "our list 2.xlsx")
        self.act("win.open-data")
        self.choose_file("Open Data", self.folder / "our list 2.xlsx")
        self.find("1 finding blocks the submission.")

    def test_a_sheet_is_left_over_while_a_table_has_no_data(self):
        book = openpyxl.Workbook()
        book.active.title = "sites"
        book.active.append(["id", "depth", "seen"])
        book.create_sheet("Besuche").append(["Tag"])
        book.save(self.folder / "book.xlsx")
        self.start(self.write("p.assay", {**SITES, "tables": [
            *SITES["tables"], {"name": "visits", "fields": [{"name": "day"}]}]}), self.folder / "book.xlsx")
        self.find("Besuche", within=self.dialog("Files and Tables"))


class StaleResults(DataTest, SchemaSteps, RuleTest):
    def test_a_preview_sees_a_workbook_as_the_new_fields_read_it(self):
        book = openpyxl.Workbook()
        book.active.append(["seen"])
        book.active.append([datetime.datetime(2026, 5, 26)])
        book.save(self.folder / "sites.xlsx")
        table = {"name": "sites", "fields": [{"name": "seen", "type": "date"}]}
        self.start(self.write("p.assay", {**SITES, "tables": [table]}), self.folder / "sites.xlsx")
        self.verdict("Ready")
        self.show_page("schema")
        self.set_type("seen", "Date and Time")
        self.create("row")
        self.fill("Condition as text", "extract(year FROM seen) < 2000")
        self.says("Fails 1 of 1 record")

    def test_no_verdict_until_a_workbook_is_read_for_the_new_fields(self):
        book = openpyxl.Workbook()
        for text in ("old", None, "new", "A"):
            book.active.append([text])
        book.save(self.folder / "sites.xlsx")
        self.start(self.write("p.assay", {**SITES, "tables": [{"name": "sites", "fields": [{"name": "old"}]}]}),
                   self.folder / "sites.xlsx")
        self.verdict("Ready")
        self.enter_grid()
        self.type("B\n")

        # The header is now in another row, so reading again would drop the edit, and waits for an answer.
        self.show_page("schema")
        self.set_text("Field Name", "new", within=self.field("old"))
        self.point("Field Name", "text", within=self.field("old"))
        self.key("Return")
        self.show_page("results")
        self.click("Cancel", within=self.dialog("Save Your Edits?"))
        self.find("has to be read again")
        self.click("Check Again")
        self.click("Discard")
        self.verdict("Ready")

    def test_nothing_is_written_of_a_file_that_changed_meanwhile(self):
        self.start_sites("id,depth,seen\nA,1,\n", integrations=[{"name": "Send", "operation": "export_eu_dataset"}])
        ways = {"Save Report": lambda: (self.point("Export Data"), self.click("Report", "menu item")),
                "Export Clean Data To": lambda: (self.act("win.export-data"), self.click("Export…")),
                "Export File": lambda: (self.act("win.integrations"), self.click("Run “Send”"))}
        for count, (title, begin) in enumerate(ways.items(), 2):
            self.verdict("Ready")
            begin()
            self.dialog(title)
            self.write("sites.csv", f"id,depth,seen\n{'A' * count},1,\n")
            self.choose_file(title, self.folder / "written")
            self.click("Close", within=self.dialog("A File Has Changed"))
            self.assertEqual(list(self.folder.glob("written*")), [])
            self.click("Check Again")


class Duplicates(DataTest):
    def test_only_exact_copies_are_deleted(self):
        self.start_sites("id,depth,seen,note\nA,1,,\nB,1,,x\nA,1,,\nB,1,,y\nC,2,,\nC,2,,\nA,1,,\nD,,,\nD,,,\n")
        self.verdict("Blocked · 9")
        self.click("Delete This Copy")
        self.verdict("Blocked · 8")
        self.enter_grid()
        self.at("Row 3, id: B (Blocker)")
        self.gone("Delete This Copy")
        self.key("Down")
        self.click("All Like It")
        self.toast("Deleted 3 rows")
        self.verdict("Blocked · 2")


class Reading(DataTest):
    def test_choices_are_asked_for_and_remembered(self):
        project = self.write("p.assay", {**SITES, "parameters": {"YEAR": {"type": "integer"}}, "tables": [
            *SITES["tables"], {"name": "visits", "fields": [{"name": "day"}]}]})
        data = self.folder / "export.csv"
        data.write_bytes("Code;Tiefe;seen\nKöln;1,5;\n".encode("cp1252"))
        self.start(project)
        self.show_page("data")
        self.find("No Data Yet")
        self.screenshot("data-empty")
        self.act("win.set-parameters")
        self.set_text("YEAR", "2026", within=self.dialog("Parameters"))
        self.screenshot("parameters")
        self.click("Apply")
        self.closed("Parameters")
        self.verdict("Not Checked")
        self.act("win.open-data")
        self.choose_file("Open Data", data)
        self.choose("export.csv", 1, within=self.dialog("Files and Tables"))
        self.screenshot("files")
        self.click("Apply")
        self.find("The File Could Not Be Read")
        self.screenshot("data-unreadable")

        self.act("win.reading-options")
        dialog = self.dialog("Reading Options")
        self.choose("Encoding", 1, within=dialog)
        self.find("No column feeds it", within=dialog)
        self.screenshot("reading")
        xdotool("mousemove", "--window", self.x_window(dialog), 8, 300, "click", "--repeat", 12, 5)
        self.choose("id", 2, within=dialog, exact=True)
        self.choose("depth", 3, within=dialog, exact=True)
        self.screenshot("reading-paired")
        self.click("Apply")
        self.verdict("Ready")
        self.at("Row 2, id: Köln")

        self.app.kill()
        self.app.wait()
        self.start(project, data)
        self.verdict("Ready")

    def test_a_table_that_is_empty_on_purpose(self):
        link = {"name": "site", "type": "link", "link": {"table": "sites", "field": "id"}}
        self.start(self.write("p.assay", {**SITES, "tables": [*SITES["tables"], {"name": "visits", "fields": [link]}]}),
                   self.write("visits.csv", "site\nA\n"))
        self.verdict("Incomplete")
        self.show_page("results")
        self.find("1 Rule Did Not Run")
        self.screenshot("results-incomplete")
        self.point("sites: No data", "list item")
        self.click("Empty on Purpose")
        self.verdict("Blocked · 1")

    def test_files_outside_the_folder_need_consent(self):
        self.write("codes.csv", "code\nA\n")
        project = self.write("sent/p.assay", {"assay": 1, "for_reporters": True, "tables": [
            {"name": "codes", "read_only": True, "source": "../codes.csv", "fields": [{"name": "code"}]}]})
        self.start(project)
        dialog = self.dialog("Outside Its Folder")
        self.find(str(self.folder / "codes.csv"), within=dialog)
        self.screenshot("outside")
        self.click("Allow and Open")
        self.at("Row 2, code: A")
        self.enter_grid()
        self.type("x")
        self.find("This table is read-only.")
        self.assertEqual(len(json.loads(next((self.home / "assay/reading").iterdir()).read_text())["outside_files"]), 1)


if __name__ == "__main__":
    main()

"""External integrations, suggestions and copied rules, in the window."""
import json
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from driver import PATIENCE, AppTest, has_state, main, text_of

sys.path.append(str(Path(__file__).resolve().parents[1] / "exchange"))
from fme_server import TOKEN, FmeServer  # noqa: E402
from model_server import ModelServer, completion  # noqa: E402

SITES = {"name": "sites", "fields": [{"name": "site", "pk": True}, {"name": "depth", "type": "integer"}]}
ZIP = {"name": "Export EU Dataset", "operation": "export_eu_dataset"}


class ConnectTest(AppTest):
    def open(self, *files, tables=(SITES,), environment={}, **more):
        self.path = self.write("p.assay", {"assay": 1, "name": "Rivers", "tables": tables, **more})
        self.start(self.path, *files, SECRET_BACKEND="file", SECRET_FILE_TEST_PASSWORD="test",
                   SECRET_FILE_TEST_PATH=str(self.folder / "keyring"), **environment)

    def serve(self, server):
        self.addCleanup(server.close)
        return server

    def fill(self, dialog, **texts):
        """Types into the entries whose names start so."""
        for name, text in texts.items():
            self.set_text(self.find(name, "text", within=dialog), text)

    def manual_rules(self):
        self.until(lambda: self.windows()[-1].name.startswith("•"), "a change")
        return [rule for rule in self.save(self.path).get("rules", []) if "automatic" not in rule]


class Integrations(ConnectTest):
    def run_it(self, name):
        self.act("win.integrations")
        self.click(f"Run “{name}”")

    def export_sites(self, name):
        """What the window holds, by way of the built-in export."""
        self.find("Ready", "label")
        self.run_it("Export EU Dataset")
        self.choose_file("Export File", self.folder / name)
        self.until(lambda: (self.folder / f"{name}.zip").exists() and len(self.windows()) == 1, "the export")
        return zipfile.ZipFile(self.folder / f"{name}.zip").read("sites.csv").decode("utf-8-sig").split()

    def test_creating_a_command_and_importing_through_it(self):
        survey = self.write("survey.txt", "site:depth\nS1:4\nS2:5\n")
        self.open(integrations=[ZIP])
        self.act("win.integrations")
        self.click("Create")
        form = self.dialog("New Integration")
        self.fill(form, Name="Colons & <Co>", Description="As the field computer writes it", Program="tr : ,")
        self.find("It needs a file extension", "label")
        self.fill(form, File=".TXT, dat")
        self.screenshot("integration-command")
        self.click("Create", within=form)
        self.closed("New Integration")
        self.screenshot("integrations")
        self.click("Run “Colons & <Co>”")
        self.choose_file("Import File", survey)
        self.find("tr : ,", "label")
        self.screenshot("integration-consent")
        self.click("Allow and Run")
        self.closed("Allow")
        self.assertEqual(self.export_sites("first"), ["site,depth", "S1,4", "S2,5"])
        self.assertEqual(self.save(self.path)["integrations"][1], {
            "name": "Colons & <Co>", "description": "As the field computer writes it", "tool": "command",
            "extensions": ["txt", "dat"], "command": ["tr", ":", ","]})

        # It is allowed now, and what it cannot convert leaves the data as they were.
        (self.folder / "bad.txt").write_bytes(b"site:depth\nS7:1\nS\xff:2\n")
        self.run_it("Colons & <Co>")
        self.choose_file("Import File", self.folder / "bad.txt")
        self.click("Close", within=self.dialog("Nothing Was Imported"))
        self.assertEqual(self.export_sites("second"), ["site,depth", "S1,4", "S2,5"])

    def test_a_changed_command_asks_again(self):
        self.open(integrations=[{"name": "Fetch", "tool": "command", "operation": "import_from_other_system",
                                 "command": ["touch", "one"]}])
        self.run_it("Fetch")
        self.click("Cancel", within=self.dialog("Allow"))
        self.closed("Allow")
        self.assertFalse((self.folder / "one").exists())
        self.run_it("Fetch")
        self.click("Allow and Run")
        self.click("Close", within=self.dialog("Nothing Was Imported"))
        self.assertTrue((self.folder / "one").exists())

        self.act("win.integrations")
        self.click("Edit “Fetch”")
        self.fill(self.dialog("Edit Integration"), Program="touch two")
        self.click("Save", within=self.dialog("Edit Integration"))
        self.closed("Edit Integration")
        self.click("Run “Fetch”")
        self.click("Cancel", within=self.dialog("Allow"))
        self.assertFalse((self.folder / "two").exists())

        self.act("win.integrations")
        self.click("Delete “Fetch”")
        self.click("Delete", within=self.dialog("Delete “Fetch”?"))
        self.find("This project has no integrations", "label")

    def test_the_menus_and_a_file_that_two_imports_are_for(self):
        imports = [{"name": name, "tool": "command", "extensions": ["txt"], "command": ["tr", mark, ","]}
                   for name, mark in [("With colons", ":"), ("With hashes", "#")]]
        fetch = {"name": "Last year", "tool": "command", "operation": "import_from_other_system",
                 "command": ["printf", r"site,depth\n{%SITE%},1\n"]}
        temporary = self.folder / "temporary"
        temporary.mkdir()
        self.open(self.write("survey.txt", "site#depth\nS1#4\n"), integrations=[ZIP, *imports, fetch],
                  parameters={"SITE": {"default": "S5"}}, environment={"TMPDIR": str(temporary)})
        question = self.dialog("Import “survey.txt”")
        self.screenshot("integration-choice")
        self.choose("Integration", 1, within=question)
        self.click("Import", within=question)
        self.click("Allow and Run", within=self.dialog("Allow “With hashes”"))
        self.assertEqual(self.export_sites("first"), ["site,depth", "S1,4"])

        self.point("Import Data")
        self.find("With colons (txt)", "menu item")
        self.screenshot("integration-menu")
        self.click("Last year", "menu item")
        self.click("Allow and Run")
        self.find("Last year.csv")
        self.find("Ready", "label")
        self.point("Export Data")
        self.screenshot("integration-export-menu")
        self.click("Export EU Dataset (zip)", "menu item")
        self.choose_file("Export File", self.folder / "second.zip")
        self.until((self.folder / "second.zip").exists, "the export")
        self.assertIn(b"S5,1", zipfile.ZipFile(self.folder / "second.zip").read("sites.csv"))

        self.until(lambda: len(list(temporary.glob("assay-*"))) == 2 and len(self.windows()) == 1, "the export's end")
        self.focus()
        self.key("ctrl+q")
        self.app.wait(PATIENCE)
        self.assertEqual(list(temporary.glob("assay-*")), [])

    def test_a_geopackage_and_an_import_that_is_cancelled(self):
        self.write("layers/sites.csv", "site,depth\nS1,4\n")
        self.write("layers/notes.csv", "a,b\n1,2\n")
        subprocess.run(["ogr2ogr", "survey.gpkg", "layers"], cwd=self.folder, check=True)
        self.open("survey.gpkg", integrations=[
            ZIP, {"name": "GDAL", "tool": "command", "extensions": ["gpkg"],
                  "command": "ogr2ogr -f CSV {output} {input}".split()},
            {"name": "Slow", "tool": "command", "operation": "import_from_other_system",
             "command": ["sh", "-c", "echo $$ > pid; printf 'site,depth\\nS2,2\\n'; sleep 99"]}])
        self.click("Import", within=self.dialog("Import “survey.gpkg”"))
        self.click("Allow and Run")
        self.click("Apply", within=self.dialog("Files and Tables"))
        self.closed("Files and Tables")
        self.find("Ready", "label")
        self.run_it("Slow")
        self.click("Allow and Run")
        self.click("Cancel", within=self.dialog("Importing"))
        self.until(lambda: not Path("/proc", (self.folder / "pid").read_text().strip()).exists(), "the command's end")
        self.assertEqual(self.export_sites("out"), ["site,depth", "S1,4"])

    def test_exports_obey_the_halt(self):
        self.open(self.write("sites.csv", "site,depth\nS1,deep\n"), integrations=[ZIP])
        self.find("Blocked", "label")
        self.run_it("Export EU Dataset")
        self.dialog("The Data Are Not Ready")
        self.screenshot("integration-halt")

    def test_fme_flow_fills_its_lists_and_asks_for_a_token(self):
        server = self.serve(FmeServer(4))
        self.open(integrations=[ZIP, {"name": "Flow", "tool": "fme", "extensions": ["txt"]}])
        self.act("win.integrations")
        self.click("Edit “Flow”")
        form = self.dialog("Edit Integration")
        self.fill(form, Server=server.url)
        self.assertEqual(server.steps, [])
        self.click("Connect", within=form)
        self.find("needs a key", "label", within=form)
        self.fill(form, Token=TOKEN)
        self.click("Connect", within=form)
        self.find("Connected", "label", within=form)
        self.assertEqual(server.steps[-4:], ["repositories"] * 3 + ["workspaces"])
        self.screenshot("integration-fme")
        self.click("Save", within=form)
        self.closed("Edit Integration")
        self.assertEqual(self.save(self.path)["integrations"][1], {
            "name": "Flow", "tool": "fme", "extensions": ["txt"], "server": server.url, "repository": "Water & Air",
            "workspace": "read.fmw"})

        server.faults["upload"] = [(401, {"message": "The token has expired"})]
        self.click("Run “Flow”")
        self.choose_file("Import File", self.write("survey.txt", "site:depth\nS9:1\n"))
        self.find(f"Server: {server.url}", "label")
        self.click("Allow and Run")
        question = self.dialog("Enter Your FME Flow Token")
        self.screenshot("integration-token")
        self.set_text(self.find("Token", within=question, exact=True), TOKEN)
        self.click("Try Again")
        self.until(lambda: "zip" in server.steps, "the download")
        self.assertEqual(self.export_sites("fetched"), ["site,depth", "S9,1"])


class Suggestions(ConnectTest):
    def write_data(self):
        sites = "".join(f"S{n:03},{n % 50},{['lake', 'river'][n % 2]}\n" for n in range(100))
        visits = "".join(f"{n},S{n % 100:03},2024-03-{1 + n % 28:02}\n" for n in range(400))
        return (self.write("sites.csv", "site,depth,kind\n" + sites),
                self.write("visits.csv", "id,site,day\n" + visits + "400,S999,2024-03-01\n"))

    def test_from_csv_files_to_a_saved_project(self):
        self.start(*self.write_data())
        self.click("New Project from Data", within=self.dialog("Which Rules"))
        dialog = self.dialog("New Project from Data")
        self.point("depth is a whole number", "check box", within=dialog)
        self.until(lambda: not has_state(self.find("depth is between", "check box", within=dialog), "checked"),
                   "the range to go with its type")
        self.screenshot("suggestions")
        self.scroll_to("true for 400 of 401 records", "label", dialog)
        self.click("Create Project")
        self.closed("New Project from Data")
        self.act("win.validate")
        self.find("Ready", "label")
        sites, visits = self.save(self.folder / "new.assay")["tables"]
        self.assertTrue(sites["fields"][0]["pk"])
        self.assertEqual([field.get("type") for field in sites["fields"] + visits["fields"]],
                         [None, None, "codelist", "integer", "link", "date"])

    def test_a_file_in_another_encoding(self):
        (self.folder / "towns.csv").write_bytes("år;by\n2024;Århus\n".encode("cp1252"))
        self.start()
        self.act("win.new-from-data")
        self.choose_file("Choose Data Files", self.folder / "towns.csv")
        self.click("Read", within=self.dialog("Which Encoding"))
        self.find("år is a whole number", "label")
        self.click("Create Project")
        self.find("Ready", "label")
        self.screenshot("suggested-project")

    def test_suggesting_for_a_project_is_one_undo_step(self):
        self.open(self.write_data()[0])
        self.find("Ready", "label")
        self.act("win.suggest-rules")
        self.click("Accept", within=self.dialog("Suggested Rules"))
        self.assertIn("depth BETWEEN 0 AND 500", [rule["check"] for rule in self.manual_rules()])
        self.act("win.undo")
        self.assertEqual(self.manual_rules(), [])

    def test_a_model_gets_what_was_shown_and_only_then(self):
        server = self.serve(ModelServer())
        rules = [{"table": "sites", "name": "Never <below> zero", "check": "depth >= 0"},
                 {"table": "sites", "check": "width > 0"}]
        server.answers += [(429, {"Retry-After": 7}, "{}"), completion(json.dumps({"rules": rules}))]
        self.open(self.write_data()[0])
        self.find("Ready", "label")
        self.act("win.ask-model")
        dialog = self.dialog("Ask a Model")
        self.fill(dialog, Endpoint=server.url + "/v1", Model="small", Key="key-for-the-test")
        self.screenshot("model-settings")
        self.click("Review", within=dialog)
        self.find(server.url + "/v1/chat/completions", "label")
        self.screenshot("model-review")
        self.point("Exact Request", "page tab", within=dialog)
        shown = text_of(self.find("Exact request", "text", within=dialog))
        time.sleep(0.2)
        self.assertEqual(server.requests, [])
        self.click("Send", within=dialog)
        self.find("Try again in 7 s", "label")
        self.screenshot("model-busy")
        self.click("Send", within=dialog)
        offer = self.dialog("Suggested Rules")
        self.assertEqual(server.requests[-1], ("/v1/chat/completions", "Bearer key-for-the-test", shown))
        self.find("width", "label", within=offer)
        self.screenshot("model-answer")
        self.click("Accept", within=offer)
        self.assertEqual([(rule["check"], rule["level"]) for rule in self.manual_rules()], [("depth >= 0", "WARNING")])

        # The endpoint and its key are remembered, and a model that stalls holds nothing up.
        self.act("win.ask-model")
        self.click("Review")
        self.click("Send")
        self.until(lambda: len(server.requests) == 3, "the request")
        self.assertEqual(server.requests[-1][1], "Bearer key-for-the-test")
        self.click("Cancel", within=self.dialog("Ask a Model"))
        self.closed("Ask a Model")
        self.focus()
        self.key("ctrl+q")
        self.assertEqual(self.app.wait(PATIENCE), 0)


class CopyRules(ConnectTest):
    def test_copying_among_many_tables(self):
        tables = [{"name": f"t{t}", "fields": [{"name": "a"}]} for t in range(30)]
        old = self.write("old.assay", {
            "assay": 1, "tables": [{**table, "fields": [{"name": "b"}]} for table in tables[:14]] + tables[14:],
            "rules": [{"table": f"t{t}", "check": "b <> 'x'" if t < 14 else "a <> 'x'"} for t in range(30)]})
        self.open(tables=tables)
        self.act("win.copy-rules")
        dialog = self.dialog("Copy Rules")
        self.click("Other Project", within=dialog)
        self.choose_file("Choose a Project", old)
        self.find("The fields of 2 more tables differ", "label", within=dialog)
        self.find("16 tables match exactly", "label", within=dialog)
        self.click("Copy", within=dialog, exact=True)
        self.assertEqual([rule["table"] for rule in self.manual_rules()], [f"t{t}" for t in range(14, 30)])

    def test_copying_with_a_mapped_column(self):
        fields = [{"name": "site"}, {"name": "level", "type": "decimal"}, {"name": "owner"}]
        checks = {"SITE": "length(site) > 1", "CASE": "site = upper(site)", "LEVEL": "level >= 0",
                  "OWNER": "owner <> site"}
        old = self.write("old.assay", {"assay": 1, "tables": [{"name": "sites", "fields": fields}], "rules": [
            {"code": code, "name": f"Check the {code.lower()}", "table": "sites", "check": check}
            for code, check in checks.items()] + [{"code": "YEAR", "check": "1 = 1"}]})
        self.open()
        self.act("win.copy-rules")
        dialog = self.dialog("Copy Rules")
        self.screenshot("copy-empty")
        self.click("Other Project", within=dialog)
        self.choose_file("Choose a Project", old)
        self.find("partial match", "label", within=dialog)
        self.find("It uses “level”, which matches no field", "label", within=dialog)
        self.find("It is about no table", "label", within=dialog)
        self.point("Check the case", "check box", within=dialog)
        self.click("Match for level", within=dialog)
        self.click("depth", within=self.find("level", "list item", within=dialog, exact=True))
        self.find("level → depth", "label", within=dialog)
        self.screenshot("copy")
        self.click("Copy", within=dialog, exact=True)
        self.assertEqual({rule["code"]: rule["check"] for rule in self.manual_rules()},
                         {"SITE": "length(site) > 1", "LEVEL": "depth >= 0"})


if __name__ == "__main__":
    main()

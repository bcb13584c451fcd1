"""The Schema page and its dialogs. Each test ends by looking at the saved file."""
from driver import EXAMPLE, has_state, main, text_of, walk
from rule_steps import RuleTest
from schema_steps import SchemaSteps


def named(items, name):
    return next(item for item in items if item["name"] == name)


def names(items):
    return [item["name"] for item in items]


class Schema(SchemaSteps, RuleTest):
    def open(self, *tables, **project):
        self.path = self.write("p.assay", {"assay": 1, "tables": tables, **project})
        self.start(self.path)
        self.show_page("schema")
        self.find("Table Name", "text")
        self.focus()

    def open_example(self):
        self.path = self.write("p.assay", (EXAMPLE / "bathing-water.assay").read_text())
        self.start(self.path)
        self.field("beach_id")
        self.focus()

    def saved_fields(self, table=0):
        return self.save(self.path)["tables"][table]["fields"]

    def retype(self, target, text, **where):
        self.point(target, "text", **where)
        self.key("ctrl+a")
        self.type(text)

    def test_two_linked_tables_from_nothing(self):
        self.start()
        self.act("win.new")
        self.find("No Tables Yet")
        self.screenshot("schema-empty")
        self.add_table("sites", "code", "<b>name</b> & co", "kind")
        self.tick("code", "Primary Key")
        self.until(lambda: has_state(self.find("Required", "check box", within=self.field("code")), "checked"))
        self.set_type("kind", "Code List")
        self.focused("Codes")
        self.type("lake, river\t")
        self.says("This is a single code")
        self.retype("Codes", "lake\nriver")
        self.add_table("visits", "code", "depth")
        self.set_type("depth", "Decimal Number")
        self.set_type("code", "Link")
        dialog = self.dialog("Select a Link")
        self.click("All PK Values", "check box", within=dialog)
        self.click("Save", within=dialog)
        self.find("2 rules", within=self.field("code"))
        project = self.save(self.folder / "new.assay")
        self.assertEqual(project["tables"], [
            {"name": "sites", "fields": [{"name": "code", "pk": True}, {"name": "<b>name</b> & co"},
                                         {"name": "kind", "type": "codelist", "items": ["lake", "river"]}]},
            {"name": "visits", "fields": [
                {"name": "code", "type": "link", "link": {"table": "sites", "field": "code", "all_used": True}},
                {"name": "depth", "type": "decimal"}]}])
        self.assertEqual([rule["automatic"] for rule in project["rules"]],
                         ["key", "required", "type", "link", "completeness", "type"])

    def test_a_geometry_cannot_be_a_key(self):
        self.open({"name": "t", "fields": [{"name": "place", "pk": True}]})
        self.set_type("place", "Geometry", "Polygon")
        self.until(lambda: not has_state(self.find("Primary Key", "check box"), "sensitive"))
        self.assertEqual(self.saved_fields(), [{"name": "place", "type": "polygon", "required": True}])

    def test_keys_that_do_nothing_are_hidden_or_removed(self):
        self.open({"name": "t", "fields": [{"name": "a", "type": "codelist", "items": ["x"]}]},
                  profile="reportnet-classic")
        self.find("Codes", "text")
        self.gone("Trim Spaces")
        self.gone("Ignore Case")
        self.set_type("a", "Text")
        self.toast("Removed the codes")
        self.assertEqual(self.saved_fields(), [{"name": "a"}])

    def test_renaming_is_followed_refused_and_undone(self):
        self.open_example()
        self.retype("Field Name", "NAME\n", within=self.field("beach_id"))
        self.toast("used twice")
        self.screenshot("schema-refused")
        self.key("Escape", "ctrl+a")
        self.type("code")  # saving takes what is half typed
        project = self.save(self.path)
        self.assertEqual(project["tables"][1]["fields"][1]["link"]["field"], "code")
        self.assertIn("matches(code,", named((r for r in project["rules"] if "name" in r),
                                             "Form of the beach code")["check"])
        self.key("ctrl+z")
        self.field("beach_id")
        self.key("ctrl+shift+z")
        self.field("code")

    def test_duplicating_and_moving_fields(self):
        self.open({"name": "t", "fields": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "rows": [["1", "2", "3"]]})
        self.point("Field Name", "text", within=self.field("a"))
        self.key("Down", "ctrl+d")
        self.field("b_2")
        self.type("d\n")
        self.key("alt+Down")
        self.assertEqual(names(self.saved_fields()), ["a", "b", "c", "d"])
        self.drag(self.field("a"), self.field("c"))
        table = self.save(self.path)["tables"][0]
        self.assertEqual((names(table["fields"]), table["rows"]), (["b", "c", "a", "d"], [["2", "3", "1", ""]]))

    def test_duplicating_and_moving_tables(self):
        self.open({"name": "a"}, {"name": "b"}, {"name": "c", "dataset": "x"})
        self.act("win.duplicate-table")
        self.focused("Table Name")
        self.type("copy\n")
        self.act("win.move-table-down")
        self.assertEqual(names(self.save(self.path)["tables"]), ["a", "b", "copy", "c"])
        self.drag(*(self.find(name, "list item", exact=True) for name in "ac"))
        self.until(lambda: self.windows()[-1].name.startswith("•"), "the drop")
        self.assertEqual(self.save(self.path)["tables"][-1]["dataset"], "x")

    def test_deleting_names_what_depends_on_it(self):
        self.open_example()
        self.point("Field Name", "text", within=self.field("contact"))
        self.key("alt+Delete")
        self.toast("Deleted “contact”")
        self.act("win.delete-table")
        dialog = self.dialog("Delete “beaches”?")
        self.find("Link breaks: samples › beach_id", within=dialog)
        self.find("deleted too: PLACE", within=dialog)
        self.screenshot("schema-delete")
        self.click("Delete", within=dialog)
        self.assertEqual(names(self.save(self.path)["tables"]), ["samples", "closures"])
        self.screenshot("schema-broken-link")
        self.act("win.undo")
        self.act("win.undo")
        self.field("contact")
        self.assertEqual(names(self.saved_fields())[-1], "contact")

    def test_several_fields_at_once(self):
        self.open({"name": "t", "fields": [{"name": name} for name in "abcde"]}, {"name": "u"},
                  rules=[{"code": "R", "table": "t", "field": "d", "check": "d IS NOT NULL"}])
        self.point("Field Name", "text", within=self.field("b"))
        self.key("shift+Down", "Down", "space")
        self.says("3 fields")
        self.screenshot("schema-several")
        self.pick("Type of the selected fields", "Date")
        self.pick("Table to copy the selected fields to", "u")
        self.point(self.field("c"))
        self.says("2 fields")
        self.key("Delete")
        dialog = self.dialog("Delete 2 Fields?")
        self.find("deleted too: R", within=dialog)
        self.click("Delete", within=dialog)
        self.find("New Field", "text")
        self.assertEqual([table["fields"] for table in self.save(self.path)["tables"]], [
            [{"name": "a"}, {"name": "c", "type": "date"}, {"name": "e"}],
            [{"name": name, "type": "date"} for name in "bcd"]])

    def test_pasting_fields(self):
        self.open({"name": "t", "fields": [{"name": "a"}]})
        self.point("Field Description", "text")
        self.set_text("Field Description", "Name\tType\tPK\nid\tint\tx\nday\tdate\t")
        self.key("ctrl+a", "ctrl+x")
        self.act("win.paste-fields")
        self.field("day")
        self.point("New Field", "text")
        self.key("ctrl+v")
        self.field("day_2")
        self.assertEqual(self.saved_fields()[:3], [{"name": "a"}, {"name": "id", "type": "integer", "pk": True},
                                                   {"name": "day", "type": "date"}])

    def test_the_details(self):
        self.open({"name": "t", "fields": [{"name": "day", "type": "date"}, {"name": "b"}]})
        self.retype("Other Date Spellings", "DD.MM.YYYY")
        self.retype("Replacements", "? = ")
        self.click("Trim Spaces", "check box")
        self.point("Field Name", "text", within=self.field("b"))
        self.retype("Maximum Length", "12")
        self.point("Table", "page tab", exact=True)
        self.click("Mandatory", "check box")
        self.retype("Texts for No Value", "NA\n-")
        self.click("Rows…")
        dialog = self.dialog("Prefilled Rows")
        self.set_text("Rows", "day\tb\n2026-01-01\tx", within=dialog)
        self.screenshot("schema-rows")
        self.click("Save", within=dialog)
        self.find("1 row in the project")
        self.screenshot("schema-table-details")
        self.assertEqual(self.save(self.path)["tables"], [{
            "name": "t", "mandatory": True, "null_texts": ["NA", "-"], "rows": [["2026-01-01", "x"]],
            "fields": [{"name": "day", "type": "date", "formats": ["DD.MM.YYYY"], "trim": False, "replace": {"?": ""}},
                       {"name": "b", "max_length": 12}]}])

    def test_an_external_link_with_a_condition(self):
        towns = {"name": "towns",
                 "fields": [{"name": "land", "pk": True}, {"name": "town", "pk": True}, {"name": "title"}]}
        reference = self.write("lists/ref.assay", {"assay": 1, "tables": [{"name": "loose"}, towns]})
        self.open({"name": "t", "fields": [{"name": "land"}, {"name": "town"}]})
        dialog = self.open_link("town")
        self.click("External Link", None, within=dialog)
        self.click("Reference Project", within=dialog)
        self.choose_file("Reference Project", reference)
        self.find("Field of the Linked Table: land", within=dialog)
        self.click("Label Field", within=dialog)
        self.click("title", exact=True, within=dialog)
        self.screenshot("schema-external-link")
        self.click("Save", within=dialog)
        self.closed("Select a Link")
        self.assertEqual(self.saved_fields()[1]["link"], {"project": "lists/ref.assay", "table": "towns",
                                                          "field": "town", "label": "title",
                                                          "conditions": {"land": "land"}})
        dialog = self.open_link("town")
        self.find("Label Field: title", within=dialog)
        self.click("Remove Link", within=dialog)
        self.assertEqual(self.saved_fields()[1], {"name": "town"})

    def test_unique_constraints(self):
        self.open({"name": "t", "fields": [{"name": "a"}]}, {"name": "u", "fields": [{"name": "x"}, {"name": "y&z"}]},
                  rules=[{"code": "OLD", "table": "u", "unique": ["x"]}])
        self.act("win.unique-constraints")
        dialog = self.dialog("Unique Constraints")
        self.click("Add Constraint", within=dialog)
        self.point("u", "list item", exact=True, within=dialog)
        self.point("x", "check box", exact=True, within=dialog)
        self.find("OLD already has these fields", within=dialog)
        self.point("y&z", "check box", within=dialog)
        self.find("the same x + y&z", within=dialog)
        self.click("Save", within=dialog)
        self.find("QC1", "label", within=dialog)
        self.screenshot("schema-unique")
        self.click("Delete", within=dialog)
        self.assertEqual(self.save(self.path)["rules"], [{"code": "QC1", "table": "u", "unique": ["x", "y&z"]}])

    def test_project_settings(self):
        self.open({"name": "t"})
        self.act("win.project-settings")
        dialog = self.dialog("Project Settings")
        self.retype("Project Name", "Lakes & <rivers>\n", within=dialog)
        self.choose("Profile", 1, within=dialog)
        self.click("Add Parameter", within=dialog)
        self.focused("Parameter Name")
        self.type("YEAR\n")
        self.choose("Parameter Type", 1, within=dialog)
        self.retype("Default Value", "soon\n", within=dialog)
        self.find("“soon” is not", within=dialog)
        self.screenshot("schema-settings")
        self.retype("Default Value", "2026", within=dialog)
        self.act("window.close", dialog)
        project = self.save(self.path)
        self.assertEqual((project["name"], project["profile"], project["parameters"]),
                         ("Lakes & <rivers>", "reportnet-classic", {"YEAR": {"type": "integer", "default": "2026"}}))

    def test_the_diagram_leads_to_a_table(self):
        self.open_example()
        self.act("win.show-diagram")
        card = self.find("Table closures", "push button")
        self.screenshot("schema-diagram")
        self.click(card)
        self.field("closed_on")

    def test_the_end_of_a_wide_table(self):
        self.open({"name": "t", "fields": [{"name": f"f{i}"} for i in range(3000)]})
        self.retype("Field Name", "first", within=self.field("f0"))
        self.point("New Field", "text")
        self.type("last\n")
        self.tick("f2999", "Required")
        self.assertEqual(text_of(self.find("Field Name", "text", within=self.field("last"))), "last")
        fields = self.saved_fields()
        self.assertEqual((fields[0], fields[2999]), ({"name": "first"}, {"name": "f2999", "required": True}))

    def assert_controls_are_named(self, window):
        roles = ("push button", "toggle button", "check box", "text", "entry", "combo box")
        self.assertEqual([(node.getRoleName(), node.parent.name) for node in walk(window, ["scroll bar", "combo box"])
                          if node.getRoleName() in roles and node.name[:3] in ("", "Gtk", "Adw")], [])

    def test_every_control_has_a_name(self):
        self.open_example()
        self.assert_controls_are_named(self.windows()[0])
        self.select_table("samples")
        self.assert_controls_are_named(self.open_link("beach_id"))
        for action, title in (("unique-constraints", "Unique Constraints"), ("project-settings", "Project Settings")):
            self.act("win." + action)
            self.assert_controls_are_named(self.dialog(title))

    def test_coming_back_to_the_page_edits_nothing(self):
        self.open({"name": "t", "fields": [{"name": "a"}]})
        self.point("Table Name", "text")
        self.key("alt+2", "Tab", "alt+1")
        self.until(lambda: has_state(self.find("t", "list item", exact=True), "focused"), "the sidebar's focus")
        self.type("x")
        self.assertEqual(self.save(self.path)["tables"], [{"name": "t", "fields": [{"name": "a"}]}])

    def test_reporters_cannot_change_the_schema(self):
        self.open({"name": "t", "fields": [{"name": "a"}]}, for_reporters=True)
        self.retype("Field Name", "b\n", within=self.field("a"))
        self.key("ctrl+d", "alt+Delete")
        self.screenshot("schema-reporter")
        self.assertEqual(text_of(self.find("Field Name", "text", within=self.field("a"))), "a")
        self.assertFalse(has_state(self.find("Primary Key", "check box"), "sensitive"))


if __name__ == "__main__":
    main()

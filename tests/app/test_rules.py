"""The QC Rules page and the validation builder."""
import shutil
import subprocess

from driver import CLI, EXAMPLE, has_state, main, text_of, xdotool
from rule_steps import LIST, RuleTest

MARKUP = "<b>R&D</b>"
FIELDS = [{"name": "id", "type": "integer"}, {"name": "depth", "type": "decimal"}, {"name": "kind"}]
RULES = [
    {"code": "QC10", "table": "t", "field": "depth", "name": MARKUP, "check": "depth > 0"},
    {"code": "QC2", "table": "t", "level": "INFO", "when": "kind = 'a'", "check": "id < 5"},
    {"code": "BAD", "table": "u", "level": "WARNING", "check": "idd > 0"},
]


class Rules(RuleTest):
    def open_small(self, **more):
        self.path = self.write("p.assay", {"assay": 1, "rules": RULES, **more, "tables": [
            {"name": "t", "fields": FIELDS}, {"name": "u", "fields": [{"name": "id", "pk": True}]}]})
        self.start(self.path)
        self.show_page("rules")
        self.focus()

    def open_example(self):
        shutil.copytree(EXAMPLE, self.folder / "example")
        self.path = self.folder / "example/bathing-water.assay"
        self.start(*self.path.parent.iterdir())
        self.show_page("results")
        self.says("Blocked")
        self.show_page("rules")
        self.focus()

    def saved(self, code):
        return next(rule for rule in self.save(self.path)["rules"] if rule["code"] == code)


class List(Rules):
    def test_filters_sorting_and_the_csv(self):
        self.open_small()
        self.says("Rule BAD is invalid")
        self.in_list(MARKUP)
        self.screenshot("rules-list")
        self.pick("Filter by Mode", "Manual")
        self.lists("QC10", "QC2", "BAD")
        self.point(self.in_list("Code", "label"))
        self.lists("BAD", "QC2", "QC10")
        self.point(self.in_list("Code", "label"))
        self.lists("QC10", "QC2", "BAD")
        self.point(self.in_list("Level", "label"))
        self.lists("QC10", "BAD", "QC2")
        self.pick("Filter by Validity", "Invalid")
        self.lists("BAD")
        self.key("ctrl+f")
        self.type("r&d")
        self.says("No Rule Matches")
        self.screenshot("rules-no-match")
        self.pick("Filter by Validity", "All")
        self.lists("QC10")
        self.says("1 of 7 rules")
        self.press("Reset")
        self.says("7 rules")

        self.act("win.download-qcs")
        self.choose_file("Download QCs", self.folder / "qcs.csv")
        self.until((self.folder / "qcs.csv").exists)
        self.assertEqual((self.folder / "qcs.csv").read_bytes(), subprocess.check_output([CLI, "rules", self.path]))

    def test_quick_edits_survive_and_end_one_by_one(self):
        self.open_small()
        for code in "FT1", "QC10", "QC2":
            self.click(self.in_list(f"Quick edit {code}"))
            self.set_text(self.in_list(f"Message of {code}"), f"{code} {MARKUP}")
        self.pick(self.in_list("Level of QC2: Info"), "Blocker")
        self.point(self.in_list("QC2 is enabled"))
        self.screenshot("rules-quick-edit")
        self.pick("Filter by Table", "u")
        self.lists("TU1", "FC1", "BAD")
        self.press("Reset")
        self.point(self.in_list("Code", "label"))
        self.lists("BAD", "FC1", "FT1", "FT2", "QC2", "QC10", "TU1")
        self.point(self.in_list("Message of QC10"))
        self.key("Escape")
        self.in_list("Quick edit QC10")
        self.point(self.in_list("Message of QC2"))
        self.key("Return")
        self.in_list("Quick edit QC2")
        self.says("1 in quick edit")

        # Saving takes along what is still being typed.
        self.assertEqual(self.saved("FT1")["message"], f"FT1 {MARKUP}")
        self.assertEqual(self.saved("QC10"), RULES[0])
        self.assertEqual(self.saved("QC2"), {**RULES[1], "message": f"QC2 {MARKUP}", "level": "BLOCKER",
                                             "enabled": False})

    def test_columns_give_way_in_a_narrow_window(self):
        self.open_small()
        self.in_list("Description", "label")
        xdotool("windowsize", self.x_window(), 1024, 640)
        self.gone("Description", "label", within=self.rule_list())
        self.click(self.in_list("Quick edit QC2"))
        self.in_list("Description of QC2")
        self.gone("Expression", "label", within=self.rule_list())
        self.screenshot("rules-narrow")
        self.focus()
        self.key("Tab")
        self.type("Why\n")
        self.in_list("Expression", "label")
        self.assertEqual(self.saved("QC2"), {**RULES[1], "description": "Why"})

    def test_the_choice_of_columns_is_remembered(self):
        self.open_small()
        self.point("Columns", "push button", prune=LIST)
        self.click("Message", "menu item", prune=LIST)
        self.gone("Message", "label", within=self.rule_list(), exact=True)
        self.until(lambda: "qc-columns" in (self.home / "glib-2.0/settings/keyfile").read_text(), "the setting")
        self.app.kill()
        self.app.wait()
        self.open_small()
        self.in_list("Expression", "label")
        self.gone("Message", "label", within=self.rule_list(), exact=True)
        self.point("Columns", "push button", prune=LIST)
        self.click("As Many as Fit", "menu item", prune=LIST)
        self.in_list("Message", "label")

    def test_a_quick_edit_survives_scrolling(self):
        self.open_small(rules=[{"code": f"R{n}", "table": "t", "check": f"id > {n}"} for n in range(900)])
        self.point(self.in_list("R0"))
        self.key("F2")
        self.in_list("Name of R0")
        self.type("First")
        self.point(self.in_list("R2"))
        self.key("End")
        self.in_list("R899")
        self.key("Home")
        self.until(lambda: text_of(self.in_list("Name of R0")) == "First")
        self.press("Save All")
        self.act("win.validate-qcs")
        self.says("All 904 rules are valid")
        self.assertEqual(self.saved("R0")["name"], "First")

    def test_a_selection_changes_in_one_step(self):
        self.open_small()
        self.pick("Filter by Table", "t")
        self.point(self.in_list(MARKUP))
        self.key("ctrl+a")
        self.says("4 selected")
        self.screenshot("rules-selection")
        self.pick("Level of the selected rules", "Warning")
        self.press("Disable")
        self.assertEqual([(self.saved(code)["level"], self.saved(code)["enabled"]) for code in ("FT1", "QC2")],
                         [("WARNING", False)] * 2)
        self.click(self.control("Delete", "push button", exact=False))
        self.lists("FT1", "FT2")
        self.act("win.undo")
        self.lists("FT1", "FT2", "QC10", "QC2")
        self.says("2 selected")

    def test_a_reporter_only_reads(self):
        self.open_small(for_reporters=True)
        self.point(self.in_list(MARKUP))
        self.key("Delete", "F2", "Return")
        self.open_builder(MARKUP)
        self.says("depth > 0")
        self.screenshot("builder-read-only")
        self.key("Escape")
        self.leave()
        self.says("7 rules, 1 selected")
        self.assertEqual(self.codes(), [])


class Builder(Rules):
    def test_rows_groups_and_text_stay_in_step(self):
        self.open_example()
        self.create("row", "samples")
        self.assertFalse(has_state(self.control("Create"), "sensitive"))
        self.set_row("row 1", "e_coli", "is between", "0", "500")
        self.press("Add New Rule")
        self.set_row("row 2", "enterococci", "is at most", other="e_coli")
        self.press("Add New Rule")
        self.set_row("row 3", "remarks", "is more than", "3", aspect="length")
        self.point(self.control("Tick row 1"))
        self.point(self.control("Tick row 2"))
        self.press("Group")
        self.pick("Word before row 3", "OR")
        self.reads("Condition as text", "(e_coli BETWEEN 0 AND 500 AND enterococci <= e_coli) OR length(remarks) > 3")
        self.says("Fails ")
        self.screenshot("builder-group")

        self.fill("Condition as text", "e_coli + 1 > 2 AND (remarks IS NULL OR beach_id IN ('a', 'b'))")
        self.reads("Formula of row 1", "e_coli + 1 > 2")
        self.reads("Value of row 3", "a, b")
        self.press("Ungroup group 1")
        self.press("Remove row 2")
        self.reads("Condition as text", "e_coli + 1 > 2 AND beach_id IN ('a', 'b')")
        self.fill("Condition as text", "e_colli > 2")
        self.says("Did you mean")
        self.screenshot("builder-invalid")
        self.finish()
        self.says("Rule QC1 is invalid")

    def test_texts_need_no_knowledge_of_patterns(self):
        self.open_small()
        self.create("row")
        self.set_row("row 1", "kind", "does not contain", "50%")
        self.press("Add New Rule")
        self.set_row("row 2", "kind", "matches", other="No spaces")
        self.reads("Condition as text", r"strpos(kind, '50%') = 0 AND matches(kind, '\S+')")
        self.fill("Try kind", "500")
        self.says("This record passes")
        self.fill("Try kind", "a50%")
        self.says("This record fails")

    def test_completion_and_discarding(self):
        self.open_small()
        self.create("field")
        self.point(self.control("Condition as text"))
        self.type("dep")
        self.says("has no field")
        self.screenshot("builder-completion")
        self.key("Down", "Return")
        self.type(" > 5")
        self.reads("Condition as text", "depth > 5")
        self.control("Field: depth")
        self.key("Escape")
        self.click("Discard", within=self.dialog("Discard"))
        self.leave()
        self.says("7 rules")

    def test_examples_are_kept_and_run(self):
        self.open_small()
        self.edit("QC2")
        self.fill("Try kind", "a")
        self.fill("Try id", "7")
        self.says("This record fails")
        self.press("Keep as Example")
        self.says("Fails: kind = a, id = 7")
        self.screenshot("builder-if-then")
        self.set_row("row 1", value="9")
        self.says("It must fail, but passes")
        self.finish("Save")
        self.says("Rule QC2 is invalid")
        self.assertEqual(self.saved("QC2")["examples"], [{"values": {"kind": "a", "id": "7"}, "passes": False}])

    def test_duplicating_and_automatic_rules(self):
        self.open_small()
        self.click(self.in_list("Duplicate QC10"))
        self.open_builder("Create Field Constraint")
        self.pick("Field", "id")
        self.reads("Condition as text", "id > 0")
        self.key("ctrl+Return")
        self.leave()
        self.assertEqual(self.saved("QC11"), {**RULES[0], "code": "QC11", "field": "id", "check": "id > 0"})
        self.edit("FT1", "Edit Automatic Rule")
        self.pick("Put a value into the message", "kind")
        self.screenshot("builder-automatic")
        self.finish("Save")
        self.assertEqual(self.saved("FT1")["message"], "The value is not a whole number ({%kind%})")

    def test_each_kind_opens_and_is_saved_as_it_was(self):
        words = {"table": "t", "name": "N", "message": "M"}
        rules = [{"code": "A", **words, "check": "id>1 -- why"},
                 {"code": "B", **words, "unique": ["id", "gone"]},
                 {"code": "C", **words, "compare": {"table": "u", "fields": {"id": "id"}, "both_ways": True}},
                 {"code": "D", **words, "sql": "SELECT 1 FROM t", "table_constraint": True},
                 {"code": "E", **words, "expect": "expect_column_values_to_be_in_set",
                  "with": {"column": "kind", "value_set": ["a, b", None], "mostly": 0.5}},
                 {"code": "F", **words, "expect": "expect_the_unknown"}]
        self.open_small(rules=rules)
        for rule in rules:
            self.edit(rule["code"])
            self.fill("Description", MARKUP)
            self.finish("Save")
        self.assertEqual(self.save(self.path)["rules"][-len(rules):], [{**r, "description": MARKUP} for r in rules])

    def test_from_the_schema_page(self):
        self.open_small()
        self.show_page("schema")
        row = self.find("depth", "table row", exact=True, within=self.find("Fields", "table"))
        self.click("Create Field QC", within=row)
        self.open_builder("Create Field Constraint")
        self.set_row("row 1", operator="is at most", value="2,5")
        self.finish()
        self.click("rules", within=row)
        self.lists("FT2", "QC10", "QC11")
        self.in_list("Expected: depth is at most 2.5")

    def test_table_constraints(self):
        self.open_example()
        self.create("table", "closures")
        self.pick("Table to compare with", "beaches")
        self.control("Own field of pair 1: beach_id")
        self.point(self.control("Both ways", "check box", exact=False))
        self.says("Fails with 4 findings")
        self.screenshot("builder-comparison")
        self.finish()
        self.assertEqual(self.saved("QC1")["compare"],
                         {"table": "beaches", "fields": {"beach_id": "beach_id"}, "both_ways": True})
        self.create("table", "samples", "Unique")
        self.pick("Unique fields", "sampled_on", "beach_id")
        self.says("ONCE already keeps")
        self.screenshot("builder-unique")

    def test_the_catalogue(self):
        self.open_example()
        self.create("row", "samples", "Catalogue")
        self.screenshot("builder-gallery")
        self.set_text(self.control("Search the catalogue"), "median")
        self.press("The median lies between …")
        self.dialog("Create Table Constraint")
        self.pick("Field", "temperature")
        self.fill("Maximum", "5.5")
        self.says("Fails with 1 finding")
        self.says("values of temperature")
        self.screenshot("builder-statistic")
        self.press("Back to the Catalogue")
        self.set_text(self.control("Search the catalogue"), "reference")
        self.press("The distribution stays close to a reference")
        self.press("Take Reference from Data")
        self.fill("Largest divergence", "0.1")
        self.says("Passes on ")
        self.says("The lines are the reference")
        self.screenshot("builder-reference")
        self.finish()
        arguments = self.saved("QC1")["with"]
        self.assertEqual((arguments["column"], arguments["threshold"]), ("temperature", 0.1))
        self.assertIn("bins", arguments["partition_object"])

    def test_the_sql_editor(self):
        self.open_example()
        self.create("row", "samples", "SQL")
        self.says("Write a query")
        self.point(self.control("Insert e_coli"))
        self.type(" > 900 AND nope ")
        self.says("The rule is invalid")
        self.screenshot("builder-sql-invalid")
        self.point(self.control("Help", "label"))
        self.screenshot("builder-sql-help")
        self.press("Values far above the average")
        self.says("Passes on ")
        self.fill("Query", "SELECT beach_id FROM samples UNION SELECT beach_id FROM closures")
        self.says("Slower")
        self.fill("Query", "SELECT record_id, beach_id, e_coli, remarks\nFROM samples\nWHERE e_coli > 100")
        self.says("Fails ")
        self.press("Evaluate")
        self.says("It runs while the data are read")
        self.press("Run SQL")
        self.says("NV003")
        self.screenshot("builder-sql")
        self.finish()
        self.in_list("Cost: Fast")
        self.screenshot("rules-cost")
        self.assertIn("e_coli > 100", self.saved("QC1")["sql"])


if __name__ == "__main__":
    main()

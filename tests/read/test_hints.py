"""Cells as people type them, and what their findings advise."""
import unittest

from reading import ReadingTest


class Hints(ReadingTest):
    def assert_hints(self, field, hints):
        self.write_table({"name": "a", **field})
        self.write_csv("t.csv", "a", [[cell] for cell in hints])
        for found, hint in zip(self.findings("t.csv", status=1), hints.values(), strict=True):
            self.assertRegex(found["hint"], hint)

    def test_numbers(self):
        self.assert_hints({"type": "decimal", "pk": True}, {
            "<0.5": "bound", "1.5.2026": "units or words.$", "1 234 567": "thousands", "5 m": "units or words.$"})

    def test_a_date_with_a_time_is_not_cured_by_an_option(self):
        self.assert_hints({"type": "date"}, {"31/01/2026 00:00": "without a time", "31/01/2026": "--date-format"})

    def test_a_link_names_only_a_key_that_looks_alike(self):
        self.write_project("p.assay", [
            {"name": "p", "read_only": True, "fields": [{"name": "id"}], "rows": [["DK-01"], ["007"], ["ab"], ["AB"]]},
            {"name": "t", "fields": [{"name": "one", "type": "link", "link": {"table": "p", "field": "id"}}, {
                "name": "many", "type": "link", "link": {"table": "p", "field": "id", "multiple": True}}]}])
        self.put("t.csv", "one,many\ndk 01,\n7,\nDK-02,\nAb,\n,ab; 07\n")
        self.assertEqual([found["hint"].removesuffix("Use a value from “p”.")
                          for found in self.findings("t.csv", status=1)],
                         ["Did you mean “DK-01”? ", "Did you mean “007”? ", "", "",
                          "“07” is not there. Did you mean “007”? "])

    def test_read_only_cells_of_fixed_rows_stay_as_they_are(self):
        self.write_table({"name": "gas", "read_only": True}, {"name": "factor", "type": "decimal", "read_only": True},
                         "amount", fixed_rows=True, rows=[["CO2", "1", ""], ["CH4", "28.5", ""]])
        self.assertEqual(self.findings(self.put("t.csv", "gas;factor;amount\nCH4;28,50;3\nCO2;1;4\n")), [])
        self.put("t.csv", "gas,factor,amount\nCO2,1,4\nCH4,25,3\n")
        self.assertEqual(self.brief("t.csv", "--rejects", "rejects", keys=("kind", "row", "value", "hint")),
                         [("structure", "3", "CH4, 25", "Put back what the project has in this row.")])


unittest.main()

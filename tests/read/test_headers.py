"""Which row is the header, and what may stand above it."""
import json
import unittest

from reading import ReadingTest
from workbooks import workbook

SITE, PH, DAY = {"name": "site"}, {"name": "ph", "type": "decimal"}, {"name": "day", "type": "date"}


class Headers(ReadingTest):
    def in_each_format(self, fields, text):
        self.write_table(*fields)
        return (self.put("t.csv", text),
                self.put("t.xlsx", workbook(t=[line.split(",") if line else [] for line in text.splitlines()])))

    def test_records_above_the_header_are_never_skipped(self):
        for fields, text, row in [
                ([SITE, PH], "a,7\nb,8\nsite,ph\nz,1\n", 3),
                ([SITE, PH, DAY], "a,7,2026-01-01\nsite,ph,day\n", 2),
                ([SITE, PH, DAY], "Title\n\na,7,\nb,x,\nc,8,\nsite,ph,day\n", 6),
                ([PH], "1\n2\nph\n", 3),
                ([SITE, PH], "a,7\nsite,ph\nz,1\n", 2),
                ([SITE, PH], "a,7\nb,8\n\nsite,ph\nz,1\n", 4),
                ([SITE, PH], "a,n/a\nsite,ph\nz,1\n", 2),
                ([SITE, PH], "#1042,7\nsite,ph\n", 2),
                ([SITE, PH], "# 1,7\nsite,ph\n# 2,7\n", 2),
                ([SITE, PH], "DK01,\nsite,ph\nSE02,7\n", 2),
                ([SITE, PH], ",7\nsite,ph\nz,1\n", 2),
                ([{**SITE, "type": "codelist", "items": ["a", "z"]}, PH], "a,\nsite,ph\nz,1\n", 2),
                ([SITE, PH, DAY], "a,n/a,n/a\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([SITE, PH, DAY], "a,low,1/2/26\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([SITE, PH, DAY], "site,7,2026-01-01\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([SITE, PH, DAY], "a,n/a,unknown\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([SITE, {**PH, "replace": {"sour": "4"}}, DAY], "a,sour,soon\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([SITE, PH, DAY], "See also:,7,2026-01-01\nsite,ph,day\nz,1,2026-01-01\n", 2),
                ([DAY, PH], "########,7\nday,ph\n2026-01-01,1\n", 2),
                ([SITE, PH], "DK1,\nsite,ph\nSE204,7\n", 2),
                ([SITE, PH], "DK01,\n\nsite,ph\n\nSE02,7\n\nSE03,7\n", 3),
                ([SITE, PH], "a, 7\nsite,ph\nz,1\n", 2),
                ([SITE, "name"], "a, b\nsite, name\n", 2),
                ([SITE], "a\nsite\nz\n", 2),
                ([SITE], "a\nb\n\nsite\nz\n", 4),
                ([SITE, "name"], "a,b\nsite,name\nz,y\n", 2),
                ([SITE, "name"], "a,\nsite,name\nx,\nz,y\n", 2),
                ([SITE, "name"], "a,\nb,\nsite,name\n", 3),
                ([SITE, "name", "kind", "note"], "a,b,,\nsite,name,kind,note\nz,y,x,\n", 2)]:
            for name in self.in_each_format(fields, text):
                with self.subTest(text, name=name):
                    found, = (found for found in self.findings(name, status=1) if found["kind"] == "column")
                    self.assertRegex(found["hint"], f"^Row {row} names the fields")

    def test_null_texts_are_no_captions(self):
        self.write_table(SITE, PH, DAY, null_texts=["none", "never"])
        self.put("t.csv", "a,none,never\nsite,ph,day\nz,1,2026-01-01\n")
        self.assertEqual(self.brief("t.csv", keys=("kind", "level")), [("column", "BLOCKER")])

    def test_titles_are_skipped(self):
        for titles in ("Readings 2026\n", "Some words\n" * 9, "Title\n\n", "2026\n\n", "# a,1,2\n" * 6,
                       "North:,55.2\nEast:,12.1\n", "Country,DK\nYear,2026\n\n", "Where,,What,\n",
                       "Place,Acidity,Date,Remarks\n", "####\n#\n## Readings,7\n", "By:,Ann,Checked:,b\n"):
            for name in self.in_each_format([SITE, PH, DAY, "note"], titles + "site,ph,day,note\na,x,2026-01-01,b\n"):
                with self.subTest(titles, name=name):
                    self.assertEqual(self.brief(name), [("type", "ph", str(titles.count("\n") + 2))])

    def test_the_notice_quotes_the_titles(self):
        for name in self.in_each_format([SITE, PH], "Ribe,\nYear:,2026\nsite,ph\na,7\n"):
            self.assertIn("row 3; what stands above it was skipped: “Ribe”, “Year: · 2026”.",
                          json.loads(self.cli("validate", "p.assay", name, "--format", "json"))["notices"][0])

    def test_titles_above_few_cells(self):
        for fields, text in [([SITE], "Title\n\nsite\na\n"), ([SITE, PH], "Title\nsite,ph\n"),
                             ([SITE, PH], "Table 1\nsite,ph\nPoint 2,7\n"),
                             ([SITE, PH], "Title\n\nsite,ph\n\na,7\n\nb,7\n"),
                             ([SITE, PH], "Bathing water, Denmark\nsite,ph\na,7\n"),
                             ([SITE, PH], "Report, 2026\n\nsite,ph\na,7\n"),
                             ([SITE, PH], "Title\nSubtitle\n\nsite,ph\na,\n"),
                             ([SITE, PH], "Title\nsite,ph\na,\n" + "b,7\n" * 10)]:
            for name in self.in_each_format(fields, text):
                with self.subTest(text, name=name):
                    self.assertEqual(self.findings(name), [])

    def test_a_sorted_sheet_is_not_passed_over(self):
        self.write_table(SITE, PH)
        sheets = {"May": [["site", "ph"], ["a", "7"]], "June": [["a", "x"], ["site", "ph"]]}
        self.assertIn("Any of “May”, “June”",
                      self.cli("validate", "p.assay", self.put("t.xlsx", workbook(**sheets)), status=2))

    def test_a_value_that_is_a_fields_name_makes_no_header(self):
        for name in self.in_each_format(["kind", "name", "note"], "a,b,c\nname,x,y\nd,e,f\n"):
            self.assertEqual(self.brief(name, keys=("kind", "level")), [("column", "BLOCKER")])

    def test_a_name_may_be_wrapped(self):
        self.write_table({"name": "site code", "required": True}, {"name": "day of visit", "required": True})
        self.assertEqual(self.findings(self.put("t.csv", '"Site \r\ncode",day\u00a0of  visit\n1,2\n')), [])

    def test_rows_that_are_one_cell(self):
        self.write_table(SITE, PH)
        self.assertIn("is one cell", self.findings(self.put("t.csv", '"site,ph"\n"a,7"\n'), status=1)[0]["hint"])

    def test_one_column_with_decimal_commas(self):
        self.write_table(PH)
        self.put("t.csv", "ph\n7,5\n")
        self.assertEqual(json.loads(self.cli("validate", "p.assay", "t.csv", "--decimal", ",", "--format", "json",
                                             "--output", "out"))["verdict"], "ready")
        self.assertEqual(self.read("out/t.csv"), [["ph"], ["7.5"]])


unittest.main()

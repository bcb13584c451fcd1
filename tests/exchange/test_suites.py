"""Suites of Great Expectations."""
import json
import unittest

from reportnet import ReportnetTest

# An expectation, its arguments, and the records that fail; 0 is the whole.
EXPECTATIONS = [
    ("column_values_to_be_between",
     {"column": "depth", "min_value": 0, "max_value": {"$PARAMETER": "most"}, "result_format": "BASIC"}, [2, 3]),
    ("column_values_to_not_be_null", {"column": "site", "mostly": 1.0, "row_condition": None}, [3]),
    ("column_values_to_be_in_type_list", {"column": "count", "type_list": ["int64", "INTEGER"]}, [2]),
    ("column_values_to_match_like_pattern", {"column": "site", "like_pattern": "DK%"}, [2]),
    ("column_mean_to_be_between", {"column": "depth", "min_value": 6}, [0]),
    ("column_mean_to_be_between", {"column": "depth", "min_value": 5, "max_value": 5}, []),
    ("column_values_to_be_between", {"column": "day", "min_value": "2024-01-01"}, [1]),
    ("column_pair_values_a_to_be_greater_than_b", {"column_A": "top", "column_B": "depth"}, [3]),
    ("column_values_to_be_json_parseable", {"column": "site"}, "invalid"),
    ("column_values_to_be_null", {"column": "site", "row_condition": "depth > 1"}, [1]),
    ("column_values_to_be_between", {"column": "depth", "max_value": 0, "row_condition": "top > 9 or top < 1"}, [1]),
    ("column_values_to_match_like_pattern", {"column": "site", "like_pattern": "X%", "row_condition": "top < 1"}, [2]),
    ("column_values_to_be_unique", {"column": "site", "row_condition": "depth > 1"}, "invalid"),
]

KIND, N = {"name": "kind"}, {"name": "n"}
ROWS = [[1, "a", 1, "2024-01-01", "true"], [2, "b", 2.5, "2025-01-01", "false"], [3, "", "", "", ""],
        [4, "it's", -3, "2023-01-01", "true"]]

# A row condition, and the records that it picks.
CONDITIONS = [
    ('kind=="a"', [1]),
    ("kind != 'a'", [2, 3, 4]),
    ('kind == "it\'s"', [4]),
    ("kind == ''", []),
    ("kind == kind", [1, 2, 4]),
    ("n != 1", [2, 3, 4]),
    ("~(n > 0)", [3, 4]),
    ("not n > 0 and kind.notnull()", [4]),
    ("0 < n <= 2.5", [1, 2]),
    ("n == -3 | n == 1 & kind == 'b'", [4]),
    ("(n == -3 | n == 1) & kind == 'a'", [1]),
    ("kind in ['a', 'b']", [1, 2]),
    ("kind not in ('a', 'b',)", [3, 4]),
    ("n.isin([1, -3])", [1, 4]),
    ("n == [1, -3]", [1, 4]),
    ("n.isna()", [3]),
    ("`sampled on` >= '2024-01-01'", [1, 2]),
    ("notable", [1, 4]),
    ("notable == False", [2]),
    ('col("n")>1', [2]),
    ('col("kind").notNull()', [1, 2, 4]),
    ('col("sampled on") < date("2024-01-01")', [4]),
    ({"type": "or", "conditions": [{"type": "nullity", "column": KIND, "is_null": True}, {
        "type": "and", "conditions": [{"type": "comparison", "column": N, "operator": ">=", "parameter": 1},
                                      {"type": "comparison", "column": KIND, "operator": "NOT_IN",
                                       "parameter": ["a"]}]}]}, [2, 3]),
    ({"type": "pass_through", "pass_through_filter": "n < 0"}, [4]),
    *((text, "invalid") for text in ["n + 1 > 2", "n > @least", "kind.str.len() > 1", "n >", "kind == 'a", "1 < 2",
                                     "n in []", "n < [1]", "(" * 999 + "n > 1" + ")" * 999]),
]


class Suites(ReportnetTest):
    def write_suite(self, type_key="expectation_type", **suite):
        (self.folder / "suite.json").write_text(json.dumps({"expectations": [
            {type_key: "expect_" + name, "kwargs": arguments, "meta": {}}
            for name, arguments, _ in EXPECTATIONS], **suite}))
        self.write_csv("t.csv", "depth site count day top", [
            [5, "DK1", 1, "2023-01-01", 10], [-1, "SE1", "x", "2024-01-01", 0], [11, "", 3, "", 9]])

    def assert_outcomes(self):
        found = self.check("t.csv")
        self.assertEqual([found[rule["code"]] for rule in self.manual_rules()[-len(EXPECTATIONS):]],
                         [records for _, _, records in EXPECTATIONS])

    def test_a_suite_alone_makes_a_table(self):
        self.write_suite(expectation_suite_name="visits", evaluation_parameters={"most": 10})
        report = self.cli("import", "suite.json", "-o", "p.assay")
        self.assertEqual(report.count("is kept, but is invalid"), 2)
        self.assertEqual([field.get("type") for field in self.fields("visits").values()],
                         ["decimal", None, "integer", "date", "decimal"])
        self.assert_outcomes()
        self.write_csv("t.csv", "site", [["DK1"]])
        self.assertEqual(self.check("t.csv")["QC1"], [0])

    def test_a_suite_of_version_1_finds_its_table_by_the_columns(self):
        self.write_suite("type", name="checks", suite_parameters={"most": 10})
        self.write_project("p.assay", [{"name": "other", "fields": [{"name": "site"}]}, {"name": "t", "fields": [
            {"name": "depth", "type": "integer"}, {"name": "site"}, {"name": "count"}, {"name": "day", "type": "date"},
            {"name": "top", "type": "integer"}]}])
        self.cli("import", "suite.json", "--into", "p.assay")
        self.assertEqual({(rule["table"], rule["level"]) for rule in self.manual_rules()}, {("t", "BLOCKER")})
        self.assert_outcomes()

    def test_row_conditions(self):
        (self.folder / "t.json").write_text(json.dumps({"expectations": [
            {"type": "expect_column_values_to_be_null", "kwargs": {"column": "id", "row_condition": condition}}
            for condition, _ in CONDITIONS]}))
        self.cli("import", "t.json", "-o", "p.assay")
        self.write_csv("t.csv", "", [["id", "kind", "n", "sampled on", "notable"], *ROWS])
        found = self.check("t.csv")
        self.assertEqual([(condition, found[rule["code"]])
                          for (condition, _), rule in zip(CONDITIONS, self.manual_rules()[1:])], CONDITIONS)


unittest.main()

"""Schema exports, the API's JSON and table definitions, in and out."""
import json
import unittest
import zipfile

from reportnet import (BIG_DATA, CLASSIC, ReportnetTest, dataset, field, hex_id, link, object_id, rule, sql_rule, table)


def link_rule(code, name, is_completeness="false"):
    return rule(code, name.split(".")[0], f"isfieldFK(datasetId,'{hex_id(name)}','{hex_id(code)}',{is_completeness})")


def unique_rule(code, subject):
    return rule(code, subject, f"isUniqueConstraint('{hex_id('unique ' + code)}','{hex_id(code)}')")


def dataflow():
    lists = dataset("Lists", [table("sites", [field("code", pk=True), field("country")], "listed", readOnly=True)],
                    [rule("FC1", "listed.code", "isBlank(value)"), unique_rule("TU2", "listed")],
                    {"unique TU2": ["listed.code"]})
    data = dataset("Data", [
        table("sites", [field("id", "NUMBER_INTEGER", pk=True), field("country", "CODELIST", codelistItems=["old"]),
                        link("code", "listed.code", "sites.country", "listed.country", pkMustBeUsed=True),
                        field("note", "TEXTAREA", required=True), field("place", "POINT")], notEmpty=True),
        table("visits", [link("site", "sites.id"), field("day", "DATE")])], [
        rule("TB1", "sites", "isTableEmpty(this)", "BLOCKER"), rule("FC2", "sites.id", "isBlank(value)"),
        rule("FT3", "sites.id", "isNumberInteger(value)"), unique_rule("TU4", "sites"),
        rule("FT5", "sites.country", "isCodelistInsensitive(value,'[DK; SE]')", "WARNING"),
        link_rule("TC6", "sites.code"), link_rule("TO7", "sites.code", "true"),
        rule("FT8", "sites.place", "isGeometry(this)"), rule("FT9", "sites.place", "checkEPSGSRID(this)", "BLOCKER"),
        link_rule("TC10", "visits.site"), unique_rule("TU11", "visits"),
        rule("FC12", "visits.day", "isBlank(value)"),
        rule("FT13", "visits.day", "isDateYYYYMMDD(value)", enabled=False),
        rule("C", "visits", f"checkIntegrityConstraint(this.datasetId,'{hex_id('c')}','{hex_id('C')}')"),
        sql_rule("S", "sites.code", 'select s.record_id, s.code_id from dataset_12."sites" s '
                 "where s.country = '{%R3_COUNTRY_CODE%}' and s.code not in (select code from dataset_11.sites)"),
        sql_rule("W", "visits", "select record_id from dataset_12.visits where false", type="TABLE"),
        sql_rule("U", "visits record", "select nonsense", verified=False)],
        {"unique TU4": ["sites.id"], "unique TU11": ["visits.site", "visits.day"]},
        [{"id": hex_id("c"), "originFields": [hex_id("visits.site")], "referencedFields": [hex_id("sites.id")],
          "isDoubleReferenced": False}])
    data["extintegrations"] = [{"name": "Load", "tool": "FME", "operation": "IMPORT", "externalParameters": {"a": "b"},
                                "internalParameters": {"repository": "R", "processName": "l.fmw",
                                                       "fileExtension": "xls"}},
                               {"name": "Odd", "tool": "OTHER", "operation": "EXPORT"}]
    return lists, data


class Import(ReportnetTest):
    def test_a_dataflow_of_two_datasets(self):
        report = self.import_export(*dataflow())
        for words in "disabled: note required", "FT9 is checked as part of rule FT8", "Odd:", "U: Reportnet found it":
            self.assertIn(words, report)
        self.write_csv("listed.csv", "code country", [["A", "DK"], ["B", "SE"]])
        self.write_csv("sites.csv", "id country code note place",
                       [[1, "DK", "A"], [1, "old", "A"], ["x", "DK", "Z", "", "POINT (1 2)"]])
        self.write_csv("visits.csv", "site day", [[1, "bad"], [1, "bad"], [2, ""]])
        found = self.check("Lists.sites=listed.csv", "Data.sites=sites.csv", "visits.csv",
                           "--set", "R3_COUNTRY_CODE=DK")
        self.assertEqual({code: records for code, records in found.items() if records}, {
            "FT3": [3], "TU4": [1, 2], "FT5": [2], "TC6": [2, 3], "TO7": [0], "FT8": [3], "TC10": [3], "TU11": [1, 2],
            "FC12": [3], "C": [0], "S": [3], "FT13": "disabled", "U": "disabled", "FC3": "disabled"})
        self.assertEqual({f["code"] for f in self.found if f["level"] == "BLOCKER"}, {"FT8"})
        self.assertEqual(self.project()["integrations"][1], {
            "name": "Load", "tool": "fme", "extensions": ["xls"], "repository": "R", "workspace": "l.fmw",
            "parameters": {"a": "b"}})

    def test_a_reference_table_without_rows_passes_nothing(self):
        self.import_export(*dataflow())
        self.write_csv("sites.csv", "id country code note place", [[1, "DK", "A"]])
        found = self.check("Data.sites=sites.csv", "--set", "R3_COUNTRY_CODE=DK")
        self.assertEqual({found[code] for code in ("FC1", "TU2", "TC6", "TO7", "S")}, {"not_run"})

    def test_tables_that_the_export_lacks_wait_for_a_file(self):
        names = {"tableSchemaName": "units", "fieldSchemaName": "symbol"}
        report = self.import_export(dataset("D", [table("t", [link("unit", "far", names=names), field("v")])], [
            link_rule("TC1", "t.unit"),
            sql_rule("L", "t record", 'SELECT a.record_id FROM dataset_11."t" a JOIN (SELECT * FROM dataset_7."limits" '
                     'WHERE "In use" = \'y\') b ON a.unit = b.unit WHERE CAST(v AS NUMERIC) > most'),
            sql_rule("T", "t record", "SELECT a.record_id FROM dataset_11.t a JOIN dataset_8.t b ON a.v = b.v")]),
            profile=BIG_DATA)
        self.assertRegex(report, "units: .*“symbol”")
        self.assertEqual(set(self.fields("limits")), {"In use", "unit", "most"})
        self.write_csv("t.csv", "unit v", [["m", 1], ["m", 9], ["x", 2]])
        self.assertEqual([self.check("D.t=t.csv")[code] for code in ("TC1", "L", "T")], ["not_run"] * 3)
        (self.folder / "units.csv").write_text("symbol;label\nm;metre\n")
        (self.folder / "limits.csv").write_text("unit,most,in use\nm,5,y\nx,0,n\n")
        (self.folder / "old.csv").write_text("v\n1\n")
        found = self.check("D.t=t.csv", "units.csv", "limits.csv", "dataset_8.t=old.csv")
        self.assertEqual([found[code] for code in ("TC1", "L", "T")], [[3], [2], [1]])

    def test_the_api_gives_a_schema_and_rules_apart(self):
        (self.folder / "schema.json").write_text(json.dumps({
            "idDataSetSchema": hex_id("D"), "nameDatasetSchema": "D", "tableSchemas": [{
                "idTableSchema": hex_id("t"), "nameTableSchema": "t", "recordSchema": {"fieldSchema": [
                    {"id": hex_id("a"), "name": "a", "type": "NUMBER_INTEGER", "required": True}]}}]}))
        (self.folder / "rules.json").write_text(json.dumps({"idDatasetSchema": hex_id("D"), "rules": [
            {**rule("T", "a", None, automatic=True, automaticType="FIELD_TYPE"), "referenceId": hex_id("a")},
            {**rule("Q", "a", {"operator": "FIELD_GT", "params": ["VALUE", 0.5]}), "referenceId": hex_id("a")}]}))
        self.write_csv("t.csv", "a b", [["", 1], ["x", 1], [0, 1]])
        self.assertIn("holds no rules", self.cli("import", "schema.json", "-o", "p.assay"))
        self.assertEqual(self.project()["profile"], CLASSIC)
        self.assertEqual(self.check("t.csv"), {"FC1": [1], "FT1": [2]})
        self.cli("import", "rules.json", "schema.json", "-o", "p.assay")
        self.assertEqual(self.check("t.csv"), {"FC1": "disabled", "T": [2], "Q": [3]})
        self.assertIn("Give the schema", self.cli("import", "rules.json", "-o", "p.assay", status=2))

    def test_damaged_files_are_refused(self):
        broken = dataset("D", [table("t", [field("a")])])
        del broken["schema"]["idDataSetSchema"]["counter"]
        self.write_export(broken)
        self.assertIn("four parts", self.cli("import", "export.zip", "-o", "p.assay", status=2))
        self.write_export(dataset("D", [table("t", [field("a")])]) | {"qcrules": {"rules": 1}})
        self.assertIn("D.qcrules is not laid out", self.cli("import", "export.zip", "-o", "p.assay", status=2))
        (self.folder / "schema.json").write_text('{"tableSchemas": [\n')
        self.assertIn("not valid JSON", self.cli("import", "schema.json", "-o", "p.assay", status=2))
        self.assertFalse((self.folder / "p.assay").exists())


SAMPLES = {"name": "Samples", "fields": [
    {"name": "Site", "pk": True, "max_length": 3}, {"name": "Day", "type": "date", "pk": True},
    {"name": "Low", "type": "decimal", "decimals": 1}, {"name": "High", "type": "integer", "max_length": 2},
    {"name": "Ok", "type": "boolean"}, {"name": "Kind", "type": "codelist", "items": ["a", "b"], "description": "=1"},
    {"name": "Until", "type": "date"}]}
ROWS = [["A", "2024-01-01", "1.5", "2", "true", "a", "2024-03-01"], ["a;b", "2024-02-01", "3", "2", "false", "b", ""],
        ["", "", "", "", "", "", "2025-01-01"], ["DROP", "2023-05-05", "-1.25", "100", "", "a", "2024-01-01"],
        ["B", "2024-12-31", "0", "0", "true", "", "2024-01-01"]]
IN_BUILDER = [{"check": "Low <= High"}, {"field": "Low", "check": "Low BETWEEN 0 AND 2"}, {"check": "Kind <> 'a'"},
              {"when": "Low > 1", "check": "Kind IN ('a', 'c')"}, {"check": "NOT (High > 1 OR length(Site) < 1)"},
              {"check": "year(Day) = 2024"}, {"check": "matches(Site, '[A-Z]')"},
              {"expect": "expect_column_values_to_be_between", "with": {"column": "High", "min_value": 1}}]
IN_SQL = [{"check": "Low + High > 4", "field": "Low", "message": "{%Low%} at {%site%}"}, {"check": "Low / High < 1"},
          {"when": "NOT Ok", "check": "upper(Site) LIKE 'B%'"}, {"check": "year(Day) = year(Until)"},
          {"check": "left(Site, 4) NOT IN ('a;b', 'DROP', '')"}, {"check": "High < {%MOST%}"},
          {"check": "CASE WHEN Until IS NULL THEN false ELSE matches(lower(Site), 'a|b') END"},
          {"expect": "expect_column_values_to_match_regex", "with": {"column": "Site", "regex": "^[AB]"}},
          {"sql": 'SELECT s.record_id FROM Samples s WHERE "Kind" = \'a\''}]


class Export(ReportnetTest):
    def entries(self, name):
        with zipfile.ZipFile(self.folder / name) as archive:
            return {entry: archive.read(entry).decode() for entry in archive.namelist()}

    def test_an_imported_dataflow_comes_back_the_same(self):
        self.import_export(*dataflow())
        self.assert_round_trip()
        written = json.loads(self.entries("again.zip")["Data.qcrules"])["rules"]
        self.assertEqual([r["type"] for r in written if r["sqlSentence"]], ["FIELD", "TABLE", "RECORD"])
        self.assertLessEqual(object_id("any").keys(), written[0]["ruleId"].keys())
        self.assertIn("isCodelistInsensitive(value,'[DK; SE]')", [r["whenCondition"] for r in written])

    def test_rules_fail_the_same_records_there(self):
        rules = [{"code": f"{kind}{n}", "table": "Samples", **body}
                 for kind, bodies in (("B", IN_BUILDER), ("S", IN_SQL)) for n, body in enumerate(bodies)]
        self.write_csv("Samples.csv", " ".join(f["name"] for f in SAMPLES["fields"]), ROWS)
        for ours, theirs in ("standard", CLASSIC), (CLASSIC, CLASSIC), (BIG_DATA, BIG_DATA):
            self.write_project("p.assay", [SAMPLES], rules, name="D", profile=ours,
                               parameters={"MOST": {"type": "integer", "default": "2"}})
            report = self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip")
            self.assertIn("MOST is fixed at “2”", report)
            self.cli("import", "out.zip", "-o", "there.assay", "--profile", theirs)
            wanted = self.check("Samples.csv")
            self.assertTrue(all(0 < len(wanted[r["code"]]) < len(ROWS) for r in rules), wanted)
            self.assertEqual(self.check("Samples.csv", project="there.assay"), wanted)
            written = {r["shortCode"]: r["sqlSentence"]
                       for r in json.loads(self.entries("out.zip")["D.qcrules"])["rules"]}
            self.assertEqual([r["code"] for r in rules if written[r["code"]]], [f"S{n}" for n in range(len(IN_SQL))])
            self.assertNotRegex(written["S4"], "DROP|;")
            self.assertIn('dataset_100001."', written["S8"])

    def test_times_with_a_fraction_or_an_offset(self):
        tables = [{"name": "t", "fields": [{"name": "at", "type": "datetime"}]}]
        rules = [{"code": "B", "table": "t", "check": "at < '2024-01-01 00:00:00'"},
                 {"code": "S", "table": "t", "check": "hour(at) = 9"}]
        self.write_csv("t.csv", "at", [["2025-01-01T10:00:00"], ["2025-01-01T10:00:00.5"],
                                       ["2023-12-31T23:30:00-02:00"]])
        self.write_project("p.assay", tables, rules)
        self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip")
        self.cli("import", "out.zip", "-o", "there.assay")
        self.assertEqual(self.check("t.csv", project="there.assay"), {"FT1": [], "B": [1, 2, 3], "S": [1, 2, 3]})

        self.write_project("p.assay", tables, rules, profile=CLASSIC)
        self.assertEqual(self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip").count("S: It becomes"), 1)
        self.cli("import", "out.zip", "-o", "there.assay")
        self.assertEqual((self.check("t.csv")["B"], self.check("t.csv", project="there.assay")["B"]), ([1], [1]))

    def test_a_rule_comes_back_with_its_words_and_without_a_false_warning(self):
        self.write_project("p.assay", [{"name": "t", "fields": [{"name": "a", "type": "integer"}]}], [
            {"table": "t", "when": "a > 1 OR a < 0", "check": "a < 5", "message": "Not in {%YEAR%}"}],
            parameters={"YEAR": {"default": "2026"}})
        self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip")
        self.assertNotIn("Not carried", self.cli("import", "out.zip", "-o", "there.assay"))
        self.assertEqual(self.manual_rules("there.assay")[0]["message"], "Not in 2026")

    def test_a_set_does_not_lose_its_parameter_unsaid(self):
        self.write_project("p.assay", [{"name": "t", "fields": [{"name": "a"}]}], [
            {"code": "SET", "table": "t", "expect": "expect_column_values_to_not_be_in_set",
             "with": {"column": "a", "value_set": ["x", "{%P%}"]}}], parameters={"P": {"default": "y"}})
        self.assertIn("SET: ", self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip"))

    def test_patterns_are_spelt_for_postgresql(self):
        self.write_project("p.assay", [SAMPLES], [{"code": code, "table": "Samples", "check": f"Site ~ '{pattern}'"}
                                                  for code, pattern in (("B", r"\ba\\b"), ("P", r"\p{L}"))])
        self.assertIn("P: It is not exported", self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip"))
        written = json.loads(self.entries("out.zip")["Dataset.qcrules"])["rules"][-1]
        self.assertIn(r"~ '\ya\\b'", written["sqlSentence"])

    def test_patterns_that_java_would_misread_are_not_given_to_it(self):
        rules = [{"code": code, "table": "Samples", "check": f"matches(Site, '{pattern}')"}
                 for code, pattern in (("EDGE", r"a\y.*"), ("CLASS", "[[:alpha:]]+"))]
        self.write_project("p.assay", [SAMPLES], rules, profile="reportnet-big-data")
        report = self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip")
        for code in "EDGE", "CLASS":
            self.assertIn(code + ": It is not exported", report)

    def test_what_reportnet_lacks_is_listed(self):
        self.write_project("p.assay", [{"name": "t", "null_texts": ["NA"], "rows": [["1,5", "x"]], "fields": [
            {"name": "größe"}, {"name": "far", "type": "link",
                                "link": {"project": "o.assay", "table": "a", "field": "b"}}
        ]}], [{"code": "N", "table": "t", "expect": "expect_table_row_count_to_equal", "with": {"value": 1}},
              {"code": "I", "table": "t", "check": "nothing > 1"}, {"code": "P", "check": "1 = 1"}])
        report = self.cli("export", "p.assay", "--to", "reportnet", "-o", "out.zip")
        for words in "N: ", "I: ", "P: ", "t.größe: ", "“far” becomes text", "no value", "Its rows":
            self.assertIn(words, report)
        self.cli("export", "p.assay", "--to", "reportnet-data", "-o", "out.zip")
        self.assertEqual(self.entries("out.zip"), {"t.csv": 'größe,far\n"1,5",x\n'})

    def test_definitions_go_out_and_come_back(self):
        self.write_project("p.assay", [SAMPLES])
        self.cli("export", "p.assay", "--to", "reportnet-definitions", "-o", "out.zip")
        lines = self.entries("out.zip")["Samples.csv"].splitlines()
        self.assertEqual(lines[0], "Field name,PK,Required,ReadOnly,Field description,Field type,Extra information")
        self.assertRegex(lines[6], '^Kind,false,false,false,"? =1"?,CODELIST,"?a;b"?$')
        self.cli("import", "out.zip", "-o", "back.assay")
        self.assertEqual(self.fields("Samples", "back.assay")["Kind"], self.fields("Samples")["Kind"])


unittest.main()

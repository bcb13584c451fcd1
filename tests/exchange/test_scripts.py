"""The exported scripts find what Assay does: test_scripts.py PATH-OF-ASSAY-CLI.

They run on a PostgreSQL of the test's own or, if SPARK_SQL names that program, on a local Spark.
With SCRIPT_FOLDER, the CSV files there are also checked against SCRIPT_PROJECT.
"""
import csv
import json
import os
import random
import re
import shutil
import subprocess
import unittest
from collections import Counter
from pathlib import Path

import postgresql
import query_tables
from command import CLI, CommandTest

SPARK = os.environ.get("SPARK_SQL")

CELLS = {
    "id": ({"pk": True, "type": "integer"}, [*map(str, range(400)), "007", "7.0", "x"]),
    "n": ({"type": "integer", "max_length": 2}, ["1", " 2 ", "-3", "+4", "5.0", "0.8", "1e2", "9" * 19, "n/a", "two"]),
    "x": ({"type": "decimal", "decimals": 2, "max_length": 4, "required": True},
          ["0", "2.50", "-.5", "3.", "0.125", "12345", "1E-2", "1,5", "\u00a02", "-", " "]),
    "ok": ({"type": "boolean"}, ["true", "FALSE", "1", "0", "yes"]),
    "day": ({"type": "date", "formats": ["DD/MM/YYYY", "MM/DD/YYYY"]},
            ["2020-02-29", "2021-02-28", "1900-02-28", "2000-02-29", "13/1/2020", "01/02/2020", "2/2/2020", "soon"]),
    "at": ({"type": "datetime"}, ["2020-01-01T10:00:00Z", "2020-01-01 10:00:00", "2020-01-01", "2020-06-30 23:00:09"]),
    "word": ({"max_length": 4, "replace": {"NY": "New York"}},
             ["a", "Äb", "äB", "it's", "a;b", "50%", "NY", "\\", "x\ny"]),
    "kind": ({"type": "codelist", "items": ["a", "Été"], "ignore_case": True}, ["a", "A", "éTÉ", "b"]),
    "tags": ({"type": "multi_codelist", "items": ["a", "b c"]}, ["a", "a; b c", ";a;;", ";", "a;z", "A", "a,"]),
    "mail": ({"type": "email"}, ["a+b@example.org", "søren@bücher.example", "a@b", "a b@example.org", "x@example.org"]),
    "web": ({"type": "url"}, ["https://example.org/a?b", "example.org", "http://", "no url"]),
    "phone": ({"type": "phone"}, ["+45 12 34 56 78", "(030) 12-34 ext. 5", "12", "call"]),
    "file": ({"type": "attachment", "extensions": ["pdf"]}, ["a.PDF", "a.doc"]),
    "site": ({"type": "link", "link": {"table": "sites", "field": "code", "all_used": True}}, ["1", "02", "4", "x"]),
    "sites": ({"type": "link", "link": {"table": "sites", "field": "name", "multiple": True, "ignore_case": True}},
              ["one", "ONE; two", "one;six", ";"]),
    "near": ({"type": "link", "link": {"table": "sites", "field": "code", "conditions": {"kind": "kind"}}}, ["1", "2"]),
}
SITES = {"name": "sites", "read_only": True, "rows": [["1", "one", "a"], ["2", "Two", ""], ["3", "it's; \\ ${x}", "a"]],
         "fields": [{"name": "code", "type": "integer", "pk": True}, {"name": "name"}, {"name": "kind"}]}
CONDITIONS = [
    "n > 1 OR x IS NULL", "coalesce(n, x, 0) > 1", "(n > 1) IS NOT TRUE", "CASE WHEN ok THEN n ELSE x END < 3",
    "n IS DISTINCT FROM x", "greatest(n, x) > 2", "x * x * n <> 6.25", "x / n < 0.5",
    "length(kind) > 0", "kind = 'Été'",
    "word IN ('a', '')", "word < 'b'", "upper(word) <> 'ÄB'", "word ILIKE 'ä_'", "word LIKE '%\\%'",
    "word !~ '\\bs$'",
    "matches(word, '\\w.?|[^[:alpha:]]+')", "matches(word, '(?i)\\p{Lu}B')",
    "concat(word, n, day) ~ '2'",
    "day + n % 50 > '2020-03-01'", "year(day) >= {%YEAR%}", "day < current_date - 9000",
    "at - day < INTERVAL '10 days'",
    "hour(at) = 10", "isnumeric(word) OR ok", "CAST(x AS text) <> '2.5'", "(n = 1 AND ok) IS NULL",
]
EXPECTATIONS = [
    ("column_values_to_be_between", {"column": "x", "min_value": 0, "mostly": 0.95}),
    ("column_values_to_be_between", {"column": "x", "min_value": 0, "mostly": 0.5}),
    ("column_values_to_not_be_null", {"column": "n"}), ("column_values_to_be_unique", {"column": "id", "mostly": 0.9}),
    ("column_values_to_be_of_type", {"column": "word", "type_": "integer"}),
    ("column_pair_values_to_be_equal", {"column_A": "n", "column_B": "x"}),
    ("compound_columns_to_be_unique", {"column_list": ["n", "word", "ok"], "ignore_row_if": "any_value_is_missing"}),
    ("table_row_count_to_equal", {"value": 300}),
    ("column_max_to_be_between", {"column": "day", "max_value": "2021-01-01"}),
    ("column_mean_to_be_between", {"column": "x", "max_value": 0}),
    ("column_stdev_to_be_between", {"column": "x", "max_value": 9}),
    ("column_sum_to_be_between", {"column": "n", "min_value": 1}),
    ("column_median_to_be_between", {"column": "n", "min_value": 2, "max_value": 2}),
    ("column_unique_value_count_to_be_between", {"column": "kind", "max_value": 2}),
    ("column_proportion_of_non_null_values_to_be_between", {"column": "n", "min_value": 0.8}),
    ("column_distinct_values_to_equal_set", {"column": "kind", "value_set": ["a", "Été"]}),
    ("column_distinct_values_to_be_in_set", {"column": "n", "value_set": [1, 2]}),
]


class Scripts(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.psql = None if SPARK else staticmethod(cls.enterClassContext(postgresql.server()))

    def run_on_postgresql(self, tables, script):
        self.psql("DROP SCHEMA public CASCADE; CREATE SCHEMA public;")
        for table, header in tables.items():
            self.psql(postgresql.load(table, dict.fromkeys(header, "text"), self.folder / f"{table}.csv"))
        self.psql(script)
        return self.psql("SELECT to_json(t) FROM assay_rules AS t; SELECT to_json(t) FROM assay_findings AS t")

    def run_on_spark(self, tables, script):
        loading = ""
        for table in tables:
            with open(self.folder / f"{table}.csv", newline="") as file:
                rows = [json.dumps({"record_id": record, **row}) for record, row in enumerate(csv.DictReader(file), 1)]
            (self.folder / f"{table}.json").write_text("\n".join(rows))
            loading += f"CREATE TEMPORARY VIEW {table} USING json OPTIONS (path '{table}.json');\n"
        showing = "SELECT to_json(struct(*)) FROM assay_rules;\nSELECT to_json(struct(*)) FROM assay_findings;\n"
        (self.folder / "all.sql").write_text(loading + script + showing)
        settings = ["spark.sql.shuffle.partitions=2", "spark.ui.enabled=false", "spark.driver.memory=3g",
                    "spark.sql.catalogImplementation=in-memory", "spark.driver.bindAddress=127.0.0.1",
                    "spark.driver.host=127.0.0.1", "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1"]
        done = subprocess.run([SPARK, "--master", "local[2]", *(f"--conf={setting}" for setting in settings),
                               "-f", "all.sql"], cwd=self.folder, capture_output=True, text=True,
                              env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"})
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        return done.stdout

    def run_script(self, *options):
        """The rules in order, and the findings."""
        self.cli("export", "p.assay", "--to", "spark" if SPARK else "postgresql", "-o", "rules.sql", *options)
        tables = {}
        for path in self.folder.glob("*.csv"):
            with open(path, newline="") as file:
                tables[path.stem] = next(csv.reader(file))
        run = self.run_on_spark if SPARK else self.run_on_postgresql
        printed = run(tables, (self.folder / "rules.sql").read_text())
        rows = [json.loads(line) for line in printed.split("\n") if line.startswith("{")]
        return (sorted((row for row in rows if "status" in row), key=lambda row: row["rule_id"]),
                [row for row in rows if "status" not in row])

    def compare(self, *options, shown=lambda finding: None):
        """Holds the script to Assay's counts and records, and returns the rules that it did not run."""
        rules, findings = self.run_script(*options)
        done = subprocess.run([CLI, "validate", "p.assay", *self.folder.glob("*.csv"), "--format", "json", "--findings",
                               "found.out", *options], cwd=self.folder, capture_output=True, text=True)
        ours = [rule for rule in json.loads(done.stdout)["rules"] if rule["kind"] not in ("column", "structure")]
        with open(self.folder / "found.out", newline="", encoding="utf-8-sig") as file:
            found = list(csv.DictReader(file))
        self.assertTrue(found)
        self.assertEqual([rule["code"] for rule in rules], [rule["code"] for rule in ours])
        wanted, got = {}, {}
        for into, listed in ((wanted, found), (got, findings)):
            for finding in listed:
                record = int(finding.get("record") or finding.get("record_id") or 0)
                into.setdefault(finding["code"], Counter())[record, shown(finding)] += 1
        for theirs, own in zip(rules, ours):
            if theirs["status"] != "not_run":
                with self.subTest(code=own["code"], field=own.get("field"), message=own["message"]):
                    a, b = wanted.get(own["code"], Counter()), got.get(own["code"], Counter())
                    self.assertEqual((list(a - b)[:5], list(b - a)[:5]), ([], []))
                    self.assertEqual((theirs["status"], theirs["failures"]), (own["status"], own.get("failures", 0)))
        return {rule["code"]: rule["reason"] for rule in rules if rule["status"] == "not_run"}

    def write_cells(self, n_records, rules, **more):
        choose = random.Random(9).choice
        self.write_csv("t.csv", " ".join(CELLS),
                       ([choose([*values, ""]) for _, values in CELLS.values()] for _ in range(n_records)))
        fields = [{"name": name, **field} for name, (field, _) in CELLS.items()]
        table = {"name": "t", "mandatory": True, "null_texts": ["n/a"], "fields": fields}
        self.write_project("p.assay", [table, SITES],
                           [{"code": f"R{number}", "table": "t", **rule} for number, rule in enumerate(rules)],
                           parameters={"YEAR": {"type": "integer", "default": "1"}}, **more)

    def test_every_kind_of_rule_on_untidy_cells(self):
        rules = [*({"check": check} for check in CONDITIONS), {"when": "ok", "check": "n <> 2"},
                 *({"expect": f"expect_{name}", "with": arguments} for name, arguments in EXPECTATIONS),
                 {"unique": ["n", "kind", "day"]}, {"check": "false", "enabled": False}, {"check": "nope > 1"},
                 {"compare": {"table": "sites", "fields": {"n": "code", "kind": "kind"}, "both_ways": True}},
                 {"table": None, "check": "{%YEAR%} > 3000"},
                 {"sql": "SELECT t.record_id FROM t LEFT JOIN sites ON t.n = sites.code WHERE name IS NULL OR x = 2.5"}]
        for profile in ["standard"] if SPARK else ["standard", "reportnet-classic", "reportnet-big-data"]:
            with self.subTest(profile):
                self.write_cells(300, rules, profile=profile)
                self.assertEqual(self.compare("--set", "YEAR=2020"), {})

    def test_queries_give_the_same_rows(self):
        query_tables.write(self.folder)
        project = self.project()
        project["rules"] = [{"code": f"Q{number}", "table": "m", "message": query, "sql": query}
                            for number, query in enumerate(query_tables.queries())]
        (self.folder / "p.assay").write_text(json.dumps(project))
        not_run = self.compare(shown=lambda finding: re.sub("^'(?=[-+=@])", "", finding.get("value") or ""))
        self.assertLess(len(not_run), len(project["rules"]) / (4 if SPARK else 8), not_run)

    def test_a_hundred_thousand_records(self):
        numbers = random.Random(3)
        self.write_csv("sites.csv", "code", ([f"S{code}"] for code in range(1000)))
        self.write_csv("t.csv", "id site day x mail", (
            [numbers.randrange(10**7), f"S{numbers.randrange(1010)}",
             f"2021-{numbers.randint(1, 12):02}-{numbers.randint(1, 31):02}",
             f"{numbers.gauss(50, 20):.3f}", f"lab{record}@example{'.org' * (record % 500 > 0)}"]
            for record in range(100_000)))
        self.write_project("p.assay", [
            {"name": "sites", "fields": [{"name": "code", "pk": True}]},
            {"name": "t", "fields": [{"name": "id", "type": "integer", "pk": True}, {"name": "day", "type": "date"},
                                     {"name": "site", "type": "link", "link": {"table": "sites", "field": "code"}},
                                     {"name": "x", "type": "decimal"}, {"name": "mail", "type": "email"}]}],
            [{"code": "A", "table": "t", "check": "x BETWEEN 0 AND 100"},
             {"code": "B", "table": "t", "unique": ["site", "day"]},
             {"code": "C", "table": "t", "sql": "SELECT site FROM t GROUP BY site HAVING avg(x) > 54"}])
        self.assertEqual(self.compare(), {})

    def test_what_cannot_be_expressed_is_not_run(self):
        odd = "a\"`'; DROP TABLE t; --"
        with open(self.folder / "t.csv", "w", newline="") as file:
            csv.writer(file).writerows([[odd, "place", "x"], ["it's", "POINT (1 2)", "NaN"], ["", "", "1"]])
        self.write_project("p.assay", [{"name": "t", "fields": [
            {"name": odd, "required": True}, {"name": "place", "type": "point"},
            {"name": "x", "type": "decimal"}]}], [
            {"code": odd, "table": "t", "check": "place IS NULL"},
            {"code": "GROUP", "table": "t", "sql": "SELECT record_id FROM t WHERE place ~ '(.)\\1'"},
            {"code": "AREA", "table": "t", "sql": "SELECT record_id FROM t WHERE st_area(place) > 1"},
            {"code": "SAY", "table": "t", "message": "\\'; ${x} :y\n-- {%place%}", "check": "false"},
            {"code": "NAN", "table": "t", "check": "x > 0"}], profile="reportnet-classic")
        not_run = self.compare(shown=lambda finding: finding["message"])
        self.assertIn("the pattern “(.)\\1”", not_run["GROUP"])
        self.assertIn("st_area", not_run["AREA"])
        self.assertIn("A cell of “x”", not_run["NAN"])
        self.assertNotIn("SAY", not_run)

    def test_no_table_of_the_users_is_dropped(self):
        self.write_project("p.assay", [{"name": "Assay_findings", "fields": [{"name": "a"}]}])
        self.assertIn("Rename table", self.cli("export", "p.assay", "--to", "postgresql", "-o", "rules.sql", status=2))

    if "SCRIPT_FOLDER" in os.environ:
        def test_given_data(self):
            for path in Path(os.environ["SCRIPT_FOLDER"]).glob("*.csv"):
                shutil.copy(path, self.folder)
            shutil.copy(os.environ["SCRIPT_PROJECT"], self.folder / "p.assay")
            self.assertEqual(self.compare(), {})


unittest.main()

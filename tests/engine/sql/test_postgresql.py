"""Assay and PostgreSQL return the same rows: test_postgresql.py PATH-OF-ASSAY-CLI PATH-OF-ANSWER."""
import csv
import json
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from decimal import Decimal
from pathlib import Path

import postgresql
import query_tables

CLI = Path(sys.argv.pop(1)).resolve()
ANSWER = Path(sys.argv.pop(1)).resolve()
TYPES = {"text": "text", "integer": "numeric", "decimal": "numeric", "boolean": "boolean", "date": "date",
         "datetime": "timestamp"}


def plain(value):
    """What both spell in their own ways, in one."""
    if isinstance(value, bool):
        return str(value).lower()
    if value is not None and re.fullmatch(r"-?\d+(\.\d+)?(E-\d+)?", str(value)):
        return Decimal(value)
    return value and re.sub(r"(?<=\d)T(?=\d\d:)", " ", value.removesuffix("+00:00"))


def bag(rows):
    return Counter(tuple(map(plain, row)) for row in rows)


class Agreement(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.psql = staticmethod(cls.enterClassContext(postgresql.server()))

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.tables = query_tables.write(self.folder)

    def run_program(self, *command, **options):
        return subprocess.run([*command, "m.csv", "s.csv"], cwd=self.folder, stdout=subprocess.PIPE, text=True,
                              **options).stdout

    def ask_postgresql(self, queries):
        for name, fields in self.tables.items():
            types = {field: TYPES[kind] for field, kind in fields.items()}
            self.psql(postgresql.load(name, types, self.folder / f"{name}.csv"))
        printed = self.psql("SET jit = off;" + "".join(
            f"SELECT array_to_json(ARRAY(SELECT whole FROM ({query.rstrip(';')}\n) AS whole));" for query in queries))
        return [bag(json.loads(line, parse_float=Decimal, object_pairs_hook=lambda pairs: [p[1] for p in pairs]))
                for line in printed.splitlines()]

    def find_records(self, queries):
        """What each finds as a rule, which may take a way of its own through the engine."""
        project = json.loads((self.folder / "p.assay").read_text())
        project["rules"] = [{"code": str(place), "table": "m", "sql": query} for place, query in enumerate(queries)]
        (self.folder / "rules.assay").write_text(json.dumps(project))
        summary = json.loads(self.run_program(CLI, "validate", "rules.assay", "--format=json", "--findings=found"))
        self.assertEqual([rule for rule in summary["rules"] if "reason" in rule], [])
        with open(self.folder / "found", newline="", encoding="utf-8-sig") as file:
            found = list(csv.DictReader(file))
        return [bag([finding["record"] or None] for finding in found if finding["code"] == rule["code"])
                for rule in project["rules"]]

    def compare(self):
        queries = query_tables.queries()
        self.assertGreaterEqual(len(queries), 100)
        theirs = dict(zip(queries, self.ask_postgresql(queries), strict=True))
        answers = self.run_program(ANSWER, "p.assay", input="\n".join(queries), check=True).splitlines()
        for query, answer in zip(queries, answers, strict=True):
            for way, rows in json.loads(answer).items():
                with self.subTest(query, way=way):
                    self.assertIsInstance(rows, list)
                    self.assertEqual((bag(rows) - theirs[query], theirs[query] - bag(rows)), ({}, {}))

        rules = [query for query in queries if re.match(r"SELECT (m\.)?record_id FROM", query)]
        for query, records in zip(rules, self.find_records(rules), strict=True):
            with self.subTest(query, way="rule"):
                self.assertEqual(set(records), set(theirs[query]))

    def empty(self, name):
        (self.folder / name).write_text((self.folder / name).read_text().splitlines(keepends=True)[0])

    def test_every_query_gives_the_same_rows(self):
        self.compare()

    def test_without_measurements(self):
        self.empty("m.csv")
        self.compare()

    def test_without_sites(self):
        self.empty("s.csv")
        self.compare()


unittest.main()

"""assay-cli suggest, offline: test_suggest.py PATH-OF-ASSAY-CLI."""
import random
import re
import unittest
import zipfile
from datetime import date, timedelta

import openpyxl

from command import CommandTest

FILES = ["orders.csv", "shops.csv"]


class Suggest(CommandTest):
    def write_year(self, year, count=3000, faults=True):
        rng = random.Random(year)
        shops = [[n, f"Shop number {n}", f"{rng.randrange(9999):04d}"] for n in range(1, 81)]
        orders = []
        for n in range(count):
            placed = date(year, 1, 1) + timedelta(rng.randrange(365))
            status = rng.choice(["open", "sent", "sent", "returned"])
            orders.append([f"O-{year}{n:06d}", rng.choice(shops)[0], placed, placed + timedelta(rng.randrange(20)),
                           status, rng.randint(1, 9), f"{rng.lognormvariate(3, 1):.2f}",
                           f"Reason {rng.randrange(999)}" if status == "returned" or rng.random() < 0.05 else ""])
        if faults:
            orders[5][0] = orders[4][0]
            orders[10][1], orders[20][2], orders[30][4], orders[40][6] = 999, "soon", "snet", "-5"
        self.write_csv("shops.csv", "id name post", shops)
        self.write_csv("orders.csv", "order_id shop_id placed due status items price reason", orders)

    def test_it_finds_the_design_in_spite_of_faults(self):
        self.write_year(2024)
        listing = self.cli("suggest", *FILES, "-o", "p.assay")
        orders, shops = self.fields("orders"), self.fields("shops")
        self.assertIn("order_id is the key (true for 2998 of 3000 records)", listing)
        self.assertTrue(orders["order_id"]["pk"] and shops["id"]["pk"])
        self.assertEqual(orders["shop_id"]["link"], {"table": "shops", "field": "id", "label": "name"})
        self.assertEqual(orders["status"]["items"], ["open", "returned", "sent"])
        self.assertEqual([orders[name].get("type") for name in ("placed", "items", "price", "reason")],
                         ["date", "integer", "decimal", None])
        self.assertNotIn("type", shops["post"])
        self.assertNotIn("required", orders["reason"])
        conditions = {(rule.get("when"), rule["check"]) for rule in self.manual_rules() if "check" in rule}
        self.assertLessEqual({(None, "due >= placed"), ("status = 'returned'", "reason IS NOT NULL"),
                              (None, r"matches(order_id, '[A-Z]-\d+')")}, conditions)
        self.assertLess(len(conditions), 8)

        findings = self.findings(*FILES)
        self.assertEqual({finding["level"] for finding in findings}, {"WARNING"})
        self.assertEqual({int(finding["record"]) for finding in findings}, {5, 6, 11, 21, 31, 41})
        self.write_year(2025, faults=False)
        self.assertLess(len(self.findings(*FILES)), 3)

    def test_rare_values_count_and_threads_do_not(self):
        rows = [[n // 400, n % 400, n % 1000, 100 + n % 900] for n in range(200_000)]
        rows[123_456][2:] = ["0.5", "007"]
        self.write_csv("t.csv", "site_id day amount parcel", rows)
        self.assertEqual(self.cli("suggest", "t.csv", "--threads", "1", "-o", "p.assay"),
                         self.cli("suggest", "t.csv", "--threads", "5", "-o", "p.assay"))
        fields = self.fields("t")
        self.assertEqual([(field.get("type"), field.get("pk")) for field in fields.values()],
                         [("integer", True), ("integer", True), ("decimal", None), (None, None)])

    def test_files_as_people_save_them(self):
        rows = [[f"{10 + n % 19}.0{1 + n % 9}.2024", f"0{1 + n % 9}/02/2024", "NA" if n % 4 == 0 else f"{n},5",
                 "", 1, 2] for n in range(40)]
        self.write_csv("t.csv", "day unsure level empty twice Twice", rows, delimiter=";")
        listing = self.cli("suggest", "t.csv", "-o", "p.assay")
        self.assertIn("“unsure” could be dates as DD/MM/YYYY or as MM/DD/YYYY", listing)
        self.assertIn("2 columns without a name of their own got no field", listing)
        fields = self.fields("t")
        self.assertEqual(list(fields), ["day", "unsure", "level", "empty"])
        self.assertEqual((fields["day"]["formats"], fields["level"]["type"]), (["DD.MM.YYYY"], "decimal"))
        self.assertEqual(self.project()["tables"][0]["null_texts"], ["NA"])
        self.assertEqual(self.findings("t.csv"), [])

    def test_each_sheet_and_member_is_a_table(self):
        for name, sheets in {"book": ["sites", "visits"], "staff": ["Tabelle1"], "export 7": ["rooms"]}.items():
            book = openpyxl.Workbook()
            for title in sheets:
                book.create_sheet(title).append(["id", title + " name"])
                book[title].append([1, "x"])
            book.create_sheet("lists").append(["a", "b"])
            book["lists"].sheet_state = "hidden"
            book.save(self.folder / f"{name}.xlsx")
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            for name in ("in/a.csv", "b.csv", "read me.pdf"):
                archive.writestr(name, "id,n\n1,2\n")
        files = ["book.xlsx", "staff.xlsx", "export 7.xlsx", "all.zip"]
        self.cli("suggest", *files, "-o", "p.assay")
        self.assertCountEqual([table["name"] for table in self.project()["tables"]],
                              ["sites", "visits", "staff", "rooms", "a", "b"])
        self.assertEqual(self.cli("validate", "p.assay", *files).count(": 1 record"), 6)

    def test_each_can_be_accepted_alone(self):
        self.write_year(2024, count=400, faults=False)
        numbers = re.findall(r"^ *(\d+) ", self.cli("suggest", *FILES), re.M)
        self.assertGreater(len(numbers), 15)
        for number in numbers:
            self.cli("suggest", *FILES, "--accept", number, "-o", "p.assay")
            self.assertEqual(self.findings(*FILES), [])
        self.assertIn("from 1 to", self.cli("suggest", *FILES, "--accept", "999", status=2))

    def test_a_project_keeps_what_it_says(self):
        self.write_year(2024)
        own = {"code": "OWN", "table": "orders", "level": "BLOCKER", "check": "length(items) = 1"}
        self.write_project("p.assay", [{"name": "orders", "fields": [
            {"name": "order_id", "required": True}, {"name": "items"}, {"name": "price", "type": "decimal"}]}], [own])
        self.cli("suggest", "orders.csv", "--project", "p.assay", "-o", "p.assay")
        self.assertIn(own, self.manual_rules())
        self.assertEqual(self.fields("orders")["items"], {"required": True})
        required, = (rule for rule in self.project()["rules"]
                     if rule.get("automatic") == "required" and rule["field"] == "order_id")
        self.assertNotIn("level", required)
        self.assertIn("nothing to suggest", self.cli("suggest", "orders.csv", "--project", "p.assay"))

    def test_it_overwrites_no_data(self):
        self.write_year(2024, count=50)
        self.assertIn("is an input", self.cli("suggest", "shops.csv", "-o", "shops.csv", status=2))
        self.assertIn("is no project", self.cli("suggest", "-o", *FILES, status=2))


unittest.main()

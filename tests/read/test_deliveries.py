"""Which sheet, member or file goes to which table."""
import contextlib
import gzip
import json
import sqlite3
import struct
import unittest
import zipfile

from reading import SAMPLES, ReadingTest
from workbooks import archive, workbook


class Deliveries(ReadingTest):
    def setUp(self):
        super().setUp()
        self.write_project("p.assay", [{"name": "sites", "fields": [{"name": "code"}]},
                                       {"name": "visits", "fields": [{"name": "day"}]}])

    def records(self, *arguments, **options):
        summary = json.loads(self.cli("validate", "p.assay", *arguments, "--format", "json", **options))
        self.notices = "\n".join(summary["notices"])
        return [table["records"] for table in summary["tables"]]

    def test_sheets_go_by_name_and_the_others_are_listed(self):
        self.put("all.xlsx", workbook(Notes=[["x"]], VISITS=[["day"], [1], [2]], Sites=[["code"], [1]]))
        self.assertEqual(self.records("all.xlsx"), [1, 2])
        self.assertIn("“Notes” was skipped", self.notices)

    def test_a_workbook_named_after_a_table_gives_its_only_fitting_sheet(self):
        self.assertEqual(self.records(self.put("sites.xlsx", workbook(a=[["x"]], b=[["code"], [1]]))), [1, 0])
        self.put("sites.xlsx", workbook(a=[["code"], [1]], b=[["code"], [1], [2]]))
        self.assertIn("Any of “a”, “b”", self.cli("validate", "p.assay", "sites.xlsx", status=2))
        self.assertEqual(self.records("sites=sites.xlsx#b"), [2, 0])

    def test_archives_and_folders(self):
        members = {"Sites.csv.gz": gzip.compress(b"code\n1\n") + gzip.compress(b"2\n"), "readme.pdf": "%PDF-",
                   "book.xlsx": workbook(visits=[["day"], [1]]), "._sites.csv": "\0", "~$book.xlsx": "\0"}
        for name, contents in members.items():
            self.put(f"folder/{name}", contents)
        packed = {f"a\\b/{name}": contents for name, contents in members.items()}
        for path in ("folder", self.put("a.zip", archive(packed)),
                     self.put("b.zip", archive(packed, zipfile.ZIP_BZIP2)),
                     self.put("c.zip", archive({"inner.zip": archive(packed, zipfile.ZIP_STORED)}))):
            with self.subTest(path):
                self.assertEqual(self.records(path), [2, 1])
                self.assertRegex(self.notices, r"\A.*readme.pdf was skipped.*\Z")

    def test_a_member_with_a_tables_name_is_never_skipped_for_its_extension(self):
        for name in "VISITS.TXT", "visits.dat", "visits", "visits.csv.csv":
            with self.subTest(name):
                self.put("a.zip", archive({"sites.csv": "code\n1\n", "sites.pdf": "%PDF-", name: "day\n1\n2\n"}))
                self.assertEqual(self.records("a.zip"), [1, 2])
                self.assertIn("sites.pdf was skipped", self.notices)
        self.put("in/sites.csv", "code\n1\n")
        self.put("in/visits.parquet/part-0.parquet", "")
        self.assertIn("visits.parquet: This is a folder", self.cli("validate", "p.assay", "in", status=2))

    def test_an_output_is_never_another_format_than_its_name_says(self):
        for option, name in ("--output", "clean.xlsx"), ("--output", "clean.csv"), ("--findings", "found.xlsx"):
            self.assertIn(f"not “{name}”", self.cli("validate", "p.assay", "--empty", "sites", option, name, status=2))

    def test_no_data_at_all_is_not_ready(self):
        self.assertIn("No table was given any data", self.cli("validate", "p.assay", "--output", "out", status=3))
        self.assertFalse((self.folder / "out").exists())
        self.assertIn("1 table was given no data", self.cli("validate", "p.assay", "--empty", "sites").splitlines()[0])

    def test_the_verdict_says_what_to_upload_to_reportnet(self):
        self.write_project("p.assay", [{"name": "t", "fields": [{"name": "a"}]}], profile="reportnet-classic")
        self.put("t.json", "[]")
        self.assertIn("Upload the clean export", self.cli("validate", "p.assay", "t.json").splitlines()[0])

    def test_a_geopackage_gives_wkt(self):
        self.write_table({"name": "geom", "type": "point"})
        with contextlib.closing(sqlite3.connect(self.folder / "map.gpkg")) as database, database:
            database.execute("CREATE TABLE t (geom POINT)")
            database.executemany("INSERT INTO t VALUES (?)", [
                [b"GP\0\1" + struct.pack("<ibidd", 4326, 1, 1, 12.5, 55.7)], [struct.pack("<bidd", 1, 1, 0, 0)],
                ["POINT(1 2)"]])
        self.cli("validate", "p.assay", "map.gpkg", "--output", "out")
        self.assertEqual(self.read("out/t.csv")[1:], [["SRID=4326;POINT (12.5 55.7)"], ["POINT (0 0)"], ["POINT(1 2)"]])

    def test_a_members_name_is_never_a_path(self):
        self.put("in/a.zip", archive({"../sites.csv": "code\n1\n", f"{self.folder}/visits.csv": "day\n"}))
        self.assertEqual(self.records("in/a.zip"), [1, 0])
        self.assertCountEqual([path.name for path in self.folder.rglob("*")], ["in", "a.zip", "p.assay"])

    def test_reports_do_not_show_the_folders_of_an_absolute_path(self):
        self.put("in/sites.csv", "code,other\n1,2\n")
        for path, name in ("in/sites.csv", "sites.csv"), ("in", "in/sites.csv"), ("in/", "in/sites.csv"):
            self.records(f"{self.folder}/{path}")
            self.assertTrue(self.notices.startswith(f"{name}: "), self.notices)

    def test_data_is_given_once_and_goes_somewhere(self):
        self.put("a.zip", archive({"1/sites.csv": "code\n", "2/sites.json": "[]"}))
        self.assertIn("already gets its data", self.cli("validate", "p.assay", "a.zip", status=2))
        self.put("a.zip", archive({"places.csv": "code\n", "b.csv": ""}))
        self.assertIn("It has “places.csv”", self.cli("validate", "p.assay", "a.zip", status=2))

    def test_standard_input(self):
        for contents in b"code\n1\n", b'{"code": 1}', gzip.compress(b"code\n1\n"), workbook(a=[["code"], [1]]):
            with open(self.folder / self.put("piped", contents)) as piped:
                self.assertEqual(self.records("sites=-", stdin=piped), [1, 0])
        with open(SAMPLES / "nested.parquet") as piped:
            self.assertIn("Ribe", self.cli("read", "-", stdin=piped))
        self.assertIn("TABLE=-", self.cli("validate", "p.assay", "-", input="code\n", status=2))

    def test_a_sample_is_incomplete_in_every_format(self):
        for path in (self.put("sites.xlsx", workbook(sites=[["code"], *([n] for n in range(300))])),
                     self.put("sites.jsonl", '{"code": 1}\n' * 300)):
            self.assertEqual(self.records(path, "--sample", "5", status=3), [5, 0])

    def test_a_prefilled_table_has_one_file(self):
        self.write_table("a", source="lists")
        self.put("lists/t.csv", "a\n1\n")
        self.put("lists/t.json", '{"a": 2}')
        self.assertIn("already gets its data from lists/t.csv", self.cli("validate", "p.assay", status=2))


if __name__ == "__main__":
    unittest.main()

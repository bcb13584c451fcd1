"""Parquet, JSON and SQLite, and that the same cells give the same findings in every format."""
import csv
import datetime
import gzip
import json
import sqlite3
import unittest
from contextlib import closing

import openpyxl
import xlwt

from reading import SAMPLES, ReadingTest
from workbooks import archive

with open(SAMPLES / "cells.csv", newline="", encoding="utf-8") as sample:
    NAMES, *CELLS = csv.reader(sample)


class SameFindings(ReadingTest):
    def write_everywhere(self, names, records):
        """Gives the files' names. Values keep their types where the format has them."""
        def plain(value):
            return value.isoformat() if isinstance(value, datetime.date) else value

        book, old_book = openpyxl.Workbook(), xlwt.Workbook()
        old_sheet, styles = old_book.add_sheet("t"), [xlwt.easyxf(), xlwt.easyxf(num_format_str="D-MMM")]
        for r, row in enumerate([names, *records]):
            book.active.append(row)
            for c, value in enumerate(row):
                old_sheet.write(r, c, value, styles[isinstance(value, datetime.date)])
        book.save(self.folder / "t.xlsx")
        old_book.save(self.folder / "t.xls")

        records = [[plain(value) for value in row] for row in records]
        self.write_csv("t.csv", " ".join(names), records)
        objects = [dict(zip(names, row)) for row in records]
        with closing(sqlite3.connect(self.folder / "t.sqlite")) as database, database:
            database.execute(f"CREATE TABLE t({', '.join(names)})")
            database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", records)
        lines = "\n".join(map(json.dumps, objects))
        return ["t.xlsx", "t.xls", "t.sqlite", self.put("t.json", json.dumps(objects, indent=1)),
                self.put("t.jsonl", lines), self.put("t.jsonl.gz", gzip.compress(lines.encode())),
                *(self.put(f"{name}.zip", archive({f"in/{name}": (self.folder / name).read_bytes()}))
                  for name in ("t.csv", "t.xlsx", "t.xls", "t.sqlite"))]

    def assert_same(self, plain, others, kinds):
        keys = "kind", "field", "record", "value", "message"
        wanted = self.brief(f"t={plain}", keys=keys)
        self.assertEqual({found[0] for found in wanted}, kinds)
        for other in others:
            for threads in "1", "3":
                with self.subTest(other=other, threads=threads):
                    self.assertEqual(self.brief(f"t={other}", "--threads", threads, keys=keys), wanted)

    def test_workbooks_json_databases_and_archives(self):
        self.write_table({"name": "id", "pk": True}, {"name": "n", "type": "integer", "max_length": 3},
                         {"name": "x", "type": "decimal", "decimals": 2}, {"name": "day", "type": "date"},
                         {"name": "kind", "type": "codelist", "items": ["1", "a"], "required": True}, null_texts=["-"])
        records = [["007", 1, 0.1, datetime.date(2024, 2, 29), 1], [7, 1.5, 1.005, "2023-02-29", " a "],
                   ["7", 1000, "-", "1/2/2024", ""], [None, "x", "n/a", None, "A"], ["é", -3, 2.25, 45000, "-"]]
        self.assert_same("t.csv", self.write_everywhere(["id", "n", "x", "day", "kind"], records * 250),
                         {"key", "required", "type", "size"})

    def test_line_breaks_inside_a_cell_stay_as_they_are(self):
        self.write_table({"name": "a", "max_length": 3})
        self.put("t.csv", b'a\r\n"x\r\ny"\r\n"x\ny"\r\n"x\ryz"\r\n')
        self.put("t.json", json.dumps([{"a": cell} for cell in ["x\r\ny", "x\ny", "x\ryz"]]))
        self.assertEqual(self.brief("t.csv", keys=["record"]), [("1",), ("3",)])
        self.assert_same("t.csv", ["t.json"], {"size"})

    def test_parquet(self):
        self.write_table({"name": "id", "type": "integer", "pk": True}, {"name": "unsigned", "type": "integer"},
                         {"name": "price", "type": "decimal", "decimals": 1}, {"name": "flag", "type": "boolean"},
                         {"name": "day", "type": "date"}, {"name": "moment", "type": "datetime"},
                         {"name": "word", "max_length": 7}, {"name": "double", "type": "integer"})
        self.assert_same(SAMPLES / "cells.csv", SAMPLES.glob("cells-*.parquet"), {"required", "type", "size"})

    def test_stored_values_are_spelt_as_their_fields_expect(self):
        self.write_table({"name": "day", "type": "date"}, {"name": "moment", "type": "datetime"},
                         {"name": "x", "type": "decimal"})
        book = openpyxl.Workbook()
        for row in (["day", "moment", "x"], [datetime.datetime(2024, 1, 2), datetime.date(2024, 1, 2), 1.5],
                    [datetime.datetime(2024, 1, 2, 3), None, "2,5"]):
            book.active.append(row)
        book.save(self.folder / "t.xlsx")
        self.assertEqual(self.brief("t.xlsx", "--decimal", ","), [("type", "day", "3")])

        links = [{"name": name, "type": "link", "link": {"table": "t", "field": name}}
                 for name in ("day", "moment", "x")]
        self.write_project("p.assay", [{**self.project()["tables"][0], "source": "t.xlsx", "read_only": True},
                                       {"name": "u", "fields": links}])
        book.active.delete_rows(3)
        book.save(self.folder / "t.xlsx")
        self.assertEqual(self.brief("u=t.xlsx", "--decimal", ",", status=0), [])


class Parquet(ReadingTest):
    def test_every_encoding_and_codec(self):
        paths = sorted(SAMPLES.glob("cells-*.parquet"))
        self.assertEqual(len(paths), 6)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(self.read(path), [NAMES, *CELLS])

    def test_wide_integers_and_intervals(self):
        self.assertEqual(self.read(SAMPLES / "int128.parquet"), [
            ["signed", "in.n", "unsigned"], ["16", "16", "0"], ["-2", "-2", "2"], ["", "", str(2 ** 64)],
            [str(-2 ** 127), str(-2 ** 127), str(2 ** 128 - 1)]])
        self.assertEqual(self.read(SAMPLES / "intervals.parquet"),
                         [["span"], ["P14M2DT3.500S"], ["PT0S"], ["P1D"], ["PT7200S"]])

    def test_structs_have_dotted_names_and_lists_are_explained(self):
        path = SAMPLES / "nested.parquet"
        self.assertEqual(self.read(path), [["site.name", "site.at.x", "n"], ["Ribe", "1", "1"], ["", "", "2"],
                                           ["", "", "3"]])
        self.write_table("tags", "site", "n")
        hints = dict(self.brief(f"t={path}", keys=("field", "hint")))
        self.assertEqual(hints.keys(), {"tags", "site"})
        self.assertIn("list or a map", hints["tags"])
        self.assertIn("site.name", hints["site"])

    def test_only_the_needed_columns_are_read(self):
        whole = (SAMPLES / "cells-checksums-gzip.parquet").read_bytes()
        self.put("t.parquet", whole[:60] + b"\xff" * 8 + whole[68:])
        self.write_table({"name": "day", "type": "date"})
        self.assertEqual(self.brief("t.parquet", status=0), [])
        self.write_table({"name": "id", "type": "integer"})
        self.assertRegex(self.cli("validate", "p.assay", "t.parquet", status=2), "t.parquet.*“id”.*checksum")


class Json(ReadingTest):
    def test_values(self):
        self.put("t.json", '\ufeff[{"n": 1.50, "s": "\\u00e9\\ud83c\\udf33\\u0000", "l": [1.0, {"a": null}]},'
                           ' {"o": {"p": {"q": true}}, "n": 12345678901234567890.1e-2, "l": [], "o2": null}, {}]')
        self.assertEqual(self.read("t.json"), [
            ["n", "s", "l", "o.p.q", "o2"], ["1.50", "é🌳␀", '[1.0,{"a":null}]', "", ""],
            ["12345678901234567890.1e-2", "", "", "true", ""], [""] * 5])

    def test_an_object_is_no_value_unless_it_is_a_geometry(self):
        self.write_table("address", {"name": "at", "type": "point"})
        self.put("t.json", '{"address": {"city": "Ribe"}, "at": {"type": "Point", "coordinates": [8.8, 55.3]}}')
        (field, hint), = self.brief("t.json", keys=("field", "hint"))
        self.assertEqual(field, "address")
        self.assertIn("address.city", hint)

    def test_records_inside_a_wrapper_are_explained(self):
        self.write_table("a")
        self.put("t.json", '{"data": [{"a": 1}]}')
        self.assertRegex(self.brief("t.json", keys=["hint"])[0][0], "an array of objects.*“a”. Its keys are “data”")

    def test_an_empty_text_can_be_a_value_and_an_empty_array_is_a_table(self):
        self.write_table({"name": "a", "required": True, "empty_as_null": False})
        self.assertEqual(self.brief(self.put("t.jsonl", '{"a": ""}\r\n\r\n{"a": null}\r\n')), [("required", "a", "2")])
        self.assertEqual(self.brief(self.put("t.json", "[]"), status=0), [])

    def test_a_large_file_is_cut_only_between_records(self):
        for inside in "", [{"a": 0}, {"a": 0}]:
            records = [{"a": n, "b": '},{"a":' * 40, "c": inside, **({"late": 1} if n > 30_000 else {})}
                       for n in range(32_000)]
            for text in json.dumps(records), "\n".join(map(json.dumps, records)):
                self.assertEqual([(row[0], row[3]) for row in self.read(self.put("t.json", text))[1:]],
                                 [(str(record["a"]), str(record.get("late", ""))) for record in records])


class GeoJson(ReadingTest):
    POINT = {"type": "Point", "coordinates": [1, 2]}
    POINT_TEXT = '{"type":"Point","coordinates":[1,2]}'

    def collection(self, properties, **options):
        features = [{"type": "Feature", "id": n, "geometry": self.POINT, "properties": own}
                    for n, own in enumerate(properties)]
        return json.dumps({"type": "FeatureCollection", "crs": {"type": "name"}, "features": features,
                           "totals": [len(features)]}, **options)

    def test_an_empty_object_is_no_geometry(self):
        self.write_table({"name": "place", "type": "point"})
        self.assertEqual(self.brief(self.put("t.json", '[{"place": null}, {"place": {}}]')), [("type", "place", "2")])

    def test_each_feature_is_a_record(self):
        for options in {}, {"sort_keys": True, "indent": 2}:
            text = self.collection([{"type": "lake", "at": {"depth": 1.5}}, None], **options)
            names, *rows = self.read(self.put("t.geojson", text))
            self.assertEqual([dict(zip(names, row)) for row in rows], [
                {"id": str(n), "geometry": rows[0][names.index("geometry")], "type": kind, "at.depth": depth}
                for n, kind, depth in ((0, "lake", "1.5"), (1, "", ""))])
            self.assertEqual(json.loads(rows[0][names.index("geometry")]), self.POINT)

    def test_a_property_keeps_its_name(self):
        self.assertEqual(self.read(self.put("t.json", self.collection([{"id": "a", "geometry": "round"}]))),
                         [["feature.id", "feature.geometry", "id", "geometry"], ["0", self.POINT_TEXT, "a", "round"]])

    def test_a_property_called_feature_is_not_the_feature(self):
        text = '{"type": "FeatureCollection", "features": [{"properties": {"feature": {"id": 4, "bbox": "N"}}}]}'
        self.assertEqual(self.read(self.put("t.json", text)), [["feature.id", "feature.bbox"], ["4", "N"]])

    def test_the_geometry_goes_to_the_field_of_that_type(self):
        self.write_table({"name": "site", "required": True}, {"name": "area", "type": "polygon"})
        self.assertEqual(self.brief(self.put("t.geojson", self.collection([{}, {"site": "a"}]))),
                         [("required", "site", "1"), ("type", "area", "1"), ("type", "area", "2")])
        self.assertEqual(self.findings(self.put("t.geojson", self.collection([]))), [])

    def test_a_large_collection_is_read_in_pieces(self):
        rows = self.read(self.put("t.geojson", self.collection({"n": -n} for n in range(120000))))
        self.assertEqual(rows[1:], [[str(n), self.POINT_TEXT, str(-n)] for n in range(120000)])

    def test_nothing_is_left_unread(self):
        text = self.collection([{}])
        self.assert_refused("twice.geojson", text + "\n" + text, "not valid JSON")
        self.assert_refused("doubled.geojson", text[:-1] + ', "features": []}', "not valid JSON")
        self.assert_refused("cut.geojson", text[:text.index("geometry")], "ends too early")
        for rest in ', "totals"', ": [1]}":
            self.assert_refused("cut.geojson", text[:text.index(rest)], "ends too early")

    def test_other_features_are_a_value(self):
        self.assertEqual(self.read(self.put("t.json", '{"features": [{"a": 1}], "type": "car"}')),
                         [["features", "type"], ['[{"a":1}]', "car"]])


class Sqlite(ReadingTest):
    def write_database(self, script):
        with closing(sqlite3.connect(self.folder / "d.db")) as database:
            database.executescript(script)

    def test_values(self):
        self.write_database('CREATE TABLE "a""b"(x, y); INSERT INTO "a""b" VALUES '
                            "(-9223372036854775808, 0.1 + 0.2), (x'00ff', NULL), (x'6869', 'a' || char(0))")
        self.assertEqual(self.read("d.db"), [["x", "y"], ["-9223372036854775808", "0.30000000000000004"],
                                             ["00FF", ""], ["hi", "a␀"]])

    def test_a_view_is_never_run_or_passed_over_in_silence(self):
        self.write_database("CREATE TABLE u(a); CREATE VIEW v AS WITH r(a) AS (SELECT 1 UNION ALL SELECT a FROM r) "
                            "SELECT count(*) a FROM r")
        self.write_table("a")
        self.assertIn("“v” was skipped", self.cli("validate", "p.assay", "d.db"))
        self.write_project("p.assay", [{"name": name, "fields": [{"name": "a"}]} for name in "uv"])
        self.assertIn("This is a view", self.cli("validate", "p.assay", "d.db", status=2))

    def test_rows_in_a_write_ahead_log_are_read(self):
        with closing(sqlite3.connect(self.folder / "d.db")) as database:
            database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t(a); INSERT INTO t VALUES (1)")
            self.assertEqual(self.read("d.db"), [["a"], ["1"]])
        self.assertEqual(self.read("d.db"), [["a"], ["1"]])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["d.db"])


if __name__ == "__main__":
    unittest.main()

"""Files that are damaged, protected, misnamed or past a limit: each is refused with its name and the cause."""
import bz2
import gzip
import io
import lzma
import sqlite3
import struct
import tarfile
import unittest
import zipfile

from xlwt.CompoundDoc import XlsDoc

from reading import SAMPLES, ReadingTest
from workbooks import archive, inline, ods, rows, xlsx, xlsx_members

PARQUET = (SAMPLES / "cells-plain.parquet").read_bytes()
OFFICE = {extension: (SAMPLES / f"office.{extension}").read_bytes() for extension in ("xlsx", "xls", "ods")}
TEXT = b"a,b\n" + b"".join(b"%d,%d\n" % (n, n * n) for n in range(2000))


def xls(*records, stream="Workbook"):
    saved = io.BytesIO()
    XlsDoc().save(saved, b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in records))
    name = f"{stream}\0".encode("utf-16-le")
    return saved.getvalue().replace("Workbook".encode("utf-16-le").ljust(64, b"\0") + b"\x12",
                                    name.ljust(64, b"\0") + bytes([len(name)]))


def with_entry_changed(packed, offset, replacement):
    """Changes the first entry of an archive's directory."""
    place = packed.index(b"PK\x01\x02") + offset
    return packed[:place] + replacement + packed[place + len(replacement):]


class Damage(ReadingTest):
    def test_cut_short(self):
        database = sqlite3.connect(":memory:")
        database.execute("CREATE TABLE t AS SELECT zeroblob(30000)")
        files = {**OFFICE, "parquet": PARQUET, "csv.gz": gzip.compress(TEXT), "zip": archive({"t.csv": TEXT}),
                 "json": b'[{"a": "%s"}]' % (b"x" * 99), "jsonl": b'{"a": "%s"}' % (b"x" * 99),
                 "db": database.serialize()}
        for extension, whole in files.items():
            for size in 20, len(whole) // 2, len(whole) - (1000 if extension in ("xls", "db") else 1):
                self.assert_refused(f"t.{extension}", whole[:size], "damaged")
            self.assert_refused(f"t.{extension}", b"", "empty")

    def test_changed_bytes(self):
        stored = archive(xlsx_members(rows(inline("a"), inline("before"))), zipfile.ZIP_STORED)
        self.assert_refused("t.xlsx", stored.replace(b"before", b"after "), "damaged")
        self.assert_refused("t.csv.gz", gzip.compress(TEXT, 0).replace(b"1,1", b"1,2"), "damaged")
        self.assert_refused("t.zip", with_entry_changed(archive({"t.csv": TEXT}), 24, b"\1\0\0\0"), "damaged")

    def test_workbooks_that_contradict_themselves(self):
        self.assert_refused("t.xlsx", xlsx(rows('<c t="s"><v>5</v></c>')), "text is missing")
        self.assert_refused("t.xlsx", xlsx(f'<row r="2">{inline("a")}</row><row r="1">{inline("a")}</row>'), "order")
        self.assert_refused("t.xlsx", xlsx("<row><c></row>"), "not well-formed")
        for lost in "worksheet", "workbook":
            members = {**xlsx_members(""), "_rels/.rels": "<r/>"}
            del members[f"xl/{lost}.xml"]
            self.assert_refused("t.xlsx", archive(members), "missing")

    def test_json(self):
        self.assert_refused("t.jsonl", '{"a": 1}\n{"a": 2}\n{"a": NaN}\n', "Line 3, character 7")
        for text, cause in [('{"a": NaN}', "Write null"), ('{"a": -Infinity}', "Write null"), ("{'a': 1}", "quotes"),
                            ('{"a": 1,\n}', "comma"), ('[{"a": 1}, ]', "comma"), ("```json\n[]\n```", "```")]:
            self.assert_refused("t.json", text, cause)
        self.assert_refused("t.json", '[{"a": 1}] x', "not valid JSON")
        self.assert_refused("t.json", "[[1, 2]]", "must be an object")
        self.assert_refused("t.json", b'{"a": "\xe9"}', "--encoding")
        self.assert_refused("t.json", '{"a": 1}'.encode("utf-16"), "--encoding")
        for second in "2", "null", "[]":
            self.assert_refused("t.json", f'{{"a": 1, "a": {second}}}', "“a” twice")

    def test_passwords(self):
        begin = 0x809, struct.pack("<HH", 0x600, 5)
        for name, contents in {
            "t.xlsx": xls(stream="EncryptedPackage"), "t.xls": xls(begin, (0x2F, b"\0" * 6)),
            "t.ods": ods("", manifest="<m><m:encryption-data/></m>"), "t.parquet": b"PARE" + PARQUET[4:-4] + b"PARE",
            "t.zip": with_entry_changed(archive({"t.csv": TEXT}), 8, b"\1"),
        }.items():
            self.assert_refused(name, contents, "password")

    def test_old_and_foreign_formats(self):
        self.assert_refused("t.xls", xls((0x809, struct.pack("<HH", 0x500, 5)), stream="Book"), "Save it as XLSX")
        self.assert_refused("t.xls", b"\x09\x04\x06\0\0\0\x10\0\0\0", "Save it as XLSX")
        self.assert_refused("t.xls", "<html><table></table></html>", "HTML")
        binary = {"_rels/.rels": '<r><r Id="1" Type="/officeDocument" Target="w.bin"/></r>', "w.bin": "\0"}
        self.assert_refused("t.xlsb", archive(binary), "XLSB")
        self.assert_refused("t.csv.xz", lzma.compress(TEXT), "xz files")
        self.assert_refused("t.csv.bz2", bz2.compress(TEXT), "bzip2 files")
        self.assert_refused("t.tar.gz", gzip.compress(tarfile.TarInfo("t.csv").tobuf()), "tar files")
        self.assertEqual(self.read(self.put("t.csv", "ARROW1\n2\n")), [["ARROW1"], ["2"]])

    def test_wrong_extensions(self):
        for name, contents, right in [("t.csv", OFFICE["xlsx"], "xlsx"), ("t.xls", OFFICE["xlsx"], "xlsx"),
                                      ("t.xlsx", OFFICE["xls"], "xls"), ("t.xlsx", OFFICE["ods"], "ods"),
                                      ("t.xlsx", TEXT, "csv"), ("t.json", PARQUET, "parquet"),
                                      ("t.csv", '[{"a": 1}]', "json"), ("t.csv", gzip.compress(TEXT), "gz")]:
            self.assert_refused(name, contents, f"extension .{right}.")

    def test_entities_are_never_resolved(self):
        self.put("other.txt", "other")
        for definition in f'SYSTEM "{self.folder}/other.txt"', '"inner"':
            members = xlsx_members(rows("<c t='str'><v>&e;</v></c>"))
            members["xl/worksheet.xml"] = f"<!DOCTYPE w [<!ENTITY e {definition}>]>" + members["xl/worksheet.xml"]
            self.assert_refused("t.xlsx", archive(members), "entities")
        members["xl/worksheet.xml"] = '<!DOCTYPE w SYSTEM "other.txt">' + members["xl/worksheet.xml"].split("]>")[1]
        self.assert_refused("t.xlsx", archive(members), "entities")


class Limits(ReadingTest):
    def test_unpacked_size(self):
        self.assert_refused("t.zip", with_entry_changed(archive({"t.csv": TEXT}), 24, b"\0\0\0\xf0"), "1 GiB")
        self.assert_refused("t.ods", ods('<t:table-row t:number-rows-repeated="1000000"><t:table-cell '
                                         't:number-columns-repeated="9999"><x:p>a</x:p></t:table-cell></t:table-row>'),
                            "1 GiB")

    def test_nesting(self):
        packed = archive({"t.csv": TEXT})
        for _ in range(4):
            packed = archive({"t.zip": packed})
        self.assert_refused("t.zip", packed, "nested deeper")
        self.assert_refused("t.csv.gz.gz", gzip.compress(gzip.compress(TEXT)), "packed twice")
        self.assert_refused("t.json", '{"a":' * 100_000, "nested deeper")
        self.assert_refused("t.json", '{"a":' + "[" * 100_000, "nested deeper")
        self.assert_refused("t.xlsx", xlsx("<a>" * 100_000), "nested deeper")

    def test_columns_and_rows(self):
        cell = '<t:table-cell t:number-columns-repeated="{}"><x:p>a</x:p></t:table-cell>'.format
        self.assert_refused("t.xlsx", xlsx(rows('<c r="ZZZZZZZZ1"><v>1</v></c>')), "50000 columns")
        self.assert_refused("t.jsonl", "".join(f'{{"k{n}": 1}}\n' for n in range(50_001)), "50000 columns")
        self.assert_refused("t.ods", ods(f"<t:table-row>{cell(4_000_000_000)}</t:table-row>"), "50000 columns")
        self.assert_refused("t.ods", ods(f'<t:table-row t:number-rows-repeated="4000000000">{cell(1)}</t:table-row>'),
                            "rows")

    def test_row_size(self):
        self.assert_refused("t.xlsx", xlsx(rows('<c t="s"><v>0</v></c>' * 200),
                                           strings=f"<si><t>{'x' * 1_000_000}</t></si>"), "128 MiB")
        self.assert_refused("t.ods", ods('<t:table-row><t:table-cell><x:p><x:s x:c="4000000000"/></x:p></t:table-cell>'
                                         "</t:table-row>"), "128 MiB")
        self.assert_refused("t.json", f'{{"{"k" * 5000}": 1}}', "4096 bytes")

    def test_an_error_in_a_row_names_no_folder(self):
        path = self.folder.resolve() / self.put("t.csv", b"a\n" + b"1\n" * 50000 + b"\xff\n")
        self.assertIn("assay-cli: t.csv, row 50002: ", self.cli("read", path, status=2))


if __name__ == "__main__":
    unittest.main()

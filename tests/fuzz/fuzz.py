#!/usr/bin/env python3
"""Builds the readers with clang, libFuzzer, ASan and UBSan into build-fuzz/, and fuzzes them.

Corpora and failing inputs stay in that folder. To try one again: ASSAY_FUZZ=HARNESS fuzz-readers FILE.
"""
import argparse
import gzip
import io
import os
import re
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SAMPLES, BUILD = TOP / "tests/read/samples", TOP / "build-fuzz"
JSON = b'{"a": 1.50, "b": {"c": "\\u00e9\\ud83c\\udf33", "d": [1, {"a": null}]}, "e": true}'


def member(sample, name):
    return re.sub(rb'<\?xml.*?\?>| xmlns:\w+="[^"]*"', b"", zipfile.ZipFile(SAMPLES / sample).read(name))


def xlsx_seeds():
    parts = [member("office.xlsx", f"xl/{name}.xml") for name in ("styles", "sharedStrings", "worksheets/sheet2")]
    rows = (b'<row r="1"><c t="inlineStr"><is><t>a_x000D_</t></is></c></row><row><c r="B2" s="0"><v>1.5</v></c>'
            b'<c t="d"><v>2020-01-02T03:04:05</v></c><c t="s"><f>1</f><v>1</v></c></row><row r="9"><c/></row>')
    small = [b'<s><numFmts><f numFmtId="9" formatCode="[h]:mm"/></numFmts><cellXfs><xf numFmtId="9"/></cellXfs></s>',
             b"<sst><si><r><t>a</t></r><rPh><t>b</t></rPh></si><si><t>c</t></si></sst>",
             b"<w><sheetData>" + rows + b"</sheetData></w>"]
    return [b"\f".join(parts).decode().encode("ascii", "xmlcharrefreplace"), b"\f".join(small)]


def xls_seeds():
    whole = (SAMPLES / "office.xls").read_bytes()
    return [whole[whole.index(b"\x09\x08\x10\x00\x00\x06\x05\x00"):]]


def file_seeds():
    archive, database = io.BytesIO(), sqlite3.connect(":memory:")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr("a/t.csv.gz", gzip.compress(b"a,b\n1,2\n"))
        members.writestr("u.json", JSON)
    database.executescript("PRAGMA page_size = 512; CREATE TABLE t(a, b); INSERT INTO t VALUES (1.5, x'ff'), ('a', 2)")
    return [archive.getvalue(), database.serialize(), gzip.compress(JSON), b'sep=;\r\nTitle\n\na;b\n"1""\n";2\r3;4;5',
            *(path.read_bytes() for path in SAMPLES.glob("office.[ox]*"))]


SEEDS = {
    "parquet": lambda: [path.read_bytes() for path in SAMPLES.glob("*.parquet")],
    "xlsx": xlsx_seeds,
    "xls": xls_seeds,
    "ods": lambda: [member("office.ods", "content.xml")],
    "json": lambda: [b"\n".join([JSON] * 4), b"[" + b",".join([JSON] * 4) + b"]"],
    "geometry": lambda: [b"SRID=4326;GEOMETRYCOLLECTION(POINT Z(1 2 3),MULTIPOLYGON(((0 0,9 0,9 9,0 0)),EMPTY))",
                         b"47500001DB0B00000107000000020000000104000000010000000101000000" + b"0" * 32 +
                         b"01030000A0E61000000100000004000000" + b"0" * 192,
                         b'{"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,0]]]}}'],
    "file": file_seeds,
}


def fuzz(name, seconds):
    corpus = BUILD / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for n, seed in enumerate(SEEDS[name]()):
        (corpus / f"seed-{n}").write_bytes(seed)
    with open(BUILD / f"{name}.log", "w+") as log:
        done = subprocess.run([BUILD / "tests/fuzz/fuzz-readers", corpus, f"-max_total_time={seconds}", "-timeout=60",
                               "-rss_limit_mb=4096", f"-artifact_prefix={BUILD}/{name}-"], stderr=log,
                              env={**os.environ, "ASSAY_FUZZ": name, "G_SLICE": "always-malloc",
                                   "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"})
        log.seek(0)
        print(f"{name}: failed, see {log.name}" if done.returncode else f"{name}: {log.readlines()[-1].strip()}",
              flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harnesses", nargs="*", help=f"which of {', '.join(SEEDS)} to run; all by default")
    parser.add_argument("--seconds", type=int, default=180, help="for each")
    options = parser.parse_args()

    if not (BUILD / "build.ninja").exists():
        subprocess.run(["meson", "setup", BUILD, TOP, "-Dapp=false", "-Doptimization=1", "-Ddebug=true",
                        "-Db_sanitize=address,undefined", "-Db_lundef=false", "-Dc_args=-fsanitize=fuzzer-no-link"],
                       env={**os.environ, "CC": "clang"}, check=True)
    subprocess.run(["meson", "compile", "-C", BUILD, "fuzz-readers"], check=True)
    sys.exit(not all([fuzz(name, options.seconds) for name in options.harnesses or SEEDS]))


if __name__ == "__main__":
    main()

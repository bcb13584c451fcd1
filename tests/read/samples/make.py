#!/usr/bin/env python3
"""Writes the samples beside this script with other programs, so that the tests need none of those."""
import csv
import subprocess
import tempfile
import uuid
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).resolve().parent
N_ROWS = 70

# Each column's type, and its value in row n.
COLUMNS = {
    "id": (pa.int32(), lambda n: n * n - 40),
    "long": (pa.int64(), lambda n: (2 ** 63 - 1 - n, n - 2 ** 63)[n % 2]),
    "unsigned": (pa.uint64(), lambda n: 2 ** 64 - 1 - n),
    "float": (pa.float32(), lambda n: (10 * n + 1) / 10),
    "double": (pa.float64(), lambda n: (7 * n + 1) / 7),
    "price": (pa.decimal128(9, 2), lambda n: Decimal(n * 35 - 900).scaleb(-2)),
    "wide": (pa.decimal128(38, 10), lambda n: Decimal(f"{'-' * (n % 2)}{10 ** 26 + n}.0000000001")),
    "flag": (pa.bool_(), lambda n: n % 3 == 0),
    "day": (pa.date32(), lambda n: date(1960, 2, 27) + timedelta(n * 400)),
    "moment": (pa.timestamp("us"), lambda n: datetime(1969, 12, 31, 23, 59, 30, 1) + timedelta(seconds=n)),
    "clock": (pa.time32("ms"), lambda n: time(n % 24, 30)),
    "word": (pa.string(), lambda n: ("birch", "birke, grå", "bjørk 🌳")[n % 3] + "!" * (n % 4)),
    "token": (pa.uuid(), lambda n: uuid.UUID(int=n << 120 | n)),
}
DELTAS = {"id": "DELTA_BINARY_PACKED", "long": "DELTA_BINARY_PACKED", "day": "DELTA_BINARY_PACKED", "flag": "RLE",
          "word": "DELTA_BYTE_ARRAY", "wide": "DELTA_BYTE_ARRAY"}
SPLITS = {"word": "DELTA_LENGTH_BYTE_ARRAY", **dict.fromkeys(["id", "float", "double", "wide"], "BYTE_STREAM_SPLIT")}
WAYS = {
    "plain": dict(compression="none", use_dictionary=False),
    "dictionary-snappy": dict(compression="snappy", row_group_size=32),
    "checksums-gzip": dict(compression="gzip", write_page_checksum=True, store_decimal_as_integer=True),
    "deltas-zstd": dict(compression="zstd", use_dictionary=False, column_encoding=DELTAS, data_page_version="2.0"),
    "split-lz4": dict(compression="lz4", use_dictionary=False, column_encoding=SPLITS, data_page_version="2.0"),
    "old-brotli": dict(compression="brotli", version="1.0", use_deprecated_int96_timestamps=True, data_page_size=1,
                       write_batch_size=24, dictionary_pagesize_limit=1),
}


def write_parquet():
    cells = {name: [None if (n + c) % 9 == 0 else value(n) for n in range(N_ROWS)]
             for c, (name, (_, value)) in enumerate(COLUMNS.items())}
    table = pa.table({name: pa.array([value and value.bytes for value in values] if name == "token" else values,
                                     COLUMNS[name][0]) for name, values in cells.items()})
    for name, options in WAYS.items():
        pq.write_table(table, HERE / f"cells-{name}.parquet", store_schema=False, write_statistics=False, **options)
    with open(HERE / "cells.csv", "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [COLUMNS, *([str(value).lower() if isinstance(value, bool) else value for value in row]
                        for row in zip(*cells.values()))])

    nested = [{"tags": ["a"], "site": {"name": "Ribe", "at": {"x": 1}}, "n": 1}, {"tags": None, "site": None, "n": 2},
              {"tags": [], "site": {"name": None, "at": None}, "n": 3}]
    pq.write_table(pa.Table.from_pylist(nested), HERE / "nested.parquet", store_schema=False)


def write_rare_types():
    signed = pl.Series([16, -2, None, -2 ** 127], dtype=pl.Int128)
    pl.DataFrame({"tags": [["a"]] * 4, "signed": signed, "in": pl.DataFrame({"n": signed}).to_struct(),
                  "unsigned": pl.Series([0, 2, 2 ** 64, 2 ** 128 - 1], dtype=pl.UInt128)}).write_parquet(
                      HERE / "int128.parquet", statistics=False)
    duckdb.sql("SELECT unnest(['14 months 2 days 3.5 seconds', '0 days', '1 day', '2 hours'])::INTERVAL AS span"
               ).write_parquet(str(HERE / "intervals.parquet"))


def write_workbooks():
    with tempfile.TemporaryDirectory() as profile:
        for extension in "xlsx", "xls", "ods":
            subprocess.run(["soffice", f"-env:UserInstallation=file://{profile}", "--headless", "--convert-to",
                            extension, "--outdir", HERE, HERE / "office.fods"], check=True)


if __name__ == "__main__":
    write_parquet()
    write_rare_types()
    write_workbooks()

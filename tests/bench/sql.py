#!/usr/bin/env python3
"""Times lists of SQL rules beside DuckDB running the same queries: sql.py PATH-OF-ASSAY-CLI [ROWS].

Needs a Python that has duckdb. It fails if a count differs. Assay's times are those of its whole process;
DuckDB's leave out start-up.
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
from expectations import TYPES, time_in_turns, write_measurements

TABLES = {"measurements": TYPES, "limits": {"determinand": "text", "family": "text", "highest": "decimal"}}
SQL_TYPES = {"text": "VARCHAR", "date": "DATE", "integer": "BIGINT", "decimal": "DECIMAL(18, 4)"}

FILTER = "SELECT record_id FROM measurements WHERE "
WORKLOADS = {
    "20 filters and 20 lookups": [
        *(f"{FILTER}coalesce(status, '') <> 'O' AND value > {895 + n / 4}" for n in range(10)),
        *(f"{FILTER}left(lab_code, 7) = 'LAB-{n:03}' AND extract(month FROM sampled_on) = {n + 1}" for n in range(10)),
        *(f"SELECT m.record_id FROM measurements AS m JOIN (SELECT * FROM limits WHERE family = 'F{n}') AS l "
          "ON m.determinand = l.determinand WHERE m.value > l.highest" for n in range(19)),
        f"{FILTER}determinand NOT IN (SELECT determinand FROM limits)"],
    "duplicates, by a window": [
        "SELECT record_id FROM (SELECT record_id, row_number() OVER (PARTITION BY station_id, sampled_on ORDER BY id) "
        "AS place FROM measurements) AS u WHERE place > 1"],
    "groups": ["SELECT station_id FROM measurements GROUP BY station_id HAVING sum(value) > 15000"],
    "gaps, by a window": [
        "SELECT record_id FROM (SELECT record_id, sampled_on - lag(sampled_on) OVER (PARTITION BY station_id "
        "ORDER BY sampled_on) AS gap FROM measurements) AS u WHERE gap > 3000"],
    "groups over a join": [
        "SELECT family, year FROM measurements JOIN limits USING (determinand) GROUP BY family, year "
        "HAVING avg(value) > 460"],
    "each record beside its group's mean": [
        "SELECT record_id FROM measurements AS m WHERE value > "
        "(SELECT 3 * avg(value) FROM measurements AS o WHERE o.station_id = m.station_id)"],
    "a window over groups": [
        "SELECT station_id FROM (SELECT station_id, rank() OVER (PARTITION BY year ORDER BY sum(value) DESC) AS place "
        "FROM measurements GROUP BY station_id, year) AS u WHERE place = 1"],
}


def ask_duckdb(folder, queries):
    words = re.findall(r"\w+", " ".join(queries))
    with duckdb.connect() as database:
        for table, fields in TABLES.items():
            typed = "".join(f", CAST({name} AS {SQL_TYPES[kind]}) AS {name}" for name, kind in fields.items()
                            if name in words)
            database.execute(f"CREATE TABLE {table} AS SELECT row_number() OVER () AS record_id{typed} "
                             "FROM read_csv(?, all_varchar = true)", [str(folder / f"{table}.csv")])
        return [database.execute(f"SELECT count(*) FROM ({query})").fetchone()[0] for query in queries]


def ask_assay(cli, folder, queries):
    tables = [{"name": table, "fields": [{"name": name, "type": kind} for name, kind in fields.items()]}
              for table, fields in TABLES.items()]
    rules = [{"code": f"Q{number}", "table": "measurements", "sql": query} for number, query in enumerate(queries)]
    (folder / "p.assay").write_text(json.dumps({"assay": 1, "tables": tables, "rules": rules}))
    printed = subprocess.run([cli, "validate", folder / "p.assay", *folder.glob("*.csv"), "--format", "json"],
                             stdout=subprocess.PIPE).stdout
    return [rule["failures"] for rule in json.loads(printed)["rules"] if rule["kind"] == "sql"]


def main(cli, rows=1_000_000):
    print("| Rules | Assay | DuckDB | Speed-up |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_measurements(folder / "measurements.csv", int(rows))
        (folder / "limits.csv").write_text(
            "determinand,family,highest\n" + "".join(f"CAS_{n},F{n % 19},{880 + n % 20}\n" for n in range(998)))
        for title, queries in WORKLOADS.items():
            counts = []
            ours, theirs = time_in_turns({"ours": lambda: counts.append(ask_assay(cli, folder, queries)),
                                          "theirs": lambda: counts.append(ask_duckdb(folder, queries))}, 3)
            if counts[0] != counts[1]:
                raise SystemExit(f"{title}: Assay counts {counts[0]}, DuckDB {counts[1]}")
            print(f"| {title} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    main(*sys.argv[1:])

#!/usr/bin/env python3
"""Times each field type and kind of rule alone, slowest first: rule_kinds.py PATH-OF-ASSAY-CLI [WORD].

Needs a Python that has duckdb, which makes a million records. With WORD, it times only what has that in its name.
"""
import json
import statistics
import sys
import tempfile
from pathlib import Path

import duckdb
from bench import measure

ROWS = 1_000_000
NAMES = "['Søren Åberg', 'Anna Müller', 'john smith', 'Éloïse Dupré', 'Maria Rossi']"
COLUMNS = {
    "code": ("printf('ST%06d', r % 50000)", {}),
    "name": (f"{NAMES}[1 + r % 5] || ' ' || r % 1000", {}),
    "n": ("r % 100000", {"type": "integer"}),
    "x": ("(r % 9000000) / 1000", {"type": "decimal"}),
    "y": ("(1 + r % 7000) / 100", {"type": "decimal"}),
    "day": ("DATE '2000-01-01' + (r % 9000)::INT", {"type": "date"}),
    "spelt": ("strftime(day, '%d/%m/%Y')", {"type": "date", "formats": ["DD/MM/YYYY"]}),
    "moment": ("(TIMESTAMP '2020-01-01' + to_milliseconds(r % 99999999999))::TEXT || '+02:00'", {"type": "datetime"}),
    "kind": ("'AbCdEf'[1 + r % 6]", {"type": "codelist", "items": list("ABCDEF"), "ignore_case": True}),
    "kinds": ("'ABC'[1 + r % 3] || '; ' || 'DEF'[1 + r % 2]", {"type": "multi_codelist", "items": list("ABCDEF")}),
    "email": ("'a.b+' || r % 1000 || '@example.org'", {"type": "email"}),
    "url": ("'https://example.org/sites/' || r % 1000 || '?lang=en'", {"type": "url"}),
    "phone": ("printf('+45 %08d', r % 99999999)", {"type": "phone"}),
    "point": ("printf('POINT (%d.25 %d.5)', r % 90, r % 70)", {"type": "point"}),
    "area": ("""printf('{"type": "Polygon", "coordinates": [[[0, 0], [%d, 0], [9, 9], [0, 0]]]}', 1 + r % 90)""",
             {"type": "polygon"}),
}
CONDITIONS = [
    "lower(name) <> 'x'", "upper(code) = code", "initcap(name) <> 'x'", "trim(name) = name", "name < 'z'",
    "left(code, 2) = 'ST'", "substring(name, 2, 3) <> 'x'", "replace(name, 'a', 'b') <> 'x'", "code || name <> 'x'",
    "split_part(name, ' ', 2) <> 'x'", "translate(name, 'åü', 'au') <> 'x'", "name ILIKE '%a%'",
    "matches(code, 'ST[0-9]{6}')", "regexp_replace(name, '[0-9]+', '') <> 'x'", "list_has(name, ' ', 'Anna')",
    "isnumeric(name)", "CAST(n AS text) <> 'x'", "x / y < 5000", "n % 7 < 7", "round(x, 1) >= 0", "abs(x - y) >= 0",
    "sqrt(x) < 100", "power(y, 2) < 5000", "ln(y) < 9", "greatest(x, y) > 0", "coalesce(x, y) >= 0",
    "CASE WHEN n > 9 THEN x ELSE y END >= 0", "day + 30 > day", "day - spelt = 0", "week(day) < 54",
    "moment + INTERVAL '1 month' > moment", "date_trunc('month', day) <= day", "to_char(day, 'YYYY-MM') <> 'x'",
    "st_x(point) < 90", "st_area(area) > 0", "st_within(point, st_makeenvelope(0, 0, 90, 90))",
]
EXPECTATIONS = {
    "column_values_to_be_unique": {"column": "x", "mostly": 0.1},
    "column_value_z_scores_to_be_less_than": {"column": "x", "threshold": 3},
    "column_values_to_have_no_gaps": {"column": "day", "step": 8000, "by": "code"},
    "column_values_to_match_regex_list": {"column": "name", "regex_list": ["^A", "^S", "[0-9]$"]},
    "column_pair_values_to_be_in_set": {"column_A": "code", "column_B": "n", "mostly": 0,
                                        "value_pairs_set": [[f"ST{n:06}", n] for n in range(300)]},
    "select_column_values_to_be_unique_within_record": {"column_list": ["n", "x", "y"]},
    "column_median_to_be_between": {"column": "x", "min_value": 0},
    "column_most_common_value_to_be_in_set": {"column": "name", "value_set": ["x"]},
    "column_distinct_values_to_be_in_set": {"column": "code", "value_set": ["x"]},
    "column_kl_divergence_to_be_less_than": {"column": "y", "threshold": 1,
                                             "partition_object": {"bins": [0, 35, 71], "weights": [0.5, 0.5]}},
}
QUIET = [{"automatic": "type", "table": "t", "field": name, "enabled": False}
         for name, (_, field) in COLUMNS.items() if field]
JOBS = {
    "reading alone": QUIET,
    **{f"type {COLUMNS[off['field']][1]['type']} of {off['field']}": [rule for rule in QUIET if rule is not off]
       for off in QUIET},
    **{condition: [*QUIET, {"check": condition}] for condition in CONDITIONS},
    **{name: [*QUIET, {"expect": f"expect_{name}", "with": arguments}] for name, arguments in EXPECTATIONS.items()},
    "unique": [*QUIET, {"unique": ["name", "x", "day"]}],
    "compare": [*QUIET, {"compare": {"table": "t", "fields": {"code": "code", "x": "x"}, "both_ways": True}}],
}


def time_job(cli, folder, rules):
    table = {"name": "t", "fields": [{"name": name, **field} for name, (_, field) in COLUMNS.items()]}
    rules = [rule if "automatic" in rule else {"code": "R", "table": "t", **rule} for rule in rules]
    (folder / "p.assay").write_text(json.dumps({"assay": 1, "tables": [table], "rules": rules}))
    runs = [measure([cli, "validate", folder / "p.assay", folder / "t.csv", "--format", "json"]) for _ in range(3)]
    if reasons := [rule["reason"] for rule in runs[0][2]["rules"] if "reason" in rule]:
        sys.exit(f"{rules[-1]}: {reasons}")
    return statistics.median(seconds for seconds, _, _ in runs)


def main(cli, word=""):
    values = ", ".join(f"{value} AS {name}" for name, (value, _) in COLUMNS.items())
    with tempfile.TemporaryDirectory() as folder:
        duckdb.execute(f"COPY (SELECT {values} FROM (SELECT (hash(i) >> 8)::BIGINT AS r FROM range({ROWS}) t(i))) "
                       f"TO '{folder}/t.csv'")
        times = [(time_job(cli, Path(folder), rules), name) for name, rules in JOBS.items() if word in name]
    for seconds, name in sorted(times, reverse=True):
        print(f"{seconds:.2f} s  {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])

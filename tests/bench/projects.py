#!/usr/bin/env python3
"""Times large projects: a check, a run, and each export and import."""
import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

STEPS = {
    "check": "check p.assay",
    "validate": "validate p.assay t0.csv",
    "export QC list": "rules p.assay",
    "import QC list": "import qc.csv --into p.assay -o out.assay",
    "export reportnet": "export p.assay --to reportnet -o schema.zip",
    "import reportnet": "import schema.zip -o out.assay",
    "export definitions": "export p.assay --to reportnet-definitions -o definitions.zip",
    "import definitions": "import definitions.zip -o out.assay",
    "export datapackage": "export p.assay --to datapackage -o datapackage.json",
    "import datapackage": "import datapackage.json -o out.assay",
    "export template": "export p.assay --to template -o template.xlsx",
    "export postgresql": "export p.assay --to postgresql -o rules.sql",
    "export spark": "export p.assay --to spark -o rules.sql",
    "export reporters": "export p.assay --to reporters -o out.assay",
    "import SQL": "import schema.sql -o out.assay",
    "import suite": "import suite.json --into p.assay -o out.assay",
    "copy rules": "copy-rules p.assay p.assay --table t0 -o out.assay",
}


def write_inputs(folder, n_tables, n_fields, n_rules):
    """Each table links to the one before. A tenth of the rules are SQL, and a tenth are expectations."""
    names = [f"field_{f}" for f in range(n_fields)]
    tables, rules, script, suite = [], [], [], []
    for t in range(n_tables):
        link = {"name": "parent", "type": "link", "link": {"table": f"t{max(t - 1, 0)}", "field": "id"}}
        tables.append({"name": f"t{t}", "fields": [{"name": "id", "pk": True}, link,
                                                   *({"name": name, "type": "integer"} for name in names)]})
        columns = [f"{name} integer" for name in names]
        for r in range(n_rules):
            name = names[r % n_fields]
            bounds = {"column": name, "min_value": -r}
            rules.append({"table": f"t{t}"} | (
                {"sql": f"SELECT record_id FROM t{t} WHERE {name} < {-r}"} if (r + t) % 10 == 1 else
                {"expect": "expect_column_values_to_be_between", "with": bounds} if (r + t) % 10 == 2 else
                {"field": name, "check": f"{name} >= {-r}"}))
            columns.append(f"CHECK ({name} >= {-r})")
            suite.append({"type": "expect_column_values_to_be_between", "kwargs": bounds})
        script.append(f"CREATE TABLE t{t} (id text PRIMARY KEY, parent text REFERENCES t{max(t - 1, 0)}, "
                      f"{', '.join(columns)});")
    (folder / "p.assay").write_text(json.dumps({"assay": 1, "tables": tables, "rules": rules}))
    (folder / "schema.sql").write_text("\n".join(script))
    (folder / "suite.json").write_text(json.dumps({"name": "t0", "expectations": suite}))
    (folder / "t0.csv").write_text(",".join(["id", "parent", *names]) + "\n" + ",".join("1" * (n_fields + 2)) + "\n")


def time_step(cli, folder, step):
    with open(folder / ("qc.csv" if step == "export QC list" else "printed"), "w") as printed:
        start = time.perf_counter()
        done = subprocess.run([cli, *STEPS[step].split()], cwd=folder, stdout=printed, stderr=subprocess.PIPE)
    assert done.returncode in (0, 3), done.stderr
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("--size", type=int, default=16000, help="the number of rules")
    parser.add_argument("--keep", type=Path, help="a folder for the inputs")
    arguments = parser.parse_args()
    size = arguments.size
    shapes = {f"{size} fields": (1, size, size), f"{size // 4} tables": (size // 4, 4, 4), "20 fields": (1, 20, size)}

    with tempfile.TemporaryDirectory() as scratch:
        folders = [(arguments.keep or Path(scratch)) / str(s) for s in range(len(shapes))]
        for folder, shape in zip(folders, shapes.values()):
            folder.mkdir(parents=True, exist_ok=True)
            write_inputs(folder, *shape)
        print(f"{'seconds':20}", *(f"{title:>14}" for title in shapes))
        for step in STEPS:
            print(f"{step:20}", *(f"{time_step(arguments.cli.resolve(), folder, step):14.2f}" for folder in folders),
                  flush=True)


if __name__ == "__main__":
    main()

"""Times the designer: starting on a large project, and previews and suggestions on a large file.

    ASSAY_BENCH_PROJECT=FILE ASSAY_BENCH_DATA=FOLDER tests/app/bench_designer.py PATH-OF-ASSAY

The project and the data are those of the monitoring benchmark.
"""
import json
import subprocess
import sys
import time
from pathlib import Path

import bench_window
from bench_window import FILES, PROJECT
from driver import CLI, has_state, main, xdotool
from rule_steps import RuleTest

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))
import projects  # noqa: E402


def large_project():
    """60 tables, one with 155 fields, and 3,300 rules with the automatic ones."""
    tables = [{"name": f"t{t}", "fields": [{"name": f"f{f}", "type": "decimal"} for f in range(15 if t else 155)]}
              for t in range(60)]
    rules = [{"code": f"R{n}", "table": f"t{n % 60}", "field": f"f{n % 15}", "name": f"Rule {n}",
              "check": f"f{n % 15} BETWEEN 0 AND {n} OR f0 IS NULL"} for n in range(2260)]
    return {"assay": 1, "name": "Large", "tables": tables, "rules": rules}


class Designer(RuleTest, bench_window.Bench):
    test_speed = None
    stall = 0

    def test_starting(self):
        path = self.write("large.assay", large_project())
        for _ in range(5):
            began = time.monotonic()
            self.start(path)
            while not xdotool("search", "--onlyvisible", "--name", "^Large"):
                pass
            self.ask(self.windows()[0])
            print(f"starting: {(time.monotonic() - began) * 1000:.0f} ms", flush=True)
            self.app.kill()
            self.app.wait()

    def test_long_list(self):
        self.start(self.write("large.assay", large_project()))
        window = self.windows()[0]

        def watch(title, action):
            self.measure(title, action, window, lambda _: True, 2)

        time.sleep(1)
        watch("opening the QC Rules page", self.trigger("win.show-rules"))
        watch("narrowing the window", lambda shown=self.x_window(): xdotool("windowsize", shown, 1024, 640))
        self.point(self.in_list("FT1"))
        watch("beginning a quick edit", lambda: xdotool("key", "F2"))
        watch("saving it", lambda: xdotool("key", "x", "Return"))

    def test_copying_among_many_tables(self):
        projects.write_inputs(self.folder, 1000, 4, 4)
        self.start(self.write("bare.assay", {**json.loads((self.folder / "p.assay").read_text()), "rules": []}))
        self.until(lambda: self.windows()[0].name == "bare")
        window = self.windows()[0]
        self.act("win.copy-rules")
        dialog = self.dialog("Copy Rules")
        copy = self.find("Copy", "push button", within=dialog, exact=True)
        self.click("Other Project", within=dialog)
        self.choose_file("Choose a Project", self.folder / "p.assay", ends=True)
        self.measure("pairing 1,000 tables", lambda: None, window, lambda _: has_state(copy, "sensitive"))
        self.measure("copying 4,000 rules", lambda: copy.queryAction().doAction(0), window,
                     lambda name: name.startswith("•"))

    def test_large_data(self):
        began = time.monotonic()
        subprocess.run([CLI, "suggest", *FILES, "--project", PROJECT, "-o", self.folder / "new.assay"],
                       capture_output=True, check=True)
        print(f"suggesting on the command line: {(time.monotonic() - began) * 1000:.0f} ms")
        self.start(PROJECT, *FILES)
        self.says("Blocked")
        self.show_page("rules")
        self.create("row", "measurements")
        headline, text = self.says("Say what must be true"), self.control("Condition as text", "text")
        for condition in "depth < 20", "depth < 30 OR value > loq", "matches(lab_code, 'L.*1')", "length(remarks) < 9":
            self.measure(f"previewing {condition}", lambda: self.set_text(text, condition), headline,
                         lambda name, was=self.ask(headline): name != was and name.startswith("Fails"))
        self.finish()
        for _ in range(3):
            self.measure("suggesting", self.trigger("win.suggest-rules"), self.windows()[0],
                         lambda _: any("Suggested" in window.name for window in self.windows()), 0)
            self.click("Cancel", within=self.dialog("Suggested Rules"))
            self.closed("Suggested Rules")


if __name__ == "__main__":
    main()

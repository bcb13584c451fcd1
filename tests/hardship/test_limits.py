"""Input past the limits of projects, rules and CSV files is refused, under a cap on processor time and memory."""
import json
import os
import resource
import subprocess
import tempfile
import unittest

from report.workplace import CLI, Workplace

MOST_SECONDS, MOST_MEGABYTES = 30, 500

# AddressSanitizer would hold on to what is freed.
ENVIRONMENT = {**os.environ, "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1"}


class Limits(Workplace):
    def capped(self, *arguments, status):
        with tempfile.TemporaryFile("w+") as printed:
            process = subprocess.Popen(
                [CLI, *arguments], cwd=self.folder, stdout=printed, stderr=printed, env=ENVIRONMENT,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS)))
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
            printed.seek(0)
            text = printed.read()
        self.assertEqual(process.returncode, status, text[:500])
        self.assertLess(usage.ru_maxrss / 1024, MOST_MEGABYTES)
        return text

    def reason(self, cell="1", **rule):
        self.project({"t": [{"name": "a"}]}, {"table": "t", **rule})
        self.write(t=f"a\n{cell}\n")
        summary = json.loads(self.capped("validate", "p.assay", "t.csv", "--format", "json", status=3))
        return summary["rules"][-1]["reason"]

    def test_project_files(self):
        with open(self.folder / "p.assay", "w") as file:
            file.truncate(1 << 40)
        self.assertIn("256", self.capped("check", "p.assay", status=2))
        self.assertIn("/dev/zero", self.capped("check", "/dev/zero", status=2))
        (self.folder / "p.assay").write_text('{"assay": 1, "rules": ' + "[" * 1_000_000)
        self.assertIn("depth", self.capped("check", "p.assay", status=2))

    def test_conditions_and_queries(self):
        for name, text in {"tokens": "a IN (%s'')" % ("''," * 1_000_000),
                           "operators": "1 = " + "1 + " * 40_000 + "1",
                           "casts": "a" + "::text" * 40_000 + " = ''",
                           "brackets": "(" * 40_000 + "a = ''" + ")" * 40_000,
                           "calls": "lower(" * 300 + "a" + ")" * 300 + " = ''",
                           "negations": "NOT " * 40_000 + "true"}.items():
            for rule in ({"check": text}, {"sql": f"SELECT 1 FROM t WHERE {text}"}):
                with self.subTest(name, kind=[*rule]):
                    self.assertRegex(self.reason(**rule), r"(than|limit is) \d")

    def test_a_pattern_that_never_ends(self):
        self.assertIn("row 2", self.reason("a" * 5000 + "c!", check="matches(a, '(a|aa)*(a*)*c')"))

    def test_digits(self):
        self.assertIn("38", self.reason("9" * 30, check="a::numeric * a::numeric > 0"))

    def test_data_files(self):
        self.project({"t": [{"name": "a"}]})
        self.write(t="a" + ",b" * 500_000 + "\n")
        self.assertRegex(self.capped("validate", "p.assay", "t.csv", status=2), "50,?000")
        for start, filling, limit in [("a\n1\n", "x", "row 3: .* 128 MiB"), ("a\n1\n", ",", "row 3: .* 1000000 cells"),
                                      ("", ",", "row 1: .* 1000000 cells")]:
            with open(self.folder / "t.csv", "w") as file:
                file.writelines([start, *[filling * (1 << 20)] * 140])
            self.assertRegex(self.capped("validate", "p.assay", "t.csv", status=2), limit)
        self.write(t="a\n1\n2" + "," * 1_000_000 + "\n3\n")
        self.assertRegex(self.capped("validate", "p.assay", "t.csv", status=2), "row 3: .* 1000000 cells")

    def test_a_million_codes_in_a_cell_are_within_the_caps(self):
        self.project({"t": [{"name": "a", "type": "multi_codelist", "items": ["a"]}]})
        self.write(t="a\n" + "a;" * 1_000_000 + "b\n")
        self.assertIn("“b” is not in the list", self.capped("validate", "p.assay", "t.csv", status=1))

    def test_many_tables_are_within_the_caps(self):
        self.project({f"t{n}": [{"name": "a", "pk": True}] for n in range(2000)})
        self.capped("validate", "p.assay", "--empty", "t0", "--output", "out.zip", status=0)


unittest.main()

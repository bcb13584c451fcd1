"""Times the window on a large file, beside the command line.

    ASSAY_BENCH_PROJECT=FILE ASSAY_BENCH_DATA=FOLDER tests/app/bench_window.py PATH-OF-ASSAY

The main thread answers the accessibility bus, so the slowest answer is the longest stall.
"""
import os
import statistics
import subprocess
import time
from pathlib import Path

from driver import CLI, AppTest, main, xdotool

PROJECT = os.environ["ASSAY_BENCH_PROJECT"]
FILES = sorted(Path(os.environ["ASSAY_BENCH_DATA"]).resolve().glob("*.csv"), key=lambda path: path.stat().st_size)


class Bench(AppTest):
    def ask(self, node):
        began = time.monotonic()
        node.clearCache()
        name = node.name
        self.stall = max(self.stall, time.monotonic() - began)
        time.sleep(0.005)
        return name

    def measure(self, title, action, node, is_done, then=0.3):
        self.stall = 0
        began = time.monotonic()
        action()
        while not is_done(self.ask(node)) and time.monotonic() - began < 20:
            pass
        took = time.monotonic() - began
        while time.monotonic() - began < took + then:
            self.ask(node)
        print(f"{title}: {took * 1000:.0f} ms, longest stall {self.stall * 1000:.0f} ms", flush=True)
        return took

    def trigger(self, name):
        actions = self.windows()[0].queryAction()
        place = next(i for i in range(actions.nActions) if actions.getName(i) == name)
        return lambda: actions.doAction(place)

    def count_ticks(self):
        return sum(map(int, Path(f"/proc/{self.app.pid}/stat").read_text().split()[13:15]))

    def test_speed(self):
        # The large file takes the place of its own header, so that opening it needs no file chooser.
        with FILES[-1].open() as large:
            stand_in = self.write(FILES[-1].name, large.readline())
        self.start(PROJECT, stand_in, *FILES[:-1])
        self.point(FILES[-1].stem, "list item")
        grid = self.find("No Rows", "table")
        verdict = self.until(lambda: next((node for node in self.matches("", "label")
                                           if node.name.split(" ·")[0] in ("Blocked", "Ready")), None))
        validate, cancel = self.trigger("win.validate"), self.trigger("win.cancel-check")
        stand_in.unlink()
        stand_in.symlink_to(FILES[-1])
        self.find("has changed on disk")

        def has_verdict(name):
            return not name.startswith("Checking")

        def press(*keys):
            return lambda: subprocess.Popen(["xdotool", "key", "--delay", "30", *keys])

        self.measure("first rows", validate, grid, lambda name: name.startswith("Row"), 0)
        self.measure("the rest of the check", lambda: None, verdict, has_verdict)
        self.point(grid)
        self.measure("to the last row", press("ctrl+End"), grid, lambda name, was=self.ask(grid): name != was)
        self.measure("60 pages up", press(*["Page_Up"] * 60), grid, lambda name: True, 2)
        self.measure("next finding", press("F8"), grid, lambda name, was=self.ask(grid): name != was)
        self.screenshot("large")
        self.key("ctrl+Home")
        box = grid.queryComponent().getExtents(1)
        xdotool("mousemove", "--window", self.x_window(), box.x + 320, box.y + 10)
        self.measure("sort", lambda: xdotool("click", 1), grid, lambda name: not name.startswith("Row 2,"))
        self.measure("an edit", press("ctrl+Home", "Delete"), verdict, lambda name, was=self.ask(verdict):
                     has_verdict(name) and name != was, 1)
        self.measure("undoing it", press("ctrl+z"), verdict, lambda name, was=self.ask(verdict):
                     has_verdict(name) and name != was)
        # By turns, and both while the window is asked for its name, since that takes processor time too.
        ratios = []
        for _ in range(9):
            command = subprocess.Popen([CLI, "validate", PROJECT, *FILES], stdout=subprocess.DEVNULL)
            took = self.measure("command line", lambda: None, verdict, lambda name: command.poll() is not None)
            ratios.append(self.measure("validate", validate, verdict, has_verdict) / took)
        print(f"window against command line, median: {statistics.median(ratios):.2f}")
        validate()
        time.sleep(0.1)
        self.measure("cancel", cancel, verdict, has_verdict, 0.2)
        ticks = self.count_ticks()
        time.sleep(0.5)
        print(f"processor time in the half second from 200 ms after cancelling: {(self.count_ticks() - ticks) * 10} ms")


if __name__ == "__main__":
    main()

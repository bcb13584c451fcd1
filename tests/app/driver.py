"""Drives the real window through the accessibility bus and xdotool.

    tests/app/test_NAME.py PATH-OF-ASSAY [TEST...]

starts a display and a session bus of its own. With ASSAY_SCREENSHOTS=FOLDER the tests leave pictures there, and
with ASSAY_DARK=1 those are dark. ASSAY_PATIENCE is the number of seconds to wait for anything.
"""
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

if "ASSAY_TEST_SESSION" not in os.environ:
    os.environ.update(ASSAY_TEST_SESSION="1", G_DEBUG="", LC_ALL="C.UTF-8", PYTHONDONTWRITEBYTECODE="1")
    os.execvp("xvfb-run", ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24 -noreset",
                           "dbus-run-session", "--", sys.executable, *sys.argv])

import pyatspi  # noqa: E402
from gi.repository import GLib  # noqa: E402

APP = Path(sys.argv.pop(1)).resolve()
CLI = APP.parents[1] / "assay-cli"
PRELOAD = next(APP.parents[2].glob("tests/app/libpreload.so"), "")
EXAMPLE = Path(__file__).resolve().parents[2] / "data/example"
PATIENCE = int(os.environ.get("ASSAY_PATIENCE", 40))

# Without a compositor, a window has a border that its coordinates leave out.
STYLE = "window.solid-csd { padding: 0; border: 0; box-shadow: none; }"
SETTINGS = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\ngtk-font-name=Cantarell 11\n"
# A busy machine may need longer to find a toast than it is shown.
APP_SETTINGS = "[org/assay/Assay]\nkeep-messages=true\n"

# The tests use GTK 4.8's roles. These are what later versions say instead.
ROLES = {"switch": "check box", "toggle button": "push button", "check menu item": "menu item",
         "radio menu item": "menu item", "password text": "text"}

# After 0.8 s without an answer, a busy app would be taken for gone.
pyatspi.setTimeout(PATIENCE * 1000, PATIENCE * 1000)
# The client library warns of each app that it asks too early, and would bury the app's own messages.
GLib.log_set_handler("dbind", GLib.LogLevelFlags.LEVEL_WARNING, lambda *_: None)
X_SERVER = int(Path(f"/tmp/.X{os.environ['DISPLAY'][1:]}-lock").read_text())


def main():
    unittest.main(warnings="ignore")


def walk(node, prune=()):
    """The node and all below it, but for what is below a node with one of the roles in `prune`."""
    if node is not None:
        yield node
        if not prune or node.getRoleName() not in prune:
            for child in node:
                yield from walk(child, prune)


def is_called(node, name, exact):
    own = node.name.replace("_", "") if "_" not in name else node.name
    # GTK 4.8 may say a name twice, as in "_Open Open".
    return own in (name, f"{name} {name}") if exact else name in own


def role_of(node):
    role = node.getRoleName()
    return ROLES.get(role, role)


def text_of(node):
    text = node.queryText()
    return text.getText(0, text.characterCount)


def has_state(node, name):
    node.clearCache()
    return node.getState().contains(getattr(pyatspi, "STATE_" + name.upper()))


def is_busy(pid):
    """Whether the main thread of a process runs, or waits only for its turn."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] in "RD"
    except OSError:
        return False


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


class AppTest(unittest.TestCase):
    """Where a method takes a `target`, that is a node or the name of one."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.folder / "home"
        self.write("home/gtk-4.0/gtk.css", STYLE)
        self.write("home/gtk-4.0/settings.ini", SETTINGS)
        self.write("home/glib-2.0/settings/keyfile", APP_SETTINGS)

    def write(self, name, content):
        """Makes a file of text, or of JSON for anything else."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def start(self, *files, restore_signals=True, **environment):
        log = self.enterContext(tempfile.TemporaryFile("a+", errors="replace"))
        self.app = subprocess.Popen([APP, *files], cwd=self.folder, restore_signals=restore_signals, stderr=log, env={
            **os.environ, **{f"XDG_{kind}_HOME": str(self.home) for kind in ("CONFIG", "DATA", "CACHE", "STATE")},
            "G_DEBUG": "fatal-warnings", "GDK_BACKEND": "x11", "GSK_RENDERER": "cairo", "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "keyfile", "GTK_USE_PORTAL": "0", "ADW_DISABLE_PORTAL": "1", "LD_PRELOAD": PRELOAD,
            "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if os.environ.get("ASSAY_DARK") else "default", **environment})
        self.addCleanup(self.stop, self.app, log)
        self.until(self.windows, "a window")

    def stop(self, app, log):
        self.settle()
        app.kill()
        status = app.wait()
        log.seek(0)
        if -status in (signal.SIGTRAP, signal.SIGABRT, signal.SIGSEGV):
            self.fail(f"the app died of {signal.Signals(-status).name}:\n{log.read()}")
        sys.stderr.write(log.read())

    def settle(self):
        """Waits until the app has taken in all keys and clicks, which the accessibility bus would overtake."""
        deadline, quiet = time.monotonic() + PATIENCE / 8, 0
        while quiet < 4 and time.monotonic() < deadline:
            time.sleep(0.01)
            quiet = 0 if is_busy(self.app.pid) or is_busy(X_SERVER) else quiet + 1

    def send(self, *commands):
        """Keys and clicks, in xdotool's words."""
        xdotool(*commands)
        self.settle()

    def until(self, condition, what="the condition"):
        """Waits for a true value and returns it."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.assertIsNone(self.app.poll(), "the app ended")
            try:
                value = condition()
                if value or isinstance(value, pyatspi.Accessible):
                    return value
            except (GLib.Error, LookupError, NotImplementedError, FileNotFoundError):
                pass  # a widget or a file went away meanwhile
            time.sleep(0.05)
        self.screenshot("failed-" + self._testMethodName)
        self.fail(f"waited in vain for {what}")

    def windows(self):
        """The app's windows, the newest first."""
        return [window for application in pyatspi.Registry.getDesktop(0)
                if application is not None and application.get_process_id() == self.app.pid
                for window in application if window is not None][::-1]

    def matches(self, name="", role=None, within=None, exact=False, prune=()):
        """The nodes that are there now, lazily. `name` is a part of theirs, unless `exact`."""
        for root in self.windows() if within is None else [within]:
            for node in walk(root, prune):
                # In newer GTK a cell has the name of what it holds.
                if is_called(node, name, exact) and (role_of(node) == role if role else role_of(node) != "table cell"):
                    yield node

    def find(self, name="", role=None, **where):
        return self.until(lambda: next(self.matches(name, role, **where), None), f"{role or 'something'} {name!r}")

    def toast(self, text):
        return self.find(text, "label", prune=["table", "tree table", "list"])

    def gone(self, name, role=None, **where):
        self.until(lambda: next(self.matches(name, role, **where), None) is None, f"{name!r} to go")

    def dialog(self, title):
        return self.until(lambda: next((each for each in self.windows() if title in each.name), None), title)

    def closed(self, title):
        self.until(lambda: not any(title in each.name for each in self.windows()), f"{title!r} to close")

    def node(self, target, role=None, **where):
        return self.find(target, role, **where) if isinstance(target, str) else target

    def click(self, target, role="push button", **where):
        """Activates a button or a menu item, once it is sensitive."""
        node = self.node(target, role, **where)
        self.until(lambda: has_state(node, "sensitive"), f"{node.name!r} to be sensitive")
        # In newer GTK a menu button has no action, but holds a button that has.
        next(each for each in walk(node) if "Action" in each.get_interfaces() and each.queryAction().nActions
             ).queryAction().doAction(0)
        time.sleep(0.3)  # a button shows as pressed for a while before it acts
        self.settle()

    def act(self, name, window=None):
        """Activates an action such as "win.save", once it is enabled."""
        def attempt():
            for each in self.windows() if window is None else [window]:
                actions = each.queryAction()
                for i in range(actions.nActions):
                    if actions.getName(i) == name:
                        return actions.doAction(i)
        self.until(attempt, name)
        self.settle()

    def show_page(self, name):
        """One of schema, rules, data and results."""
        self.act("win.show-" + name)

    def set_text(self, target, text, **where):
        self.node(target, "text", **where).queryEditableText().setTextContents(text)

    def x_window(self, node=None):
        """The X window that a node is in, or else the newest."""
        while node is not None and node.parent.getRoleName() != "application":
            node = node.parent
        title = (self.windows()[0] if node is None else node).name

        def search():
            shown = xdotool("search", "--onlyvisible", "--pid", self.app.pid).split()
            return [each for each in shown if xdotool("getwindowname", each).rstrip("\n") == title] or shown
        return max(self.until(search, "an X window"), key=int)

    def point(self, target, role=None, button=1, repeat=1, **where):
        """Clicks with the pointer, as check boxes, cells and column headers need."""
        node = self.node(target, role, **where)

        def settled_box():
            before = list(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS))
            time.sleep(0.1)
            return before[2] > 0 and before == list(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)) and before
        x, y, width, height = self.until(settled_box, f"{node.name!r} to be laid out")
        window = self.x_window(node)
        self.send("windowfocus", window, "mousemove", "--window", window, x + width // 2, y + height // 2,
                  "click", "--repeat", repeat, "--delay", 40, button)

    def scroll_to(self, name, role, within):
        """Finds something further down in a list, where newer GTK tells only of what is in view."""
        box = within.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        middle = self.x_window(within), box.x + box.width // 2, box.y + box.height // 2

        def look():
            node = next(self.matches(name, role, within=within), None)
            if node is None:
                self.send("mousemove", "--window", *middle, "click", 5)
            return node
        return self.until(look, f"{name!r} to come into view")

    def drag(self, source, target):
        """Drags from the left end of one node to the lower part of another."""
        window = self.x_window(source)
        start, end = (each.queryComponent().getExtents(pyatspi.WINDOW_COORDS) for each in (source, target))
        x, y, to = start.x + 12, start.y + start.height // 2, end.y + end.height * 3 // 4
        self.send("windowfocus", window, "mousemove", "--window", window, x, y, "mousedown", 1)
        for step in range(1, 9):
            time.sleep(0.1)
            self.send("mousemove", "--window", window, x, y + (to - y) * step // 8)
        time.sleep(0.3)
        self.send("mouseup", 1)

    def focus(self, node=None):
        """Gives the keyboard to a node's window, or to the newest. There is no window manager to do it."""
        self.send("windowfocus", "--sync", self.x_window(node))

    def key(self, *keys):
        self.send("key", "--delay", 40, *keys)

    def type(self, text):
        self.send("type", "--delay", 15, "--", text.replace("\n", "\r"))

    def choose(self, target, place, role="combo box", **where):
        """Picks the item at a place in a drop-down or a combo row that has no search."""
        self.point(target, role, **where)
        self.key("Home", *["Down"] * place, "Return")

    def choose_file(self, title, path, ends=False):
        """Answers the file chooser of that title. `ends` is for an answer that ends the app."""
        chooser = self.dialog(title)
        self.focus(chooser)
        self.key("ctrl+l")
        entry = self.until(lambda: next((node for node in self.matches("", "text", within=chooser, prune=["table"])
                                         if has_state(node, "focused")), None), "the chooser's entry")
        self.set_text(entry, str(path))

        def accept():
            self.key("Return")
            time.sleep(0.5)
            return not any(title in each.name for each in self.windows())
        time.sleep(0.3)
        if ends:
            self.key("Return")
        else:
            self.until(accept, "the chooser to close")

    def save(self, path):
        """Saves the project, which has this path or none yet, and returns what the file holds."""
        is_new = not path.exists()
        self.act("win.save")
        if is_new:
            self.choose_file("Save Project", path)
        self.until(lambda: path.exists() and not self.windows()[-1].name.startswith("•"), "the project to be saved")
        return json.loads(path.read_text())

    def screenshot(self, name):
        folder = os.environ.get("ASSAY_SCREENSHOTS")
        if folder:
            time.sleep(0.6)
            Path(folder).mkdir(parents=True, exist_ok=True)
            subprocess.run(["import", "-window", "root", f"{folder}/{name}.png"], check=True)

    def dump(self, node=None, depth=0):
        """Prints the tree, to see what things are called."""
        for child in self.windows() if node is None else node:
            print("  " * depth + f"{child.getRoleName()}: {child.name!r}")
            self.dump(child, depth + 1)

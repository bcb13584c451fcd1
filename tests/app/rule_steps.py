"""Steps on the QC Rules page and in the validation builder."""
import time

from driver import AppTest, role_of, text_of, walk

LIST = ["tree table"]


def is_picker(button):
    """A picker's button has only its list beside it."""
    return sum(role_of(each) == "push button" for each in button.parent) == 1


class RuleTest(AppTest):
    builder = None

    def control(self, name, role=None, exact=True):
        """Something in the builder if that is open, and else beside the list."""
        return self.find(name, role, within=self.builder, exact=exact, prune=LIST)

    def says(self, text):
        return self.control(text, "label", exact=False)

    def press(self, name):
        self.click(self.control(name, "push button"))
        time.sleep(0.4)

    def fill(self, name, text):
        self.set_text(self.control(name, "text"), text)

    def reads(self, name, text):
        self.until(lambda: text_of(self.control(name, "text")) == text, f"{name!r} to read {text!r}")

    def pick(self, picker, *choices):
        """`picker` is a node, or the title that a picker's name starts with."""
        def titled():
            return next((node for node in self.matches(picker, "push button", within=self.builder, prune=LIST)
                         if node.name.split(":")[0] == picker and is_picker(node)), None)
        button = self.until(titled, f"the picker {picker!r}") if isinstance(picker, str) else picker
        self.click(button)
        for choice in choices:
            self.click(self.until(lambda: next(self.matches(choice, "push button", within=button.parent[1], exact=True),
                                               None), f"the choice {choice!r}"))
        time.sleep(0.4)  # a button that is activated looks pressed for a while before it acts

    def open_builder(self, title):
        self.builder = self.dialog(title)
        self.focus(self.builder)

    def create(self, reach, table=None, way=None):
        self.act(f"win.create-{reach}-constraint")
        self.open_builder("Constraint")
        if table:
            self.pick("Table", table)
        if way:
            self.press(way)

    def finish(self, button="Create"):
        self.press(button)
        self.leave()

    def leave(self):
        self.builder = None
        self.until(lambda: len(self.windows()) == 1, "the builder to close")
        self.focus()

    def set_row(self, row, field=None, operator=None, value=None, upper=None, aspect=None, other=None):
        for title, choice in (("Field", field), ("Aspect", aspect), ("Operator", operator)):
            if choice:
                self.pick(f"{title} of {row}", choice)
        if other:
            self.pick(f"Values and fields for {row}", other)
        for title, text in (("Value", value), ("Upper value", upper)):
            if text:
                self.fill(f"{title} of {row}", text)

    def rule_list(self):
        return self.control("List of rules")

    def in_list(self, name, role=None):
        return self.find(name, role, within=self.rule_list(), exact=True)

    def codes(self):
        """The codes of the listed rules, by their Edit buttons."""
        return [node.name[5:] for node in walk(self.rule_list(), ["push button"]) if node.name.startswith("Edit ")]

    def lists(self, *codes):
        self.until(lambda: self.codes() == list(codes), f"the list to be {codes}")

    def edit(self, code, title="Constraint"):
        self.click(self.in_list(f"Edit {code}"))
        self.open_builder(title)

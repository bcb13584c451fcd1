"""What a steward does on the Schema page."""
import time

from driver import AppTest, has_state


class SchemaSteps(AppTest):
    def focused(self, name):
        self.until(lambda: any(has_state(node, "focused") for node in self.matches(name, "text")), name + "'s focus")

    def add_table(self, name, *fields):
        self.focus()
        self.act("win.add-table")
        self.focused("Table Name")
        self.type("".join(each + "\n" for each in (name, *fields)))
        if fields:
            self.field(fields[-1])

    def select_table(self, name):
        self.point(name, "list item", exact=True, within=self.find("Tables", "list"))

    def field(self, name):
        return self.find(name, "table row", exact=True, within=self.find("Fields", "table"))

    def tick(self, field, column):
        """The column is "Primary Key" or "Required"."""
        self.point(column, "check box", within=self.field(field))

    def set_type(self, field, *titles):
        """The titles are the way through the menu."""
        self.click("Type:", within=self.field(field))
        for title in titles:
            self.click(title, "menu item", exact=True, within=self.find("", "menu"))

    def open_link(self, field):
        self.click("Link:", within=self.field(field))
        return self.dialog("Select a Link")

    def link(self, field, target):
        """The target is such as "sites › code"."""
        dialog = self.open_link(field)
        self.point(target, "list item", within=dialog)
        time.sleep(0.2)
        self.click("Save", within=dialog)
        self.closed("Select a Link")

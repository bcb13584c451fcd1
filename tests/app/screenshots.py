"""Takes the pictures in docs/images anew: screenshots.py PATH-OF-ASSAY. It needs ImageMagick."""
import subprocess
import time

from driver import EXAMPLE, main, xdotool
from rule_steps import RuleTest

IMAGES = EXAMPLE.parents[1] / "docs/images"


class Screenshots(RuleTest):
    def take(self, name):
        xdotool("mousemove", 1279, 799)
        time.sleep(1.5)
        subprocess.run(["import", "-window", self.x_window(), "-strip", "+dither", "-treedepth", "8",
                        "-colors", "255", f"PNG8:{IMAGES}/{name}.png"], check=True)

    def test_take(self):
        self.start(*sorted(EXAMPLE.iterdir()))
        self.find("Blocked · 8", "label")
        self.focus()
        self.show_page("results")
        self.take("results")
        self.click("Fix the Blockers")
        self.find("Row 5, water", "table")
        self.focus()
        self.key("F8", "F8")
        self.find("Row 9, sampled_on", "table")
        self.take("data")
        self.show_page("schema")
        self.point("Field Name", "text", within=self.find("e_coli", "table row"))
        self.take("schema")
        self.show_page("rules")
        self.pick("Filter by Mode", "Manual")
        self.take("rules")
        self.create("row", "samples")
        self.fill("Name", "High counts are explained")
        self.fill("Message", "A count of {%e_coli%} needs a remark")
        self.fill("Condition as text", "(e_coli BETWEEN 0 AND 500 AND enterococci <= 200) OR length(remarks) > 3")
        self.says("Fails ")
        self.take("builder")


if __name__ == "__main__":
    main()

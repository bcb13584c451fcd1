"""Dependencies run one way: down the table of folders in docs/architecture.md, and in no circle within a folder."""
import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "src"


def includes():
    """Each source file, with its folder and that of a header which it includes."""
    for file in SOURCES.glob("*/**/*.[ch]"):
        for header in re.findall(r'^#include "(.+/.+)"', file.read_text(), re.MULTILINE):
            yield file.relative_to(SOURCES), file.relative_to(SOURCES).parent.parts, Path(header).parent.parts


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_from_those_above_it(self):
        table = (ROOT / "docs/architecture.md").read_text().partition("| Folder in `src/`")[2].partition("\n\n")[0]
        ranks = {folder: rank for rank, line in enumerate(table.splitlines())
                 for folder in re.findall(r"`(\w+)`", line.partition(" | ")[0])}
        self.assertEqual(set(ranks), {folder.name for folder in SOURCES.iterdir() if folder.is_dir()})
        self.assertEqual([f"{file} includes from {other[0]}" for file, own, other in includes()
                          if own[0] != other[0] and ranks[other[0]] >= ranks[own[0]]], [])

    def test_the_parts_of_a_folder_form_no_circle(self):
        parts = graphlib.TopologicalSorter()
        for _, own, other in includes():
            if len(own) > 1 and len(other) > 1 and own != other:
                parts.add(own, other)
        parts.prepare()


unittest.main()

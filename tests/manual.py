"""The pages of the manual, and their fenced blocks."""

import re
from typing import NamedTuple

from support import ROOT

PATHS = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {path.name: path for path in PATHS}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


class Block(NamedTuple):
    language: str
    text: str


def blocks(page):
    return [Block(*found) for found in FENCED.findall(PAGES[page].read_text(encoding="utf-8"))]


def prose(path):
    return FENCED.sub("", path.read_text(encoding="utf-8"))


def python_program(page):
    program = "".join(block.text for block in blocks(page) if block.language == "python")
    assert program, f"{page} has no Python"
    return program

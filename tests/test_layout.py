"""The layers of src/, as the table in docs/development.md orders them."""

import re

from support import ROOT

SOURCES = sorted(path for path in (ROOT / "src").rglob("*.[ch]"))


def folder_of(path):
    return path.relative_to(ROOT / "src").parts[0]


def folders_used_by(path):
    used = set(re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE))
    return used - {"assets"}  # which the build makes


def test_a_folder_uses_only_those_above_it():
    layout = (ROOT / "docs" / "development.md").read_text().partition("## Layout")[2]
    layers = re.findall(r"^\| `(\w+)` \|", layout.partition("| To add")[0], re.MULTILINE)
    assert sorted(layers) == sorted({folder_of(path) for path in SOURCES})
    for path in SOURCES:
        assert folders_used_by(path) <= set(layers[: layers.index(folder_of(path)) + 1]), path


def test_only_the_api_and_the_stored_lists_know_the_options():
    users = {folder_of(path) for path in SOURCES if "options" in folders_used_by(path)}
    assert users == {"options", "api", "export"}


def test_each_header_says_what_its_module_does():
    headers = [path for path in SOURCES if path.suffix == ".h"]
    assert headers and not [path for path in headers if not path.read_text().startswith("/* ")]

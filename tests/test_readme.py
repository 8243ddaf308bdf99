"""The README's examples are real."""

import re
import shlex

import pytest
from support import ROOT, run

README = (ROOT / "README.md").read_text()


def test_the_first_example_prints_what_it_shows():
    command, shown = re.search(r"```console\n\$ termsift (.*?)\n(.*?)```", README, re.S).groups()
    printed = run(*shlex.split(command), "--output-format", "table", cwd=ROOT).stdout
    assert printed.startswith(shown)


@pytest.mark.parametrize("page", ["README.md", "docs/classifiers.md"])
def test_the_commands_run_and_write_their_files(tmp_path, page):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.S)
    commands = re.findall(r"^termsift (.*)$", "".join(blocks), re.M)
    assert len(commands) > 3
    for command in commands:
        arguments = shlex.split(command)
        printed = run(*arguments, cwd=tmp_path).stdout
        writes = {"-o", "--report"} & set(arguments)
        assert (tmp_path / arguments[-1]).stat().st_size if writes else printed


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

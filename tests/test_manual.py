"""The manual's examples run and print what they show, and its links lead somewhere.

A page's `sh` and `console` blocks run in order, in a new folder that has `examples/`. In a
`console` block a command follows `$ `, and then comes what it prints on a terminal, where a line
`...` stands for any lines. Of standard error, only the `termsift: ` lines that are shown count.
"""

import contextlib
import os
import pty
import re
import subprocess
import tempfile
import tty

import pytest
from manual import PAGES, PATHS, blocks, prose
from support import BUILD, ROOT

# The blocks that are not run here: their page, their language, and a pattern for all their text.
NOT_RUN = [
    ("README.md", "python", ".*"),  # tests/python/test_process.py runs it
    ("python.md", "python", ".*"),  # tests/python/test_process.py runs them
    ("spark.md", "python", ".*"),  # tests/python/test_spark.py runs it
    ("*", "sh", r"(make [^\n]*\n)+"),  # make test-all makes these targets
    ("install.md", "sh", r"scripts/dependencies.*pip install [^\n]*\n"),  # as make test-wheel does
    ("install.md", "sh", r"(cmake|cc|source) .*"),  # as make test-packages does
    ("install.md", "sh", r"brew .*"),  # it needs a Mac, and says that it is untried
    ("install.md", "cmake", ".*"),  # tests/packages/test_installed.py builds it
]
# The guides that read public corpora.
MARKS = {
    "find-terms.md": [pytest.mark.corpora],
    "check-labels.md": [pytest.mark.corpora, pytest.mark.slow],
    "classifier.md": [pytest.mark.corpora, pytest.mark.slow],
    "many-labels.md": [pytest.mark.corpora, pytest.mark.slow],
    "dissertation.md": [pytest.mark.corpora, pytest.mark.slow],
}


def excuses(page, block):
    return [
        (pages, language, pattern)
        for pages, language, pattern in NOT_RUN
        if pages in (page, "*")
        and language == block.language
        and re.fullmatch(pattern, block.text, re.S)
    ]


def examples(page):
    return [block for block in blocks(page) if not excuses(page, block)]


def shell(script, folder):
    """Runs the script with a terminal for its output. Returns that, and standard error."""
    # A program that links to a sanitized library needs the sanitizer too.
    cache = (BUILD / "CMakeCache.txt").read_text()
    if sanitizers := re.search(r"^TERMSIFT_SANITIZE:\w+=(.+)$", cache, re.M):
        script = f'cc() {{ command cc -fsanitize={sanitizers[1]} "$@"; }}\n{script}'
    screen, terminal = pty.openpty()
    tty.setraw(terminal)
    printed = b""
    with tempfile.TemporaryFile() as errors, open(screen, "rb", buffering=0) as output:
        process = subprocess.Popen(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=folder,
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            stdout=terminal,
            stderr=errors,
        )
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while more := output.read(65536):
                printed += more
        process.wait()
        errors.seek(0)
        messages = errors.read().decode()
    assert process.returncode == 0, f"{script}\n{messages}"
    return printed.decode(), messages


def check_session(session, folder):
    before, *steps = re.split(r"^\$ ", session, flags=re.M)
    assert not before, "a console block starts with a command"
    for step in steps:
        command, *shown = step.splitlines()
        printed, messages = shell(command, folder)
        pattern = ""
        for line in shown:
            if line.startswith("termsift: "):
                assert line in messages.splitlines(), f"$ {command}\n{messages}"
            else:
                pattern += r"(.*\n)*" if line == "..." else re.escape(line) + "\n"
        assert re.fullmatch(pattern, printed), f"$ {command}\n{printed}"


@pytest.mark.parametrize(
    "page", [pytest.param(page, marks=MARKS.get(page, [])) for page in PAGES if examples(page)]
)
def test_the_examples(page, tmp_path, request):
    (tmp_path / "build").symlink_to(BUILD)
    for folder in ("examples", "include"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    if page in MARKS:
        for corpus in request.getfixturevalue("corpora").iterdir():
            (tmp_path / corpus.name).symlink_to(corpus.resolve())
    for language, text in examples(page):
        if language == "console":
            check_session(text, tmp_path)
        else:
            assert language == "sh", f"nothing runs this block, and NOT_RUN lacks it:\n{text}"
            shell(text, tmp_path)
        for name in re.findall(r" (?:-o|--report) (\S+)", text):
            assert (tmp_path / name).stat().st_size


def test_every_excuse_is_needed():
    used = {key for page in PAGES for block in blocks(page) for key in excuses(page, block)}
    assert used == set(NOT_RUN)


@pytest.mark.parametrize("page", PAGES)
def test_no_block_escapes_by_being_indented(page):
    assert re.findall(r"\n\n(?: {4}|\t).*|.*(?:```|~~~).*", prose(PAGES[page])) == []


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose(path), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(PAGES[page])):
        target = PAGES[page].parent / name if name else PAGES[page]
        assert target.exists()
        assert not anchor or anchors(target).count(anchor) == 1, f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((docs/.*?)\)", prose(PAGES["README.md"]), re.M)
    assert sorted(ROOT / name for name in ["README.md", *listed]) == sorted(PATHS)
    assert len(PAGES) == len(PATHS), "two pages have one name"


def test_the_manual_stays_short():
    words = {page: len(path.read_text(encoding="utf-8").split()) for page, path in PAGES.items()}
    assert sum(words.values()) <= 24_000
    assert words["performance.md"] < 1_500

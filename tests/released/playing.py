"""Runs shell lines against one build, and records all that a user could see."""

import contextlib
import difflib
import os
import pty
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import count_format
import pytest
from support import BUILD, ROOT

RELEASED = ROOT / os.environ.get("TERMSIFT_RELEASED", "build/released/build")
WRAPPER = Path(__file__).with_name("same_words.sh")
FAILS = "! "  # starts a line that the released command refuses
ON_TERMINAL = "tty "  # starts a line whose standard output is a terminal


@dataclass
class Record:
    """`seen` has each line's status, stdout and stderr, and each file written, except `models`."""

    seen: dict
    models: dict


def run_on_terminal(command, **options):
    screen, terminal = pty.openpty()
    printed = b""
    with open(screen, "rb", buffering=0) as output:
        process = subprocess.Popen(command, stdout=terminal, stderr=subprocess.PIPE, **options)
        os.close(terminal)
        with contextlib.suppress(OSError):  # the end of a terminal's output is an error
            while block := output.read(65536):
                printed += block
    errors = process.communicate()[1]
    return subprocess.CompletedProcess(command, process.returncode, printed, errors)


def released_words(build):
    """The build's name for the tokenizer that was released as `words`."""
    return "words-1" if build == BUILD else "words"


def run_line(build, line, folder):
    script = line.removeprefix(FAILS).removeprefix(ON_TERMINAL)
    command = ["bash", "-o", "pipefail", "-c", script]
    environment = {
        "PATH": f"{folder.with_name('bin')}:{os.environ['PATH']}",
        "TERM": "xterm",
        "LC_ALL": "C.UTF-8",
        "COMMAND": str(build / "termsift"),
        "RELEASED": str(RELEASED / "termsift"),
        "WORDS": released_words(build),
        "UNIT": "documents" if build == BUILD else "",
        "ROOM": "1G" if build == BUILD else "",
        "HELP": "--help-all" if build == BUILD else "",
        "DEGREE": "3" if build == BUILD else "",
    }
    options = {"cwd": folder, "env": environment, "stdin": subprocess.DEVNULL}
    if line.startswith(ON_TERMINAL):
        return run_on_terminal(command, **options)
    return subprocess.run(command, capture_output=True, timeout=600, **options)


def files_in(folder):
    """The files by their relative names, without following links."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {str(p.relative_to(folder)): p.read_bytes() for p in paths if not p.is_symlink()}


def shown(name, content):
    """A whole count file is shown by its contents, less the spellings that the release had not."""
    if not name.endswith(".counts") or content != count_format.seal(content[:-8]):
        return content
    counts = count_format.decode(content)
    lines = [counts.settings, counts.documents, *counts.terms.items()]
    for label, (size, terms) in counts.classes.items():
        lines += [(label, size), *terms.items()]
    return "\n".join(map(repr, lines)).encode()


def play(build, lines, inputs, corpora=None, models=None):
    """Runs the lines in a new folder, with the inputs that they name and the corpora as data/."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, programs = Path(scratch, "work"), Path(scratch, "bin")
        folder.mkdir()
        programs.mkdir()
        (programs / "termsift").symlink_to(WRAPPER)
        words = set(re.findall(r"[\w.-]+", " ".join(lines)))
        for path in inputs.iterdir():
            if path.name in words:
                (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
        if corpora:
            (folder / "data").symlink_to(corpora.resolve())
        for name, content in (models or {}).items():
            (folder / name).write_bytes(content)
        before = files_in(folder)
        record = Record({}, {})
        for number, line in enumerate(lines, 1):
            done = run_line(build, line, folder)
            record.seen[f"status of {number}: {line}"] = b"%d" % done.returncode
            record.seen[f"stdout of {number}: {line}"] = done.stdout
            record.seen[f"stderr of {number}: {line}"] = done.stderr
        after = files_in(folder)
    for name in sorted({*before, *after}):
        if before.get(name) != after.get(name):
            is_model = name.endswith(".model") and name in after
            content = b"a model" if is_model else after.get(name, b"removed")
            record.seen[f"file {name}"] = shown(name, content)
            if is_model:
                record.models[name] = after[name]
    return record


def assert_as_marked(record, lines):
    """A mistyped case would compare nothing but two complaints."""
    wrong = []
    for number, line in enumerate(lines, 1):
        status = record.seen[f"status of {number}: {line}"]
        expected = (b"1", b"2") if line.startswith(FAILS) else (b"0",)
        if status not in expected:
            wrong.append(f"{line} gave {status} and {record.seen[f'stderr of {number}: {line}']}")
    assert not wrong, "\n".join(wrong)


def assert_same(released, today):
    """Both map names to bytes. The failure shows the start of each difference."""

    def lines(content):
        return content.decode(errors="backslashreplace").splitlines(keepends=True)

    faults = []
    for name in {**released, **today}:
        old, new = (side.get(name, b"(missing)") for side in (released, today))
        if old != new:
            pairs = enumerate(zip(lines(old), lines(new)))
            first = next(
                (i for i, (a, b) in pairs if a != b), min(map(len, map(lines, (old, new))))
            )
            near = (lines(side)[max(first - 1, 0) : first + 8] for side in (old, new))
            diff = list(difflib.unified_diff(*near, n=1))[3:]
            faults += [f"{name}, from line {first + 1} (- released, + today)"]
            faults += [line.rstrip("\n")[:300] for line in diff]
    if faults:
        pytest.fail("\n".join(faults[:80]), pytrace=False)

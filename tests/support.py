"""Runs the command, and writes small corpora for it."""

import csv
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("TERMSIFT_BUILD", "build")
COMMAND = BUILD / "termsift"
DEMO = ROOT / "examples" / "support-messages.csv"

# A sanitizer's finding must not pass for the status 1 of bad data.
for sanitizer in ("ASAN", "UBSAN", "TSAN"):
    os.environ[f"{sanitizer}_OPTIONS"] = "exitcode=99:halt_on_error=1"


def run(*arguments, status=0, stdin=b"", env=None, **options):
    """Checks the exit status; a tuple allows several. The result's stdout and stderr are text."""
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode in (status if isinstance(status, tuple) else [status]), done.stderr
    return done


def table(*arguments, **options):
    """The command's rows, as dictionaries."""
    return json.loads(run(*arguments, "--output-format", "json", **options).stdout)


def select(*arguments, **options):
    return table("select", *arguments, **options)


def write_csv(path, rows, header=("label", "text")):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def write_jsonl(path, rows):
    """`rows` are pairs of a label, or a list of labels, and a text."""
    path.write_text("".join(json.dumps({"label": a, "text": b}) + "\n" for a, b in rows))
    return path


def page_body(path):
    """A report's markup, without the styles and scripts around it."""
    return path.read_bytes().decode().split("<main>")[1].split("</main>")[0]

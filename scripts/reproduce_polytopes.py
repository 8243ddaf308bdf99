"""Enumerates the polytopes of the dissertation's chapter 5, and checks the published counts.

Usage: reproduce_polytopes.py [--all]. Only --all includes the two largest, which take minutes.
"""

import os
import re
import subprocess
import sys
import time

from reproduce import BUILD, Row, reference

MOST_VERTICES = 500_000
COUNTS = re.compile(r"(\d+) vert\w+ (\d+) facets? rank (\d+)")


def check(row: Row) -> bool:
    options = [f"--{name}={row[name]}" for name in ("axioms", "degree", "grid")]
    if "grid" in row["confirmed_with"]:
        options.append("--a6-on-grid")
    start = time.perf_counter()
    done = subprocess.run(
        [BUILD / "termsift", "axioms", "vertices", *options, "-o", os.devnull],
        stderr=subprocess.PIPE,
        text=True,
    )
    found = COUNTS.search(done.stderr.replace(",", ""))
    if done.returncode or not found:
        sys.exit(done.stderr)
    theirs = (row["vertices"], row["inequalities"], row["rank"])
    cells = "".join(f"{f'{a}/{b}':>16}" for a, b in zip(theirs, found.groups(), strict=True))
    note = "" if found.groups() == theirs else " DIFFERENT"
    print(f"{' '.join(options):49}{cells}{time.perf_counter() - start:9.2f}{note}", flush=True)
    return not note


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--all"]):
        sys.exit(__doc__)
    rows = [
        r for r in reference("polytopes.tsv") if arguments or int(r["vertices"]) < MOST_VERTICES
    ]
    print(f"{'published/ours':49}{'vertices':>16}{'facets':>16}{'rank':>16}{'seconds':>9}")
    same = sum(check(row) for row in rows)
    print(f"{same} of {len(rows)} polytopes have the published counts.")
    return 0 if same == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

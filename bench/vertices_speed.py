"""`termsift axioms vertices` beside lrs, on the published polytopes that lrs finishes in time."""

import csv
import re
import subprocess
import sys
import time

from bench.measure import ROOT, TERMSIFT, check_at_most, measure, output_of

PATIENCE = 60  # seconds for lrs
SIZES = ("vertices", "rank", "inequalities")

Row = dict[str, str]


def published_rows() -> list[Row]:
    with (ROOT / "tests" / "reference" / "polytopes.tsv").open() as file:
        return sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: int(row["vertices"]))


def time_row(row: Row) -> tuple[float, float] | None:
    """The seconds of lrs and ours. lrs is given the equations solved and no inequality twice."""
    options = [f"--{name}={row[name]}" for name in ("axioms", "degree", "grid")]
    on_grid = f"--a6-on-grid={'grid' in row['confirmed_with']}"
    command = [TERMSIFT, "axioms", "vertices", *options, on_grid]
    ine = output_of(*command, "--output-format", "ine")
    start = time.perf_counter()
    try:
        done = subprocess.run(["lrs"], input=ine, capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return None
    seconds = time.perf_counter() - start
    if re.findall(r"Totals: vertices=(\d+)", done.stdout)[-1:] != [row["vertices"]]:
        sys.exit(f"lrs does not find {row['vertices']} vertices for {' '.join(options)}")
    return seconds, measure(*command, "--threads", 1, runs=3).seconds


def run() -> bool:
    print(f"\n{'axioms, degree, grid':22}{'vertices':>10}{'lrs, s':>12}{'ours, 1 thread':>16}")
    too_slow: list[Row] = []
    times = []
    for row in published_rows():
        name = f"{row['axioms']:8}{row['degree']:4}{row['grid']:10}{int(row['vertices']):10,}"
        if any(all(int(row[size]) >= int(slow[size]) for size in SIZES) for slow in too_slow):
            print(f"{name}{'skipped':>12}")
        elif pair := time_row(row):
            times.append(pair)
            print(f"{name}{pair[0]:12.3f}{pair[1]:16.3f}", flush=True)
        else:
            too_slow.append(row)
            print(f"{name}{f'over {PATIENCE}':>12}", flush=True)
    theirs, ours = map(sum, zip(*times, strict=True))
    print(f"{f'all {len(times)} that lrs finishes':32}{theirs:12.3f}{ours:16.3f}\n")
    return check_at_most("our share of the time of lrs", ours / theirs, 1 / 3, digits=3)

"""Runs the study of Neu's dissertation, and sets our figures beside the published ones.

Usage: reproduce.py [reuters21578.tar.gz]. It fails if a figure that should reproduce does not, or
if one of ours has moved from tests/reference/our-figures.tsv.
"""

import csv
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("TERMSIFT_BUILD", "build")
PUBLISHED_AT = "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.html"
RESAMPLED = "robustness-and-noise-growth.tsv"

TOLERANCES = {
    "theta_auc": 0.04,
    "theta_k": 0.04,
    "sigma_auc": 0.02,
    "sigma_k": 0.35,
    "noise_auc": 0.03,
    "noise_k": 1.0,
    "f1_mean": 0.10,
    "f1_k": 0.10,
    "robustness": 1.0,
    "noise_sigma_k": 0.4,
}
DISCOUNTED_F1_TOLERANCE = 0.13

# Those tolerances allow for the study's unknown samples, and would let some methods trade places.
# Our own samples are fixed by the seed, so our figures are also held to their third decimal.
PINNED = "our-figures.tsv"
PIN_TOLERANCE = 0.001

Row = dict[str, str]


@dataclass(frozen=True)
class Figure:
    method: str
    variant: str
    split: str
    criterion: str
    published: float
    ours: float
    should_reproduce: bool

    @property
    def gap(self) -> float:
        return abs(self.ours - self.published)

    @property
    def is_within_tolerance(self) -> bool:
        if self.variant == "discounted" and self.criterion.startswith("f1"):
            return self.gap <= DISCOUNTED_F1_TOLERANCE
        return self.gap <= TOLERANCES[self.criterion]


def parse(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def reference(name: str) -> list[Row]:
    return parse((ROOT / "tests" / "reference" / name).read_text())


def termsift(command: str, corpus: Path, *options: str) -> list[Row]:
    arguments = [command, str(corpus), "--protocol", "neu2012", *options]
    print("\n$ termsift", " ".join(arguments)[:200], flush=True)
    done = subprocess.run([str(BUILD / "termsift"), *arguments], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return parse(done.stdout)


def check_fuel(corpus: Path) -> bool:
    ours = termsift("select", corpus, "--class", "fuel", "--method", "mu8")
    theirs = reference("fuel-top25.tsv")
    same = [row["term"] for row in ours] == [row["term"] for row in theirs]
    print(f"The 25 terms of Table 4.2, in order: {'the same' if same else 'DIFFERENT'}")
    return same


def key_of(row: Row) -> tuple[str, str, str]:
    return row["method"], row["variant"], row["split"]


def moved_figures(rows: list[Row]) -> list[str]:
    """Those of the rows' figures that are not the pinned ones."""
    pinned = {key_of(row): row for row in reference(PINNED)}
    return [
        f"{' '.join(key_of(row))} {name}: {row[name]}, pinned as {pin}"
        for row in rows
        for name, pin in pinned[key_of(row)].items()
        if name in TOLERANCES and name in row
        if not abs(float(row[name]) - float(pin)) <= PIN_TOLERANCE
    ]


def check_pins(rows: list[Row]) -> bool:
    moved = moved_figures(rows)
    for figure in moved:
        print("MOVED:", figure)
    print(f"{len(moved):,} of our own figures have moved by more than {PIN_TOLERANCE}.")
    return not moved


def study_figures(rows: list[Row]) -> list[Figure]:
    ours = {key_of(row): row for row in rows}
    figures = []
    for row in reference("study.tsv"):
        key = key_of(row)
        for name in (name for name in TOLERANCES if name in row):
            values = float(row[name]), float(ours[key][name])
            figures.append(Figure(*key, name, *values, row["reproduces"] == "yes"))
    return figures


def resampled_rows(corpus: Path) -> list[Row]:
    methods = [f"--method={row['method']}" for row in reference(RESAMPLED)]
    return termsift("compare", corpus, "--robustness", "--noise-growth", *methods)


def resampled_figures(rows: list[Row]) -> list[Figure]:
    ours = {row["method"]: row for row in rows}
    figures = []
    for row in reference(RESAMPLED):
        for name in ("robustness", "noise_sigma_k"):
            # The published robustness of these contradicts that of scores which rank alike.
            should = name != "robustness" or not row["method"].startswith("abs-")
            values = float(row[name]), float(ours[row["method"]][name])
            figures.append(Figure(row["method"], "plain", "all", name, *values, should))
    return figures


def check_without_stopwords(corpus: Path) -> bool:
    rows = termsift("compare", corpus, "--method", "study", "--stopwords", "smart")
    noise = max(float(row["noise_k"]) for row in rows)
    print(f"Without stop words: {len(rows) // 4} methods; the most noise in a list is {noise:g}")
    return noise == 0 and len(rows) == 4 * 105


def show_side_by_side(figures: list[Figure], split: str) -> None:
    """Each cell is published/ours; a * marks one outside its tolerance."""
    lines: dict[str, list[Figure]] = {}
    for figure in figures:
        if figure.variant == "plain" and figure.split == split:
            lines.setdefault(figure.method, []).append(figure)
    names = [figure.criterion for figure in next(iter(lines.values()))]
    print(f"\n{'published/ours':20}" + "".join(f"{name:>14}" for name in names))
    for method, line in lines.items():
        cells = (f"{f.published:.2f}/{f.ours:.2f}{' *'[not f.is_within_tolerance]}" for f in line)
        note = "" if all(f.should_reproduce for f in line) else " known to differ"
        print(f"{method:21}" + "".join(f"{cell:>14}" for cell in cells) + note)


def summarise(figures: list[Figure]) -> bool:
    print(f"\n{'':14}{'figures':>8}{'median gap':>12}{'largest gap':>13}{'tolerance':>11}")
    checked = [figure for figure in figures if figure.should_reproduce]
    for name, tolerance in TOLERANCES.items():
        gaps = sorted(figure.gap for figure in checked if figure.criterion == name)
        print(
            f"{name:14}{len(gaps):8}{gaps[len(gaps) // 2]:12.3f}{gaps[-1]:13.3f}{tolerance:11.2f}"
        )
    print(f"The tolerance of discounted F1 is {DISCOUNTED_F1_TOLERANCE}.")
    missed = [figure for figure in checked if not figure.is_within_tolerance]
    for figure in missed:
        print("MISSED:", figure)
    print(f"{len(checked) - len(missed):,} of {len(checked):,} figures are within tolerance.")
    return not missed


def save(figures: list[Figure], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(vars(figures[0])), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(vars(figure) for figure in figures)
    print(f"Every figure, of both variants and splits, is in {path}")


def main(arguments: list[str]) -> int:
    folder = Path(os.environ.get("TERMSIFT_DATA", ROOT.parent / "shared" / "data"))
    corpus = Path(arguments[0]) if arguments else folder / "reuters21578.tar.gz"
    if not corpus.exists():
        sys.exit(
            f"{corpus} is missing. Reuters-21578, Distribution 1.0, is published for research at\n"
            f"  {PUBLISHED_AT}\n"
            "Download reuters21578.tar.gz, then: make reproduce REUTERS=path/to/reuters21578.tar.gz"
        )
    passed = [check_fuel(corpus), check_without_stopwords(corpus)]
    study, resampled = termsift("compare", corpus, "--method", "study"), resampled_rows(corpus)
    figures = study_figures(study) + resampled_figures(resampled)
    show_side_by_side(figures, "train")
    show_side_by_side(figures, "all")
    passed += [summarise(figures), check_pins(study + resampled)]
    save(figures, BUILD / "reproduce.tsv")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""`match` with 100 rules, and `search`, beside `select` on 20 Newsgroups."""

import json
import tempfile
from pathlib import Path

from bench import corpora
from bench.measure import TERMSIFT, check_at_most, measure, output_of, show, show_heading

QUERY = "the launch of a space shuttle"  # nearly every document has one of its words

# Five rules for each of the 20 groups, to be filled with its best terms.
SHAPES = (
    "{0} OR {1} OR {2} OR {3} OR {4}",
    "({0} OR {5}! OR {6}) AND NOT ({7} OR sale)",
    "({1} {2} {8}!) /s ({3} {9} {10})",
    '"the {0}" OR ({4} {11}) /5 ({12} {1}) OR {13}! /p {2}',
    "ACCRUE(0.5 STEM({5}), 0.5 STEM({14}), 0.4 {15} /10 {0}, 0.3 @{name}-0) >= 0.6",
)


def write_rules(path: Path) -> None:
    options = ("-k", 16, "--stopwords", "smart", "--min-length", 3, "--output-format", "json")
    terms: dict[str, list[str]] = {}
    for row in json.loads(output_of(TERMSIFT, "select", corpora.newsgroups_csv(1), *options)):
        terms.setdefault(row["class"], []).append(row["term"])
    lines = [
        f"{name}-{number}: {shape.format(*best, name=name)}\n"
        for name, best in terms.items()
        for number, shape in enumerate(SHAPES)
    ]
    path.write_text("".join(lines), encoding="utf-8")


def run() -> bool:
    small, large = corpora.newsgroups_csv(1), corpora.newsgroups_csv()
    met = []
    with tempfile.TemporaryDirectory() as folder:
        rules, output = Path(folder) / "news.rules", Path(folder) / "output.tsv"
        write_rules(rules)
        show_heading()
        select = show("select", measure(TERMSIFT, "select", large, "-o", output))
        figures = []
        for job, subject in (("match", rules), ("search", QUERY)):
            command = (TERMSIFT, job, subject, "-o", output)
            cost = show(job, measure(*command, large))
            # Each thread remembers the words that it meets, and only a lone one meets the same
            # words in both files.
            whole, fifth = (
                show(f"  one thread, {name}", measure(*command, data, "--threads", 1, runs=1))
                for name, data in (("all documents", large), ("a fifth of them", small))
            )
            figures.append((job, cost.seconds / select.seconds, whole.megabytes / fifth.megabytes))
    print()
    for job, time, growth in figures:
        met.append(check_at_most(f"{job}, times select's time", time, 3))
        met.append(check_at_most(f"{job}, memory for five times the documents", growth, 1.1))
    return all(met)

"""Whether `axioms search` beats the best named score, and whether its advice holds on other data.

The search sees only a corpus's training part. Both of its methods then choose their terms there,
and naive Bayes, written again here, gives their f1_mean on the test part. The column `small` is
that of `compare` within the test part, where there are far fewer documents to choose terms from.
"""

import csv
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bench import corpora
from bench.corpora import Split
from bench.measure import TERMSIFT, check, check_at_most, output_of, result_of

K = 25
FEWEST_DOCUMENTS = 10  # the search leaves out smaller classes


@dataclass(frozen=True)
class Postings:
    documents: int
    of_class: dict[str, list[int]]
    of_term: dict[str, list[int]]

    def mask(self, documents: list[int]) -> Any:
        return np.bincount(np.array(documents, int), minlength=self.documents) > 0


def postings(data: Path) -> Postings:
    def names(path: str) -> dict[str, str]:
        with open(path, newline="", encoding="utf-8") as file:
            return {row[0]: row[1] for row in csv.reader(file, "excel-tab", quoting=csv.QUOTE_NONE)}

    with tempfile.TemporaryDirectory() as folder:
        matrix = Path(folder, "matrix.svm")
        output_of(TERMSIFT, "vectorize", data, "-o", matrix)
        classes, terms = names(f"{matrix}.classes"), names(f"{matrix}.terms")
        rows = [line.split(" ") for line in matrix.read_text().splitlines()]
    found = Postings(len(rows), defaultdict(list), defaultdict(list))
    for document, (labels, *cells) in enumerate(rows):
        for label in labels.split(","):
            found.of_class[classes[label]].append(document)
        for cell in cells:
            found.of_term[terms[cell.partition(":")[0]]].append(document)
    return found


def f1_mean(label: str, terms: list[str], train: Postings, test: Postings) -> float:
    in_class, wanted = train.mask(train.of_class[label]), test.mask(test.of_class[label])
    T, F = in_class.sum(), (~in_class).sum()
    odds = np.full(test.documents, np.log(T / F))
    f1 = []
    for term in terms:
        a = in_class[train.of_term[term]].sum()
        x, y = (a + 1) / (T + 2), (len(train.of_term[term]) - a + 1) / (F + 2)
        odds += np.log(np.where(test.mask(test.of_term[term]), x / y, (1 - x) / (1 - y)))
        f1.append(2 * (wanted & (odds > 0)).sum() / (wanted.sum() + (odds > 0).sum()))
    return float(np.mean(f1 + f1[-1:] * (K - len(f1)))) if f1 else 0


def tested(method: str, data: Split, train: Postings, test: Postings) -> float:
    chosen = defaultdict(list)
    for row in result_of("select", data.train, "--method", method, "-k", K):
        chosen[row["class"]].append(row["term"])
    labels = [label for label in test.of_class if len(train.of_class[label]) >= FEWEST_DOCUMENTS]
    return float(np.mean([f1_mean(label, chosen[label], train, test) for label in labels]))


def cross_validated(method: str, data: Path) -> float:
    rows = result_of("compare", data, "--method", method)
    return float(
        next(r["f1_mean"] for r in rows if (r["variant"], r["split"]) == ("plain", "test"))
    )


def contest(name: str, data: Split) -> tuple[bool, bool]:
    """Whether the formula is recommended, and whether it is ahead on the test part."""
    found, named = rows = result_of("axioms", "search", data.train)
    train, test = postings(data.train), postings(data.test)
    print(f"\n{name:14}{'unseen':>8}{'test':>8}{'small':>8}")
    for row in rows:
        row["f1_test"] = tested(row["method"], data, train, test)
        figures = row["f1_unseen"], row["f1_test"], cross_validated(row["method"], data.test)
        mark = "recommended" if row["recommended"] else ""
        print(f"{mark:15}", "  ".join(f"{f1:.4f}" for f1 in figures), "", row["method"])
    axioms = result_of("axioms", "check", found["method"].removeprefix("abs-"))
    met = (row["axiom"] for row in axioms if row["holds"] == "yes")
    print("With its sign, the formula meets", *met, flush=True)
    return bool(found["recommended"]), found["f1_test"] > named["f1_test"]


def run() -> bool:
    splits = {
        "20 Newsgroups": corpora.newsgroups_split(),
        "ModApte": corpora.modapte(),
        "banking77": corpora.intents_split("banking77"),
        "CLINC150": corpora.intents_split("clinc150"),
        "cooking": corpora.cooking(),
        "SMS": corpora.quarter_split("sms", corpora.sms()),
        "Polarity": corpora.quarter_split("polarity", corpora.polarity()),
        "waimai": corpora.quarter_split("waimai", corpora.waimai()),
    }
    outcomes = [contest(name, data) for name, data in splits.items()]
    print()
    met = [
        check("recommended, and ahead on the test part", outcomes.count((True, True)), 2, 0),
        check_at_most("recommended, but not ahead there", outcomes.count((True, False)), 0, 0),
    ]
    return all(met)

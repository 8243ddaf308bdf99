"""`audit`: planted wrong labels beside cleanlab, copies beside brute force, and its growth."""

import csv
import io
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from bench import corpora
from bench.measure import (
    TERMSIFT,
    check,
    check_at_most,
    measure,
    output_of,
    run_once,
    show,
    show_heading,
)

SEEDS = range(5)


def documents_of(printed: str, *kinds: str) -> list[int]:
    rows = csv.DictReader(io.StringIO(printed), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [int(row["document"]) - 1 for row in rows if row["kind"] in kinds]


def with_wrong_labels(rows: corpora.Rows, seed: int) -> tuple[corpora.Rows, set[int]]:
    rng = random.Random(seed)
    classes = {label for label, _ in rows}
    changed = set(rng.sample(range(len(rows)), len(rows) // 50))
    return [
        (rng.choice(sorted(classes - {label})) if i in changed else label, text)
        for i, (label, text) in enumerate(rows)
    ], changed


def by_cleanlab(rows: corpora.Rows) -> tuple[list[int], float]:
    """Its ranking of all labels finds more than its find_label_issues. So does a cost of 10 than
    the default of 1, while word pairs add nothing."""
    from cleanlab.rank import get_label_quality_scores
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.preprocessing import LabelEncoder

    start = time.perf_counter()
    labels = LabelEncoder().fit_transform([label for label, _ in rows])
    matrix = TfidfVectorizer(sublinear_tf=True).fit_transform([text for _, text in rows])
    model = LogisticRegression(C=10, max_iter=1000)
    probabilities = cross_val_predict(model, matrix, labels, method="predict_proba", n_jobs=-1)
    found = get_label_quality_scores(labels, probabilities).argsort()
    return found.tolist(), time.perf_counter() - start


def finds_wrong_labels(folder: Path) -> bool:
    shares, seconds = defaultdict(list), defaultdict(list)
    for seed in SEEDS:
        rows, changed = with_wrong_labels(corpora.intents("banking77-train"), seed)
        corpora.write_csv(folder / "wrong.csv", rows)
        cost, printed = run_once([str(TERMSIFT), "audit", str(folder / "wrong.csv")], {})
        ours = documents_of(printed, "mislabelled"), cost.seconds
        for name, (found, taken) in {"audit": ours, "cleanlab": by_cleanlab(rows)}.items():
            shares[name].append(len(changed.intersection(found[: len(changed)])) / len(changed))
            seconds[name].append(taken)
    for name, each in shares.items():
        print(f"{name:10}", *(f"{share:.3f}" for share in each), end="")
        print(f", in {statistics.median(seconds[name]):.2f} s")
    ours_found, theirs_found = map(statistics.mean, shares.values())
    our_time, their_time = map(statistics.median, seconds.values())
    return all(
        [
            check("the least share found", min(shares["audit"]), 0.8, 3),
            check("found, times cleanlab's", ours_found / theirs_found, 1),
            check("times as fast", their_time / our_time, 10, 1),
        ]
    )


def finds_copies(data: Path, folder: Path) -> bool:
    """Against all pairs for the last 2,000 documents. Each must be listed if an earlier one has
    80% of their words, whatever its label."""
    from sklearn.datasets import load_svmlight_file

    output_of(TERMSIFT, "vectorize", data, "--weighting", "bnn", "-o", folder / "words")
    words = load_svmlight_file(folder / "words")[0]
    sizes, by_word = words.getnnz(axis=1), words.T.tocsr()
    expected = set()
    for late in range(len(sizes) - 2000, len(sizes)):
        shared = words[late] @ by_word
        union = sizes[late] + sizes[shared.indices] - shared.data
        if ((5 * shared.data >= 4 * union) & (shared.indices < late)).any():
            expected.add(late)
    found = documents_of(output_of(TERMSIFT, "audit", data), "duplicate", "conflict")
    share = len(expected.intersection(found)) / len(expected)
    return check(f"{data.name}: the share found of {len(expected)} copies", share, 0.95, 3)


def run() -> bool:
    small, large = corpora.short_texts_csv(100_000), corpora.short_texts_csv(1_000_000)
    usual = [corpora.intents_split("banking77").train, corpora.newsgroups_part("train")]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [finds_wrong_labels(folder), *(finds_copies(d, folder) for d in (*usual, large))]
        show_heading()
        seconds = {}
        for data in (*usual, small, large):
            audit, train = (
                show(f"{job} {data.name}", measure(TERMSIFT, job, data, "-o", folder / job, runs=1))
                for job in ("audit", "train")
            )
            seconds[data] = audit.seconds
            met.append(
                check_at_most("  times train's memory", audit.megabytes / train.megabytes, 2)
            )
    growth = seconds[large] / seconds[small]
    return check_at_most("ten times the documents, times the time", growth, 15, 1) and all(met)

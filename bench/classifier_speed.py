"""`train` and `predict` on 20 Newsgroups, beside scikit-learn, LIBLINEAR and fastText."""

import os
import tempfile
from pathlib import Path

from bench import corpora
from bench.measure import TERMSIFT, check, measure, measure_peer, output_of, show, show_heading

FASTTEXT_EPOCHS = 25


def time_training(texts: Path, words: Path, folder: Path) -> list[bool]:
    vectors = folder / "vectors.svm"
    output_of(TERMSIFT, "vectorize", texts, "--weighting", "ltc", "-o", vectors)
    liblinear = ("liblinear-train", "-q", vectors, folder / "liblinear")
    fasttext = ("fasttext", "supervised", "-input", words, "-output", folder / "fasttext")
    settings = ("-epoch", FASTTEXT_EPOCHS, "-lr", 1, "-thread", len(os.sched_getaffinity(0)))

    show_heading()
    peer = show("scikit-learn, TfidfVectorizer and LinearSVC", measure_peer("train", texts))
    linear = show("liblinear-train, from ready vectors", measure(*liblinear, runs=3))
    fast = show("fasttext supervised, from ready words", measure(*fasttext, *settings, runs=3))
    ours = show("train, calibrated", measure(TERMSIFT, "train", texts, "-o", folder / "termsift"))
    show("  with -k 200", measure(TERMSIFT, "train", texts, "-k", 200, "-o", folder / "small"))

    print()
    return [
        check("times scikit-learn's speed", peer.seconds / ours.seconds, 10),
        check("times less memory", peer.megabytes / ours.megabytes, 2),
        check("times LIBLINEAR's speed", linear.seconds / ours.seconds, 1),
        check("times fastText's speed", fast.seconds / ours.seconds, 1),
    ]


def time_predicting(texts: Path, words: Path, folder: Path) -> list[bool]:
    pickled = folder / "scikit-learn"
    measure_peer("save", texts, pickled, runs=1)
    fasttext = ("fasttext", "predict", folder / "fasttext.bin", words)
    predict = (TERMSIFT, "predict", folder / "termsift", texts)

    show_heading()
    peer = show("scikit-learn, not counting loading", measure_peer("predict", texts, pickled))
    fast = show("fasttext predict from ready words, with loading", measure(*fasttext))
    ours = show("predict, with loading", measure(*predict))
    show("  one thread", measure(*predict, "--threads", 1))

    print()
    return [
        check("times scikit-learn's speed", peer.seconds / ours.seconds, 15),
        check("times fastText's speed", fast.seconds / ours.seconds, 3),
    ]


def run() -> bool:
    texts, words = corpora.newsgroups_part("train"), corpora.newsgroups_fasttext()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return all(time_training(texts, words, folder) + time_predicting(texts, words, folder))

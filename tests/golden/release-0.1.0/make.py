"""Wrote this folder's stored files and results. They are never made again by a later build.

It ran from the project's root, after `make test-released`:

    TERMSIFT_BUILD=build/released/build PYTHONPATH=tests:build/released/build/python \\
        build/python-tools/bin/python tests/golden/release-0.1.0/make.py
"""

import json
import os
import pickle
import tempfile
from pathlib import Path

import stored
from support import run

import termsift


def save(name, rows):
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    Path(f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


os.chdir(stored.FOLDER)
for name, options in stored.MODELS.items():
    run("train", "train.csv", *options.split(), "-o", f"{name}.model")
    save(f"{name}-predictions", stored.predictions(name))

run("count", "train.csv", "-o", "train.counts")
run("count", "new.csv", "-o", "new.counts")
save("counted-terms", stored.counted_terms("train.counts", "new.counts"))

run("vectorize", "train.csv", "--ngrams=2", "--weighting=ltc", "--stopword=the", "-o", "train.svm")
with tempfile.TemporaryDirectory() as scratch:
    save("matrix-rows", stored.matrix_rows(Path(scratch)))

texts, labels = (stored.column("train.csv", name) for name in ("text", "label"))
vectorizer = termsift.TermVectorizer(ngrams=2, weighting="ltc", stopwords="stop.txt")
estimators = {
    "vectorizer": vectorizer,
    "selector": termsift.TermSelector(k=12).fit(vectorizer.fit_transform(texts), labels),
    "classifier": termsift.TextClassifier(ngrams=2).fit(texts, labels),
}
for name, estimator in estimators.items():
    Path(f"{name}.pickle").write_bytes(pickle.dumps(estimator, protocol=4))
save("estimates", stored.estimates(**estimators))

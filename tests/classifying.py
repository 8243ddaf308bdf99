"""Seeded corpora, and the command's models and scores, for the tests of classifiers."""

import random

import numpy as np
from support import run, table

CLASSIFIERS = [
    "svm",
    "svm --loss hinge",
    "svm --multiclass ovo",
    "svm --multiclass joint",
    "logistic",
    "logistic --penalty l1",
    "nb",
    "bernoulli-nb",
    "complement-nb",
    "nbsvm",
    "rocchio",
    "knn",
    "perceptron",
    "kernel-svm",
    "kernel-svm --kernel polynomial",
    "kernel-svm --kernel linear",
    "lm",
    "extreme-svm",
]
MULTI_LABEL_CLASSIFIERS = [name for name in CLASSIFIERS if "--multiclass" not in name]


def topical_rows(seed, count, classes="abc", signal=0.3, several=False):
    """Pairs of a label, or with `several` a list of up to two, and a text. A share `signal` of
    the words is about a label. Earlier classes are larger."""
    rng = random.Random(seed)
    sizes = [1 / (2 + i) for i in range(len(classes))]
    rows = []
    for _ in range(count):
        labels = sorted(set(rng.choices(classes, sizes, k=rng.choice([1, 1, 2]) if several else 1)))
        words = [
            f"{rng.choice(labels if rng.random() < signal else classes)}{rng.randrange(8)}"
            if rng.random() < 0.7
            else f"w{int(rng.paretovariate(0.6))}"
            for _ in range(rng.randrange(3, 20))
        ]
        rows.append((labels if several else labels[0], " ".join(words)))
    return rows


def write_svmlight(path, X, y=None):
    with open(path, "w") as file:
        for row, label in zip(X, [0] * len(X) if y is None else y):
            print(label, *(f"{j + 1}:{float(x)!r}" for j, x in enumerate(row) if x), file=file)
    return path


def train(data, options="", *more, name="model", **settings):
    """The model's path, beside the data. `options` is split at spaces."""
    model = data.parent / name
    run("train", data, "-o", model, *options.split(), *more, **settings)
    return model


def said(data, *options, **settings):
    """What `train` says on standard error."""
    return run("train", data, "-o", data.parent / "model", *options, **settings).stderr


def predict(model, *arguments, **options):
    return table("predict", model, *arguments, **options)


def by_class(model, data, column="score"):
    """A row for each document, and a column for each class in byte order."""
    documents = {}
    for row in predict(model, data, "--scores", "--top", 1000):
        documents.setdefault(row["document"], {})[row["label"]] = row[column]
    return np.array([[own[name] for name in sorted(own)] for own in documents.values()])


def label_sets(rows):
    """The labels that `predict` gave each document."""
    documents = {}
    for row in rows:
        documents.setdefault(row["document"], set()).update(filter(None, [row["label"]]))
    return list(documents.values())

"""The files that release 0.1.0 stored, and what is asked of them.

new.csv has a column `respelt`, in which each text is written so that the released tokenizer sees
what another might: an emoji as a word, a tag or a number whole, an elision parted, accents gone.
"""

import csv
import json

from support import ROOT, run, table

FOLDER = ROOT / "tests" / "golden" / "release-0.1.0"
NEW = FOLDER / "new.csv"

MODELS = {
    "default": "",
    "pairs": "--ngrams 2",
    "few-terms": "-k 40 --stem french --stopwords stop.txt",
    "bayes": "--classifier nb --ngrams 2",
    "one-against-one": "--classifier logistic --multiclass ovo --weighting bns",
    "neighbours": "--classifier knn --neighbours 5",
    "kernel": "--classifier kernel-svm",
    "letters": "--classifier lm --tokenizer letters --no-calibration",
}


def column(path, name):
    with open(path, newline="", encoding="utf-8") as file:
        return [row[name] for row in csv.DictReader(file)]


def predictions(model, text="text"):
    return table("predict", FOLDER / f"{model}.model", NEW, "--text", text, "--scores", "--wide")


def counted_terms(*paths):
    """The columns that depend on the stored terms, documents and tokens."""
    rows = table("select", *paths, "--method", "log-odds-z", "-k", 1000)
    names = ("class", "term", "score", "docs_in_class", "docs_in_rest")
    return [{name: row[name] for name in names} for row in rows]


def matrix_rows(folder, text="text"):
    path = folder / "new.svm"
    run("vectorize", NEW, "--text", text, "--lists", FOLDER / "train.svm", "-o", path)
    return path.read_text().splitlines()


def estimates(vectorizer, selector, classifier, text="text"):
    """A row for each new text."""
    texts = column(NEW, text)
    matrix = vectorizer.transform(texts)
    rows = zip(matrix, selector.transform(matrix), classifier.predict(texts))
    return [
        {
            "columns": row.indices.tolist(),
            "weights": row.data.tolist(),
            "selected": selected.toarray()[0].tolist(),
            "label": str(label),
            "probabilities": probabilities.tolist(),
        }
        for (row, selected, label), probabilities in zip(rows, classifier.predict_proba(texts))
    ]


def expected(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def agree(stored, found):
    """Rows may have gained columns, and the C library's logarithm may differ in its last digit."""
    if isinstance(stored, dict):
        return all(name in found and agree(stored[name], found[name]) for name in stored)
    if isinstance(stored, list):
        return len(stored) == len(found) and all(map(agree, stored, found))
    if isinstance(stored, float):
        return abs(stored - found) <= 1e-9
    return stored == found


def disagreements(stored, found):
    assert len(stored) == len(found)
    return [pair for pair in zip(stored, found) if not agree(*pair)]

"""`test` against scikit-learn's metrics of what `predict` prints."""

from collections import Counter

import numpy as np
import pytest
from classifying import label_sets, predict, topical_rows, train
from reading import put
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer
from support import run, table, write_csv, write_jsonl


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize(
    "classes, options", [("abcd", ""), ("abcd", "--abstain 0.7"), ("bcdxy", ""), ("ab", "")]
)
def test_figures(tmp_path, classes, options, several):
    model = train(write_jsonl(tmp_path / "d.jsonl", topical_rows(0, 150, "abcd", several=several)))
    rows = topical_rows(1, 600, classes, several=several) + [([], "a1 a2"), (["b", "c"], "")]
    data = write_jsonl(tmp_path / "new.jsonl", rows)
    found = table("test", model, data, *options.split())

    truth = [set(labels) for labels, _ in rows]
    given = label_sets(predict(model, data, *options.split()))
    binarizer = MultiLabelBinarizer().fit(truth + given)
    Y, P = binarizer.transform(truth), binarizer.transform(given)
    best = predict(model, data, "--top", 1)
    right = np.array([row["label"] in labels for row, labels in zip(best, truth)])
    promised = np.array([row["probability"] for row in best])
    gaps = np.bincount(np.minimum(promised * 15, 14).astype(int), promised - right)
    expected = {
        "documents": len(rows),
        "accuracy": accuracy_score(Y, P),
        "micro_f1": f1_score(Y, P, average="micro"),
        "macro_f1": f1_score(Y, P, average="macro"),
        "precision_at_1": right.mean(),
        "calibration_error": abs(gaps).sum() / len(rows),
        "answered": sum(map(bool, given)),
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-6)

    figures = [*precision_recall_fscore_support(Y, P, zero_division=0), P.sum(0), (Y & P).sum(0)]
    keys = ["precision", "recall", "f1", "support", "predicted", "correct"]
    assert [row["class"] for row in found["classes"]] == list(binarizer.classes_)
    for row, own in zip(found["classes"], zip(*figures)):
        assert [row[key] for key in keys] == pytest.approx(own)

    pairs = Counter((a, b) for t, g in zip(truth, given) for a in t - g for b in g - t)
    confusions = [((r["actual"], r["predicted"]), r["documents"]) for r in found["confusions"]]
    assert confusions == sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0]))


@pytest.fixture
def model(tmp_path):
    return train(write_csv(tmp_path / "d.csv", [("ham", "xx"), ("spam", "yy")] * 2))


def test_an_unseen_label_is_an_error_and_is_named(model):
    data = write_csv(model.parent / "new.csv", [("ham", "xx"), ("eggs", "xx")])
    found = table("test", model, data)
    assert found["accuracy"] == 0.5
    assert [(r["class"], r["trained_on"]) for r in found["classes"]] == [("ham", 2), ("eggs", 0)]
    message = run("test", model, data, "--quiet").stderr
    assert "warning" in message and "'eggs'" in message


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("new.csv", "label,text\n0,xx\n1,yy\n", "'0', '1', and the model 'ham', 'spam'"),
        ("new.csv", "text\nxx\n", "--label"),
        ("new.csv", "label,text\n", "no documents"),
        ("new.svm", "ham 1:1\n", "trained on text"),
    ],
)
def test_unsuitable_data(model, name, content, cause):
    done = run("test", model, put(model.parent / name, content), status=1)
    assert cause in done.stderr and done.stdout == ""


def test_one_class_without_known_terms_can_be_tested(model):
    assert (
        table("test", model, put(model.parent / "new.csv", "label,text\nham,\n"))["documents"] == 1
    )


@pytest.mark.parametrize("classifier", ["svm", "knn", "kernel-svm"])
def test_the_same_bytes_whatever_the_threads_and_order(tmp_path, classifier):
    data = write_jsonl(tmp_path / "d.jsonl", topical_rows(0, 60))
    model = train(data, f"--classifier {classifier}")
    rows = topical_rows(1, 2000)
    outputs = {
        run("test", model, write_jsonl(data, rows[::step]), "--threads", threads).stdout
        for threads, step in [(1, 1), (2, 1), (7, -1)]
    }
    assert len(outputs) == 1


def test_the_table_shows_classes_confusions_and_totals(model):
    data = write_csv(model.parent / "new.csv", [("ham", "xx"), ("ham", "yy")])
    shown = " ".join(run("test", model, data, "--output-format", "table").stdout.split())
    assert "ham spam 1" in shown and "accuracy 0.5000" in shown

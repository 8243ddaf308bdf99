"""TextClassifier."""

import pickle

import numpy as np
import pandas as pd
import pytest
from demo import LABELS, TAGS, TEXTS, flags, without_notes
from sklearn.base import clone
from sklearn.preprocessing import MultiLabelBinarizer
from support import DEMO, run, table, write_jsonl

import termsift
from termsift import TextClassifier

NUMBERS = [sorted(set(LABELS)).index(label) for label in LABELS]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"classifier": "lm", "lambda_": 0.7, "stem": "english"},
        {"classifier": "logistic", "k": 40, "ngrams": 2, "no_calibration": True},
    ],
)
def test_models_and_answers_are_the_commands(tmp_path, options):
    theirs, ours = tmp_path / "theirs.model", tmp_path / "ours.model"
    run("train", DEMO, "-o", theirs, *flags(options))
    fitted = TextClassifier(**options).fit(TEXTS, LABELS)
    fitted.save(ours)
    assert without_notes(ours) == theirs.read_bytes()
    rows = table("predict", ours, DEMO, "--wide")
    for model in (fitted, TextClassifier.load(theirs), pickle.loads(pickle.dumps(fitted))):
        assert list(model.predict(TEXTS)) == [row["label"] for row in rows]
        expected = [[row[f"p_{name}"] for name in model.classes_] for row in rows]
        assert model.predict_proba(TEXTS).tolist() == expected
        assert model.score(TEXTS, LABELS) == table("test", ours, DEMO)["accuracy"]


def test_a_loaded_model_has_its_parameters(tmp_path):
    fitted = TextClassifier(cost=2, ngrams=2, strip=["html", "urls"], k=30).fit(TEXTS, LABELS)
    fitted.save(tmp_path / "m")
    again = clone(TextClassifier.load(tmp_path / "m")).fit(TEXTS, LABELS)
    assert (again.predict_proba(TEXTS) == fitted.predict_proba(TEXTS)).all()


@pytest.mark.parametrize(
    "classes",
    [[-1, 2, 10, 33, 100], [1.0, 2.0, 3.0, 10.0, 20.0], [False, True], [" a", "b ", "e\u0301"]],
)
def test_labels_keep_their_type_and_order(classes):
    y = [classes[number % len(classes)] for number in NUMBERS]
    model = pickle.loads(pickle.dumps(TextClassifier().fit(TEXTS, y)))
    predicted = model.predict(TEXTS)
    assert model.classes_.tolist() == classes and predicted.dtype == np.array(y).dtype
    assert (model.classes_[model.predict_proba(TEXTS).argmax(axis=1)] == predicted).all()
    assert (predicted == y).mean() > 0.95
    assert type(model.explain(TEXTS[:1])[0].label) is type(classes[0])


def test_whole_floats_name_classes_as_integers(tmp_path):
    y = pd.Series([None, *NUMBERS[1:]])
    with pytest.warns(termsift.TermsiftWarning, match="label"):
        TextClassifier().fit(TEXTS, y).save(tmp_path / "m")
    assert [row["class"] for row in table("inspect", tmp_path / "m")["classes"]] == list("01234")
    assert TextClassifier.load(tmp_path / "m").score(TEXTS, y) > 0.95


def test_labels_that_the_library_reads_as_one():
    with pytest.warns(termsift.TermsiftWarning, match="one class"):
        model = TextClassifier().fit(["crash", *TEXTS], [" bug", *LABELS])
    assert list(model.classes_) == sorted(set(LABELS))


def test_several_labels(tmp_path):
    corpus = write_jsonl(tmp_path / "d.jsonl", zip(TAGS, TEXTS))
    run("train", corpus, "-o", tmp_path / "m")
    expected = [[] for _ in TEXTS]
    for row in table("predict", tmp_path / "m", corpus):
        expected[int(row["document"]) - 1].append(row["label"])
    model = TextClassifier().fit(TEXTS, TAGS)
    assert model.predict(TEXTS) == TextClassifier.load(tmp_path / "m").predict(TEXTS) == expected
    assert model.score(TEXTS, TAGS) == table("test", tmp_path / "m", corpus)["accuracy"]

    binarizer = MultiLabelBinarizer(classes=[*model.classes_, "unused"])
    by_matrix = TextClassifier().fit(TEXTS, binarizer.fit_transform(TAGS))
    assert (by_matrix.predict(TEXTS) == binarizer.transform(expected)).all()
    padded = np.pad(model.predict_proba(TEXTS), [(0, 0), (0, 1)])
    assert (by_matrix.predict_proba(TEXTS) == padded).all()


def test_explain_and_the_terms():
    model = TextClassifier(k=40).fit(TEXTS, LABELS)
    empty, first, *_ = model.explain([None, "I want a refund"])
    assert (empty.document, empty.term) == (0, "")
    assert (first.document, first.label, first.term) == (1, "billing", "refund")
    assert first.probability == model.predict_proba(["I want a refund"]).max()
    assert len(model.get_feature_names_out()) == 40 and "refund" in model.get_feature_names_out()
    assert model.trials_[0].accuracy > 0.5


def test_no_texts():
    model = TextClassifier().fit(TEXTS, LABELS)
    assert model.predict([]).shape == (0,) and model.predict_proba([]).shape == (0, 5)
    assert len(model.explain([])) == 0


def test_bad_files(tmp_path):
    with pytest.raises(termsift.DataError):
        TextClassifier.load(DEMO)
    with pytest.raises(OSError):
        TextClassifier().fit(TEXTS, LABELS).save(tmp_path / "absent" / "m")

"""Estimators that release 0.1.0 pickled give today what they gave then."""

import pickle

import pytest
from sklearn.base import clone
from stored import FOLDER, column, disagreements, estimates, expected


@pytest.fixture
def estimators():
    names = ("vectorizer", "selector", "classifier")
    return {name: pickle.loads((FOLDER / f"{name}.pickle").read_bytes()) for name in names}


def test_they_transform_and_predict_as_they_did(estimators):
    assert disagreements(expected("estimates"), estimates(**estimators)) == []


def test_they_do_so_after_being_pickled_again(estimators):
    again = pickle.loads(pickle.dumps(estimators))
    assert disagreements(expected("estimates"), estimates(**again)) == []


@pytest.mark.parametrize("part, least", [("weights", 14), ("probabilities", 14), ("selected", 1)])
def test_other_words_would_change_the_results(estimators, part, least):
    stored = [{part: row[part]} for row in expected("estimates")]
    assert len(disagreements(stored, estimates(**estimators, text="respelt"))) >= least


def test_they_can_be_shown_cloned_and_fitted_again(estimators, monkeypatch):
    """A parameter that came later is not among an old pickle's attributes."""
    assert "ngrams=2" in repr(estimators["vectorizer"])
    assert "k=12" in repr(estimators["selector"])
    assert "ngrams=2" in repr(estimators["classifier"])
    monkeypatch.chdir(FOLDER)  # the vectorizer names its stop list
    texts, labels = (column("train.csv", name) for name in ("text", "label"))
    matrix = clone(estimators["vectorizer"]).fit_transform(texts)
    assert clone(estimators["selector"]).fit_transform(matrix, labels).shape == (len(texts), 12)
    assert clone(estimators["classifier"]).fit(texts, labels).score(texts, labels) == 1

"""TextClassifier's weights, decision values, ranks and abstentions."""

import warnings

import numpy as np
import pytest
import sklearn
from classifying import topical_rows
from demo import LABELS, TAGS, TEXTS
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline
from support import DEMO, table

import termsift
from termsift import TermVectorizer, TextClassifier

NUMBERS = [[2, 10, 33, 100, 5][sorted(set(LABELS)).index(label)] for label in LABELS]
RARE = [2 if label == "bug" else 10 for label in LABELS]  # the names sort the other way
# Halves of two texts, so that many lie near a boundary.
MIXED = [f"{a[: len(a) // 2]} {b[len(b) // 2 :]} the" for a, b in zip(TEXTS, TEXTS[::-1])]


@pytest.fixture(scope="module")
def model():
    return TextClassifier().fit(TEXTS, NUMBERS)


@pytest.mark.parametrize("y", [NUMBERS, RARE, TAGS], ids=["five", "two", "several"])
@pytest.mark.parametrize("classifier, weighting", [("svm", "ltc"), ("nb", "nnn")])
def test_the_weights_give_the_values_and_those_the_labels(y, classifier, weighting):
    model = TextClassifier(classifier=classifier, weighting=weighting).fit(TEXTS, y)
    words = TermVectorizer(weighting=weighting).fit(TEXTS)
    assert list(words.get_feature_names_out()) == list(model.get_feature_names_out())
    values = model.decision_function(MIXED)
    linear = words.transform(MIXED) @ model.coef_.T + model.intercept_
    assert_allclose(values, linear.squeeze(), atol=1e-4)
    predicted = model.predict(MIXED)
    if y is TAGS:
        above = [set(model.classes_[row > 0]) for row in values]
        assert all(set(given) == own for given, own in zip(predicted, above) if own)
        assert sum(map(bool, above)) > 300
    else:
        assert (
            model.classes_[values.argmax(1) if y is NUMBERS else 1 * (values > 0)] == predicted
        ).all()


def test_they_are_the_commands(model, tmp_path):
    model.save(tmp_path / "m")
    column = {str(label): i for i, label in enumerate(model.classes_)}
    values = model.decision_function(TEXTS)
    for row in table("predict", tmp_path / "m", DEMO, "--scores", "--top", 2):
        assert row["score"] == values[int(row["document"]) - 1, column[row["label"]]]
    terms = list(model.get_feature_names_out())
    shown = table("inspect", tmp_path / "m", "--top", 3)
    for row in shown["weights"]:
        assert row["weight"] == model.coef_[column[row["class"]], terms.index(row["term"])]
    ours = model.inspect(top=3)
    assert [{**row, "class": str(row.class_)} for row in ours] == shown["weights"]
    assert ours.settings == shown["settings"] and ours.totals.terms == len(terms)
    assert {row.class_: row.bias for row in ours.classes} == dict(
        zip(model.classes_, model.intercept_)
    )


def test_only_a_linear_model_has_weights():
    assert not hasattr(TextClassifier(), "coef_")
    for parameters, cause in ({"classifier": "knn"}, "not linear"), ({"multiclass": "ovo"}, "pair"):
        model = TextClassifier(ngrams=1, **parameters).fit(TEXTS, LABELS)
        with pytest.raises(AttributeError, match=cause):
            model.coef_  # noqa: B018
        assert (
            model.classes_[model.decision_function(MIXED).argmax(1)] == model.predict(MIXED)
        ).all()


def test_very_many_weights_are_sparse(monkeypatch):
    dense = TextClassifier(k=30).fit(TEXTS, NUMBERS).coef_
    monkeypatch.setattr("termsift._linear._MOST_DENSE_CELLS", 100)
    found = TextClassifier(k=30).fit(TEXTS, NUMBERS).coef_
    assert sparse.issparse(found) and (found.toarray() == dense).all()


def test_a_label_without_a_class_never_wins():
    model = TextClassifier(reject_label=-1, ngrams=1).fit(TEXTS, RARE)
    assert model.decision_function(MIXED).argmax(1).min() == 1
    assert not model.coef_[0].any() and model.intercept_[0] < -1e9


def test_top_and_abstain(model):
    probabilities = model.predict_proba(MIXED)
    order = np.argsort(-probabilities, axis=1)
    ranked = model.classes_[order]
    assert (model.predict(MIXED, top=2) == ranked[:, :2]).all()
    assert model.predict(MIXED, top=9).shape == (600, 5) and model.predict([], top=2).shape == (
        0,
        2,
    )
    likeliest = np.take_along_axis(probabilities, order, 1)
    expected = np.where(likeliest[:, :3] >= 0.2, ranked[:, :3], None)
    assert (model.predict(MIXED, top=3, abstain=0.2) == expected).all()
    given = model.predict(MIXED, abstain=0.8)
    assert (given == np.where(likeliest[:, 0] >= 0.8, ranked[:, 0], None)).all() and None in given
    is_clear = model.decision_function(MIXED).max(1) >= 1
    assert (np.not_equal(model.predict(MIXED, abstain="margin"), None) == is_clear).all()


def test_top_with_several_labels():
    model = TextClassifier(allow_no_label=True, ngrams=1).fit(TEXTS, TAGS)
    best = model.classes_[np.argsort(-model.predict_proba(MIXED), axis=1)[:, :2]]
    assert model.predict(MIXED, top=2) == best.tolist()


def test_a_rule_may_give_a_new_label(model):
    with pytest.warns(termsift.TermsiftWarning, match="given all the same"):
        assert model.predict(["lawyer", TEXTS[0]], rules="7: lawyer").tolist() == [7, NUMBERS[0]]
        assert model.predict(["lawyer"], rules="legal: lawyer").tolist() == ["legal"]
    by_matrix = TextClassifier(ngrams=1).fit(TEXTS, np.eye(2)[np.equal(RARE, 2) * 1])
    with warnings.catch_warnings(), pytest.raises(termsift.DataError, match="no column"):
        warnings.simplefilter("error")
        by_matrix.predict(["my lawyer"], rules="legal: lawyer")


def test_weights_and_groups_are_routed():
    y, X = map(np.array, zip(*topical_rows(0, 90)))
    given = {"groups": np.arange(90) % 12, "sample_weight": 1.0 + np.arange(90) % 7}
    with sklearn.config_context(enable_metadata_routing=True):
        asking = TextClassifier().set_fit_request(sample_weight=True, groups=True)
        pipeline = make_pipeline(asking.set_score_request(sample_weight=True))
        # scikit-learn 1.6 cannot route weights to any pipeline's own score.
        accuracy = get_scorer("accuracy").set_score_request(sample_weight=True)
        found = cross_validate(
            pipeline,
            X,
            y,
            cv=GroupKFold(2),
            scoring=accuracy if sklearn.__version__.startswith("1.6.") else None,
            params=given,
            return_estimator=True,
            return_indices=True,
        )
        rows, fitted = found["indices"]["train"][0], found["estimator"][0]
        fitted[0].set_predict_request(top=True)
        assert fitted.predict(X, top=2).shape == (90, 2)

    def by_hand(*names):
        columns = {name: given[name][rows] for name in names}
        return TextClassifier().fit(X[rows], y[rows], **columns).predict_proba(X).tolist()

    assert fitted.predict_proba(X).tolist() == by_hand(*given)
    assert by_hand("groups") != by_hand(*given) != by_hand("sample_weight")


def test_a_test_numbers_documents_from_zero(model, tmp_path):
    y = [*NUMBERS[:7], 100 if NUMBERS[7] != 100 else 2, *NUMBERS[8:20]]
    result = model.test(TEXTS[:20], y, errors=tmp_path / "e.tsv", report=tmp_path / "p.html")
    assert (tmp_path / "e.tsv").read_text().splitlines()[1].split("\t")[0] == "7"
    assert ">7</bdi> is labelled" in (tmp_path / "p.html").read_text()
    assert list(result.confusions) == [{"actual": y[7], "predicted": NUMBERS[7], "documents": 1}]
    assert result.totals.accuracy == 0.95 and "<iframe" in result._repr_html_()


def test_rows_without_a_label_ask_for_allow_no_label():
    y = np.array([[n % 2, n > 5] for n in NUMBERS], int)
    y[:100] = 0
    with pytest.warns(UserWarning, match="allow_no_label=True"):
        assert TextClassifier(ngrams=1).fit(TEXTS, y).predict(TEXTS).any(1).all()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        model = TextClassifier(ngrams=1, allow_no_label=True).fit(TEXTS, y)
    assert (model.predict(TEXTS) == (model.decision_function(TEXTS) > 0)).all()


def test_weights_in_the_forms_of_scikit_learn():
    y, kept = np.array(NUMBERS) == NUMBERS[0], np.arange(len(TEXTS)) % 7 > 0

    def fitted(labels=y, weights=None, **parameters):
        return TextClassifier(ngrams=1, **parameters).fit(TEXTS, labels, weights).coef_.tolist()

    weighted = fitted(class_weight={True: 5})
    assert fitted(class_weight={0: True, 1: 5}) == weighted != fitted()
    assert fitted(y * 1, class_weight={True: 5}) == weighted
    assert fitted(weights=kept) == fitted(weights=list(kept)) == fitted(weights=kept * 1.0)
    assert fitted(weights=kept) != fitted()
    assert fitted(weights=2) == fitted(weights=[2] * len(y))

"""TermVectorizer, TermSelector and score_func."""

import pickle

import numpy as np
import pandas as pd
import pytest
from demo import LABELS, TAGS, TEXTS, flags
from scipy import sparse
from sklearn.datasets import load_svmlight_file
from sklearn.feature_selection import SelectKBest, SelectPercentile, mutual_info_classif
from sklearn.preprocessing import MultiLabelBinarizer
from support import DEMO, run, table

import termsift
from termsift import TermSelector, TermVectorizer, score_func

WORDS = TermVectorizer()
COUNTS = WORDS.fit_transform(TEXTS)
TERMS = WORDS.get_feature_names_out()
METHODS = [row["name"] for row in table("methods")]


@pytest.mark.parametrize(
    "options",
    [{}, {"k": 50, "weighting": "ltc", "ngrams": 2}, {"k": 9, "method": "cmim", "class_": "bug"}],
)
def test_the_vectorizer_is_the_commands(tmp_path, options):
    run("vectorize", DEMO, "-o", tmp_path / "m.svm", *flags(options))
    terms = [line.split("\t")[1] for line in (tmp_path / "m.svm.terms").read_text().splitlines()]
    expected, _ = load_svmlight_file(tmp_path / "m.svm", n_features=len(terms) - 1)
    vectorizer = TermVectorizer(**options)
    matrix = vectorizer.fit_transform(TEXTS, LABELS)
    assert list(vectorizer.get_feature_names_out()) == list(vectorizer.vocabulary_) == terms[1:]
    assert abs(matrix - expected).max() < 1e-6 and matrix.indices.dtype == np.int32
    assert (matrix != pickle.loads(pickle.dumps(vectorizer)).transform(TEXTS)).nnz == 0


def test_every_text_gets_a_row():
    vectorizer = TermVectorizer(k=2)
    with pytest.warns(termsift.TermsiftWarning, match="no label"):
        matrix = vectorizer.fit_transform(["aa", "bb bb", "aa cc", None], ["x", "y", None, "x"])
    assert matrix.toarray().tolist() == [[1, 0], [0, 2], [1, 0], [0, 0]]
    assert vectorizer.transform(["new", ""]).shape == (2, 2)
    assert vectorizer.transform([]).shape == (0, 2)


def test_a_fitted_vectorizer_keeps_its_settings_and_stop_file(tmp_path):
    (tmp_path / "stop.txt").write_text("the\n")
    vectorizer = TermVectorizer(ngrams=2, stopwords=tmp_path / "stop.txt")
    matrix = vectorizer.fit_transform(TEXTS)
    (tmp_path / "stop.txt").unlink()
    assert (vectorizer.set_params(ngrams=1).transform(TEXTS) != matrix).nnz == 0


def test_the_vectorizer_takes_a_stop_lists_name_in_any_case():
    assert list(TermVectorizer(stopwords="SMART").fit(["the card"]).vocabulary_) == ["card"]


@pytest.mark.parametrize("method", METHODS)
def test_the_selector_chooses_as_select_does(method):
    selector = TermSelector(k=12, method=method).fit(COUNTS, LABELS)
    assert selector.transform(COUNTS).shape == (600, 12)
    if method == "random" or method == "forward":  # these tell vectors from text
        return
    expected = termsift.select(TEXTS, LABELS, k=12, method=method, shared=True)
    assert [TERMS[row.term] for row in selector.result_] == [row.term for row in expected]
    assert [row.score for row in selector.result_] == pytest.approx([row.score for row in expected])
    assert set(selector.get_feature_names_out(TERMS)) == {row.term for row in expected}


@pytest.mark.parametrize("method", ["info-gain", "forward"])
def test_a_rows_columns_may_be_unsorted_and_repeated(method):
    rng = np.random.default_rng(0)
    starts = np.cumsum([0, *rng.integers(400, size=40)])
    columns, values = rng.integers(300, size=starts[-1]), rng.integers(-1, 3, size=starts[-1])
    X, y = sparse.csr_matrix((values, columns.copy(), starts)), np.arange(40) % 2
    found = TermSelector(k=50, method=method).fit(X, y).scores_
    assert (X.indices == columns).all()
    assert (found == TermSelector(k=50, method=method).fit(X.toarray(), y).scores_).all()


def test_ties_go_to_the_first_column():
    X = np.repeat(np.eye(2), 12, axis=1)
    assert list(TermSelector(k=6).fit(X, [0, 1]).get_support(True)) == [0, 1, 2, 12, 13, 14]


def test_any_layout_of_the_matrix_is_read_and_left_alone():
    expected = TermSelector().fit(COUNTS, LABELS).scores_
    unsorted = COUNTS[:, ::-1][:, np.arange(len(TERMS))[::-1]]
    unsorted.indices.flags.writeable = unsorted.data.flags.writeable = False
    for X in (unsorted, COUNTS.tocsc(), sparse.coo_array(COUNTS), COUNTS.toarray() > 0):
        assert (TermSelector().fit(X, LABELS).scores_ == expected).all()
    frame = pd.DataFrame(COUNTS.toarray(), columns=TERMS)
    assert "refund" in TermSelector().set_output(transform="pandas").fit_transform(frame, LABELS)


def test_more_columns_than_candidates():
    X = [[1, 1, 0, 1], [1, 1, 1, 0]]
    assert list(TermSelector(k=3).fit(X, [0, 1]).get_support(True)) == [0, 2, 3]
    assert list(TermSelector(k=3, min_class_df=1).fit(X, [0, 1]).get_support(True)) == [2, 3]
    assert TermSelector(k=9).fit(X, [0, 1]).get_support().all()
    assert TermSelector(k="all").fit(X, [0, 1]).get_support().all()


def test_several_labels_as_lists_or_a_matrix():
    expected = {row.term for row in termsift.select(TEXTS, TAGS, k=10, shared=True)}
    matrix = MultiLabelBinarizer().fit_transform(TAGS)
    for y in (TAGS, matrix, sparse.csr_matrix(matrix), pd.DataFrame(matrix > 0)):
        assert set(TermSelector().fit(COUNTS, y).get_feature_names_out(TERMS)) == expected


@pytest.mark.parametrize(
    "name", ["info-gain", "chi2", "gini", "mu21", "abs-bns", "lnc-auc", "Gini", "abs-gini"]
)
def test_higher_is_better_in_select_k_best(name):
    function = pickle.loads(pickle.dumps(score_func(name)))
    scores = SelectKBest(function).fit(COUNTS, LABELS).scores_
    best = termsift.select(TEXTS, LABELS, method=name, combine="max")
    assert list(TERMS[np.argsort(-scores, kind="stable")[:25]]) == [row.term for row in best]
    assert SelectPercentile(function).fit(COUNTS, LABELS).get_support().sum() in (169, 170)


def test_info_gain_is_mutual_information_in_bits():
    X, y = (COUNTS[:, :150] > 0).astype(int), [label == "bug" for label in LABELS]
    assert score_func("info-gain")(X, y) * np.log(2) == pytest.approx(mutual_info_classif(X, y))


@pytest.mark.parametrize("name", ["chi2", "gini", "eta1"])
def test_a_column_without_a_score_comes_last(name):
    scores = score_func(name)([[1, 0, 1, 0], [0, 1, 1, 0]], [0, 1])
    assert np.isfinite(scores).all() and scores[2:].max() < scores[:2].min()


@pytest.mark.parametrize("name, advice", [("chi3", "chi2"), ("cmim", "TermSelector")])
def test_a_wrong_score_is_refused_at_once(name, advice):
    with pytest.raises(termsift.UsageError, match=advice):
        score_func(name)


def test_one_row_is_a_matrix_like_any_other():
    one, other = WORDS.transform(TEXTS[:1]), WORDS.transform(TEXTS[1:2])
    one.check_format()
    one.resize((3, len(TERMS) + 1))
    assert (pickle.loads(pickle.dumps(other)) != COUNTS[1]).nnz == 0
    assert (sparse.vstack([WORDS.transform(TEXTS[:1]), other]) != COUNTS[:2]).nnz == 0

"""The estimators keep scikit-learn's contract."""

import re
import runpy

import numpy as np
import pandas as pd
import pytest
import sklearn
from demo import LABELS, TEXTS
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks
from sklearn.utils.validation import validate_data
from support import ROOT

import termsift
from termsift import TermSelector, TermVectorizer, TextClassifier, score_func
from termsift._options import _names_of

# The checks' matrices are tiny, or have no zeros.
pytestmark = pytest.mark.filterwarnings("ignore::termsift.TermsiftWarning")


@estimator_checks.parametrize_with_checks([TermSelector(), TermSelector(k=2, any_sign=True)])
def test_the_selector(estimator, check):
    check(estimator)


def as_texts(X):
    """A word for each cell of a check's matrix, so that near values share a term."""
    rows = np.asarray(X, float)
    return [
        " ".join(f"c{j}v{np.floor(2 * x):.0f}".replace("-", "m") for j, x in enumerate(row))
        for row in rows
    ]


class OnNumbers:
    """scikit-learn's checks pass only numbers, so these estimators spell them out."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = False, True
        return tags


class Vectorizer(OnNumbers, TermVectorizer):
    def fit_transform(self, X, y=None):
        return super().fit_transform(as_texts(validate_data(self, X)), y)

    def transform(self, X):
        return super().transform(as_texts(validate_data(self, X, reset=False)))


class Classifier(OnNumbers, TextClassifier):
    def fit(self, X, y):
        return super().fit(as_texts(validate_data(self, X)), y)

    def _ask(self, job, texts, *rules, **options):
        return super()._ask(
            job, as_texts(validate_data(self, texts, reset=False)), *rules, **options
        )


# These are about the shape, type or values of a matrix.
INAPPLICABLE = {
    "check_array_api_input",
    "check_complex_data",
    "check_dtype_object",
    "check_estimator_sparse_array",
    "check_estimator_sparse_matrix",
    "check_estimator_sparse_tag",
    "check_estimators_empty_data_messages",
    "check_estimators_nan_inf",
    "check_fit1d",
    "check_fit2d_predict1d",
    "check_n_features_in",
    "check_n_features_in_after_fitting",
}
TEXT_CHECKS = [
    pytest.param(estimator, check, id=f"{type(estimator).__name__}-{check.func.__name__}")
    for each in (Vectorizer(k=5), Classifier())
    for estimator, check in estimator_checks.estimator_checks_generator(each)
    if check.func.__name__ not in INAPPLICABLE
]


@pytest.mark.parametrize("estimator, check", TEXT_CHECKS)
def test_the_estimators_of_text(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "steps, grid",
    [
        ([TermVectorizer(), LinearSVC()], {"termvectorizer__k": [3, 200]}),
        ([TermVectorizer(), TermSelector(), LinearSVC()], {"termselector__k": [3, 200]}),
        ([TermVectorizer(), SelectKBest(score_func()), LinearSVC()], {"selectkbest__k": [3, 200]}),
        ([TextClassifier()], {"textclassifier__k": np.array([3, 200])}),
    ],
)
def test_a_grid_search_in_two_processes(steps, grid):
    search = GridSearchCV(make_pipeline(*steps), grid, cv=3, n_jobs=2, error_score="raise")
    search.fit(pd.Series(TEXTS), LABELS)
    assert list(search.best_params_.values()) == [200] and search.best_score_ > 0.6


def test_names_pass_through_a_pipeline():
    columns = make_column_transformer((TermVectorizer(), "text"))
    pipeline = make_pipeline(columns, TermSelector()).fit(pd.DataFrame({"text": TEXTS}), LABELS)
    assert "termvectorizer__refund" in pipeline.get_feature_names_out()


@pytest.mark.parametrize("kind, use", [(TermVectorizer, "transform"), (TextClassifier, "predict")])
def test_a_bare_string_and_an_unfitted_estimator_are_refused(kind, use):
    with pytest.raises(NotFittedError):
        getattr(kind(), use)(TEXTS)
    with pytest.raises(termsift.UsageError, match="not str"):
        kind().fit("ab", [0, 1])
    with pytest.raises(termsift.UsageError, match="not str"):
        getattr(kind().fit(TEXTS, LABELS), use)("a refund")


@pytest.mark.parametrize(
    "kind, command", [(TermVectorizer, "vectorize"), (TextClassifier, "train")]
)
def test_every_option_is_a_parameter(kind, command):
    columns, _, _ = termsift._native.list_options(command)
    groups = dict(zip(columns[0][2], columns[3][2]))
    wanted = {name for name in _names_of(command) if groups[name] != "Reading"}
    parameters = {name.rstrip("_").replace("_", "-") for name in kind().get_params()}
    if kind is TextClassifier:  # scikit-learn scores against y, so the classes must be those of y
        wanted -= {"class", "against"}
        wanted |= {"allow-no-label"}
    else:
        wanted |= {"merge", "by", "date-order", "char-ngrams", "separate-fields", "word-vectors"}
    assert parameters == wanted - {"lists", "quiet", "stopword"} | {"text", "label"}


@pytest.mark.parametrize("steps", [[TermVectorizer(), LinearSVC()], [TextClassifier(ngrams=1)]])
def test_a_grid_may_have_a_method_and_no_k(steps):
    pipeline = make_pipeline(*steps)
    name = pipeline.steps[0][0]
    grid = {f"{name}__k": [3, None], f"{name}__method": ["chi2"], f"{name}__any_sign": [True]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(TEXTS, LABELS)
    assert search.best_params_[f"{name}__k"] is None


def test_measurements_are_no_classes_but_ratings_are():
    counts = TermVectorizer().fit_transform(TEXTS)
    y = np.random.default_rng(0).random(600)
    for fit, X in (
        (TermSelector().fit, counts),
        (score_func(), counts),
        (TermVectorizer(k=5).fit, TEXTS),
    ):
        with pytest.raises(termsift.DataError, match="continuous"):
            fit(X, y)
        fit(X, np.round(y * 10) / 2)
    assert (
        TermSelector(merge={"low": "0..0.4", "high": "0.6..1"}).fit(counts, y).get_support().any()
    )


@pytest.mark.skipif("sparse_interface" not in sklearn.get_config(), reason="an older scikit-learn")
@pytest.mark.parametrize("interface, kind", [("sparray", "csr_array"), ("spmatrix", "csr_matrix")])
def test_the_sparse_interface(interface, kind):
    with sklearn.config_context(sparse_interface=interface):
        vectorizer = TermVectorizer()
        matrix = vectorizer.fit_transform(TEXTS)
        for each in (
            matrix,
            vectorizer.transform(["refund"]),
            TermSelector().fit_transform(matrix, LABELS),
        ):
            assert type(each).__name__ == kind and each.indices.dtype == np.int32


def test_the_example_of_other_learners(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["example"])
    runpy.run_path(ROOT / "examples" / "other_learners.py")
    found = dict(re.findall(r"(.*): accuracy ([\d.]+)", capsys.readouterr().out))
    assert list(found) == ["boosted trees", "random forest", "neural network"]
    assert min(map(float, found.values())) > 0.6  # a guess gets 0.2

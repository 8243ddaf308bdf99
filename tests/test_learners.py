"""Each learner and weighting against scikit-learn, LIBLINEAR or its formula."""

from collections import Counter
from itertools import combinations
from statistics import NormalDist

import numpy as np
import pytest
from classifying import by_class, predict, topical_rows, train, write_svmlight
from numpy.testing import assert_allclose
from reading import put
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.preprocessing import normalize
from sklearn.svm import SVC, LinearSVC
from support import table, write_jsonl

EXACT = "--no-calibration --weighting nnn --tolerance 1e-4"
LIBLINEAR = {"tol": 1e-7, "max_iter": 100000, "random_state": 0}


def points(classes, seed=0, count=90):
    """Sparse, signed and overlapping, in classes of unequal sizes. Some features occur once."""
    rng = np.random.default_rng(seed)
    y = np.minimum(np.arange(count) % (classes + 2), classes - 1)
    X = (
        np.random.default_rng(9).normal(size=(classes, 12))[y] / 4
        + rng.normal(size=(count, 12)) / 2
    )
    X *= rng.random(X.shape) < 0.6
    return np.hstack([X, np.eye(count, 3)]).astype(np.float32).astype(float), y


def with_bias(X):
    return np.hstack([X, np.ones((len(X), 1))])


def fit_points(folder, X, y, options):
    return train(write_svmlight(folder / "train.svm", X, y), options)


def score_points(model, X, column="score"):
    return by_class(model, write_svmlight(model.parent / "new.svm", X), column)


def linear_weights(model, features):
    """A row for each class; the bias is last."""
    scores = score_points(model, np.eye(features + 1, features))
    return np.vstack([scores[:-1] - scores[-1], scores[-1]]).T


def weights_of(fitted):
    return np.hstack([fitted.coef_, fitted.intercept_[:, None]])


def half_square(w):
    return (w**2).sum() / 2


OBJECTIVES = {
    "svm --loss squared-hinge": (
        half_square,
        lambda margins: np.maximum(1 - margins, 0) ** 2,
        lambda **o: LinearSVC(loss="squared_hinge", dual=True, **o),
    ),
    "svm --loss hinge": (
        half_square,
        lambda margins: np.maximum(1 - margins, 0),
        lambda **o: LinearSVC(loss="hinge", dual=True, **o),
    ),
    "logistic --penalty l2": (
        half_square,
        lambda margins: np.logaddexp(0, -margins),
        lambda **o: LogisticRegression(solver="liblinear", **o),
    ),
    "logistic --penalty l1": (
        lambda w: abs(w).sum(),
        lambda margins: np.logaddexp(0, -margins),
        lambda **o: LogisticRegression(solver="liblinear", penalty="l1", **o),
    ),
}


@pytest.mark.parametrize("classes, cost, balance", [(2, 0.3, 0), (10, 2, 0), (3, 1, 1)])
@pytest.mark.parametrize("learner", OBJECTIVES)
def test_liblinears_objective(tmp_path, learner, classes, cost, balance):
    penalty, loss, reference = OBJECTIVES[learner]
    X, y = points(classes)
    options = f"--classifier {learner} --multiclass ovr --cost {cost} --balance {balance} {EXACT}"
    for c, w in enumerate(linear_weights(fit_points(tmp_path, X, y, options), X.shape[1])):
        signs = np.where(y == c, 1, -1)
        sides = {s: (len(y) / (2 * (signs == s).sum())) ** balance for s in (-1, 1)}
        (best,) = weights_of(reference(C=cost, class_weight=sides, **LIBLINEAR).fit(X, signs))
        costs = cost * np.where(y == c, sides[1], sides[-1])
        ours, theirs = (penalty(v) + costs @ loss(signs * (with_bias(X) @ v)) for v in (w, best))
        assert ours == pytest.approx(theirs, rel=2e-4)
        if "l1" in learner:
            assert (abs(w[best == 0]) < 1e-6).all()


@pytest.mark.filterwarnings("ignore:Liblinear failed to converge")  # to LIBLINEAR's `tol`
@pytest.mark.parametrize("classes, balance", [(2, 0), (4, 0), (4, 1)])
def test_crammer_and_singers_objective(tmp_path, classes, balance):
    X, y = points(classes)
    model = fit_points(tmp_path, X, y, f"--multiclass joint --cost 0.5 --balance {balance} {EXACT}")
    weight = "balanced" if balance else None
    reference = LinearSVC(multi_class="crammer_singer", C=0.5, class_weight=weight, **LIBLINEAR)
    best = weights_of(reference.fit(X, y))
    costs = 0.5 * (len(y) / classes / np.bincount(y)[y]) ** balance

    def objective(W):
        scores = with_bias(X) @ W.T
        own = np.eye(classes)[y]
        return half_square(W) + costs @ ((scores + 1 - own).max(1) - (scores * own).sum(1))

    best = np.vstack([-best, best]) / 2 if classes == 2 else best
    assert objective(linear_weights(model, X.shape[1])) == pytest.approx(objective(best), rel=2e-4)


def worst_duels(classes, duel):
    """`duel` gives scores that are positive for its second class."""
    duels = {pair: duel(*pair) for pair in combinations(range(classes), 2)}
    duels.update({(b, a): -scores for (a, b), scores in duels.items()})
    return np.array(
        [np.min([duels[a, b] for a in range(classes) if a != b], 0) for b in range(classes)]
    ).T


@pytest.mark.parametrize("balance", [0, 1])
def test_one_against_one(tmp_path, balance):
    (X, y), (new, _) = points(5), points(5, seed=1)
    options = f"--multiclass ovo --loss squared-hinge --cost 1 --balance {balance} {EXACT}"

    def duel(a, b):
        rows = (y == a) | (y == b)
        reference = LinearSVC(class_weight="balanced" if balance else None, dual=True, **LIBLINEAR)
        return reference.fit(X[rows], y[rows]).decision_function(new)

    scores = score_points(fit_points(tmp_path, X, y, options), new)
    assert_allclose(scores, worst_duels(5, duel), atol=2e-3)


def test_the_worked_maximum_margin(tmp_path):
    options = f"--classifier kernel-svm --kernel linear --cost 1e6 --balance 0 {EXACT}"
    found = table("inspect", fit_points(tmp_path, [[1, 1], [2, 3]], ["-1", "1"], options))
    weights = {row["term"]: row["weight"] for row in found["weights"] if row["class"] == "1"}
    assert weights == pytest.approx({"1": 2 / 5, "2": 4 / 5})
    assert [row["bias"] for row in found["classes"]] == pytest.approx([11 / 5, -11 / 5])
    assert [row["margin"] for row in found["classes"]] == pytest.approx([5**0.5] * 2)


@pytest.mark.parametrize("multiclass, balance", [("ovo", 0), ("ovr", 1)])
@pytest.mark.parametrize(
    "options, kernel",
    [
        ("linear", {"kernel": "linear"}),
        ("rbf --gamma 0.4", {"kernel": "rbf", "gamma": 0.4}),
        (
            "polynomial --degree 3 --gamma 0.25 --coef0 2",
            {"kernel": "poly", "degree": 3, "gamma": 0.25, "coef0": 2},
        ),
    ],
)
def test_kernels(tmp_path, options, kernel, multiclass, balance):
    (X, y), (new, _) = points(3), points(3, seed=1)
    options += f" --multiclass {multiclass} --cost 2 --balance {balance} {EXACT}"
    model = fit_points(tmp_path, X, y, f"--classifier kernel-svm --kernel {options}")

    def machine(rows, c):
        reference = SVC(C=2, tol=1e-6, class_weight="balanced" if balance else None, **kernel)
        return reference.fit(X[rows], y[rows] == c).decision_function(new)

    if multiclass == "ovo":
        expected = worst_duels(3, lambda a, b: machine((y == a) | (y == b), b))
    else:
        expected = np.array([machine(y >= 0, c) for c in range(3)]).T
    assert_allclose(score_points(model, new), expected, atol=3e-3)


@pytest.mark.parametrize("options", ["--no-averaging", "--no-averaging --multiclass ovo", ""])
def test_the_perceptron_separates_what_is_separable(tmp_path, options):
    X, y = points(3)
    X[:, :3] += 4 * np.eye(3)[y]
    options += " --classifier perceptron --epochs 200 --weighting nnn --no-calibration"
    scores = score_points(fit_points(tmp_path, X, y, options), X)
    assert ((scores > 0) == np.eye(3)[y]).all()


def test_the_averaged_perceptron_keeps_the_mean_of_its_weights(tmp_path):
    """Both documents are mistakes in the first of five epochs, in either order, and never again."""
    options = "--classifier perceptron --epochs 5 --weighting nnn --no-calibration"
    w = linear_weights(fit_points(tmp_path, [[2, 0], [0, 2]], [0, 1], options), 2)[1]
    assert w == pytest.approx([-2, 1.8, -0.1]) or w == pytest.approx([-1.8, 2, 0.1])


class Texts:
    """Training and new documents, as files and as counts of the training terms."""

    def __init__(self, folder, several=False, classes="abc"):
        rows = topical_rows(1, 80, classes, several=several)
        new = topical_rows(2, 25, classes)
        self.data = write_jsonl(folder / "train.jsonl", rows)
        self.new_data = write_jsonl(folder / "new.jsonl", new)
        terms = sorted({word for _, text in rows for word in text.split()})
        self.X, self.new = (
            np.array([[c[t] for t in terms] for c in (Counter(text.split()) for _, text in part)])
            for part in (rows, new)
        )
        self.Y = np.array([[c in labels for c in classes] for labels, _ in rows])
        self.y = self.Y.argmax(1)

    def scores(self, options, column="score"):
        return by_class(train(self.data, options, "--no-calibration"), self.new_data, column)


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize("alpha", [1, 0.05])
@pytest.mark.parametrize(
    "options, reference",
    [
        ("nb --weighting nnn", MultinomialNB),
        ("bernoulli-nb --weighting bnn", BernoulliNB),
        ("complement-nb --weighting nnn", ComplementNB),
    ],
)
def test_naive_bayes(tmp_path, options, reference, alpha, several):
    d = Texts(tmp_path, several)
    fits = [reference(alpha=alpha).fit(d.X, y) for y in (d.Y.T if several else [d.y])]
    expected = np.hstack([fit.predict_proba(d.new)[:, int(several) :] for fit in fits])
    found = d.scores(f"--classifier {options} --alpha {alpha}", "probability")
    assert_allclose(found, expected, rtol=1e-4, atol=1e-9)


@pytest.mark.parametrize("share", [0.5, 0.9])
def test_language_model(tmp_path, share):
    d = Texts(tmp_path)
    own = d.Y.T @ d.X
    mixture = share * own / own.sum(1, keepdims=True) + (1 - share) * d.X.sum(0) / d.X.sum()
    expected = softmax(d.new @ np.log(mixture).T + np.log(d.Y.mean(0)), axis=1)
    found = d.scores(f"--classifier lm --lambda {share} --weighting nnn", "probability")
    assert_allclose(found, expected, rtol=1e-4)


@pytest.mark.parametrize("several", [False, True])
def test_nbsvm(tmp_path, several):
    d = Texts(tmp_path, several)
    X, new = normalize(d.X > 0), normalize(d.new > 0)
    options = "--alpha 0.5 --cost 2 --balance 0 --loss squared-hinge --tolerance 1e-4"
    found = d.scores(f"--classifier nbsvm --weighting bnc {options}")
    for c, inside in enumerate(d.Y.T):
        p, q = (0.5 + (d.X[rows] > 0).sum(0) for rows in (inside, ~inside))
        ratios = np.log(p / p.sum() / (q / q.sum()))
        signed = with_bias(X * ratios) * np.where(inside, 1, -1)[:, None]

        def objective(w, signed=signed):
            slack = np.maximum(1 - signed @ w, 0)
            return half_square(w) + 2 * slack @ slack, w - 4 * slack @ signed

        w = minimize(objective, 0 * signed[0], jac=True, method="L-BFGS-B", tol=1e-13).x
        assert_allclose(found[:, c], with_bias(new * ratios) @ w, atol=2e-3)


def weighted(d, triple):
    """The training and the new documents."""
    present = d.X > 0
    factors = np.log(len(d.X) / present.sum(0)) if triple[1] == "t" else 1
    if triple == "bns":
        z = np.vectorize(lambda rate: NormalDist().inv_cdf(min(max(rate, 0.0005), 0.9995)))
        rates = [(present[y].mean(0), present[~y].mean(0)) for y in d.Y.T]
        factors = np.max([abs(z(own) - z(rest)) * (own > 0) for own, rest in rates], 0)
        triple = "btc"
    for X in (d.X, d.new):
        frequencies = {
            "n": X,
            "l": 1 + np.log(np.maximum(X, 1)),
            "a": 0.5 + 0.5 * X / X.max(1, keepdims=True),
            "b": 1,
        }
        X = (X > 0) * frequencies[triple[0]] * factors
        yield normalize(X) if triple[2] == "c" else X


@pytest.mark.parametrize("triple", ["nnn", "bnn", "lnc", "ltc", "ntn", "ann", "atc", "btc", "bns"])
def test_rocchio_under_each_weighting(tmp_path, triple):
    d = Texts(tmp_path)
    X, new = weighted(d, triple)
    centroids = NearestCentroid().fit(X, d.y).centroids_
    distances = ((new[:, None] - centroids) ** 2).sum(2)
    expected = ((new**2).sum(1, keepdims=True) - distances) / 2
    assert_allclose(d.scores(f"--classifier rocchio --weighting {triple}"), expected, atol=1e-5)


def test_rocchio_with_several_labels_competes_with_the_overall_centroid(tmp_path):
    d = Texts(tmp_path, several=True)
    X, new = weighted(d, "ltc")
    distances = np.array([((new - X[y].mean(0)) ** 2).sum(1) for y in d.Y.T]).T
    expected = (((new - X.mean(0)) ** 2).sum(1, keepdims=True) - distances) / 2
    assert_allclose(d.scores("--classifier rocchio --weighting ltc"), expected, atol=1e-5)


@pytest.mark.parametrize("neighbours, several", [(1, False), (7, False), (7, True), (500, False)])
def test_knn(tmp_path, neighbours, several):
    d = Texts(tmp_path, several)
    X, new = weighted(d, "ltc")
    reference = KNeighborsClassifier(min(neighbours, 80), metric="cosine", weights=lambda x: 1 - x)
    expected = np.array([p[:, 1] for p in reference.fit(X, d.Y).predict_proba(new)]).T
    found = d.scores(f"--classifier knn --neighbours {neighbours} --weighting ltc")
    assert_allclose(found, expected, atol=1e-5)


def test_uncalibrated_logistic_probabilities_are_its_own(tmp_path):
    X, y = points(2)
    model = fit_points(tmp_path, X, y, f"--classifier logistic --cost 3 --balance 0 {EXACT}")
    expected = LogisticRegression(C=3, solver="liblinear", **LIBLINEAR).fit(X, y).predict_proba(X)
    assert_allclose(score_points(model, X, "probability"), expected, atol=1e-3)


def test_vectors_are_taken_as_they_are(tmp_path):
    model = train(put(tmp_path / "d.svm", "a 1:3\nb 2:-0.5\n"), "--classifier rocchio")
    (row,) = predict(model, put(tmp_path / "new.svm", "0 1:10 7:2\n"), "--scores")
    assert (row["label"], row["score"]) == ("a", 30 - 9 / 2)

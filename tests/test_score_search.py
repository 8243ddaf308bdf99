"""axioms search."""

import csv
import math
import random
import re
from itertools import product

import pytest
from support import DEMO, run, table, write_csv

SMALL = ("-k", 5, "--folds", 3)
POLYNOMIALS = ("--grid", 3)
FAMILIES = pytest.mark.parametrize("family", [(), POLYNOMIALS], ids=["powers", "polynomials"])


def search(data, *options):
    return table("axioms", "search", data, *SMALL, *options)


def summary(data, *options):
    shown = run("axioms", "search", data, *SMALL, *options, "--output-format", "table").stdout
    return " ".join(shown.split())


@FAMILIES
@pytest.mark.parametrize("options", [(), ("--any-sign", "--smoothing", 1, "--min-df", 2)])
def test_compare_reproduces_both_methods(family, options):
    rows = search(DEMO, *family, *options)
    assert [row["kind"] for row in rows] == ["found", "named"]
    for row in rows:
        compared = table("compare", DEMO, *SMALL, "--method", row["method"], *options)
        (same,) = [c for c in compared if (c["variant"], c["split"]) == ("plain", "test")]
        assert same["f1_mean"] == row["f1_all"]


@pytest.mark.parametrize("options", [(), ("--any-sign", "--smoothing", 1), ("-k", 2000)])
def test_shortlists_give_the_figure_of_whole_vocabularies(options):
    """As a rival, the same polynomial is judged in the ordinary way."""
    options += ("--class", "bug", "--degree", 2, *POLYNOMIALS)
    found = search(DEMO, "--method", "mu4", *options)[0]
    again, rival = search(DEMO, "--method", found["method"], *options)
    assert (again.pop("recommended"), rival.pop("recommended")) == (0, 1)
    del found["recommended"]
    assert again == found == {**rival, "kind": "found"}


def test_the_polynomial_meets_the_equations_exactly_and_beats_every_vertex():
    axioms = ("--axioms", "A1-A5", *POLYNOMIALS)
    found = search(DEMO, *axioms, "--method", "mu4")[0]
    rows = table("axioms", "check", found["method"])
    assert {(rows[i]["holds"], rows[i]["basis"]) for i in (0, 1, 2, 4)} == {("yes", "exact")}
    polytope = table("axioms", "vertices", *axioms, "--degree", 3)
    rivals = ["--method=poly:" + ",".join(vertex.values()) for vertex in polytope]
    assert found["f1_searched"] >= search(DEMO, *axioms, *rivals)[1]["f1_searched"]


@pytest.mark.parametrize("seed", range(6))
def test_the_formula_is_no_worse_than_the_scores_that_it_starts_from(seed):
    rivals = [f"--method={name}" for name in ("rate-difference", "f1", "f-precision")]
    found, named = search(DEMO, *rivals, "--seed", seed)
    assert found["f1_searched"] >= named["f1_searched"]


def axioms_met(formula):
    """By Python's arithmetic, on a grid."""
    code = compile(formula.replace("^", "**"), "the formula", "eval")

    def mu(x, y):
        names = {"x": x, "y": y, "a": 500 * x, "b": 500 * y, "T": 500, "sqrt": math.sqrt}
        try:
            return eval(code, names)
        except ZeroDivisionError:  # 0/0 is 0
            assert x == y
            return 0

    def same(one, other):
        return math.isclose(one, other, abs_tol=1e-9)

    rates = [0, 1 / 4096, 1 / 256, *(i / 32 for i in range(1, 33))]
    points = list(product(rates, rates))
    steps = list(product(zip(rates, rates[1:]), rates))
    holds = [
        same(mu(1, 0), 1),
        same(mu(0, 1), -1),
        all(same(mu(x, x), 0) for x in rates),
        all(mu(p, r) <= mu(q, r) + 1e-9 and mu(r, q) <= mu(r, p) + 1e-9 for (p, q), r in steps),
        all(same(mu(x, y), -mu(y, x)) for x, y in points),
        all(same(mu(x, y), mu(1 - y, 1 - x)) for x, y in points),
    ]
    return [f"A{number}" for number, held in enumerate(holds, 1) if held]


@pytest.mark.parametrize("seed", range(6))
def test_the_summary_names_the_axioms_that_the_formula_meets(seed):
    shown = summary(DEMO, "--method", "chi2", "--seed", seed)
    assert re.findall(r"A\d", shown) == axioms_met(re.search(r"formula:(\S+)", shown)[1])


def kappa(a, b, T, F):
    """Of giving the class to a of its T documents, and to b of the F others."""
    m = T + F
    by_chance = ((a + b) * T + (m - a - b) * F) / m**2
    return ((a + F - b) / m - by_chance) / (1 - by_chance)


@pytest.mark.parametrize(("with_bad", "is_better"), [(1500, False), (3500, True)])
def test_a_higher_f1_is_a_win_only_if_it_is_not_chance(tmp_path, with_bad, is_better):
    """The rival gives A to what has `good`, and the formula to all that lacks `bad`."""
    T, F, with_good = 7000, 5000, 3000
    rows = [("A", "good" * (i < with_good) + " the") for i in range(T)]
    rows += [("B", "bad" * (i < with_bad) + " the") for i in range(F)]
    data = write_csv(tmp_path / "d.csv", rows)
    options = ("--class", "A", "--method", "rate-difference", "-k", 1)
    found, named = search(data, *options)
    assert found["f1_unseen"] == pytest.approx(2 * T / (2 * T + F - with_bad), abs=0.01)
    assert named["f1_unseen"] == pytest.approx(2 * with_good / (T + with_good), abs=0.02)
    assert (found["recommended"], named["recommended"]) == (is_better, not is_better)
    shown = summary(data, *options)
    assert ("Use the formula." if is_better else "Use rate-difference.") in shown
    if not is_better:
        expected = kappa(T, F - with_bad, T, F) - kappa(with_good, 0, T, F)
        assert float(re.search(r"is ([+-]\S+)", shown)[1]) == pytest.approx(expected, abs=0.02)


def test_a_loser_is_not_recommended():
    options = ("--degree", 1, "--method", "chi2", "-k", 25)
    found, named = search(DEMO, *options)
    assert found["f1_unseen"] < named["f1_unseen"]
    assert (found["recommended"], named["recommended"]) == (0, 1)


@FAMILIES
def test_threads_and_the_order_of_rows_do_not_matter(tmp_path, family):
    with open(DEMO, newline="") as file:
        rows = [(row["label"], row["text"]) for row in csv.DictReader(file)]
    reversed_rows = write_csv(tmp_path / "d.csv", rows[::-1])
    assert search(DEMO, *family, "--threads", 1) == search(reversed_rows, *family, "--threads", 7)


def test_what_is_fitted_to_noise_does_not_carry_over(tmp_path):
    """With random labels, a leak would show as a gain on the unseen folds too. The powers share
    these folds, but could also gain F1 by giving the class more often."""
    rng = random.Random(0)
    gains = {"f1_searched": 0, "f1_unseen": 0}
    for _ in range(8):
        rows = [(c, " ".join(f"w{rng.randrange(60)}" for _ in range(20))) for c in "AB" * 60]
        found, chance = search(write_csv(tmp_path / "d.csv", rows), *POLYNOMIALS, "--method", "mu4")
        for column in gains:
            gains[column] += (found[column] - chance[column]) / 8
    assert gains["f1_searched"] > 0.03 and abs(gains["f1_unseen"]) < 0.02


def test_small_classes_and_unbounded_polytopes(tmp_path):
    rows = [("A", "a x"), ("B", "b x")] * 6 + [("C", "c")] * 2
    data = write_csv(tmp_path / "d.csv", rows)
    assert "left out 1 class" in run("axioms", "search", data, *SMALL).stderr
    assert "every class is too small" in run("axioms", "search", data, status=1).stderr
    assert "unbounded" in run("axioms", "search", data, "--grid", 1, status=2).stderr

"""axioms search."""

import csv
import random

import pytest
from support import DEMO, run, table, write_csv

SMALL = ("--grid", 3, "-k", 5, "--folds", 3)


def search(data, *options):
    return table("axioms", "search", data, *SMALL, *options)


@pytest.mark.parametrize("options", [(), ("--any-sign", "--smoothing", 1, "--min-df", 2)])
def test_compare_reproduces_both_methods(options):
    rows = search(DEMO, *options)
    assert [row["kind"] for row in rows] == ["found", "named"]
    for row in rows:
        compared = table("compare", DEMO, *SMALL[2:], "--method", row["method"], *options)
        (same,) = [c for c in compared if (c["variant"], c["split"]) == ("plain", "test")]
        assert same["f1_mean"] == row["f1_all"]


@pytest.mark.parametrize("options", [(), ("--any-sign", "--smoothing", 1), ("-k", 2000)])
def test_shortlists_give_the_figure_of_whole_vocabularies(options):
    """As a rival, the same polynomial is judged in the ordinary way."""
    options += ("--class", "bug", "--degree", 2)
    found = search(DEMO, "--method", "mu4", *options)[0]
    again, rival = search(DEMO, "--method", found["method"], *options)
    assert again == found == {**rival, "kind": "found"}


def test_the_polynomial_meets_the_equations_exactly_and_beats_every_vertex():
    found = search(DEMO, "--axioms", "A1-A5", "--method", "mu4")[0]
    rows = table("axioms", "check", found["method"])
    assert {(rows[i]["holds"], rows[i]["basis"]) for i in (0, 1, 2, 4)} == {("yes", "exact")}
    polytope = table("axioms", "vertices", "--axioms", "A1-A5", "--degree", 3, "--grid", 3)
    rivals = ["--method=poly:" + ",".join(vertex.values()) for vertex in polytope]
    assert found["f1_searched"] >= search(DEMO, "--axioms", "A1-A5", *rivals)[1]["f1_searched"]


def test_threads_and_the_order_of_rows_do_not_matter(tmp_path):
    with open(DEMO, newline="") as file:
        rows = [(row["label"], row["text"]) for row in csv.DictReader(file)]
    reversed_rows = write_csv(tmp_path / "d.csv", rows[::-1])
    assert search(DEMO, "--threads", 1) == search(reversed_rows, "--threads", 7)


def test_what_is_fitted_to_noise_does_not_carry_over(tmp_path):
    """With random labels, a leak would show as a gain on the unseen folds too."""
    rng = random.Random(0)
    gains = {"f1_searched": 0, "f1_unseen": 0}
    for _ in range(8):
        rows = [(c, " ".join(f"w{rng.randrange(60)}" for _ in range(20))) for c in "AB" * 60]
        found, chance = search(write_csv(tmp_path / "d.csv", rows), "--method", "mu4")
        for column in gains:
            gains[column] += (found[column] - chance[column]) / 8
    assert gains["f1_searched"] > 0.03 and abs(gains["f1_unseen"]) < 0.02


def test_small_classes_and_unbounded_polytopes(tmp_path):
    rows = [("A", "a x"), ("B", "b x")] * 6 + [("C", "c")] * 2
    data = write_csv(tmp_path / "d.csv", rows)
    assert "left out 1 class" in run("axioms", "search", data, *SMALL).stderr
    assert "every class is too small" in run("axioms", "search", data, status=1).stderr
    assert "unbounded" in run("axioms", "search", data, "--grid", 1, status=2).stderr

"""Formulas and the axioms jobs."""

from fractions import Fraction

import pytest
from demo import LABELS, TEXTS, as_dicts
from support import DEMO, table

import termsift


def test_a_formula_is_a_method():
    built_in = termsift.select(TEXTS, LABELS, method="f1")
    assert termsift.select(TEXTS, LABELS, method="formula:2*a/(2*a+b+c)") == built_in
    with pytest.raises(termsift.UsageError, match="column 3"):
        termsift.select(TEXTS, LABELS, method="formula:x-z")


def test_the_axioms_jobs_give_the_commands_tables():
    checked = termsift.axioms_check("precision", prior=0.1)
    assert as_dicts(checked) == table("axioms", "check", "precision", "--prior", 0.1)
    expansion = termsift.axioms_taylor("mu22", degree=2)
    assert [row.coefficient for row in expansion] == [0, 1, -1, -1, 0, 1]
    assert expansion[5].method == "poly:0,1,-1,-1,0,1"
    found = termsift.axioms_search(TEXTS, LABELS, k=3, grid=2)
    assert as_dicts(found) == table("axioms", "search", DEMO, "-k", 3, "--grid", 2)
    assert "never saw" in found.summary


def test_vertices_are_fractions():
    found = termsift.axioms_vertices(grid=2, a5_weight=Fraction(1))
    assert [row.c01 for row in found] == [0, 0, Fraction(-3, 2), Fraction(-3, 2)]
    assert "-3/2" in repr(found)
    assert termsift.axioms_vertices(basis=["x-y", "(x-y)^3"]).columns[1] == "c2"
    with pytest.raises(termsift.UsageError, match="unbounded"):
        termsift.axioms_vertices(grid=1)

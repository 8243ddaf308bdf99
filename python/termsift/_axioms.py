"""The `termsift axioms` jobs, which study scores as functions."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import Any

from . import _native
from ._data import run_job
from ._errors import UsageError
from ._options import job_settings
from ._pages import run_with_page
from ._result import Result, cells_of, result_of


def axioms_check(score: str, **options: Any) -> Result:
    """Tests a score, such as "formula:(x-y)/(x+y)", as `termsift axioms check` does."""
    job = partial(_native.axioms_check, score)
    return result_of(run_with_page(job, "axioms check", job_settings("axioms check", options)))


def axioms_taylor(score: str, **options: Any) -> Result:
    """A score's Taylor coefficients. Each row also has the `l2_error` and the poly: `method`."""
    columns, _, parts = _native.axioms_taylor(score, job_settings("axioms taylor", options))
    cells = cells_of(columns)
    totals = {name: cell * len(cells["i"]) for name, cell in cells_of(parts["totals"]).items()}
    return Result({**cells, **totals})


def axioms_vertices(**options: Any) -> Result:
    """The vertices that `termsift axioms vertices` lists. Each cell is a Fraction.

    With an `output` in the format ine, the rows are the equations and inequalities instead.
    """
    ending = str(options.get("output")).rpartition(".")[2].lower()
    if (options.get("output_format") or ending) == "ine":
        if options.get("report") is not None:
            raise UsageError("report= needs the vertices, which ine leaves to lrs")
        settings = job_settings("axioms vertices", {**options, "output_format": "table"})
        (_, _, kinds), *factors = _native.axioms_constraints(settings)[0]
        fractions = {name: list(map(Fraction, cells)) for name, _, cells in factors}
        return Result({"kind": kinds, **fractions})
    settings = job_settings("axioms vertices", options)
    table = run_with_page(_native.axioms_vertices, "axioms vertices", settings)
    return result_of(table, {name: list(map(Fraction, cells)) for name, _, cells in table[0]})


def axioms_search(texts: Any, labels: Any = None, **options: Any) -> Result:
    """Two rows: the formula that selects best, and the best named score.

    The formula is `recommended` only if it clearly wins on unseen folds. `select` takes a row's
    `method`, and data is given as to it. `axioms`, `degree` or `grid` asks for a polynomial.
    """
    return result_of(run_job(_native.axioms_search, "axioms search", texts, labels, options))

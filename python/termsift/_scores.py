"""Scores for scikit-learn's SelectKBest and SelectPercentile."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

from ._classes import check_discrete
from ._errors import UsageError
from ._labels import read_labels
from ._options import settings_for
from ._vectors import higher_is_better, select_columns


def score_func(
    name: str = "info-gain",
    *,
    combine: str = "max",
    smoothing: float | None = None,
    any_sign: bool = False,
    unit: str | None = None,
    max_q: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Callable[[Any, Any], NDArray[np.float64]]:
    """A function of (X, y) that scores each column. Higher is always better.

    `name` is a score of `termsift methods`. A column gets its best score in any class, or with
    `combine="mean"` the mean weighted by class size. With `unit="tokens"` the values are counts.
    """
    if combine not in ("max", "mean"):
        raise UsageError(f"combine must be 'max' or 'mean', not {combine!r}")
    options: dict[str, Any] = {
        "smoothing": smoothing,
        "any_sign": any_sign,
        "unit": unit,
        "seed": seed,
        "threads": threads,
    }
    function = partial(score_columns, method=name, combine=combine, max_q=max_q, **options)
    try:
        # So that a wrong name fails here, and not within a search.
        function(np.eye(2), [0, 1], max_q=1)
    except UsageError as error:
        if "plain score" not in str(error):
            raise
        raise UsageError(f"{name!r} is not a score of single terms; use TermSelector") from None
    return function


def score_columns(X: Any, y: Any, /, *, method: str, **options: Any) -> NDArray[np.float64]:
    X = check_array(X, accept_sparse="csr")
    settings = settings_for("select", {"k": X.shape[1], "method": method, **options})
    labels = read_labels(y)
    check_discrete(labels, takes_ratings=True)
    cells = select_columns(X, labels, settings)
    known = higher_is_better(method, cells["score"])
    # A column that indicates no class has no score, and must rank below all that have one.
    below_all = np.nextafter(known.min(initial=1), np.finfo(np.float64).min)
    scores = np.full(X.shape[1], min(0.0, below_all))
    scores[cells["term"]] = known
    return scores

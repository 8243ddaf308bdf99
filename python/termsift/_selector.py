"""Feature selection on a matrix, for scikit-learn."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from ._classes import check_selecting_target
from ._labels import read_target
from ._options import settings_of
from ._result import Result
from ._vectors import higher_is_better, select_columns


class TermSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the k columns that `termsift select --shared` would list, by any method.

    A term is in a document if its value is not 0; with unit="tokens" the values are counts. If the
    candidates run out, the first other columns make up the k, unless max_q, min_class_df, min_df or
    max_df is set. k may be "all". The other parameters are the command's options, and None is their
    default.

    After `fit`, `result_` has a row for each chosen column, in order of choice, and `scores_` has
    their scores by column: higher is better, and a column that was not chosen has -inf.
    """

    # For pickles from before these existed.
    unit: str | None = None
    against: Any = None
    merge: Any = None
    by: str | None = None
    date_order: str | None = None

    def __init__(
        self,
        *,
        k: int | str = 10,
        method: str = "info-gain",
        class_: Any = None,
        against: Any = None,
        merge: Any = None,
        by: str | None = None,
        date_order: str | None = None,
        combine: str | None = None,
        smoothing: float | None = None,
        any_sign: bool = False,
        unit: str | None = None,
        max_q: float | None = None,
        min_class_df: int | None = None,
        max_pairs: int | None = None,
        min_df: float | str | None = None,
        max_df: float | str | None = None,
        threads: int | None = None,
        seed: int | None = None,
        max_memory: int | str | None = None,
    ) -> None:
        self.k = k
        self.method = method
        self.class_ = class_
        self.against = against
        self.merge = merge
        self.by = by
        self.date_order = date_order
        self.combine = combine
        self.smoothing = smoothing
        self.any_sign = any_sign
        self.unit = unit
        self.max_q = max_q
        self.min_class_df = min_class_df
        self.max_pairs = max_pairs
        self.min_df = min_df
        self.max_df = max_df
        self.threads = threads
        self.seed = seed
        self.max_memory = max_memory

    def fit(self, X: Any, y: Any = None) -> TermSelector:
        """`y` is a column of labels or of lists of labels, or an indicator matrix."""
        labels = read_target(self, y)
        check_selecting_target(self, labels)
        X = validate_data(self, X, accept_sparse="csr")
        k = X.shape[1] if self.k in ("all", None) else self.k
        cells = select_columns(X, labels, settings_of(self, "select", shared=True, k=k))
        self.scores_ = np.full(X.shape[1], -np.inf)
        self.scores_[cells["term"]] = higher_is_better(self.method or "info-gain", cells["score"])
        self._is_kept = np.isfinite(self.scores_)
        if all(
            limit is None for limit in (self.max_q, self.min_class_df, self.min_df, self.max_df)
        ):
            # Like SelectKBest, keep k columns even if fewer are informative.
            self._is_kept[np.flatnonzero(~self._is_kept)[: int(k) - len(cells["term"])]] = True
        self.result_ = Result(cells)
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self._is_kept

    def __sklearn_is_fitted__(self) -> bool:
        """By default, a parameter that ends in _ would make the estimator look fitted."""
        return hasattr(self, "scores_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = tags.target_tags.multi_output = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

"""Choosing terms, and comparing the ways to choose them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._data import from_texts_or_paths
from ._options import settings_for
from ._result import Result, result_of


def select(
    texts: Any,
    labels: Any = None,
    *,
    k: int | None = None,
    method: str | None = None,
    **options: Any,
) -> Result:
    """The top k terms (25) of each class, by a method (info-gain) of `termsift methods`.

    `texts` and `labels` are lists or columns of equal length. A document may have a list of
    labels. Without `labels`, `texts` is a path, or a list of pathlib.Path. `options` are those of
    `termsift select`, as in `min_df=5, stopwords="smart", class_=["billing"]`.
    """
    settings = settings_for("select", {"k": k, "method": method, **options})
    return result_of(_native.select(from_texts_or_paths(texts, labels), settings))


def compare(
    texts: Any,
    labels: Any = None,
    *,
    k: int | None = None,
    method: str | Iterable[str] | None = None,
    **options: Any,
) -> Result:
    """Cross-validates methods on their first 1 to k terms, and lists the best first.

    The data is given as to `select`, and `options` are those of `termsift compare`. The result's
    `summary` is the recommendation.
    """
    settings = settings_for("compare", {"k": k, "method": method, **options})
    return result_of(_native.compare(from_texts_or_paths(texts, labels), settings))

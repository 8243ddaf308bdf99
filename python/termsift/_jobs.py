"""Counting and choosing terms, and comparing the ways to choose them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._data import Input, has_names, run_job, run_on
from ._options import job_settings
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
    labels. `texts` may also be a data frame, a path or a list of pathlib.Path, whose columns are
    named as in `text=["subject", "body"], label="topic"`. `options` are those of
    `termsift select`, as in `min_df=5, stopwords="english", class_=["billing"]`, or
    `merge={"low": [1, 2], "high": "4..5"}`. With `unit="tokens"` scores count occurrences, and the
    result has the columns of keyness.
    """
    options = {"k": k, "method": method, **options}
    return result_of(run_job(_native.select, "select", texts, labels, options))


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
    options = {"k": k, "method": method, **options}
    return result_of(run_job(_native.compare, "compare", texts, labels, options))


def methods(**options: Any) -> Result:
    """Every selector, as `termsift methods` lists them."""
    return result_of(_native.methods(job_settings("methods", options)))


def count(
    texts: Any, labels: Any = None, *, output: str | os.PathLike[str], **options: Any
) -> None:
    """Writes a count file, which `select` and `count` take as data.

    The data is given as to `select`, and `options` are those of `termsift count`.
    """

    def job(given: Input) -> None:
        _native.count(given.data, given.settings)

    run_on(job, "count", texts, labels, {"output": output, **options})


def vectorize(
    texts: Any, labels: Any = None, *, output: str | os.PathLike[str], **options: Any
) -> None:
    """Writes an svmlight matrix and its lists. TermVectorizer makes a matrix in memory.

    The data is given as to `select`, and `options` are those of `termsift vectorize`.
    """

    def job(given: Input) -> None:
        _native.vectorize(given.data, given.settings)

    needs_labels = options.get("lists") is None
    numbers_rows = not has_names(texts, options)
    options = {"output": output, **options}
    run_on(job, "vectorize", texts, labels, options, needs_labels, numbers_rows)

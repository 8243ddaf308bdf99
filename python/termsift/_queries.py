"""Matches rules, makes rules, and searches texts."""

from __future__ import annotations

from functools import partial
from typing import Any

from . import _native
from ._data import has_names, run_job
from ._errors import UsageError
from ._options import Rules, rules_settings
from ._result import Result, cells_of


def match(
    rules: Rules, texts: Any, labels: Any = None, *, by_rule: bool = False, **options: Any
) -> Result:
    """A row for each rule that holds for a text, or one whose label is None.

    `rules` is the text of a rules file, or its path. `texts` is a list, a column, a data frame or a
    path. With labels, `by_rule=True` gives each rule's precision and recall instead. `options` are
    those of `termsift match`.
    """
    job = with_settings(_native.match, rules_settings(rules))
    return Result(document_rows(job, "match", texts, labels, {"by_rule": by_rule, **options}))


def search(query: str, texts: Any, *, n: int | None = None, **options: Any) -> Result:
    """The n texts (10) that best fit the query: rank, document, score and passage.

    `texts` is a list, a column, a data frame or a path. `options` are those of `termsift search`.
    """
    job = partial(_native.search, _encoded(query))
    return Result(document_rows(job, "search", texts, None, {"n": n, **options}))


def kwic(
    query: str,
    texts: Any,
    labels: Any = None,
    *,
    width: int | None = None,
    n: int | None = None,
    **options: Any,
) -> Result:
    """A row for each occurrence of a word, phrase or rule: document, label, left, match and right.

    `texts` is a list, a column, a data frame or a path. `width` is the characters of context on
    each side (60), and `n` keeps only the first rows. `options` are those of `termsift kwic`.
    """
    job = partial(_native.kwic, _encoded(query))
    return Result(document_rows(job, "kwic", texts, labels, {"width": width, "n": n, **options}))


def select_rules(
    texts: Any,
    labels: Any = None,
    *,
    k: int | None = None,
    method: str | None = "greedy:f1",
    **options: Any,
) -> str:
    """The terms of `select`, as the text of a rules file for `match`."""
    job = with_settings(_native.select, [(b"output-format", b"rules")])
    if options.get("output") is not None:
        options["output_format"] = "rules"
    _, _, parts = run_job(job, "select", texts, labels, {"k": k, "method": method, **options})
    return str(cells_of(parts["rules_file"])["text"][0])


def _encoded(query: str) -> bytes:
    if not isinstance(query, str):
        raise UsageError(f"the query comes first and is a str, not {type(query).__name__}")
    return query.replace("\0", " ").encode(errors="surrogatepass")


def with_settings(job: Any, more: _native.Settings) -> Any:
    return lambda data, settings: job(data, more + settings)


def document_rows(
    job: Any, command: str, texts: Any, labels: Any, options: dict[str, Any]
) -> dict[str, list[Any]]:
    """Numbers texts in memory from 0, also in `output`. Documents with names keep those."""
    is_named = has_names(texts, options)
    numbers_rows = not is_named and options.get("output") is not None
    table = run_job(
        job, command, texts, labels, options, needs_labels=False, numbers_rows=numbers_rows
    )
    cells = cells_of(table[0])
    if "document" in cells and not is_named:
        first = 0 if numbers_rows else 1
        cells["document"] = [int(number) - first for number in cells["document"]]
    if "label" in cells:
        cells["label"] = [name or None for name in cells["label"]]
    return cells

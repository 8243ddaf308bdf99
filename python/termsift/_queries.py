"""Matches rules, makes rules, and searches texts."""

from __future__ import annotations

from typing import Any

from . import _native
from ._data import are_paths, from_texts_or_paths, from_unlabelled
from ._options import Rules, rules_settings, settings_for
from ._result import Result, cells_of


def match(
    rules: Rules, texts: Any, labels: Any = None, *, by_rule: bool = False, **options: Any
) -> Result:
    """A row for each rule that holds for a text, or one whose label is None.

    `rules` is the text of a rules file, or its path. `texts` is a list, a column or a path. With
    labels, `by_rule=True` gives each rule's precision and recall instead. `options` are those of
    `termsift match`.
    """
    settings = rules_settings(rules) + settings_for("match", {"by_rule": by_rule, **options})
    return document_rows(_native.match(from_unlabelled(texts, labels), settings), texts)


def search(query: str, texts: Any, *, n: int | None = None, **options: Any) -> Result:
    """The n texts (10) that best fit the query: rank, document, score and passage.

    `texts` is a list, a column or a path. `options` are those of `termsift search`.
    """
    settings = settings_for("search", {"n": n, **options})
    words = query.replace("\0", " ").encode(errors="surrogatepass")
    return document_rows(_native.search(words, from_unlabelled(texts), settings), texts)


def select_rules(
    texts: Any,
    labels: Any = None,
    *,
    k: int | None = None,
    method: str | None = "greedy:f1",
    **options: Any,
) -> str:
    """The terms of `select`, as the text of a rules file for `match`."""
    settings = settings_for("select", {"k": k, "method": method, **options})
    settings.append((b"output-format", b"rules"))
    _, _, parts = _native.select(from_texts_or_paths(texts, labels), settings)
    return str(cells_of(parts["rules_file"])["text"][0])


def document_rows(table: _native.Table, source: Any) -> Result:
    """Numbers texts in memory from 0. Documents from files keep the command's names for them."""
    cells = cells_of(table[0])
    if "document" in cells and not are_paths(source):
        cells["document"] = [int(number) - 1 for number in cells["document"]]
    if "label" in cells:
        cells["label"] = [name or None for name in cells["label"]]
    return Result(cells)

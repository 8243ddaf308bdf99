"""Finds what is wrong with labelled texts."""

from __future__ import annotations

import os
from typing import Any

from . import _native
from ._columns import as_list
from ._data import are_paths, from_paths, has_names, run_job
from ._errors import UsageError
from ._frames import Frame, is_read_whole
from ._options import as_values
from ._result import Result, cells_of, result_of


def audit(texts: Any, labels: Any = None, *, test: Any = None, **options: Any) -> Result:
    """Wrong labels, copies, shortcuts and empty texts, the worst first.

    The data is given as to `select`, and `options` are those of `termsift audit`. `test` has texts,
    a data frame or paths, without labels, to check for leaks and drift. The columns are kind,
    document, label, other, score and text. The result has a `summary`, and `totals`.
    """
    if test is not None and are_paths(test) and are_paths(texts):
        options, test = {**options, "test": test}, None
    is_named = has_names(texts, options)
    if not is_named and options.get("id") is not None:
        raise UsageError("id= names a column of a data frame or a file")
    test_is_named = "test" in options or (test is not None and has_names(test, options))
    # Named by their places, the documents have the same numbers on the page.
    numbers_rows = not is_named and not test_is_named
    id_name = "(ids)" if numbers_rows else options.get("id")
    test_data = None if test is None else _data_of(test, numbers_rows)

    def job(data: _native.Data, settings: _native.Settings) -> _native.Table:
        if test_data is not None:  # a frame's columns go by number, but the test set has its own
            settings = [(k, str(id_name).encode() if k == b"id" else v) for k, v in settings]
        return _native.audit(test_data, data, settings)

    table = run_job(job, "audit", texts, labels, options, numbers_rows=numbers_rows)
    cells = cells_of(table[0])
    first = 0 if numbers_rows else 1
    for row, kind in enumerate(cells["kind"]):
        if kind == "drift":
            cells["document"][row] = None
        elif not (test_is_named if kind == "leak" else is_named):
            cells["document"][row] = int(cells["document"][row]) - first
        if kind in ("duplicate", "conflict", "leak") and not is_named:
            cells["other"][row] = int(cells["other"][row]) - first
    result = result_of(table, cells)
    result.totals = Result(cells_of(table[2]["totals"]))[0]
    return result


def _data_of(test: Any, numbers_rows: bool) -> _native.Data:
    if are_paths(test):
        return from_paths(list(map(os.fsencode, as_values(test))))
    source = test if is_read_whole(test, {}) else as_list(test, "test")
    further = {"id": range} if numbers_rows else None
    return Frame(source, None, {}, uses_labels=False, further=further).data

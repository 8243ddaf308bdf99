"""Presents a job's table as a sequence of rows."""

from __future__ import annotations

import html
import keyword
import math
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from ._pages import NoPage, Page, PagedTable

if TYPE_CHECKING:
    from ._native import Column, Table

_TEXT, _INTEGER = 0, 1
_MAX_ROWS_SHOWN = 60


def cells_of(columns: list[Column]) -> dict[str, list[Any]]:
    """The extension's columns as lists. A missing integer is None."""
    return {name: _cells(kind, cells) for name, kind, cells in columns}


def result_of(table: Table, cells: dict[str, list[Any]] | None = None) -> Result:
    """The result has the table's page, if there is one. `cells` replaces the table's own."""
    columns, summary, _ = table
    result = Result(cells or cells_of(columns), summary)
    if isinstance(table, PagedTable):
        result._page = table.page
    return result


def _cells(kind: int, cells: Any) -> list[Any]:
    if kind == _TEXT:
        return list(cells)
    numbers = array("d", cells).tolist()
    return [None if math.isnan(x) else int(x) for x in numbers] if kind == _INTEGER else numbers


class Row(dict[str, Any]):
    """A row of a Result: a dict whose keys are attributes too. `class` is `class_` there."""

    def __init__(self, cells: dict[str, Any]) -> None:
        super().__init__(cells)
        vars(self).update((_attribute(name), cell) for name, cell in cells.items())

    def __missing__(self, column: str) -> Any:
        return vars(self)[_attribute(column)]

    def __repr__(self) -> str:
        return f"Row({', '.join(f'{name}={cell!r}' for name, cell in vars(self).items())})"

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...


def _attribute(column: str) -> str:
    return column + "_" if keyword.iskeyword(column) else column


class Result(Sequence[Row]):
    """Rows with the columns that the command prints.

    `columns` has their names, and `summary` the result in words, if the job gives one. The further
    tables are None where the job lacks them. `totals` has the figures of an audit, a test or an
    inspected model as a whole. A test has `confusions`, and `levels` if there is a hierarchy. An
    inspected model has `classes` and `settings`.

    A notebook shows the page of `report=`, if the job has one. A slice, a copy or a pickle has only
    the rows.
    """

    levels: Result | None = None
    confusions: Result | None = None
    classes: Result | None = None
    totals: Row | None = None
    settings: dict[str, Any] | None = None
    _page: Page | None = None

    def __init__(self, cells: dict[str, list[Any]], summary: str = "") -> None:
        self._cells = cells
        self.columns = tuple(cells)
        self.summary = summary

    def __len__(self) -> int:
        return len(next(iter(self._cells.values()), ()))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Result: ...
    def __getitem__(self, index: int | slice) -> Row | Result:
        if isinstance(index, slice):
            return Result({name: cells[index] for name, cells in self._cells.items()})
        return Row({name: cells[index] for name, cells in self._cells.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._cells == other._cells

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_page"}

    def to_pandas(self) -> Any:
        """The rows as a pandas.DataFrame."""
        import pandas

        return pandas.DataFrame(self._cells)

    def __repr__(self) -> str:
        lines = [self.columns, *self._rows_shown()]
        widths = [max(map(len, column)) for column in zip(*lines)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join(table + self._notes())

    def _repr_html_(self) -> str:
        if self._page is None:
            return self._html_table()
        try:
            frame = self._page.framed()
        except NoPage as cause:
            return self._html_table(f"No page is shown: {_format_cell(cause)}.")
        # The rows remain where a viewer drops the frame, as one does in an untrusted notebook.
        return f"{frame}<details><summary>The rows</summary>{self._html_table()}</details>"

    def _html_table(self, *further_notes: str) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in cells) + "</tr>"

        head = line("th", self.columns)
        body = "".join(line("td", row) for row in self._rows_shown())
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in (*self._notes(), *further_notes))
        # The classes keep a notebook from typesetting what lies between two dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{notes}</div>"
        )

    def _rows_shown(self) -> list[tuple[str, ...]]:
        return list(
            zip(*(map(_format_cell, cells[:_MAX_ROWS_SHOWN]) for cells in self._cells.values()))
        )

    def _notes(self) -> list[str]:
        hidden = len(self) - _MAX_ROWS_SHOWN
        notes = [f"... and {hidden:,} more; to_pandas() has them all"] if hidden > 0 else []
        return notes + [_format_cell(line) for line in self.summary.splitlines()]


def _format_cell(cell: Any) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.4g}"
    text = "" if cell is None else str(cell)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)

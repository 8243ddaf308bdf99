"""Hands a whole data frame to the library, which reads it as it reads a file with columns."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from . import _arrow, _native
from ._errors import TermsiftError, UsageError
from ._labels import Labels, check_lengths
from ._options import as_values

_NAMING_OPTIONS = ("text", "label", "id", "keep", "weight", "group", "time")
_GIVEN_LABELS = "(labels)"


def is_frame(source: Any) -> bool:
    """Columns have Arrow streams too; but those have a length, and no `columns`."""
    kind = type(source)
    if _is(source, "pandas", "DataFrame") or _is(source, "polars", "LazyFrame"):
        return True
    return _is(source, "datasets", "Dataset") or (
        hasattr(kind, "__arrow_c_stream__")
        and (hasattr(kind, "columns") or not hasattr(kind, "__len__"))
    )


def is_read_whole(source: Any, options: Mapping[str, Any]) -> bool:
    """A frame that is an array of one column is just texts, unless an option names columns."""
    if not is_frame(source):
        return False
    is_column = hasattr(type(source), "__array__") and source.shape[1] == 1
    return not is_column or any(
        options.get(option) is not None for option in (*_NAMING_OPTIONS, "where")
    )


def evaluated(frame: Any) -> Any:
    """Runs a lazy frame's query, and puts a data set's rows in the order that it shows."""
    if _is(frame, "polars", "LazyFrame"):
        return frame.collect()
    if _is(frame, "datasets", "Dataset"):
        table = frame.with_format("arrow")[:]
        return table.replace_schema_metadata(frame.features.arrow_schema.metadata)
    return frame


def names_in(value: Any, names: list[str]) -> list[str]:
    """The columns that an option lists. Commas separate them in a str that is no column's name."""
    if isinstance(value, str) and value not in names:
        return value.split(",")
    return list(map(str, as_values(value)))


class Frame:
    """The library's `data` for a frame, and the `options` with its columns given by number.

    A number spares the library names with commas, and names that are themselves numbers. A list
    is one column of texts. `further` maps options such as `weight` to columns from elsewhere,
    or to functions that make one from the number of rows.
    """

    def __init__(
        self,
        source: Any,
        labels: Labels | None,
        options: Mapping[str, Any],
        uses_labels: bool,
        further: Mapping[str, Any] | None = None,
    ) -> None:
        self.options = dict(options)
        if labels is not None and options.get("label") is not None:
            raise UsageError("give either the labels or label=, the name of their column")
        if _is(source, "pandas", "DataFrame"):
            table = self._from_pandas(source, uses_labels and labels is None)
        elif isinstance(source, list):
            table = _arrow.of_values(source, "texts", len(source))
        else:
            table = _native.import_column(evaluated(source).__arrow_c_stream__())
        self.rows, members = _native.describe_column(table)
        if members is None:
            table, members = _arrow.joined([("text", table)]), [(b"text", None)]
        self.names = _flattened(members)
        self._number_columns()
        if isinstance(source, list) and options.get("text") is None:
            self.options["text"] = 1  # whatever columns a model was trained on
        if labels is not None:
            check_lengths(self.rows, labels)
            if len(self.names) == 1 and options.get("text") is None:
                self.options["text"] = 1
            table = _arrow.joined([("", table), (_GIVEN_LABELS, _arrow.of_labels(labels))])
            self.options["label"] = len(self.names) + 1
        first_free = len(self.names) + 1 + (labels is not None)
        for number, (option, values) in enumerate((further or {}).items(), first_free):
            cells = values(self.rows) if callable(values) else values
            column = _arrow.of_values(cells, f"{option}s", self.rows)
            table = _arrow.joined([("", table), (f"({option}s)", column)])
            self.options[option] = number
        for key in ("class_", "against"):
            if labels is None and options.get(key) is not None:
                self.options[key] = list(map(_arrow.spelt, as_values(options[key])))
        self.data = _native.new_data()
        _native.add_frame(self.data, table)

    def name_of(self, column: str) -> str:
        """Takes a column as the library does: by its number from 1, or else by its name."""
        is_number = column.isdecimal() and 0 < int(column) <= len(self.names)
        return self.names[int(column) - 1] if is_number else column

    def reword(self, error: TermsiftError) -> None:
        """Names the columns that a suggestion numbers, as a number might be taken for a name."""

        def keyword(found: re.Match[str]) -> str:
            names = list(map(self.name_of, found[2].split(",")))
            if any(self.names.count(name) != 1 for name in names):
                return found[0]
            return f"{found[1]}={names if names[1:] else names[0]!r}"

        message, start, advice = str(error).rpartition(" (try ")
        if start:
            advice = re.sub(rf"label=({len(self.names) + 1}|'\(labels\)'), ", "", advice)
            advice = re.sub(r"\b(text|label)='?(\d+(?:,\d+)*)'?(?=, |\)$)", keyword, advice)
            error.args = (message + start + advice,)

    def _from_pandas(self, frame: Any, needs_label_column: bool) -> _native.Arrow:
        """A named index is a further column. Columns that are surely unused are left empty."""
        columns = list(frame.items())
        for level, name in enumerate(frame.index.names):
            if name is not None and name not in frame.columns:
                columns.append((name, frame.index.get_level_values(level)))
        names = [str(name) for name, _ in columns]
        given = {key for key in _NAMING_OPTIONS if self.options.get(key) is not None}
        used = {name for key in given for name in names_in(self.options[key], names)}
        used |= {field for field, _ in self._filters(names)}
        if "text" not in given or (needs_label_column and "label" not in given) or used - {*names}:
            used = set(names)
        return _arrow.joined(
            (name, _arrow.of_pandas(column) if name in used else _arrow.nulls(len(frame)))
            for name, (_, column) in zip(names, columns)
        )

    def _filters(self, names: list[str]) -> list[tuple[str, str]]:
        """Parts each condition after its column's name, which may itself hold a sign such as <."""
        where = self.options.get("where")
        filters = []
        for typed in map(str, [] if where is None else as_values(where)):
            ends = [
                len(typed.partition("=")[0]),
                *(m.start() for m in re.finditer("!=|<|>", typed)),
            ]
            end = next((end for end in ends if typed[:end].strip() in names), ends[0])
            filters.append((typed[:end], typed[end:]))
        return filters

    def _number_columns(self) -> None:
        def number(name: str) -> str:
            return str(self.names.index(name) + 1) if self.names.count(name) == 1 else name

        for key in _NAMING_OPTIONS:
            if self.options.get(key) is not None:
                self.options[key] = list(map(number, names_in(self.options[key], self.names)))
        self.options["where"] = [number(field) + rest for field, rest in self._filters(self.names)]


def _is(value: Any, package: str, name: str) -> bool:
    """isinstance, without importing the package."""
    return any(
        kind.__name__ == name and kind.__module__.partition(".")[0] == package
        for kind in type(value).__mro__
    )


def _flattened(members: _native.Members, prefix: str = "") -> list[str]:
    """The names of the library's columns: a struct has one for each member."""
    names = []
    for name, inner in members:
        full = (prefix and prefix + ".") + name.decode(errors="replace")
        names += [full] if inner is None else _flattened(inner, full)
    return names

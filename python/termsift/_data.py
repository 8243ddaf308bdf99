"""Hands documents to the library."""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Mapping, Sized
from typing import Any

from . import _native
from ._columns import as_list, export_arrow, is_missing
from ._errors import DataError, TermsiftError, UsageError
from ._frames import Frame, is_frame, is_read_whole
from ._labels import Labels, check_lengths, read_labels
from ._options import settings_for


def add_texts(data: _native.Data, texts: Any, labels: Labels | None = None) -> int:
    """Adds a column of texts, and returns their number. Without labels they are in no class."""
    labelling = None if labels is None else labels.for_library()
    exported = export_arrow(texts)
    if exported is not None:
        check_lengths(len(texts), labels)
        if _native.add_arrow(data, _native.import_column(exported), labelling):
            return len(texts)
    cells = as_list(texts, "texts")
    check_lengths(len(cells), labels)
    _native.add_texts(data, cells, labelling, _bytes_of)
    return len(cells)


def from_texts(texts: Any, labels: Labels | None = None) -> tuple[_native.Data, int]:
    data = _native.new_data()
    return data, add_texts(data, texts, labels)


def run_job(
    job: Callable[[_native.Data, _native.Settings], _native.Table],
    command: str,
    source: Any,
    labels: Any,
    options: Mapping[str, Any],
    *,
    needs_labels: bool = True,
) -> _native.Table:
    """Runs a job on texts, a data frame or paths, with keywords for its options."""
    if _is_path(labels) and is_frame(source):
        raise UsageError(f"name a data frame's column of labels with label={labels!r}")
    if _is_path(labels) and are_paths(source):
        options, labels = {**options, "labels": labels}, None
    settings = settings_for(command, options)
    if not is_read_whole(source, options):
        return job(_from_texts_or_paths(source, labels, needs_labels), settings)
    given = None if labels is None else read_labels(labels)
    frame = Frame(source, given, options, uses_labels=command != "search")
    try:
        return job(frame.data, settings_for(command, frame.options))
    except TermsiftError as error:
        frame.reword(error)
        raise


def _from_texts_or_paths(source: Any, labels: Any, needs_labels: bool) -> _native.Data:
    """Texts without labels are unlabelled, not "in no class"."""
    if labels is not None:
        if _is_path(source):
            raise UsageError("a path brings its own labels; name their column with label=")
        return from_texts(source, read_labels(labels))[0]
    if are_paths(source):
        data = _native.new_data()
        for path in [source] if _is_path(source) else source:
            _native.add_path(data, os.fsencode(path))
        return data
    if isinstance(source, Mapping):
        raise UsageError(f"the data must be one data frame, not a {type(source).__name__}")
    if needs_labels:
        raise UsageError("texts need labels; to read several files, give a list of pathlib.Path")
    texts = source if isinstance(source, Sized) else as_list(source, "texts")
    return from_texts(texts, Labels([(None,)], array("i", [0]) * len(texts)))[0]


def are_paths(source: Any) -> bool:
    """A list of str is texts, so that texts whose labels were forgotten are not opened as files."""
    return _is_path(source) or (
        isinstance(source, (list, tuple))
        and bool(source)
        and all(isinstance(path, os.PathLike) for path in source)
    )


def _is_path(source: Any) -> bool:
    return isinstance(source, (str, os.PathLike))


def _bytes_of(text: Any) -> bytes:
    """Encodes a cell that is not a str. pandas turns a text such as "42" into a number."""
    if isinstance(text, (bytes, bytearray)):
        return bytes(text)
    if is_missing(text):
        return b""
    if isinstance(text, (int, float)):
        return str(text).encode()
    raise DataError(f"a text must be a str, not {type(text).__name__}")

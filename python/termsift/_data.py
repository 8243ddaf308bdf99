"""Hands documents to the library."""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from . import _native
from ._columns import as_list, export_arrow, is_missing
from ._errors import DataError, TermsiftError, UsageError, silence
from ._frames import Frame, is_frame, is_read_whole
from ._labels import Labels, check_lengths, read_labels
from ._options import job_settings
from ._pages import limit_held_documents, run_with_page

_Outcome = TypeVar("_Outcome")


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
    if type(texts) is list and labels is None:  # the usual call, which must be quick for one text
        _native.add_texts(data, texts, None, _bytes_of)
        return data, len(texts)
    return data, add_texts(data, texts, labels)


def run_job(
    job: Callable[[_native.Data, _native.Settings], _native.Table],
    command: str,
    source: Any,
    labels: Any,
    options: Mapping[str, Any],
    *,
    needs_labels: bool = True,
    numbers_rows: bool = False,
) -> _native.Table:
    """Runs a job that gives a table, as run_on does. The table can make its page, if it has one."""

    def with_page(given: Input) -> _native.Table:
        run = partial(job, given.data)
        return run_with_page(run, command, given.settings, given.paths, given.held)

    limit_held_documents()
    return run_on(with_page, command, source, labels, options, needs_labels, numbers_rows)


@dataclass
class Input:
    data: _native.Data
    settings: _native.Settings
    paths: Sequence[bytes] = ()
    held: int = 0  # documents in memory


def run_on(
    job: Callable[[Input], _Outcome],
    command: str,
    source: Any,
    labels: Any,
    options: Mapping[str, Any],
    needs_labels: bool = True,
    numbers_rows: bool = False,
) -> _Outcome:
    """Runs a job on texts, a data frame or paths, with keywords for its options.

    With `numbers_rows`, documents in memory are named by their places from 0, also in files.
    """
    if _is_path(labels) and is_frame(source):
        raise UsageError(f"name a data frame's column of labels with label={labels!r}")
    if _is_path(labels) and are_paths(source):
        options, labels = {**options, "labels": labels}, None
    settings = job_settings(command, options)
    if are_paths(source) and labels is None:
        paths = list(map(os.fsencode, [source] if _is_path(source) else source))
        return job(Input(from_paths(paths), settings, paths))
    if not is_read_whole(source, options):
        _check_texts(source, labels, needs_labels)
        if not numbers_rows:
            data, count = _with_labels(source, labels)
            return job(Input(data, settings, held=count))
        source = as_list(source, "texts")
    if numbers_rows and options.get("id") is not None:
        raise UsageError("id= names a column of a data frame or a file")
    given = None if labels is None else read_labels(labels)
    further = {"id": range} if numbers_rows else None
    uses_labels = command not in ("search", "predict")
    frame = Frame(source, given, options, uses_labels=uses_labels, further=further)
    try:
        with silence():  # of the output, which was tried above
            settings = job_settings(command, frame.options)
        return job(Input(frame.data, settings, held=frame.rows))
    except TermsiftError as error:
        frame.reword(error)
        raise


def has_names(source: Any, options: Mapping[str, Any]) -> bool:
    return are_paths(source) or (is_frame(source) and options.get("id") is not None)


def from_paths(paths: list[bytes]) -> _native.Data:
    data = _native.new_data()
    for path in paths:
        _native.add_path(data, path)
    return data


def _check_texts(source: Any, labels: Any, needs_labels: bool) -> None:
    if _is_path(source):
        raise UsageError("a path brings its own labels; name their column with label=")
    if labels is None and isinstance(source, Mapping):
        raise UsageError(f"the data must be one data frame, not a {type(source).__name__}")
    if labels is None and needs_labels:
        raise UsageError("texts need labels; to read several files, give a list of pathlib.Path")


def _with_labels(source: Any, labels: Any) -> tuple[_native.Data, int]:
    """Texts without labels are unlabelled, not "in no class"."""
    if labels is not None:
        return from_texts(source, read_labels(labels))
    texts = source if isinstance(source, Sized) else as_list(source, "texts")
    return from_texts(texts, Labels([(None,)], array("i", [0]) * len(texts)))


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

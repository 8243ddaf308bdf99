"""Hands documents to the library."""

from __future__ import annotations

import os
from array import array
from collections.abc import Sized
from typing import Any

from . import _native
from ._columns import as_list, export_arrow, is_missing
from ._errors import DataError, UsageError
from ._labels import Labels, read_labels


def add_texts(data: _native.Data, texts: Any, labels: Labels | None = None) -> int:
    """Adds a column of texts, and returns their number. Without labels they are in no class."""
    labelling = None if labels is None else labels.for_library()
    exported = export_arrow(texts)
    if exported is not None:
        check_lengths(len(texts), labels)
        if _native.add_arrow(data, exported, labelling):
            return len(texts)
    cells = as_list(texts, "texts")
    check_lengths(len(cells), labels)
    _native.add_texts(data, cells, labelling, _bytes_of)
    return len(cells)


def from_texts(texts: Any, labels: Labels | None = None) -> tuple[_native.Data, int]:
    data = _native.new_data()
    return data, add_texts(data, texts, labels)


def from_texts_or_paths(source: Any, labels: Any) -> _native.Data:
    if labels is not None:
        if _is_path(source):
            raise UsageError("a path brings its own labels; name their column with label=")
        return from_texts(source, read_labels(labels))[0]
    if not are_paths(source):
        raise UsageError("texts need labels; to read several files, give a list of pathlib.Path")
    paths = [source] if _is_path(source) else source
    data = _native.new_data()
    for path in paths:
        _native.add_path(data, os.fsencode(path))
    return data


def from_unlabelled(source: Any, labels: Any = None) -> _native.Data:
    """For jobs that need no labels. Texts without labels are unlabelled, not "in no class"."""
    if labels is not None or are_paths(source):
        return from_texts_or_paths(source, labels)
    texts = source if isinstance(source, Sized) else as_list(source, "texts")
    return from_texts(texts, Labels([(None,)], array("i", [0]) * len(texts)))[0]


def are_paths(source: Any) -> bool:
    """A list of str is texts, so that texts whose labels were forgotten are not opened as files."""
    return _is_path(source) or (
        isinstance(source, (list, tuple))
        and bool(source)
        and all(isinstance(path, os.PathLike) for path in source)
    )


def check_lengths(documents: int, labels: Labels | None) -> None:
    if labels is not None and len(labels) != documents:
        raise DataError(f"there are {documents} documents, but labels for {len(labels)}")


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

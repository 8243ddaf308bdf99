"""Converts Python labels to the library's class names."""

from __future__ import annotations

import numbers
import unicodedata
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._columns import as_list, is_missing
from ._errors import DataError, UsageError

if TYPE_CHECKING:
    from ._native import Labelling

# What the library trims from a label.
_BLANKS = " \t\n\v\f\r\x85\xa0\u1680\u200e\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff" + (
    "".join(map(chr, range(0x2000, 0x200C)))
)


def class_name(label: Any) -> str:
    """The name that the library will give this label's class; "" for a missing one."""
    if is_missing(label):
        return ""
    if isinstance(label, bytes):
        label = label.decode(errors="surrogateescape")
    # pandas turns whole numbers into floats as soon as one is missing.
    is_float = isinstance(label, numbers.Real) and not isinstance(label, numbers.Integral)
    if is_float and float(label).is_integer():
        label = int(label)
    name = str.__str__(label) if isinstance(label, str) else str(label)
    if "\0" in name:
        raise DataError(f"the label {name!r} has a NUL character")
    return unicodedata.normalize("NFC", name.strip(_BLANKS))


@dataclass
class Labels:
    """The labels of a batch of documents."""

    sets: list[tuple[Any, ...]]  # the distinct ones
    codes: array[int]  # each document's index in sets
    are_lists: bool = False
    matrix_width: int | None = None  # if they came as an indicator matrix
    matrix_names: list[str] | None = None  # of its columns, if the sets hold names for numbers

    def __len__(self) -> int:
        return len(self.codes)

    def for_library(self) -> Labelling:
        names = (map(class_name, labels) for labels in self.sets)
        sets = (tuple(name.encode(errors="surrogatepass") for name in each) for each in names)
        return tuple(sets), self.codes


def check_lengths(documents: int, labels: Labels | None) -> None:
    if labels is not None and len(labels) != documents:
        raise DataError(f"there are {documents} documents, but labels for {len(labels)}")


def read_target(estimator: object, y: Any) -> Labels:
    """Reads the y of a fit. scikit-learn's estimator checks match the wording of these errors."""
    if y is None:
        name = type(estimator).__name__
        raise UsageError(f"{name} requires y to be passed, but the target y is None")
    labels = read_labels(y)
    if len(labels) == 1:
        raise DataError("two classes are needed, but there is only one sample")
    return labels


def read_labels(labels: Any) -> Labels:
    """Takes a column of labels or of lists of labels, or an indicator matrix."""
    if isinstance(labels, Labels):
        return labels
    shape: tuple[int, ...] = getattr(labels, "shape", ())
    if len(shape) == 2 and shape[1] != 1:
        return Labels(*_factorize(_indicated_columns(labels)), True, shape[1])
    cells = as_list(labels, "labels")
    if not any(map(_is_collection, set(map(type, cells)))):
        distinct, codes = _factorize(cells)
        return Labels([(label,) for label in distinct], codes)
    lists = [tuple(as_list(c, "labels")) if _is_collection(type(c)) else (c,) for c in cells]
    if any(map(_is_collection, {type(label) for each in lists for label in each})):
        raise DataError("a document's labels must be a flat list")
    sets, codes = _factorize(lists)
    if _are_indicator_rows(sets):
        marked = [tuple(column for column, cell in enumerate(row) if cell) for row in sets]
        return Labels(marked, codes, True, len(sets[0]))
    return Labels(sets, codes, True)


def _are_indicator_rows(sets: list[tuple[Any, ...]]) -> bool:
    """Rows of 0 and 1 of one length are indicators: as label lists they would make no sense."""
    widths = set(map(len, sets))
    return len(widths) == 1 and min(widths) > 1 and set().union(*sets) <= {0, 1}


def _is_collection(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, (str, bytes))


def _factorize(cells: list[Any]) -> tuple[list[Any], array[int]]:
    codes = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
    return list(codes), array("i", map(codes.__getitem__, cells))


def _indicated_columns(matrix: Any) -> list[tuple[int, ...]]:
    import numpy as np
    from scipy import sparse

    if not sparse.issparse(matrix):
        matrix = np.asarray(matrix)
    cells = matrix.tocsr().data if sparse.issparse(matrix) else matrix
    if not ((cells == 0) | (cells == 1)).all():
        raise DataError("a matrix of labels must hold only 0 and 1, with a column for each class")
    return [tuple(row) for row in sparse.csr_matrix(matrix != 0).tolil().rows]

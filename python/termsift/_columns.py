"""Reads columns of NumPy, pandas, Polars and Arrow, without depending on those packages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import UsageError


def is_missing(value: Any) -> bool:
    """None, NaN, NaT and pandas.NA."""
    if value is None or type(value).__name__ == "NAType":
        return True
    return not isinstance(value, Iterable) and bool(value != value)


def as_list(column: Any, what: str) -> list[Any]:
    if isinstance(column, list):
        return column
    if hasattr(column, "__array__") and not isinstance(column, Iterable):
        column = column.__array__()
    if isinstance(column, (str, bytes, Mapping)) or not isinstance(column, Iterable):
        raise UsageError(f"the {what} must be a list or a column, not {type(column).__name__}")
    shape: tuple[int, ...] = getattr(column, "shape", (0,))
    if len(shape) == 2 and shape[1] == 1:
        import numpy as np

        column = (column.toarray() if hasattr(column, "toarray") else np.asarray(column)).ravel()
    elif len(shape) != 1:
        raise UsageError(f"the {what} must be one column, but have the shape {shape}")
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def export_arrow(column: Any) -> object | None:
    """The capsules of Arrow's C interface, if the column is held in Arrow's format."""
    if type(column).__module__.startswith("pandas"):
        if getattr(getattr(column, "dtype", None), "storage", None) != "pyarrow":
            return None
        column = getattr(column, "array", column).__arrow_array__()
    if not hasattr(column, "__len__"):
        return None
    for method in ("__arrow_c_array__", "__arrow_c_stream__"):
        if hasattr(column, method):
            capsules: object = getattr(column, method)()
            return capsules
    return None

"""The columns of a Spark DataFrame. All of it works in classic Spark and through Spark Connect."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Union

from pyspark.errors import PythonException
from pyspark.sql import Column, DataFrame, types

from ._errors import DataError, FileError, OutOfMemoryError, UsageError

TextColumns = Union[str, Column, Sequence[Union[str, Column]]]


def texts_of(df: DataFrame, given: TextColumns) -> tuple[list[Column], list[str]]:
    """The columns and their names. They are bytes, as a Spark string need not be valid UTF-8."""
    found = [_column(df, one) for one in (given if isinstance(given, (list, tuple)) else [given])]
    if not found:
        raise UsageError("text_col names no column")
    for _, field in found:
        if not isinstance(field.dataType, (types.StringType, types.BinaryType)):
            raise UsageError(
                f"the texts must be string or binary, not {field.dataType.simpleString()}"
            )
    columns = [column.cast("binary").alias(f"text{i}") for i, (column, _) in enumerate(found)]
    return columns, [field.name for _, field in found]


def labels_of(df: DataFrame, given: str | Column) -> tuple[Column, types.DataType]:
    column, field = _column(df, given)
    kind = field.dataType
    single = kind.elementType if isinstance(kind, types.ArrayType) else kind
    if not isinstance(single, (types.AtomicType, types.NullType)):
        raise UsageError(f"a label must be a value or an array of them, not {kind.simpleString()}")
    return column.alias("label"), kind


def collect(df: DataFrame) -> list[types.Row]:
    """Raises a task's termsift error as itself. Spark passes on only its traceback's text."""
    try:
        return list(df.collect())
    except PythonException as failure:
        for kind in (DataError, FileError, OutOfMemoryError, UsageError):
            if found := re.search(rf"^termsift\S*\.{kind.__name__}: (.*)", str(failure), re.M):
                raise kind(found[1]) from failure
        raise


def _column(df: DataFrame, given: Any) -> tuple[Column, types.StructField]:
    if isinstance(given, str):  # quoted, or a dot in the name would reach into a struct
        given = df["`" + given.replace("`", "``") + "`" if given in df.columns else given]
    if not hasattr(given, "alias"):
        raise UsageError(f"a column is a name or a Column, not {type(given).__name__}")
    return given, df.select(given).schema[0]

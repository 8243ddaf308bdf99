"""Keeps Python's values in a model's notes, as JSON."""

from __future__ import annotations

import datetime
import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np

from ._errors import warn
from ._labels import class_name

# A value that JSON lacks is an object with one key, which names its type. Reading runs no code but
# these constructors.
_READERS: dict[str, Callable[[Any], Any]] = {
    "tuple": lambda items: tuple(_decoded(items)),
    "set": lambda items: set(_decoded(items)),
    "dict": lambda pairs: dict(_decoded(pairs)),
    "bytes": lambda text: text.encode("latin-1"),
    "path": Path,
    "datetime": datetime.datetime.fromisoformat,
    "date": datetime.date.fromisoformat,
    "time": datetime.time.fromisoformat,
    "decimal": Decimal,
    "fraction": lambda pair: Fraction(int(pair[0]), int(pair[1])),
    "uuid": UUID,
}
# What a damaged note may raise as it is read.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def to_note(values: Mapping[str, Any]) -> str:
    lost: list[Any] = []
    encoded = {name: _encoded(value, lost) for name, value in values.items()}
    if lost:
        kind = type(lost[0]).__name__
        warn(f"a model file cannot hold a {kind}, so {lost[0]!r} will load as a str; pickle can")
    return json.dumps(encoded, separators=(",", ":"))


def from_note(note: str) -> dict[str, Any]:
    return {name: _decoded(value) for name, value in json.loads(note).items()}


def _encoded(value: Any, lost: list[Any]) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, bytes):
        return {"bytes": value.decode("latin-1")}
    if isinstance(value, os.PathLike):
        return {"path": os.fsdecode(value)}
    for kind in (datetime.datetime, datetime.date, datetime.time):
        if isinstance(value, kind):
            return {kind.__name__: kind.isoformat(value)}  # type: ignore[arg-type]
    if isinstance(value, (Decimal, UUID)):
        return {"decimal" if isinstance(value, Decimal) else "uuid": str(value)}
    if isinstance(value, Fraction):
        return {"fraction": [value.numerator, value.denominator]}
    if isinstance(value, (str, numbers.Integral)):  # as the members of some enums are
        return str.__str__(value) if isinstance(value, str) else int(value)
    if isinstance(value, Mapping):
        return {"dict": [_encoded(list(pair), lost) for pair in value.items()]}
    if isinstance(value, (set, frozenset)):
        return {"set": _encoded(sorted(value, key=repr), lost)}
    if isinstance(value, Iterable):
        items = [_encoded(item, lost) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    lost.append(value)
    return class_name(value)


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        ((kind, content),) = value.items()
        return _READERS[kind](content)
    return list(map(_decoded, value)) if isinstance(value, list) else value

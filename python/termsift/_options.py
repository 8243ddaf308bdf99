"""Converts keyword arguments to the library's options."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Mapping
from functools import cache
from keyword import iskeyword
from typing import Any, Union

from . import _native
from ._errors import UsageError
from ._labels import class_name

Rules = Union[str, "os.PathLike[str]"]

_REPEATABLE = {"class", "method", "require", "include", "where", "stopword", "rule"}
_REPEATABLE |= {"merge", "against", "class-weight", "test"}
_CLASS_NAMES = {"class", "against", "reject-label"}


def settings_for(command: str, keywords: Mapping[str, Any]) -> _native.Settings:
    """None leaves an option at its default, and so does False for a flag."""
    settings = []
    for keyword, value in keywords.items():
        name = _option_name(command, keyword)
        if value is None or (value is False and name not in _CLASS_NAMES):
            continue
        if name == "stopwords" and _is_list(value):
            name = "stopword"
        if name == "merge" and isinstance(value, Mapping):
            value = [_merge_of(*each) for each in value.items()]
        if name == "class-weight" and isinstance(value, Mapping):
            value = [f"{class_name(label)}={weight}" for label, weight in value.items()]
        if name == "hierarchy" and _is_list(value):
            raise UsageError("hierarchy is the path of a table with the columns child and parent")
        if name == "char-ngrams" and isinstance(value, (tuple, list)):
            value = "-".join(map(str, value))
        texts = [_encode_value(name, each) for each in as_values(value)]
        if name not in _REPEATABLE:
            texts = [b",".join(texts)] if texts else []
        settings += [(name.encode(), text) for text in texts]
    return settings


def rules_settings(rules: Rules) -> _native.Settings:
    """Takes the text of rules, or their path. A str without a colon can only be a path."""
    if not isinstance(rules, (str, os.PathLike)):
        raise UsageError(f"rules are a str or a path, not {type(rules).__name__}")
    is_text = isinstance(rules, str) and (":" in rules or not rules.strip())
    text = _encode_value("rule", rules)
    return [(b"rule" if is_text else b"rules", text)]


def is_stop_file(value: bytes) -> bool:
    """Whether the library takes this value of `stopwords` for a file, not a list of its own."""
    is_keyword = value.lower() in (b"smart", b"none")
    return not is_keyword and os.path.exists(value) and not os.path.isdir(value)


def settings_of(estimator: Any, command: str, **changes: Any) -> _native.Settings:
    return settings_for(command, {**estimator.get_params(deep=False), **changes})


def as_values(value: Any) -> list[Any]:
    return list(value) if _is_list(value) else [value]


@cache
def _names_of(command: str) -> list[str]:
    columns, _, _ = _native.list_options(command)
    return [name for name in columns[0][2] if name != "output-format"]


@cache
def file_options(command: str) -> frozenset[bytes]:
    """The command's options whose values may be paths."""
    (_, _, names), (_, _, values), *_ = _native.list_options(command)[0]
    pairs = zip(names, values)
    return frozenset(name.encode() for name, value in pairs if "FILE" in value or "DATA" in value)


def _option_name(command: str, keyword: str) -> str:
    name = keyword.rstrip("_").replace("_", "-")
    if name in _names_of(command):
        return name
    near = difflib.get_close_matches(name, _names_of(command), n=1)
    meant = near[0].replace("-", "_") if near else ""
    advice = f"; did you mean {meant}{'_' * iskeyword(meant)}?" if near else ""
    raise UsageError(f"{command} has no option {keyword!r}{advice}")


def _merge_of(name: Any, labels: Any) -> str:
    """A str is written as for the command, as in "4..5". Anything else is a label, or several."""

    def written(label: str) -> str:
        needs_quotes = any(sign in label for sign in (",", '"', ".."))
        return '"' + label.replace('"', '""') + '"' if needs_quotes else label

    if "=" in class_name(name):
        raise UsageError(f"the name of a class in merge= cannot have '=', as {name!r} has")
    if not isinstance(labels, str):
        labels = ", ".join(written(class_name(label)) for label in as_values(labels))
    return f"{class_name(name)}={labels}"


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _encode_value(name: str, value: Any) -> bytes:
    if isinstance(value, os.PathLike):
        return os.fsencode(value)
    if hasattr(value, "item"):  # one of NumPy's scalars
        value = value.item()
    if name in _CLASS_NAMES:
        value = class_name(value)
    elif isinstance(value, bool):
        value = str(value).lower()
    return value if isinstance(value, bytes) else str(value).encode(errors="surrogateescape")

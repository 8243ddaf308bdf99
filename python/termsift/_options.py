"""Converts keyword arguments to the library's options."""

from __future__ import annotations

import csv
import difflib
import io
import os
from collections.abc import Iterable, Mapping
from functools import cache
from keyword import iskeyword
from typing import Any, Union

from . import _native
from ._errors import UsageError, notify, wants_notices
from ._labels import class_name
from ._scratch import scratch_file

Rules = Union[str, "os.PathLike[str]"]

_REPEATABLE = {"class", "method", "require", "include", "where", "stopword", "rule"}
_REPEATABLE |= {"merge", "against", "class-weight", "test"}
_CLASS_NAMES = {"class", "against", "reject-label"}
_CHOOSING = ["method", "smoothing", "any_sign", "combine", "max_q", "min_class_df", "max_pairs"]
_CHOOSING += ["unit"]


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
            settings.append((b"hierarchy", _hierarchy_file(value, keywords.get("encoding"))))
            continue
        if name == "char-ngrams" and isinstance(value, (tuple, list)):
            value = "-".join(map(str, value))
        texts = [_encode_value(name, each) for each in as_values(value)]
        if name not in _REPEATABLE:
            texts = [b",".join(texts)] if texts else []
        settings += [(name.encode(), text) for text in texts]
    return settings


def job_settings(command: str, keywords: Mapping[str, Any]) -> _native.Settings:
    """As settings_for, with `output` and `output_format`. It tries the output before a long job."""
    options = dict(keywords)
    output, format_ = options.pop("output", None), options.pop("output_format", None)
    if output is None and format_ is not None:
        raise UsageError("output_format= needs output=, the path of the file")
    if output is None:
        return settings_for(command, options)
    if not isinstance(output, (str, os.PathLike)):
        raise UsageError(f"output is a path, not {type(output).__name__}")
    saving = [(b"output", os.fsencode(output))]
    saving += [] if format_ is None else [(b"output-format", str(format_).encode())]
    settings = settings_for(command, options) + saving
    _native.check_output(command, settings)
    return settings


def limits_of(estimator: Any) -> _native.Settings:
    """The settings of every call on a fitted estimator. One text must take only microseconds."""
    settings = [] if wants_notices() else [(b"quiet", b"true")]
    if estimator.threads is None and estimator.max_memory is None:
        return settings
    limits = {"threads": estimator.threads, "max_memory": estimator.max_memory}
    return settings + settings_for("predict", limits)


def without_idle_choice(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Without k, the parameters that choose terms rest, so that a grid may have k=[50, None]."""
    if parameters["k"] is not None:
        return dict(parameters)
    given = (name for name in _CHOOSING if parameters[name] is not None)
    if idle := [name for name in given if parameters[name] is not False]:
        notify(f"without k all terms are kept, so {idle[0]} has no effect")
    return {name: value for name, value in parameters.items() if name not in _CHOOSING}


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


@cache
def _option_name(command: str, keyword: str) -> str:
    name = keyword.rstrip("_").replace("_", "-")
    if name in _names_of(command):
        return name
    near = difflib.get_close_matches(name, _names_of(command), n=1)
    meant = near[0].replace("-", "_") if near else ""
    advice = f"; did you mean {meant}{'_' * iskeyword(meant)}?" if near else ""
    raise UsageError(f"{command} has no option {keyword!r}{advice}")


def _hierarchy_file(parents: Any, encoding: str | None) -> bytes:
    """The library reads it in the encoding of the documents."""
    if not isinstance(parents, Mapping) or any(map(_is_list, parents.values())):
        raise UsageError("hierarchy is a dict from each child to its one parent, or a table's path")
    table = io.StringIO()
    rows = [("child", "parent"), *(map(class_name, edge) for edge in parents.items())]
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows(rows)
    try:
        return scratch_file("hierarchy.csv", table.getvalue().encode(encoding or "utf-8"))
    except (LookupError, UnicodeError) as error:
        raise UsageError(f"the hierarchy cannot be encoded like the documents: {error}") from None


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

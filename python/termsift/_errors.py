"""The library's statuses and messages, as exceptions, warnings and log records."""

from __future__ import annotations

import logging
import re
import shlex
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import NoReturn

from ._scratch import without_scratch_paths


class TermsiftError(Exception):
    """The base of termsift's exceptions."""


class UsageError(TermsiftError, ValueError):
    """An option or an argument is wrong, whatever the data."""


class DataError(TermsiftError, ValueError):
    """The input is malformed, or does not suit the job."""


class FileError(TermsiftError, OSError):
    """A read or a write failed."""


class OutOfMemoryError(TermsiftError, MemoryError):
    """The job needs more memory than there is, or than max_memory allows."""


class TermsiftWarning(UserWarning):
    """The result may not be what was meant."""


_BY_STATUS = {1: UsageError, 2: DataError, 3: FileError, 4: OutOfMemoryError}
_NOTICE, _WARNING = 0, 1
_NOT_CALLERS = ("termsift", "sklearn", "contextlib")
_LOGGER = logging.getLogger("termsift")
_held: ContextVar[list[tuple[int, str]] | None] = ContextVar("held", default=None)


def raise_error(status: int, message: bytes, suggestion: bytes) -> NoReturn:
    """Called by the extension."""
    text = without_scratch_paths(message.decode(errors="replace"))
    if suggestion:
        text += f" (try {_as_keywords(suggestion.decode(errors='replace'))})"
    raise _BY_STATUS.get(status, TermsiftError)(text)


def _as_keywords(options: str) -> str:
    """From `--no-header --text 2` to `no_header=True, text=2`."""
    keywords: dict[str, object] = {}
    name = ""
    for word in shlex.split(options):
        if word.startswith("--"):
            name, _, word = word[2:].partition("=")
            name = name.replace("-", "_")
            keywords[name] = word or True
        else:
            keywords[name] = int(word) if re.fullmatch("0|[1-9][0-9]*", word) else word
    return ", ".join(f"{name}={value!r}" for name, value in keywords.items())


@contextmanager
def silence() -> Iterator[list[tuple[int, str]]]:
    """Holds back the messages on this thread, for a job that has given them before."""
    messages: list[tuple[int, str]] = []
    token = _held.set(messages)
    try:
        yield messages
    finally:
        _held.reset(token)


@contextmanager
def messages_on_success() -> Iterator[None]:
    """For a result that may yet be refused, which would make its messages untrue."""
    with silence() as messages:
        yield
    for level, message in messages:
        (notify if level == _NOTICE else warn)(message)


def issue_messages(messages: list[tuple[int, bytes]]) -> None:
    """Called by the extension."""
    for level, message in messages:
        text = without_scratch_paths(message.decode(errors="replace"))
        (notify if level == _NOTICE else warn)(text)


def wants_notices() -> bool:
    return _LOGGER.isEnabledFor(logging.INFO)


def notify(message: str) -> None:
    if (held := _held.get()) is None:
        _LOGGER.info(message)
    else:
        held.append((_NOTICE, message))


def warn(message: str) -> None:
    """Attributes the warning to the nearest caller outside termsift and scikit-learn."""
    if (held := _held.get()) is not None:
        held.append((_WARNING, message))
        return
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in _NOT_CALLERS:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TermsiftWarning, stacklevel=level)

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
_NOTICE = 0
_is_silent = ContextVar("is_silent", default=False)


def raise_error(status: int, message: bytes, suggestion: bytes) -> NoReturn:
    """Called by the extension."""
    text = message.decode(errors="replace")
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
def silence() -> Iterator[None]:
    """Drops the library's messages on this thread, for a job that has given them before."""
    token = _is_silent.set(True)
    try:
        yield
    finally:
        _is_silent.reset(token)


def issue_messages(messages: list[tuple[int, bytes]]) -> None:
    """Called by the extension."""
    if _is_silent.get():
        return
    for level, message in messages:
        issue = logging.getLogger("termsift").info if level == _NOTICE else warn
        issue(message.decode(errors="replace"))


def warn(message: str) -> None:
    """Attributes the warning to the nearest caller outside termsift and scikit-learn."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("termsift", "sklearn"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TermsiftWarning, stacklevel=level)

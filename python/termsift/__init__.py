"""Find the words that tell classes of labelled text apart."""

from . import _native
from ._errors import (
    DataError,
    FileError,
    OutOfMemoryError,
    TermsiftError,
    TermsiftWarning,
    UsageError,
)
from ._jobs import compare, select
from ._result import Result

__version__ = _native.version
__all__ = [
    "DataError",
    "FileError",
    "OutOfMemoryError",
    "Result",
    "TermsiftError",
    "TermsiftWarning",
    "UsageError",
    "compare",
    "select",
]

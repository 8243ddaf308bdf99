"""Find the words that tell classes of labelled text apart."""

import importlib as _importlib
import typing as _typing

from . import _native
from ._audit import audit
from ._axioms import axioms_check, axioms_search, axioms_taylor, axioms_vertices
from ._errors import (
    DataError,
    FileError,
    OutOfMemoryError,
    TermsiftError,
    TermsiftWarning,
    UsageError,
)
from ._jobs import compare, count, methods, select, vectorize
from ._queries import kwic, match, search, select_rules
from ._result import Result

__version__ = _native.version
__all__ = [
    "DataError",
    "FileError",
    "OutOfMemoryError",
    "Result",
    "TermSelector",
    "TermVectorizer",
    "TermsiftError",
    "TermsiftWarning",
    "TextClassifier",
    "UsageError",
    "audit",
    "axioms_check",
    "axioms_search",
    "axioms_taylor",
    "axioms_vertices",
    "compare",
    "count",
    "kwic",
    "match",
    "methods",
    "predict",
    "score_func",
    "search",
    "select",
    "select_rules",
    "train",
    "vectorize",
]

# These are imported on first use, since scikit-learn takes a second to import.
_MODULE_OF = {
    "TermSelector": "._selector",
    "TermVectorizer": "._vectorizer",
    "TextClassifier": "._classifier",
    "predict": "._model_jobs",
    "score_func": "._scores",
    "train": "._model_jobs",
}

if _typing.TYPE_CHECKING:
    from ._classifier import TextClassifier
    from ._model_jobs import predict, train
    from ._scores import score_func
    from ._selector import TermSelector
    from ._vectorizer import TermVectorizer
else:

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'termsift' has no attribute {name!r}")
        return getattr(_importlib.import_module(_MODULE_OF[name], __name__), name)

    def __dir__():
        return sorted({*globals(), *_MODULE_OF})

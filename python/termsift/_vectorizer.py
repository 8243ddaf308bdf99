"""Raw text to a sparse matrix, for scikit-learn."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from . import _native
from ._classes import check_selecting_target
from ._errors import DataError
from ._labels import read_target
from ._options import is_stop_file, limits_of, settings_for, without_idle_choice
from ._result import cells_of
from ._scratch import scratch_file
from ._sparse import sparse_rows
from ._texts import check_fitted, check_text, named, read_like, read_texts, with_target

_BLOCKS = ("char_ngrams", "separate_fields", "word_vectors")


class _Made:
    """The library's vectorizer, with the idf that it copied."""

    def __init__(self, handle: _native.Vectorizer, idf: Any) -> None:
        self.handle, self.source = handle, idf
        self._idf = np.array(idf, np.float64)
        self._zeros = np.flatnonzero(self._idf == 0)  # which leave no entry in a row

    def is_stale_at(self, columns: NDArray[Any]) -> bool:
        """Whether idf_ was changed in place. A look at all of it would slow a call for one text."""
        now = np.asarray(self.source, np.float64)
        if len(columns) >= len(now):
            return now.tobytes() != self._idf.tobytes()
        columns = np.concatenate([columns, self._zeros])
        return now.take(columns).tobytes() != self._idf.take(columns).tobytes()


class _Opened:
    """The library's vectorizer, from its first use on. A pickle leaves it behind."""

    made: _Made | None = None

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Opened, ()


class TermVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Turns texts into a sparse matrix of the k best terms, as `termsift vectorize` does.

    Without k it keeps all terms and needs no labels. The parameters are the command's options, and
    None is their default: raw counts, with terms chosen by info-gain. `weighting="ltc"` is tf-idf.

    X is a column of texts, or a data frame whose text columns `text` names. `label` names the
    column that stands in for y, or several of 0 and 1.

    `char_ngrams`, `separate_fields` and `word_vectors` give the features of `termsift train`.

    After `fit`, `vocabulary_` has each term's column, and `idf_` each column's idf.
    """

    # For pickles from before these existed.
    text: Any = None
    label: Any = None
    language: str | None = None
    unit: str | None = None
    against: Any = None
    merge: Any = None
    by: str | None = None
    date_order: str | None = None
    char_ngrams: str | tuple[int, int] | None = None
    separate_fields: bool = False
    word_vectors: str | os.PathLike[str] | None = None
    _text_columns: list[str] | None = None
    _fields = b""
    _documents = 0
    _stemmer_version = 0
    _vector_file: bytes | None = None
    _words_version = 1  # of the tokenizer that was called `words` at the time of fitting

    def __init__(
        self,
        *,
        text: Any = None,
        label: Any = None,
        k: int | None = None,
        method: str | None = None,
        weighting: str | None = None,
        class_: Any = None,
        against: Any = None,
        merge: Any = None,
        by: str | None = None,
        date_order: str | None = None,
        combine: str | None = None,
        smoothing: float | None = None,
        any_sign: bool = False,
        unit: str | None = None,
        max_q: float | None = None,
        min_class_df: int | None = None,
        max_pairs: int | None = None,
        tokenizer: str | None = None,
        language: str | None = None,
        min_length: int | None = None,
        ngrams: int | None = None,
        char_ngrams: str | tuple[int, int] | None = None,
        separate_fields: bool = False,
        word_vectors: str | os.PathLike[str] | None = None,
        stem: str | None = None,
        stopwords: str | os.PathLike[str] | Collection[str] | None = None,
        strip: str | Collection[str] | None = None,
        min_df: float | str | None = None,
        max_df: float | str | None = None,
        threads: int | None = None,
        seed: int | None = None,
        max_memory: int | str | None = None,
    ) -> None:
        self.text = text
        self.label = label
        self.k = k
        self.method = method
        self.weighting = weighting
        self.class_ = class_
        self.against = against
        self.merge = merge
        self.by = by
        self.date_order = date_order
        self.combine = combine
        self.smoothing = smoothing
        self.any_sign = any_sign
        self.unit = unit
        self.max_q = max_q
        self.min_class_df = min_class_df
        self.max_pairs = max_pairs
        self.tokenizer = tokenizer
        self.language = language
        self.min_length = min_length
        self.ngrams = ngrams
        self.char_ngrams = char_ngrams
        self.separate_fields = separate_fields
        self.word_vectors = word_vectors
        self.stem = stem
        self.stopwords = stopwords
        self.strip = strip
        self.min_df = min_df
        self.max_df = max_df
        self.threads = threads
        self.seed = seed
        self.max_memory = max_memory

    def fit(self, X: Any, y: Any = None) -> TermVectorizer:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Reads the texts once. Those without a label get a row, but no say in the choice."""
        parameters = without_idle_choice(self.get_params(deep=False))
        blocks = settings_for("train", {name: parameters.pop(name) for name in _BLOCKS})
        settings = settings_for("vectorize", parameters | {"text": None, "label": None}) + blocks
        check_text(X, self.text)
        labels = None
        if self.k is not None:
            X, y = with_target(X, y, self.label)
            labels = named(read_target(self, y), self.label)
            check_selecting_target(self, labels)
        texts = read_texts(X, self.text, labels)
        matrix = _native.fit_matrix(texts.data, settings + texts.settings)
        assert matrix[3]
        ((_, _, names), (_, _, idf)), _, parts = matrix[3]
        totals = cells_of(parts["totals"])
        self._text_columns = texts.columns
        self._words_version = 2
        self.idf_ = np.frombuffer(idf).copy()
        self._terms = _joined(names[: totals["terms"][0]])
        self._fields = _joined(cells_of(parts["fields"])["field"])
        self._documents = totals["documents"][0]
        self._stemmer_version = int(totals["stemmer_version"][0])
        self._settings = [pair for pair in settings if pair[0] not in (b"threads", b"max-memory")]
        # A pickled vectorizer may be used on another machine.
        stop_list = dict(settings).get(b"stopwords", b"none")
        self._stop_file = _content_of(stop_list) if is_stop_file(stop_list) else None
        self._vector_file = None if self.word_vectors is None else _content_of(self.word_vectors)
        self._opened = _Opened()
        self.vocabulary_ = dict(zip(names, range(len(names))))
        return self._sparse(matrix)

    def transform(self, X: Any) -> Any:
        """A sparse matrix in CSR form, with a row for each text."""
        check_fitted(self)
        if self._text_columns is None and type(X) is not list:
            check_text(X, None)
        texts = read_like(X, self._text_columns)
        settings = limits_of(self) + texts.settings
        made = self._opened.made
        if made is not None and made.source is self.idf_:
            rows = self._sparse(_native.apply_vectorizer(made.handle, texts.data, settings))
            if not made.is_stale_at(rows.indices):
                return rows
        made = self._opened.made = _Made(self._open(), self.idf_)
        return self._sparse(_native.apply_vectorizer(made.handle, texts.data, settings))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The terms, by column."""
        check_fitted(self)
        return np.array(list(self.vocabulary_), object)

    def _open(self) -> _native.Vectorizer:
        settings = self._settings + limits_of(self)
        tokenizer = dict(settings).get(b"tokenizer", b"words").lower()
        if tokenizer == b"words" and self._words_version == 1:
            settings.append((b"tokenizer", b"words-1"))
        if self._stop_file is not None:
            settings.append((b"stopwords", scratch_file("stopwords", self._stop_file)))
        elif is_stop_file(name := dict(settings).get(b"stopwords", b"none")):
            # The fit used a language's list. Its name may have any case, unlike this file's.
            settings.append((b"stopwords", name.swapcase()))
        if self._vector_file is not None:
            settings.append((b"word-vectors", scratch_file("word_vectors", self._vector_file)))
        idf = np.ascontiguousarray(self.idf_, np.float64).data
        has_more = len(self.vocabulary_) > self._terms.count(0)
        handle, columns = _native.new_vectorizer(
            self._terms,
            idf,
            self._fields,
            self._documents,
            self._stemmer_version,
            settings,
            has_more,
        )
        # The library derives the pieces from the terms and their idf.
        if has_more and columns[0][2] != list(self.vocabulary_):
            raise DataError("the pieces no longer match the columns of the fit; fit again")
        return handle

    def _sparse(self, matrix: _native.Matrix) -> Any:
        return sparse_rows(matrix, len(self.vocabulary_))

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if self.__sklearn_is_fitted__():
            self._opened = _Opened()

    def __sklearn_is_fitted__(self) -> bool:
        """By default, a parameter that ends in _ would make the estimator look fitted."""
        return hasattr(self, "vocabulary_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = self.k is not None and self.label is None
        tags.transformer_tags.preserves_dtype = []
        return tags


def _joined(texts: list[str]) -> bytes:
    return "\0".join([*texts, ""]).encode()


def _content_of(path: bytes | str | os.PathLike[str]) -> bytes:
    return Path(os.fsdecode(path)).read_bytes()

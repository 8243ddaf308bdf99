"""The library's classifiers, for scikit-learn."""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import DataConversionWarning
from sklearn.utils.validation import check_is_fitted

from . import _native
from ._classes import Classes, check_discrete, name_among
from ._data import run_job
from ._errors import DataError, UsageError, warn
from ._frames import is_frame
from ._labels import check_lengths, read_labels, read_target
from ._model import Model
from ._options import Rules, rules_settings, settings_for
from ._queries import has_names
from ._result import Result, cells_of, result_of
from ._texts import check_text, named, read_like, read_texts, with_target


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies raw text, with the models of `termsift train`.

    The parameters are the command's options, and None is their default: a calibrated linear SVM on
    all terms. `k` limits the model to that many terms. With `allow_no_label`, a multi-label model
    gives none where no label reaches its threshold.

    X is a column of texts, or a data frame whose text columns `text` names. `label` names the
    column that stands in for y, or several of 0 and 1.

    After `fit`, `classes_` has the labels, sorted, and `trials_` the figures on held-out folds.
    """

    # For pickles from before these existed.
    text: Any = None
    label: Any = None
    language: str | None = None
    unit: str | None = None
    reject_label: Any = None
    target_precision: float | None = None
    char_ngrams: str | tuple[int, int] | None = None
    separate_fields: bool = False
    word_vectors: str | os.PathLike[str] | None = None
    class_weight: Mapping[Any, float] | str | None = None
    max_size: int | str | None = None
    allow_no_label: bool = False
    hierarchy: str | os.PathLike[str] | None = None
    level_separator: str | None = None
    _text_columns: list[str] | None = None

    def __init__(
        self,
        *,
        text: Any = None,
        label: Any = None,
        classifier: str | None = None,
        k: int | None = None,
        method: str | None = None,
        weighting: str | None = None,
        multiclass: str | None = None,
        folds: int | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        no_calibration: bool = False,
        reject_label: Any = None,
        target_precision: float | None = None,
        allow_no_label: bool = False,
        max_size: int | str | None = None,
        hierarchy: str | os.PathLike[str] | None = None,
        level_separator: str | None = None,
        cost: float | None = None,
        balance: float | None = None,
        loss: str | None = None,
        penalty: str | None = None,
        tolerance: float | None = None,
        alpha: float | None = None,
        lambda_: float | None = None,
        neighbours: int | None = None,
        epochs: int | None = None,
        no_averaging: bool = False,
        kernel: str | None = None,
        degree: int | None = None,
        gamma: float | None = None,
        coef0: float | None = None,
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
        self.classifier = classifier
        self.k = k
        self.method = method
        self.weighting = weighting
        self.multiclass = multiclass
        self.folds = folds
        self.class_weight = class_weight
        self.no_calibration = no_calibration
        self.reject_label = reject_label
        self.target_precision = target_precision
        self.allow_no_label = allow_no_label
        self.max_size = max_size
        self.hierarchy = hierarchy
        self.level_separator = level_separator
        self.cost = cost
        self.balance = balance
        self.loss = loss
        self.penalty = penalty
        self.tolerance = tolerance
        self.alpha = alpha
        self.lambda_ = lambda_
        self.neighbours = neighbours
        self.epochs = epochs
        self.no_averaging = no_averaging
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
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

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: Any = None,
        *,
        groups: Any = None,
        times: Any = None,
    ) -> TextClassifier:
        """`y` is a column of labels or of lists of labels, or an indicator matrix.

        The other columns are those of `--weight`, `--group` and `--time`.
        """
        parameters = self.get_params(deep=False)
        del parameters["allow_no_label"]  # an option of predict
        settings = settings_for("train", parameters | {"text": None, "label": None})
        check_text(X, self.text)
        X, y = with_target(X, y, self.label)
        labels = named(read_target(self, y), self.label)
        if getattr(y, "shape", ())[1:] == (1,):
            message = "A column-vector y was passed when a 1d array was expected"
            warnings.warn(message, DataConversionWarning, stacklevel=2)
        check_discrete(labels)
        texts = read_texts(X, self.text, labels, weight=sample_weight, group=groups, time=times)
        handle, trials = _native.train(texts.data, settings + texts.settings)
        model = Model(handle)
        self._set_fitted(model, Classes.of_labels(labels, set(model.class_names)))
        self._text_columns = texts.columns
        self.trials_ = Result(cells_of(trials))
        return self

    def predict(self, X: Any, *, rules: Rules | None = None) -> Any:
        """Labels in the form that `fit` got: an array, lists, or an indicator matrix.

        `rules`, as text or a path, overrule the model where they hold. With a hierarchy a label
        may be the name of an ancestor, which a matrix has no column for.
        """
        predictions, count = self._predicted_pairs(X, rules)
        unknown = {name for _, name in predictions} - self._classes.places.keys()
        if unknown and self._model.has_hierarchy:
            return self._classes.with_ancestors(unknown).to_labels(predictions, count)
        if unknown:
            raise DataError(f"a rule gives the label {min(unknown)!r}, which is not in classes_")
        return self._classes.to_labels(predictions, count)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A row for each text, and a column for each of `classes_`."""
        columns, count = self._ask(_native.predict, X, top=1, wide=True)
        names = self._model.class_names
        probabilities = np.zeros((count, len(self.classes_)))
        for name, (_, _, cells) in zip(names, columns[-len(names) :]):
            probabilities[:, self._classes.places[name]] = np.frombuffer(cells)
        return probabilities

    def explain(self, X: Any, *, top: int | None = None) -> Result:
        """The terms that decided: a row of document, label, probability, term, contribution, rival.

        `document` is the place in X, from 0. `top` explains that many labels of each.
        """
        cells = cells_of(self._ask(_native.explain, X, top=top)[0])
        cells["document"] = [int(number) - 1 for number in cells["document"]]
        classes = self._classes
        if self._model.has_hierarchy:
            classes = classes.with_ancestors(set(cells["label"]) - {""})
        for column in ("label", "rival"):
            cells[column] = list(map(classes.label_of, cells[column]))
        return Result(cells)

    def suggest(
        self,
        X: Any,
        y: Any = None,
        *,
        n: int | None = None,
        output: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> Result:
        """The n texts (20) that are best labelled next: a row of document, label, text and guess.

        `document` is the place in X, from 0, unless `id` names a column. Texts that have a label in
        `y` are passed over, with their copies; None is no label. `output` saves a sheet to fill in,
        such as "next.xlsx". `options` are those of `termsift suggest`, such as `id` and `keep`.
        """
        check_is_fitted(self)
        limits = {"threads": self.threads, "max_memory": self.max_memory, "seed": self.seed}
        X, y = with_target(X, y, self.label, is_needed=False)
        options = {"n": n, **limits, **options}
        if is_frame(X):
            options.setdefault("text", self._text_columns)
        path = None if output is None else os.fsencode(output)
        job = partial(_native.suggest, path, self._model.handle)
        is_named = has_names(X, options)
        numbers_rows = path is not None and not is_named  # so that the sheet agrees with the result
        columns, _, parts = run_job(
            job, "suggest", X, y, options, needs_labels=False, numbers_rows=numbers_rows
        )
        cells = cells_of(columns)
        if not is_named:
            first = 0 if numbers_rows else 1
            cells["document"] = [int(number) - first for number in cells["document"]]
        cells["label"] = [None] * len(cells["label"])
        if "guess" in cells:
            cells["kept_guess"] = cells.pop("guess")
        return Result(cells | cells_of(parts["guesses"]))

    def test(self, X: Any, y: Any = None, **options: Any) -> Result:
        """The figures of `termsift test`: a row for each class, with the totals at its end.

        `options` are the command's, such as `errors="wrong.csv"`, `report` and `abstain`.
        """
        check_is_fitted(self)
        X, y = with_target(X, y, self.label, is_needed=False)
        options = {"threads": self.threads, "max_memory": self.max_memory, **options}
        options.setdefault("allow_no_label", self.allow_no_label)
        if is_frame(X):
            options.setdefault("text", self._text_columns)
        table = run_job(partial(_native.test, self._model.handle), "test", X, y, options)
        columns, _, parts = table
        cells = cells_of(columns)
        rows = len(cells["class"])
        totals = {name: value * rows for name, value in cells_of(parts["totals"]).items()}
        result = result_of(table, cells | totals)
        result.levels = Result(cells_of(parts["levels"])) if "levels" in parts else None
        return result

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The accuracy on the texts that have a label; with several labels, exact match."""
        X, y = with_target(X, y, self.label)
        if y is None:
            raise UsageError(
                "score needs y, or a data frame with the column of the parameter label"
            )
        predictions, count = self._predicted_pairs(X)
        labels = named(read_labels(y), self.label)
        check_lengths(count, labels)
        given: list[set[str]] = [set() for _ in range(count)]
        for document, name in predictions:
            given[document].add(name)
        wanted = [{name_among(self._classes.places, one) for one in each} for each in labels.sets]
        weights = np.array([wanted[code] != {""} for code in labels.codes], np.float64)
        if not weights.any():
            raise DataError("there are no labels to score against")
        found = set().union(*wanted) - {""}
        if (made := self._model.settings.get("labels")) and found - self._classes.places.keys():
            raise DataError(f"the model was trained with {made}, so y must hold its classes_")
        if found and not found & self._classes.places.keys():
            warn(f"no label is among classes_; one of them is {min(found)!r}")
        if sample_weight is not None:
            weights *= np.asarray(sample_weight)
        hits = [names == wanted[code] - {""} for names, code in zip(given, labels.codes)]
        return float(np.average(hits, weights=weights))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The model's terms, sorted."""
        check_is_fitted(self)
        return np.array(sorted(_native.model_terms(self._model.handle)), object)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file for `termsift predict` or `load`. It keeps labels as strings."""
        check_is_fitted(self)
        _native.save_model(self._model.handle, os.fsencode(path), [])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> TextClassifier:
        """Reads a model file. The parameters are those that it records, bar those of files."""
        model = Model(_native.load_model(os.fsencode(path), []))
        self = cls(classifier=model.facts["classifier"])
        parameters = {name.rstrip("_").replace("_", "-"): name for name in self.get_params()}
        for option, value in model.settings.items():
            if (
                option in parameters
                and option not in ("stopwords", "word-vectors", "text", "label")
                and value != "none"
            ):
                is_whole = isinstance(value, float) and value.is_integer()
                setattr(self, parameters[option], int(value) if is_whole else value)
        self.separate_fields = "separate-fields" in model.settings
        self._set_fitted(
            model, Classes.of_names(model.class_names, bool(model.facts["multi_label"]))
        )
        return self

    def _set_fitted(self, model: Model, classes: Classes) -> None:
        if name := model.settings.get("reject-label"):
            classes = classes.with_label(name, self.reject_label)
        self._model, self._classes = model, classes
        self.classes_ = classes.labels

    def _ask(
        self, job: Any, texts: Any, rules: Rules | None = None, **options: Any
    ) -> tuple[list[_native.Column], int]:
        check_is_fitted(self)
        limits = {"threads": self.threads, "max_memory": self.max_memory}
        read = read_like(texts, self._text_columns)
        settings = settings_for("predict", options | limits) + read.settings
        settings += [] if rules is None else rules_settings(rules)
        return job(self._model.handle, read.data, settings)[0], read.count

    def _predicted_pairs(
        self, texts: Any, rules: Rules | None = None
    ) -> tuple[list[tuple[int, str]], int]:
        """Returns (index of a text, class name) pairs, and the number of texts."""
        columns, count = self._ask(
            _native.predict, texts, rules, allow_no_label=self.allow_no_label
        )
        cells = cells_of(columns[:2])
        pairs = zip(cells["document"], cells["label"])
        rejected = self._model.settings.get("reject-label")
        no_labels = {"", rejected} - self._classes.places.keys()  # a matrix has no column for it
        return [(int(number) - 1, name) for number, name in pairs if name not in no_labels], count

    def __sklearn_is_fitted__(self) -> bool:
        """By default, a parameter that ends in _ would make the estimator look fitted."""
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_label = True
        tags.target_tags.required = self.label is None
        return tags

"""The library's classifiers, for scikit-learn."""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import DataConversionWarning

from . import _native
from ._classes import Classes, check_discrete, name_among
from ._data import Input, are_paths, has_names, run_job, run_on
from ._errors import DataError, UsageError, messages_on_success, silence, warn
from ._frames import is_frame, names_in
from ._labels import Labels, check_lengths, class_name, read_labels, read_target
from ._linear import NEVER, linear_function
from ._model import Model
from ._options import (
    Rules,
    is_stop_file,
    job_settings,
    limits_of,
    rules_settings,
    settings_for,
    without_idle_choice,
)
from ._queries import document_rows
from ._result import Result, cells_of, result_of
from ._saving import Saved, saved_in, size_without_notes, with_notes
from ._texts import (
    check_fitted,
    check_text,
    named,
    names_of_columns,
    read_like,
    read_texts,
    with_target,
)
from ._weights import as_weights, weights_of_present

_MAKING_CLASSES = ("merge", "by", "against", "label_separator")

Hierarchy = Union[Mapping[Any, Any], str, "os.PathLike[str]"]


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies raw text, with the models of `termsift train`.

    The parameters are the command's options, and None is their default: a calibrated linear SVM on
    all terms. `k` limits the model to that many terms. With `allow_no_label`, a multi-label model
    gives none where no label reaches its threshold.

    X is a column of texts, or a data frame whose text columns `text` names. `label` names the
    column that stands in for y, or several of 0 and 1.

    After `fit`, `classes_` has the labels, sorted, and `trials_` the figures on held-out folds. A
    linear model has `coef_` and `intercept_`.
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
    hierarchy: Hierarchy | None = None
    level_separator: str | None = None
    _stop_path: Any = None  # `stopwords` at the fit, if that was a file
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
        hierarchy: Hierarchy | None = None,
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
        parameters = without_idle_choice(self.get_params(deep=False))
        del parameters["allow_no_label"]  # an option of predict
        check_text(X, self.text)
        X, y = with_target(X, y, self.label)
        labels = named(read_target(self, y), self.label)
        if getattr(y, "shape", ())[1:] == (1,):
            message = "A column-vector y was passed when a 1d array was expected"
            warnings.warn(message, DataConversionWarning, stacklevel=2)
        check_discrete(labels)
        parameters |= {"text": None, "label": None}
        parameters["class_weight"] = weights_of_present(self.class_weight, labels)
        settings = settings_for("train", parameters)
        weights = as_weights(sample_weight, len(labels))
        texts = read_texts(X, self.text, labels, weight=weights, group=groups, time=times)
        return self._train(Input(texts.data, settings + texts.settings), labels)

    def predict(
        self,
        X: Any,
        *,
        rules: Rules | None = None,
        abstain: float | str | None = None,
        top: int | None = None,
    ) -> Any:
        """Labels in the form that `fit` got: an array, lists, or an indicator matrix.

        `abstain` is a probability or "margin"; below it the label is None, or is left out of a list
        or a matrix. `top` gives that many labels, the likeliest first: an array then has a column
        for each. `rules`, as text or a path, overrule the model where they hold. A rule or a
        hierarchy may give a label that is not in `classes_`, which a matrix has no column for.
        """
        check_fitted(self)
        if rules is not None and self._classes.is_matrix and not self._model.has_hierarchy:
            with messages_on_success():
                predictions, count = self._predicted_pairs(X, rules, abstain, top)
                if new := {name for _, name in predictions} - self._classes.places.keys():
                    raise DataError(
                        f"a rule gives the label {min(new)!r}, which y has no column for"
                    )
        else:
            predictions, count = self._predicted_pairs(X, rules, abstain, top)
        classes = self._classes
        if rules is not None or self._model.has_hierarchy:
            classes = classes.with_names({name for _, name in predictions})
        if top is None:
            return classes.to_labels(predictions, count)
        return classes.to_ranks(predictions, count, min(int(top), len(self._model.class_names)))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A row for each text, and a column for each of `classes_`."""
        return self._by_class(*self._ask(_native.predict, X, top=1, wide=True), 0)

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """The classifier's own scores, with a column for each of `classes_`.

        With two classes there is only that of `classes_[1]`. There, and with several labels a
        document, the scores are shifted so that a label is given above 0. Where none of several is,
        `predict` still gives the best, unless `allow_no_label` is set.
        """
        values = self._by_class(*self._ask(_native.decision_values, X), NEVER)
        return values[:, 1].copy() if self._classes.is_binary else values

    @property
    def coef_(self) -> Any:
        """The weights of `decision_function`: a row for each of its columns, and a column for each
        of `get_feature_names_out()`. A very large one is sparse."""
        return self._linear("coef_")[0]

    @property
    def intercept_(self) -> Any:
        """What `decision_function` gives a text without a term."""
        return self._linear("intercept_")[1]

    def explain(self, X: Any, *, top: int | None = None) -> Result:
        """The terms that decided: a row of document, label, probability, term, contribution, rival.

        `document` is the place in X, from 0. `top` explains that many labels of each.
        """
        cells = cells_of(self._ask(_native.explain, X, top=top)[0])
        cells["document"] = [int(number) - 1 for number in cells["document"]]
        return Result(self._with_labels(cells, "label", "rival"))

    def inspect(self, top: int | None = None, **options: Any) -> Result:
        """The `top` (10) heaviest terms of each class: a row of class, rank, term and weight.

        The result has a `summary`, and the model's `settings`, `totals` and `classes`.
        """
        check_fitted(self)
        settings = job_settings("inspect", {"top": top, **options})
        columns, summary, parts = _native.inspect(self._model.handle, settings)
        result = Result(self._with_labels(cells_of(columns), "class"), summary)
        result.classes = Result(self._with_labels(cells_of(parts["classes"]), "class"))
        result.totals = Result(cells_of(parts["model"]))[0]
        result.settings = dict(self._model.settings)
        return result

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
        X, y = with_target(X, y, self.label, is_needed=False)
        options = self._job_options(X, {"n": n, "seed": self.seed, "output": output, **options})
        guesses = []

        def job(data: _native.Data, settings: _native.Settings) -> _native.Table:
            table = _native.suggest(self._model.handle, data, settings)
            guesses.extend(table[2]["guesses"])
            return table

        cells = document_rows(job, "suggest", X, y, options)
        if "guess" in cells:
            cells["kept_guess"] = cells.pop("guess")
        return Result(cells | cells_of(guesses))

    def test(self, X: Any, y: Any = None, **options: Any) -> Result:
        """The figures of `termsift test`: a row for each class, with the totals at its end.

        `options` are the command's, such as `errors="wrong.csv"`, `report` and `abstain`. Those two
        files name a document by its place in X, from 0, unless `id` names a column. The result has
        a `summary`, `totals` and `confusions`, and shows its page in a notebook.
        """
        X, y = with_target(X, y, self.label, is_needed=False)
        options = self._job_options(X, options, may_give_none=True)
        job = partial(_native.test, self._model.handle)
        table = run_job(job, "test", X, y, options, numbers_rows=not has_names(X, options))
        columns, _, parts = table
        cells = self._with_labels(cells_of(columns), "class")
        rows = len(cells["class"])
        totals = {name: value * rows for name, value in cells_of(parts["totals"]).items()}
        result = result_of(table, cells | totals)
        result.totals = Result(cells_of(parts["totals"]))[0]
        result.confusions = Result(
            self._with_labels(cells_of(parts["confusions"]), "actual", "predicted")
        )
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
        check_fitted(self)
        return np.array(sorted(_native.model_terms(self._model.handle)), object)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file for `termsift predict` or `load`."""
        _native.save_model(self._with_notes(), os.fsencode(path), [])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> TextClassifier:
        """Reads a model file. One from `save` has its labels and parameters as they were.

        One from the command has strings for labels, and the parameters that training used.
        """
        return cls._of_handle(_native.load_model(os.fsencode(path), []))

    def export_json(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes all of a linear model as JSON, as `termsift export` does."""
        _native.export_model(self._with_notes(), os.fsencode(path), settings_for("export", options))

    @classmethod
    def import_json(cls, path: str | os.PathLike[str], **options: Any) -> TextClassifier:
        """Reads such a file, which may have been edited or written by hand."""
        settings = settings_for("import", options)
        return cls._of_handle(_native.import_model(os.fsencode(path), settings))

    def _with_notes(self) -> _native.Model:
        """The library's model, with all that `_of_handle` needs."""
        check_fitted(self)
        return with_notes(self._model, Saved(self._lasting_parameters(), self._classes))

    @classmethod
    def _of_handle(cls, handle: _native.Model) -> TextClassifier:
        self, model = cls(), Model(handle)
        saved = saved_in(model, self.get_params(deep=False))
        self.set_params(**saved.parameters)
        self._set_fitted(model, saved.classes)
        return self

    def _lasting_parameters(self) -> dict[str, Any]:
        """Limits belong to a machine. So do the paths of lists, which the model holds itself."""
        left_out = {"threads", "max_memory"}
        if not isinstance(self.hierarchy, Mapping):
            left_out.add("hierarchy")
        if self._names_stop_file():
            left_out.add("stopwords")
        defaults = TextClassifier().get_params(deep=False)
        return {
            name: getattr(self, name)
            for name, default in defaults.items()
            if getattr(self, name) is not default and name not in left_out
        }

    def _names_stop_file(self) -> bool:
        given = self.stopwords
        if isinstance(given, str):
            return given == self._stop_path or is_stop_file(os.fsencode(given))
        return isinstance(given, os.PathLike)

    @classmethod
    def _trained(cls, texts: Any, labels: Any, options: Mapping[str, Any]) -> TextClassifier:
        """For termsift.train. Of the options for reading, `text` and `label` are parameters."""
        keywords = cls().get_params(deep=False)
        self = cls(**{name: value for name, value in options.items() if name in keywords})
        is_in_memory = not are_paths(texts) and not are_paths(labels)
        given = read_labels(labels) if labels is not None and is_in_memory else None
        makes_classes = any(options.get(name) is not None for name in _MAKING_CLASSES)
        own = None if makes_classes else given
        if own is not None:
            check_discrete(own)
            options = {**options, "class_weight": weights_of_present(self.class_weight, own)}
        if makes_classes:  # which the column does not hold
            self.label = None
        job = partial(self._train, labels=own)
        options = {name: value for name, value in options.items() if name != "allow_no_label"}
        run_on(job, "train", texts, labels if given is None else given, options)
        if not is_frame(texts) and any(map(str.isdecimal, names_in(self.text, []))):
            self.text = self._text_columns = None  # a file's columns may have no names
        return self

    def _train(self, given: Input, labels: Labels | None) -> TextClassifier:
        """Without `labels`, the classes' names stand for them."""
        settings = given.settings
        if self.max_size is not None:
            with silence():  # they are made again below
                classes = Classes.of_labels(labels, ()) if labels else Classes.of_names([], False)
            if self.reject_label is not None:
                classes = classes.with_label(class_name(self.reject_label), self.reject_label)
            size = size_without_notes(self.max_size, Saved(self._lasting_parameters(), classes))
            settings = settings + settings_for("train", {"max_size": size})
        handle, trials = _native.train(given.data, settings)
        return self._take(Model(handle), trials, labels)

    def _take(
        self, model: Model, trials: list[_native.Column], labels: Labels | None
    ) -> TextClassifier:
        if labels is None:
            classes = Classes.of_names(model.class_names, bool(model.facts["multi_label"]))
        else:
            classes = Classes.of_labels(labels, set(model.class_names))
        self._set_fitted(model, classes)
        self.trials_ = Result(cells_of(trials))
        if labels and () in labels.sets and len(model.class_names) > 1 and not self.allow_no_label:
            warn(
                "y has rows without a label, but predict gives every text its best one; "
                "allow_no_label=True lets it give none"
            )
        return self

    def _set_fitted(self, model: Model, classes: Classes) -> None:
        if name := model.settings.get("reject-label"):
            classes = classes.with_label(name, self.reject_label)
        self._model, self._classes = model, classes
        self.classes_ = classes.labels
        self._text_columns = None if self.text is None else names_of_columns(self.text, model)
        self._stop_path = self.stopwords if self._names_stop_file() else None

    def _job_options(
        self, X: Any, options: Mapping[str, Any], may_give_none: bool = False
    ) -> dict[str, Any]:
        """Completes the options of a job on X from the parameters."""
        check_fitted(self)
        own: dict[str, Any] = {"threads": self.threads, "max_memory": self.max_memory}
        if may_give_none:
            own["allow_no_label"] = self.allow_no_label
        if is_frame(X):
            own["text"] = self._text_columns
        return {**own, **options}

    def _with_labels(self, cells: dict[str, list[Any]], *columns: str) -> dict[str, list[Any]]:
        """Turns the names of classes in these columns into labels."""
        for column in cells.keys() & columns:
            classes = self._classes.with_names(set(cells[column]) - {"", None})
            labels = map(classes.label_of, cells[column])
            cells[column] = [
                (name or None) if label is None else label
                for name, label in zip(cells[column], labels)
            ]
        return cells

    def _ask(
        self, job: Any, texts: Any, rules: Rules | None = None, **options: Any
    ) -> tuple[list[_native.Column], int]:
        check_fitted(self)
        read = read_like(texts, self._text_columns)
        settings = limits_of(self) + read.settings + settings_for("predict", options)
        settings += [] if rules is None else rules_settings(rules)
        return job(self._model.handle, read.data, settings)[0], read.count

    def _by_class(
        self, columns: list[_native.Column], count: int, absent: float
    ) -> NDArray[np.float64]:
        """The last columns are those of the model's classes, which may lack some of `classes_`."""
        names = self._model.class_names
        found = np.frombuffer(b"".join([cells for _, _, cells in columns[-len(names) :]]))
        values = np.full((count, len(self.classes_)), absent, np.float64)
        values[:, [self._classes.places[name] for name in names]] = found.reshape(
            len(names), count
        ).T
        return values

    def _linear(self, attribute: str) -> tuple[Any, Any]:
        check_fitted(self)  # its error is an AttributeError too
        try:
            if self._model.linear is None:
                self._model.linear = linear_function(self._model, self._classes)
        except UsageError as error:
            raise AttributeError(f"there is no {attribute}: {error}") from None
        return self._model.linear

    def _predicted_pairs(
        self,
        texts: Any,
        rules: Rules | None = None,
        abstain: float | str | None = None,
        top: int | None = None,
    ) -> tuple[list[tuple[int, str]], int]:
        """Returns (index of a text, class name) pairs, and the number of texts."""
        options: dict[str, Any] = {} if abstain is None else {"abstain": abstain}
        if top is not None:
            options["top"] = top
        elif self.allow_no_label:
            options["allow_no_label"] = True
        columns, count = self._ask(_native.predict, texts, rules, **options)
        rejected = self._model.settings.get("reject-label")
        # A matrix has no column for that label.
        no_labels = ("",) if rejected in self._classes.places else ("", rejected)
        pairs = zip(columns[0][2], columns[1][2])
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

"""Maps a model's class names back to the Python labels that it was fitted on."""

from __future__ import annotations

import numbers
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from ._errors import DataError, warn
from ._labels import Labels, class_name

_MOST_RATINGS = 20
_FORMS = ("column", "lists", "matrix")
_INTEGER = "0|-?[1-9][0-9]{0,17}"
_NUMBER_TYPES = {np.dtype(code).name: np.dtype(code).type for code in "bhilBHILefd"}


def check_discrete(labels: Labels, takes_ratings: bool = False) -> None:
    """Ratings are a few fractions that recur, such as half stars."""
    distinct = {label for each in labels.sets for label in each}
    floats = (one for one in distinct if isinstance(one, (float, np.floating)) and class_name(one))
    fractions = [label for label in floats if not float(label).is_integer()]
    are_ratings = len(fractions) <= min(_MOST_RATINGS, len(labels) / 2)
    if fractions and not (takes_ratings and are_ratings):
        raise DataError(
            f"Unknown label type: continuous. If {min(fractions)} names a class, give it as a str"
        )


def check_selecting_target(estimator: Any, labels: Labels) -> None:
    if estimator.merge is None:  # which makes classes of ranges
        check_discrete(labels, takes_ratings=True)


def name_among(known: Collection[str], label: Any) -> str:
    """The name of a label's class. The library joins the spellings of numbers and booleans."""
    name = class_name(label)
    others = []
    if whole := re.fullmatch(r"(-?[0-9]+)(\.0)?", name):
        others = [whole[1], whole[1] + ".0"]
    elif re.fullmatch("[Tt]rue|TRUE|[Ff]alse|FALSE", name):
        others = [name.lower(), name.capitalize(), name.upper()]
    return next((one for one in (name, *others) if one in known), name)


def _is_closer(label: Any, rival: Any, name: str) -> bool:
    return bool(label == name) or (class_name(label) == name != class_name(rival))


class Classes:
    """`labels` is sorted as scikit-learn expects, or for a matrix in the order of its columns.

    `places` has each name's index in it.
    """

    def __init__(
        self, by_name: dict[str, Any], are_lists: bool, is_matrix: bool, is_in_order: bool = False
    ) -> None:
        try:
            keeps_order = is_matrix or is_in_order
            names = list(by_name) if keeps_order else sorted(by_name, key=by_name.__getitem__)
        except TypeError:
            names = sorted(by_name)
        self.places = {name: place for place, name in enumerate(names)}
        self._values = [by_name[name] for name in names]
        # NumPy would turn numbers among strings into strings.
        is_mixed = len({isinstance(label, numbers.Number) for label in self._values}) > 1
        self.labels = np.array(self._values, object if is_mixed else None)
        self._are_lists, self._is_matrix = are_lists, is_matrix

    @classmethod
    def of_labels(cls, labels: Labels, known: Collection[str]) -> Classes:
        """`known` has the names of the model that was trained on the labels."""
        if labels.matrix_width is not None:
            columns = labels.matrix_names or range(labels.matrix_width)
            return cls({class_name(column): column for column in columns}, True, True)
        by_name: dict[str, Any] = {}
        for label in dict.fromkeys(label for each in labels.sets for label in each):
            if not (name := name_among(known, label)):
                continue
            if name in by_name:
                warn(f"the labels {by_name[name]!r} and {label!r} are read as one class, {name!r}")
            if name not in by_name or _is_closer(label, by_name[name], name):
                by_name[name] = label
        return cls(by_name, labels.are_lists, False)

    @classmethod
    def of_names(cls, names: list[str], are_lists: bool) -> Classes:
        return cls({name: name for name in names}, are_lists, False)

    @classmethod
    def of_state(cls, state: Mapping[str, Any]) -> Classes:
        labels, form = state["labels"], _FORMS.index(state["form"])
        names = state.get("names") or map(class_name, labels)
        if "dtype" in state:
            labels = list(map(_NUMBER_TYPES[state["dtype"]], labels))
        return cls(dict(zip(names, labels)), form > 0, form > 1, is_in_order=True)

    def state(self) -> dict[str, Any]:
        """All that a model's file needs, beside what `of_state` can tell from the labels."""
        state = {"form": _FORMS[self._are_lists + self._is_matrix], "labels": self._values}
        if not all(type(one) in (int, str) and str(one) == name for name, one in self._pairs()):
            state["names"] = list(self.places)
        if isinstance(self._values[0], np.number) and self.labels.dtype.name in _NUMBER_TYPES:
            state["dtype"] = self.labels.dtype.name
        return state

    def follows_from_names(self, is_multi_label: bool) -> bool:
        are_names = all(isinstance(one, str) and one == name for name, one in self._pairs())
        return are_names and not self._is_matrix and self._are_lists == is_multi_label

    @property
    def is_matrix(self) -> bool:
        return self._is_matrix

    @property
    def is_binary(self) -> bool:
        return len(self.places) == 2 and not self._are_lists

    def _pairs(self) -> Iterator[tuple[str, Any]]:
        return zip(self.places, self._values)

    def with_label(self, name: str, label: Any) -> Classes:
        """With one more label, if it is new. An indicator matrix keeps its columns."""
        if name in self.places or self._is_matrix:
            return self
        return Classes(dict(self._pairs()) | {name: label}, self._are_lists, False)

    def with_names(self, names: Collection[str]) -> Classes:
        """With the names that are new as labels: those of ancestors and rules. Among integers they
        are integers, if they can be. An indicator matrix keeps its columns."""
        new = set(names) - self.places.keys()
        if self._is_matrix or not new:
            return self
        are_integers = self.labels.dtype.kind in "iu"
        added = {n: int(n) if are_integers and re.fullmatch(_INTEGER, n) else n for n in new}
        return Classes(added | dict(self._pairs()), self._are_lists, False)

    def with_only(self, names: Collection[str], is_multi_label: bool) -> Classes:
        """With just these classes. An indicator matrix keeps its columns."""
        if self._is_matrix:
            return self
        by_name = {name: one for name, one in self.with_names(names)._pairs() if name in names}
        return Classes(by_name, self._are_lists or is_multi_label, False)

    def label_of(self, name: str) -> Any:
        return self._values[self.places[name]] if name in self.places else None

    def to_ranks(self, predictions: list[tuple[int, str]], documents: int, top: int) -> Any:
        """As to_labels, but an array has a column for each rank. None fills what is left."""
        if self._are_lists:
            return self.to_labels(predictions, documents)
        if len(predictions) == documents * top:
            return self.labels[[self.places[name] for _, name in predictions]].reshape(-1, top)
        ranks = np.full((documents, top), None, object)
        for document, pairs in groupby(predictions, itemgetter(0)):
            for rank, (_, name) in zip(range(top), pairs):
                ranks[document, rank] = self.label_of(name)
        return ranks

    def to_labels(self, predictions: list[tuple[int, str]], documents: int) -> Any:
        """Converts (document, class name) pairs to the form of y: an array, lists or a matrix."""
        if not self._are_lists and len(predictions) < documents:
            given = dict(predictions)
            return np.array([self.label_of(given.get(row, "")) for row in range(documents)], object)
        if not self._are_lists:
            return self.labels.take([self.places[name] for _, name in predictions])
        if self._is_matrix:
            predictions = [pair for pair in predictions if pair[1] in self.places]
            matrix = np.zeros((documents, len(self.labels)), int)
            matrix[
                [row for row, _ in predictions], [self.places[name] for _, name in predictions]
            ] = 1
            return matrix
        lists: list[list[Any]] = [[] for _ in range(documents)]
        for document, name in predictions:
            lists[document].append(self.label_of(name))
        return lists

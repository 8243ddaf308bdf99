"""scikit-learn's weights of classes and of documents, as the library takes them."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from ._classes import name_among
from ._columns import as_list
from ._labels import Labels, class_name


def weights_of_present(class_weight: Any, labels: Labels) -> Any:
    """A fold may lack a class. As in scikit-learn, a dict that has all the others is no mistake."""
    if not isinstance(class_weight, Mapping):
        return class_weight
    # Equal keys are one label, as 1 and True are.
    names = {label: class_name(label) for each in labels.sets for label in each}
    present = set(names.values()) - {""}
    given = {
        names.get(label) or name_among(present, label): _as_weight(weight)
        for label, weight in class_weight.items()
    }
    return {name: given[name] for name in sorted(present)} if present <= given.keys() else given


def as_weights(sample_weight: Any, documents: int) -> list[Any] | None:
    """As in scikit-learn, one number stands for all."""
    if sample_weight is None:
        return None
    if isinstance(sample_weight, numbers.Real):
        sample_weight = [sample_weight] * documents
    return list(map(_as_weight, as_list(sample_weight, "weights")))


def _as_weight(value: Any) -> Any:
    """Booleans and fractions are not spelt as numbers. What is no number is left to the library."""
    return float(value) if isinstance(value, (bool, np.bool_, Fraction)) else value

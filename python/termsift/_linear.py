"""Puts a linear model's weights into scikit-learn's order."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._classes import Classes
from ._model import Model
from ._sparse import sparse_rows

# The decision value of a label that the model has no class for. Metrics refuse infinities.
NEVER = -1e30
_MOST_DENSE_CELLS = 100_000_000


def linear_function(model: Model, classes: Classes) -> tuple[Any, NDArray[np.float64]]:
    """coef_ and intercept_. They cannot be written, since that would not change the model."""
    places = np.array([classes.places[name] for name in model.class_names], np.int32)
    rows = sparse_rows(_native.model_weights(model.handle, []), len(classes.places))
    rows.indices = places[rows.indices].astype(rows.indices.dtype)
    rows.has_sorted_indices = False
    intercept = np.full(len(classes.places), NEVER)
    intercept[places] = rows[-1:].toarray()[0, places]
    terms = _native.model_terms(model.handle)
    coef = rows[sorted(range(len(terms)), key=terms.__getitem__)].T.tocsr()
    if classes.is_binary:
        coef, intercept = coef[1:], intercept[1:]
    if coef.shape[0] * coef.shape[1] <= _MOST_DENSE_CELLS:
        coef = coef.toarray()
        coef.flags.writeable = False
    intercept.flags.writeable = False
    return coef, intercept

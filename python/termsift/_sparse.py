"""The library's matrices, as SciPy's."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import get_config

from . import _native


def sparse_rows(matrix: _native.Matrix, width: int) -> Any:
    """A csr_matrix, or a csr_array if scikit-learn's `sparse_interface` asks for that."""
    starts = np.frombuffer(matrix[0], np.int64)
    columns, values = np.frombuffer(matrix[1], np.int32), np.frombuffer(matrix[2])
    if len(values) < 2**31:  # many estimators take no longer indices
        starts = starts.astype(np.int32)
    wants_array = get_config().get("sparse_interface") == "sparray"
    kind = sparse.csr_array if wants_array else sparse.csr_matrix
    if len(starts) != 2:
        return kind((values, columns, starts), shape=(len(starts) - 1, width))
    # The constructor's checks take as long as making one row, so an empty row is copied and filled.
    row = object.__new__(kind)
    vars(row).update(vars(_empty_row(kind, width)), data=values, indices=columns, indptr=starts)
    return row


@lru_cache(64)
def _empty_row(kind: Any, width: int) -> Any:
    return kind((1, width))

"""The library's matrices, as SciPy's."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from sklearn import get_config

from . import _native


def sparse_rows(matrix: _native.Matrix, width: int) -> Any:
    """A csr_matrix, or a csr_array if scikit-learn's `sparse_interface` asks for that."""
    starts = np.frombuffer(matrix[0], np.int64)
    if starts[-1] < 2**31:  # many estimators take no longer indices
        starts = starts.astype(np.int32)
    arrays = np.frombuffer(matrix[2]), np.frombuffer(matrix[1], np.int32), starts
    kind = (
        sparse.csr_array if get_config().get("sparse_interface") == "sparray" else sparse.csr_matrix
    )
    return kind(arrays, shape=(len(starts) - 1, width))

"""Selection among the columns of a matrix."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from . import _native
from ._errors import DataError
from ._labels import Labels, check_lengths
from ._result import cells_of

_MAX_DIGITS = 10


def select_columns(matrix: Any, labels: Labels, settings: _native.Settings) -> dict[str, list[Any]]:
    """Runs `select` on a matrix. Each term of the result is the index of a matrix column."""
    check_lengths(matrix.shape[0], labels)
    # Ties are broken by a term's bytes, so numbers of equal length break them by column.
    first_name: int = 10 ** min(len(str(matrix.shape[1])), _MAX_DIGITS - 1)
    if matrix.shape[1] > 2**32 - first_name:
        raise DataError(f"a matrix may have {2**32 - first_name:,} columns at most")
    rows = sparse.csr_matrix(matrix)
    data = _native.new_data()
    _native.add_vectors(
        data,
        np.ascontiguousarray(rows.indptr, np.int64).data,
        (rows.indices.astype(np.uint32) + np.uint32(first_name)).data,
        np.ascontiguousarray(rows.data, np.float64).data,
        labels.for_library(),
    )
    cells = cells_of(_native.select(data, settings)[0])
    cells["term"] = [int(term) - first_name for term in cells["term"]]
    del cells["display"]  # a column has no spelling
    return cells


def higher_is_better(method: str, scores: list[float]) -> NDArray[np.float64]:
    """The method's scores, negated if lower is better."""
    family, _, score = method.lower().rpartition(":")
    name = score.strip().removeprefix("abs-")
    is_negated = family in ("", "greedy", "greedy-and") and name in _lower_is_better()
    return np.array(scores, np.float64) * (-1 if is_negated else 1)


@cache
def _lower_is_better() -> set[str]:
    methods = cells_of(_native.methods([])[0])
    rows = zip(methods["name"], methods["alias"], methods["better"])
    return {n for name, alias, better in rows if better == "lower" for n in (name, *alias.split())}

"""The X and y of the estimators of text: columns, or a frame with `text` and `label`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sklearn.utils.validation import check_is_fitted

from . import _native
from ._columns import as_list
from ._data import from_texts
from ._errors import DataError, UsageError
from ._frames import Frame, evaluated, is_frame, is_read_whole, names_in
from ._labels import Labels
from ._model import Model
from ._options import settings_for


@dataclass
class Texts:
    data: _native.Data
    count: int
    settings: _native.Settings  # for reading the data
    columns: list[str] | None = None  # the names of those with the text, if they were given


def read_texts(X: Any, text: Any, labels: Labels | None = None, **further: Any) -> Texts:
    """`text` has no effect unless X is a frame. `further` is as for `Frame`, or None."""
    further = {option: values for option, values in further.items() if values is not None}
    if not is_read_whole(X, {"text": text}):
        if not further:
            return Texts(*from_texts(X, labels), [])
        X = as_list(X, "texts")
    frame = Frame(X, labels, {"text": text}, uses_labels=False, further=further)
    columns = None if text is None else list(map(frame.name_of, frame.options["text"]))
    data = frame.data if frame.rows else _native.new_data()  # no texts have an empty matrix
    return Texts(data, frame.rows, settings_for("train", frame.options), columns)


def read_like(X: Any, columns: list[str] | None) -> Texts:
    """Reads the columns that were fitted on. A name such as 2 must not pass for a position."""
    if type(X) is list:
        return Texts(*from_texts(X), [])
    texts = read_texts(X, columns)
    for wanted, found in zip(columns or [], texts.columns or []):
        if wanted != found:
            raise DataError(f"the data frame has no column {wanted!r} for text=")
    return texts


def check_fitted(estimator: Any) -> None:
    """scikit-learn's own check takes as long as classifying a text."""
    if not estimator.__sklearn_is_fitted__():
        check_is_fitted(estimator)


def check_text(X: Any, text: Any) -> None:
    """An estimator does not guess: it might pass over a column that a pipeline chose for it."""
    if text is None and is_read_whole(X, {}):
        raise UsageError("the texts must be one column; name a frame's text columns with text=")
    if text is not None and not is_frame(X):
        raise UsageError(f"text= names columns, so X must be a data frame, not {type(X).__name__}")


def with_target(X: Any, y: Any, label: Any, is_needed: bool = True) -> tuple[Any, Any]:
    """Without y, takes the columns that `label` names. X is returned too, as it may be used up."""
    if y is not None or label is None or not is_frame(X):
        return X, y
    features = X.features if hasattr(type(X), "features") else {}
    X = evaluated(X)
    if not hasattr(type(X), "__array__"):
        import pyarrow

        X = pyarrow.table(X)
    keys = X.column_names if hasattr(type(X), "column_names") else X.columns
    by_name = {str(key): key for key in keys}
    names = names_in(label, list(by_name))
    if missing := [name for name in names if name not in by_name]:
        if not is_needed:
            return X, None
        raise DataError(f"the data frame has no column {missing[0]!r} for label=")
    if len(names) == 1:
        return X, _with_class_names(X[by_name[names[0]]], features.get(names[0]))
    import numpy as np

    return X, np.column_stack([np.asarray(X[by_name[name]]) for name in names])


def _with_class_names(column: Any, feature: Any) -> Any:
    """A Hugging Face ClassLabel gives its names, as it does to the library. -1 is no label."""
    names = dict(enumerate(getattr(getattr(feature, "feature", feature), "names", ())))
    if not names:
        return column
    cells = column.to_pylist()
    return [list(map(names.get, c)) if isinstance(c, list) else names.get(c) for c in cells]


def named(labels: Labels, label: Any) -> Labels:
    """The columns of an indicator matrix are called as `label` lists them."""
    names = [] if label is None else names_in(label, [])
    if labels.matrix_width == len(names):
        labels.sets = [tuple(names[column] for column in each) for each in labels.sets]
        labels.matrix_names = names
    return labels


def names_of_columns(text: Any, model: Model) -> list[str]:
    """The model knows which columns the positions in `text` meant, but it trims their names."""
    recorded = model.text_columns
    given = names_in(text, [text] if len(recorded) == 1 else [])
    if len(given) != len(recorded):
        return given
    return [own if name.isdecimal() else name for name, own in zip(given, recorded)]

"""Selecting, training and predicting on Apache Spark. It needs the extra `termsift[spark]`."""

from __future__ import annotations

import os
import warnings
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import DataError, UsageError
from ._model import Model
from ._options import settings_for
from ._result import Result, result_of

try:
    import pandas as pd
    import pyarrow as pa
    from pyspark.sql import Column, DataFrame, functions, types
    from pyspark.sql.pandas.functions import pandas_udf
except ImportError as missing:
    raise ImportError(f"{missing}; install it with: pip install 'termsift[spark]'") from missing

from . import _spark_tasks as tasks
from ._spark_frames import TextColumns, collect, labels_of, texts_of
from ._spark_rounds import Cluster

if TYPE_CHECKING:
    from ._classifier import TextClassifier

__all__ = ["predict", "select", "train"]

_SHARDS = 64


def select(
    df: DataFrame,
    text_col: TextColumns,
    label_col: str | Column,
    *,
    k: int | None = None,
    method: str | None = None,
    shards: int | None = None,
    **options: Any,
) -> Result:
    """What `termsift.select` gives for these columns, by any score that needs only counts.

    The vocabulary is split into `shards`, by default 64. `options` are those of `termsift select`;
    `threads` is 1 for each task. Counts do not keep documents apart, so the column `dispersion` of
    `unit="tokens"` is NaN.
    """
    settings = _settings("select", {"k": k, "method": method, **options})
    shards = _SHARDS if shards is None else shards
    _native.count_shards(_native.new_data(), settings, shards)  # checks options before any job
    texts, names = texts_of(df, text_col)
    shipped = tasks.Options(settings, names)
    digests = (
        df.select(*texts, labels_of(df, label_col)[0])
        .mapInArrow(partial(tasks.count, shipped, shards), tasks.SCHEMA)
        .repartition("index")
        .sortWithinPartitions("index")
        .mapInArrow(partial(tasks.digest, shipped), tasks.SCHEMA)
    )
    collected = tuple(bytes(row.bytes) for row in collect(digests))
    if not collected:
        raise DataError("there are no documents in the input")
    return result_of(_native.select_digests(collected, settings))


def train(
    df: DataFrame, text_col: TextColumns, label_col: str | Column, **parameters: Any
) -> TextClassifier:
    """A fitted `TextClassifier(**parameters)`, for which no machine has held all the documents.

    It is a calibrated linear SVM. The parameters of other classifiers, and `k`, are refused.
    """
    from ._classes import check_discrete
    from ._classifier import TextClassifier
    from ._labels import read_labels

    options = {name: value for name, value in parameters.items() if name != "allow_no_label"}
    settings = _settings("train", options)
    if others := parameters.keys() - TextClassifier().get_params().keys():
        raise UsageError(f"TextClassifier has no parameter {min(others)!r}")
    texts, names = texts_of(df, text_col)
    labels, kind = labels_of(df, label_col)
    with closing(Cluster(df.select(*texts, labels), settings, names)) as cluster:
        handle, trials = _native.train_in_rounds(cluster.run, settings)
    model = Model(handle)
    are_lists = isinstance(kind, types.ArrayType)
    values = [_label_named(name, getattr(kind, "elementType", kind)) for name in model.class_names]
    seen = read_labels([[value] for value in values] if are_lists else values)
    check_discrete(seen)
    fitted = TextClassifier(**parameters, text=names if names[1:] else None)
    return fitted._take(model, trials, seen)


def _label_named(name: str, kind: types.DataType) -> Any:
    if isinstance(kind, types.BooleanType):
        return name == "True"
    if isinstance(kind, types.IntegralType):
        return int(name)
    return float(name) if isinstance(kind, (types.FloatType, types.DoubleType)) else name


def predict(
    model: Any,
    df: DataFrame,
    text_col: TextColumns,
    *,
    prefix: str = "predicted_",
    **options: Any,
) -> DataFrame:
    """All of `df`, and the columns `predicted_label` and `predicted_probability`.

    `model` is a fitted TextClassifier, or the path of a model file on the driver. `options` are
    those of `termsift predict`. With `top`, or a multi-label model, the new columns are arrays.
    """
    loaded, label_type = _open(model)
    if options.get("top") is None:
        options.setdefault("allow_no_label", getattr(model, "allow_no_label", None))
    settings = _settings("predict", options)
    are_lists = options.get("top") is not None or bool(loaded.facts["multi_label"])
    texts, names = texts_of(df, text_col)
    empty = tasks.read(settings, names, [pa.array([b""])] * len(names))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that this text has no known term
        columns = _native.predict(loaded.handle, empty.data, empty.settings)[0]
    schema = types.StructType()
    for name, _, cells in columns[1:]:
        if (prefix + name).lower() in map(str.lower, df.columns):
            raise UsageError(f"there is a column {prefix + name!r} already; give another prefix=")
        kind = types.StringType() if isinstance(cells, list) else types.DoubleType()
        schema.add(name, types.ArrayType(kind) if are_lists else kind)
    predictor = tasks.Predictor(loaded.handle, tasks.Options(settings, names), are_lists)

    def label(fields: pd.DataFrame) -> pd.DataFrame:
        given = [pa.array(field, pa.binary()) for _, field in fields.items()]
        return pd.DataFrame(predictor.predict(given))

    as_udf: Any = pandas_udf  # its overloads lack the form that gives a struct
    prediction = as_udf(label, schema)(functions.struct(*texts))  # only the texts go to Python
    added = {name: prediction[name] for name in schema.names}
    added["label"] = added["label"].cast(f"array<{label_type}>" if are_lists else label_type)
    return df.select("*", *(column.alias(prefix + name) for name, column in added.items()))


def _open(model: Any) -> tuple[Model, str]:
    """The library's model, and Spark's type for the labels that it was fitted on."""
    if isinstance(model, (str, os.PathLike)):
        return Model(_native.load_model(os.fsencode(model), [])), "string"
    if not isinstance(getattr(model, "_model", None), Model):
        raise UsageError("the model must be a fitted TextClassifier, or the path of a model file")
    label_types = {"b": "boolean", "i": "long", "u": "long", "f": "double"}
    kind = "" if model._model.has_hierarchy else model.classes_.dtype.kind  # ancestors are names
    return model._model, label_types.get(kind, "string")


def _settings(command: str, options: dict[str, Any]) -> _native.Settings:
    """Rows and columns are chosen by Spark's own means."""
    instead = {"sample": "df.sample", "where": "df.where", "text": "text_col", "label": "label_col"}
    for name, other in instead.items():
        if options.pop(name, None) is not None:
            raise UsageError(f"on Spark, use {other} in place of {name}=")
    return settings_for(command, options)

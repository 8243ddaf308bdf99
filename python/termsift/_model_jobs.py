"""`termsift train` and `termsift predict`, on any data that the command reads."""

from __future__ import annotations

import os
from functools import partial
from typing import Any

from . import _native
from ._classifier import TextClassifier
from ._errors import UsageError
from ._options import Rules, rules_settings
from ._queries import document_rows, with_settings
from ._result import Result


def train(
    texts: Any,
    labels: Any = None,
    *,
    output: str | os.PathLike[str] | None = None,
    **options: Any,
) -> TextClassifier:
    """A fitted TextClassifier. `output` saves it too.

    The data is given as to `select`, and `options` are all those of `termsift train`: also those
    for reading files, and `merge`, `by` and `against`. Labels that the library reads from a file
    or a data frame, or makes by those options, are strings.
    """
    if output is not None:
        _native.check_output("train", [(b"output", os.fsencode(output))])
    classifier = TextClassifier._trained(texts, labels, options)
    if output is not None:
        classifier.save(output)
    return classifier


def predict(
    model: TextClassifier | str | os.PathLike[str],
    texts: Any,
    *,
    rules: Rules | None = None,
    **options: Any,
) -> Result:
    """The rows of `termsift predict`: document, label and probability. No answer is None.

    `model` is a fitted TextClassifier, or the path of a model file. `texts` is a list, a column, a
    data frame or a path. `options` are the command's, such as `top`, `explain`, `wide` and `keep`.
    """
    if isinstance(model, (str, os.PathLike)):
        if _is_same_file(model, options.get("output")):
            raise UsageError(f"the output would replace {os.fsdecode(model)}")
        model = TextClassifier.load(model)
    if not isinstance(model, TextClassifier):
        raise UsageError("the model comes first: a fitted TextClassifier, or a model file's path")
    options = model._job_options(texts, options, may_give_none=options.get("top") is None)
    job = partial(_native.predict, model._model.handle)
    more = [] if rules is None else rules_settings(rules)
    cells = document_rows(with_settings(job, more), "predict", texts, None, options)
    return Result(model._with_labels(cells, "label", "likeliest", "rival"))


def _is_same_file(path: str | os.PathLike[str], other: Any) -> bool:
    return other is not None and os.path.exists(other) and os.path.samefile(path, other)

"""Carries the library's rounds of training to Spark's tasks, and their answers back."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, Row

from . import _native
from ._spark_frames import collect
from ._spark_tasks import SCHEMA, Batches, Options, added_up, rows_of

_PREPARE = 1  # as in termsift_round

# With the number of tasks behind an answer, and the size of their documents.
_ANSWER_SCHEMA = SCHEMA + ", tasks long, size long"
_FEW_ANSWERS = 16  # the driver adds up so many itself, which saves a shuffle
_LEAST_TASK_BYTES = 16 << 20  # every task gets all the weights, so it should have work to match


class Cluster:
    def __init__(self, documents: DataFrame, settings: _native.Settings, names: list[str]) -> None:
        self._documents, self._settings, self._names = documents, settings, names
        self._lots: DataFrame | None = None
        self._tasks = self._size = 0  # unknown until the first round

    @cached_property
    def _options(self) -> Options:
        """Made late, so that a file which cannot be read gets the library's error."""
        return Options(self._settings, self._names)

    def run(self, kind: int, request: bytes) -> bytes:
        if kind == _PREPARE:
            self._keep_lots(request)
            return b""
        if self._lots is None:
            rows = self._gather(self._documents, _count, request)
            self._tasks = sum(row.tasks for row in rows)
            self._size = sum(row.size for row in rows)
        else:
            rows = self._gather(self._lots, _add, request)
        return _sum(self._options, request, (bytes(row.bytes) for row in rows))

    def close(self) -> None:
        if self._lots is not None:
            self._lots.unpersist()

    def _keep_lots(self, request: bytes) -> None:
        lots = self._documents.mapInArrow(partial(_prepare, self._options, request), SCHEMA)
        enough = math.ceil(self._size / _LEAST_TASK_BYTES)
        if self._tasks > 2 * enough:
            lots, self._tasks = lots.repartition(enough), enough
        self._lots = lots.persist()

    def _gather(self, source: DataFrame, step: Any, request: bytes) -> list[Row]:
        groups = max(math.isqrt(self._tasks), _FEW_ANSWERS)
        answers = source.mapInArrow(partial(step, self._options, request), _ANSWER_SCHEMA)
        if not 0 < self._tasks <= _FEW_ANSWERS:
            answers = answers.repartition(answers["index"] % groups)
            answers = answers.mapInArrow(partial(_add, self._options, request), _ANSWER_SCHEMA)
        return collect(answers)


def _sum(options: Options, request: bytes, messages: Iterable[bytes]) -> bytes:
    def add(inputs: tuple[bytes, ...]) -> bytes:
        with options.opened() as settings:
            return _native.answer_round(inputs, settings, request)[0]

    return add(added_up(messages, add, options.max_bytes))


def _answer(answer: bytes, tasks: int, size: int) -> pa.RecordBatch:
    task = TaskContext.get()
    row = rows_of(task.partitionId() if task else 0, [answer])
    return pa.record_batch([*row.columns, [tasks], [size]], [*row.schema.names, "tasks", "size"])


def _count(options: Options, request: bytes, batches: Batches) -> Batches:
    sizes = []

    def answers() -> Iterable[bytes]:
        with options.opened() as settings:
            for given, size in options.documents(settings, batches):
                sizes.append(size)
                yield _native.answer_round((), given.settings, request, given.data)[0]

    answer = _sum(options, request, answers())
    yield _answer(answer, 1, sum(sizes))


def _prepare(options: Options, request: bytes, batches: Batches) -> Batches:
    with options.opened() as settings:
        for given, _ in options.documents(settings, batches):
            for lot in _native.answer_round((), given.settings, request, given.data):
                yield rows_of(0, [lot])


def _add(options: Options, request: bytes, batches: Batches) -> Batches:
    """The answer for lots, or the sum of answers."""
    totals = {"tasks": 0, "size": 0}

    def messages() -> Iterable[bytes]:
        for batch in batches:
            for name in totals.keys() & batch.schema.names:
                totals[name] += sum(batch[name].to_pylist())
            yield from (cell.as_py() for cell in batch["bytes"])

    answer = _sum(options, request, messages())
    yield _answer(answer, **totals)

"""What Spark's tasks run. They take and give Arrow's record batches."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from . import _native
from ._data import Input, from_texts
from ._errors import TermsiftError
from ._frames import Frame
from ._labels import read_labels
from ._options import is_stop_file, settings_for
from ._result import cells_of

Batches = Iterator[pa.RecordBatch]

SCHEMA = "index int, bytes binary"
BYTES_AT_ONCE = 128 << 20  # of documents, or of messages to add up
_DOCUMENT_OVERHEAD = 200  # what the library keeps for a document, roughly


class Options:
    """The settings of a task, with the files that they name, since an executor has none of ours."""

    def __init__(self, settings: _native.Settings, text_names: list[str]) -> None:
        self.settings = [(b"threads", b"1"), *settings]  # Spark runs a task on each core
        self.text_names = text_names
        self.max_bytes = BYTES_AT_ONCE
        self._files = {
            name: (path, Path(os.fsdecode(path)).read_bytes())
            for name, path in settings
            if name in (b"hierarchy", b"rules") or (name == b"stopwords" and is_stop_file(path))
        }

    @contextmanager
    def opened(self) -> Iterator[_native.Settings]:
        """The settings, with copies of the files. Errors name the originals."""
        with tempfile.TemporaryDirectory() as folder:
            copies = {}
            for name, (path, content) in self._files.items():
                copies[name] = Path(folder, os.fsdecode(name + b"-" + os.path.basename(path)))
                copies[name].write_bytes(content)
            try:
                yield self.settings + [(name, os.fsencode(copy)) for name, copy in copies.items()]
            except TermsiftError as error:
                for name, (path, _) in self._files.items():
                    error.args = (str(error).replace(str(copies[name]), os.fsdecode(path)),)
                raise

    def documents(
        self, settings: _native.Settings, batches: Batches
    ) -> Iterator[tuple[Input, int]]:
        """Rows of texts and a label, as many at a time as a task should hold, with their size."""
        held: list[pa.RecordBatch] = []
        size = 0
        for batch in batches:
            held.append(batch)
            size += batch.nbytes + _DOCUMENT_OVERHEAD * batch.num_rows
            if size >= self.max_bytes:
                yield self._read_rows(settings, held), size
                held, size = [], 0
        if size:
            yield self._read_rows(settings, held), size

    def _read_rows(self, settings: _native.Settings, batches: list[pa.RecordBatch]) -> Input:
        *texts, labels = pa.Table.from_batches(batches).columns
        return read(settings, self.text_names, texts, labels)


def read(
    settings: _native.Settings, names: list[str], texts: list[Any], labels: Any = None
) -> Input:
    given = None if labels is None else read_labels(labels)
    if len(texts) == 1:
        return Input(from_texts(texts[0], given)[0], settings)
    frame = Frame(pa.table(texts, names), given, {"text": names}, uses_labels=False)
    return Input(frame.data, settings + settings_for("train", frame.options))


def rows_of(first_index: int, messages: list[bytes]) -> pa.RecordBatch:
    indexes = pa.array(range(first_index, first_index + len(messages)), pa.int32())
    return pa.record_batch([indexes, pa.array(messages, pa.binary())], ["index", "bytes"])


def added_up(messages: Iterable[bytes], add: Any, max_bytes: int) -> tuple[bytes, ...]:
    """The messages, of which `add` makes one whenever they would take too much memory."""
    held: list[bytes] = []
    size = 0
    for message in messages:
        held.append(message)
        size += len(message)
        # held[0] is the sum so far. Adding only at twice its size keeps the work linear.
        if size >= max(max_bytes, 2 * len(held[0])):
            held = [add(tuple(held))]
            size = len(held[0])
    return tuple(held)


def count(options: Options, shards: int, batches: Batches) -> Batches:
    with options.opened() as settings:
        for given, _ in options.documents(settings, batches):
            yield rows_of(0, _native.count_shards(given.data, given.settings, shards))


def digest(options: Options, batches: Batches) -> Batches:
    def merge(shards: tuple[bytes, ...]) -> bytes:
        return _native.merge_shards(shards, options.settings)

    rows = (row for batch in batches for row in zip(batch[0].to_pylist(), batch[1]))
    for index, group in groupby(rows, itemgetter(0)):
        shards = added_up((cell.as_py() for _, cell in group), merge, options.max_bytes)
        yield rows_of(index, [_native.digest_shards(shards, options.settings)])


_loaded: dict[bytes, _native.Model] = {}  # a Python worker keeps its latest models between tasks


class Predictor:
    """Travels with each task, as the bytes of a model file."""

    def __init__(self, model: _native.Model, options: Options, are_lists: bool) -> None:
        self._content = _native.model_to_bytes(model, [])
        self._key = hashlib.sha256(self._content).digest()
        self._options, self._are_lists = options, are_lists

    def predict(self, columns: list[Any]) -> dict[str, list[Any]]:
        if self._key not in _loaded:
            for key in list(_loaded)[:-3]:
                del _loaded[key]
            _loaded[self._key] = _native.model_from_bytes(self._content, [])
        with self._options.opened() as settings:
            given = read(settings, self._options.text_names, columns)
            table = _native.predict(_loaded[self._key], given.data, given.settings)
        return _by_document(cells_of(table[0]), len(columns[0]), self._are_lists)


def _by_document(cells: dict[str, list[Any]], total: int, are_lists: bool) -> dict[str, list[Any]]:
    """The library gives a row for each label, and one with an empty label if there is none."""
    documents = cells.pop("document")
    if not are_lists:
        return {**cells, "label": [label or None for label in cells["label"]]}
    rows: list[list[int]] = [[] for _ in range(total)]
    for row, (number, label) in enumerate(zip(documents, cells["label"])):
        if label:
            rows[int(number) - 1].append(row)
    return {name: [[column[i] for i in own] for own in rows] for name, column in cells.items()}

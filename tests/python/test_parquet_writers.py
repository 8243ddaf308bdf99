"""Parquet files that pandas, pyarrow and Polars write as the tests run."""

import random
import uuid
from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from parquet_samples import COLUMNS, ROWS, cells, expected
from reading import error, random_rows, seen, tally
from support import DEMO

import termsift

# Enough rows, and different enough, for several batches and for dictionaries to be given up.
MANY = [
    row | {"text": row["text"] and text, "number": row["number"] and number}
    for row, (_, text), number in zip(
        ROWS * 250, random_rows(0, 6000), random.Random(0).sample(range(-(2**61), 2**61), 6000)
    )
]
TABLE = pa.Table.from_pylist(MANY)
RIGHT = expected(COLUMNS, MANY)
PAGES = {"data_page_size": 3000, "write_batch_size": 100, "dictionary_pagesize_limit": 9000}
DELTAS = dict.fromkeys(["number", "day", "moment", "meta.rank"], "DELTA_BINARY_PACKED") | {
    "text": "DELTA_LENGTH_BYTE_ARRAY",
    "label": "DELTA_BYTE_ARRAY",
    "tags.list.element": "DELTA_BYTE_ARRAY",
}
SPLIT = dict.fromkeys(["number", "real", "price", "day"], "BYTE_STREAM_SPLIT")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "d.parquet"


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize(
    "options",
    [{"compression": codec} for codec in ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]]
    + [{"use_dictionary": False, "column_encoding": chosen} for chosen in (DELTAS, SPLIT, None)]
    + [
        {"row_group_size": 700, "write_page_checksum": True, "write_page_index": True},
        {"version": "1.0", "use_compliant_nested_type": False},
        {"use_deprecated_int96_timestamps": True, "store_decimal_as_integer": True},
    ],
    ids=lambda options: str(options)[:70],
)
def test_pyarrow(path, version, options):
    pq.write_table(TABLE, path, data_page_version=version, **PAGES, **options)
    assert cells(path, COLUMNS) == RIGHT


@pytest.mark.parametrize("options", [{}, {"row_group_size": 700, "data_page_size": 2000}])
def test_polars(path, options):
    pl.from_arrow(TABLE).with_columns(pl.col("label").cast(pl.Categorical)).write_parquet(
        path, **options
    )
    assert cells(path, COLUMNS) == RIGHT


def test_files_and_folders_of_pandas_and_polars(tmp_path):
    frame = pd.read_csv(DEMO)
    frame.astype({"label": "category"}).sample(frac=1, random_state=0).to_parquet(tmp_path / "a.pq")
    frame.to_parquet(tmp_path / "b", partition_cols=["label"])
    pl.from_pandas(frame).write_parquet(tmp_path / "c", partition_by="label")
    for name in ["a.pq", "b", "c"]:
        assert termsift.select(tmp_path / name) == termsift.select(DEMO)


def test_empty_frames(tmp_path):
    frame = pd.read_csv(DEMO)
    frame[:0].to_parquet(tmp_path / "0.parquet")
    pl.from_pandas(frame[:0]).write_parquet(tmp_path / "1.parquet")
    frame.to_parquet(tmp_path / "2.parquet")
    assert termsift.select(tmp_path) == termsift.select(DEMO)


def spelling(path, values):
    pq.write_table(pa.table({"text": ["x"] * len(values), "value": values}), path)
    return [cell for (cell,) in cells(path, ["value"])]


@pytest.mark.parametrize(
    "type, values, texts",
    [
        (pa.int8(), [-128, 127], None),
        (pa.int32(), [-(2**31), 2**31 - 1], None),
        (pa.int64(), [-(2**63), 2**63 - 1], None),
        (pa.uint32(), [0, 2**32 - 1], None),
        (pa.uint64(), [0, 2**64 - 1], None),
        (pa.float32(), [0.1, 3.0, np.nan, -np.inf], ["0.1", "3", "", "-inf"]),
        (pa.decimal128(38, 3), [Decimal("-0.001"), Decimal("9" * 35 + ".990")], None),
        (pa.decimal256(76, 0), [Decimal("-" + "9" * 76)], None),
        (pa.date32(), [date(1, 1, 1), date(9999, 12, 31)], None),
        (pa.time32("ms"), [time(18, 5), time(0, 0, 1, 500_000)], ["18:05:00", "00:00:01.5"]),
        (pa.time64("ns"), [time(23, 59, 59, 999_999)], None),
        (pa.timestamp("ms", "Asia/Tokyo"), [-1], ["1969-12-31 23:59:59.999"]),
        (pa.timestamp("ns"), [1], ["1970-01-01 00:00:00.000000001"]),
        (pa.large_string(), ["é", ""], None),
        (pa.binary(), ["é".encode()], ["é"]),
        (pa.null(), [None], [""]),
        (pa.uuid(), [uuid.UUID(int=3**80).bytes], [str(uuid.UUID(int=3**80))]),
        (pa.list_(pa.int8(), 3), [[1, None, 0]], ["1,,0"]),
    ],
    ids=lambda value: str(value) if isinstance(value, pa.DataType) else "",
)
def test_types(path, type, values, texts):
    assert spelling(path, pa.array(values, type)) == (texts or list(map(str, values)))


def test_half_floats_have_the_digits_that_numpy_shows(path):
    halves = np.array([0, 0x3C00, 0xFC00, *range(1, 1 << 16, 4)], np.uint16).view(np.float16)
    halves = halves[~np.isnan(halves)]
    right = [float(h) if h == np.floor(h) else float(str(h)) for h in halves]
    assert list(map(float, spelling(path, halves))) == right


def test_int96_holds_any_year(path):
    moments = [datetime(1, 1, 1), datetime(9999, 12, 31, 23, 59, 59)]
    table = pa.table({"text": ["x", "y"], "when": moments})
    pq.write_table(table, path, use_deprecated_int96_timestamps=True)
    assert cells(path, ["when"]) == [[str(moment)] for moment in moments]


def test_a_map_of_0_and_1_names_classes(path):
    maps = [{"a": 1, "b": 0}, {"b": 1, "c": None, "a": 1}, {"a": 0}, {}, None]
    labels = pa.array(maps, pa.map_(pa.string(), pa.float64()))
    pq.write_table(pa.table({"text": list("vwxyz"), "label": labels}), path)
    assert seen(path) == tally([(["a"], "v"), (["a", "b"], "w"), ([], "x"), ([], "y")])


@pytest.mark.parametrize(
    "values, what",
    [
        ([[["a"]], [["b"]]], "lists of lists"),
        ([[{"start": 1, "end": 2}], []], "lists of structs"),
        ([b"text", b"\x89PNG\r\n"], "bytes that are not text"),
        (pa.array([{"a": [1]}, {}], pa.map_(pa.string(), pa.list_(pa.int8()))), "maps of lists"),
        (pa.array([{"a": 2}, {}], pa.map_(pa.string(), pa.int8())), "a map with values other"),
    ],
)
def test_a_column_without_text_does_no_harm_until_it_is_used(path, values, what):
    pq.write_table(pa.table({"id": values, "text": ["x", "y"], "label": ["a", "b"]}), path)
    assert seen(path) == tally([("a", "x"), ("b", "y")])
    assert f"column 'id' holds {what}" in error(path, "--text", "id")


def test_a_changed_byte_fails_the_checksum(path):
    table = pa.table({"text": ["green tea", "coffee"], "label": ["a", "b"]})
    pq.write_table(table, path, compression="none", write_page_checksum=True)
    path.write_bytes(path.read_bytes().replace(b"green", b"greed"))
    assert "does not match its checksum" in error(path)

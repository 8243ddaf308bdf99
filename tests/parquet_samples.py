"""Rows with a column of each type, and the files in tests/parquet that real writers made of them.

Run this to make the files again. It needs datasets, duckdb, fastparquet, pyarrow and pyspark.
"""

import shutil
import tempfile
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

from support import ROOT, table

SAMPLES = ROOT / "tests" / "parquet"
MODEL = ROOT / "tests" / "golden" / "version-2-linear.model"
CLASSES = ["tea", "café au lait", "a/b=50%"]
WORDS = ["green", "leaves", "roasted", "beans", "warm", "milk", "чай"]

ROWS = [
    {
        "text": None if i == 5 else " ".join(WORDS[j % 7] for j in range(i, i + i % 5 * 2)),
        "label": None if i == 7 else CLASSES[i % 3],
        "number": None if i == 3 else (-3) ** i,
        "real": None if i == 4 else i / 10 - 1,
        "flag": None if i == 2 else i % 3 == 0,
        "price": Decimal(i * i - 50) / 4 + Decimal("0.00"),
        "day": date(1969, 12, 25) + timedelta(i**3),
        "moment": datetime(1969, 12, 31, 23, 59, 58) + timedelta(seconds=i**5 / 4),
        "tags": None if i == 6 else CLASSES[: i % 4],
        "meta": None if i == 8 else {"rank": i, "origin": None if i == 9 else WORDS[i % 7]},
    }
    for i in range(24)
]
COLUMNS = [*list(ROWS[0])[:-1], "meta.rank", "meta.origin"]
FLAT = ["text", "label", "number", "real", "flag", "moment"]


def spelt(value):
    """What the manual says that a value is as text."""
    if value is None or value != value:
        return ""
    if isinstance(value, list):
        return ",".join(map(spelt, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if getattr(value, "microsecond", 0):
        return str(value).rstrip("0")
    return format(value, "f") if isinstance(value, Decimal) else str(value)


def expected(columns, rows=ROWS):
    def value(row, column):
        outer, _, member = column.partition(".")
        return (row[outer] or {}).get(member) if member else row[outer]

    return [[spelt(value(row, column)) for column in columns] for row in rows]


def cells(path, columns, *options, **run_options):
    """The rows as termsift reads them."""
    rows = table("predict", MODEL, path, "--keep", ",".join(columns), *options, **run_options)
    return [[cell or "" for cell in list(row.values())[-len(columns) :]] for row in rows]


def write_with_pyarrow():
    import pyarrow as pa
    import pyarrow.parquet as pq

    rows = pa.Table.from_pylist(ROWS)
    small = {"store_schema": False, "write_statistics": False}
    for codec in ["snappy", "gzip", "zstd", "lz4", "brotli"]:
        path = SAMPLES / f"{codec}.parquet"
        pq.write_table(rows.select(["text", "label"]), path, compression=codec, **small)
    small |= {"compression": "none", "write_batch_size": 9, "data_page_size": 1}
    pq.write_table(rows, SAMPLES / "pyarrow.parquet", dictionary_pagesize_limit=60, **small)
    encodings = {
        "text": "DELTA_BYTE_ARRAY",
        "label": "DELTA_LENGTH_BYTE_ARRAY",
        "number": "DELTA_BINARY_PACKED",
        "real": "BYTE_STREAM_SPLIT",
        "flag": "RLE",
        "price": "DELTA_BYTE_ARRAY",
        "day": "DELTA_BINARY_PACKED",
    }
    small |= {"data_page_version": "2.0", "use_dictionary": False, "column_encoding": encodings}
    pq.write_table(rows, SAMPLES / "pyarrow-v2.parquet", **small)
    return rows


def write_with_datasets():
    from datasets import ClassLabel, Dataset, List

    names = ClassLabel(names=CLASSES)
    rows = [
        {
            "text": row["text"],
            "label": CLASSES.index(row["label"]) if row["label"] else -1,
            "tags": row["tags"] and [CLASSES.index(tag) for tag in row["tags"]],
            "number": row["number"],
        }
        for row in ROWS
    ]
    data = Dataset.from_list(rows).cast_column("label", names).cast_column("tags", List(names))
    data.to_parquet(SAMPLES / "datasets.parquet")


def write_with_spark(scratch):
    from pyspark.sql import SparkSession

    spark = SparkSession.builder.master("local[1]").config("spark.sql.session.timeZone", "UTC")
    spark = spark.getOrCreate()
    frame = spark.read.parquet(str(SAMPLES / "pyarrow.parquet"))
    frame = frame.withColumn("moment", frame.moment.cast("timestamp"))

    def write(name, writer):
        writer.parquet(str(scratch), mode="overwrite")
        for part in scratch.rglob("part-*.parquet"):
            folder = part.parent.relative_to(scratch)
            path = SAMPLES / name / folder / "part-0.parquet" if folder.name else SAMPLES / name
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(part, path)

    write("spark.parquet", frame.write)
    write("spark-parts", frame.select("text", "label").write.partitionBy("label"))
    spark.conf.set("spark.sql.parquet.writeLegacyFormat", "true")
    legacy = frame.write.option("compression", "lz4").option("parquet.writer.version", "v2")
    write("spark-legacy.parquet", legacy)


def write_all():
    import duckdb
    import fastparquet

    shutil.rmtree(SAMPLES, ignore_errors=True)
    SAMPLES.mkdir()
    rows = write_with_pyarrow()
    duckdb.from_arrow(rows).write_parquet(str(SAMPLES / "duckdb.parquet"))
    frame = rows.select(FLAT).to_pandas().convert_dtypes().astype({"label": "category"})
    fastparquet.write(str(SAMPLES / "fastparquet.parquet"), frame, row_group_offsets=[0, 15])
    write_with_datasets()
    with tempfile.TemporaryDirectory() as scratch:
        write_with_spark(Path(scratch))


if __name__ == "__main__":
    write_all()

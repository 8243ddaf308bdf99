"""`termsift select` on the same rows in each format: long texts, and many short ones."""

import json
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from xml.sax.saxutils import escape

from bench import corpora
from bench.corpora import Rows
from bench.measure import TERMSIFT, check_at_most, measure_in_turns

Writer = Callable[[Path, Rows], None]


def copies(rows: Rows, times: int) -> Rows:
    """Spaces tell them apart, or Polars would store each text once."""
    return [(label, text + " " * copy) for copy in range(times) for label, text in rows]


def long_texts() -> Rows:
    return copies(corpora.newsgroups(), 5)


def short_texts() -> Rows:
    """A million lines of the posts: about as many rows as a sheet holds."""
    posts = corpora.newsgroups()
    lines = [(label, line) for label, text in posts for line in text.split("\n") if len(line) > 20]
    return copies(lines, 2)[:1_000_000]


def pandas_writer(**options: object) -> Writer:
    def write(path: Path, rows: Rows) -> None:
        import pandas as pd

        pd.DataFrame(rows, columns=["label", "text"]).to_parquet(path, **options)

    return write


def write_polars(path: Path, rows: Rows) -> None:
    import polars as pl

    pl.DataFrame(rows, schema=["label", "text"], orient="row").write_parquet(path)


def as_objects(rows: Rows) -> list[str]:
    return [json.dumps({"label": label, "text": text}) for label, text in rows]


def write_jsonl(path: Path, rows: Rows) -> None:
    path.write_text("\n".join(as_objects(rows)) + "\n")


def write_json(path: Path, rows: Rows) -> None:
    path.write_text("[" + ", ".join(as_objects(rows)) + "]")


def write_xlsx(path: Path, rows: Rows) -> None:
    """Only the parts that termsift needs, with inline strings."""

    def cell(text: str) -> str:
        text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", escape(text))
        return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'

    sheet = "".join(f"<row>{cell(a)}{cell(b)}</row>" for a, b in [("label", "text"), *rows])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", '<w><sheets><sheet name="rows" id="1"/></sheets></w>')
        book.writestr("xl/_rels/workbook.xml.rels", '<r><Relationship Id="1" Target="1.xml"/></r>')
        book.writestr("xl/1.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")


WRITERS: list[tuple[str, str, Writer]] = [
    ("CSV", ".csv", corpora.write_csv),
    ("Parquet, pandas (snappy)", "-pandas.parquet", pandas_writer()),
    ("Parquet, uncompressed", "-plain.parquet", pandas_writer(compression="none")),
    ("Parquet, Polars (zstd)", "-polars.parquet", write_polars),
    ("Parquet, groups of 1,000 rows", "-groups.parquet", pandas_writer(row_group_size=1000)),
    ("JSON Lines", ".jsonl", write_jsonl),
    ("JSON array", ".json", write_json),
    ("xlsx", ".xlsx", write_xlsx),
]


def file_of(name: str, write: Writer, rows: Callable[[], Rows]) -> Path:
    return corpora.made(name, lambda path: write(path, rows()))


def compare(title: str, rows: Callable[[], Rows]) -> bool:
    print(
        f"\n{title + ' texts':32}{'MB':>6}{'seconds':>9}{'to CSV':>8}{'ns/byte':>9}{'peak MB':>9}"
    )
    seconds, per_byte = {}, {}
    paths = [file_of(f"formats-{title}{ending}", write, rows) for _, ending, write in WRITERS]
    costs = measure_in_turns([[TERMSIFT, "select", path] for path in paths])
    for (name, _, _), path, cost in zip(WRITERS, paths, costs, strict=True):
        size = path.stat().st_size
        seconds[name], per_byte[name] = cost.seconds, cost.seconds / size
        print(
            f"{name:32}{size / 1e6:6.0f}{cost.seconds:9.3f}{cost.seconds / seconds['CSV']:8.2f}"
            f"{per_byte[name] * 1e9:9.2f}{cost.megabytes:9.0f}",
            flush=True,
        )
    print()
    met = [
        check_at_most(f"{name}, times the time", seconds[name] / seconds["CSV"], 1)
        for name in seconds
        if name.startswith("Parquet")
    ]
    ratio = per_byte["JSON Lines"] / per_byte["CSV"]
    return check_at_most("JSON Lines, times the time for a byte", ratio, 1.3) and all(met)


def run() -> bool:
    return all([compare("long", long_texts), compare("short", short_texts)])

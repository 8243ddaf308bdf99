"""python -m bench.polars_counts CSV NGRAMS counts the documents of each term and class with Polars,
and prints the seconds that it took. It scores nothing, and counts neither tokens nor spellings."""

import sys
import time

import polars as pl


def count(path: str, with_pairs: bool) -> pl.DataFrame:
    words = pl.col("text").str.to_lowercase().str.extract_all(r"\w+")
    rows = pl.scan_csv(path).select("label", term=words)
    if with_pairs:
        pair = pl.element() + " " + pl.element().shift(-1)
        pairs = pl.col("term").list.eval(pair.drop_nulls())
        rows = rows.with_columns(pl.concat_list("term", pairs))
    distinct = rows.with_columns(pl.col("term").list.unique()).explode("term")
    return distinct.group_by("term", "label").len().collect(engine="streaming")


if __name__ == "__main__":
    start = time.perf_counter()
    count(sys.argv[1], sys.argv[2] == "2")
    print(time.perf_counter() - start)

"""Weights, groups and times of any type, word vectors and separate fields give the command's."""

import datetime
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from classifying import topical_rows, train
from demo import without_notes
from sklearn.base import clone
from support import write_csv

from termsift import TextClassifier

LABELS, TEXTS = map(list, zip(*topical_rows(0, 60)))
WEIGHTS = [[0, 0.125, 1, 1200.5][i % 4] for i in range(60)]
GROUPS = [i % 13 or None for i in range(60)]
STEPS = [i * 37 % 61 for i in range(60)]
DAYS = [datetime.date(2024, 1, 1) + datetime.timedelta(step) for step in STEPS]
MOMENTS = [datetime.datetime(2024, 1, 1) + datetime.timedelta(hours=step) for step in STEPS]
KEYWORDS = {"weight": "sample_weight", "group": "groups", "time": "times"}


pytestmark = pytest.mark.filterwarnings("ignore:there are (fewer|too few) documents")


def probabilities(model, texts=TEXTS):
    return model.predict_proba(texts).tolist()


@pytest.mark.parametrize(
    "option, values, column",
    [
        ("weight", WEIGHTS, pa.array(WEIGHTS, pa.float32())),
        ("weight", WEIGHTS, pa.array(map(Decimal, WEIGHTS), pa.decimal128(9, 3))),
        ("group", GROUPS, pa.array(GROUPS)),
        ("group", GROUPS, pa.array([g and str(g) for g in GROUPS]).dictionary_encode()),
        ("time", DAYS, pa.array(DAYS)),
        ("time", MOMENTS, pa.array(MOMENTS, pa.timestamp("ns"))),
        ("time", MOMENTS, pa.array(MOMENTS, pa.timestamp("ms", "Asia/Tokyo"))),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_typed_columns_of_parquet_and_of_frames(tmp_path, option, values, column):
    data = write_csv(tmp_path / "d.csv", zip(LABELS, TEXTS, values), ("label", "text", "more"))
    theirs = train(data, f"--{option} more", name="theirs")
    arrow = pa.table({"label": LABELS, "text": TEXTS, "more": column})
    pq.write_table(arrow, tmp_path / "d.parquet")
    assert train(tmp_path / "d.parquet", f"--{option} more").read_bytes() == theirs.read_bytes()
    expected = probabilities(TextClassifier.load(theirs))
    for frame in (arrow, arrow.to_pandas(), pl.from_arrow(arrow)):
        model = TextClassifier(text="text", label="label")
        assert probabilities(model.fit(frame, **{KEYWORDS[option]: frame["more"]})) == expected


def test_word_vectors(tmp_path):
    vectors = tmp_path / "v.txt"
    vectors.write_text("refund 1 0\nparcel 0 1\ncash 0.9 0.1\nbox 0.1 0.9\n")
    labels, texts = ["billing", "shipping"], ["refund", "parcel"]
    theirs = train(write_csv(tmp_path / "d.csv", zip(labels, texts)), "--word-vectors", vectors)
    TextClassifier(word_vectors=vectors).fit(texts, labels).save(tmp_path / "ours")
    assert without_notes(tmp_path / "ours") == theirs.read_bytes()
    vectors.unlink()
    loaded = TextClassifier.load(theirs)
    assert list(loaded.predict(["cash", "box"])) == labels
    assert list(clone(loaded).fit(texts, labels).predict(texts)) == labels


def test_separate_fields(tmp_path):
    frame = pd.DataFrame({"label": ["a", "b"], "asked": ["tea", "milk"], "got": ["milk", "tea"]})
    frame.to_csv(tmp_path / "d.csv", index=False)
    theirs = train(tmp_path / "d.csv", "--text asked,got --separate-fields")
    model = TextClassifier(text=["asked", "got"], label="label", separate_fields=True).fit(frame)
    loaded = TextClassifier.load(theirs)
    assert probabilities(model, frame) == probabilities(loaded, frame)
    assert loaded.separate_fields is True
    assert list(loaded.predict(frame[["got", "asked"]])) == ["a", "b"]

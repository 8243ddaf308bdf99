"""A whole data frame gives what the file of the same rows gives."""

import datetime as dt
import gc
import json
import pickle
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from demo import LABELS, TAGS, TEXTS
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from support import DEMO

import termsift
from termsift import DataError, TermsiftWarning, TermVectorizer, TextClassifier, UsageError, select

HALVES = [(" ".join(text.split()[:4]), " ".join(text.split()[4:])) for text in TEXTS]
CELLS = {
    "id": [f"m{row}" for row in range(len(TEXTS))],
    "subject": [subject for subject, _ in HALVES],
    "body": [body for _, body in HALVES],
    "queue": LABELS,
    "part": [row % 3 for row in range(len(TEXTS))],
}
FRAME = pd.DataFrame(CELLS)
BOTH = ["subject", "body"]
NAMED = {"text": BOTH, "label": "queue"}
RULES = "billing: refund OR invoice"


def unevenly_chunked(cells):
    cuts = enumerate(cells.values(), 1)
    return pa.table([pa.chunked_array([c[: 7 * n], c[7 * n :]]) for n, c in cuts], list(cells))


FRAMES = {
    "pandas": pd.DataFrame,
    "pandas objects": lambda cells: pd.DataFrame(cells, dtype=object),
    "pandas categories": lambda cells: pd.DataFrame(cells, dtype="category"),
    "pandas chunks": lambda cells: unevenly_chunked(cells).to_pandas(types_mapper=pd.ArrowDtype),
    "pandas index": lambda cells: pd.DataFrame(cells).set_index("id"),
    "polars": pl.DataFrame,
    "polars lazy": pl.LazyFrame,
    "polars slice": lambda cells: pl.DataFrame({n: c[:5] + c for n, c in cells.items()})[5:],
    "table": unevenly_chunked,
    "record batch": lambda cells: pa.record_batch({n: c[:5] + c for n, c in cells.items()})[5:],
    "reader": lambda cells: pa.table(cells).to_reader(1),
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("frames") / "rows.csv"
    FRAME.to_csv(path, index=False)
    return path


def spelt(frame, column="x"):
    """The cells of a column, as the library reads them."""
    return [row[column] for row in termsift.match(RULES, frame, text="text", keep=column)]


@pytest.mark.parametrize("make", FRAMES.values(), ids=FRAMES)
def test_each_kind_of_frame(make, file):
    options = {**NAMED, "where": ["part=0", "part=2"], "ngrams": 2}
    assert select(make(CELLS), **options) == select(file, **options)
    assert select(make(CELLS), LABELS, text=BOTH) == select(file, **NAMED)
    options = {"text": BOTH, "id": "id", "keep": ["part", "queue"]}
    assert termsift.search("card", make(CELLS), **options) == termsift.search(
        "card", file, **options
    )
    fitted = TermVectorizer(k=20, **NAMED).fit(make(CELLS))
    assert fitted.vocabulary_ == TermVectorizer(k=20).fit(TEXTS, LABELS).vocabulary_


@pytest.mark.parametrize(
    "job",
    [
        lambda data: termsift.compare(data, k=3, method=["chi2", "bns"], folds=2, **NAMED),
        lambda data: termsift.select_rules(data, k=2, **NAMED),
        lambda data: termsift.match(RULES, data, by_rule=True, **NAMED),
        lambda data: termsift.axioms_search(data, k=2, folds=2, degree=1, **NAMED),
        lambda data: select(data, sample=100, **NAMED),
    ],
)
def test_each_job(job, file):
    assert repr(job(FRAME)) == repr(job(file))


def test_usual_names_and_rows_numbered_from_0():
    frame = pd.DataFrame({"id": CELLS["id"], "Text": TEXTS, "label": LABELS})
    assert select(frame) == select(DEMO)
    assert termsift.search("late parcel", frame) == termsift.search("late parcel", TEXTS)
    assert termsift.match(RULES, frame) == termsift.match(RULES, TEXTS)


def test_a_class_may_be_given_as_a_boolean():
    frame = FRAME.assign(queue=FRAME.queue == "bug")
    assert select(frame, class_=True, **NAMED)[0].term == select(DEMO, class_="bug")[0].term


def test_many_batches_give_the_same_on_any_threads():
    table = pa.table({"text": TEXTS * 20, "label": LABELS * 20}).to_batches(777)
    expected = termsift.match(RULES, TEXTS * 20)
    for threads in (1, 3):
        assert termsift.match(RULES, pa.Table.from_batches(table), threads=threads) == expected


MOMENT = dt.datetime.fromisoformat("1969-07-20 20:17:40")
TYPES = [
    *[
        (kind(), ["é", "", "more than twelve bytes"], None)
        for kind in (pa.string, pa.large_string, pa.string_view)
    ],
    *[
        (kind(), [b"a", b"more than twelve bytes"], ["a", "more than twelve bytes"])
        for kind in (pa.binary, pa.large_binary, pa.binary_view)
    ],
    *[
        (pa.from_numpy_dtype(kind), [np.iinfo(kind).min, np.iinfo(kind).max], None)
        for kind in map(np.dtype, "bBhHiIqQ")
    ],
    (pa.float16(), [np.float16(x) for x in (-1.5, 3, "nan")], ["-1.5", "3", ""]),
    *[(kind(), [0.1, 2.0, np.nan], ["0.1", "2", ""]) for kind in (pa.float32, pa.float64)],
    (pa.bool_(), [True, False, True], ["true", "false", "true"]),
    *[
        (kind(7, 2), [Decimal("-12.50"), Decimal("0.07")], None)
        for kind in (pa.decimal32, pa.decimal64, pa.decimal128, pa.decimal256)
    ],
    *[(kind(), [MOMENT.date()], None) for kind in (pa.date32, pa.date64)],
    *[(pa.time32(unit), [MOMENT.time()], None) for unit in ("s", "ms")],
    *[(pa.time64(unit), [MOMENT.time()], None) for unit in ("us", "ns")],
    *[(pa.timestamp(unit), [MOMENT], None) for unit in ("s", "ms", "us", "ns")],
    (pa.null(), [None], [""]),
    (pa.dictionary(pa.uint8(), pa.string()), list(map(str, range(200))), None),
    *[
        (kind(pa.int8()), [[1, 2], [], [3]], ["1,2", "", "3"])
        for kind in (pa.list_, pa.large_list, pa.list_view, pa.large_list_view)
    ],
    (pa.list_(pa.string(), 2), [["a", "b"], ["c\0d", None]], ["a,b", "c d,"]),
    (pa.list_(pa.dictionary(pa.int32(), pa.string())), [["a", "b", "a"]], ["a,b,a"]),
]


@pytest.mark.parametrize("kind, values, expected", TYPES, ids=[str(row[0]) for row in TYPES])
def test_each_type_in_a_slice_with_a_missing_value(kind, values, expected):
    column = pa.array([values[-1]] * 9 + values + [None], kind)[9:]
    table = pa.table({"text": ["a"] * len(column), "x": column})
    assert spelt(table) == (expected or list(map(str, values))) + [""]


@pytest.mark.parametrize(
    "column, expected",
    [
        (pd.Series([-1, 2], dtype=">i2"), ["-1", "2"]),
        (pd.Series([2**64 - 1, None], dtype="UInt64"), [str(2**64 - 1), ""]),
        (pd.Series([0.1, None], dtype="float32"), ["0.1", ""]),
        (pd.Series([True, False]), ["true", "false"]),
        (pd.Series([None, False], dtype="boolean"), ["", "false"]),
        (pd.Series([MOMENT, None]), [str(MOMENT), ""]),
        (
            pd.Series([MOMENT, None]).dt.tz_localize("UTC").dt.tz_convert("+02:00"),
            [str(MOMENT), ""],
        ),
        (pd.Series([None, 5], dtype="category"), ["", "5"]),
        (pd.cut(pd.Series([1, 7]), [0, 5, 10]), ["(0, 5]", "(5, 10]"]),
        (pd.Series(["2024-01", None], dtype="period[M]"), ["2024-01", ""]),
        (pd.Series([0, 3], dtype="Sparse[int]"), ["0", "3"]),
        (pd.Series(["a", None], dtype="string[python]"), ["a", ""]),
        (
            pd.Series(["a", 42, 2.0, np.nan, pd.NA, pd.NaT, b"b", True, np.False_, MOMENT.date()]),
            ["a", "42", "2", "", "", "", "b", "true", "false", "1969-07-20"],
        ),
        (pd.Series([["a", 1], np.array(["b"]), "c", None, ()]), ["a,1", "b", "c", "", ""]),
    ],
    ids=lambda value: str(getattr(value, "dtype", "")),
)
def test_each_type_of_pandas(column, expected):
    assert spelt(pd.DataFrame({"text": "a", "x": column})) == expected


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_structs_and_lists(make):
    meta = [None] + [{"n": 1, "by": {"queue": label}} for label in LABELS]
    frame = make({"meta": meta, "a, b": ["x", *TEXTS], "tags": [None, *TAGS]})
    with pytest.warns(TermsiftWarning, match="the data frame, row 1\\b"):
        assert select(frame, text=["a, b"], label="meta.by.queue") == select(DEMO)
    with pytest.warns(TermsiftWarning, match="the data frame, row 1\\b"):
        assert select(frame, text="a, b", label="tags") == select(TEXTS, TAGS)
    assert select(frame[1:], text="a, b", label="meta.by.queue") == select(DEMO)


def test_the_class_names_of_hugging_face():
    classes = {"names": ["neg", "pos"], "_type": "ClassLabel"}
    note = json.dumps({"info": {"features": {"x": classes, "y": {"feature": classes}}}})
    cells = {"text": ["a"] * 3, "x": [1, -1, 0], "y": [[0, 1], [], [1]], "z": [1, -1, 0]}
    table = pa.table(cells, metadata={"other": "", "huggingface": note})
    assert spelt(table) == ["pos", "", "neg"]
    assert spelt(table, "y") == ["neg,pos", "", "pos"]
    assert spelt(table, "z") == ["1", "-1", "0"]


def test_the_classes_0_and_1_beside_a_frame_are_no_indicators():
    frame = pd.DataFrame({"text": ["aa", "aa", "bb"], "x": 1})
    y = np.array([[1, 1], [1, 1], [0, 0]])
    assert select(frame, y) == select(frame.text, y)


def test_a_score_against_other_labels_warns():
    with pytest.warns(TermsiftWarning, match="no label is among classes_"):
        assert TextClassifier().fit(TEXTS, LABELS).score(TEXTS, [7] * len(TEXTS)) == 0


def test_a_missing_struct_hides_its_members():
    members = [pa.array(["a", "b", "c", "d"])[1:]]
    struct = pa.StructArray.from_arrays(members, ["y"], mask=pa.array([False, True, False]))[1:]
    assert spelt(pa.table({"text": ["a", "b"], "x": struct}), "x.y") == ["", "d"]


@pytest.mark.parametrize(
    "frame, what",
    [
        (FRAME.assign(x=[object(), {}, "a"] * 200), "objects"),
        (FRAME.assign(x=[[object()]] * 600), "objects"),
        (pa.table({**CELLS, "x": [[[1]]] * 600}), "lists of lists"),
        (pa.table({**CELLS, "x": [[{"a": 1}]] * 600}), "nested structs"),
        (pl.DataFrame({**CELLS, "x": [dt.timedelta(1)] * 600}), "durations"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_column_matters_only_if_it_is_used(frame, what):
    assert select(frame, label="queue") == select(CELLS["body"], LABELS)
    with pytest.raises(DataError, match=f"the data frame: the column 'x' holds {what}"):
        select(frame, text="x", label="queue")


def test_a_number_is_a_name_if_a_column_has_it():
    frame = pd.DataFrame({0: LABELS, 1: TEXTS, 2: "x"})
    assert select(frame, text=1, label=0, where="2=x") == select(DEMO)
    assert select(FRAME, text=[2, 3], label=4) == select(DEMO)
    with pytest.raises(DataError, match="no column '1'"):
        TermVectorizer(text=1).fit(frame).transform(FRAME)


def test_a_suggestion_can_be_pasted(tmp_path):
    frame = pd.DataFrame({0: LABELS, 1: TEXTS, 2: ""})
    frame.to_csv(tmp_path / "d.csv", header=False, index=False)
    for data in (tmp_path / "d.csv", frame):
        with pytest.raises(DataError, match=r" \(try .*\)$") as caught:
            select(data)
        keywords = str(caught.value).rpartition(" (try ")[2]
        assert select(data, **eval("dict(" + keywords)) == select(DEMO)
    with pytest.raises(DataError, match=r" \(try text='1'\)$"):
        select(frame, LABELS)


def test_labels_in_columns_of_0_and_1_in_dicts_and_in_another_file(tmp_path):
    marks = pd.get_dummies(FRAME.queue)
    assert select(FRAME.join(marks), text=BOTH, label=marks.columns) == select(DEMO)
    cats = FRAME.assign(cats=(marks * 1).to_dict("records"))
    assert select(cats, text=BOTH, label="cats") == select(DEMO)
    (tmp_path / "text.txt").write_text("".join(" ".join(text.split()) + "\n" for text in TEXTS))
    (tmp_path / "labels.txt").write_text("\n".join(LABELS))
    assert select(tmp_path / "text.txt", labels=str(tmp_path / "labels.txt")) == select(DEMO)


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: select(FRAME, text="bdy", label="queue"), DataError, "no column 'bdy'.*'body'"),
        (lambda: select(FRAME, "queue"), UsageError, "label='queue'"),
        (lambda: select(FRAME, LABELS, label="queue"), UsageError, "either"),
        (lambda: select(FRAME, LABELS[1:]), DataError, "600 documents, but labels for 599"),
        (lambda: select(FRAME[:0], **NAMED), DataError, "no documents"),
        (lambda: select(pd.DataFrame()), DataError, "no columns"),
        (lambda: select({"train": FRAME}), UsageError, "one data frame"),
        (lambda: TextClassifier().fit(FRAME, LABELS), UsageError, "with text="),
        (lambda: TermVectorizer().fit(TEXTS).transform(FRAME), UsageError, "with text="),
        (lambda: TermVectorizer(text="body").fit(TEXTS), UsageError, "must be a data frame"),
        (lambda: TextClassifier(text="body", label="y").fit(FRAME), DataError, "no column 'y'"),
        (lambda: TextClassifier(text="body").fit(FRAME), UsageError, "requires y"),
    ],
)
def test_mistakes(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_stream_that_fails_and_one_that_ends_are_let_go():
    def batches(fails):
        yield pa.record_batch(CELLS)
        if fails:
            raise ValueError("the source is gone")

    schema = pa.record_batch(CELLS).schema
    gc.collect()
    before = pa.total_allocated_bytes()
    assert select(pa.RecordBatchReader.from_batches(schema, batches(False)), LABELS)
    with pytest.raises(termsift.FileError, match="the source is gone"):
        select(pa.RecordBatchReader.from_batches(schema, batches(True)), LABELS)
    gc.collect()
    assert pa.total_allocated_bytes() == before


def test_pandas_without_pyarrow():
    code = f"""if True:
        import sys
        sys.modules["pyarrow"] = None
        import pandas, termsift
        assert termsift.select(pandas.read_csv({str(DEMO)!r})) == termsift.select({str(DEMO)!r})"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_classifier_finds_its_columns_by_name():
    numbers = FRAME.assign(queue=pd.factorize(FRAME.queue)[0])
    model = pickle.loads(pickle.dumps(TextClassifier(text=[2, 3], label="queue").fit(numbers)))
    expected = TextClassifier().fit(TEXTS, numbers.queue)
    others = pl.DataFrame(CELLS).select("body", "id", "subject")
    assert model.predict(others).tolist() == expected.predict(TEXTS).tolist()
    assert model.predict(TEXTS).tolist() == expected.predict(TEXTS).tolist()
    assert model.predict_proba(others) == pytest.approx(expected.predict_proba(TEXTS), abs=0.05)
    assert model.predict_proba(others[:0]).shape == (0, 5)
    assert model.explain(others[:2])[-1].document == 1
    assert model.score(numbers) == expected.score(TEXTS, numbers.queue)
    unsure = numbers.assign(queue=numbers.queue.where(numbers.index >= 3))
    assert {row.document for row in model.suggest(unsure)} == {0, 1, 2}
    assert len(model.suggest(others)) == 20
    with pytest.raises(DataError, match="no column 'subject'"):
        model.predict(FRAME[["body"]])


def test_a_classifier_of_columns_of_0_and_1():
    names = ["shipping", "polite", "billing"]
    frame = FRAME.assign(**{name: [int(name in tags) for tags in TAGS] for name in names})
    model = TextClassifier(text="body", label=names).fit(frame)
    assert model.classes_.tolist() == names
    lists = [[tag for tag in tags if tag in names] for tags in TAGS]
    expected = TextClassifier().fit(frame.body, lists)
    marks = [[int(name in tags) for name in names] for tags in expected.predict(frame.body)]
    assert model.predict(frame).tolist() == marks
    score = expected.score(frame.body, lists)
    assert model.score(frame) == model.score(frame, frame[names]) == score


def test_a_loaded_classifier_remembers_its_columns(tmp_path):
    model = TextClassifier(**NAMED).fit(FRAME)
    model.save(tmp_path / "model")
    loaded = TextClassifier.load(tmp_path / "model")
    assert np.array_equal(loaded.predict_proba(FRAME), model.predict_proba(FRAME))
    assert np.array_equal(loaded.predict(FRAME["body"]), model.predict(CELLS["body"]))
    with pytest.raises(ValueError, match="no column 'subject'"):
        loaded.predict(FRAME[["body"]])


def test_1_and_1_point_0_are_one_class():
    y = [["1.0", "1"][row % 2] if label == "bug" else "0.0" for row, label in enumerate(LABELS)]
    with pytest.warns(TermsiftWarning, match="are read as one class, '1'"):
        model = TextClassifier().fit(TEXTS, y)
    assert model.classes_.tolist() == ["0.0", "1"]
    assert model.score(TEXTS, y) == model.score(TEXTS, [int(float(each)) for each in y]) > 0.95


def test_pipelines():
    vectorizer = TermVectorizer(text=BOTH, k=100)
    expected = cross_val_score(make_pipeline(TermVectorizer(k=100), LinearSVC()), TEXTS, LABELS)
    for first in (vectorizer, make_column_transformer((clone(vectorizer), BOTH))):
        scores = cross_val_score(make_pipeline(first, LinearSVC()), FRAME, LABELS)
        assert scores == pytest.approx(expected)
    assert vectorizer.fit(FRAME, LABELS).transform(FRAME[:0]).shape == (0, 100)
    assert cross_val_score(TextClassifier(**NAMED), FRAME, cv=2).min() > 0.6

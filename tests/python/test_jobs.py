"""select and compare, their inputs and their results."""

import logging
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from demo import LABELS, TAGS, TEXTS, as_dicts, flags
from support import DEMO, table, write_csv, write_jsonl

import termsift
from termsift._labels import class_name


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"k": 5, "method": "chi2", "class_": ["bug", "billing"], "min_df": 0.01},
        {"method": "greedy:f1", "stopwords": "smart", "ngrams": 2, "stem": "english"},
        {"method": "forward", "shared": True, "any_sign": True, "max_df": "20%"},
    ],
)
def test_select_is_the_commands(options):
    expected = table("select", DEMO, *flags(options))
    assert as_dicts(termsift.select(TEXTS, LABELS, **options)) == expected
    for path in (DEMO, str(DEMO), [DEMO]):
        assert as_dicts(termsift.select(path, **options)) == expected


def test_compare_is_the_commands():
    options = {"k": 5, "method": ["chi2", "bns"], "folds": 3}
    result = termsift.compare(TEXTS, LABELS, **options)
    rows = [{k: None if v != v else v for k, v in row.items()} for row in as_dicts(result)]
    assert rows == table("compare", DEMO, *flags(options))
    assert result[0].method in result.summary


def test_20_newsgroups(corpora):
    path = corpora / "20news-bydate.tar.gz"
    options = {"include": "*train*", "encoding": "latin1"}
    assert as_dicts(termsift.select(path, **options)) == table("select", path, *flags(options))


COLUMNS = {
    "tuple": tuple,
    "iterator": iter,
    "numpy": lambda cells: np.array(cells, object),
    "numpy column": lambda cells: np.array(cells, object)[:, None],
    "pandas": pd.Series,
    "pandas object": lambda cells: pd.Series(cells, dtype=object, index=range(len(cells), 0, -1)),
    "pandas python": lambda cells: pd.Series(cells, dtype="string[python]"),
    "pandas arrow": lambda cells: pd.Series(cells, dtype=pd.ArrowDtype(pa.string())),
    "pandas category": lambda cells: pd.Series(cells, dtype="category"),
    "pandas frame": lambda cells: pd.DataFrame({"only": cells}),
    "polars": pl.Series,
    "polars slice": lambda cells: pl.Series(["x"] * 3 + cells)[3:],
    "polars category": lambda cells: pl.Series(cells, dtype=pl.Categorical),
    "arrow slice": lambda cells: pa.array(["x"] * 11 + cells)[11:],
    "arrow large": lambda cells: pa.array(cells, pa.large_string()),
    "arrow views": lambda cells: pa.array(cells, pa.string_view()),
    "arrow chunks": lambda cells: pa.chunked_array([cells[:9], [], cells[9:]], pa.string()),
    "bytes": lambda cells: [cell and cell.encode() for cell in cells],
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_columns_with_missing_values_are_like_empty_cells(tmp_path, column):
    texts = [None, "größe 阴天", "twelve bytes", "", "unlabelled", *TEXTS[:60]]
    labels = ["bug", "é", "é", "bug", None, *LABELS[:60]]
    expected = table("select", write_csv(tmp_path / "d.csv", zip(labels, texts)))
    with pytest.warns(termsift.TermsiftWarning, match="label"):
        assert as_dicts(termsift.select(column(texts), column(labels))) == expected


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, " "])
def test_every_kind_of_missing_value(missing):
    with pytest.warns(termsift.TermsiftWarning) as caught:
        result = termsift.select(["xx", missing, "yy", "zz"], [1.0, 1.0, 2.0, missing])
    assert [(r.class_, r.term, r.class_size) for r in result] == [("1", "xx", 2), ("2", "yy", 1)]
    assert caught[0].filename == __file__


def test_arrow_columns_make_no_strings(monkeypatch):
    monkeypatch.delattr(termsift._native, "add_texts")
    for name in ("pandas arrow", "polars", "arrow slice", "arrow chunks"):
        assert termsift.select(COLUMNS[name](TEXTS), LABELS)


@pytest.mark.parametrize("column", [list, pd.Series, pl.Series, pa.array])
def test_lists_of_labels(tmp_path, column):
    expected = table("select", write_jsonl(tmp_path / "d.jsonl", zip(TAGS, TEXTS)))
    assert as_dicts(termsift.select(TEXTS, column(TAGS))) == expected


def test_class_names_are_the_librarys():
    odd = [chr(code) for code in [*range(1, 0x100), 0x1680, 0x180E, *range(0x2000, 0x2070)]]
    labels = [f"{c}e\u0301{i}{c}" for i, c in enumerate([*odd, "\u3000", "\ufeff"])]
    data = termsift._native.new_data()
    sets = tuple((label.encode(),) for label in labels)
    codes = np.arange(len(labels), dtype=np.int32)
    termsift._native.add_texts(data, [f"w{i}" for i in codes], (sets, codes), bytes)
    with pytest.warns(termsift.TermsiftWarning, match="quotes"):
        columns, _, _ = termsift._native.select(data, [])
    assert set(columns[0][2]) == set(map(class_name, labels))


def test_stop_words_as_a_list_or_a_file(tmp_path):
    (tmp_path / "stop.txt").write_text("refund\nMy\n")
    listed = termsift.select(DEMO, stopwords={"refund", "My"})
    assert listed == termsift.select(DEMO, stopwords=tmp_path / "stop.txt")
    assert not {"refund", "my"} & {row.term for row in listed}


def test_a_result_is_a_sequence_of_rows():
    result = termsift.select(DEMO, k=np.int64(2))
    assert len(result) == 10 and result[-1] == list(result)[9] == result[8:][1]
    assert (result[2].class_, result[2]["class"], result[2].rank) == ("billing", "billing", 1)
    assert result.to_pandas().to_dict("records") == as_dicts(result)
    assert pickle.loads(pickle.dumps(result)) == result
    assert "refund" in repr(result) and "65 more" in repr(termsift.select(DEMO))


def test_a_result_escapes_what_it_shows():
    result = termsift.select(["<i>", "y"], ["<b>&", "\x1b[2J"], tokenizer="whitespace")
    page = result._repr_html_()
    assert "&lt;b&gt;&amp;" in page and "<i>" not in page and "\x1b" not in page + repr(result)


@pytest.mark.parametrize(
    "arguments, options, kinds, words",
    [
        ([DEMO], {"min_dff": 2}, (termsift.UsageError, ValueError), "did you mean min_df"),
        ([DEMO], {"k": 0}, (termsift.UsageError,), "k"),
        ([DEMO], {"method": "chi3"}, (termsift.UsageError,), "chi2"),
        ([DEMO, LABELS], {}, (termsift.UsageError,), "label="),
        ([TEXTS], {}, (termsift.UsageError,), "need labels"),
        ([TEXTS, "label"], {}, (termsift.UsageError,), "not str"),
        ([np.array([TEXTS, TEXTS]).T, LABELS], {}, (termsift.UsageError,), "one column"),
        ([TEXTS, LABELS[1:]], {}, (termsift.DataError, ValueError), "600 documents"),
        ([pa.array(TEXTS), LABELS[1:]], {}, (termsift.DataError,), "600 documents"),
        ([["a", "b"], [1, 1]], {}, (termsift.DataError,), "two classes"),
        ([[["a"], ["b"]], [1, 2]], {}, (termsift.DataError,), "not list"),
        ([["a", "b"], ["x\0y", "x"]], {}, (termsift.DataError,), "NUL"),
        ([["a", "b"], np.array([[1, 2], [0, 1]])], {}, (termsift.DataError,), "only 0 and 1"),
        ([[], []], {}, (termsift.DataError,), "no documents"),
        (["absent.csv"], {}, (termsift.FileError, OSError), "absent.csv"),
        ([DEMO], {"max_memory": 1000}, (termsift.OutOfMemoryError, MemoryError), "memory"),
    ],
)
def test_errors(arguments, options, kinds, words):
    with pytest.raises(termsift.TermsiftError, match=words) as caught:
        termsift.select(*arguments, **options)
    assert all(isinstance(caught.value, kind) for kind in kinds)
    assert type(pickle.loads(pickle.dumps(caught.value))) is type(caught.value)


def test_a_lone_surrogate_is_an_invalid_byte():
    with pytest.warns(termsift.TermsiftWarning, match="UTF-8"):
        assert [row.term for row in termsift.select(["a\ud800b", "c"], [0, 1])] == ["a", "b", "c"]


def test_notices_are_only_logged(caplog, capfd):
    with caplog.at_level(logging.INFO, "termsift"):
        termsift.select(DEMO)
    assert "600 documents" in caplog.text and capfd.readouterr() == ("", "")


def test_parquet_also_comes_through_pandas(tmp_path):
    pd.read_csv(DEMO).to_parquet(tmp_path / "d.parquet")
    frame = pd.read_parquet(tmp_path / "d.parquet")
    assert termsift.select(frame.text, frame.label) == termsift.select(DEMO)


def test_a_result_makes_a_data_frame():
    result = termsift.select(TEXTS, LABELS, k=3)
    assert pd.DataFrame(result).equals(result.to_pandas())
    assert pl.DataFrame(list(result)).columns == list(result.columns)

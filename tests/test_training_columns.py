"""Weights, groups, times and separate fields, from the files and sheets that people have."""

import csv
import datetime
import io
import re

import openpyxl
import pytest
from classifying import said, topical_rows, train
from reading import put
from support import run, table, write_csv

ROWS = topical_rows(0, 60)
HEADER = ("label", "text", "more")
START = datetime.datetime(2024, 1, 1)


def with_column(path, values, rows=ROWS):
    return write_csv(path, [(*row, value) for row, value in zip(rows, values)], HEADER)


@pytest.mark.parametrize(
    "option, values",
    [
        ("--weight", [[0, 0.125, 1, 1200.5][i % 4] for i in range(60)]),
        ("--group", [i % 13 or None for i in range(60)]),
        ("--time", [START + datetime.timedelta(hours=i * 37 % 61 * 5) for i in range(60)]),
    ],
)
def test_a_workbook_gives_the_model_of_its_csv(tmp_path, option, values):
    book = openpyxl.Workbook()
    for cells in [HEADER, *((*row, value) for row, value in zip(ROWS, values))]:
        book.active.append(cells)
    book.save(tmp_path / "d.xlsx")
    data = with_column(tmp_path / "d.csv", values)
    expected = train(data, option, "more").read_bytes()
    assert train(tmp_path / "d.xlsx", option, "more").read_bytes() == expected
    assert train(data).read_bytes() != expected


@pytest.mark.parametrize("name, other", [("Zo\u00eb {}", "Zoe\u0308 {}"), ("{}", "{}.0")])
def test_a_group_may_be_spelt_in_two_ways(tmp_path, name, other):
    def model(*names):
        groups = [names[i % 2].format(i % 13) for i in range(60)]
        return train(with_column(tmp_path / "d.csv", groups), "--group more").read_bytes()

    assert model(name, other) == model(name, name)


def test_rows_of_weight_0_are_counted(tmp_path):
    data = with_column(tmp_path / "d.csv", [0, 1, 2] * 20)
    assert "left out 20 rows of weight 0" in said(data, "--weight=more")
    assert "every weight is 0" in said(with_column(data, [0] * 60), "--weight=more", status=1)


@pytest.mark.parametrize("option, held", [("--group", 40), ("--time", 10)])
def test_a_class_that_a_fold_never_saw_is_not_held_out(tmp_path, option, held):
    labels = "ab" * 20 + "c" * 20
    rows = [(label, f"{label} x{i} y{i} z{i}") for i, label in enumerate(labels)]
    data = with_column(tmp_path / "d.csv", [min(i, 40) for i in range(60)], rows)
    messages = said(data, option, "more", "--ngrams=1")
    assert re.search(r"leave out 20 documents whose class .*'c'", messages)
    assert f"on {held} held-out documents, accuracy 1.000" in messages


def test_groups_that_span_the_times_are_blamed_for_few_held_out(tmp_path):
    rows = [("ab"[i % 2], f"x{i} y{i}", i % 10 if i < 55 else i, i) for i in range(60)]
    data = write_csv(tmp_path / "d.csv", rows, ("label", "text", "who", "when"))
    messages = said(data, "--group=who", "--time=when")
    assert "leave out 25 documents with an earlier one in the same --group" in messages
    assert "on 5 held-out documents" in messages


def test_class_weight_finds_a_class_as_other_options_do(tmp_path):
    data = write_csv(tmp_path / "d.csv", [("caf\u00e9", "x"), ("tea", "y")] * 2)
    expected = train(data, "--class-weight caf\u00e9=3").read_bytes()
    assert train(data, "--class-weight cafe\u0301=3").read_bytes() == expected
    assert "did you mean 'tea'" in said(data, "--class-weight=Tea=2", status=1)
    assert "repeat it for each class" in said(data, "--class-weight=tea=2,caf\u00e9=3", status=2)


@pytest.mark.parametrize("second", ["got", "text"])
@pytest.mark.parametrize("apart", ["--separate-fields", ""])
def test_a_sheet_trains_like_the_rows_that_it_lists(tmp_path, second, apart):
    header = f"label,asked,{second}\n"
    known = header + "a,tea,milk\nb,milk,tea\n"
    options = f"--text asked,{second} --ngrams 1 {apart}"
    data = put(tmp_path / "d.csv", known)
    new = put(tmp_path / "new.csv", header + ",green tea,oat milk\n")
    names, cells = csv.reader(io.StringIO(run("suggest", train(data, options), new).stdout))
    sheet = write_csv(tmp_path / "sheet.csv", [[cells[0], "a", *cells[2:]]], names)
    ours = table("inspect", train(data, options, sheet))["weights"]
    whole = put(tmp_path / "whole.csv", known + "a,green tea,oat milk\n")
    assert ours == table("inspect", train(whole, options))["weights"]


def test_train_names_the_terms_that_it_chose(tmp_path):
    assert "chose" not in said(put(tmp_path / "d.svm", "1 1:1\n-1 2:1\n"), "--format=svmlight")
    many = [(f"c{i}", f"w{i} x") for i in range(10)]
    messages = said(write_csv(tmp_path / "d.csv", many), "--max-size=2900")
    assert "chose words and pairs: --ngrams 2 --cost" in messages


def test_a_test_shows_the_models_terms_and_no_nan(tmp_path):
    data = write_csv(tmp_path / "d.csv", ROWS)
    model = train(data)
    one_class = write_csv(tmp_path / "one.csv", ROWS[:1])
    page = tmp_path / "page.html"
    shown = run("test", model, one_class, "--output-format=table", "--report", page).stdout
    assert "auc" in shown and "nan" not in shown
    assert f"with {table('inspect', model)['terms']:,} terms" in page.read_text("utf-8")


@pytest.mark.parametrize("word, warns", [("a1", False), ("elsewhere", True)])
def test_vectors_of_other_words_get_a_warning(tmp_path, word, warns):
    vectors = put(tmp_path / "v.txt", f"{word} 1 0\nnowhere 0 1\n")
    messages = said(write_csv(tmp_path / "d.csv", ROWS), "--word-vectors", vectors)
    assert ("has none of the texts' words" in messages) == warns

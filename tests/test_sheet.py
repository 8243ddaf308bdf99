"""The workbook of suggest: what a person finds in it, and what train reads back."""

import json

import openpyxl
import pytest
from support import run, table, write_csv, write_jsonl

CLASSES = ["-1", "007", "10", "=SUM(1)", "Home, Garden", "[0, 5]", "[deleted]", 'say "hi"']
WORDS = ["minus", "bond", "ten", "sum", "home", "low", "gone", "hello"]
IDS = ["007", "9007199254740993123", "1e3", "=A1", "1-2", "x", "0", "2.50"]
FIRST = [(f"t{n}", c, f"{w} filler{n}") for c, w in zip(CLASSES, WORDS) for n in range(3)]
TRAIN = ("train", "--ngrams", 1, "--no-calibration")


@pytest.fixture(autouse=True)
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_csv("first.csv", FIRST, ("ticket", "queue", "said"))
    write_csv("pool.csv", [(i, f"{w} again") for i, w in zip(IDS, WORDS)], ("ticket", "said"))
    run(*TRAIN, "first.csv", "--text", "said", "--label", "queue", "-o", "m")
    run("suggest", "m", "pool.csv", "--id", "ticket", "-o", "next.xlsx")
    return openpyxl.load_workbook("next.xlsx").active


def fill_in(sheet, answers):
    """Returns the rows that got one."""
    for row, answer in enumerate(answers, 2):
        sheet.cell(row, 2, answer).data_type = "s"
    sheet.parent.save("next.xlsx")
    return [(label, text) for _, label, _, text in list(sheet.values)[1:] if label]


def model_of(*arguments):
    run(*TRAIN, *arguments, "-o", "second")
    return table("predict", "second", "pool.csv", "--text", "said", "--wide")


def offered(sheet):
    (rule,) = (rule for rule in sheet.data_validations.dataValidation if rule.type == "list")
    assert str(rule.sqref) == f"B2:B{sheet.max_row}" and rule.errorStyle == "information"
    name, cells = rule.formula1.split("!")
    assert sheet.parent[name].sheet_state == "hidden"
    assert {cell.data_type for (cell,) in sheet.parent[name][cells]} == {"s"}
    return [cell.value for (cell,) in sheet.parent[name][cells]]


def test_it_has_the_ids_the_guesses_and_the_classes(sheet):
    header, *rows = sheet.values
    assert header == ("document", "label", "guess", "text")
    assert set(rows) == {(i, None, c, f"{w} again") for i, c, w in zip(IDS, CLASSES, WORDS)}
    listed = table("suggest", "m", "pool.csv", "--id", "ticket")
    assert listed == [{"document": i, "label": "", "text": text} for i, _, _, text in rows]
    assert offered(sheet) == CLASSES


def test_thousands_of_classes_are_offered():
    write_csv("many.csv", [(n, f"word{n}") for n in range(2000)])
    run(*TRAIN, "many.csv", "--classifier", "knn", "-o", "m")
    run("suggest", "m", "pool.csv", "--text", "said", "-o", "next.xlsx")
    assert offered(openpyxl.load_workbook("next.xlsx").active) == list(map(str, range(2000)))


@pytest.mark.parametrize(
    "header, options",
    [
        (("id", "label", "text"), ""),
        (("ticket", "queue", "said"), "--text said --label queue --id ticket"),
        (("ticket", "queue", "document"), "--text document --label queue"),
        (("ticket", "queue", "said"), "--text 3 --label 2"),
        (FIRST[0], "--no-header --text 3 --label 2"),
    ],
)
def test_only_the_labels_are_read_beside_other_files(sheet, header, options):
    filled = fill_in(sheet, ["new", None, "=SUM(1)", "[0, 5]", "[deleted]", "Home, Garden"])
    write_csv("first.csv", FIRST[header == FIRST[0] :], header)
    write_csv("plain.csv", [row[1:] for row in FIRST] + filled)
    assert model_of("first.csv", "next.xlsx", *options.split()) == model_of("plain.csv")


@pytest.mark.parametrize("moves_columns", [False, True])
def test_several_labels_may_be_typed(tmp_path, sheet, moves_columns):
    filled = fill_in(sheet, ["a", "[a, b c]", '["1", "d, e"]', "b c"])
    if moves_columns:
        sheet.move_range("A1:A9", cols=5)
        sheet.parent.save("next.xlsx")
    labels = [["a"], ["a", "b c"], ["1", "d, e"], ["b c"]]
    write_jsonl(tmp_path / "plain.jsonl", zip(labels, (text for _, text in filled)))
    assert model_of("next.xlsx") == model_of("plain.jsonl")


def test_a_guess_of_several_labels_is_a_list(tmp_path):
    rows = [(["a, b", "c"], "bond ten"), (["c"], "sum"), (["d"], "home")] * 5
    run(*TRAIN, write_jsonl(tmp_path / "tags.jsonl", rows), "-o", "m")
    write_csv("pool.csv", [["bond ten"]], ["text"])
    run("suggest", "m", "pool.csv", "-o", "next.xlsx")
    guess = openpyxl.load_workbook("next.xlsx").active["C2"].value
    assert json.loads(guess) == [row["label"] for row in table("predict", "m", "pool.csv")]


def test_the_guess_is_never_the_label(sheet):
    assert "no labels" in run("train", "next.xlsx", "-o", "second", status=1).stderr
    for row in range(2, 10):
        sheet.cell(row, 3, "ab"[row % 2])
    sheet.delete_cols(2)
    sheet.parent.save("next.xlsx")
    assert "--label guess" not in run("train", "next.xlsx", "-o", "second", status=1).stderr


def test_the_ids_are_never_the_text(sheet):
    fill_in(sheet, ["a", "b"] * 4)
    sheet.delete_cols(4)
    sheet.parent.save("next.xlsx")
    assert "lost its column 'text'" in run("train", "next.xlsx", "-o", "second", status=1).stderr
    run(*TRAIN, "next.xlsx", "--text", "document", "-o", "second")


@pytest.mark.parametrize("more", [(), ("pool.csv", "--id", "ticket")])
def test_the_ids_last_into_the_next_round(sheet, more):
    fill_in(sheet, ["a", "b"])
    left = {row[0] for row in list(sheet.values)[3:]}
    assert {row["document"] for row in table("suggest", "m", "next.xlsx", *more)} == left


@pytest.mark.parametrize("name", ["fields.xlsx", "fields.csv"])
def test_a_blank_sheet_with_separate_fields_is_replaced(name):
    options = ("--text", "ticket,said", "--label", "queue", "--separate-fields")
    run(*TRAIN, "first.csv", *options, "-o", "m")
    for _ in range(2):
        run("suggest", "m", "pool.csv", "-o", name)
    if name.endswith("xlsx"):
        book = openpyxl.load_workbook(name)
        book.active["B2"] = "new"
        book.save(name)
        _, _, _, _, ticket, said = list(book.active.values)[1]
        write_csv("plain.csv", [*FIRST, (ticket, "new", said)], ("ticket", "queue", "said"))
        for model, files in (("a", ["first.csv", name]), ("b", ["plain.csv"])):
            run(*TRAIN, *files, *options, "-o", model)
        assert table("inspect", "a") == table("inspect", "b")
        assert "filled in" in run("suggest", "m", "pool.csv", "-o", name, status=2).stderr

"""A saved classifier loads with its labels and its parameters."""

import datetime
import enum
import json
import pickle
import uuid
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from classifying import topical_rows, train
from model_format import Reader, file_of, sections_of
from sklearn.base import clone
from stored import FOLDER
from support import DEMO, run, table, write_csv

import termsift
from termsift import DataError, TermsiftWarning, TextClassifier

LABELS, TEXTS = map(list, zip(*topical_rows(0, 60, "abc")))
NAMES = sorted(set(LABELS))
NUMBERS = [NAMES.index(label) for label in LABELS]
TREE = {NAMES[0]: "top", NAMES[1]: "top", NAMES[2]: None}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reloaded(model):
    model.save("m")
    return TextClassifier.load("m")


def same_answers(one, other, texts=TEXTS):
    return (one.predict_proba(texts) == other.predict_proba(texts)).all()


def test_many_numbers_keep_their_columns():
    y = np.arange(77).repeat(3)
    texts = [f"w{label} x{i % 5}" for i, label in enumerate(y)]
    loaded = reloaded(TextClassifier().fit(texts, y))
    assert loaded.classes_.tolist() == list(range(77))
    assert (loaded.predict_proba(texts).argmax(axis=1) == y).all()
    assert table("predict", "m", "-", stdin=b"w10")[0]["label"] == "10"


@pytest.mark.parametrize(
    "classes",
    [
        [-1, 2, 10],
        [1.0, 2.0, 10.0],
        [False, True],
        [" b", "a ", "e\u0301"],
        [b"x", b"y"],
        ["z", 2, 10],
        [2**70, 3],
        list(np.array([2, 10], np.int8)),
        [datetime.date(2024, 1, 2), datetime.date(2023, 5, 6)],
        [datetime.datetime(2024, 1, 2, 3), datetime.datetime(2023, 5, 6)],
        [Decimal("2.50"), Decimal(10)],
        [Fraction(1, 3), Fraction(1, 4)],
        [uuid.UUID(int=7), uuid.UUID(int=8)],
    ],
    ids=str,
)
def test_labels_keep_their_type_and_order(classes):
    model = TextClassifier(ngrams=1).fit(TEXTS, [classes[n % len(classes)] for n in NUMBERS])
    for loaded in (reloaded(model), reloaded(reloaded(model))):
        assert repr(loaded.classes_) == repr(model.classes_) and same_answers(loaded, model)
        assert repr(loaded.predict(TEXTS)) == repr(model.predict(TEXTS))


def test_a_label_that_no_file_can_hold_keeps_its_place():
    class Level(enum.Enum):
        LOW, HIGH = 1, 2

        def __lt__(self, other):
            return self.value < other.value

    model = TextClassifier().fit(TEXTS, [Level(1 + n % 2) for n in NUMBERS])
    with pytest.warns(TermsiftWarning, match="cannot hold a Level"):
        loaded = reloaded(model)
    assert list(loaded.classes_) == ["Level.LOW", "Level.HIGH"] and same_answers(loaded, model)


def test_labels_keep_their_form():
    matrix = np.array([[n == 0, False, n > 0, n == 2] for n in NUMBERS], int)
    for y in (matrix, [[n * 5] for n in NUMBERS], [[a, "all"] for a in LABELS]):
        model = TextClassifier().fit(TEXTS, y)
        assert repr(reloaded(model).predict(TEXTS)) == repr(model.predict(TEXTS))
    frame = pd.DataFrame({"body": TEXTS, "z": matrix[:, 0], "a": matrix[:, 2]})
    loaded = reloaded(TextClassifier(text="body", label=["z", "a"]).fit(frame))
    assert list(loaded.classes_) == ["z", "a"] and loaded.score(frame) > 0.9
    assert same_answers(clone(loaded).fit(frame), loaded, frame)


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"k": 9, "method": "chi2", "any_sign": True, "folds": 3, "stopwords": "english"},
        {"no_calibration": True, "stopwords": {"the", "a1"}, "char_ngrams": (2, 3)},
        {"classifier": "auto", "strip": ["html"], "max_df": 1.0, "seed": np.int64(5)},
        {"class_weight": {NAMES[0]: 2.5}, "reject_label": -1, "max_size": "6K"},
        {"hierarchy": TREE, "min_df": "2%"},
    ],
    ids=lambda parameters: ",".join(parameters),
)
def test_a_clone_refits_to_the_same_file(tmp_path, parameters):
    model = TextClassifier(**parameters).fit(TEXTS, LABELS)
    loaded = reloaded(model)
    assert loaded.get_params() == model.get_params()
    if "classifier" not in parameters:
        model.export_json("m.json")
        assert TextClassifier.import_json("m.json").get_params() == model.get_params()
    clone(loaded).set_params(threads=3).fit(TEXTS, LABELS).save("again")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "m").read_bytes()


def test_lists_outlive_their_files(tmp_path):
    stop = tmp_path / "stop"
    stop.write_text(TEXTS[0].split()[0])
    tree = write_csv(tmp_path / "tree.csv", TREE.items(), ("child", "parent"))
    model = TextClassifier(stopwords="stop", hierarchy=tree).fit(TEXTS, LABELS)
    stop.unlink(), tree.unlink()
    loaded = reloaded(model)
    assert loaded.stopwords == TEXTS[0].split()[:1] and loaded.hierarchy == TREE | {"top": None}
    assert same_answers(clone(loaded).fit(TEXTS, LABELS), model)


@pytest.mark.parametrize(
    "options",
    [
        "-k 6 --method chi2 --any-sign --folds 3 --stopword a1",
        "-k 6 --combine mean --smoothing 2 --min-class-df 2 --max-q 0.5 --no-calibration",
        "-k 6 --any-sign=false",
    ],
)
def test_so_does_a_clone_of_the_commands_model(tmp_path, options):
    loaded = TextClassifier.load(train(write_csv(tmp_path / "d.csv", zip(LABELS, TEXTS)), options))
    assert same_answers(clone(loaded).fit(TEXTS, LABELS), loaded)


@pytest.mark.parametrize(
    "options",
    ["", "-k 30", "-k 30 --stem english", "-k 30 --classifier logistic", "-k 30 --ngrams 2"],
)
def test_and_with_the_terms_that_the_command_chose(options):
    run("train", DEMO, "-o", "m", *options.split())
    loaded, frame = TextClassifier.load("m"), pd.read_csv(DEMO)
    again = clone(loaded).fit(frame.text, frame.label)
    assert same_answers(again, loaded, frame.text)
    assert list(again.get_feature_names_out()) == list(loaded.get_feature_names_out())


@pytest.mark.parametrize("name", ["a", " É, b ", 2, "", "Text"])
@pytest.mark.parametrize("more", [[], ["body"]])
def test_the_text_columns_are_still_needed(name, more):
    frame = pd.DataFrame({name: TEXTS, "body": TEXTS[::-1]})
    model = TextClassifier(text=[name, *more], ngrams=1).fit(frame, NUMBERS)
    model.export_json("m.json")
    for loaded in (model, reloaded(model), TextClassifier.import_json("m.json")):
        assert loaded.text == model.text
        assert (loaded.predict_proba(frame[["body", name]]) == model.predict_proba(frame)).all()
        with pytest.raises(termsift.TermsiftError, match="no column|not ''"):
            loaded.predict(frame[["body"]])


@pytest.mark.parametrize("text", [3, [3, 1], "c,a", ["c", 1]])
def test_positions_are_those_of_the_fit(text):
    frame = pd.DataFrame({"a": TEXTS[::-1], "b": LABELS, "c": TEXTS})
    model = TextClassifier(text=text, ngrams=2).fit(frame, NUMBERS)
    expected = model.predict_proba(frame.c if text == 3 else frame)
    assert (reloaded(model).predict_proba(frame[["c", "a", "b"]]) == expected).all()


def test_train_keeps_its_columns():
    frame = pd.DataFrame({"body": TEXTS[::-1], "a": TEXTS, "y": NUMBERS})
    frame.to_csv("d.csv", index=False)
    for source in (frame, "d.csv"):
        model = termsift.train(source, text="a", label="y", output="m")
        for one in (model, TextClassifier.load("m")):
            assert one.score(frame) == np.mean(one.predict(TEXTS).astype(int) == NUMBERS) > 0.9
            assert same_answers(clone(one).fit(frame), model)
            with pytest.raises(DataError, match="no column 'a'"):
                one.predict(frame[["body"]])


def test_an_edited_model_overrules_its_notes(tmp_path):
    frame = pd.DataFrame({"a": TEXTS, "y": NUMBERS})
    given = {"text": "a", "label": "y", "class_weight": {1: 2}, "reject_label": -1}
    TextClassifier(ngrams=1, stopwords=["my"], **given).fit(frame).save("m")
    run("export", "m", "-o", "m.json")
    content = json.loads((tmp_path / "m.json").read_text())
    content["settings"] |= {"stopwords": ["card", "my"], "min_length": 2}
    content["origin"]["text_columns"] = ["b"]
    content["classes"]["7"] = content["classes"].pop("0")
    for term in content["terms"].values():
        term.get("weights", {}).pop("0", None)
    (tmp_path / "m.json").write_text(json.dumps(content))
    edited = TextClassifier.import_json("m.json")
    expected = given | {"stopwords": ["card", "my"], "min_length": 2, "text": ["b"]}
    for loaded in (edited, reloaded(edited)):
        assert {name: getattr(loaded, name) for name in expected} == expected
        assert loaded.classes_.tolist() == [-1, 1, 2, 7]


def test_the_notes_count_towards_max_size(tmp_path):
    y = [10**17 + i % 40 for i in range(400)]
    texts = [f"w{label % 40} x{i} y{i % 77}" for i, label in enumerate(y)]
    TextClassifier(max_size="4K", ngrams=1).fit(texts, y).save("m")
    assert 3500 < (tmp_path / "m").stat().st_size <= 4096


def test_a_released_pickle_saves_its_parameters():
    model = pickle.loads((FOLDER / "classifier.pickle").read_bytes())
    assert reloaded(model).get_params() == model.get_params()


def with_notes(path, notes):
    texts = [text.encode() for pair in notes.items() for text in pair]
    body = bytes([len(notes)]) + b"".join(bytes([len(text)]) + text for text in texts)
    path.write_bytes(file_of([*sections_of(path.read_bytes()), (b"meta", body)]))
    return path


def test_the_notes_of_other_programs_are_kept(tmp_path):
    path = train(write_csv(tmp_path / "d.csv", zip(NUMBERS, TEXTS)))
    labels = json.dumps({"form": "column", "labels": [2, 0, 1]})
    loaded = TextClassifier.load(with_notes(path, {"r.levels": "é", "python.labels": labels}))
    assert loaded.classes_.tolist() == [2, 0, 1]
    loaded.save("m")
    r = Reader(dict(sections_of((tmp_path / "m").read_bytes()))[b"meta"])
    assert {r.text(): r.text() for _ in range(r.number())}["r.levels"] == "é"
    assert run("inspect", "m").stdout == run("inspect", path).stdout


@pytest.mark.parametrize(
    "note", ["{", "[]", '{"form":"column","labels":[0,1]}', '{"form":"column","labels":[{"x":1}]}']
)
def test_notes_that_do_not_fit_are_passed_over(tmp_path, note):
    path = train(write_csv(tmp_path / "d.csv", zip(NUMBERS, TEXTS)))
    with pytest.warns(TermsiftWarning, match="do not fit"):
        loaded = TextClassifier.load(with_notes(path, {"python.labels": note}))
    assert list(loaded.classes_) == ["0", "1", "2"]

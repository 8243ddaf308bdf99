"""Python has every job of the command, and each takes every option that --help-all lists."""

import inspect
import re
from functools import partial

import pandas as pd
import pytest
from demo import LABELS, TEXTS
from support import DEMO, run, table

import termsift
from termsift import TextClassifier, _native

MODEL = TextClassifier(k=20).fit(TEXTS, LABELS)

# Each job of the command: the extension's function, and a call that lacks only options.
JOBS = {
    "select": ("select", partial(termsift.select, DEMO)),
    "compare": ("compare", partial(termsift.compare, DEMO)),
    "audit": ("audit", partial(termsift.audit, DEMO)),
    "train": ("train", partial(termsift.train, DEMO)),
    "test": ("test", partial(MODEL.test, DEMO)),
    "predict": ("predict", partial(termsift.predict, MODEL, DEMO)),
    "inspect": ("inspect", MODEL.inspect),
    "export": ("export_model", partial(MODEL.export_json, "out")),
    "import": ("import_model", partial(TextClassifier.import_json, "in")),
    "match": ("match", partial(termsift.match, "a: refund", DEMO)),
    "search": ("search", partial(termsift.search, "refund", DEMO)),
    "kwic": ("kwic", partial(termsift.kwic, "refund", DEMO)),
    "suggest": ("suggest", partial(MODEL.suggest, DEMO)),
    "count": ("count", partial(termsift.count, DEMO, output="out")),
    "vectorize": ("vectorize", partial(termsift.vectorize, DEMO, output="out")),
    "methods": ("methods", termsift.methods),
    "axioms check": ("axioms_check", partial(termsift.axioms_check, "chi2")),
    "axioms taylor": ("axioms_taylor", partial(termsift.axioms_taylor, "chi2")),
    "axioms vertices": ("axioms_vertices", termsift.axioms_vertices),
    "axioms search": ("axioms_search", partial(termsift.axioms_search, DEMO)),
}
# What Python has in another form.
OTHERWISE = {
    ("train", "output"),  # the classifier saves itself, as test_train_and_predict shows
    ("import", "output"),
    ("export", "output"),  # the first argument
    ("train", "output-format"),  # of the table that is trials_
}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def commands(*above):
    names = re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", run(*above, "--help-all").stdout)
    for name in names:
        yield from list(commands(*above, name)) or [" ".join([*above, name])]


def options_of(command):
    shown = run(*command.split(), "--help-all").stdout
    return set(re.findall(r"(?m)^  (?:-[a-z], )?--?([a-z][a-z0-9-]*)", shown)) - {
        "help",
        "help-all",
    }


def test_every_job_is_there():
    assert sorted(commands()) == sorted(JOBS)


class Arrived(Exception):
    pass


@pytest.mark.parametrize("command", JOBS)
def test_every_option_reaches_the_library(command, monkeypatch):
    def arrive(*arguments):
        raise Arrived(dict(arguments[-1]))

    function, call = JOBS[command]
    monkeypatch.setattr(_native, function, arrive)
    monkeypatch.setattr(_native, "check_output", lambda *_: None)
    options = options_of(command)
    assert {"output", "threads"} <= options
    for option in sorted(options - {name for job, name in OTHERWISE if job == command}):
        keyword = option.replace("-", "_") + "_" * (option in ("class", "lambda"))
        needed = {"title": {"report": "page"}, "output-format": {"output": "out"}}.get(option, {})
        with pytest.raises(Arrived) as caught:
            call(**{keyword: "value", **needed})
        assert caught.value.args[0].get(option.encode()) == b"value", option


def test_the_classifier_has_each_way_to_answer():
    """The options that predict has beyond those of every job that reads text."""
    by_method = {"explain": "explain", "scores": "decision_function", "wide": "predict_proba"}
    keywords = {*inspect.signature(MODEL.predict).parameters, *MODEL.get_params()}
    for option in options_of("predict") - options_of("search") - {"rule"}:  # rules= takes a text
        assert option.replace("-", "_") in keywords or hasattr(MODEL, by_method[option])


def test_methods():
    assert list(termsift.methods()) == table("methods")


def test_json_keeps_the_answers_labels_and_parameters():
    model = TextClassifier(ngrams=1, folds=3).fit(TEXTS, list(map(len, LABELS)))
    model.export_json("m.json")
    again = TextClassifier.import_json("m.json")
    assert again.get_params() == model.get_params()
    assert list(again.classes_) == list(model.classes_) == [3, 7, 8, 15]
    assert (again.predict_proba(TEXTS) == model.predict_proba(TEXTS)).all()


def test_count_and_vectorize(tmp_path):
    run("count", DEMO, "-o", "theirs", "--ngrams", 2)
    termsift.count(TEXTS, LABELS, output="ours", ngrams=2)
    assert termsift.select("ours") == termsift.select("theirs")
    run("vectorize", DEMO, "-o", "theirs.svm", "-k", 30)
    termsift.vectorize(TEXTS, LABELS, output="ours.svm", k=30)
    for ending in ("svm", "svm.terms", "svm.classes"):
        assert (tmp_path / f"ours.{ending}").read_text() == (
            tmp_path / f"theirs.{ending}"
        ).read_text()
    termsift.vectorize(["refund"], output="new.svm", lists="ours.svm")
    assert len((tmp_path / "new.svm").read_text().splitlines()) == 1


def test_train_and_predict():
    run("train", DEMO, "-o", "theirs", "--merge", "a=bug", "--merge", "b=billing,account", "-k", 20)
    model = termsift.train(
        DEMO, output="ours", merge={"a": "bug", "b": ["billing", "account"]}, k=20
    )
    expected = table("predict", "theirs", DEMO, "--wide", "--explain")
    assert model.k == 20 and list(model.classes_) == ["a", "b"]
    for each in (model, "ours"):
        assert list(termsift.predict(each, DEMO, wide=True, explain=True)) == expected
    with pytest.raises(termsift.UsageError, match="would replace"):
        termsift.predict("ours", DEMO, output="ours")


def test_they_keep_labels_and_take_a_frames_columns():
    frame = pd.DataFrame({"body": TEXTS, "kind": LABELS, "w": [1 + i % 3 for i in range(600)]})
    model = termsift.train(frame, text="body", label="kind", weight="w", ngrams=1)
    by_fit = TextClassifier(ngrams=1).fit(TEXTS, LABELS, frame.w)
    assert (model.predict_proba(frame) == by_fit.predict_proba(TEXTS)).all()
    numbered = termsift.train(TEXTS, list(map(len, LABELS)), ngrams=1)
    (row,) = termsift.predict(numbered, ["a refund"])
    assert (row.document, row.label) == (0, len("billing"))


def test_a_result_is_saved_as_by_the_command(tmp_path):
    run("select", DEMO, "-o", "theirs.csv")
    result = termsift.select(TEXTS, LABELS, output="ours.csv")
    assert (tmp_path / "ours.csv").read_text() == (tmp_path / "theirs.csv").read_text()
    (tmp_path / "ours.csv").unlink()
    assert "<iframe" in result._repr_html_() and not (tmp_path / "ours.csv").exists()
    rows = termsift.kwic("refund", TEXTS, output="rows", output_format="jsonl")
    assert list(pd.read_json("rows", lines=True).document) == [row.document for row in rows]
    assert termsift.select_rules(TEXTS, LABELS, output="r") == (tmp_path / "r").read_text()
    run("axioms", "vertices", "--grid", 2, "-o", "theirs.ine")
    termsift.axioms_vertices(grid=2, output="ours.ine")
    assert (tmp_path / "ours.ine").read_text() == (tmp_path / "theirs.ine").read_text()
    with pytest.raises(termsift.FileError):
        termsift.compare("no such data", output="absent/x.csv")

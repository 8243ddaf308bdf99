"""match, search, select_rules, and TextClassifier's rules and suggestions."""

import warnings

import pandas as pd
import polars as pl
import pytest
from demo import LABELS, TAGS, TEXTS, as_dicts
from support import DEMO, run, table

import termsift

RULES = "billing: refund! OR invoice\nbug: STEM(crash) OR error /s page\n"


def in_memory(rows):
    """The command's rows for the corpus, whose ids count from 1."""
    changed = [{**row, "document": int(row["document"]) - 1} for row in rows]
    return [{**row, "label": row["label"] or None} if "label" in row else row for row in changed]


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "r.rules").write_text(RULES)
    return tmp_path / "r.rules"


@pytest.mark.parametrize("column", [list, iter, pd.Series, pl.Series])
def test_match_and_search_are_the_commands(rules, column):
    expected = in_memory(table("match", rules, DEMO, "--top", 1))
    assert as_dicts(termsift.match(RULES, column(TEXTS), top=1)) == expected
    expected = in_memory(table("search", "late parcel", DEMO, "-n", 5, "--lambda", 0.8))
    assert as_dicts(termsift.search("late parcel", column(TEXTS), n=5, lambda_=0.8)) == expected


def test_rules_and_texts_may_be_paths(rules):
    assert termsift.match(rules, TEXTS) == termsift.match(str(rules), TEXTS)
    assert termsift.match(rules, TEXTS) == termsift.match("\ufeff" + RULES, TEXTS)
    assert termsift.match(RULES, DEMO)[0].document == "1"
    assert as_dicts(termsift.search("card", DEMO)) == table("search", "card", DEMO)
    assert len(termsift.match(RULES, [])) == 0


def test_each_rules_figures(rules):
    expected = table("match", rules, DEMO, "--by-rule")
    assert as_dicts(termsift.match(RULES, TEXTS, LABELS, by_rule=True)) == expected
    with pytest.raises(termsift.DataError, match="needs labels"):
        termsift.match(RULES, TEXTS, by_rule=True)


def test_bad_rules():
    with pytest.raises(termsift.DataError, match="line 2, column 6"):
        termsift.match("a: x\nb: y )", ["x"])
    with pytest.raises(termsift.FileError):
        termsift.match("missing.rules", ["x"])
    for wrong in ("", ["a: x"], "a: x\0"):
        with pytest.raises(ValueError):
            termsift.match(wrong, ["x"])


def test_select_rules_are_the_commands():
    done = run("select", DEMO, "--method", "greedy:f1", "-k", 5, "--output-format", "rules")
    assert termsift.select_rules(TEXTS, LABELS, k=5) == done.stdout


def test_rules_overrule_a_classifier(rules):
    texts = ["the parcel and courier crashed", "where is my parcel"]
    model = termsift.TextClassifier().fit(TEXTS, LABELS)
    assert list(model.predict(texts, rules=rules)) == ["bug", "shipping"]
    with pytest.warns(match="no class"):
        assert list(model.predict(texts, rules="legal: courier")) == ["legal", "shipping"]
    numbered = termsift.TextClassifier().fit(TEXTS, [int(label == "bug") for label in LABELS])
    assert numbered.predict(texts, rules="1: courier").tolist() == [1, 0]
    tagged = termsift.TextClassifier().fit(TEXTS, TAGS)
    assert tagged.predict(texts[1:], rules="polite: where") == [["polite", "shipping"]]


def test_suggest(tmp_path):
    model = termsift.TextClassifier().fit(TEXTS[:100], LABELS[:100])
    model.save(tmp_path / "m")
    expected = in_memory(table("suggest", tmp_path / "m", DEMO, "-n", 30))
    guesses = model.predict([TEXTS[row["document"]] for row in expected])
    expected = [{**row, "guess": guess} for row, guess in zip(expected, guesses)]
    assert as_dicts(model.suggest(TEXTS, n=30)) == expected
    known = {row["document"] for row in expected[:10]}
    labels = [label if i in known else None for i, label in enumerate(LABELS)]
    others = [text for i, text in enumerate(TEXTS) if i not in known]
    again = [row.text for row in model.suggest(TEXTS, labels)]
    assert len(again) == 20 and again == [row.text for row in model.suggest(others)]


@pytest.mark.parametrize("kind", ["list", "frame", "ids", "path"])
def test_a_saved_sheet_agrees_with_the_result(tmp_path, kind):
    model = termsift.TextClassifier(ngrams=1).fit(TEXTS[:100], LABELS[:100])
    frame = pd.DataFrame({"ticket": [f"{i:04}" for i in range(len(TEXTS))], "text": TEXTS})
    data = {"list": TEXTS, "path": DEMO}.get(kind, frame)
    labels = [*LABELS[:100], *[None] * (len(TEXTS) - 100)] if kind == "list" else None
    options = {"id": "ticket", "keep": "ticket"} if kind == "ids" else {}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "every document has a label")
        result = model.suggest(data, labels, output=tmp_path / "next.xlsx", **options)
        assert result == model.suggest(data, labels, **options)
    model.save(tmp_path / "m")
    saved = table("predict", tmp_path / "m", tmp_path / "next.xlsx", "--keep", "guess,text")
    assert [(row["document"], row["guess"], row["text"]) for row in saved] == [
        (str(row.document), row.guess, row.text) for row in result
    ]
    assert kind != "ids" or all(row.document == row.ticket for row in result)

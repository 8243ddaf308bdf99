"""export and import: the JSON is all of the model, edits take effect, and errors have places."""

import csv
import json
import math
import re

import json_scorer
import pytest
from support import DEMO, ROOT, run, table, write_csv, write_jsonl

GOLDEN = ROOT / "tests" / "golden"
TEXTS = ["my card was charged twice twice", "the parcle is layte", "app crashes on the card page"]
INTEREST = """{
  "weighting": "bnn",
  "classes": {"other": {}, "interest": {}},
  "terms": {
    "prime": {"weights": {"interest": 0.70}},
    "rate": {"weights": {"interest": 0.67}},
    "discount": {"weights": {"interest": 0.46}},
    "dlrs": {"weights": {"interest": -0.71}},
    "world": {"weights": {"interest": -0.35}}
  }
}
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("json")
    with DEMO.open(newline="", encoding="utf-8") as file:
        rows = [(row["label"], row["text"]) for row in csv.DictReader(file)][:200]
    write_csv(folder / "one.csv", rows)
    write_jsonl(folder / "many.jsonl", [([a, "long"] if b[70:] else [a], b) for a, b in rows])
    write_csv(folder / "tree.csv", [(f'{len(a) % 2}"/{a}', b) for a, b in rows])
    write_csv(
        folder / "parents.csv",
        sorted({(a, f"top{len(a) % 2}") for a, _ in rows}),
        ["child", "parent"],
    )
    write_csv(folder / "two.csv", [(a, b[:20], b[20:]) for a, b in rows], ["label", "s", "b"])
    write_csv(folder / "new.csv", [(t, t[:7], t[8:]) for t in TEXTS], ["text", "s", "b"])
    return folder


def exported(data, folder, options):
    run("train", *options.split(), "-o", folder / "m", cwd=data)
    run("export", folder / "m", "-o", folder / "m.json")
    return json.loads((folder / "m.json").read_text())


def imported(folder, text, status=0):
    (folder / "edited.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run("import", folder / "edited.json", "-o", folder / "edited", "--quiet", status=status)


def answers(model, *texts, options=()):
    return table(
        "predict", model, "-", "--scores", "--wide", *options, stdin="\n".join(texts).encode()
    )


SCORED = [
    "one.csv",
    "one.csv --max-size 25K --char-ngrams 3-4",
    "two.csv --text s,b --separate-fields",
    "one.csv --ngrams 3 --stopwords smart --weighting atc",
    "one.csv --classifier nb",
    "one.csv --classifier complement-nb",
    "one.csv --classifier bernoulli-nb",
    "one.csv --multiclass ovo --ngrams 1",
    "one.csv --class bug --against billing",
    "many.jsonl --ngrams 1",
    "many.jsonl --classifier nb",
    "many.jsonl --classifier extreme-svm --ngrams 1",
]


@pytest.mark.parametrize(
    "options",
    [
        *SCORED,
        "one.csv -k 30 --strip urls,html --reject-label other",
        "tree.csv --level-separator / --tokenizer letters --stopwords smart",
        "one.csv --hierarchy parents.csv --language turkish --min-length 3",
        "one.csv --class bug --against billing --classifier kernel-svm --kernel linear",
    ],
)
def test_the_json_is_all_of_the_model(data, tmp_path, options):
    model = exported(data, tmp_path, options)
    assert imported(tmp_path, (tmp_path / "m.json").read_text()).stderr == ""
    assert run("export", tmp_path / "edited").stdout == (tmp_path / "m.json").read_text()
    before, after = (
        table("predict", tmp_path / name, data / "new.csv", "--wide", "--explain")
        for name in ("m", "edited")
    )
    assert before == after
    if model["rounded"]:
        assert (tmp_path / "edited").stat().st_size < 1.05 * (tmp_path / "m").stat().st_size
    else:
        assert table("inspect", tmp_path / "edited") == table("inspect", tmp_path / "m")
    for row in before if options in SCORED else ():
        text = TEXTS[int(row["document"]) - 1]
        fields = (text[:7], text[8:]) if model["settings"]["fields"] else (text,)
        for name, p in json_scorer.probabilities(model, *fields).items():
            assert row[f"p_{name}"] == pytest.approx(p, rel=1e-4)


def test_the_textbook_classifier_for_interest(tmp_path):
    assert imported(tmp_path, INTEREST).stderr == ""
    rows = answers(tmp_path / "edited", "rate discount dlrs world", "Prime dlrs prime")
    assert [row["label"] for row in rows] == ["interest", "other"]
    logits = [math.log(row["p_interest"] / row["p_other"]) for row in rows]
    assert logits == pytest.approx([0.07, -0.01], abs=1e-6)


def test_a_deleted_line_strikes_the_term_out(data, tmp_path):
    exported(data, tmp_path, "one.csv --ngrams 1")
    assert (
        imported(tmp_path, re.sub(r' *"card":.*\n', "", (tmp_path / "m.json").read_text())).stderr
        == ""
    )
    without = answers(tmp_path / "m", "my was lost")
    assert (
        answers(tmp_path / "edited", "my card was lost")
        == without
        != answers(tmp_path / "m", "my card was lost")
    )


def test_with_pieces_it_takes_a_stop_word(data, tmp_path):
    model = exported(data, tmp_path, "one.csv")
    del model["terms"]["card"]
    assert '"stopwords"' in imported(tmp_path, json.dumps(model)).stderr
    model["settings"]["stopwords"].append("Card")
    assert imported(tmp_path, json.dumps(model)).stderr == ""
    assert answers(tmp_path / "edited", "my card was lost") == answers(
        tmp_path / "m", "my was lost"
    )


def test_a_word_added_to_a_model_of_two_classes_and_stems(data, tmp_path):
    model = exported(data, tmp_path, "one.csv --class bug --against billing -k 20 --stem english")
    model["terms"]["mortgages"] = {"weights": {"bug": 50}}
    assert "write 'mortgag' for 'mortgages'" in imported(tmp_path, json.dumps(model)).stderr
    model["terms"]["mortgag"] = model["terms"].pop("mortgages")
    assert imported(tmp_path, json.dumps(model)).stderr == ""
    labels = [answers(tmp_path / m, "refund my mortgages")[0]["label"] for m in ("m", "edited")]
    assert labels == ["billing", "bug"]


def test_an_edited_weight_of_a_rounded_model_keeps_its_digits(data, tmp_path):
    model = exported(data, tmp_path, "one.csv --ngrams 1 --max-size 8K")
    assert model["rounded"]
    model["terms"]["card"]["weights"] = {"bug": 0.7, "billing": -123.456}
    imported(tmp_path, json.dumps(model))
    weights = json.loads(run("export", tmp_path / "edited").stdout)["terms"]["card"]["weights"]
    assert weights == pytest.approx({"bug": 0.7, "billing": -123.456}, abs=123.456 / 2**23)


@pytest.mark.parametrize("term", ["Prime", "prime rate", "prime,", " prime"])
def test_a_term_that_cannot_occur_gets_a_warning(tmp_path, term):
    assert (
        f"line 5, column 5: no text gives the term '{term}'"
        in imported(tmp_path, INTEREST.replace("prime", term)).stderr
    )


@pytest.mark.parametrize(
    "old, new, place, cause",
    [
        ("0.67}},", "0.67}}", "7, column 5", "a comma"),
        ("0.67}},", "0.67},", "7, column 5", "a } is missing"),
        ("0.67}},", "0.67}}},", "7, column 5", "one too many"),
        ("-0.35}}", "-0.35}},", "9, column 46", "remove this comma"),
        ('"rate"', '"rate', "6, column", "a quote is missing"),
        ('"rate"', "'rate'", "6, column 5", "double quotes"),
        ('"rate"', "“rate”", "6, column 5", "not valid JSON"),
        ("0.67", "0,67", "6, column", "not valid JSON"),
        ("0.67", '"0.67"', "6, column 26", "a number, without quotes"),
        ("0.67", "NaN", "6, column 26", "a number"),
        ("0.67", "1e39", "6, column 26", "must lie from"),
        ("0.67", '0.67, "interest": 1', "6, column 44", "given twice"),
        ('"interest": 0.67', '"intrest": 0.67', "6, column 26", "did you mean 'interest'"),
        ('"rate": {"weights"', '"rate": {"wieghts"', "6, column 14", "did you mean 'weights'"),
        ('"rate"', '"prime"', "6, column 5", "given twice"),
        ('"rate"', '"a\\u0000"', "6, column 5", "u0000"),
        ('"rate": {', '"rate": {"factor": 2, ', "6, column 14", "a weighting with t"),
        ('"other": {}, ', "", "3, column 3", "two classes"),
        ('"bnn"', '"tfidf"', "2, column 3", "SMART"),
        ('"weighting": "bnn"', '"settings": {"stem": "klingon"}', "2, column 3", "klingon"),
        ('"weighting": "bnn"', '"parents": {"a": "b", "b": "a"}', "2, column 3", "cycle"),
        ('"weighting": "bnn"', '"termsift_model": 2, "new": 1', "2, column 3", "upgrade"),
        ("  }\n}\n", "", "9, column", "ends before"),
        ("  }\n}\n", "  }\n}\n{}", "12, column 1", "has ended"),
    ],
)
def test_bad_json_gets_its_place(tmp_path, old, new, place, cause):
    message = imported(tmp_path, INTEREST.replace(old, new), status=1).stderr
    assert f"edited.json, line {place}" in message and cause in message
    assert not (tmp_path / "edited").exists()


def test_files_as_editors_save_them(tmp_path):
    imported(tmp_path, INTEREST)
    clean = (tmp_path / "edited").read_bytes()
    for text in ("\ufeff" + INTEREST, "\n\n" + INTEREST.replace("\n", "\r\n").replace("  ", "\t")):
        imported(tmp_path, text)
        assert (tmp_path / "edited").read_bytes() == clean
    latin = INTEREST.replace("rate", "für").encode("latin-1")
    assert "line 6, column 7: this is not UTF-8" in imported(tmp_path, latin, status=1).stderr


def test_what_is_refused(tmp_path):
    assert "only a linear model" in run("export", GOLDEN / "version-2-knn.model", status=1).stderr
    model = GOLDEN / "version-2-linear.model"
    assert "not a JSON object" in run("import", model, "-o", tmp_path / "m", status=1).stderr
    source = tmp_path / "m.json"
    source.write_text(INTEREST)
    assert "would replace" in run("import", source, "-o", source, status=2).stderr
    cramped = run("import", source, "-o", tmp_path / "m", "--max-memory", "1K", status=1)
    assert cramped.stderr.endswith("--max-memory; raise that\n"), "it has no documents to sample"


@pytest.mark.parametrize("kind", ["linear", "bayes-multi-label"])
def test_stored_files_survive(tmp_path, kind):
    texts = (GOLDEN / "version-1-documents.txt").read_text().splitlines()
    model = GOLDEN / f"version-1-{kind}.model"
    imported(tmp_path, run("export", model).stdout)
    assert answers(tmp_path / "edited", *texts) == answers(model, *texts)
    imported(tmp_path, (GOLDEN / f"version-1-{kind}.json").read_text())
    assert answers(tmp_path / "edited", *texts) == answers(model, *texts)

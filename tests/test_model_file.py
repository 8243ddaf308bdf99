"""Model files against a second reader. test_models.c damages them at every byte."""

import csv
import gzip

import pytest
from classifying import (
    CLASSIFIERS,
    MULTI_LABEL_CLASSIFIERS,
    by_class,
    predict,
    topical_rows,
    train,
)
from count_format import seal
from model_format import Model, file_of, sections_of
from numpy.testing import assert_allclose
from reading import CSV, put
from support import ROOT, run, table, write_csv, write_jsonl

GOLDEN = ROOT / "tests" / "golden"
GOLDEN_MODELS = ["linear", "bayes-multi-label", "knn", "rbf"]


@pytest.fixture
def model(tmp_path):
    return train(put(tmp_path / "d.csv", CSV))


@pytest.mark.parametrize(
    "options, several",
    [
        *((name, False) for name in CLASSIFIERS),
        *((name, True) for name in MULTI_LABEL_CLASSIFIERS),
        ("svm --weighting bns --ngrams 2", False),
        ("svm --weighting atn -k 10 --method chi2", False),
    ],
)
def test_the_file_alone_gives_the_predictions(tmp_path, options, several):
    data = write_jsonl(tmp_path / "d.jsonl", topical_rows(0, 50, "abcde", several=several))
    path = train(data, f"--classifier {options}")
    texts = [text for _, text in topical_rows(1, 10, "abcde")] + ["", "unknown"]
    model = Model(path)
    rows = predict(path, "-", "--scores", "--top", 5, stdin="\n".join(texts).encode())
    assert len(rows) == 5 * len(texts)
    for row in rows:
        text, c = texts[int(row["document"]) - 1], model.classes.index(row["label"])
        assert row["score"] == pytest.approx(model.scores(text)[c], abs=1e-6)
        assert row["probability"] == pytest.approx(model.probabilities(text)[c], abs=1e-6)


def test_inspect_shows_what_the_file_holds(tmp_path):
    rows = topical_rows(0, 50)
    path = train(write_jsonl(tmp_path / "d.jsonl", rows), "--cost 0.25 --ngrams 2 --stem english")
    model, shown = Model(path), table("inspect", path, "--top", 4)
    assert (shown["classifier"], shown["documents"]) == (model.classifier, 50)
    assert shown["terms"] == len(model.terms) and model.options["cost"] == "0.25"
    assert {"cost": 0.25, "ngrams": 2, "stem": "english"}.items() <= shown["settings"].items()
    for c, row in enumerate(shown["classes"]):
        assert row["documents"] == sum(label == row["class"] for label, _ in rows)
        assert row["bias"] == model.biases[c]
        own = [(-r["weight"], r["term"]) for r in shown["weights"] if r["class"] == row["class"]]
        assert own == sorted(zip(-model.weights[:, c], model.terms))[:4]


def test_inspect_settles_ties_by_bytes(tmp_path):
    model = train(write_csv(tmp_path / "d.csv", [("a", "yy zz xx"), ("b", "qq")]), "--ngrams 1")
    assert [r["term"] for r in table("inspect", model, "--top", 2)["weights"]] == ["xx", "yy", "qq"]


def refusal(model, content):
    done = run("inspect", put(model, content), status=1)
    assert done.stdout == "" and model.name in done.stderr
    return done.stderr


def test_damage_is_named(model):
    content = model.read_bytes()
    assert "cut short or damaged" in refusal(model, content[:-1])
    assert "cut short or damaged" in refusal(model, content + b"\n")
    assert "damaged" in refusal(model, seal(content[:-8] + b"\0"))
    assert "not a model file" in refusal(model, b"")
    assert "named before the data" in refusal(model, CSV)


def test_a_newer_version_says_to_upgrade(model):
    assert "upgrade" in refusal(model, seal(model.read_bytes()[:8] + b"\3\0\0\0 anything"))


@pytest.mark.parametrize("place", range(5))
def test_an_unknown_section_is_passed_over_only_if_its_tag_allows(model, place):
    sections, expected = sections_of(model.read_bytes()), table("inspect", model)
    before, after = sections[:place], sections[place:]
    put(model, file_of([*before, (b"note", b"\xff anything"), *after]))
    assert table("inspect", model) == expected
    message = refusal(model, file_of([*before, (b"NOTE", b""), *after]))
    assert "'NOTE'" in message and "upgrade" in message


@pytest.mark.parametrize("order", ["012", "123", "0132", "01233", "00123", "3210", ""])
def test_each_section_comes_once_and_in_order(model, order):
    sections = sections_of(model.read_bytes())
    assert "damaged" in refusal(model, file_of([sections[int(i)] for i in order]))


def test_a_section_has_nothing_left_over(model):
    (tag, fields), *rest = sections_of(model.read_bytes())
    assert "damaged" in refusal(model, file_of([(tag, fields + b"\0"), *rest]))


def test_another_unicode_version_gets_a_warning(model):
    version = Model(model).settings.unicode_version.encode()
    put(model, seal(model.read_bytes()[:-8].replace(version, b"99" + version[2:], 1)))
    assert "warning" in run("inspect", model).stderr


def test_a_stemmer_that_this_build_lacks_is_named(tmp_path):
    data = put(tmp_path / "d.csv", CSV)
    model = train(data, "--stem english")
    put(model, seal(model.read_bytes()[:-8].replace(b"english", b"martian")))
    assert table("inspect", model)["settings"]["stem"] == "martian"
    assert "stemmed as 'martian'" in run("predict", model, data, status=1).stderr


def test_a_model_may_be_compressed_or_piped(model):
    packed = gzip.compress(model.read_bytes())
    expected = table("inspect", model)
    assert table("inspect", put(model.with_suffix(".gz"), packed)) == expected
    assert table("inspect", "-", stdin=packed) == expected


def test_a_model_is_not_data(model):
    assert "model" in run("select", model.rename(model.with_name("m")), status=(1, 2)).stderr


def test_a_full_disk_is_reported(model):
    assert (
        "cannot write" in run("train", model.parent / "d.csv", "-o", "/dev/full", status=1).stderr
    )


@pytest.mark.parametrize("name", GOLDEN_MODELS)
@pytest.mark.parametrize("version", [1, 2])
def test_every_version_stays_readable(version, name):
    path, data = GOLDEN / f"version-{version}-{name}.model", GOLDEN / "version-1-documents.txt"
    with open(GOLDEN / "version-1-predictions.csv", newline="") as file:
        expected = [row[1:] for row in csv.reader(file) if row[0] == name]
    found = [list(row.values()) for row in predict(path, data, "--scores")]
    assert [row[:2] for row in found] == [row[:2] for row in expected]
    assert_allclose([row[2:] for row in found], [[*map(float, row[2:])] for row in expected], 1e-6)
    scores = [Model(path).scores(text) for text in data.read_text().splitlines()]
    assert_allclose(by_class(path, data), scores, atol=1e-6)

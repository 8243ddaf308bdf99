"""Documents without a known term, and the threshold of --reject-label and --target-precision."""

import math
import random

import pytest
from classifying import label_sets, predict, topical_rows, train
from support import ROOT, run, table, write_csv, write_jsonl

ROWS = [
    (label, f"{day} {text}")
    for day in ["monday", "tuesday", "lunch", "the bus", "the gym", "my exam"]
    for label, text in [("billing", "refund please"), ("billing", "my card"), ("bug", "app crash")]
]
LINES = b"\nzzz qqq\n?!\napp crash\n"


def strangers(seed, count):
    """Texts about something else, with a word or two that the model knows."""
    rng = random.Random(seed)
    return [
        ("oos", f"{rng.choice('abc')}{rng.randrange(8)} w1 " + " ".join(words))
        for words in (["".join(rng.choices("qxzjkv", k=6)) for _ in range(4)] for _ in range(count))
    ]


def test_a_document_without_a_known_term_gets_the_prior(tmp_path):
    model = train(write_csv(tmp_path / "d.csv", ROWS))
    *unknown, known = predict(model, "-", "--explain", stdin=LINES)
    for row in unknown:
        assert (row["label"], row["explanation"], row["rival"]) == ("billing", "", "")
        assert row["probability"] == pytest.approx(2 / 3)
    assert (known["label"], known["rival"]) == ("bug", "billing")
    assert "no term of 3 documents" in run("predict", model, "-", "--quiet", stdin=LINES).stderr
    assert not run("predict", model, "-", "--quiet", stdin=b"crash\n").stderr
    dropped = predict(model, "-", "--abstain", 0, stdin=LINES)
    assert [row["label"] for row in dropped] == ["", "", "", "bug"]
    new = write_csv(tmp_path / "new.csv", [("billing", "zzz"), ("bug", "crash")])
    assert "no term of 1 document;" in run("test", model, new).stderr
    assert table("test", model, new, "--abstain", 0)["coverage"] == 0.5


def test_the_prior_of_several_labels(tmp_path):
    rows = topical_rows(0, 100, several=True)
    model = train(write_jsonl(tmp_path / "d.jsonl", rows))
    for row in predict(model, "-", "--top", 3, stdin=b"zzz\n"):
        share = sum(row["label"] in labels for labels, _ in rows) / len(rows)
        assert row["probability"] == pytest.approx(share)


def test_under_k_the_lack_of_terms_is_evidence(tmp_path):
    rows = [("spam", f"win w{i}") for i in range(30)] + [("ham", f"w{i} v{i}") for i in range(20)]
    model = train(write_csv(tmp_path / "d.csv", rows), "-k 1")
    assert predict(model, "-", stdin=b"hello\n")[0]["label"] == "ham"
    assert predict(model, "-", "--abstain", 0, stdin=b"hello\n")[0]["label"] == ""


def test_a_model_of_version_1_only_warns():
    model = ROOT / "tests/golden/version-1-linear.model"
    assert predict(model, "-", "--abstain", 0, stdin=b"zzz\n")[0]["label"]
    assert "no term of 1 document" in run("predict", model, "-", stdin=b"zzz\n").stderr


@pytest.mark.parametrize("examples", [0, 30])
def test_the_reject_label(tmp_path, examples):
    rows = topical_rows(0, 1000, signal=0.6) + strangers(0, examples)
    model = train(write_jsonl(tmp_path / "d.jsonl", rows), "--reject-label oos")
    rows = topical_rows(1, 1000, signal=0.6) + strangers(1, 100) + [("oos", "")]
    new = write_jsonl(tmp_path / "new.jsonl", rows)
    given = predict(model, new, "--scores")
    answers = [(row, truth) for row, (truth, _) in zip(given, rows) if row["label"] != "oos"]
    assert 920 <= sum(truth != "oos" for _, truth in answers) <= 980
    assert sum(truth == "oos" for _, truth in answers) <= 5
    rejected = [row["confidence"] for row in given if row["label"] == "oos"]
    highest = max(-math.inf if one is None else one for one in rejected)
    assert highest < min(row["confidence"] for row, _ in answers)

    page = tmp_path / "page.html"
    found = table("test", model, new, "--report", page)
    right = sum(row["label"] == truth for row, truth in answers)
    assert found["answered"] == len(answers)
    assert found["coverage"] == pytest.approx(len(answers) / len(rows))
    assert found["answer_accuracy"] == pytest.approx(right / len(answers))
    hits = sum(row["label"] == truth for row, (truth, _) in zip(given, rows))
    assert found["accuracy"] == pytest.approx(hits / len(rows))
    assert "unseen in training" not in run("test", model, new).stderr + page.read_text()
    assert '<div class="coverage">' in page.read_text()
    assert table("inspect", model)["settings"]["reject-label"] == "oos"


@pytest.mark.parametrize("several", [False, True])
def test_the_target_precision_holds_on_new_documents(tmp_path, several):
    data = write_jsonl(tmp_path / "d.jsonl", topical_rows(0, 2000, signal=0.4, several=several))
    new = write_jsonl(tmp_path / "new.jsonl", topical_rows(1, 3000, signal=0.4, several=several))
    model = train(data, "--target-precision 0.9")
    found = table("test", model, new)
    assert found["precision_at_1"] < 0.85 and 0.1 < found["coverage"] < 0.9
    assert found["answer_accuracy"] == pytest.approx(0.9, abs=0.03)
    assert "" in {row["label"] for row in predict(model, new)}
    assert "" not in {row["label"] for row in predict(model, new, "--top", 1)}


def test_a_threshold_has_the_same_bytes_whatever_the_threads_and_order(tmp_path):
    rows = topical_rows(0, 300) + strangers(0, 10)
    data = tmp_path / "d.jsonl"
    models = {
        train(write_jsonl(data, rows[::step]), f"--reject-label oos --threads {n}").read_bytes()
        for n, step in [(1, 1), (3, -1)]
    }
    assert len(models) == 1


@pytest.mark.parametrize(
    "options, status, words",
    [
        (["--reject-label", " "], 2, "needs a name"),
        (["--reject-label", "x", "--no-calibration"], 2, "held-out"),
        (["--target-precision", "95"], 2, "--target-precision"),
        (["--target-precision", "0.9"], 1, "no threshold reaches"),
        (["--reject-label", "x"], 0, "too few documents to set a threshold"),
    ],
)
def test_thresholds_that_cannot_be_set(tmp_path, options, status, words):
    data = write_csv(tmp_path / "d.csv", ROWS[:6])
    assert words in run("train", data, "-o", tmp_path / "m", *options, status=status).stderr


def test_a_multi_label_model_may_give_no_label(tmp_path):
    rows = [(["a"], "xx"), (["b"], "yy"), (["a", "b"], "xx yy"), ([], "zz")]
    data = write_jsonl(tmp_path / "d.jsonl", [(c, f"{x} w{i}") for i in range(9) for c, x in rows])
    model = tmp_path / "model"
    assert "--allow-no-label" in run("train", data, "-o", model).stderr
    new = write_jsonl(tmp_path / "new.jsonl", [*rows, (["a"], "zz")])
    assert all(label_sets(predict(model, new)))
    given = label_sets(predict(model, new, "--allow-no-label"))
    assert given == [{"a"}, {"b"}, {"a", "b"}, set(), set()]
    wrong = tmp_path / "wrong.csv"
    assert table("test", model, new, "--allow-no-label", "--errors", wrong)["accuracy"] == 0.8
    assert wrong.read_text().splitlines()[1].startswith("5,a,,a,")
    assert "--top" in run("predict", model, new, "--allow-no-label", "--top", 2, status=2).stderr
    model = train(write_jsonl(data, [("a", "xx"), ("b", "yy")]))
    assert "--abstain" in run("predict", model, new, "--allow-no-label", status=2).stderr

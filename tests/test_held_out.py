"""What `train` and `compare` hold out: copies, rare classes, groups and times; and weights."""

import json
import random
import re

import numpy as np
import pytest
from classifying import CLASSIFIERS, by_class, predict, said, topical_rows, train
from support import run, table, write_csv

WITHOUT_WEIGHTS = ("knn", "perceptron", "kernel-svm")


def claim(data, *options):
    return float(re.search(r"accuracy ([.\d]+) and macro-F1 [.\d]+", said(data, *options))[1])


def copies(data, *options):
    found = re.search(r"([,\d]+) documents? (is a copy|are copies)", said(data, *options))
    return int(found[1].replace(",", "")) if found else 0


def f1_on_unseen(data, *options):
    rows = table("compare", data, "--method=chi2", "-k", 300, "--noise-words=none", *options)
    return next(r for r in rows if (r["variant"], r["split"]) == ("plain", "test"))["f1_mean"]


def words(rng, count=10, vocabulary=3000):
    return [f"w{rng.randrange(vocabulary)}" for _ in range(count)]


def weak_rows(rng, count):
    """One word in twelve hints at the label, and is right three times in four."""
    labels = rng.choices("ab", k=count)
    hints = [a if rng.random() < 0.5 else rng.choice("ab") for a in labels]
    return [(a, " ".join([f"hint{h}", *words(rng, 11, 30000)])) for a, h in zip(labels, hints)]


def edited(rng, text):
    parts = text.split()
    at = rng.randrange(1, len(parts))
    parts[at : at + rng.randrange(2)] = words(rng, rng.randrange(2), 30000)
    return " ".join(parts)


@pytest.mark.parametrize("edits", [False, True])
@pytest.mark.heavy
@pytest.mark.slow
def test_every_row_twice(tmp_path, edits):
    rng = random.Random(0)
    rows = weak_rows(rng, 5000)
    again = [(label, edited(rng, text) if edits else text) for label, text in rows]
    data = write_csv(tmp_path / "d.csv", rows + again)
    assert copies(data) == 5000
    claimed = np.mean([claim(data, f"--seed={seed}") for seed in range(3)])
    fresh = write_csv(tmp_path / "t.csv", weak_rows(rng, 4000))
    accuracy = table("test", tmp_path / "model", fresh)["accuracy"]
    sureness = np.mean([row["probability"] for row in predict(tmp_path / "model", fresh)])
    assert [claimed, sureness] == pytest.approx([accuracy] * 2, abs=0.03)


def test_threads_find_near_copies_far_apart(tmp_path):
    """There are more texts than are compared in one batch."""
    rows = [("ab"[i % 2], " ".join(f"{c}{i}" for c in "pqrstu")) for i in range(9000)]
    data = write_csv(tmp_path / "d.csv", rows + [(a, text + " too") for a, text in rows])
    assert copies(data, "--threads=5", "--ngrams=1", "--classifier=nb") == 9000


def test_an_oversampled_class(tmp_path):
    rng = random.Random(0)
    common, rare = (
        [(name, " ".join(words(rng, 8, 300))) for _ in range(n)]
        for name, n in [("common", 50), ("rare", 10)]
    )
    data = write_csv(tmp_path / "d.csv", common + rare * 5)
    assert copies(data) == 40
    assert claim(data) < 0.6
    assert f1_on_unseen(data, "--class=rare") < 0.6


def test_minimal_pairs(tmp_path):
    subjects = ["monday", "tuesday", "lunch", "the bus", "the gym", "my exam"]
    rows = [(word, f"{subject} was {word}") for subject in subjects for word in ("great", "awful")]
    data = write_csv(tmp_path / "d.csv", rows)
    assert (copies(data), claim(data)) == (6, 1)


def test_a_chain_of_edits_is_not_one_family(tmp_path):
    rows = [("ab"[i % 2], " ".join(f"w{j}" for j in range(i, i + 20))) for i in range(400)]
    assert 200 < copies(write_csv(tmp_path / "d.csv", rows)) < 400 - 400 / 20


def test_what_is_no_copy(tmp_path):
    rng = random.Random(0)
    few_words = [("ab"[i % 2], " ".join(words(rng, 200, 8))) for i in range(60)]
    assert not copies(write_csv(tmp_path / "d.csv", few_words + [("a", "")] * 5))
    (tmp_path / "d.svm").write_text("".join(f"{i % 2} 1:{i + 1} 2:1 3:1\n" for i in range(30)))
    assert not copies(tmp_path / "d.svm")


def test_too_few_different_documents(tmp_path):
    data = write_csv(tmp_path / "d.csv", [("a", "xx"), ("b", "yy")] * 15)
    assert "the figures say nothing about new texts" in said(data)
    assert [row["label"] for row in predict(tmp_path / "model", data)] == ["a", "b"] * 15
    assert "copies are parted after all" in run("compare", data, "--method=chi2").stderr


@pytest.mark.parametrize("rare", ["a", "z"])
def test_a_rare_class(tmp_path, rare):
    def sample(name, seed):
        rng = random.Random(seed)
        rows = [("m", " ".join(words(rng, 5, 600))) for _ in range(12000)]
        rows += [(rare, " ".join(words(rng, 2, 600) + words(rng, 3, 25))) for _ in range(120)]
        return write_csv(tmp_path / name, rows)

    data, fresh = sample("d.csv", 0), sample("t.csv", 1)
    assert "on 12,120 held-out documents" in said(data)
    rows = predict(tmp_path / "model", fresh, "--wide")
    assert sum(row[f"p_{rare}"] for row in rows) == pytest.approx(120, rel=0.25)
    given = [row[f"p_{rare}"] for row in rows if row["label"] == rare]
    assert 0.25 <= min(given) < 0.5
    assert max(row[f"p_{rare}"] for row in rows if row["label"] != rare) <= min(given)


def authored(path):
    """Each author has one label and a habit, and there is nothing else to learn."""
    rng = random.Random(0)
    rows = [
        ("ab"[author % 2], " ".join([f"habit{author}"] * 2 + words(rng, 4)), f"author {author}")
        for author in range(30)
        for _ in range(rng.randrange(5, 20))
    ]
    return write_csv(path, rows, ("label", "text", "category"))


def test_groups(tmp_path):
    data = authored(tmp_path / "d.csv")
    assert claim(data, "--label=label") > 0.95 and claim(data, "--group=category") < 0.65
    assert f1_on_unseen(data, "--label=label") > f1_on_unseen(data, "--group=category") + 0.1


def test_a_stock_phrase_joins_no_groups(tmp_path):
    rng = random.Random(0)
    rows = [("ab"[i % 2], " ".join(words(rng)), i % 25) for i in range(100)]
    rows += [("a", "many thanks", i) for i in range(25)]
    data = write_csv(tmp_path / "d.csv", rows, ("label", "text", "by"))
    assert "on 100 held-out documents" in said(data, "--group=by")


def drifting(path, written=str):
    """Each day has its own words for the labels."""
    rng = random.Random(0)
    rows = [
        (
            label,
            " ".join([f"x{random.Random(label + str(day)).randrange(10**6)}"] * 2 + words(rng, 4)),
            written(day),
        )
        for day in range(1, 21)
        for label in "ab" * 5
    ]
    rng.shuffle(rows)
    return write_csv(path, rows, ("label", "text", "day"))


def test_times(tmp_path):
    data = drifting(tmp_path / "d.csv")
    assert claim(data) > 0.95 and claim(data, "--time=day") < 0.65
    assert f1_on_unseen(data) > f1_on_unseen(data, "--time=day") + 0.1
    assert "on 100 held-out documents" in said(data, "--time=day")
    expected = claim(data, "--time=day")
    for written in "2024-03-{:02}".format, "{:02}/03/2024".format:
        assert claim(drifting(data, written), "--time=day") == pytest.approx(expected, abs=0.1)


def test_folds_never_train_on_later_documents(tmp_path):
    """The words swap their meaning for the last tenth, which only that fold is tested on."""
    rng = random.Random(0)
    rows = [
        ("ab"[i % 2], " ".join(["xy"[(i + (i >= 180)) % 2]] * 3 + words(rng, 3, 10**6)), i)
        for i in range(200)
    ]
    assert claim(write_csv(tmp_path / "d.csv", rows, ("label", "text", "at")), "--time=at") == 0.8


# extreme-svm stops short of its optimum; test_many_classes.py tries its weights.
@pytest.mark.parametrize("classifier", [name for name in CLASSIFIERS if name != "extreme-svm"])
def test_a_weight_acts_as_repetition(tmp_path, classifier):
    rng = random.Random(0)
    rows = [(*row, rng.randrange(4)) for row in topical_rows(0, 60)]
    weighed = write_csv(tmp_path / "w.csv", rows, ("label", "text", "n"))
    options = f"--classifier {classifier} --no-calibration --ngrams 1"
    more = "--weight n --class-weight b=2"
    if classifier.startswith(WITHOUT_WEIGHTS):
        assert "takes no --weight" in said(weighed, *f"{options} {more}".split(), status=2)
        return
    if classifier.startswith(("svm", "logistic", "nbsvm")):
        options += " --cost 1 --tolerance 0.0001 --balance 0.5"
    if "bernoulli" not in classifier:
        options += " --weighting lnc"
    repeated = [(a, text) for a, text, n in rows for _ in range(n * (2 if a == "b" else 1))]
    expected = by_class(train(write_csv(tmp_path / "r.csv", repeated), options), weighed)
    found = by_class(train(weighed, f"{options} {more}"), weighed)
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_balanced_classes(tmp_path):
    rows = topical_rows(0, 80)
    data = write_csv(tmp_path / "d.csv", rows)
    sizes = {name: sum(a == name for a, _ in rows) for name in "abc"}
    by_hand = [f"--class-weight={name}={80 / (3 * size)}" for name, size in sizes.items()]
    expected = train(data, "", *by_hand).read_bytes()
    assert (
        train(data, "--class-weight balanced").read_bytes() == expected != train(data).read_bytes()
    )


def test_calibration_keeps_a_class_weight(tmp_path):
    data = write_csv(tmp_path / "d.csv", topical_rows(0, 400, "ab", signal=0.15))
    shares = [
        by_class(train(data, o), data, "probability")[:, 1].mean()
        for o in ("", "--class-weight b=9")
    ]
    assert shares[1] > shares[0] + 0.2


def test_held_out_figures_are_weighted(tmp_path):
    rng = random.Random(0)
    rows = [(a, " ".join([a] * 3 + words(rng, 3, 10**6)), 1) for a in "ab" * 45]
    rows += [("a", " ".join(["b"] * 3 + words(rng, 3, 10**6)), 0.5) for _ in range(4)]
    data = write_csv(tmp_path / "d.csv", rows, ("label", "text", "n"))
    assert claim(data, "--weight=n") == pytest.approx(90 / 92, abs=0.001)


@pytest.mark.parametrize(
    "option, value, message",
    [
        ("weight", "-1", "the weight '-1' is negative"),
        ("weight", "heavy", "the weight 'heavy' is not a number"),
        ("weight", "nan", "the weight 'nan' is not a number"),
        ("weight", "", "the weight is missing"),
        ("weight", "1e30", "above the limit"),
        ("time", "soon", "the time 'soon' is neither"),
        ("time", "03/04/2024", "--date-order"),
    ],
)
def test_a_bad_value_is_named_with_its_line(tmp_path, option, value, message):
    rows = [("a", "xx", 1), ("b", "yy", 2), ("", "unlabelled", ""), ("a", "zz", value)]
    data = write_csv(tmp_path / "d.csv", rows, ("label", "text", "n"))
    assert re.search(f"line 5: .*{message}", said(data, f"--{option}=n", status=1))


def test_bad_options(tmp_path):
    data = write_csv(tmp_path / "d.csv", [("a", "xx", 1), ("b", "yy", 1)], ("label", "text", "n"))
    assert "no column 'm' for --group" in said(data, "--group=m", status=1)
    assert "same --time" in said(data, "--time=n", status=1)
    assert "no class 'c'" in said(data, "--class-weight=c=2", status=1)
    for typed in "a", "a=0", "a=-1", "a=nan":
        assert "takes balanced, or NAME=W" in said(data, f"--class-weight={typed}", status=2)
    (tmp_path / "d.svm").write_text("1 1:1\n2 2:1\n")
    assert "no columns for --weight" in said(tmp_path / "d.svm", "--weight=n", status=2)


@pytest.mark.parametrize("options", ["--weight=n", "--weight=n --group=by", "--time=at"])
def test_same_bytes_in_any_order_and_format(tmp_path, options):
    rng = random.Random(0)
    header = "label", "text", "n", "by", "at"
    rows = [(*row, *rng.choices(range(1, 30), k=3)) for row in topical_rows(0, 100) * 2]
    expected = train(
        write_csv(tmp_path / "d.csv", rows, header), options, "--threads=1"
    ).read_bytes()
    rng.shuffle(rows)
    data = tmp_path / "d.jsonl"
    data.write_text("".join(json.dumps(dict(zip(header, row))) + "\n" for row in rows))
    assert train(data, options, "--threads=3").read_bytes() == expected


def test_labels_from_suggest(tmp_path):
    rows = topical_rows(0, 60)
    data = write_csv(tmp_path / "d.csv", [(*row, 2) for row in rows[:40]], ("label", "text", "n"))
    sheet = [(i, *row) for i, row in enumerate(rows[40:])] + [(20, "", "left empty")]
    sheet = write_csv(tmp_path / "sheet.csv", sheet, ("document", "label", "text"))
    assert "understate" not in said(data)
    assert re.search("20 labels came from suggest.*understate", said(data, sheet, "--weight=n"))

"""`forward`, against a plain version of its definition and on planted cases."""

import math
import random

import numpy as np
import pytest
from support import run, select, table, write_jsonl

RIDGE = 10
FORWARD = ("--method", "forward")


def corpus(seed, labels_of=lambda draw: [draw.choice("AABCD")], size=240, names="ABCD"):
    """Each class favours some of 60 words."""
    draw = random.Random(seed)
    words = [f"w{i:02}" for i in range(60)]
    favoured = {name: draw.sample(words, 8) for name in names}
    rows = []
    for _ in range(size):
        labels = labels_of(draw)
        text = draw.choices(words, [1 / (i + 3) for i in range(60)], k=draw.randint(2, 14))
        for label in labels:
            text += draw.choices(favoured[label], range(1, 9), k=draw.randint(0, 3))
        rows.append((labels, " ".join(text)))
    return rows


class Reference:
    """Dense, in doubles, and on margins where the library keeps residuals."""

    def __init__(self, rows, classes, any_sign=False):
        self.terms = sorted({word for _, text in rows for word in text.split()})
        counts = np.array([[text.split().count(term) for term in self.terms] for _, text in rows])
        has = counts > 0
        x = has * (1 + np.log(np.maximum(counts, 1)))
        x /= np.linalg.norm(x, axis=1, keepdims=True)
        x *= np.maximum(np.log(len(rows) / has.sum(0)), 1)
        self.x = x / np.sqrt(np.mean(x[has] ** 2))
        self.y = np.array([[name in labels for name in classes] for labels, _ in rows], float)
        self.admits = any_sign | (has.T @ self.y * len(rows) > np.outer(has.sum(0), self.y.sum(0)))
        self.any_sign = any_sign
        prior = self.y.mean(0)
        self.margins = np.tile(np.log(prior / (1 - prior)), (len(rows), 1))
        self.weights = {}

    def step(self, x, weights, ridge):
        p = 1 / (1 + np.exp(-self.margins))
        slope = x @ (self.y - p) - ridge * weights
        damping = abs(slope) * (x @ x) / x.sum() / 3
        return slope, slope / (x**2 @ (p * (1 - p)) + damping + ridge)

    def gains(self, j):
        slope, step = self.step(self.x[:, j], 0, RIDGE)
        return self.admits[j] * (self.any_sign | (slope > 0)) * slope * step / 2

    def improve(self, j):
        x = self.x[:, j]
        step = np.clip(self.step(x, self.weights[j], RIDGE)[1], -3 / x.max(), 3 / x.max())
        step = self.admits[j] * (step if self.any_sign else np.maximum(step, -self.weights[j]))
        self.weights[j] = self.weights[j] + step
        self.margins += np.outer(x, step)

    def add(self, j):
        self.weights[j] = 0
        self.improve(j)
        self.improve(j)

    def refit(self):
        step = self.step(np.ones(len(self.y)), 0, 0)[1]
        self.margins += step * (abs(step) >= 0.02)
        for j in self.weights:
            self.improve(j)


def check_list(found, rows, classes, any_sign=False):
    model = Reference(rows, classes, any_sign)
    round_end = latest = 0
    least = np.full(len(model.terms), np.inf)  # no stale gain is lower
    for place, row in enumerate(found):
        if starts_round := place == round_end:
            model.refit()
            round_end += max(place // 4, 4)
        fresh = np.array([np.linalg.norm(model.gains(j)) for j in range(len(least))])
        fresh[list(model.weights)] = 0
        least = np.minimum(least, fresh)
        known = np.where(starts_round & (least >= latest / 2), fresh, least)
        j = model.terms.index(row["term"])
        gains = model.gains(j)
        assert row["score"] == pytest.approx(np.linalg.norm(gains), rel=2e-3)
        assert row["score"] >= 0.975 * known.max()
        latest = row["score"]
        if not any_sign:
            assert row["class"] == classes[gains.argmax()]
        model.add(j)


LABELLINGS = {
    "two": lambda draw: [draw.choice("AAB")],
    "four": lambda draw: [draw.choice("AABCD")],
    "several or none": lambda draw: draw.sample("ABCD", draw.randint(0, 2)),
}


@pytest.mark.parametrize("labelling", LABELLINGS)
@pytest.mark.parametrize("any_sign", [False, True])
def test_a_shared_list_follows_the_definition(tmp_path, labelling, any_sign):
    rows = corpus(1, LABELLINGS[labelling])
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    found = select(path, *FORWARD, "--shared", "-k", 26, *["--any-sign"] * any_sign)
    assert len(found) == 26
    check_list(found, rows, sorted({name for labels, _ in rows for name in labels}), any_sign)


@pytest.mark.parametrize("any_sign", [False, True])
def test_classes_in_several_blocks_follow_the_definition(tmp_path, any_sign):
    names = "ABCDEFGHIJKLMNOPQRS"
    rows = corpus(9, lambda draw: draw.sample(names, draw.randint(1, 2)), 600, names)
    arguments = (write_jsonl(tmp_path / "a.jsonl", rows), *FORWARD, "--shared", "-k", 26)
    arguments += ("--any-sign",) * any_sign
    found = select(*arguments)
    assert len(found) == 26
    check_list(found, rows, names, any_sign)
    assert select(*arguments, env={"TERMSIFT_SIMD": "scalar"}) == found


@pytest.mark.parametrize("options", [(), ("--any-sign",), ("--shared",)])
def test_one_class_follows_the_definition(tmp_path, options):
    rows = corpus(2)
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    found = select(path, *FORWARD, "--class", "B", "-k", 12, *options)
    assert len(found) == 12
    check_list(found, rows, ["B"], "--any-sign" in options)


def test_the_gain_is_near_that_of_an_exact_fit(tmp_path):
    rows = corpus(3)
    first = select(write_jsonl(tmp_path / "a.jsonl", rows), *FORWARD, "--class", "A", "-k", 1)[0]
    model = Reference(rows, ["A"])
    x = model.x[:, [model.terms.index(first["term"])]]
    weights = np.linspace(0, 3, 3001)
    margins = model.margins + x * weights
    fit = (model.y * margins - np.logaddexp(0, margins)).sum(0) - RIDGE * weights**2 / 2
    assert 0.7 < first["score"] / (fit.max() - fit[0]) < 1.1


@pytest.mark.parametrize("options", [("--shared",), ("--class", "A")])
def test_copies_of_a_term_wait_for_terms_that_add_something(tmp_path, options):
    rows = [("A", "copy1 copy2 copy3 all")] * 300 + [("A", "other all")] * 120
    path = write_jsonl(tmp_path / "a.jsonl", rows + [("B", "all")] * 900)

    def terms(method):
        return {row["term"] for row in select(path, "--method", method, "-k", 2, *options)}

    assert terms("info-gain") == {"copy1", "copy2"}
    assert terms("forward") == {"copy1", "other"}


@pytest.mark.parametrize("options", [("--shared",), ()])
def test_threads_and_the_order_of_rows_change_nothing(tmp_path, options):
    draw = random.Random(4)
    rows = [(a, f"{b} r{draw.randrange(3000)}") for a, b in corpus(4, size=3000)]
    results = []
    for threads in (1, 2, 5):
        path = write_jsonl(tmp_path / "a.jsonl", rows)
        results.append(select(path, *FORWARD, "-k", 300, "--threads", threads, *options))
        draw.shuffle(rows)
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize(
    "options",
    [
        (),
        ("--min-df", 20),
        ("--max-df", 30),
        ("--min-class-df", 12),
        ("--max-q", 0.01),
        ("--class", "B", "--class", "D"),
    ],
)
def test_the_candidates_and_columns_are_those_of_other_methods(tmp_path, options):
    path = write_jsonl(tmp_path / "a.jsonl", corpus(5))

    def facts(row):
        return tuple(value for key, value in row.items() if key not in ("rank", "score"))

    plain = select(path, "-k", 1000, *options)
    shared = select(path, *FORWARD, "--shared", "-k", 1000, *options)
    assert sorted(row["term"] for row in shared) == sorted({row["term"] for row in plain})
    assert set(map(facts, shared)) <= set(map(facts, plain))
    assert set(map(facts, select(path, *FORWARD, "-k", 1000, *options))) == set(map(facts, plain))
    assert select(path, *FORWARD, "--shared", "-k", 7, *options) == shared[:7]


def test_no_candidate_gives_a_warning(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", corpus(5))
    done = run("select", path, *FORWARD, "--shared", "--min-class-df", 999)
    assert "passes --min-class-df" in done.stderr


def test_classes_take_turns_if_asked_to(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", corpus(6))
    own = {(row["term"], row["score"]) for row in select(path, *FORWARD)}
    turns = select(path, *FORWARD, "--combine", "turns", "-k", 8)
    assert {(row["term"], row["score"]) for row in turns} <= own


@pytest.mark.parametrize("options", [("--shared",), ()])
def test_two_documents(tmp_path, options):
    path = write_jsonl(tmp_path / "a.jsonl", [("A", "xx"), ("B", "yy")])
    found = select(path, *FORWARD, *options)
    assert [(row["class"], row["term"]) for row in found] == [("A", "xx"), ("B", "yy")]
    assert all(0 < row["score"] < math.inf for row in found)


@pytest.mark.parametrize("centre", [0, 4])
def test_vectors_count_by_their_values(tmp_path, centre):
    draw = random.Random(7)
    lines = []
    for label in [1, 2, 3] * 100:
        values = [draw.gauss(centre, 1) for _ in range(8)]
        values[2] += 3 * (label == 1)
        values[5] -= 3 * (label == 2)
        lines.append(f"{label} " + " ".join(f"{i}:{v:.4f}" for i, v in enumerate(values, 1)))
    path = tmp_path / "a.svm"
    path.write_text("\n".join(lines) + "\n")
    found = select(path, "--format", "svmlight", *FORWARD, "--shared", "-k", 2)
    assert {row["term"] for row in found} == {"3", "6"}


def test_extreme_values_give_finite_scores(tmp_path):
    path = tmp_path / "a.svm"
    path.write_text("1 1:3e38 2:1e-44\n2 2:-3e38 3:1e-44\n1 4:1e-44\n2\n")
    found = select(path, "--format", "svmlight", *FORWARD, "--shared")
    assert len(found) == 4
    assert all(0 <= row["score"] < 10 for row in found)


def test_too_many_classes_take_turns_by_info_gain(tmp_path):
    rows = [(f"c{i % 6000}", f"w{i % 6000} x{i % 7}") for i in range(12000)]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    assert "take turns by info-gain" in run("select", path, *FORWARD, "--shared").stderr
    assert select(path, *FORWARD, "--shared") == select(path, "--shared")


@pytest.mark.parametrize("classes, method", [(120, "forward"), (1001, "info-gain")])
def test_training_on_many_classes_finds_their_own_words(tmp_path, classes, method):
    rows = [(f"c{i % classes}", f"w{i % classes} x{i % 7}") for i in range(3 * classes)]
    path, model = write_jsonl(tmp_path / "a.jsonl", rows), tmp_path / "model"
    run("train", path, "-k", classes, "--no-calibration", "-o", model)
    found = table("inspect", model, "--top", 1)
    assert found["settings"]["method"] == method
    assert found["settings"].get("any-sign") == (None if method == "forward" else "true")
    own = {f"c{i}": f"w{i}" for i in range(classes)}
    assert {row["class"]: row["term"] for row in found["weights"]} == own


def test_training_on_many_classes_takes_weak_terms_if_there_are_no_others(tmp_path):
    rows = [(f"c{i % 120}", f"x{i % 7}") for i in range(960)]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    done = run("train", path, "-k", 3, "--no-calibration", "-o", tmp_path / "model")
    assert "on 3 terms" in done.stderr


def test_compare_and_vectorize_take_it(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", corpus(8))
    rows = table("compare", path, *FORWARD, "--method", "random", "-k", 5)
    f1 = {r["method"]: r["f1_k"] for r in rows if (r["split"], r["variant"]) == ("test", "plain")}
    assert f1["forward"] > f1["random"]
    run("vectorize", path, *FORWARD, "-k", 9, "-o", tmp_path / "a.svm")
    lines = (tmp_path / "a.svm.terms").read_text().splitlines()
    kept = [line.split("\t")[1] for line in lines[1:]]
    assert kept == sorted(row["term"] for row in select(path, *FORWARD, "--shared", "-k", 9))

"""The page of test --report."""

import json
import re
from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score, roc_curve
from support import page_body, run, table, write_jsonl
from test_reports import MARKUP, Tree, assert_markup_stayed_text, plotted


def documents(seed, classes, size, several=False):
    """Two words each, so that many tie; a third of the words mislead."""
    random = np.random.default_rng(seed)
    shares = 1 / np.arange(2, classes + 2)
    rows = []
    for i in range(size):
        count = 1 + several * (i % 2)
        labels = random.choice(classes, count, replace=False, p=shares / shares.sum())
        words = np.where(random.random(2) < 0.67, labels, random.integers(classes, size=2))
        rows.append(([f"c{c}" for c in labels], " ".join(f"w{w}" for w in words)))
    return rows


class Trial:
    """Trains, tests with a report, and keeps what came of it."""

    def __init__(self, folder, training, rows, *options, name="data.jsonl"):
        self.model, self.path, self.options = folder / "model", folder / "page.html", options
        self.data, self.truth = write_jsonl(folder / name, rows), [set(a) for a, _ in rows]
        run("train", write_jsonl(folder / "training.jsonl", training), "-o", self.model)
        self.totals = table("test", self.model, self.data, "--report", self.path, *options)
        self.page = Tree(self.path).root

    def predict(self, *options):
        """For each document, its labels with their probabilities."""
        found = defaultdict(dict)
        for row in table("predict", self.model, self.data, *options):
            found[row["document"]].update(
                {row["label"]: row["probability"]} if row["label"] else {}
            )
        return list(found.values())


CASES = {
    "two": (2, False, []),
    "abstaining": (4, False, ["--abstain", 0.6]),
    "many": (40, False, []),
    "several": (5, True, []),
    "many-several": (30, True, []),
}


@pytest.fixture(scope="module", params=CASES)
def trial(request, tmp_path_factory):
    classes, several, options = CASES[request.param]
    rows = documents(1, classes, 600, several) + [(["new"], "w0 w1")] * 3
    training = documents(0, classes, 900, several)
    return Trial(tmp_path_factory.mktemp("trial"), training, rows, *options)


def curves(trial):
    """(class, AUC, the points drawn, truth, probabilities)"""
    given = trial.predict("--top", 1000)
    for figure in trial.page.all(".roc"):
        lines = plotted(figure, "line")
        for key in figure.all("li"):
            name, auc = key.first("bdi").text, float(key.first("b").text.split()[1])
            points = np.array([figures for _, *figures in lines[name]])
            yield name, auc, points, [name in t for t in trial.truth], [g[name] for g in given]


def test_the_areas_are_scikit_learns(trial):
    found = list(curves(trial))
    assert len(found) == min(len(set().union(*trial.truth)) - 1, 24)
    for _, auc, _, truth, probabilities in found:
        assert len(set(probabilities)) < len(probabilities)
        assert auc == pytest.approx(roc_auc_score(truth, probabilities), abs=0.0000501)


def test_the_curves_enclose_their_areas_and_pass_their_corners(trial):
    for _, auc, points, truth, probabilities in curves(trial):
        x, y = points.T
        assert np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2) == pytest.approx(auc, abs=0.005)
        for false, true, _ in zip(*roc_curve(truth, probabilities), strict=True):
            assert np.hypot(np.sqrt(x) - np.sqrt(false), y - true).min() < 0.0101


def test_the_matrix_is_that_of_predict(trial):
    matrix = trial.page.first(".matrix")
    columns = [re.sub(r"\d+ others", "others", h.text) for h in matrix.first("thead").all("th")]
    is_multilabel = max(map(len, trial.truth)) > 1

    def place(label):
        return label if label in columns else "others"

    expected = Counter()
    for truth, given in zip(trial.truth, map(set, trial.predict(*trial.options)), strict=True):
        expected.update((place(a), place(a)) for a in truth & given)
        expected.update((place(a), place(b)) for a in truth - given for b in given - truth)
        if is_multilabel or not given:
            last = "missed in all" if is_multilabel else "no answer"
            expected.update((place(a), last) for a in truth - given)
    shown = {
        (place(row.first("th").text), column): int(cell.children[0].replace(",", ""))
        for row in matrix.first("tbody").all("tr")
        for column, cell in zip(columns, row.all("td"), strict=True)
        if cell.text not in ("", "0")
    }
    assert shown == expected
    sizes = {row["class"]: row["support"] for row in trial.totals["classes"]}
    assert sorted(sizes[c] for c in columns if c in sizes) == sorted(sizes.values())[-24:]
    assert ("no one matrix" in trial.page.text) == is_multilabel


def test_a_count_opens_the_surest_of_its_wrong_answers(trial):
    assert not trial.page.all("blockquote") and not trial.page.all(".mistakes")
    path, errors = trial.path.with_name("quoting.html"), trial.path.with_name("errors.jsonl")
    run("test", trial.model, trial.data, "--report", path, "--errors", errors, *trial.options)
    page = Tree(path).root
    popovers = {popover.attributes["id"]: popover for popover in page.all(".mistakes")}
    wrong = [json.loads(line) for line in errors.read_text().splitlines()]
    columns = [heading.text for heading in page.first(".matrix").first("thead").all("th")]

    def is_in(label, heading):
        return label == heading or (heading.endswith(" others") and label not in columns)

    def check(cell, actual, given):
        expected = []
        for row in wrong:
            truth, answers = (set(row[key].split("; ")) for key in ("actual", "predicted"))
            if any(is_in(a, actual) for a in truth - answers) and (
                given == "missed in all" or any(is_in(b, given) for b in answers - truth)
            ):
                expected.append((row["document"], row["text"]))
        assert len(cell.all("button")) == bool(expected)
        for button in cell.all("button"):
            popover = popovers[button.attributes["popovertarget"]]
            assert popover.first(".note").text.startswith(f"{len(expected)} wrong answer")
            quoted = [
                (item.first("p").text.split()[1], item.first("blockquote").text)
                for item in popover.all("li")
            ]
            assert quoted == expected[:10]

    for row in page.first(".matrix").first("tbody").all("tr"):
        for column, cell in zip(columns, row.all("td"), strict=True):
            check(cell, row.first("th").text, column)
    for listed in page.all(".confusions"):
        for row in listed.first("tbody").all("tr"):
            actual, given, count, _ = row.all("td")
            check(count, actual.text, given.text)
    assert wrong and len(popovers) == len(page.all(".mistakes"))


def test_the_levels_of_a_hierarchy_are_the_commands(tmp_path):
    def nested(seed):
        return [([f"{int(c[1:]) % 2}.{c}"], text) for (c,), text in documents(seed, 6, 200)]

    model, page = tmp_path / "model", tmp_path / "page.html"
    run("train", write_jsonl(tmp_path / "a.jsonl", nested(0)), "--level-separator=.", "-o", model)
    found = table("test", model, write_jsonl(tmp_path / "b.jsonl", nested(1)), "--report", page)
    expected = [list(level.values())[1:] for level in found["levels"]]
    expected.append([found[f"hierarchical_{name}"] for name in ("precision", "recall", "f1")])
    rows = Tree(page).root.first(".levels").all("tr")[1:]
    assert len(rows) == 3
    for row, figures in zip(rows, expected, strict=True):
        assert [float(cell.text) for cell in row.all("td")] == pytest.approx(figures, abs=0.000501)


def test_the_figures_and_classes_are_the_commands(trial):
    figures = trial.page.first(".figures")
    for figure in figures.all("div"):
        key = re.sub("[ -]", "_", figure.first("dt").text.lower()).replace(
            "exact_match", "accuracy"
        )
        assert figure.first("b").text == f"{trial.totals[key.replace('roc', 'macro')]:.3f}"
    count = trial.totals["documents"]
    likely = binomtest(round(trial.totals["accuracy"] * count), count).proportion_ci(0.95, "wilson")
    assert f"{likely.low:.3f} to {likely.high:.3f}" in figures.text
    rows = [row for part in trial.page.all(".outcomes") for row in part.first("tbody").all("tr")]
    expected = sorted(trial.totals["classes"], key=lambda row: -row["support"])
    keys = ["trained_on", "support", "predicted", "precision", "recall", "f1"]
    for row, wanted in zip(rows, expected, strict=True):
        shown = [float(cell.text.replace("–", "0")) for cell in row.all("td")[:-1]]
        assert row.first("bdi").text == wanted["class"]
        assert shown == pytest.approx([wanted[key] for key in keys], abs=0.000501)
    assert [name.text for name in trial.page.first(".unseen").all("bdi")] == ["new"]


def test_the_reliability_plot_is_that_of_predict(trial):
    bins = defaultdict(list)
    for truth, given in zip(trial.truth, trial.predict("--top", 1), strict=True):
        ((label, probability),) = given.items()
        bins[min(int(probability * 15), 14)].append((probability, label in truth))
    bars = plotted(trial.page.first(".sureness"), "bars")
    dots = plotted(trial.page.first(".reliability"), "points")[""]
    for (label, *shown), number in zip(dots, sorted(bins), strict=True):
        count, right = len(bins[number]), sum(is_right for _, is_right in bins[number])
        likely = binomtest(right, count).proportion_ci(0.95, "wilson")
        assert label.startswith(f"{count} document")
        assert shown == pytest.approx([*np.mean(bins[number], axis=0), *likely], abs=0.0001)
        assert (bars["right"][number][2], bars["wrong"][number][2]) == (right, count - right)


def test_the_coverage_curve_is_that_of_predict(trial):
    best = [next(iter(given.items())) for given in trial.predict("--top", 1)]
    is_right = np.array([label in truth for (label, _), truth in zip(best, trial.truth)])
    ranked = is_right[np.argsort([-probability for _, probability in best])]
    curve = plotted(trial.page.first(".coverage"), "line")["only the surest"]
    for _, coverage, accuracy in curve:
        assert accuracy == pytest.approx(ranked[: round(coverage * len(ranked))].mean(), abs=0.0001)
    assert curve[0][1] >= 0.02 and curve[-1][1] == 1


def test_the_bytes_do_not_depend_on_threads_or_the_order_of_rows(tmp_path):
    rows = documents(1, 30, 3000)
    trial = Trial(tmp_path, documents(0, 30, 600), rows, "--threads", 1)
    for threads, order in [(4, 1), (3, -1)]:
        data = write_jsonl(trial.data, rows[::order])
        run("test", trial.model, data, "--threads", threads, "--report", tmp_path / "other.html")
        assert (tmp_path / "other.html").read_bytes() == trial.path.read_bytes()


def test_curves_are_thinned(tmp_path):
    random = np.random.default_rng(0)
    rows = [([f"c{i % 2}"], " ".join(map(str, random.integers(99, size=5)))) for i in range(20000)]
    lengths = [len(points) for _, _, points, *_ in curves(Trial(tmp_path, rows[:500], rows))]
    assert len(lengths) == 2 and max(lengths) <= 202  # in steps of 1% of a side, over two sides


def test_ties_alone_are_guessing(tmp_path):
    trial = Trial(tmp_path, documents(0, 2, 50), [(["c0"], "x")] * 3 + [(["c1"], "y")])
    assert [auc for _, auc, *_ in curves(trial)] == [0.5, 0.5]


@pytest.mark.parametrize("options", [[], ["--abstain", 1]])
def test_one_document(tmp_path, options):
    trial = Trial(tmp_path, documents(0, 2, 50), [(["c0"], "w1")], *options)
    assert "There are none" in trial.page.text and not trial.page.all(".unseen")
    assert not re.search(r"\b(nan|inf)\b", page_body(trial.path))


def test_the_page_stops_at_its_limits(tmp_path):
    rows = [([f"c{c}"], "w0") for c in range(1200)]
    trial = Trial(tmp_path, documents(0, 2, 50), rows)
    assert "1,198 labels unseen" in trial.page.text and "and 998 others" in trial.page.text
    assert "the smallest 200 classes" in trial.page.text
    assert len(page_body(trial.path)) < 300000


def test_the_report_replaces_neither_model_nor_data(tmp_path):
    trial = Trial(tmp_path, documents(0, 2, 50), documents(1, 2, 10))
    for path in (trial.model, trial.data):
        before = path.read_bytes()
        errors = run("test", trial.model, trial.data, "--report", path, status=2).stderr
        assert "would replace" in errors and path.read_bytes() == before


@pytest.mark.parametrize("scripts", [True, False])
def test_a_cell_opens_by_mouse_and_by_keyboard(tmp_path, browser, scripts):
    from selenium.webdriver import Keys

    def opened():
        return [heading.text for heading in browser.all(":popover-open h3")]

    rows = [(["c0"], "w1 w1 " + "ü" * 999), (["c1"], "w0 w0 short"), (["c1"], "w1 w1 right")]
    trial = Trial(tmp_path, documents(0, 2, 50), rows, "--errors", tmp_path / "errors.csv")
    assert "right" not in [quote.text.split()[-1] for quote in trial.page.all("blockquote")]
    assert not browser.open(trial.path, scripts=scripts).all(":popover-open")
    browser.first(".matrix button").click()
    assert opened() == ["Labelled c0, given c1"]
    assert browser.first(":popover-open blockquote").text == rows[0][1][:400] + "…"
    browser.press(Keys.ESCAPE, Keys.TAB, Keys.ENTER)
    assert opened() == ["Labelled c1, given c0"]
    browser.press(Keys.TAB, Keys.ENTER)
    assert opened() == []
    browser.open(trial.path, scripts=scripts, media="print")
    assert [quote.is_displayed() for quote in browser.all("blockquote")] == [True, True]


def test_the_classes_sort_and_a_ring_tells_its_class(tmp_path, browser):
    trial = Trial(tmp_path, documents(0, 3, 90), documents(1, 3, 90))
    classes = {row["class"]: row for row in trial.totals["classes"]}
    browser.open(trial.path).all(".outcomes th button")[4].click()
    assert browser.texts(".outcomes bdi") == sorted(classes, key=lambda c: -classes[c]["precision"])
    name, *_, recall = browser.point_at(browser.first(".roc .hollow circle")).splitlines()
    assert float(recall.split()[-1][:-1]) == pytest.approx(100 * classes[name]["recall"], abs=0.01)
    assert len({round(bar.rect["width"]) for bar in browser.all(".sureness .column")}) == 1


def test_a_full_matrix_fits_a_laptop(tmp_path, browser):
    rows = [([f"{'a long name ' * 4}{c}"], f"w{c}") for c in range(30) for _ in range(5)]
    trial = Trial(tmp_path, rows, rows + [(rows[0][0], "w1")], "--errors", tmp_path / "errors.csv")
    holder = browser.open(trial.path, width=1000).first(".wide:has(.matrix)")
    assert holder.get_property("scrollWidth") == holder.get_property("clientWidth")


def test_markup_stays_text_and_the_page_fits_a_phone(tmp_path, browser):
    rows = [
        ([m], f"w{(i + (j == 0)) % 9} " + m * (j == 0))
        for i, m in enumerate(MARKUP)
        for j in range(6)
    ]
    cases = {
        "roomy": (rows[-18:], rows[-24:]),
        "dense": (rows[6:], rows + documents(0, 30, 90)),
    }
    for name, (training, tested) in cases.items():
        training = [(labels, text.split()[0]) for labels, text in training]
        errors = ["--errors", tmp_path / "errors.csv"]
        trial = Trial(tmp_path, training, tested, *errors, name='<u>"&\x1b\udcff.jsonl')
        assert browser.open(trial.path, width=390).faults() == [], name
        assert '<u>"&\\x1B\\xFF.jsonl' in browser.title
    assert_markup_stayed_text(browser)
    assert any(MARKUP[0] in quote for quote in browser.texts("blockquote"))

"""The explorer on the page of select --report: its data, and its use in a browser."""

import csv
import datetime
import json
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from support import DEMO, run, write_csv, write_jsonl
from test_reports import MARKUP, Tree, assert_markup_stayed_text

TAB, ENTER, HOME, RIGHT, DOWN = "\ue004", "\ue007", "\ue011", "\ue014", "\ue015"


def embedded(path):
    return json.loads(Tree(path).root.first("#explored").text)


def random_rows(size, words):
    """Each has no class, one or two."""
    random = np.random.default_rng(3)
    labels = [["a"], ["b"], ["c"], ["a", "b"], []]
    texts = (random.zipf(1.2, (size, 6)) + np.arange(size)[:, None] % 5) % words
    return [(labels[i % 5], " ".join(f"w{w}" for w in text)) for i, text in enumerate(texts)]


def write_rows(path, rows):
    path.write_text("".join(json.dumps({"labels": c, "text": t}) + "\n" for c, t in rows))
    return path


@pytest.mark.parametrize("unit", ["documents", "tokens"])
def test_the_counts_and_passages_are_the_documents(tmp_path, unit):
    rows, page = random_rows(500, 150), tmp_path / "page.html"
    data = write_rows(tmp_path / "data.jsonl", rows)
    run("select", data, "--unit", unit, "--min-df", 3, "--report", page)
    found = embedded(page)
    terms = [name for name, _ in found["terms"]]

    def count(texts, split=set if unit == "documents" else list):
        counts = Counter(word for text in texts for word in split(text.split()))
        return counts, len(texts) if split is set else counts.total()

    texts = [text for _, text in rows]
    totals, size = count(texts)
    assert dict(found["terms"]) == {w: totals[w] for w, n in count(texts, set)[0].items() if n >= 3}
    assert found["size"] == size
    for name, size, cells in found["classes"]:
        counts, expected = count([text for labels, text in rows if name in labels])
        shown = {terms[i]: n for i, n in zip(np.cumsum(cells[::2]), cells[1::2], strict=True)}
        assert (shown, size) == ({w: n for w, n in counts.items() if w in terms}, expected)
    quoted = {term: [] for term in terms}
    for term, _, before, mark, after, *classes in found["passages"]:
        labels = [found["classes"][i][0] for i in classes]
        assert mark == terms[term] and (labels, before + mark + after) in rows
        quoted[mark].append(labels)
    for term in terms:
        for name in "abc":
            sides = {name in labels for labels, text in rows if term in text.split()}
            assert (True in sides) == any(name in labels for labels in quoted[term])


def test_a_large_vocabulary_is_cut_to_the_chosen_and_the_commonest(tmp_path):
    rows, page = random_rows(4000, 10**6), tmp_path / "page.html"
    run("select", write_rows(tmp_path / "data.jsonl", rows), "--report", page)
    found = embedded(page)
    counts = Counter(word for _, text in rows for word in set(text.split()))
    assert len(found["terms"]) == 3000 < found["allTerms"] == len(counts)
    assert {word for word, n in counts.items() if n > 3} <= set(dict(found["terms"]))
    assert {passage[0] for passage in found["passages"]} >= set(range(100))


def test_what_is_stripped_is_not_in_the_file(tmp_path):
    rows = [(i % 2, f"write to anna{i}@example.org about w{i % 2}") for i in range(6)]
    page = tmp_path / "page.html"
    run("select", write_csv(tmp_path / "data.csv", rows), "--strip", "emails", "--report", page)
    assert "write to" in page.read_text() and "anna" not in page.read_text()
    assert "quotes the documents" in Tree(page).root.first(".privacy").text


# In a browser


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    page = tmp_path_factory.mktemp("explorer") / "page.html"
    run("select", DEMO, "--tokenizer", "whitespace", "--min-df", 3, "-k", 5, "--report", page)
    return page


def documents_with(word, *labels):
    with DEMO.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["label"] in labels]
    return [" ".join(row["text"].split()) for row in rows if word in row["text"].split()]


def choose(browser, side, name):
    (option,) = [each for each in browser.all(f"#{side}-side option") if each.text == name]
    option.click()


def assert_panel_shows(browser, word, *sides):
    assert browser.texts("#term-panel h3") == [word]
    for style, labels in zip([".first", ".second"], sides, strict=True):
        texts = documents_with(word, *labels)
        assert browser.texts(f".side{style} .count") == [
            f"{len(texts)} of {120 * len(labels)} documents"
        ]
        passages = browser.texts(f".side{style} li div")
        assert len(passages) == len(set(passages)) == min(3, len(texts))
        assert all(any(p.strip("…") in text for text in texts) for p in passages)
        assert set(browser.texts(f".side{style} mark")) <= {word}


OTHERS = ["billing", "bug", "feature-request", "shipping"]


def test_hovering_and_clicking_a_term(demo, browser):
    browser.open(demo, width=1400)
    assert len(browser.all("#scatter .label")) > 60 and browser.faults() == []
    label = browser.all("#scatter .label")[browser.texts("#scatter .label").index("email")]
    tooltip = browser.point_at(label)
    assert f"({len(documents_with('email', 'account'))} documents)" in tooltip
    browser.click_at(label)
    assert_panel_shows(browser, "email", ["account"], OTHERS)
    browser.first(".side.first .more").click()
    assert len(browser.all(".side.first li")) == 5
    dot = browser.all("#scatter .all circle.second")[-1]
    word = browser.point_at(dot).splitlines()[0]
    browser.click_at(dot)
    assert_panel_shows(browser, word, ["account"], OTHERS)


def test_comparing_two_classes(demo, browser):
    browser.open(demo)
    choose(browser, "first", "billing")
    choose(browser, "second", "shipping")
    for style, sign in [("first", 1), ("second", -1)]:
        words = browser.texts(f"#typical .{style} tbody bdi")
        scores = browser.texts(f"#typical .{style} tbody td:last-child")
        for word, score in zip(words[:4], scores, strict=False):
            a, b = (len(documents_with(word, name)) for name in ("billing", "shipping"))
            test = chi2_contingency([[a, b], [120 - a, 120 - b]], False, "log-likelihood")
            assert sign * (a - b) > 0 and float(score) == pytest.approx(test[0], abs=0.501)
    browser.first("#typical .second tbody button").click()
    assert_panel_shows(browser, words[0], ["billing"], ["shipping"])
    browser.first("#swap").click()
    assert_panel_shows(browser, words[0], ["shipping"], ["billing"])
    browser.first("#typical .first thead button").click()
    assert browser.texts("#typical .first tbody bdi") == sorted(words, key=str.lower)


def test_the_keyboard_alone(demo, browser):
    browser.open(demo)
    browser.press(TAB, TAB, DOWN, TAB, TAB, "REFUN")
    assert browser.texts("#matches button")[0] == "refund"
    assert set(browser.texts("#scatter .label")) == set(browser.texts("#matches button"))
    assert_panel_shows(browser, "refund", ["billing"], ["account", *OTHERS[1:]])
    browser.press("ding")  # as a stem is found by a longer form
    assert browser.texts("#matches button") == ["refund"]
    browser.press(HOME, "x")
    assert "Not among" in browser.first("#matches").text
    browser.press(TAB, RIGHT)
    assert browser.texts("#scatter .label.open") == browser.texts("#term-panel h3") != ["refund"]
    listed = browser.first("#list-5 .term button")
    listed.send_keys(ENTER)
    assert_panel_shows(browser, listed.text, ["shipping"], ["account", *OTHERS[:3]])
    assert browser.switch_to.active_element == browser.first("#term-panel")


@pytest.mark.slow
def test_without_scripts_and_in_print(demo, browser):
    browser.open(demo, scripts=False)
    assert not browser.first("#explorer").is_displayed()
    assert browser.first(".glance").is_displayed() and browser.first(".passage mark").is_displayed()
    browser.open(demo, width=700, media="print")
    assert browser.first("#scatter svg").is_displayed() and browser.faults() == []
    assert not browser.first("#search").is_displayed()


@pytest.mark.parametrize(
    ("by", "name"),
    [("week", "%G-W%V")]
    + [
        pytest.param(*case, marks=pytest.mark.slow)
        for case in [("year", "%Y"), ("month", "%Y-%m"), ("day", "%F")]
    ],
)
def test_a_rate_over_time(tmp_path, browser, by, name):
    """The periods are the first, second and fourth, and the weeks and days cross a new year."""
    step = {"year": 365, "month": 30, "week": 7, "day": 1}[by]
    days = [datetime.date(2020, 12, 30) + datetime.timedelta(step * i) for i in (0, 1, 3)]
    rows = [(day, "up" if n <= i else "down") for i, day in enumerate(days) for n in range(4)]
    page = tmp_path / "page.html"
    run("select", write_csv(tmp_path / "data.csv", rows), "--by", by, "--report", page)
    browser.open(page).first("#search").send_keys("up")
    dots = browser.all(".timeline circle.specks")
    x = [float(dot.get_attribute("cx")) for dot in dots]
    assert x[2] - x[1] == pytest.approx(2 * (x[1] - x[0]))
    for i, (day, dot) in enumerate(zip(days, dots, strict=True)):
        lines = browser.point_at(dot).splitlines()
        assert lines[1:] == [f"{by.title()}: {day:{name}}", f"Documents: {25 * (i + 1)}%"]


@pytest.mark.slow
def test_without_texts_there_are_counts(tmp_path, browser):
    run("count", DEMO, "--tokenizer", "whitespace", "-o", tmp_path / "demo.counts")
    run("select", tmp_path / "demo.counts", "--min-df", 5, "--report", tmp_path / "page.html")
    browser.open(tmp_path / "page.html").first("#search").send_keys("email")
    count = len(documents_with("email", "account"))
    assert browser.texts(".side.first .count") == [f"{count} of 120 documents"]
    assert not browser.all(".privacy, mark") and embedded(tmp_path / "page.html")["passages"] == []


def test_markup_stays_text_wherever_one_clicks(tmp_path, browser):
    rows = [(m, f"{m} (a[ \\ {MARKUP[i]}") for m in MARKUP for i in range(3)]
    data, page = write_jsonl(tmp_path / "data.jsonl", rows), tmp_path / "page.html"
    run("select", data, "--tokenizer", "whitespace", "--report", page)
    browser.open(page, width=390)
    for term in ["(a[", "\\", MARKUP[1]]:
        browser.first("#search").clear()
        browser.first("#search").send_keys(term[:6])
        assert browser.texts("#term-panel h3") == [term] and browser.all("#term-panel mark")
    browser.point_at(browser.first("#scatter .found circle"))
    assert_markup_stayed_text(browser)
    assert browser.faults() == []

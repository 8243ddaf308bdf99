"""A result's page, as a notebook shows it."""

import copy
import os
import pickle
import warnings
from html.parser import HTMLParser

import pyarrow as pa
import pytest
from demo import LABELS, TEXTS
from support import DEMO, write_csv

import termsift

BASE = '<base href="about:srcdoc">'
COMPARE = {"k": 3, "method": ["chi2", "bns"]}


def tags_of(result):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(result._repr_html_())
    return found


def page_of(result):
    frames = [attributes for tag, attributes in tags_of(result) if tag == "iframe"]
    assert all(frame["sandbox"] == "allow-scripts" and BASE in frame["srcdoc"] for frame in frames)
    return frames[0]["srcdoc"].replace(BASE, "") if frames else None


def judged(**options):
    model = termsift.TextClassifier(ngrams=1).fit(TEXTS[:100], LABELS[:100])
    return model.test(TEXTS, LABELS, **options)


JOBS = {
    "select": lambda **options: termsift.select(TEXTS, LABELS, k=3, **options),
    "path": lambda **options: termsift.select(DEMO, k=3, stopwords="english", **options),
    "compare": lambda **options: termsift.compare(DEMO, robustness=True, **COMPARE, **options),
    "test": judged,
    "check": lambda **options: termsift.axioms_check("chi2", **options),
    "vertices": lambda **options: termsift.axioms_vertices(degree=2, **options),
}


@pytest.mark.parametrize("job", JOBS)
def test_it_is_the_page_of_report(tmp_path, job):
    JOBS[job](report=tmp_path / "page.html")
    assert page_of(JOBS[job]()) == (tmp_path / "page.html").read_text()


@pytest.mark.filterwarnings("error")
def test_a_title_needs_no_report():
    assert "<title>Our tickets" in page_of(JOBS["select"](title="Our tickets")).replace(
        "&#x2068;", ""
    )


def test_compare_gains_no_robustness_from_being_shown():
    result = termsift.compare(DEMO, **COMPARE)
    assert page_of(result) and "robustness" not in result.columns


def test_showing_writes_no_file_and_repeats_no_warning(tmp_path):
    result = judged(errors=tmp_path / "wrong.csv", report=tmp_path / "page.html")
    written = (tmp_path / "page.html").read_text()
    for file in list(tmp_path.iterdir()):
        file.unlink()
    assert page_of(result) == written and not list(tmp_path.iterdir())
    with pytest.warns(termsift.TermsiftWarning, match="without a label"):
        result = termsift.select(TEXTS, [None, *LABELS[1:]], k=1)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert page_of(result)


def test_streams_and_changed_lists_keep_their_page():
    expected = page_of(JOBS["select"]())
    texts = list(TEXTS)
    result = termsift.select(texts, iter(LABELS), k=3)
    texts.reverse()
    assert page_of(result) == expected
    frame = pa.table({"text": TEXTS, "label": LABELS})
    assert page_of(termsift.select(frame.to_reader(), k=3)) == page_of(termsift.select(frame, k=3))


@pytest.mark.parametrize("changed", ["d.csv", "stop.txt", "folder/a/1.txt"])
def test_a_changed_file_gives_no_page(tmp_path, changed):
    data = write_csv(tmp_path / "d.csv", [("a", "tea"), ("b", "milk")])
    for name in ("stop.txt", "folder/a/1.txt", "folder/b/1.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name[7] * 3)
    paths = [data, tmp_path / "folder"]
    shown, result = (termsift.select(paths, stopwords=tmp_path / "stop.txt") for _ in range(2))
    assert page_of(shown)
    with open(tmp_path / changed, "a") as file:
        file.write("\n")  # the rows would be the same
    assert page_of(result) is None and "has changed" in result._repr_html_()
    assert page_of(shown)


def test_a_pipe_is_not_read_again():
    reading, writing = os.pipe()
    os.write(writing, b"label,text\na,tea\nb,milk\n")
    os.close(writing)
    result = termsift.select(f"/dev/fd/{reading}", format="csv")
    assert "cannot be read twice" in result._repr_html_() and "milk" in result._repr_html_()
    os.close(reading)


def test_slices_copies_and_pickles_have_the_rows():
    result = JOBS["select"]()
    for other in (result[:], copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert other == result and page_of(other) is None
        assert other._repr_html_() in result._repr_html_()


def test_a_script_holds_only_its_latest_corpus():
    first, last = (termsift.select(["tea", "milk"] * 6000, ["a", "b"] * 6000) for _ in range(2))
    assert "no longer held" in first._repr_html_() and page_of(last)


def test_texts_stay_text():
    hostile = '"></iframe><img/src=x>&quot;'
    result = termsift.select([hostile, "y"], [hostile, "b"], tokenizer="whitespace")
    assert "img" not in dict(tags_of(result)) and "<img" not in page_of(result)

"""The pages of select --report and compare --report."""

import re
import shutil
from collections import Counter
from html.parser import HTMLParser

import numpy as np
import pytest
from support import DEMO, page_body, run, select, table, write_csv, write_jsonl


class Node:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    @property
    def classes(self):
        return self.attributes.get("class", "").split()

    @property
    def text(self):
        return "".join(c if isinstance(c, str) else c.text for c in self.children)

    def all(self, name):
        """The descendants that have this tag, .class or #id."""
        found = []
        for child in self.children:
            if isinstance(child, Node):
                names = [child.tag, f"#{child.attributes.get('id')}"]
                found += [child] * (name in names + [f".{c}" for c in child.classes])
                found += child.all(name)
        return found

    def first(self, name):
        return self.all(name)[0]


class Tree(HTMLParser):
    """Refuses a page whose elements do not nest."""

    def __init__(self, path):
        super().__init__()
        self.open = [Node("")]
        self.feed(path.read_text(encoding="utf-8"))
        (self.root,) = self.open

    def handle_starttag(self, tag, attributes):
        node = Node(tag, attributes)
        self.open[-1].children.append(node)
        if tag not in ("meta", "input"):
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def plotted(chart, mark):
    """A chart's figures: for each series with this mark, rows of a label and numbers."""

    def row_of(cells):
        label, *figures = (cell.text for cell in cells)
        return (label, *(float(f.rstrip("%")) / (100 if "%" in f else 1) for f in figures if f))

    found = {}
    for series in chart.all("tbody"):
        if series.attributes["data-mark"] == mark:
            name = "".join(heading.text for heading in series.all("th"))
            found[name] = [row_of(row.all("td")) for row in series.all("tr") if row.all("td")]
    return found


@pytest.fixture
def report(tmp_path):
    """Runs a command, and returns its rows and its page."""

    def make(*arguments, **options):
        rows = table(*arguments, "--report", tmp_path / "page.html", **options)
        return rows, Tree(tmp_path / "page.html").root

    return make


def passages(page):
    """(class, term, passage, highlight)"""
    return [
        (section.first("bdi").text, row.first("bdi").text, cell.text, cell.first("mark").text)
        for section in page.all("section")
        for row in section.all(".term")
        for cell in row.all(".passage")
    ]


# In a browser

MARKUP = [
    "<script>document.title='run'</script>",
    "<img/src=x/onerror=document.title='run'>",
    "</title></text></svg><iframe>",
    "\"><u>'><u>",
    "</style><!--",
    "&lt;&amp;",
    "%s%n",
    "שלום\u202eabc",
    "W" * 200,
]
HOSTILE_PAGES = ["select", "shared", "compare"]
PAGES = [*HOSTILE_PAGES, "demo", "methods"]


def assert_markup_stayed_text(browser):
    """For a page with all of MARKUP."""
    assert not browser.all("u, img, iframe, [onerror]") and browser.title != "run"
    (text,) = browser.texts("main")
    for markup in MARKUP:
        assert markup.replace("\u202e", "\\u202E") in text
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e\ufffd]", text)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    rows = [(m, f"{m} filler{i % 3} {m}{i % 2} \x1b[31m \x00") for m in MARKUP for i in range(10)]
    data = write_jsonl(folder / '<u>"&\x1b\udcff.jsonl', rows)
    (folder / "<u>.txt").write_text("filler0\n")
    hostile = [data, "--tokenizer", "whitespace"]
    methods = [f"--method=mu{i}" for i in range(25)] + ["--method=greedy-and:relative-difference"]
    for name, arguments in {
        "select": ["select", *hostile, "--any-sign", *(f"--class={m}" for m in MARKUP)],
        "shared": ["select", *hostile, "--shared"],
        "compare": ["compare", *hostile, "-k3", "--noise-words", folder / "<u>.txt"],
        "demo": ["select", DEMO, "--ngrams", 2],
        "methods": ["compare", DEMO, *methods, "-k5", "--robustness=false"],
    }.items():
        run(*arguments, "--report", folder / f"{name}.html")
    return folder


@pytest.mark.parametrize("name", PAGES)
def test_pages_fit_a_phone_and_markup_stays_text(pages, browser, name):
    browser.open(pages / f"{name}.html", width=390)
    assert browser.faults() == []
    if name in HOSTILE_PAGES:
        assert_markup_stayed_text(browser)
        assert '<u>"&\\x1B\\xFF.jsonl' in browser.title


def test_the_policy_admits_only_our_scripts(pages, browser):
    page = (pages / "demo.html").read_text("utf-8")
    (pages / "changed.html").write_text(page.replace("<main>", "<main>" + MARKUP[0]), "utf-8")
    assert browser.open(pages / "changed.html").all(".plot svg") and browser.title != "run"
    (error,) = browser.errors()
    assert "Content Security Policy" in error and "default-src 'none'" in page


# select


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--shared",
        "--any-sign --method gini",
        "--method greedy:f1 -k5",
        "--method pairs:theta -k5",
        "--method leximin:e1 -k5",
        "--method cmim -k5",
        "--method lnc-auc -k5",
    ],
)
def test_the_page_has_the_figures_of_the_table(report, options):
    rows, page = report("select", DEMO, *options.split())
    assert rows == select(DEMO, *options.split())
    for row, shown in zip(rows, page.all(".term"), strict=True):
        rank, _, score, in_class, in_rest = shown.first("tr").all("td")
        assert (int(rank.text), shown.first("bdi").text) == (row["rank"], row["display"])
        assert float(score.text) == pytest.approx(row["score"], rel=0.006, abs=1e-5)
        for cell, part, whole in [
            (in_class, row["docs_in_class"], row["class_size"]),
            (in_rest, row["docs_in_rest"], row["rest_size"]),
        ]:
            assert cell.attributes["title"] == f"{part} of {whole}"
            assert float(cell.text[:-1]) == pytest.approx(100 * part / whole, abs=0.501)
        assert ("weak" in shown.classes) == (row["q"] > 0.05)
        assert bool(shown.all(".passage")) == (row["docs_in_class"] > 0)


def test_the_plane_places_terms_and_noise(report):
    rows, page = report("select", DEMO, "--class", "bug")
    *chosen, _, diagonal, noise = page.first(".planes").all("tbody")

    def rates(series):
        cells = zip(series.all(".x"), series.all(".y"), strict=True)
        return np.array([[float(cell.text[:-1]) / 100 for cell in pair] for pair in cells])

    assert rates(diagonal).tolist() == [[0, 0], [1, 1]]
    assert rates(noise) @ [0.8, 0.2] == pytest.approx(0.5, abs=1e-3)
    expected = np.array([[row["docs_in_rest"] / 480, row["docs_in_class"] / 120] for row in rows])
    assert np.vstack([rates(series) for series in chosen]) == pytest.approx(expected, abs=1e-3)


def test_the_zipf_fit_is_numpys(report, tmp_path):
    words = [f"w{n}" for n in np.random.default_rng(0).zipf(1.6, 6000)]
    rows = [(i % 2, " ".join(words[i::100])) for i in range(100)]
    _, page = report("select", write_csv(tmp_path / "zipf.csv", rows))
    counts = sorted(Counter(words).values(), reverse=True)
    ranks = np.arange(1, len(counts) + 1)
    slope, intercept = np.polyfit(np.log(ranks), np.log(counts), 1, w=ranks**-0.5)
    alpha, beta = re.findall(r"[\d.]+", page.first("#zipf").text.replace(",", ""))
    assert float(alpha) == pytest.approx(np.exp(intercept), abs=0.501)
    assert float(beta) == pytest.approx(-slope, abs=0.000501)


@pytest.mark.parametrize(
    ("text", "options", "term", "highlight"),
    [
        ("concatenate a category, Cat!", "", "cat", "Cat"),
        ("she said 'don’t' twice", "", "don't", "don’t"),
        ("ein ＧＲＯẞES Haus", "", "grosses", "ＧＲＯẞES"),
        ("a runner was Running home", "--stem english", "run", "Running"),
        ("bank, then Bank of\n the West", "--ngrams 2 --stopwords smart", "bank west", None),
        ("这家的味道很好吃", "", "味道", "味道"),
        ("这家的味道很好吃", "--ngrams 3", "很好吃", "很好吃"),
        ("น้ำดื่มเย็น", "", "ดื่", "ดื่"),
        ("<a href=menu>caf&eacute; Menu</a>", "--strip html", "menu", "Menu"),
        ("see http://x.org/docs or Docs", "--strip urls", "docs", "Docs"),
        ("the (U.S.) said", "--tokenizer letters", "us", "U.S"),
        ("a,b a, b", "--tokenizer whitespace", "a,", "a,"),
        ("pad " * 5000 + "needles Needle " + "pad " * 5000, "", "needle", "Needle"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_the_highlight_is_what_gave_the_term(report, tmp_path, text, options, term, highlight):
    data = write_csv(tmp_path / "data.csv", [("a", text), ("b", "zebra")])
    rows, page = report("select", data, "-k", 100, *options.split())
    terms = {row["display"]: row["term"] for row in rows}
    found = {terms[shown]: mark for _, shown, _, mark in passages(page)}
    assert found[term] == (highlight or "Bank of the West")
    assert len(found) == len(rows)
    assert all(len(passage) < 210 for _, _, passage, _ in passages(page))


@pytest.mark.parametrize("options", ["", "--sample 150", "--where part=1"])
def test_passages_come_from_their_class(report, tmp_path, options):
    random = np.random.default_rng(1)
    rows = [
        (f"c{i % 7}|c{i % 3}", " ".join(f"w{w}" for w in random.integers(60, size=4)), i % 2)
        for i in range(400)
    ]
    data = write_csv(tmp_path / "data.csv", rows, header=("label", "text", "part"))
    picks, page = report("select", data, "--label-separator", "|", *options.split())
    assert len(passages(page)) == len(picks)
    for label, term, passage, highlight in passages(page):
        sources = [row for row in rows if row[1] == passage and label in row[0].split("|")]
        assert highlight == term and any(row[2] or "where" not in options for row in sources)


def test_the_page_says_why_passages_are_missing(report, tmp_path):
    run("count", DEMO, "-o", tmp_path / "demo.counts")
    (tmp_path / "vectors.svm").write_text("1 1:1 2:1\n-1 2:1 3:1\n")
    for arguments, reason in [
        (["-", "--format", "csv"], "came through a pipe"),
        ([tmp_path / "demo.counts"], "count files hold no text"),
        ([tmp_path / "vectors.svm"], "vectors hold no text"),
    ]:
        _, page = report("select", *arguments, stdin=DEMO.read_bytes())
        assert reason in page.text and page.all(".term") and not page.all("mark")


def test_the_second_pass_is_silent(tmp_path):
    data = tmp_path / "data.csv"
    data.write_bytes(b"label,text\na,one \xff two\n,no label\nb,three\n")
    messages = run("select", data, "--report", tmp_path / "page.html").stderr
    assert "warning" in messages and messages == run("select", data).stderr
    assert "one \\xFF two" in Tree(tmp_path / "page.html").root.text


def test_many_classes_make_a_page_of_sane_size(report, tmp_path):
    texts = {c: " ".join(f"w{c}x{i}" for i in range(30)) for c in range(736)}
    rows = [(f"c{c}", text) for c, text in texts.items() for _ in range(1 + (c >= 686))]
    _, page = report("select", write_csv(tmp_path / "data.csv", rows))
    assert {s.first("bdi").text for s in page.all("section")} == {f"c{c}" for c in range(686, 736)}
    assert len(page.all(".size")) == 736
    assert (tmp_path / "page.html").stat().st_size < 2e6


def test_a_page_without_terms(report, tmp_path):
    data = write_csv(tmp_path / "data.csv", [("a", "same"), ("b", "same")])
    rows, page = report("select", data)
    assert not rows and "No term met the conditions" in page.text


def test_the_page_gives_the_options_as_they_could_be_typed(report):
    given = "-k 3 --max-q 0.5 --delimiter , --tokenizer letters --strip none --max-df 70%"
    _, page = report("select", DEMO, *given.split())
    assert f"Options{given} and otherwise" in page.text


def test_the_protocol(report, corpora):
    archive = corpora / "reuters21578.tar.gz"
    rows, page = report("select", archive, "--protocol", "neu2012", "--class", "fuel")
    assert [row.first("bdi").text for row in page.all(".term")] == [row["term"] for row in rows]
    assert "--tokenizer letters" in page.text and "commonest in" not in page.first(".planes").text
    assert passages(page)[0][3].lower() == "fuel"


# compare


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    path = tmp_path_factory.mktemp("compared") / "page.html"
    rows = table("compare", DEMO, "-k", 6, "--report", path)
    return {(r["method"], r["variant"], r["split"]): r for r in rows}, Tree(path).root


def test_the_ordered_table(compared):
    rows, page = compared
    assert page.all("p")[1].text.startswith("Recommendation: use --method ")
    shown = page.first(".methods").first("tbody").all("tr")
    assert [row.first("bdi").text for row in shown] == list(dict.fromkeys(m for m, _, _ in rows))
    for row in shown:
        expected = []
        for variant in ("plain", "discounted"):
            train, test = (rows[row.first("bdi").text, variant, s] for s in ("train", "test"))
            expected.append(test["rank"])
            for name in ("f1_mean", "theta_auc", "sigma_auc"):
                expected += [test[name], test[name] - train[name]]
            if variant == "plain":
                expected += [test["noise_auc"], round(test["robustness"], 1)]
        figures = " ".join(cell.text for cell in row.all("td")).replace("−", "-").replace("±", "")
        assert [float(f) for f in figures.split()] == pytest.approx(expected, abs=0.000501)
        assert ("leader" in row.classes) == bool(test["ties_with_best"])


def test_the_pareto_fronts(compared):
    rows, page = compared
    plain = {m: row for (m, *kind), row in rows.items() if kind == ["plain", "test"]}
    merits = ["f1_mean", "theta_auc", "sigma_auc", "robustness"]
    for merit, figure in zip(merits, page.all(".trade-off"), strict=True):
        points = {method: (-row["noise_auc"], row[merit]) for method, row in plain.items()}
        front = {
            method
            for method, p in points.items()
            if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in points.values())
        }
        assert {name.text for name in figure.first(".note").all("bdi")} == front
        dots = plotted(figure, "points")
        assert sum(map(len, dots.values())) == len(points)
        for series, members in dots.items():
            for method, noise, value in members:
                assert (-noise, value) == pytest.approx(points[method], rel=1e-4)
                assert "first" in series or (method in front) == (series == "on the front")


def test_the_curves_and_the_classes_average_to_the_table(compared):
    rows, page = compared
    for method, curve in plotted(page.first(".curves"), "line").items():
        f1 = rows[method, "plain", "test"]["f1_mean"]
        assert np.mean([value for _, _, value in curve]) == pytest.approx(f1, abs=1e-4)
    criteria = ["f1_mean", "theta_auc", "sigma_auc", "noise_auc"]
    for criterion, chart in zip(criteria, page.all(".spread"), strict=True):
        *classes, boxes = plotted(chart, "specks").values()
        (ranges,) = plotted(chart, "points").values()
        for i, (method, median, low, high) in enumerate(ranges):
            values = [dots[i][1] for dots in classes]
            assert np.mean(values) == pytest.approx(
                rows[method, "plain", "test"][criterion], abs=1e-4
            )
            expected = np.percentile(values, [50, 0, 100, 25, 75])
            assert [median, low, high, *boxes[i][2:]] == pytest.approx(expected, abs=1e-4)


def test_the_methods_fit_a_laptop_sort_and_tell_their_names(pages, browser):
    for width in (1280, 1000):
        holder = browser.open(pages / "methods.html", width=width).first(".wide")
        assert holder.get_property("scrollWidth") == holder.get_property("clientWidth")
    before = browser.texts(".methods tbody tr")
    browser.all(".methods th button")[2].click()
    f1 = [float(text.split()[0]) for text in browser.texts(".methods tbody td:nth-child(3)")]
    assert f1 == sorted(f1, reverse=True) and browser.texts(".methods tbody tr") != before
    (name, *_) = browser.point_at(browser.first(".spread .ink circle")).splitlines()[1:]
    assert before[0].startswith(f"1{name}")


def test_one_method_one_term_one_class(report, tmp_path):
    _, page = report("compare", DEMO, "--method=chi2", "-k1", "--class=bug", "--robustness=false")
    assert len(page.all(".trade-off")) == 3 and "Robustness" not in page.text
    assert not re.search(r"\b(nan|inf)\b", page_body(tmp_path / "page.html"))


@pytest.mark.parametrize(
    "source, words",
    [("SMART", "The SMART list"), ("Auto", "the commonest both"), ("none", "None.")],
)
def test_a_keyword_for_noise_words_is_not_called_a_file(report, source, words):
    _, page = report("compare", DEMO, "--method=chi2", "-k1", "--noise-words", source)
    assert words in page.text and "Those of the file" not in page.text


# Both


@pytest.mark.parametrize("command", ["select", "compare"])
def test_the_bytes_do_not_depend_on_threads_or_the_order_of_rows(tmp_path, command):
    random = np.random.default_rng(2)
    size = 12000 if command == "select" else 200  # select's input must fill several batches
    texts = random.zipf(1.3, (size, 50)) % 5000
    rows = [(f"c{i % 5}", " ".join(map(str, words + i % 5))) for i, words in enumerate(texts)]
    made = set()
    for threads, order in [(1, 1), (4, 1), (3, -1)]:
        data = write_csv(tmp_path / "data.csv", rows[::order])
        page = tmp_path / f"{threads}.html"
        run(command, data, "-k4", "--method=chi2", "--threads", threads, "--report", page)
        made.add(page.read_bytes())
    assert len(made) == 1


@pytest.mark.parametrize("command", ["select", "compare"])
def test_the_report_replaces_no_input_or_output(tmp_path, command):
    data = shutil.copy(DEMO, tmp_path / "data.csv")
    (tmp_path / "link.html").symlink_to(data)
    (tmp_path / "mail" / "spam").mkdir(parents=True)
    (tmp_path / "mail" / "spam" / "1.html").write_text("a document")
    (tmp_path / "stop.txt").write_text("the\n")
    for arguments, message in [
        ("data.csv --report link.html", "would replace the input"),
        ("mail --report mail/spam/1.html", "would replace the input"),
        ("data.csv --stopwords stop.txt --report stop.txt", "would replace the input"),
        ("data.csv --report out -o ./out", "cannot both go to"),
        ("data.csv --report stop.txt -o mail/../stop.txt", "cannot both go to"),
        ("data.csv --report -", "needs the name of a file"),
    ]:
        assert message in run(command, *arguments.split(), status=2, cwd=tmp_path).stderr
    assert data.read_bytes() == DEMO.read_bytes()


@pytest.mark.parametrize("command", ["select", "compare"])
def test_the_report_is_opened_first_and_written_whole(tmp_path, command):
    errors = run(command, DEMO, "--report", tmp_path / "missing" / "page.html", status=1).stderr
    assert "cannot write" in errors and "documents" not in errors
    (tmp_path / "page.html").write_text("old")
    run(command, tmp_path / "missing.csv", "--report", tmp_path / "page.html", status=1)
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("page.html", "old")]


def test_the_title_and_the_warnings(report, tmp_path):
    data = write_csv(tmp_path / "data.csv", [("Bug", "one two"), ("bug", "two"), ("<u>", "six")])
    _, page = report("select", data, "--title", MARKUP[0], "--quiet")
    assert page.first("h1").text == MARKUP[0]
    printed = run("select", data, "--quiet").stderr.splitlines()
    assert printed and printed == [
        f"termsift: warning: {item.text}" for item in page.first(".warnings").all("li")
    ]
    assert "no effect" in run("select", data, "--title", "x").stderr

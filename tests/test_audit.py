"""audit: planted faults are found, clean data has none, and copies agree with brute force."""

import csv
import io
import itertools
import random
from collections import Counter

import pytest
from support import DEMO, page_body, run, table, write_csv, write_jsonl

CLASSES = ["billing", "bug", "shipping"]
SIGNATURE = "Regards, Quentin Zorbatch of the night desk"


def text_about(rng, *topics):
    words = [f"{topic}{chr(97 + rng.randrange(12))}" for topic in topics for _ in range(5)]
    words += [f"w{rng.randrange(300)}x" for _ in range(rng.randrange(8, 16))]
    rng.shuffle(words)
    return " ".join(words)


def clean_rows(count=300, seed=0):
    rng = random.Random(seed)
    return [(CLASSES[i % 3], text_about(rng, CLASSES[i % 3])) for i in range(count)]


def audit(*arguments):
    return table("audit", *arguments)


def of_kind(result, kind, *columns):
    rows = [row for row in result["faults"] if row["kind"] == kind]
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Documents 1 to 300 have three wrong labels and a signature; one fault each follows."""
    rows = clean_rows()
    for i in (3, 40, 200):
        rows[i] = (CLASSES[(i + 1) % 3], rows[i][1])
    for i in range(61, 121, 3):
        rows[i] = ("bug", f"{rows[i][1]}\n{SIGNATURE}")
    rows += [(rows[9][0], rows[9][1].upper()), ("bug", rows[12][1] + " extra"), ("bug", "...")]
    test = [text for _, text in clean_rows(120, seed=1)]
    test = [rows[20][1], *(text + " novelty" * (i % 2) for i, text in enumerate(test))]
    folder = tmp_path_factory.mktemp("audit")
    return (
        write_csv(folder / "train.csv", rows),
        write_csv(folder / "test.csv", zip(test), header=["text"]),
        rows,
    )


def test_each_planted_fault_is_found_and_nothing_else(planted):
    data, test, rows = planted
    before = data.read_bytes(), test.read_bytes()
    result = audit(data, "--test", test)
    assert list(result["faults"][0]) == ["kind", "document", "label", "other", "score", "text"]
    assert set(of_kind(result, "mislabelled", "document", "label", "other")) == {
        ("4", "bug", "billing"),
        ("41", "shipping", "bug"),
        ("201", "billing", "shipping"),
        ("302", "bug", "billing"),
    }
    assert of_kind(result, "duplicate", "document", "other", "score") == [("301", "10", 1)]
    assert of_kind(result, "conflict", "document", "other") == [("13", "302"), ("302", "13")]
    assert of_kind(result, "empty", "document", "label", "text") == [("303", "bug", "...")]
    assert of_kind(result, "leak", "document", "other", "label") == [("1", "21", rows[20][0])]
    assert sorted(of_kind(result, "shortcut", "other", "label", "text")) == [
        (word, "bug", SIGNATURE) for word in sorted(SIGNATURE.lower().replace(",", "").split())
    ]
    assert of_kind(result, "drift", "other", "score") == [("novelty", pytest.approx(60 / 121))]
    assert result["totals"]["drift_auc"] > 0.65
    assert (data.read_bytes(), test.read_bytes()) == before


def test_the_worst_come_first_and_the_totals_count_them(planted):
    result = audit(planted[0], "--test", planted[1])
    groups = [
        (k, list(rows)) for k, rows in itertools.groupby(result["faults"], lambda r: r["kind"])
    ]
    assert len(groups) == 7
    for kind, rows in groups:
        assert result["totals"][kind] == len(rows)
        assert rows == sorted(rows, key=lambda row: -row["score"])


def test_clean_data_from_one_source_has_no_faults(tmp_path):
    rows, test = clean_rows(), clean_rows(seed=2)
    test[0] = ("bug", test[0][1] + " unheard unheard of")
    result = audit(
        write_csv(tmp_path / "a.csv", rows), "--test", write_csv(tmp_path / "b.csv", test)
    )
    assert result["faults"] == []
    known = {word for _, text in rows for word in text.split()}
    words = [word for _, text in test for word in text.split()]
    unknown = sum(word not in known for word in words) / len(words)
    assert result["totals"]["unknown_share"] == pytest.approx(unknown)
    assert abs(result["totals"]["drift_auc"] - 0.5) < 0.08


def test_the_advice_removes_the_shortcuts(planted, tmp_path):
    done = run("audit", planted[0])
    assert "--stopword " in done.stderr
    rows = csv.DictReader(io.StringIO(done.stdout), delimiter="\t")
    stop_list = tmp_path / "stop.txt"
    stop_list.write_text("".join(row["other"] + "\n" for row in rows if row["kind"] == "shortcut"))
    assert audit(planted[0], "--stopwords", stop_list)["totals"]["shortcut"] == 0


@pytest.mark.parametrize("length", [8, 60])
def test_copies_agree_with_brute_force(tmp_path, length):
    rng = random.Random(length)
    texts = []
    for _ in range(500):
        words = [f"w{int(3000 ** rng.random())}x" for _ in range(length)]
        if texts and rng.random() < 0.4:
            kept = [word for word in rng.choice(texts) if rng.random() > 0.06]
            words = kept + words[: rng.randrange(length // 6 + 1)]
        texts.append(words)
    labels = [rng.choice("ab") for _ in texts]
    sets = list(map(set, texts))
    uses = [list(Counter(words).items()) for words in texts]

    def likeness(a, b):
        return len(sets[a] & sets[b]) / len(sets[a] | sets[b])

    expected = set()
    for a, b in itertools.combinations(range(len(texts)), 2):
        if not sets[a].isdisjoint(sets[b]) and likeness(a, b) >= 0.8:
            expected |= {b} if labels[a] == labels[b] else {a, b}
    result = audit(write_csv(tmp_path / "d.csv", zip(labels, map(" ".join, texts))))
    found = set()
    for row in result["faults"]:
        if row["kind"] in ("duplicate", "conflict"):
            a, b = int(row["document"]) - 1, int(row["other"]) - 1
            assert (labels[a] == labels[b]) == (row["kind"] == "duplicate")
            assert likeness(a, b) >= 0.8 and row["score"] == pytest.approx(
                likeness(a, b), abs=0.002
            )
            assert (row["score"] == 1) == (uses[a] == uses[b])
            found.add(a)
    assert len(expected) > 100 and len(found) >= 0.98 * len(expected)


def test_several_labels_a_document(tmp_path):
    rng = random.Random(0)
    topics = [rng.sample(CLASSES, rng.choice([1, 2])) for _ in range(600)]
    rows = [(own, text_about(rng, *own)) for own in topics]
    rows[0] = (["billing", "bug"], text_about(rng, "billing"))
    rows[1] = (["billing"], text_about(rng, "billing", "shipping"))
    rows.append((["billing", "bug", "shipping"], rows[5][1]))
    result = audit(write_jsonl(tmp_path / "d.jsonl", rows))
    assert {("1", "bug; billing", "billing"), ("2", "billing", "shipping; billing")} <= set(
        of_kind(result, "mislabelled", "document", "label", "other")[:3]
    )
    assert of_kind(result, "conflict", "document") == [("6",), ("601",)]


def test_same_bytes_at_any_thread_count_and_row_order(planted, tmp_path):
    rows = [(i, *row) for i, row in enumerate(planted[2])]
    test = [(i, text) for i, _, text in rows[::4]]

    def output(threads):
        data = write_csv(tmp_path / "d.csv", rows, header=["id", "label", "text"])
        other = write_csv(tmp_path / "t.csv", test, header=["id", "text"])
        page = tmp_path / "page.html"
        options = ["--id", "id", "--test", other, "--threads", threads, "--report", page]
        return run("audit", data, *options).stdout, page.read_bytes()

    first = output(1)
    random.Random(0).shuffle(rows)
    test.reverse()
    assert output(5) == first


@pytest.mark.parametrize(
    "rows",
    [
        [("a", "one text")],
        [("a", "one"), ("a", "two")],
        [("a", "one"), ("b", "two")],
        [("a", "")] * 2,
    ],
    ids=str,
)
def test_labels_that_cannot_be_judged_are_not_called_right(tmp_path, rows):
    data = write_csv(tmp_path / "d.csv", rows)
    assert "mislabelled: Not checked" in run("audit", data, "--test", data).stderr


def test_many_wrong_labels_do_not_hide_each_other(tmp_path):
    rng = random.Random(0)
    wrong = set(rng.sample(range(600), 180))
    rows = [("ab"[(i + (i in wrong)) % 2], text_about(rng, CLASSES[i % 2])) for i in range(600)]
    data = write_csv(tmp_path / "d.csv", rows)
    listed = {int(d) - 1 for (d,) in of_kind(audit(data), "mislabelled", "document")}
    assert len(listed & wrong) >= 0.8 * len(listed) >= 0.4 * len(wrong)
    assert "many are wrong" in run("audit", data).stderr


def test_a_common_footer_makes_no_copies(tmp_path):
    footer = "".join(f" legal{i}x" for i in range(300))
    rows = [(label, text + footer * (i % 5 < 2)) for i, (label, text) in enumerate(clean_rows())]
    rows.append((rows[0][0], rows[0][1] + " one more"))
    result = audit(write_csv(tmp_path / "d.csv", rows))
    assert of_kind(result, "duplicate", "document", "other") == [("301", "1")]
    assert result["totals"]["conflict"] == 0


def test_every_copy_in_a_conflict_is_listed(tmp_path):
    rows = [("bug", "the very same words")] * 3 + [("billing", "The very same words!")] * 5
    assert audit(write_csv(tmp_path / "d.csv", rows + clean_rows(30)))["totals"]["conflict"] == 8


def test_a_tiny_class_is_not_called_wrong(tmp_path):
    rng = random.Random(5)
    rows = clean_rows() + [("rare", text_about(rng, rng.choice(CLASSES))) for _ in range(3)]
    done = run("audit", write_csv(tmp_path / "d.csv", rows))
    assert "mislabelled" not in done.stdout and "3 documents could not be checked" in done.stderr


def test_the_test_set_has_its_own_layout_and_is_never_overwritten(tmp_path):
    rows = [(text, label, "x", f"k{i}") for i, (label, text) in enumerate(clean_rows(30))]
    data = write_csv(tmp_path / "d.csv", rows, header=["story", "topic", "note", "key"])
    test = write_csv(tmp_path / "t.csv", [("n", rows[2][0])], header=["note", "story"])
    (tmp_path / "t.txt").write_text(rows[2][0])
    options = ["--text", "story", "--label", "topic", "--keep", "note", "--id", "key", "--test"]
    for path, note in [(test, "n"), (tmp_path / "t.txt", "")]:
        leaks = of_kind(audit(data, *options, path), "leak", "document", "other", "note")
        assert leaks == [("1", "k2", note)]
    options.append(test)
    assert "repeat --test" in run("audit", data, *options, test, status=2).stderr
    for output in ("-o", "--report"):
        assert "would replace" in run("audit", data, *options, output, test, status=2).stderr
    assert "missing.csv" in run("audit", DEMO, "--test", tmp_path / "missing.csv", status=1).stderr


def test_vectors_have_exact_copies(tmp_path):
    (tmp_path / "d.svm").write_text("1 1:1 2:1\n-1 3:1\n1 1:1 2:1\n1 1:2 2:1\n-1 3:1 4:1\n")
    assert of_kind(audit(tmp_path / "d.svm"), "duplicate", "document", "other") == [("3", "1")]


def test_users_text_stays_text(tmp_path):
    hostile = "<script>alert(1)</script> \x1b[31m words"
    rows = [("<b>", hostile), ("<i>\x1b", hostile), *clean_rows(30)]
    page = tmp_path / "page.html"
    data = write_csv(tmp_path / "d.csv", rows)
    done = run("audit", data, "--report", page, "--output-format", "table")
    assert "conflict" in done.stdout and "\x1b" not in done.stdout + done.stderr
    body = page_body(page)
    assert "&lt;script&gt;alert" in body and "<script" not in body and "<i>" not in body


def test_the_page_in_a_browser(planted, browser, tmp_path):
    page = tmp_path / "page.html"
    rows = planted[2] + planted[2][130:145]
    run("audit", write_csv(tmp_path / "d.csv", rows), "--test", planted[1], "--report", page)

    def copies():
        return browser.first("#duplicate table").text.count("100%")

    browser.open(page, scripts=False, width=390)
    assert copies() == 10 and not browser.faults()
    browser.first("#duplicate input").click()
    assert copies() == 16
    assert browser.texts("#shortcut td.text") == [SIGNATURE]
    browser.open(page)
    browser.first("#mislabelled th.document button").click()
    assert browser.texts("#mislabelled td.document") == ["302", "201", "41", "4"]
    assert not browser.faults()

"""Labels as people really write them."""

import csv
import json
import random

import pytest
from reading import BATCH, THREADS, error, messages, put, random_rows, seen, suggested, tally
from support import run, table, write_csv

NEWS = [
    (["weather"], "rain all week"),
    (["sport"], "late goal wins"),
    (["weather", "sport"], "rain stops match"),
    (["sport", "weather"], "match lost in snow"),
    ([], "hello there"),
] * 3
CLASSES = ("weather", "sport")
REVIEWS = [
    (label, f"{thing} {word}")
    for thing in ("monday", "tuesday", "lunch", "the bus", "the gym", "my exam")
    for label, word in (("1", "great"), ("0", "awful"))
]


def marks(labels, yes=1, no=0):
    return [yes if name in labels else no for name in CLASSES]


def jsonl(path, objects):
    return put(path, "".join(json.dumps(each) + "\n" for each in objects))


def numbered(rows):
    return [([str(CLASSES.index(name)) for name in labels], text) for labels, text in rows]


@pytest.mark.parametrize(
    "yes, no", [(1, 0), (1.0, 0.0), ("TRUE", "FALSE"), ("yes", "no"), ("x", ""), (1, "")]
)
def test_a_column_for_each_class(tmp_path, yes, no):
    rows = [(text, *marks(labels, yes, no)) for labels, text in NEWS]
    path = write_csv(tmp_path / "d.csv", rows, ("text", *CLASSES))
    assert seen(path, "--label", "weather,sport") == seen(path, "--label", "2,3") == tally(NEWS)


def test_class_columns_are_proposed_together(tmp_path):
    rows = [(i, text, *marks(labels), 0) for i, (labels, text) in enumerate(NEWS)]
    path = write_csv(tmp_path / "d.csv", rows, ("id", "text", *CLASSES, "rare"))
    assert "weather,sport,rare" in suggested(path)
    assert seen(*suggested(path)) == tally(NEWS)


def test_a_blank_row_among_zeros_and_ones_is_not_labelled(tmp_path):
    path = put(tmp_path / "d.csv", "text,a,b\nxx,1,0\nyy,0,1\nzz,,\nqq,0,0\n")
    assert seen(path, "--label", "a,b") == tally([("a", "xx"), ("b", "yy"), ([], "qq")])
    assert "skipped 1 row without a label" in messages(path, "--label", "a,b")


def test_a_class_column_with_another_value_is_a_bad_row(tmp_path):
    path = put(tmp_path / "d.csv", "text,a,b\nxx,1,0\nyy,0,1\nzz,1,-1\n")
    assert "d.csv, line 4: 'b' holds '-1'" in error(path, "--label", "a,b")
    good = tally([("a", "xx"), ("b", "yy")])
    assert seen(path, "--label", "a,b", "--bad-rows", "skip") == good


def test_several_columns_may_each_hold_a_label(tmp_path):
    rows = [(text, *(labels + ["", ""])[:2]) for labels, text in NEWS if labels]
    path = write_csv(tmp_path / "d.csv", rows, ("text", "first", "second"))
    assert seen(path, "--label", "first,second") == tally([row for row in NEWS if row[0]])
    put(path, "text,food,service\nxx,5,3\nyy,2,4\n")
    assert "must hold 0 and 1, or names" in error(path, "--label", "food,service")


@pytest.mark.parametrize("yes, no", [(1.0, 0.0), (True, False)])
def test_an_object_of_zeros_and_ones(tmp_path, yes, no):
    objects = [{"text": t, "cats": dict(zip(CLASSES, marks(c, yes, no)))} for c, t in NEWS]
    path = jsonl(tmp_path / "d.jsonl", objects)
    assert seen(path, "--label", "cats") == seen(*suggested(path)) == tally(NEWS)


def test_a_null_object_is_not_labelled(tmp_path):
    objects = [{"text": t, "cats": dict(zip(CLASSES, marks(c)))} for c, t in NEWS]
    path = jsonl(tmp_path / "d.jsonl", [{"text": "new", "cats": None}, *objects])
    assert seen(path, "--label", "cats") == tally(NEWS)


def test_an_object_may_gain_a_class_late(tmp_path):
    rows = NEWS * (BATCH // 300) + [(["money"], "shares fall")]
    path = jsonl(tmp_path / "d.jsonl", ({"text": t, "cats": dict.fromkeys(c, 1)} for c, t in rows))
    assert seen(path, "--label", "cats") == tally(rows)


def test_lists_of_zeros_and_ones_mark_classes_by_place(tmp_path):
    path = jsonl(tmp_path / "d.jsonl", ({"text": t, "labels": marks(c)} for c, t in NEWS))
    assert seen(path) == tally(numbered(NEWS))
    late = [{"text": t, "labels": marks(c)} for c, t in NEWS * 100] + [{"text": "", "labels": [7]}]
    assert "line 1501: the first rows mark" in error(jsonl(path, late))


def test_lists_of_class_numbers_stay_lists(tmp_path):
    rows = numbered(NEWS)
    objects = ({"text": t, "labels": [int(name) for name in c]} for c, t in rows)
    assert seen(jsonl(tmp_path / "d.jsonl", objects)) == tally(rows)


def in_quotes(labels, quote):
    return [quote + name + quote for name in labels]


WRITERS = {
    "Python": repr,
    "Python 2": lambda c: repr(c).replace("['", "[u'").replace(" '", " u'"),
    "tuple": lambda c: repr(tuple(c)),
    "JSON": json.dumps,
    "NumPy": lambda c: "[" + "\n ".join(in_quotes(c, "'")) + "]",
    "NumPy's scalars": lambda c: "[" + ", ".join(f"np.str_('{name}')" for name in c) + "]",
    "set": lambda c: repr(set(c)),
    "R": lambda c: "c(" + ", ".join(in_quotes(c, '"')) + ")" if c else "character(0)",
    "DuckDB": lambda c: "[" + ", ".join(c) + "]",
    "PostgreSQL": lambda c: "{" + ",".join(c) + "}",
    "dictionary": lambda c: repr(dict(zip(CLASSES, marks(c)))),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_cell_written_as_a_list(tmp_path, writer):
    path = write_csv(tmp_path / "d.csv", [(WRITERS[writer](c), text) for c, text in NEWS])
    assert seen(path) == tally(NEWS)
    assert "warning" not in messages(path)


@pytest.mark.parametrize("write", [repr, json.dumps, ascii])
def test_escapes_in_a_written_list(tmp_path, write):
    rows = [(["it's", 'a "b"', "c, d"], "xx"), (["caf\u00e9", "\U0001f600", "x\\y'\""], "yy")]
    assert seen(write_csv(tmp_path / "d.csv", [(write(c), t) for c, t in rows])) == tally(rows)


@pytest.mark.parametrize("form", ["[{}, {}]", "[{} {}]", "[{}. {}.]"])
def test_a_written_list_of_zeros_and_ones(tmp_path, form):
    path = write_csv(tmp_path / "d.csv", [(form.format(*marks(c)), text) for c, text in NEWS])
    assert seen(path) == tally(numbered(NEWS))


@pytest.mark.parametrize(
    "names",
    [("[bug]", "[idea]"), ("[0,5]", "(5,10]"), ("(none)", "a"), ("[0.3, 0.7]", "[0.6, 0.4]")],
)
def test_brackets_that_are_no_lists(tmp_path, names):
    rows = list(zip(names, ("xx", "yy")))
    assert seen(write_csv(tmp_path / "d.csv", rows)) == tally(rows)


@pytest.mark.parametrize("joint", ["|", ";", ", ", " ", "/", " + ", "&&", " and ", "、", "_", "#"])
def test_joined_labels_get_a_warning_with_a_cure(tmp_path, joint):
    rows = [row for row in NEWS if row[0]]
    path = write_csv(tmp_path / "d.csv", [(joint.join(c), text) for c, text in rows])
    separator = messages(path).partition("--label-separator '")[2].partition("'")[0]
    assert separator and seen(path, "--label-separator", separator) == tally(rows)


@pytest.mark.parametrize(
    "names",
    [
        ("comp.sys.mac", "comp.sys.ibm", "comp.graphics", "sci.med"),
        ("spam", "not spam"),
        ("negative", "very negative", "positive", "very positive"),
        ("1", "1.5", "2", "2.5", "5"),
        ("billing/refunds", "billing/cards", "Sci/Tech"),
    ],
)
def test_names_with_parts_are_not_called_joined(tmp_path, names):
    rows = [(name, f"w{i}") for i, name in enumerate(names)]
    assert "warning" not in messages(write_csv(tmp_path / "d.csv", rows))


def test_labels_that_are_all_different_get_a_warning_before_training(tmp_path):
    rows = [(f"2024-01-{day + 1:02}", text) for day, (_, text) in enumerate(REVIEWS)]
    lines = run("train", write_csv(tmp_path / "d.csv", rows), "-o", tmp_path / "m").stderr
    assert "12 of 12 labels are different" in lines.splitlines()[0]


def test_a_bare_na_among_quoted_labels_is_missing(tmp_path):
    lines = [
        f'"{i}","{t}",' + ("NA" if i % 3 == 2 else f'"{c}"') for i, (c, t) in enumerate(REVIEWS)
    ]
    path = put(tmp_path / "d.csv", "\n".join(['"","text","label"', *lines, '"12",NA,"NA"']))
    kept = [row for i, row in enumerate(REVIEWS) if i % 3 != 2]
    assert seen(path) == tally([*kept, ("NA", "")])
    put(path, '"text","label"\n"xx",1\n"yy",NA\n"zz",0\n')
    assert seen(path) == tally([("1", "xx"), ("0", "zz")])


def test_na_where_nothing_is_quoted_is_a_class_with_a_warning(tmp_path):
    path = put(tmp_path / "d.csv", "label,text\nEU,xx\nNA,yy\n")
    assert seen(path)[1] == {"EU": 1, "NA": 1}
    assert "warning: 'NA' is read as a class" in messages(path)


def test_a_repeated_label_option_warns(tmp_path):
    path = put(tmp_path / "d.csv", "text,a,b\nxx,1,0\nyy,0,1\n")
    lists = ["--label=a", "--stopwords=smart", "--stopwords=english"]
    assert "warning: --stopwords is given more than once" in messages(path, *lists)
    assert "warning: --label is given more than once" in messages(path, "--label=a", "--label", "b")
    assert "warning" not in messages(*suggested(path, "--label", "c", "--text", "text"))


def as_floats(rows):
    return [(label + ".0", text) for label, text in rows]


def test_whole_numbers_are_one_class_where_both_spellings_meet(tmp_path):
    codes = [("65.1", "xx"), ("65.10", "yy"), ("7.0", "zz")]
    rows = as_floats(REVIEWS) * 900 + codes + REVIEWS
    path = write_csv(tmp_path / "d.csv", rows)
    for threads in THREADS:
        assert seen(path, "--threads", threads) == tally(REVIEWS * 901 + codes)
    assert seen(path, "--where", "label=1", "--where", "label=0") == tally(REVIEWS * 901)
    assert seen(write_csv(path, as_floats(REVIEWS)))[1] == {"0.0": 6, "1.0": 6}


def test_a_boolean_is_one_class_however_programs_spell_it(tmp_path):
    def spelled(write):
        return [(write(str(label == "1")), text) for label, text in REVIEWS]

    paths = [write_csv(tmp_path / f"{f.__name__}.csv", spelled(f)) for f in (str, str.upper)]
    assert seen(paths[0]) == tally(spelled(str))
    assert seen(*paths) == tally(spelled(str.lower) * 2)
    run("train", paths[0], "-o", tmp_path / "m")
    typed = jsonl(tmp_path / "d.jsonl", ({"label": c == "1", "text": t} for c, t in REVIEWS))
    assert table("test", tmp_path / "m", typed)["accuracy"] == 1


@pytest.mark.parametrize("order", [1, -1])
def test_both_spellings_meet_across_stored_files(tmp_path, order):
    paths = (
        write_csv(tmp_path / "a.csv", REVIEWS),
        write_csv(tmp_path / "b.csv", as_floats(REVIEWS)),
    )
    first, second = paths[::order]
    model, counts, lists, out = (tmp_path / name for name in ("m", "c.counts", "a.svm", "b.svm"))
    run("train", first, "-o", model)
    assert run("test", model, second).stdout == run("test", model, first).stdout
    run("count", first, "--tokenizer", "whitespace", "-o", counts)
    assert seen(counts, second) == tally(REVIEWS * 2)
    run("vectorize", first, "-o", lists)
    run("vectorize", second, "--lists", lists, "-o", out)
    assert out.read_text() == lists.read_text()


@pytest.fixture
def parallel(tmp_path):
    def write(rows, header="", end="\n"):
        texts = put(tmp_path / "text.txt", "".join(text + end for _, text in rows))
        return texts, put(tmp_path / "y.txt", header + "".join(label + end for label, _ in rows))

    return write


def test_a_file_of_labels_given_as_data_gets_a_warning(parallel):
    assert "--labels FILE" in messages(*parallel(REVIEWS))


@pytest.mark.parametrize("header, end", [("", "\n"), ("\ufefflabel\r\n", "\r\n")])
def test_labels_line_for_line_are_the_same_bytes_on_any_threads(parallel, header, end):
    rows = random_rows(3, 20000) + [("c", "")] + [("", "no label")] + REVIEWS
    texts, labels = parallel(rows, header, end)
    assert texts.stat().st_size > 3 * BATCH
    for threads in THREADS:
        read = seen(texts, "--labels", labels, "--threads", threads)
        assert read == tally([row for row in rows if row[0]])
    assert seen(texts, "--labels", labels, "--sample", 10**6) == read


def test_labels_for_a_table_as_pandas_saves_both(tmp_path):
    rows = random_rows(4, 9000, (" ", "\n", '"'))
    texts = write_csv(tmp_path / "X.csv", [(i, t) for i, (_, t) in enumerate(rows)], ("", "text"))
    labels = write_csv(tmp_path / "y.csv", [(i, c) for i, (c, _) in enumerate(rows)], ("", "kind"))
    assert seen(texts, "--labels", labels, "--threads", 3) == tally(rows)


def test_ids_in_a_file_of_labels_must_agree(tmp_path):
    texts = put(tmp_path / "X.csv", "id,text\n7,xx\n8,yy\n")
    labels = put(tmp_path / "y.csv", "id,label,by\n7,a,me\n8,b,me\n")
    assert seen(texts, "--labels", labels) == tally([("a", "xx"), ("b", "yy")])
    put(labels, "id,label\n8,b\n7,a\n")
    assert "X.csv, line 2: its id is '7'" in error(texts, "--labels", labels)


def test_lists_in_a_file_of_labels(parallel):
    texts, labels = parallel([(repr(c), text) for c, text in NEWS])
    assert seen(texts, "--labels", labels) == tally(NEWS)


@pytest.mark.parametrize("count", [11, 13])
def test_a_file_of_labels_must_have_a_line_for_each_document(parallel, count):
    texts, labels = parallel(REVIEWS)
    put(labels, "a\nb\n" + "a\n" * (count - 2))
    assert f"has {count} labels, and the input has 12" in error(texts, "--labels", labels)


def test_a_file_of_labels_is_guarded(parallel):
    texts, labels = parallel(REVIEWS)
    assert "would replace" in error(texts, "--labels", labels, "-o", labels, status=2)


def ticket_rows(seed):
    rng = random.Random(seed)
    kinds = rng.choices("ab", k=60)
    return [(kind, f"about_{kind}", rng.choice(["hello", "thanks"])) for kind in kinds]


def test_a_model_remembers_its_columns(tmp_path):
    header, model = ("queue", "Subject", "body"), tmp_path / "m"
    train = write_csv(tmp_path / "a.csv", ticket_rows(1), header)
    test = write_csv(tmp_path / "b.csv", [row[::-1] for row in ticket_rows(2)], header[::-1])
    given = ("--text", "subject,body", "--label", "queue")
    sheet = put(tmp_path / "sheet.csv", "document,label,text\n1,a,about_a hello\n")
    run("train", sheet, train, *given, "-o", model)
    plain = run("test", model, test)
    assert plain.stdout == run("test", model, test, *given).stdout and "warning" not in plain.stderr
    assert plain.stdout != run("test", model, test, "--text", "body").stdout
    assert [row["label"] for row in table("predict", model, test)] == [r[0] for r in ticket_rows(2)]
    lacking = run("predict", model, put(tmp_path / "c.csv", "body\nhello\n")).stderr
    assert "warning: a text column" in lacking and "without 'Subject'" in lacking
    assert "warning" not in run("predict", model, "-", stdin=b"hello\n").stderr


def test_a_models_column_comes_before_other_usual_names(tmp_path):
    both = put(tmp_path / "both.csv", "body,text\ngreat,awful\n")
    for name, expected in (("body", "1"), ("text", "0")):
        run("train", write_csv(tmp_path / "d.csv", REVIEWS, ("label", name)), "-o", tmp_path / "m")
        assert table("predict", tmp_path / "m", both)[0]["label"] == expected


def test_guarded_labels_of_predictions_are_the_same_classes(tmp_path):
    rows = [("+ve" if label == "1" else "-ve", text) for label, text in REVIEWS]
    data, model, out = write_csv(tmp_path / "d.csv", rows), tmp_path / "m", tmp_path / "p.csv"
    run("train", data, "-o", model)
    run("predict", model, data, "--keep", "text", "-o", out)
    assert "'+ve" in out.read_text() and seen(data, out) == tally(rows * 2)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("plain_rows", [0, 6000])
def test_quoted_tsv_agrees_with_the_csv_module_on_any_threads(tmp_path, quoting, plain_rows):
    pieces = (" ", "\n", '"', "\r\n") + (() if plain_rows else ("\t",))
    rows = random_rows(1, plain_rows) + random_rows(2, 9000, pieces)
    with open(tmp_path / "d.tsv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, "excel-tab", quoting=quoting).writerows([("label", "text"), *rows])
    for threads in THREADS:
        assert seen(tmp_path / "d.tsv", "--threads", threads) == tally(rows)

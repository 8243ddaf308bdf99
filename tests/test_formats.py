"""fastText, lines, svmlight and Reuters, what they share with JSON, and how a format is told."""

import json

import pytest
from reading import (
    BATCH,
    CSV,
    ROWS,
    error,
    messages,
    names,
    put,
    seen,
    suggested,
    tally,
)
from support import select

JSONL = "".join(json.dumps({"label": a, "text": b}) + "\n" for a, b in ROWS)
FASTTEXT = "".join(f"__label__{a} {b}\n" for a, b in ROWS)
SVMLIGHT = "+1 1:0.5 3:2\n-1 2:1 3:1e-3\n1.0 qid:4 1:1 2:0 # 9:9\n"
VECTORS = [("1", "1 3"), ("-1", "2 3"), ("1", "1")]


def story(number, topics, body, split="TRAIN", has_topics="YES", title=""):
    return (
        f'<REUTERS TOPICS="{has_topics}" LEWISSPLIT="{split}" NEWID="{number}">\n'
        f"<TOPICS>{''.join(f'<D>{topic}</D>' for topic in topics)}</TOPICS>\n"
        "<PLACES><D>here</D><D>there</D></PLACES>\n<UNKNOWN>noise</UNKNOWN>\n"
        f"<TEXT>&#2;\n<TITLE>{title}</TITLE>\n<BODY>{body}\n</BODY></TEXT>\n</REUTERS>\n"
    )


DOCTYPE = '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n'
REUTERS = DOCTYPE + "".join(story(i, [a], b) for i, (a, b) in enumerate(ROWS))
SAMPLES = {
    "jsonl": ("d.JSONL", JSONL, ROWS),
    "fasttext": ("d.txt", FASTTEXT, ROWS),
    "svmlight": ("d.libsvm", SVMLIGHT, VECTORS),
    "reuters": ("d.sgm", REUTERS, ROWS),
}
SAVED = {
    "plain": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r").rstrip(),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_however_it_is_saved(tmp_path, format, saved):
    name, content, rows = SAMPLES[format]
    path = put(tmp_path / name, SAVED[saved](content))
    assert seen(path) == tally(rows)
    assert messages(path).startswith(f"termsift: read {format}")


@pytest.mark.parametrize("format", ["jsonl", "svmlight", "reuters"])
def test_a_format_is_suggested_where_the_name_says_nothing(format):
    _, content, rows = SAMPLES[format]
    arguments = suggested("-", stdin=content.encode())
    assert arguments == ["-", "--format", format]
    assert seen(*arguments, stdin=content.encode()) == tally(rows)


@pytest.mark.parametrize("format", SAMPLES)
def test_sample_keeps_whole_documents(tmp_path, format):
    name, content, rows = SAMPLES[format]
    assert seen(put(tmp_path / name, content), "--sample", 3) == tally(rows)


def test_formats_mix_but_not_with_vectors(tmp_path):
    paths = put(tmp_path / "d.csv", CSV), put(tmp_path / "d.ndjson", JSONL)
    assert seen(*paths) == tally(ROWS * 2)
    assert "cannot be read together" in error(*paths, put(tmp_path / "d.svm", SVMLIGHT))


@pytest.mark.parametrize(
    "format, bad, cause",
    [
        ("jsonl", '{"label": "z", "text": "x', "does not end on this line"),
        ("svmlight", "7 1:x", "not a feature"),
        ("svmlight", "7 1:nan", "not a feature"),
        ("svmlight", "7 4", "not a feature"),
        ("svmlight", "7 2:1 2:1", "must rise"),
        ("reuters", '<REUTERS TOPICS="YES">', "has no </REUTERS>"),
        ("reuters", "<REUTERS><BODY>x</REUTERS>", "never ends"),
        ("reuters", "stray", "outside any"),
    ],
)
def test_bad_records_deep_in_a_file(tmp_path, format, bad, cause):
    name, content, rows = SAMPLES[format]
    content = content.replace(DOCTYPE, "")
    times = 3 * BATCH // len(content)
    path = put(tmp_path / name, (content * times + bad + "\n") * 2)
    line = content.count("\n") * times + 1
    message = error(path, "--threads", 7)
    assert f"{name}, line {line}: " in message and cause in message
    assert seen(path, "--bad-rows", "skip") == tally(rows * times * 2)


def test_fasttext_labels_stand_anywhere(tmp_path):
    path = put(tmp_path / "d.txt", "__label__a\txx __label__b yy\nzz x__label__a __label__c\nqq\n")
    assert seen(path) == tally([(["a", "b"], "xx yy"), ("c", "zz x__label__a")])
    assert "skipped 1 row without a label" in messages(path)


@pytest.mark.parametrize("joint", [",", "\u00a0", "\u3000"])
def test_a_fasttext_label_that_runs_into_the_text_gets_a_warning(tmp_path, joint):
    message = messages(put(tmp_path / "d.txt", FASTTEXT + f"__label__a{joint}hello world\n"))
    assert "warning" in message and f"line 4, '__label__a{joint}hello'" in message


def test_fasttext_without_labels_is_an_error(tmp_path):
    path = put(tmp_path / "d.txt", "hello world\nmore words\n")
    assert "no labels" in error(path, "--format", "fasttext")
    assert "--format" in error(path)


def test_lines_are_labelled_by_their_file(tmp_path):
    paths = put(tmp_path / "r.pos", 'xx,"yy\r\n\r\nzz'), put(tmp_path / "neg.txt", "\ufeffqq\rxx\r")
    rows = [("r.pos", 'xx,"yy'), ("r.pos", "zz"), ("neg.txt", "qq"), ("neg.txt", "xx")]
    assert seen(*paths) == tally(rows)
    assert seen(*paths, "--skip-lines", 1) == tally(rows[1::2])
    assert "no columns for --label" in error(*paths, "--label", 1, status=2)


def test_svmlight_with_several_labels_or_none(tmp_path):
    path = put(tmp_path / "d.svm", "# made by hand\n1,2 0:1 07:-2\n 7:1\n2\n")
    assert seen(path) == tally([(["1", "2"], "0 7"), ([], "7"), ("2", "")])


def test_a_batch_does_not_end_at_a_story_end_in_small_letters(tmp_path):
    body = "xx </reuters> " + "yy " * BATCH
    path = put(tmp_path / "d.sgm", story(1, ["tea"], body) + story(2, ["tin"], "zz"))
    assert seen(path) == tally([("tea", body), ("tin", "zz")])


def test_reuters_fields_topics_and_attributes(tmp_path):
    stories = [
        story(11, ["tea", "tin"], "&lt;AB> R&amp;D", title="Head"),
        story(12, ["tin"], "xx", split="TEST"),
        story(13, [], "yy"),
        story(14, [], "zz", has_topics="NO"),
        story(15, ["tea"], "qq", has_topics="NO"),
    ]
    path = put(tmp_path / "d.sgm", DOCTYPE + "".join(stories))
    rows = [(["tea", "tin"], "Head <AB> R&D"), ("tin", "xx"), ([], "yy"), ("tea", "qq")]
    assert seen(path) == tally(rows)
    assert "skipped 1 row without a label" in messages(path)
    assert seen(path, "--where", "LEWISSPLIT=TRAIN", "--where", "TOPICS=YES") == tally(rows[:3:2])
    titles = seen(path, "--text", "title", "--where", "places=there")
    assert titles[2] == {("tea", "Head"): 1, ("tin", "Head"): 1}
    assert [row[0] for row in names(tmp_path, path)] == ["11", "12", "13", "15"]


def test_stop_word_files_however_they_are_saved(tmp_path):
    data = put(tmp_path / "d.csv", CSV)
    for saved in SAVED.values():
        stop = put(tmp_path / "stop.txt", saved("xx\ncafé\n"))
        assert {row["term"] for row in select(data, "--stopwords", stop, "--any-sign")} == {
            "yy",
            "zz",
        }
    assert "stop.txt, line 2" in error(data, "--stopwords", put(stop, b"xx\ncaf\xe9\n"))

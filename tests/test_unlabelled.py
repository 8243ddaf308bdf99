"""Input without labels, as `vectorize --lists` reads it."""

import shlex

import pytest
from reading import CSV, put
from support import run


@pytest.fixture
def read(tmp_path):
    """Gives each row's name, label and terms, and the messages."""
    lists, out = tmp_path / "train.svm", tmp_path / "out.svm"
    run("vectorize", put(tmp_path / "train.csv", CSV), "-o", lists)
    terms = dict(enumerate(["café", "xx", "yy", "zz"], 1))

    def vectorize(name, content, *options, status=0):
        data = name if name == "-" else put(tmp_path / name, content)
        arguments = ["vectorize", data, "--lists", lists, "-o", out, *options]
        done = run(*arguments, status=status, stdin=content.encode())
        if status:
            return [], done.stderr
        names = (tmp_path / "out.svm.documents").read_text().splitlines()[1:]
        rows = []
        for listed, line in zip(names, out.read_text().splitlines(), strict=True):
            label, *features = line.split(" ")
            words = [terms[int(f.split(":")[0])] for f in features if not f.endswith(":0")]
            rows.append((listed.split("\t")[1], label, " ".join(words)))
        return rows, done.stderr

    return vectorize


@pytest.mark.parametrize("sample", [(), ("--sample", 9)])
@pytest.mark.parametrize(
    "name, content, options",
    [
        ("a.txt", "xx\n\nzz\n", ""),
        ("-", "xx\r\n\r\nzz", ""),
        ("-", 'text\nxx\n""\n\nzz\n', "--format csv"),
        ("a.csv", "id,text\n1,xx\n2,\n,\nid,text\n3,zz\n", ""),
        ("a.csv", ",remark\n0,xx\n1,\n2,zz\n", ""),
        ("a.csv", 'remark\nxx\n""\nzz\n', "--no-header=false"),
        ("a.csv", 'remark\nxx\n""\nzz\n', "--text remark"),
        ("a.csv", 'xx\n""\nzz\n', "--no-header"),
        ("a.csv", "text\nxx\ntext\nzz\n", ""),
        ("a.tsv", "7\txx\n8\t\n9\tzz\n", "--no-header --text 2"),
        ("a.csv", "Report,\nid,text\n1,xx\n2,\n3,zz\n", ""),
        ("a.tsv", '"id"\t"text"\n"1"\t"xx"\n"2"\t""\n"3"\t"zz"\n', ""),
        ("a.jsonl", '{"text":"xx"}\n{"text":""}\n{"text":"zz"}\n', ""),
    ],
)
def test_every_record_is_a_document(read, name, content, options, sample):
    rows, messages = read(name, content, *options.split(), *sample)
    assert rows == [("1", "0", "xx"), ("2", "0", ""), ("3", "0", "zz")]
    assert "warning" not in messages


@pytest.mark.parametrize("sample", [(), ("--sample", 9)])
@pytest.mark.parametrize(
    "name, content",
    [
        ("a.csv", "label,text\n,xx\nb,zz\n"),
        ("a.jsonl", '{"text":"xx"}\n{"label":"b","text":"zz"}\n'),
        ("a.txt", "__label__ xx\n__label__b zz\n"),
    ],
)
def test_a_file_with_labels_needs_them_in_every_row(read, name, content, sample):
    rows, messages = read(name, content, *sample)
    assert rows == [("2", "2", "zz")]
    assert "skipped 1 row without a label" in messages


def test_lines_by_option_keep_the_files_name_as_their_label(read):
    assert read("b", "xx\n\nzz\n", "--format", "lines")[0] == [("1", "2", "xx"), ("2", "2", "zz")]


def test_a_doubtful_header_is_not_dropped_in_silence(read):
    rows, messages = read("a.csv", "xx yy\nzz\n")
    assert rows == [("1", "0", "zz")]
    assert "warning: took the first row" in messages and "--no-header" in messages


@pytest.mark.parametrize(
    "content, name",
    [
        ("id,text\n1,xx\n", "csv"),
        ('"label";"text"\na;xx\n', "csv"),
        ("label\ttext\na\txx\n", "tsv"),
        ('{"text": "xx"}\n', "jsonl"),
        ("a good film, review\n", None),
        ("{laughs}\n", None),
    ],
)
def test_a_table_read_as_lines(read, content, name):
    rows, messages = read("-", content)
    assert len(rows) == content.count("\n")
    assert f"--format {name}" in messages if name else "warning" not in messages


@pytest.mark.parametrize(
    "name, content, options, status, advice",
    [
        ("a.csv", "key,remark\n1,xx yy\n2,zz\n", "", 1, "--text remark"),
        ("a.csv", "kind,remark\na,xx yy\na,zz\n", "", 1, "--label kind --text remark"),
        ("a.csv", "label,class,text\na,b,xx\n", "", 1, "--label label --text text"),
        ("a.csv", "this row is too long for a name\nxx\n", "", 1, "--no-header"),
        ("a.csv", "id,text\n1,xx\n", "--no-header --text 2", 1, "--no-header=false"),
        ("a.tsv", "id,text\n1,xx\n", "", 1, "--delimiter ','"),
        ("-", "key,remark\n1,xx\n", "--text remark", 2, "--format csv"),
    ],
)
def test_advice(read, name, content, options, status, advice):
    last = read(name, content, *options.split(), status=status)[1].splitlines()[-1]
    assert last.endswith(" ".join(["out.svm", *options.split(), advice]))
    assert read(name, content, *options.split(), *shlex.split(advice))[0]


@pytest.mark.parametrize(
    "content, options", [("label\na\n", ""), ("id\n1\n", ""), ("text\nxx\n", "--label kind")]
)
def test_missing_columns(read, content, options):
    assert "its columns are" in read("a.csv", content, *options.split(), status=1)[1]


def test_a_document_in_no_class_is_not_unlabelled(read):
    rows, messages = read("a.jsonl", '{"label":[],"text":"xx"}\n{"label":"b","text":"zz"}\n')
    assert rows == [("1", "", "xx"), ("2", "2", "zz")] and "LIBLINEAR" in messages
    assert "LIBLINEAR" not in read("a.txt", "xx\n")[1]


def test_labels_are_needed_without_lists(tmp_path):
    data = put(tmp_path / "a.csv", "text\nxx\n")
    assert "--label" in run("vectorize", data, "-o", tmp_path / "out", status=1).stderr

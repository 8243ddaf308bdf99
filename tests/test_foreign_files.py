"""Files that termsift does not read are called what they are, and text is never taken for one."""

import gzip
import pickle
import shlex
import sqlite3

import pytest
from reading import CSV, ROWS, error, put, seen, tally
from support import ROOT, select

MODEL = (ROOT / "tests" / "golden" / "version-2-linear.model").read_bytes()
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"
ARFF = """@RELATION demo
% The columns
@attribute text string
@attribute class {a,b}

@data
'xx yy',a
'yy zz',b
'xx café',a
"""
STARTS = [
    ("a termsift model", MODEL),
    ("an Arrow or Feather file", b"ARROW1\0\0\xff\xff\xff\xff\x10\2\0\0"),
    ("an Arrow or Feather file", b"\xff\xff\xff\xff\x10\2\0\0"),
    ("a Python pickle", pickle.dumps(ROWS, 2)),
    ("a Python pickle", pickle.dumps(ROWS, 5)),
    ("an SPSS file", b"$FL2@(#) SPSS DATA FILE"),
    ("a Stata file", b"<stata_dta><header><release>118</release>"),
    ("an R data file", b"RDX3\nX\n\0\0\0\3"),
    ("an R data file", b"X\n\0\0\0\3\0\4\2\2"),
    ("a Git LFS pointer", POINTER.encode()),
]


@pytest.mark.parametrize("kind, content", STARTS, ids=[kind for kind, _ in STARTS])
def test_a_foreign_file_is_not_a_class(tmp_path, kind, content):
    other = put(tmp_path / "other", "xx\n")
    assert f"d.parquet is {kind}" in error(put(tmp_path / "d.parquet", content))
    assert f"d is {kind}" in error(other, put(tmp_path / "d", gzip.compress(content)))


def test_a_database(tmp_path):
    sqlite3.connect(tmp_path / "d.db").execute("create table t (text)").connection.close()
    assert "an SQLite database" in error(tmp_path / "d.db")


def test_a_model_is_refused_under_any_options(tmp_path):
    path = put(tmp_path / "d.csv", MODEL)
    assert "a termsift model" in error(path, path, "--format", "lines", "--encoding", "latin-1")
    assert "a termsift model" in error("-", stdin=MODEL)


@pytest.mark.parametrize("kind, content", [STARTS[0], ("a Parquet file", b"PAR1\x15\4")], ids=len)
def test_a_foreign_file_in_a_class_folder_is_a_bad_row(tmp_path, kind, content):
    for number, (label, text) in enumerate([*ROWS, ("b", content)]):
        put(tmp_path / label / str(number), text)
    assert f"b/3, line 1: this is {kind}" in error(tmp_path)
    assert seen(tmp_path, "--bad-rows", "skip") == tally(ROWS)


@pytest.mark.parametrize(
    "comments", ["", "% Made up\n\n", "% Made up, at some length\n" * 200], ids=len
)
def test_arff(tmp_path, comments):
    content = (comments + ARFF).encode()
    path = put(tmp_path / "d.arff", content)
    for message in error(path), error("-", stdin=content), error(put(tmp_path / "d.csv", content)):
        assert "ARFF" in message and "try:" not in message
    options = shlex.split(message[message.index("--format") : message.index(", with the")])
    assert seen(path, *options, "--text", 1, "--label", 2) == tally(ROWS)


@pytest.mark.parametrize(
    "start",
    [
        "@relation hello\n@data",
        "% of it\n" * 20000,
        "ARROW1",
        "PAR1",
        "SQLite format 3",
        "X\n",
        "$FL2",
    ],
    ids=lambda start: start[:9],
)
def test_text_that_starts_like_a_foreign_file_is_read(tmp_path, start):
    files = {"a": start + "\nxx\n", "b": "yy\n"}
    rows = [(name, line) for name in files for line in files[name].splitlines() if line]
    assert seen(*(put(tmp_path / name, files[name]) for name in files)) == tally(rows)


def test_options_say_that_a_file_is_text(tmp_path):
    chinese = put(tmp_path / "d.csv", ("考," + CSV.replace("\n", "\n,")).encode("utf-16-be"))
    assert seen(chinese, "--encoding", "UTF-16BE") == tally(ROWS)
    assert select(put(tmp_path / "a", POINTER), put(tmp_path / "b", ARFF), "--format", "lines")

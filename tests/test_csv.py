"""CSV and TSV, and the options that all formats with columns share."""

import csv
import io
import random

import pytest
from reading import (
    BATCH,
    CSV,
    ROWS,
    THREADS,
    error,
    messages,
    names,
    put,
    random_rows,
    seen,
    suggested,
    tally,
)

SAME = {
    "plain": CSV,
    "byte-order mark": "\ufeff" + CSV,
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "CRCRLF": CSV.replace("\n", "\r\r\n"),
    "no last line end": CSV.rstrip(),
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "Excel's separator line": "sep=:\n" + CSV.replace(",", ":"),
    "blank rows": "\n \n" + CSV.replace("\n", "\n\n,\n , ,\n"),
    "spaces": CSV.replace(",", " , ").replace("\n", "\n\u00a0"),
    "trailing separators": CSV.replace("\n", ",,\n"),
    "trailing separators below the header": CSV.replace("z\n", "z,,\n"),
    "capitals": CSV.replace("label,text", "LABEL,Text"),
    "other usual names": CSV.replace("label,text", "category,review"),
    "rarer usual names": CSV.replace("label,text", "sentiment,tweet"),
    "all quoted": '\ufeff"label", "text"\n"a", "xx yy"\n"b", "yy zz" \n"a", "xx café"',
    "quoted line breaks": 'label,text\na,"xx\nyy"\nb,"yy\r\n\r\nzz"\na,"xx\rcafé"\n',
    "other columns": ',text,n,label\n0,xx yy,"1,5",a\n1,yy zz,,b\n2,xx café,3,a\n',
    "files joined": CSV.replace("b,", "\ufefflabel,text\nb,"),
    "row names from R": '"label","text"\n"1","a","xx yy"\n"2","b","yy zz"\n"3","a","xx café"\n',
}


@pytest.mark.parametrize("form", SAME)
def test_usual_ways_of_saving_give_the_same_documents(tmp_path, form):
    path = put(tmp_path / "DATA.CSV", SAME[form])
    assert seen(path) == tally(ROWS)
    assert "warning" not in messages(path)


def test_one_line_says_what_was_read(tmp_path):
    path = put(tmp_path / "d.csv", CSV.replace("label,text", "Class,Body"))
    assert messages(path) == (
        "termsift: read csv (text: Body, label: Class): 3 documents, 2 classes, 4 terms\n"
    )


def test_quotes_open_only_at_the_start_of_a_field(tmp_path):
    path = put(tmp_path / "d.csv", 'label,text\na,5" disk\n"b,""c""","say ""hi"", x"\na,7"\n')
    assert seen(path) == tally([("a", '5" disk'), ('b,"c"', 'say "hi", x'), ("a", '7"')])


def test_a_stray_quote_in_tsv_is_text(tmp_path):
    path = put(tmp_path / "d.tsv", 'label\ttext\na\t"xx\nb\tyy"\nc\tzz\n')
    assert seen(path) == tally([("a", '"xx'), ("b", 'yy"'), ("c", "zz")])
    assert seen(path, "--quote", '"') == tally([("a", "xx b yy"), ("c", "zz")])
    assert seen(path, "--format", "csv", "--quote", "none") == seen(path)


def test_separator_is_the_one_that_gives_equal_rows(tmp_path):
    path = put(tmp_path / "d.csv", "a;x,y,z\nb;y, z\na;z\n")
    assert seen(path, "--no-header", "--label", 1, "--text", 2) == tally(
        [("a", "x,y,z"), ("b", "y, z"), ("a", "z")]
    )


def test_two_possible_separators_are_not_guessed(tmp_path):
    path = put(tmp_path / "d.csv", "a;x,y\nb;y,z\n")
    options = ("--no-header", "--label", 1, "--text", 2)
    assert "--delimiter" in error(path, *options)
    assert seen(*suggested(path, *options)) == tally([("a", "x,y"), ("b", "y,z")])


@pytest.mark.parametrize(
    "name, content",
    [
        ("it's here.csv", CSV.replace("label,text", "queue,words")),
        ("d.csv", CSV.replace("label,text", "the queue,$(what) was said")),
        ("d.csv", "'label','text'\n'a','xx yy'\n'b','yy zz'\n'a','xx café'\n"),
        ("d.csv", CSV.partition("\n")[2]),
        ("d.csv", CSV.encode("utf-16")),
        ("d.csv", CSV.encode("utf-16-be")),
        ("d.tsv", CSV),
        ("d.dat", CSV),
        ("d.txt", CSV.replace(",", "\t")),
    ],
)
def test_the_suggested_command_reads_the_file(tmp_path, name, content):
    assert seen(*suggested(put(tmp_path / name, content))) == tally(ROWS)


def test_a_first_row_that_is_a_document_is_not_lost(tmp_path):
    path = put(tmp_path / "d.csv", CSV.partition("\n")[2])
    assert seen(*suggested(path, "--label", 1, "--text", 2)) == tally(ROWS)
    assert seen(path, "--label", 1, "--text", 2, "--no-header=false") == tally(ROWS[1:])


def test_a_header_does_not_become_a_class(tmp_path):
    path = put(tmp_path / "d.csv", CSV)
    assert seen(*suggested(path, "--no-header", "--label", 1, "--text", 2)) == tally(ROWS)


@pytest.mark.parametrize(
    "header, options, cause",
    [
        ("label,text,body", (), "cannot tell which column is the text"),
        ("label,text,class", (), "cannot tell which column is the label"),
        ("label,text,x", ("--text", "nope"), "no column 'nope'"),
        ("label,text,x", ("--text", 4), "no column '4'"),
        ("label,text,x", ("--where", "y=1"), "no column 'y' for --where"),
        ("label,text,x", ("--keep", "y"), "no column 'y' for --keep"),
        ("label,x,X", ("--text", "x"), "several columns"),
        ("label,text,x", ("--text", 1, "--label", 1), "both --text and --label"),
    ],
)
def test_doubt_about_columns_is_an_error_that_lists_them(tmp_path, header, options, cause):
    message = error(put(tmp_path / "d.csv", header + "\na,xx,yy\nb,yy,zz\n"), *options)
    assert cause in message and "1 'label', 2 '" in message


def test_an_id_is_not_suggested_as_the_text(tmp_path):
    assert "try:" not in error(put(tmp_path / "d.csv", "id,label\n1,a\n2,b\n"))


@pytest.mark.parametrize("text", ["objet, CORPS ", "2,3", "2,corps"])
def test_columns_by_name_or_number(tmp_path, text):
    path = put(tmp_path / "d.csv", " Thème ,Objet,Corps\na,xx,yy\nb,yy zz,\na,xx,café\n")
    assert seen(path, "--label", "THÈME", "--text", text) == tally(ROWS)


def test_each_file_has_its_own_header(tmp_path):
    first = put(tmp_path / "1.csv", "label,text\na,xx yy\n")
    second = put(tmp_path / "2.csv", "body;class\nyy zz;b\nxx café;a\n")
    assert seen(first, second) == tally(ROWS)


def test_documents_are_named_by_id_or_record_number(tmp_path):
    path = put(tmp_path / "d.csv", "label,text,key,ID\na,xx,k1,i1\n,yy,k2,i2\nb,zz,k3,i3\n")
    assert [row[0] for row in names(tmp_path, path)] == ["i1", "i3"]
    assert [row[0] for row in names(tmp_path, path, "--id", "key")] == ["k1", "k3"]
    put(path, path.read_text().replace("ID", "other"))
    kept = names(tmp_path, path, "--keep", "other,key")
    assert kept == [["1", "i1", "k1"], ["3", "i3", "k3"]]


def test_several_labels_in_a_cell(tmp_path):
    path = put(tmp_path / "d.csv", "label,text\n1,foo\n2,bar\n1| 2|1|,foobar\n")
    assert seen(path, "--label-separator", "|") == tally(
        [("1", "foo"), ("2", "bar"), (["1", "2"], "foobar")]
    )


def test_where_takes_any_value_of_a_field_and_all_fields(tmp_path):
    path = put(tmp_path / "d.csv", "label,text,s,n\na,p,x,1\nb,q, y ,1\nc,r,z,1\na,s,x,2\nb,t,,1\n")
    options = ("--where", "s=x", "--where", "S=y", "--where", "n=1")
    assert seen(path, *options) == tally([("a", "p"), ("b", "q")])
    assert seen(path, "--where", "s=", "--where", "s=z") == tally([("c", "r"), ("b", "t")])
    assert "--where leaves none of 5 rows" in error(path, "--where", "s=w")
    assert "FIELD=VALUE" in error(path, "--where", "s", status=2)


def test_labels_are_compared_in_nfc(tmp_path):
    path = put(tmp_path / "d.csv", "label,text\ncaf\u00e9,x\ncafe\u0301,y\nb,z\n")
    assert seen(path)[1] == {"caf\u00e9": 2, "b": 1}


@pytest.mark.parametrize("first, second", [("Spam", "spam"), ("spam", "spam."), ("1", "1.00")])
def test_labels_that_look_alike_get_a_warning(tmp_path, first, second):
    path = put(tmp_path / "d.csv", f"label,text\n{first},x\n{second},y\n")
    assert f"warning: the labels '{first}' and '{second}'" in messages(path)
    assert seen(path)[1] == {first: 1, second: 1}


@pytest.mark.parametrize(
    "row, rows, warning",
    [
        (" ,qq", [], "skipped 1 row without a label"),
        ("b", [("b", "")], "field is missing from 1 row"),
        ("b,qq, rr", [("b", "qq")], "column with an empty name"),
    ],
)
def test_odd_rows_get_a_warning_with_their_place(tmp_path, row, rows, warning):
    path = put(tmp_path / "d.csv", CSV.replace("text", "text,") + row)
    assert seen(path) == tally(ROWS + rows)
    assert warning in messages(path) and "d.csv, line 5)" in messages(path)


def test_an_empty_text_is_a_document(tmp_path):
    path = put(tmp_path / "d.csv", CSV + 'b,\nc,""\n')
    assert seen(path) == tally([*ROWS, ("b", ""), ("c", "")])


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "no documents"),
        ("label,text\n", "no documents"),
        ("label,text\n,xx\n,yy\n", "no labels"),
        ("label,text\na,xx\na,yy\n", "two classes are needed"),
        ('"label,text\na,xx\n', "line 1: a quote in the header"),
    ],
)
def test_input_without_two_classes_says_why(tmp_path, content, cause):
    assert cause in error(put(tmp_path / "d.csv", content))


@pytest.mark.parametrize(
    "name, codec",
    [
        ("windows-1252", "cp1252"),
        ("latin-1", "latin-1"),
        ("UTF-16", "utf-16"),
        ("utf-32", "utf-32"),
        ("utf-8-sig", "utf-8-sig"),
        ("GB18030", "gb18030"),
    ],
)
def test_encodings_across_buffers(tmp_path, name, codec):
    path = put(tmp_path / "d.csv", (CSV + CSV.partition("\n")[2] * 9999).encode(codec))
    assert seen(path, "--encoding", name) == tally(ROWS * 10000)


def test_invalid_bytes_separate_words_with_one_warning(tmp_path):
    path = put(tmp_path / "d.csv", b'label,text\na,xx\nb,"ok\nyy\xe8zz"\nb,\xff\n')
    assert seen(path) == tally([("a", "xx"), ("b", "ok yy zz"), ("b", "")])
    (warning,) = [line for line in messages(path).splitlines() if "warning" in line]
    assert "2 bytes" in warning and "d.csv, line 4" in warning and "--encoding" in warning


def test_an_invalid_byte_in_a_label_is_an_error(tmp_path):
    path = put(tmp_path / "d.csv", b"label,text\na,xx\nth\xe8me,yy\n")
    message = error(path, "--bad-rows", "skip")
    assert "d.csv, line 3" in message and "--encoding" in message
    assert seen(path, "--encoding", "windows-1252")[1] == {"a": 1, "thème": 1}


@pytest.mark.parametrize("name, codec", [("UCS-2LE", "utf-16-le"), ("UTF-32BE", "utf-32-be")])
def test_a_wide_encoding_stays_in_step_after_an_invalid_character(tmp_path, name, codec):
    content = CSV.replace("xx yy", "xx\udc00yy").encode(codec, "surrogatepass")
    assert seen(put(tmp_path / "d.csv", content), "--encoding", name) == tally(ROWS)


def test_a_letter_that_waits_for_an_accent_is_not_lost(tmp_path):
    paths = put(tmp_path / "a", "x"), put(tmp_path / "b", "yy z")
    assert seen(*paths, "--encoding", "CP1258") == tally([("a", "x"), ("b", "yy z")])


def test_a_wrong_encoding_option_is_refused(tmp_path):
    path = put(tmp_path / "d.csv", "\ufeff" + CSV)
    assert "byte-order mark" in error(path, "--encoding", "latin-1")
    assert "iconv -l" in error(path, "--encoding", "klingon", status=2)


ENDS = pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
AWKWARD = (" ", " ", "\n", "\r\n", "\r", '"', '""', ",", ";", "\t", '","', '"\n"', '\nb,"')


def as_field(rng, text, separator):
    """Leaves a stray quote bare where that is valid, as people do."""
    needs_quotes = text.lstrip(" \t").startswith('"') or any(c in text for c in separator + "\r\n")
    return '"' + text.replace('"', '""') + '"' if needs_quotes or rng.random() < 0.2 else text


def awkward_lines(seed, separator=","):
    rng = random.Random(seed)
    rows = random_rows(seed, 7000, AWKWARD) + random_rows(seed, 7000, (" ", '"', '5"'))
    rng.shuffle(rows)
    return rows, [label + separator + as_field(rng, text, separator) for label, text in rows]


def line_after(text):
    return len(text.encode().splitlines()) + 1


@ENDS
@pytest.mark.parametrize("separator", ",;\t")
def test_large_files_agree_with_the_csv_module(tmp_path, end, separator):
    _, lines = awkward_lines(end + separator, separator)
    content = end.join([f"label{separator}text", *lines, ""])
    assert len(content) > 4 * BATCH
    rows = list(csv.reader(io.StringIO(content, newline=""), delimiter=separator, strict=True))
    path, expected = put(tmp_path / "d.csv", content), tally(rows[1:])
    for threads in THREADS:
        assert seen(path, "--threads", threads) == expected


@pytest.mark.parametrize("tail", ['b,"x""y"\r\n', 'b, "x\r\ny" \r\n'])
def test_a_batch_may_end_at_any_byte(tmp_path, tail):
    for shift in range(len(tail) + 2):
        start = "label,text\r\na,xx".ljust(BATCH - shift - 2) + "\r\n"
        # The first batch of rows holds two batches' bytes, less the header.
        start += "a,xx".ljust(BATCH - 2) + "\r\n"
        path = put(tmp_path / "d.csv", start + tail + "b,1,2\r\n")
        assert f"line {line_after(start + tail)}: this row has 3" in error(path)


def test_a_field_longer_than_a_batch(tmp_path):
    long = 'xx,"yy"\n' * BATCH
    path = put(tmp_path / "d.csv", 'label,text\nc,"' + long.replace('"', '""') + '"\nb,zz\n')
    assert seen(path, "--threads", 2) == tally([("c", long), ("b", "zz")])


@ENDS
@pytest.mark.parametrize(
    "bad, cause", [("a,x,y", "3 fields"), ('a,"x" y', "closing quote"), ('a,"x y', "never closes")]
)
def test_bad_rows_deep_in_a_file(tmp_path, end, bad, cause):
    rows, lines = awkward_lines(1)
    # The next quote must not be one that could close the bad row's field.
    faulty = [bad, 'c,"good"']
    before = end.join(["label,text", *lines[:9000], ""])
    after = end.join([*faulty, *lines[9000:], *faulty, bad])
    path = put(tmp_path / "d.csv", before + after)
    place = f"d.csv, line {line_after(before)}"
    for threads in THREADS:
        message = error(path, "--threads", threads)
        assert place + ": " in message and cause in message
    skipping = (path, "--bad-rows", "skip", "--threads", 7)
    assert seen(*skipping) == tally(rows + [("c", "good")] * 2)
    assert f"skipped 3 malformed rows (first: {tmp_path}/{place})" in messages(*skipping)


def test_skipped_lines_may_fill_several_batches(tmp_path):
    path = put(tmp_path / "d.csv", 'a "note\r\n' * 50000 + CSV + "a,x,y\n")
    assert "line 50005: " in error(path, "--skip-lines", 50000)
    assert seen(path, "--skip-lines", 50000, "--bad-rows", "skip") == tally(ROWS)


def test_sample_is_seeded_and_spread_over_the_input(tmp_path):
    rows = [("ab"[i % 2], f"{i} " + " " * 50) for i in range(10000)]
    path = put(tmp_path / "d.csv", "label,text\n" + "".join(f"{a},{b}\n" for a, b in rows))
    drawn = seen(path, "--sample", 400, "--threads", 1)
    numbers = sorted(int(term) for _, term in drawn[2])
    assert drawn == tally([rows[i] for i in numbers]) and len(numbers) == 400
    assert 150 < sum(i < 5000 for i in numbers) < 250
    assert seen(path, "--sample", 400, "--threads", 7) == drawn
    assert seen(path, "--sample", 400, "--seed", 1) != drawn
    assert seen(path, "--sample", 10001) == tally(rows)
    assert "sampled from 10,000: 400 documents" in messages(path, "--sample", 400)
    listed = names(tmp_path, path, "--sample", 400)
    assert [int(row[0]) - 1 for row in listed] == numbers

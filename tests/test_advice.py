"""Headers, titles and escapes, and the `try:` line of a file that cannot be read at once."""

import gzip
import json
import random

import pytest
from reading import BATCH, THREADS, error, messages, put, random_rows, seen, suggested, tally
from support import run, table, write_csv

ROWS = [
    (label, f"{thing} was {word}")
    for thing in ("monday", "tuesday", "lunch", "the bus", "the gym", "my exam")
    for label, word in (("up", "great"), ("down", "awful"))
]


def lines(form, rows=ROWS):
    return "".join(form.format(i=i, label=c, text=t) + "\n" for i, (c, t) in enumerate(rows))


BODY = lines("{label},{text}")
NUMBERED = lines("{i},2024-01-31 10:{i:02},{label},{text}")
AROUND_THE_HEADER = {
    "a title": ("Export of May\n\nlabel,text\n" + BODY, "1 row above"),
    "a padded title": ("Export of May,\nBy team,\n,\nlabel,text\n" + BODY, "2 rows above"),
    "another separator": ("Export,May\nlabel;text\n" + BODY.replace(",", ";"), "1 row above"),
    "comments": ("# made on Monday, by hand, twice\nlabel,text\n" + BODY, "1 row above"),
    "settings": ("From:,May\nTo:,June\nBy:,us\n\nlabel,text\n" + BODY, "3 rows above"),
    "a row of groups": ("Meta,,Answers,\nn,when,label,text\n" + NUMBERED, "1 row above"),
    "types": ("label,text\nstring,string\n" + BODY, "1 row of types"),
    "Orange": ("Category,Text\nd,string\nclass,include=True\n" + BODY, "2 rows of types"),
    "Orange's values": ("Category,Text\nup down,string\nclass,meta\n" + BODY, "2 rows of types"),
    "questions": ("label,text\nHow was it?,Why so?\n" + BODY, "1 row of types"),
    "Qualtrics": (
        "n,when,label,text\nNumber,Start Date,Your mood,Tell us more\n"
        + ",".join(['"{""ImportId"":""QID1""}"'] * 4)
        + "\n"
        + NUMBERED,
        "2 rows of types",
    ),
}


@pytest.mark.parametrize("form", AROUND_THE_HEADER)
def test_rows_around_the_header_are_passed_over_with_a_notice(tmp_path, form):
    content, notice = AROUND_THE_HEADER[form]
    path = put(tmp_path / "d.csv", content)
    assert seen(path) == tally(ROWS)
    assert f"passed over {notice}" in messages(path) and "warning" not in messages(path)


def test_a_row_that_may_be_a_second_header_is_named(tmp_path):
    path = put(tmp_path / "d.csv", "label,text\nYour mood on that day,Tell us more\n" + BODY)
    assert seen(path)[0] == len(ROWS) + 1
    assert "d.csv, line 2); if it is a second header" in messages(path)
    assert "warning" not in messages(path, "--no-header=false")


@pytest.mark.parametrize(
    "content",
    [
        "text,price,n\nbroken,-,-\na,1,2\nb,2,3\nc,3,4\n",
        "text,price,n\nWhy?,not given,not known\na,1,2\nb,2,3\nc,3,4\n",
        "text,more\nI,real\na,b\nc,d\ne,f\n",
        'text\nxx\n""\nreview\nyy\n',
    ],
)
def test_predict_answers_every_row(tmp_path, content):
    run("train", write_csv(tmp_path / "d.csv", ROWS), "-o", tmp_path / "m")
    assert len(table("predict", tmp_path / "m", put(tmp_path / "new.csv", content))) == 4


def test_a_late_quote_in_tsv_that_may_hold_a_tab_gets_a_warning(tmp_path):
    rows = ROWS * 900
    path = put(
        tmp_path / "d.tsv", "label\ttext\n" + lines("{label}\t{text}", rows) + 'up\t"a\nb\tc"\n'
    )
    assert "warning: a field opens a quote" in messages(path)
    assert seen(path, "--quote", '"') == tally([*rows, ("up", "a b c")])


@pytest.mark.parametrize("first", [("rare", "is it?"), ("up", "string"), ("up", "Why? How?")])
def test_an_unusual_first_document_is_kept(tmp_path, first):
    path = write_csv(tmp_path / "d.csv", [first, *ROWS])
    assert seen(path) == tally([first, *ROWS]) and "warning" not in messages(path)


def spark(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@pytest.mark.parametrize("option", [["--escape"], ["--escape", "\\"], ["--escape=\\"]])
def test_backslashes_escape_quotes_on_any_threads(tmp_path, option):
    rows = random_rows(1, 9000, (" ", '"', "\\", '\\"', ",", '",', "\n", '""'))
    path = put(tmp_path / "d.csv", "label,text\n" + "".join(f"{c},{spark(t)}\n" for c, t in rows))
    assert path.stat().st_size > 3 * BATCH
    for threads in THREADS:
        assert seen(*option, path, "--threads", threads) == tally(rows)
    assert seen(*suggested(path)) == tally(rows)


def test_a_late_backslash_gets_the_same_advice(tmp_path):
    rows = random_rows(1, 9000) + [("a", 'so "awful", really')]
    path = put(tmp_path / "d.csv", "label,text\n" + "".join(f"{c},{spark(t)}\n" for c, t in rows))
    assert seen(*suggested(path)) == tally(rows)


def test_escapes_in_tsv_as_databases_write_them(tmp_path):
    path = put(tmp_path / "d.tsv", "label\ttext\na\txx\\nyy\\tzz\nb\tC:\\\\new\n")
    assert seen(path, "--escape") == tally([("a", "xx yy zz"), ("b", "C:\\new")])
    assert seen(path) == tally([("a", "xx\\nyy\\tzz"), ("b", "C:\\\\new")])


ODD = "mood,said\n" + BODY
ONE_TRY = {
    "no header and an id": ("d.tsv", lines("{i}\t{label}\t{text}")),
    "no name and no header": ("messages", lines("{label}\t{text}")),
    "UTF-16 and odd names": ("d.txt", ODD.replace(",", "\t").encode("utf-16")),
    "compressed": ("d.txt.gz", gzip.compress(ODD.encode())),
    "a title and odd names": ("d.csv", "Moods of May\n" + ODD),
    "a title and no header": ("d.csv", "Moods of May\n" + BODY),
    "settings without a gap": ("d.csv", "From:,May\nTo:,June\nBy:,us\nlabel,text\n" + BODY),
    "R's write.table": ("d.txt", '"mood" "said"\n' + lines('"{i}" "{label}" "{text}"')),
    "a sparse column": (
        "d.tsv",
        "Longitude\tAuthor\tContent\n-71.5"
        + lines("\t{label}\t{text}", ROWS[:5])
        + "12.25"
        + lines("\t{label}\t{text}", ROWS[5:]),
    ),
    "dates, links and counts": (
        "d.csv",
        "day,link,likes,lang,mood,said\n"
        + lines("2024-01-31,https://example.org/a/long/address/{i},{i},en,{label},{text}"),
    ),
    "a name that speaks": (
        "d.csv",
        "shop,user_sentiment,said\n"
        + "".join(f"{'ab'[i // 6]},{c},{t}\n" for i, (c, t) in enumerate(ROWS)),
    ),
    "a year that starts like a hint": ("d.csv", "start,mood,said\n" + lines("2000,{label},{text}")),
    "a number called review": ("d.csv", "review,label,said\n" + lines("{i},{label},{text}")),
    "JSON under another name": ("d.dat", json.dumps([{"mood": c, "said": t} for c, t in ROWS])),
}


@pytest.mark.parametrize("form", ONE_TRY)
def test_one_try_reads_the_file(tmp_path, form):
    arguments = suggested(put(tmp_path / ONE_TRY[form][0], ONE_TRY[form][1]))
    assert seen(*arguments) == tally(ROWS)
    assert "warning" not in messages(*arguments)


def test_a_row_that_spills_over_is_no_header(tmp_path):
    content = "v1,v2,,,\n" + lines("{label},{text},,,").replace("great,,,", "great,x,y,", 1)
    assert seen(*suggested(put(tmp_path / "d.csv", content))) == tally(ROWS)


def test_without_a_header_a_column_of_small_numbers_is_the_label(tmp_path):
    rows = [(str(i % 2), text) for i, (_, text) in enumerate(ROWS)]
    content = "".join(f"s{i // 6}\t{c}\t\t{t}\n" for i, (c, t) in enumerate(rows))
    assert seen(*suggested(put(tmp_path / "d.tsv", content))) == tally(rows)
    content = "".join(f"s{i // 6}\t{c}\t{t}\n" for i, (c, t) in enumerate(ROWS))
    assert "need --no-header, and --label 1 or --label 2" in error(put(tmp_path / "d.tsv", content))


def test_one_try_reads_a_pipe():
    content = (lines("{label}\t{text}") * 9000).encode()
    assert seen(*suggested("-", stdin=content), stdin=content) == tally(ROWS * 9000)


def test_one_try_parts_joined_labels(tmp_path):
    rows = [(["weather"], "rain"), (["sport"], "goal"), (["weather", "sport"], "wet match")] * 4
    path = put(
        tmp_path / "d.tsv", lines("{i}\t{label}\t{text} today", [(" ".join(c), t) for c, t in rows])
    )
    assert seen(*suggested(path)) == tally([(c, t + " today") for c, t in rows])


def test_commas_in_prose_are_not_taken_for_separators(tmp_path):
    rows = [
        ("sport", "rain, wind, snow, hail; the match, sadly, ended; fans left"),
        ("money", "shares, bonds, gold, oil and tin fell"),
        ("sport", "a late, lucky, scrappy, odd, welcome goal"),
        ("money", "rates rose, so banks, insurers, funds and brokers, too, gained"),
        ("sport", "the keeper, tired, cold, wet, gave up"),
    ]
    path = put(
        tmp_path / "d.csv", lines("{label};'{text}'", rows[:1]) + lines("{label};{text}", rows[1:])
    )
    assert seen(*suggested(path)) == tally(rows)


def test_a_sorted_file_has_one_label_at_its_top(tmp_path):
    rows = sorted(random_rows(1, 20000, words=30))
    assert seen(*suggested(write_csv(tmp_path / "d.csv", rows, ("v1", "v2")))) == tally(rows)


def test_equally_likely_labels_are_named_and_none_is_proposed(tmp_path):
    rng = random.Random(1)
    rows = [(rng.choice("pq"), *row) for row in ROWS]
    message = error(write_csv(tmp_path / "d.csv", rows, ("shop", "mood", "said")))
    assert "--label shop or --label mood" in message and "try:" not in message


@pytest.mark.parametrize(
    "name, content",
    [
        ("d.csv", "key,said\n" + lines("k{i},{text}")),
        ("d.csv", "mood,n\n" + lines("{i},{i}")),
        ("d.csv", "mood,said\n" + lines("up,{text}")),
        ("d.txt", lines("{text}")),
        ("d.txt", lines("{text}, I think")),
        ("d.csv", ODD + "up,a,row,that,is,too,long\n"),
    ],
)
def test_no_try_where_it_would_fail_or_misread(tmp_path, name, content):
    assert "try:" not in error(put(tmp_path / name, content))


def test_a_sheet_of_suggest_goes_with_any_columns(tmp_path):
    sheet = put(tmp_path / "2.csv", "document,label,text\n" + lines("{i},{label},{text}"))
    assert seen(*suggested(put(tmp_path / "1.csv", ODD), sheet)) == tally(ROWS * 2)


def test_no_try_that_would_break_another_file(tmp_path):
    first, second = put(tmp_path / "1.csv", "label,text\n" + BODY), put(tmp_path / "2.csv", ODD)
    assert "try:" not in error(first, second) + error(second, first)

"""Output formats, the guards against losing a file, and the order of classes that are numbers."""

import csv
import io
import json
import os
import re
import resource
import subprocess
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from support import COMMAND, run, table, write_csv, write_jsonl
from test_command import on_terminal

NUMBERS = ["-1", "0.5", "1", "2", "10"]
CLASSES = [*NUMBERS, "other"]
WORDS = ["minus", "half", "one", "two", "ten", "else"]

AWKWARD = [
    *("=1+1", "+a", "-b", "@c", "'=d", "''@e", "=f'", "'plain", "'5", "'-5", "-5", "007", "1e3"),
    *(" lead", "trail ", "NA", "TRUE", "2020-01-02", "http://example.com/", "<r>&amp;</r>"),
    *("a\tb", "a\nb", "a\r\nb", "\tx", "a\\tb", 'say "hi"', "a,b;c", "bell\a", "é😀"),
    *("_x000D_", "_x005F_x000D_", "_x000D\x01", "_xD_", "snake_x_case"),
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    rows = [
        (label, f"{word} {WORDS[(i + n) % 6] if n < 2 else word} filler{n}")
        for i, (label, word) in enumerate(zip(CLASSES, WORDS))
        for n in range(8)
    ]
    write_csv(folder / "d.csv", rows)
    write_csv(folder / "new.csv", [(f"{word} again", "kept") for word in WORDS], ("text", "note"))
    (folder / "r.rules").write_text(
        'other: else\n10: ten\n2: two\n1: one\n0.5: half\n"-1": minus\n'
    )
    run("train", "d.csv", "-o", "m", cwd=folder)
    return folder


@pytest.fixture
def here(inputs, tmp_path, monkeypatch):
    for file in inputs.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def as_rows(objects):
    """What a sheet must hold. It has 16 digits, and no empty texts."""

    def cell(value):
        return (value or None) if isinstance(value, str) else pytest.approx(value, rel=1e-15, abs=0)

    return [tuple(objects[0]), *(tuple(map(cell, row.values())) for row in objects)]


def stored_texts(path, column):
    """A column's texts, with the escapes of ECMA-376 undone, which openpyxl leaves."""
    root = ElementTree.fromstring(zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml"))
    assert root.find(".//{*}f") is None and root.find(".//{*}hyperlinks") is None
    return [
        re.sub("_x([0-9A-Fa-f]{4})_", lambda m: chr(int(m[1], 16)), cell.find("{*}is/{*}t").text)
        for cell in root.iterfind(".//{*}c")
        if cell.get("r").startswith(column)
    ][1:]


TABLES = [
    "select d.csv",
    "test m d.csv",
    "predict m d.csv --keep text --wide",
    "inspect m",
    "match r.rules d.csv",
    "match r.rules d.csv --by-rule",
    "suggest m new.csv",
    "axioms taylor chi2",
]


@pytest.mark.parametrize("line", TABLES)
def test_json_lines_have_what_tsv_has(here, line):
    expected = run(*line.split(), "--output-format", "tsv").stdout
    run(*line.split(), "-o", "out.JSONL")
    lines = (here / "out.JSONL").read_text().splitlines()
    rows = [json.loads(one, parse_int=str, parse_float=str) for one in lines]
    assert rows == list(
        csv.DictReader(io.StringIO(expected), delimiter="\t", quoting=csv.QUOTE_NONE)
    )


@pytest.mark.parametrize("line", [line for line in TABLES if "suggest" not in line])
def test_sheets_have_what_json_has(here, line):
    expected = table(*line.split())
    run(*line.split(), "-o", "out.Xlsx")
    os.rename("out.Xlsx", "out.xlsx")
    found = sheets("out.xlsx")
    if isinstance(expected, list):
        assert found == {"results": as_rows(expected)}
        return
    assert next(iter(found)) == list(expected)[-1]
    loose = {key: value for key, value in expected.items() if not isinstance(value, (list, dict))}
    assert found.pop("model" if "inspect" in line else "totals") == as_rows([loose])
    assert set(found) == set(expected) - set(loose)
    for name, rows in found.items():
        part = expected[name]
        assert (
            rows == as_rows([part] if isinstance(part, dict) else part) if part else len(rows) == 1
        )


def test_threads_write_a_long_table_in_order_with_the_same_bytes(tmp_path):
    words = sorted(f"w{i}" for i in range(17_000))
    path = write_csv(tmp_path / "a.csv", [("a", " ".join(words)), ("b", "other")])
    command = ("select", path, "--class", "a", "-k", 20_000, "--method", "chi2", "--threads", 3)
    as_json = json.loads(run(*command, "--output-format", "json").stdout)
    assert [row["term"] for row in as_json] == words
    assert [row["term"] for row in table(*command)] == words


def test_the_option_and_the_endings_agree(here):
    run("select", "d.csv", "-o", "a.ndjson")
    assert (here / "a.ndjson").read_text() == run("select", "d.csv", "--output-format=jsonl").stdout
    run("select", "d.csv", "-o", "a.xlsx")
    piped = subprocess.check_output([COMMAND, "select", "d.csv", "--output-format=xlsx", "--quiet"])
    assert (here / "a.xlsx").read_bytes() == piped


def test_a_sheet_is_laid_out_for_reading(here):
    run("predict", "m", "d.csv", "--keep", "text", "-o", "p.xlsx")
    sheet = openpyxl.load_workbook("p.xlsx").active
    assert all(cell.font.b for cell in sheet[1]) and not sheet["A2"].font.b
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:D49")
    assert max(len(cell.value) for cell in sheet["D"]) < sheet.column_dimensions["D"].width < 25


def test_a_sheet_to_fill_in_shows_long_texts_whole(here):
    (here / "long.txt").write_text("one " * 70)
    run("suggest", "m", "long.txt", "-o", "next.xlsx")
    sheet = openpyxl.load_workbook("next.xlsx").active
    assert sheet["D2"].alignment.wrap_text and sheet.row_dimensions[2].height == 4 * 15
    assert sheet["B2"].number_format == "@"


def test_a_workbook_without_rows_has_its_header(here):
    run("predict", "m", "d.csv", "--where", "label=none", "-o", "p.xlsx")
    assert sheets("p.xlsx") == {"results": [("document", "label", "probability")]}


def test_a_streamed_workbook_has_the_same_bytes_at_any_time(here):
    write_csv(here / "many.csv", [("1", f"{WORDS[i % 6]} {i} " + "x" * 99) for i in range(4000)])
    for threads in (1, 3):
        run("predict", "m", "many.csv", "--threads", threads, "-o", f"{threads}.xlsx")
    assert (here / "1.xlsx").read_bytes() == (here / "3.xlsx").read_bytes()
    assert stored_texts("3.xlsx", "A") == [str(i + 1) for i in range(4000)]
    with zipfile.ZipFile("3.xlsx") as book:
        assert {member.date_time[0] for member in book.infolist()} == {1980}
        assert set(re.findall(rb">(\d+)-", book.read("docProps/core.xml"))) == {b"1980"}


def test_text_stays_text_in_a_workbook(here):
    write_jsonl(here / "odd.jsonl", [("1", text) for text in [*AWKWARD, "a\uffffb"]])
    (here / "bytes.csv").write_bytes(b"text\na\xffb\n")
    run("predict", "m", "odd.jsonl", "bytes.csv", "--keep", "text", "-o", "p.xlsx")
    assert stored_texts("p.xlsx", "D") == [*AWKWARD, "a\ufffdb", "a\ufffdb"]


def test_the_largest_score_stays_finite(here):
    write_csv(here / "two.csv", [("a", "x"), ("b", "y")])
    arguments = ("select", "two.csv", "--method", "formula:a/b", "-k", 1)
    assert table(*arguments)[0]["score"] > 1e308
    run(*arguments, "-o", "s.xlsx")
    assert 1e308 < sheets("s.xlsx")["results"][1][3] < float("inf")


def test_a_text_too_long_for_a_cell_is_cut_with_a_warning(here):
    texts = ["x" * 32767, "y" * 32768, "😀" * 16384]
    write_jsonl(here / "long.jsonl", [("1", text) for text in texts])
    done = run("predict", "m", "long.jsonl", "--keep", "text", "-o", "p.xlsx")
    assert re.search(r"warning: 2 texts cut .*32,767.*first: results!D3", done.stderr)
    assert stored_texts("p.xlsx", "D") == [texts[0], "y" * 32766 + "…", "😀" * 16383 + "…"]


def test_too_many_rows_for_a_sheet_are_refused(here):
    (here / "all.rules").write_text("".join(f"r{i}: word\n" for i in range(1024)))
    (here / "lines.txt").write_text("word\n" * 1024)
    done = run("match", "all.rules", "lines.txt", "-o", "p.xlsx", status=1)
    assert "more rows than xlsx holds" in done.stderr and not (here / "p.xlsx").exists()


def test_a_workbook_is_whole_or_absent_when_files_may_not_grow(here):
    arguments = ("predict", "m", "d.csv", "--keep", "text", "--wide", "-o", "p.xlsx")
    (here / "tmp").mkdir()
    run(*arguments, env={"TMPDIR": "tmp"})
    whole = (here / "p.xlsx").read_bytes()
    sheet = zipfile.ZipFile("p.xlsx").getinfo("xl/worksheets/sheet1.xml").file_size
    assert len(whole) < sheet - 100
    for limit in (1000, sheet // 2, sheet - 100):  # the last cuts only the library's second copy

        def set_limit(limit=limit):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        done = run(*arguments, env={"TMPDIR": "tmp"}, preexec_fn=set_limit, status=1)
        assert "TMPDIR" in done.stderr
    assert "TMPDIR" in run(*arguments, env={"TMPDIR": "missing"}, status=1).stderr
    assert (here / "p.xlsx").read_bytes() == whole and not os.listdir("tmp")


def test_a_bad_row_leaves_no_workbook(here):
    (here / "bad.csv").write_text("text\n" + "one\n" * 50000 + '"open\n')
    run("predict", "m", "bad.csv", "-o", "p.xlsx", status=1)
    assert not (here / "p.xlsx").exists()


@pytest.mark.parametrize("line", ["select d.csv", "predict m d.csv", "train d.csv -o new.model"])
def test_no_workbook_goes_to_a_terminal(here, line):
    shown = on_terminal(*line.split(), "--output-format", "xlsx")
    assert shown.startswith("termsift: error: a terminal cannot show xlsx")


@pytest.mark.parametrize(
    "line, warning",
    [
        ("select d.csv -o x.parquet", "x.parquet will hold TSV"),
        ("select d.csv -o x.csv.GZ", "x.csv.GZ will hold TSV"),
        ("predict m d.csv -o x.xls --output-format xlsx", "x.xls will hold an Excel workbook"),
        ("suggest m new.csv -o x.ods", "x.ods will hold CSV"),
        ("select d.csv -o x.csv --output-format json", "x.csv will hold JSON"),
        ("select d.csv -o x.rules", "x.rules will hold TSV"),
        ("select d.csv --report x.pdf", "x.pdf will hold an HTML page"),
        ("train d.csv -o x.pkl", "x.pkl will hold a model"),
        ("vectorize d.csv -o x.csv", "x.csv will hold an svmlight matrix"),
        ("select d.csv -o x.txt --output-format json --report x.html", None),
        ("select d.csv -o x.rules --output-format rules", None),
        ("select d.csv -o x.TSV --output-format tsv", None),
        ("select d.csv -o x", None),
        ("select d.csv -o x.v2", None),
        ("train d.csv -o x.model --output-format json", None),
    ],
)
def test_an_ending_that_misleads_gets_a_warning_first(here, line, warning):
    messages = run(*line.split()).stderr
    assert (
        messages.startswith(f"termsift: warning: {warning}") if warning else "hold" not in messages
    )


def test_csv_guards_formulas_and_quotes_what_would_be_misread(here):
    written = {
        "=a": "'=a",
        "'=a": "''=a",
        "''-a": "'''-a",
        "=a'": "\"'=a'\"",
        "-5": "-5",
        "'-5": "'-5",
        "'a'": "'a'",
        " a": '" a"',
        "a ": "a ",
        "NA": '"NA"',
        "Na": "Na",
    }
    write_jsonl(here / "odd.jsonl", [("1", text) for text in written])
    lines = run("predict", "m", "odd.jsonl", "--keep=text", "--output-format=csv").stdout.split(
        "\n"
    )
    assert [line.split(",")[3] for line in lines[1:-1]] == list(written.values())


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "jsonl", "xlsx"])
def test_what_is_written_is_read_back_unchanged(here, ending):
    write_jsonl(here / "odd.jsonl", [("1", text) for text in AWKWARD])
    run("predict", "m", "odd.jsonl", "--keep", "text", "-o", f"p.{ending}")
    again = table("predict", "m", f"p.{ending}", "--keep", "text")
    assert [row["text"] for row in again] == AWKWARD


def fill_in(path, form, column="label", row=3):
    """Writes 2 into one cell of a sheet. A column that it lacks is added."""
    if form == "xlsx":
        with open(path, "rb") as file:
            book = openpyxl.load_workbook(file)
        place = 2 if column == "label" else 5
        book.active.cell(1, place, column)
        book.active.cell(row + 2, place, 2)
        return book.save(path)
    text = path.read_text()
    delimiter = "\t" if form == "tsv" else ","
    if form in ("csv", "tsv"):
        rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
    else:
        rows = json.loads(text) if form == "json" else list(map(json.loads, text.splitlines()))
    rows[row][column] = "2"
    with open(path, "w", newline="") as file:
        if form in ("csv", "tsv"):
            writer = csv.DictWriter(file, list(rows[row]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.write(json.dumps(rows) if form == "json" else "\n".join(map(json.dumps, rows)))


def assert_refused_before_the_work(path, *arguments, cause):
    before = path.read_bytes()
    messages = run(*arguments, status=2).stderr
    assert cause in messages and messages.count("\n") == 1 and path.read_bytes() == before


@pytest.mark.parametrize("form", ["csv", "tsv", "json", "jsonl", "xlsx"])
def test_only_a_blank_sheet_is_replaced(here, form):
    path = here / "next"  # so that only the contents tell its format
    arguments = ("suggest", "m", "new.csv", "-o", path, "--output-format", form)
    run(*arguments, "-n", 2)
    run(*arguments)
    blank = path.read_bytes()
    fill_in(path, form)
    assert_refused_before_the_work(path, *arguments, cause="has been filled in")
    path.write_bytes(blank)
    fill_in(path, form, column="my answer")
    assert_refused_before_the_work(path, *arguments, cause="may hold labels")


@pytest.mark.parametrize(
    "contents",
    [
        b"document;label;text\r\n1;;a\r\n2;x;b\r\n",
        b"\xef\xbb\xbfdocument,label,text\n1,caf\xe9,a\n",
        b"document,topic,text\n1,x,a\n",
        b"document,label,text\n1,,a,x\n",
        b"doc,queue,text\n1,x,a\n",
        b"Please fill this in. " * 9 + b"\ndocument,label,text\n1,x,a\n",
        "document\tlabel\ttext\n1\tx\ta\n".encode("utf-16"),
        b"PK\x03\x04 cut short",
    ],
)
def test_a_sheet_in_doubt_is_kept(here, contents):
    (here / "next.csv").write_bytes(contents)
    arguments = ("suggest", "m", "new.csv", "-o", "next.csv")
    assert_refused_before_the_work(here / "next.csv", *arguments, cause="labels")


def test_a_file_that_is_no_sheet_is_replaced(here):
    run("search", "one", "d.csv", "-o", "next.csv")
    run("suggest", "m", "new.csv", "-o", "next.csv")
    assert (here / "next.csv").read_text().startswith("document,label,text\n")


def test_a_sheet_that_is_filled_in_during_the_work_is_kept(here):
    os.mkfifo("slow.txt")
    arguments = [COMMAND, "suggest", "m", "slow.txt", "-o", "next.csv"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as process:
        with open("slow.txt", "w") as pipe:  # this waits until the work has begun
            (here / "next.csv").write_text("document,label,text\n1,x,a\n")
            pipe.write("one\n")
        assert b"has been filled in" in process.stderr.read()
    assert ",x," in (here / "next.csv").read_text()


def test_labels_on_a_copy_of_the_sheet_are_kept(here):
    arguments = ("suggest", "m", "new.csv", "-o", "next.xlsx")
    run(*arguments)
    book = openpyxl.load_workbook("next.xlsx")
    book.copy_worksheet(book.active)["B2"] = "x"
    book.save("next.xlsx")
    assert_refused_before_the_work(here / "next.xlsx", *arguments, cause="may hold labels")


def test_an_empty_file_and_kept_columns_are_no_labels(here):
    (here / "next.csv").touch()
    for _ in range(2):
        run("suggest", "m", "new.csv", "--keep", "note", "-o", "next.csv")
    assert (here / "next.csv").read_text().startswith("document,label,text,note\n")


def test_a_sheet_named_tab_is_tsv(here):
    run("suggest", "m", "new.csv", "-o", "next.tab")
    assert (here / "next.tab").read_text().startswith("document\tlabel\ttext\n")


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"train d.csv -o {path}"
            for path in ("folder", "locked", "missing/x", "d.csv/x", "/proc/x")
        ),
        pytest.param("select d.csv -o " + "n" * 300, id="long name"),
        "predict m d.csv -o folder",
        "test m d.csv --report locked",
    ],
)
def test_an_output_that_cannot_be_written_fails_before_the_work(here, line):
    (here / "folder").mkdir()
    (here / "locked").touch(0o444)
    (here / "m").write_text("so loading it would be another error")
    messages = run(*line.split(), status=1).stderr
    assert messages.startswith("termsift: error: cannot write") and messages.count("\n") == 1


def test_a_list_that_cannot_be_written_fails_before_the_work(here):
    (here / "x.svm.classes").touch(0o444)
    messages = run("vectorize", "d.csv", "-o", "x.svm", status=1).stderr
    assert messages.startswith("termsift: error: cannot write x.svm.classes")
    assert not (here / "x.svm").exists()


def shell(line):
    return subprocess.run(["sh", "-c", f'"$0" {line}', COMMAND], capture_output=True, text=True)


def test_a_closed_standard_output_fails_before_the_work(here):
    assert shell("select d.csv >&-").stderr.startswith("termsift: error: cannot write the output")
    assert shell("train d.csv -o second >&-").returncode == 0


def test_a_named_pipe_is_opened_once(here):
    os.mkfifo("pipe")
    expected = run("select", "d.csv").stdout
    assert shell("select d.csv -o pipe & cat pipe").stdout == expected


@pytest.mark.parametrize(
    "line, name",
    [
        ("select ./d.csv", "d.csv"),
        ("predict m - --format csv < d.csv", "d.csv"),
        ("train d.csv -o second", "d.csv"),
        ("predict m d.csv", "m"),
        ("match r.rules d.csv", "r.rules"),
        ("select d.csv --stopwords r.rules", "r.rules"),
    ],
)
def test_an_input_may_not_be_the_standard_output(here, line, name):
    before = (here / name).read_bytes()
    done = shell(f"{line} >> {name}")
    assert done.returncode == 2 and "both an input and the standard output" in done.stderr
    assert "emptied" not in done.stderr and (here / name).read_bytes() == before
    done = shell(f"{line} > {name}")
    assert done.returncode == 2 and "has emptied it already" in done.stderr


def test_rules_are_escaped_only_on_a_terminal(here):
    write_csv(here / "odd.csv", [("a\033[2Jb", "one"), ("c", "two")])
    arguments = ("select", "odd.csv", "--output-format", "rules", "--quiet")
    piped = run(*arguments).stdout
    assert "\033" in piped and on_terminal(*arguments) == piped.replace("\033", "\\x1B")


@pytest.mark.parametrize(
    "line, pattern",
    [
        ("select d.csv", r"^(\S+)  \(8 documents"),
        ("test m d.csv", r"^(\S+) +[01]\.\d{3} "),
        ("inspect m", r"^(\S+)\n  1 "),
        ("match r.rules d.csv --by-rule", r"^(\S+) +[01]\.\d{3} "),
        ("predict m d.csv --wide", r" p_(\S+)"),
    ],
)
def test_a_terminal_shows_numbers_in_order(here, line, pattern):
    assert re.findall(pattern, run(*line.split(), "--output-format=table").stdout, re.M) == CLASSES


def test_wide_columns_move_with_their_cells(here):
    arguments = ("predict", "m", "new.csv", "--wide", "--keep", "note")
    header, *lines = map(str.split, run(*arguments, "--output-format=table").stdout.splitlines())
    assert [dict(zip(header, line)) for line in lines] == [
        {key: value if isinstance(value, str) else f"{value:.3f}" for key, value in row.items()}
        for row in table(*arguments)
    ]


def test_files_keep_the_order_of_the_bytes(here):
    assert [row["class"] for row in table("select", "d.csv", "-k", 1)] == sorted(CLASSES)


@pytest.mark.parametrize(
    "line, pattern",
    [
        ("select d.csv", r'<a href="#list-\d+"><bdi>(.*?)<'),
        ("select d.csv", r"<h2><bdi>(.*?)<"),
        ("test m d.csv", r'<tr><th class="name"><bdi>(.*?)<'),
        ("test m d.csv", r'scope="col".*?<bdi>(.*?)<'),
        ("test m d.csv", r'scope="row".*?<bdi>(.*?)<'),
        ("test m d.csv", r"<bdi>([^<]*)</bdi> <b>AUC"),
    ],
)
def test_a_page_shows_numbers_in_order(here, line, pattern):
    run(*line.split(), "--report", "page.html")
    assert re.findall(pattern, (here / "page.html").read_text()) == CLASSES


def test_equally_hard_classes_are_in_order(here):
    write_csv(here / "easy.csv", list(zip(CLASSES, WORDS)) * 4)
    run("compare", "easy.csv", "-k", 1, "--folds", 2, "--method", "chi2", "--report", "page.html")
    hardest = (here / "page.html").read_text().partition("The hardest classes")[2]
    assert re.findall(r'<tr><th class="name"><bdi>(.*?)<', hardest) == CLASSES

"""Excel workbooks, as the real writers make them and as the standard allows."""

import datetime as dt
import gzip
import io
import re
import struct
import zipfile

import openpyxl
import pytest
import xlsxwriter
from limits import capped
from packing import tar_of, zip_of
from reading import (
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
from support import ROOT, run, select, write_csv
from workbook_parts import (
    HEADER,
    LINKS,
    MAIN,
    SHEET,
    STRINGS,
    links,
    parts,
    parts_of,
    quick_zip,
    row,
    text,
)

WORKBOOKS = ROOT / "tests" / "workbooks"
TABLE = [("label", "text"), *ROWS]
XML_ROWS = "".join(row(*cells) for cells in TABLE)
MIB = 1 << 20


def by_openpyxl(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    if change:
        change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()


def by_xlsxwriter(path, rows, change=None, at=(0, 0), **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(rows):
            sheet.write_row(at[0] + number, at[1], cells)
        if change:
            change(book, sheet)
    return path


@pytest.fixture
def made(tmp_path):
    """Saves a workbook's bytes, or zips its parts."""
    return lambda it: put(tmp_path / "d.xlsx", it if isinstance(it, bytes) else quick_zip(it))


def values(path):
    return [cells[-1] for cells in names(path.parent, path, "--keep", "value")]


def with_values(cells):
    return [("label", "text", "value"), *(("ab"[i % 2], "xx", c) for i, c in enumerate(cells))]


@pytest.mark.parametrize("writer", ["openpyxl", "shared strings", "inline strings"])
def test_a_workbook_gives_the_same_bytes_as_its_csv(tmp_path, writer):
    rows = random_rows(0, 4000, pieces=(" ", "\n", "&<>", '"', "_", "\t"), words=20)
    table, path = [("label", "text"), *rows], tmp_path / "d.xlsx"
    if writer == "openpyxl":
        put(path, by_openpyxl(Data=table))
    else:
        by_xlsxwriter(path, table, constant_memory=writer == "inline strings")
    assert seen(path) == tally(rows)
    expected = select(write_csv(tmp_path / "d.csv", rows))
    for threads in THREADS:
        assert select(path, "--threads", threads) == expected


def test_libreoffices_formulas_dates_and_merged_cells(made):
    path = made((WORKBOOKS / "libreoffice.xlsx").read_bytes())
    assert seen(path) == tally(ROWS)
    assert values(path) == ["2024-01-31 18:05:00", "0.3", "true"]
    skipped, summary = messages(path).splitlines()
    assert "1 row without a label" in skipped and "d.xlsx, row 5" in skipped
    assert "read xlsx (sheet: Reviews, text: text, label: label): 3 documents" in summary


def prefixed(content):
    content = re.sub(r"<(/?)(?=\w)", r"<\1x:", content).replace("xmlns=", "xmlns:x=")
    return content.replace("xmlns:r=", "xmlns:id=").replace(" r:id=", " id:id=")


def strict(content):
    content = content.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    return content.replace(LINKS, "http://purl.oclc.org/ooxml/officeDocument/relationships")


REWRITES = {
    "prefixes": prefixed,
    "strict": strict,
    "no places": lambda content: re.sub(r' r="\w+"', "", content),
    "no row numbers": lambda content: re.sub(r'<row r="\w+"', "<row", content),
    "indented": lambda content: content.replace("><", ">\r\n  <"),
    "UTF-16": lambda content: content.replace("UTF-8", "UTF-16").encode("utf-16"),
    "byte-order mark": lambda content: "\ufeff" + content,
    "CDATA and comments": lambda content: content.replace("xx yy", "<![CDATA[xx]]><!--qq--> yy"),
    "absolute links": lambda content: content.replace('Target="work', 'Target="/XL/a/../work'),
}


@pytest.mark.parametrize("name", REWRITES)
def test_xml_may_be_written_in_any_way(tmp_path, made, name):
    table = [("label", "text"), ("b", "yy zz"), ("", "xx yy"), ("", "xx café")]

    def merge(book, sheet):
        sheet.merge_range("A3:A4", "a", book.add_format())

    files = parts_of(by_xlsxwriter(tmp_path / "w.xlsx", table, merge).read_bytes())
    assert seen(made({k: REWRITES[name](v.decode()) for k, v in files.items()})) == tally(ROWS)


def test_parts_may_lie_anywhere_and_in_any_order(made):
    files = parts(XML_ROWS)
    for first in files:
        assert seen("-", stdin=zip_of({first: "", **files})) == tally(ROWS)
    assert seen(made({"notes.txt": "", **files})) == tally(ROWS)
    moved = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": links(officeDocument="/book.xml"),
        "_rels/book.xml.rels": links(worksheet="a/b.xml"),
        "book.xml": files["xl/workbook.xml"],
        "a\\b.xml": files[SHEET],
    }
    assert seen(made(moved)) == tally(ROWS)


def test_a_workbook_is_known_by_its_contents(tmp_path):
    data = by_openpyxl(Data=TABLE)
    for name in ("d", "d.csv", "d.xls", "d.zip", "D.XLSM"):
        assert seen(put(tmp_path / name, data)) == tally(ROWS)
    assert seen(put(tmp_path / "d.xlsx.gz", gzip.compress(data))) == tally(ROWS)
    assert seen("-", stdin=gzip.compress(data)) == tally(ROWS)
    both = {"1.xlsx": data, "~$1.xlsx": "the owner", "2.xlsx": data}
    for name, content in both.items():
        put(tmp_path / "folder" / name, content)
    assert seen(tmp_path / "folder") == tally(ROWS * 2)
    assert seen("-", stdin=tar_of(both)) == tally(ROWS * 2)
    assert seen(put(tmp_path / "e.zip", zip_of(both)), "--format", "xlsx") == tally(ROWS * 2)
    assert seen(put(tmp_path / "e.zip", zip_of({"only": data}))) == tally(ROWS)


def test_runs_are_joined_without_their_readings(made):
    runs = (
        '<r><rPr><b/></rPr><t>x</t></r><r><t xml:space="preserve">x </t></r><r><t>東京</t></r>'
        '<rPh sb="3" eb="5"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>'
    )
    rows = row("a", '<c t="s"><v>1</v></c>') + row("b", f'<c t="inlineStr"><is>{runs}</is></c>')
    path = made(parts(HEADER + rows, f"<si/><si>{runs}</si>"))
    assert seen(path) == tally([("a", "xx 東京"), ("b", "xx 東京")])


def test_escapes(tmp_path, made):
    rows = [("a_x0041_", "xx\ryy"), ("_x", "zz\x0bqq")]
    assert seen(by_xlsxwriter(tmp_path / "w.xlsx", [TABLE[0], *rows])) == tally(rows)
    rows = row("_xD83D__xde00_", "xx") + row("_x00e9__xD83D_ _x00G1_ _x41", "yy")
    assert list(seen(made(parts(HEADER + rows)))[1]) == ["é\ufffd _x00G1_ _x41", "😀"]


def test_numbers_and_booleans(made):
    cells = {
        "<v>1.0</v>": "1",
        "<v>1.1000000000000001</v>": "1.1",
        "<v>0.30000000000000004</v>": "0.3",
        "<v>2.9999999999999996</v>": "3",
        "<v>7.0000000000000007E-2</v>": "0.07",
        "<v>1E+15</v>": "1000000000000000",
        "<v>0.33333333333333331</v>": "0.333333333333333",
        "<v>12345678901234567</v>": "12345678901234567",
        "<f>A1</f><v>0</v>": "0",
    }
    typed = {("b", "1"): "true", ("b", "0"): "false", ("e", "#N/A"): "", ("str", "1.0"): "1.0"}
    written = [f"<c>{c}</c>" for c in cells] + [f'<c t="{t}"><v>{v}</v></c>' for t, v in typed]
    path = made(parts("".join(row(*r) for r in with_values(written))))
    assert values(path) == [*cells.values(), *typed.values()]


MOMENT = dt.datetime(2024, 1, 31, 18, 5, 0, 250000)
FORMATTED = [
    (MOMENT, "mm-dd-yy", "2024-01-31"),
    (MOMENT, "m/d/yy h:mm", "2024-01-31 18:05:00.25"),
    (MOMENT, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy;@", "2024-01-31"),
    (MOMENT, 'yyyy"年"m"月"d"日" "hours"', "2024-01-31"),
    (MOMENT, "mmm", "2024-01-31"),
    (dt.datetime(1969, 12, 31, 23, 59, 59), "YYYY-MM-DD HH:MM:SS", "1969-12-31 23:59:59"),
    (dt.date(1900, 2, 28), "d.m.yyyy", "1900-02-28"),
    (dt.date(1900, 3, 1), "d.m.yyyy", "1900-03-01"),
    (dt.date(1850, 6, 1), "d.m.yyyy", "1850-06-01"),
    (dt.time(0, 7, 9), "mm:ss", "00:07:09"),
    (dt.time(18, 5), "h:mm AM/PM", "18:05:00"),
    (dt.timedelta(hours=30), "[h]:mm", "30:00:00"),
    (45322, '0 "days"', "45322"),
    (45322, "[Red]#,##0.00\\ \\d_h;[$USD]0.0E+00", "45322"),
    (1e9, "d.m.yyyy", "1000000000"),
]


@pytest.mark.parametrize("system", ["1900", "1904", "ISO"])
def test_dates_and_times_go_by_their_formats(made, system):
    def change(book):
        book.iso_dates = system == "ISO"
        if system == "1904":
            book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
        for cell, (_, code, _) in zip(book.active["C"][1:], FORMATTED):
            cell.number_format = code

    path = made(by_openpyxl(change, Data=with_values(value for value, _, _ in FORMATTED)))
    assert values(path) == [shown for _, _, shown in FORMATTED]


@pytest.mark.parametrize("writer", ["openpyxl", "XlsxWriter"])
def test_a_formula_that_was_never_calculated(tmp_path, made, writer):
    """The one stores no value, and the other a 0."""
    table = [("label", "text", "size"), *((*r, "=LEN(B2)") for r in ROWS), ("=A2", "qq")]
    path = made(by_openpyxl(Data=table))
    if writer == "XlsxWriter":
        by_xlsxwriter(path, table)
    assert "d.xlsx, row 5: the formula in A5 has no stored value" in error(path)
    assert seen(path, "--bad-rows", "skip") == tally(ROWS)
    assert "the formula in C2" in error(path, "--label", "size")


def test_a_calculated_zero_and_an_empty_result_are_values(tmp_path, made):
    def calculate(_, sheet):
        for number, value in enumerate([0, 1, 0], 1):
            sheet.write_formula(number, 0, "=1", None, value)

    assert seen(by_xlsxwriter(tmp_path / "w.xlsx", TABLE, calculate))[1] == {"0": 2, "1": 1}
    empty = '<c t="str"><f>""</f><v></v></c>'
    path = made(parts(XML_ROWS + row("a", empty) + row(empty, empty) + row(" ", " ")))
    assert seen(path) == tally([*ROWS, ("a", "")])
    assert "warning" not in messages(path)


def test_a_table_anywhere_in_its_sheet(tmp_path):
    table = [("label", None, "text"), (), ("a", None, "xx"), (), (), ("b", None, "yy")]
    path = by_xlsxwriter(tmp_path / "d.xlsx", [*table, (None, None, "zz")], at=(4, 2))
    rows = [("a", "xx"), ("b", "yy")]
    assert seen(path) == tally(rows)
    assert "d.xlsx, row 11" in messages(path)
    numbered = ("--no-header", "--label", 3, "--text", 5)
    assert seen(path, *numbered, "--skip-lines", 5) == tally(rows)
    assert "its first row is a header" in error(path, *numbered, "--skip-lines", 4)


def test_a_label_merged_over_many_batches(tmp_path):
    rows = [("a", "xx")] * 1500 + [("b", f"w{i % 7} " * 30) for i in range(3000)]

    def merge(book, sheet):
        sheet.merge_range(1501, 0, 4500, 0, "b", book.add_format())

    path = by_xlsxwriter(tmp_path / "d.xlsx", [TABLE[0], *rows, (None, "qq")], merge)
    assert seen(path, "--threads", 3) == tally(rows)
    assert "1 row without a label" in messages(path)


NOTES = [("About these reviews",), ("They were made up.",)]
OTHER = [("label", "text"), ("c", "qq"), ("d", "rr")]


def hide(book):
    book["Old"].sheet_state = "hidden"
    book.active = 1


def test_the_only_visible_sheet_with_cells_needs_no_warning(made):
    def change(book):
        hide(book)
        book.create_chartsheet("Chart", 1).add_chart(openpyxl.chart.BarChart())

    path = made(by_openpyxl(change, Old=OTHER, Empty=[], Data=TABLE, Blank=[(" ",)]))
    assert seen(path) == tally(ROWS)
    assert messages(path).startswith("termsift: read xlsx (sheet: Data, text")
    assert seen(path, "--sheet", "old") == tally(OTHER[1:])
    assert "the sheet 'Chart' has no cells" in error(path, "--sheet", 2)
    path = made(by_openpyxl(hide, Old=OTHER, Empty=[]))
    assert "no visible sheet with cells; its sheets are 1 'Old' (hidden), 2 'Empty'" in error(path)


@pytest.mark.parametrize("order", [("Notes", "Data"), ("Data", "More"), ("Notes", "Data", "More")])
def test_of_several_sheets_the_first_table_is_read(made, order):
    sheets = {"Notes": NOTES, "Data": TABLE, "More": OTHER}
    path = made(by_openpyxl(**{name: sheets[name] for name in order}))
    assert seen(path) == tally(ROWS)
    warning = messages(path).splitlines()[0]
    assert "warning: read only one sheet" in warning and "'Data' in d.xlsx" in warning
    assert all(name in warning for name in [*order, "--sheet"])
    assert "warning" not in messages(path, "--sheet", "Data")


def test_sheet_takes_a_name_before_a_number(made):
    path = made(by_openpyxl(**{"2": TABLE, "Été": OTHER, "Notes": NOTES}))
    for name, table in [("2", TABLE), ("1", TABLE), ("éTÉ", OTHER)]:
        assert seen(path, "--sheet", name) == tally(table[1:])
    for name in ("0", "4", "Summer"):
        listed = f"no sheet '{name}'; its sheets are 1 '2', 2 'Été', 3 'Notes'"
        assert listed in error(path, "--sheet", name)


def test_an_error_concerns_the_likeliest_sheet(made):
    path = made(by_openpyxl(Notes=NOTES * 9, Data=[("kind", "text"), *ROWS], Sums=[(1, 2)]))
    message = error(path)
    assert "1 'kind', 2 'text'" in message
    assert "the sheet 'Data'; --sheet chooses among 1 'Notes', 2 'Data', 3 'Sums'" in message
    assert seen(path, "--label", "kind") == tally(ROWS)


def test_a_proposal_names_its_sheet(made):
    rows = [(label, text + " and some more words") for label, text in random_rows(0, 40)]
    path = made(by_openpyxl(Sums=[("n", "sum"), (1, 2)], Data=[("kind", "said"), *rows]))
    assert seen(*suggested(path)) == tally(rows)


def test_titles_above_the_header_are_passed_over(made):
    path = made(
        by_openpyxl(lambda book: book.active.merge_cells("A1:B2"), Data=[("Reviews",), (), *TABLE])
    )
    assert seen(path) == tally(ROWS)
    assert "d.xlsx, row 1" in messages(path)


def without(files, name):
    return {key: content for key, content in files.items() if key != name}


DAMAGE = {
    "a shared string is missing at or after row 2": parts(HEADER + row('<c t="s"><v>0</v></c>')),
    "rows are out of order": parts(XML_ROWS + '<row r="2"/>'),
    "cells are out of order": parts(HEADER + row("a", "xx", '<c r="A2"/>')),
    "mismatched tag": parts(XML_ROWS + "<row>"),
    "not well-formed": parts(XML_ROWS + row("a", "\x01")),
    "undefined entity": parts(XML_ROWS + row("a", "&eacute;")),
    "no element found": {**parts(""), SHEET: f"<worksheet><sheetData>{XML_ROWS}"},
    "the sheet 'Data' is missing": without(parts(XML_ROWS), SHEET),
    "has no sheets": without(parts(XML_ROWS), "xl/workbook.xml"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damaged_parts_are_never_a_result(made, cause):
    message = error(made(DAMAGE[cause]), "--bad-rows", "skip")
    assert cause in message and "d.xlsx" in message and "damaged" in message


def test_a_damaged_zip_is_never_a_result(made):
    data = zip_of(parts(XML_ROWS, after="<!-- " + "x" * 200000 + " -->"), zipfile.ZIP_STORED)
    for broken in (data[:-30], data[:40], data.replace(b"yy zz", b"yy qq")):
        assert "cut short or damaged" in error(made(broken))


def refusal(path, *options):
    return error(path, *options, "--threads", 1, preexec_fn=capped(120))


LAUGHS = (
    '<!DOCTYPE a [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><sst><si><t>&b;</t></si></sst>'
)
PAST_LIMITS = {
    "more than 16,384 columns": lambda: parts(XML_ROWS + row('<c r="XFE5"/>')),
    "over 16 MiB": lambda: parts(XML_ROWS, f"<si><t>{'x' * (16 * MIB + 1)}</t></si>"),
    "over 64 levels deep": lambda: parts(XML_ROWS + "<a>" * MIB),
    "tag or comment takes over 1 MiB": lambda: parts(XML_ROWS + f'<row a="{"x" * 3 * MIB}"/>'),
    "names take over 64 KiB": lambda: parts("".join(f'<a b{i}=""/>' for i in range(20000))),
    "has a DTD": lambda: {**parts(XML_ROWS), STRINGS: LAUGHS},
}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_limits(made, limit):
    assert limit in refusal(made(PAST_LIMITS[limit]()))


def claiming(data, size):
    """The zip file with another size in both headers of its first member."""
    data = bytearray(data)
    for offset in (22, data.index(b"PK\1\2") + 24):
        struct.pack_into("<I", data, offset, size)
    return bytes(data)


def test_a_zip_bomb_is_refused_whatever_size_it_claims(made):
    data = quick_zip({SHEET: "", **parts(XML_ROWS + " " * 4 * MIB)})
    assert "over 200 times its size" in refusal(made(claiming(data, 300 * MIB)))
    assert "longer than its header says" in refusal(made(claiming(data, MIB)))


def test_memory_is_the_shared_strings_and_a_few_batches(tmp_path, made):
    def count(files, status=0):
        options = ("--max-memory", "8M", "--threads", 1, "-o", tmp_path / "counts")
        return run("count", made(files), *options, status=status, preexec_fn=capped(120)).stderr

    long = "x" * 200 + " " * 50000
    assert "300 documents" in count(parts(HEADER + row("a", long) * 300))
    again = row("a", '<c t="s"><v>0</v></c>') * 300
    assert "300 documents" in count(parts(HEADER + again, f"<si><t>{long}</t></si>"))
    assert "--max-memory" in count(parts(HEADER + again, f"<si><t>{long}</t></si>" * 300), status=1)
    styled = '<row s="1"><c s="1"/></row>' * (MIB - 5)
    last = f'<row r="{MIB}">{text("a")}{text("xx")}<c r="XFD{MIB}"><v>1</v></c></row>'
    assert "4 documents" in count(parts(XML_ROWS + styled + last))


OFFICE = {
    "97-2003 workbook (.xls)": (WORKBOOKS / "libreoffice.xls").read_bytes(),
    "OpenDocument file (such as .ods)": (WORKBOOKS / "libreoffice.ods").read_bytes(),
    "password-protected workbook": (WORKBOOKS / "password.xlsx").read_bytes(),
    "binary Excel workbook": zip_of({"[Content_Types].xml": "", "xl/workbook.bin": ""}),
    "Word document": zip_of({"[Content_Types].xml": "", "word/document.xml": ""}),
    "Apple's Numbers": zip_of({"Data/1.txt": "", "Index/Document.iwa": ""}),
}


@pytest.mark.parametrize("kind", OFFICE)
def test_other_office_files_are_called_what_they_are(made, kind):
    for message in error(made(OFFICE[kind])), error("-", stdin=gzip.compress(OFFICE[kind])):
        assert kind in message and re.search("; (save|export|open) ", message)


@pytest.mark.parametrize("name", ["d.xlsx", "d.xls"])
def test_text_that_is_named_as_a_workbook(tmp_path, name):
    path = tmp_path / name
    assert "not a workbook but HTML" in error(put(path, "\ufeff\n<html><table></table></html>"))
    assert "it is empty" in error(put(path, ""))
    for content in CSV, CSV.replace(",", "\t").encode("utf-16"):
        message = error(put(path, content))
        assert "not a workbook but plain text" in message
        assert seen(*suggested(path)) == tally(ROWS)
    assert "not a workbook but plain text" in error(path, "--format", "xlsx")

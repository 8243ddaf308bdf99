"""Parquet: the files of real writers, and hand-made ones for old layouts, damage and limits."""

import gzip
import json
import struct
import zlib

import parquet_format as pf
import pytest
from limits import capped
from packing import tar_of, zstd
from parquet_format import OPTIONAL, REPEATED, constant, group, leaf, levels, page, plain, texts
from parquet_samples import COLUMNS, FLAT, MODEL, ROWS, SAMPLES, cells, expected
from reading import THREADS, error, messages, put, random_rows, seen, tally
from support import run, write_csv

PAIR = ["text", "label"]
SCHEMA = [leaf("text"), leaf("label")]
TEXTS, LABELS = texts("xx yy", "yy zz"), texts("a", "b")
SMALL = pf.file(SCHEMA, 2, TEXTS, LABELS)
LABELLED = tally([(row["label"], row["text"] or "") for row in ROWS if row["label"]])
MIB = 1 << 20


@pytest.fixture
def saved(tmp_path):
    return lambda content, name="d.parquet": put(tmp_path / name, content)


def with_texts(pages, rows=2, **changes):
    return pf.file(SCHEMA, rows, pages, constant("a", rows), **changes)


@pytest.mark.parametrize(
    "name, columns",
    [(name, COLUMNS) for name in ["pyarrow", "pyarrow-v2", "duckdb", "spark", "spark-legacy"]]
    + [(name, PAIR) for name in ["snappy", "gzip", "zstd", "lz4", "brotli"]]
    + [("fastparquet", FLAT), ("datasets", [*PAIR, "tags", "number"])],
)
def test_the_files_of_real_writers(name, columns):
    path = SAMPLES / f"{name}.parquet"
    assert cells(path, columns) == expected(columns)
    assert seen(path) == LABELLED


@pytest.mark.parametrize("name", ["pyarrow", "datasets"])
def test_an_empty_list_is_no_class_and_a_null_one_no_label(name):
    rows = [(row["tags"], row["text"] or "") for row in ROWS if row["tags"] is not None]
    assert seen(SAMPLES / f"{name}.parquet", "--label", "tags") == tally(rows)


def test_partition_folders_are_columns(saved):
    assert seen(SAMPLES / "spark-parts") == LABELLED
    path = saved(SMALL, "year=1/=x/Label=c/year=20%2/a%20b=%C3%A9/d.parquet")
    assert cells(path, ["label", "year", "a b"]) == [["a", "20%2", "é"], ["b", "20%2", "é"]]
    assert cells(path, ["year"], "--text", "year") == [["20%2"]] * 2


def test_from_a_pipe_a_compressed_file_and_an_archive(saved):
    right = tally([("a", "xx yy"), ("b", "yy zz")])
    assert seen("-", stdin=SMALL) == seen(saved(gzip.compress(SMALL), "d.parquet.gz")) == right
    parts = {
        f"label={label}/0.parquet": pf.file(SCHEMA[:1], 1, texts(text))
        for label, text in [("a", "xx yy"), ("b", "yy zz")]
    }
    assert seen(saved(tar_of(parts), "d.tar")) == right


def test_what_lies_beside_the_parts(saved):
    folder = saved(SMALL, "d/data/0.parquet").parent.parent
    saved(SMALL, "d/_temporary/0.parquet")
    saved(b'{"description": "two rows", "labels": ["a", "b"]}', "d/croissant.json")
    assert seen(folder)[0] == 2 and "warning" not in run("select", folder).stderr
    saved(b"{}", "d/_delta_log/0.json")
    assert "is a Delta table" in run("select", folder, "--quiet").stderr
    saved(b"label,text\na,x\nb,y\nc,z\n", "d/more.csv")
    assert "passed over 1 file in Parquet" in run("select", folder, status=(0, 1)).stderr
    assert seen(folder, "--format", "parquet")[0] == 2


def test_a_part_may_have_no_rows(saved):
    saved(pf.file(SCHEMA, 0, [], []), "d/0.parquet")
    saved(pf.file(SCHEMA, 0, [], [], groups=0), "d/1.parquet")
    assert seen(saved(SMALL, "d/2.parquet").parent)[0] == 2


def in_pages(values, size):
    return [texts(*values[at : at + size])[0] for at in range(0, len(values), size)]


@pytest.mark.parametrize("text_page, label_page", [(9000, 70), (1100, 9000)])
def test_same_bytes_as_csv_on_any_threads(saved, tmp_path, text_page, label_page):
    """The labels are lists, and their pages end within rows."""
    rows = [([c, *"xy"[: i % 3]], text.strip()) for i, (c, text) in enumerate(random_rows(1, 9000))]
    items = [(min(i, 1), label) for labels, _ in rows for i, label in enumerate(labels)]
    pieces = [items[at : at + label_page] for at in range(0, len(items), label_page)]
    lists = [
        page(len(p), levels(*(r for r, _ in p)) + levels(*[1] * len(p)) + plain(*(v for _, v in p)))
        for p in pieces
    ]
    schema = [leaf("text"), leaf("label", repetition=REPEATED)]
    path = saved(pf.file(schema, len(rows), in_pages([t for _, t in rows], text_page), lists))
    as_csv = write_csv(tmp_path / "d.csv", [(",".join(labels), text) for labels, text in rows])
    right = run("predict", MODEL, as_csv, "--keep", "label,text").stdout
    for threads in THREADS:
        got = run("predict", MODEL, path, "--keep", "label,text", "--threads", threads).stdout
        assert got.splitlines() == right.splitlines()
    assert seen(path, "--sample", 9000) == tally(rows)


def test_a_list_of_two_levels_that_runs_through_several_pages(saved):
    schema = [
        leaf("text"),
        group("label", 1, OPTIONAL, pf.LIST),
        leaf("array", repetition=REPEATED),
    ]
    lists = [
        page(3, levels(0, 0, 0) + levels(0, 1, 2) + plain("a")),
        page(1, levels(1) + levels(2) + plain("b\0c")),
        page(0, b""),
        page(2, levels(1, 0) + levels(2, 2) + plain("d", "e")),
    ]
    path = saved(pf.file(schema, 4, texts(*"wxyz"), lists))
    assert seen(path) == tally([([], "x"), (["a", "b c", "d"], "y"), (["e"], "z")])


def test_a_page_header_may_be_long(saved):
    header = {5: {1: 2, 2: pf.PLAIN, 5: {5: b"z" * 100_000}}}
    assert cells(saved(with_texts([page(2, plain("x", "y"), header=header)])), ["text"]) == [
        ["x"],
        ["y"],
    ]


def test_two_gzip_members_and_both_old_forms_of_lz4(saved):
    body = plain("xx", "yy")

    def lz4(data):
        return bytes([len(data) << 4]) + data

    pieces = b"".join(struct.pack(">I", 7) + lz4(half) for half in (body[:6], body[6:]))
    for codec, packed in [
        (2, gzip.compress(body[:5]) + gzip.compress(body[5:])),
        (5, struct.pack(">I", 12) + pieces),
        (5, lz4(body)),
    ]:
        pages = [page(2, packed, header={2: len(body)})]
        path = saved(pf.file(SCHEMA[:1], 2, pages, metadata={4: codec}))
        assert cells(path, ["text"]) == [["xx"], ["yy"]]


@pytest.mark.parametrize(
    "features, classes",
    [
        ({"label": {"names": ["no", "yes"], "_type": "ClassLabel"}}, ["yes", "", "2"]),
        ({"label": {"feature": {"names": ["no", "yes"]}, "_type": "Sequence"}}, ["yes", "", "2"]),
        ({"other": {"names": ["no", "yes"], "_type": "ClassLabel"}}, ["1", "-1", "2"]),
        (None, ["1", "-1", "2"]),
    ],
)
def test_class_names(saved, features, classes):
    malformed = '{"info": {"features": {"label": {"names": ["no", "yes"], }}}}'
    note = json.dumps({"info": {"features": features}}) if features else malformed
    numbers = [page(3, struct.pack("<3q", 1, -1, 2))]
    footer = {5: [{1: b"huggingface", 2: note.encode()}]}
    content = pf.file(
        [leaf("text"), leaf("label", pf.INT64)], 3, texts(*"xyz"), numbers, footer=footer
    )
    assert cells(saved(content), ["label"]) == [[name] for name in classes]


def test_a_faulty_column_does_no_harm_until_it_is_used(saved):
    path = saved(pf.file([*SCHEMA, leaf("more")], 2, TEXTS, LABELS, [(2, b"\xff" * 9)]))
    assert seen(path)[0] == 2
    assert "d.parquet, column 'more' from row 1: the file is damaged" in error(
        path, "--text", "more"
    )
    assert "there is no column 'x' for --text" in error(path, "--text", "x")


def test_messages_count_rows(saved):
    path = saved(pf.file(SCHEMA, 3, texts(*"xyz"), texts("a", "b", "")))
    assert "d.parquet, row 3" in messages(path)


BODY = plain("x", "y")
LISTS = [leaf("text"), leaf("label", repetition=REPEATED)]
DAMAGE = {
    "is empty": [b""],
    "is not a Parquet file": [b"label,text\na,xx\n"],
    "is cut short": [b"PAR1", SMALL[:-1], SMALL[:40]],
    "is an encrypted Parquet file": [SMALL.replace(b"PAR1", b"PARE")],
    "has no columns": [pf.file([], 0)],
    "footer is longer than the file": [SMALL[:-8] + struct.pack("<I", len(SMALL) - 11) + b"PAR1"],
    "footer is not valid": [
        b"PAR1" + b"\x1c" * 100_000 + struct.pack("<I", 100_000) + b"PAR1",
        with_texts(TEXTS, footer={3: 3}),
        with_texts(TEXTS, footer={4: [{1: [], 3: 2}]}),
        with_texts(TEXTS, columns=3),
        with_texts(TEXTS, columns=1),
        with_texts(TEXTS, rows=3),
        with_texts(TEXTS, metadata={1: pf.INT32}),
        with_texts(TEXTS, metadata={7: 1000}),
        with_texts(TEXTS, metadata={9: -1}),
        with_texts(TEXTS, groups=2),
    ],
    "from row 1: the file is damaged": [
        with_texts([page(2, BODY[:-1])]),
        with_texts([page(2, BODY, header={3: 11})]),
        with_texts([page(2, BODY, header={1: 9})]),
        with_texts([page(3, plain(*"xyz"))], metadata={5: 2}),
        with_texts([page(2, BODY)], metadata={4: 1}),
        with_texts(constant("x", 2)[1:]),
        with_texts(constant("x", 2)[:1] + constant("x", 2)),
        with_texts([constant("x", 2)[0], page(2, b"\1" + pf.repeated(1, 2), pf.RLE_DICTIONARY)]),
        pf.file(
            [leaf("text", repetition=OPTIONAL), SCHEMA[1]],
            2,
            [page(2, levels(1, 2) + BODY)],
            LABELS,
        ),
        pf.file(LISTS, 2, TEXTS, [page(2, levels(0, 1) + levels(1, 1) + BODY)]),
        pf.file(LISTS, 2, TEXTS, [page(3, levels(1, 0, 0) + levels(1, 1, 1) + plain(*"abc"))]),
        pf.file(LISTS, 2, TEXTS, [page(3, levels(0, 0, 0) + levels(1, 1, 1) + plain(*"abc"))]),
    ],
    "column 'text' from row 2: the file is damaged": [with_texts(texts("x"), metadata={5: 2})],
    "does not match its checksum": [with_texts([page(2, BODY, header={4: zlib.crc32(BODY) ^ 1})])],
    "does not read this compression": [with_texts(TEXTS, metadata={4: 3})],
    "does not read this encoding": [with_texts([page(2, BODY, encoding=40)])],
    "only lists the rows of others": [with_texts(TEXTS, footer={4: [{1: [{1: b"p"}], 3: 2}]})],
    "the column is encrypted": [with_texts(TEXTS, footer={4: [{1: [{8: {}}], 3: 2}]})],
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_named(saved, message):
    for content in DAMAGE[message]:
        said = error(saved(content), "--bad-rows", "skip")
        assert message in said and "d.parquet" in said


def one_list(item, count):
    runs = pf.prefixed(pf.repeated(0) + pf.repeated(1, count - 1))
    items = constant(item, count, runs + pf.prefixed(pf.repeated(1, count)))
    return pf.file(LISTS, 1, texts("x"), items)


def growing_prefixes(count):
    """Each value is the one before it and a byte more."""

    def steps(first, step):
        header = pf.varint(1 << 20) + b"\1" + pf.varint(count) + pf.thrift(first)
        return header + pf.thrift(step) + b"\0"

    body = steps(0, 1) + steps(1, 0) + b"x" * count
    return with_texts([page(count, body, pf.DELTA_BYTE_ARRAY)], count)


def nested(depth):
    return pf.file([*[group("g", 1)] * (depth - 1), leaf("x"), *SCHEMA], 2, TEXTS, TEXTS, LABELS)


def wide(columns, name=""):
    schema = [*SCHEMA, group(name, columns - 2), *[{1: pf.INT32}] * (columns - 2)]
    return pf.file(schema, 2, TEXTS, LABELS, columns=3)


LIMITS = {
    "more rows than the limit": lambda: with_texts(constant("x", 2**24 + 1), 2**24 + 1),
    "more items in lists than the limit": lambda: one_list("a", 2**31 - 1),
    "more bytes or values in a page": lambda: growing_prefixes(50_000),
    "limit of 1,000 for each byte": lambda: with_texts(
        [page(2, zstd(bytes(20 * MIB)), header={2: 20 * MIB})], metadata={4: 6}
    ),
    "limit of 1 GiB": lambda: with_texts([page(2, BODY, header={2: 1024 * MIB + 1})]),
    "limit of 100 levels": lambda: nested(101),
    "limit of 65,536 columns": lambda: wide(65_537),
    "16 MiB of names": lambda: wide(1000, "n" * MIB),
}


@pytest.mark.parametrize("message", LIMITS)
def test_past_a_limit(saved, message):
    assert message in error(saved(LIMITS[message]()), "--threads", 1, preexec_fn=capped(150))


def test_at_the_limits(saved):
    for content in [nested(100), wide(65_536)]:
        assert seen(saved(content), "--threads", 1, preexec_fn=capped(150))[0] == 2


def test_a_list_may_not_stand_for_more_than_a_document(saved):
    path = saved(one_list("a" * MIB, MIB))
    assert "row 1: column 'label' holds a list of more" in error(path, preexec_fn=capped(1000))


def test_a_huge_footer_is_not_read(saved):
    path = saved(b"PAR1")
    with path.open("r+b") as file:
        file.seek(300 * MIB)
        file.write(struct.pack("<I", 256 * MIB + 1) + b"PAR1")
    assert "limit of 256 MiB" in error(path, "--threads", 1, preexec_fn=capped(150))


def test_advice_does_not_unpack_runs_in_every_column(saved):
    rows = 2**24
    content = pf.file([leaf(f"c{i}") for i in range(50)], rows, *[constant("x", rows)] * 50)
    said = error(saved(content), "--threads", 1, preexec_fn=capped(150))
    assert "cannot tell which columns" in said


def test_one_row_group_needs_the_memory_of_a_few_pages(saved):
    pages = texts(*[" " * 4000 + "xx"] * 64) * 100
    path = saved(pf.file(SCHEMA, 6400, pages, texts(*"ab" * 3200)))
    assert seen(path, "--max-memory", "12M", "--threads", 2)[0] == 6400

"""The limits of docs/reference/input.md, and small files that unpack to something huge."""

import io
import json
import lzma
import random
import struct
import tarfile
import zipfile
import zlib

import count_format
import pytest
from limits import capped, without_sanitizers
from packing import COMPRESS, tar_of, zip_of, zstd
from reading import CSV, ROWS, error, put, seen, tally
from support import run, write_csv

MIB = 1 << 20
LARGEST = 256 * MIB
HUGE = 4096 * MIB
TOO_LONG = "longer than the limit of 256 MiB a document"
TAR_END = bytes(1024)


def packed(start, unit, size, end=b"", compress=zstd):
    """`size` bytes of `unit` between a start and an end, as many small compressed streams."""
    chunk = unit * (MIB // len(unit))
    chunks, rest = divmod(size, len(chunk))
    return compress(start) + compress(chunk) * chunks + compress(chunk[:rest] + end)


def tar_header(name, size, **pax_headers):
    member = tarfile.TarInfo(name)
    member.size, member.pax_headers = size, pax_headers
    return member.tobuf()


def sparse_header(stored_size, size):
    fields = {"major": "1", "minor": "0", "name": "b/1", "realsize": str(size)}
    return tar_header("b/1", stored_size, **{f"GNU.sparse.{k}": v for k, v in fields.items()})


def refusal(path, *options, mebibytes=100):
    return error(path, *options, "--threads", 1, preexec_fn=capped(mebibytes))


def counted(path, *options, mebibytes=100):
    """The line that says what was read."""
    options += ("-o", path.parent / "counts", "--threads", 1)
    return run("count", path, *options, preexec_fn=capped(mebibytes)).stderr


def one_document(kind, size):
    """A file with one text of this size."""
    start, end = {
        "csv": (b"label,text\nb,", b"\n"),
        "jsonl": (b'{"label": "b", "text": "', b'"}\n'),
        "tar": (tar_header("b/1", size), bytes(-size % 512) + tar_of({"a/1": ""})),
    }[kind]
    return packed(start, b"x".ljust(64), size, end)


@without_sanitizers
@pytest.mark.parametrize("kind", ["csv", pytest.param("jsonl", marks=pytest.mark.slow), "tar"])
@pytest.mark.slow
def test_a_document_may_have_256_mib(tmp_path, kind):
    path = tmp_path / f"d.{kind}.zst"
    unused = 1700 * (kind == "jsonl")  # what simdjson maps and never touches
    assert "1 term" in counted(put(path, one_document(kind, LARGEST)), mebibytes=1500 + unused)
    assert TOO_LONG in refusal(put(path, one_document(kind, LARGEST + 1)), mebibytes=900 + unused)


@without_sanitizers
@pytest.mark.parametrize(
    "name, start, unit",
    [
        ("header.csv.gz", b"", b"a,"),
        ("label.tsv.bz2", b"text\tlabel\nxx\t", b"a"),
        ("features.svm.xz", b"1", b" 1:1"),
        ("line.json.zst", b'{"a": 1, "b": "', b"a"),
        ("item.json.zst", b'[{"a": "', b"a"),
        ("story.sgm.zst", b"<REUTERS ", b"a"),
    ],
)
def test_an_endless_line_is_refused(tmp_path, name, start, unit):
    content = packed(start, unit, HUGE, compress=COMPRESS[name.split(".")[-1]])
    assert TOO_LONG in refusal(put(tmp_path / name, content), mebibytes=500)


@without_sanitizers
def test_a_huge_file_in_a_class_folder_is_refused(tmp_path):
    put(tmp_path / "d/a/1", "xx")
    with open(put(tmp_path / "d/b/1", ""), "r+b") as file:
        file.write(b"text")
        file.truncate(HUGE)
    assert TOO_LONG in refusal(tmp_path / "d", mebibytes=500)
    inner = zip_of({"a/1": "xx", "b/1": packed(b"", b"x", HUGE)})
    assert TOO_LONG in refusal(put(tmp_path / "d.zip", inner), mebibytes=500)


@without_sanitizers
def test_sparse_files_in_a_tar_file(tmp_path):
    first = tar_header("a/1", 0)
    places = b"2\n0\n256\n%d\n256\n" % (2**40 - 256)
    hole = first + sparse_header(1024, 2**40) + places.ljust(512, b"\0") + b"x" * 512 + TAR_END
    assert TOO_LONG in refusal(put(tmp_path / "d.tar", hole), mebibytes=500)
    long_map = packed(first + sparse_header(HUGE, 2**40) + b"%d\n" % 2**30, b"1\n", HUGE)
    assert "limit of 16 MiB" in refusal(put(tmp_path / "d.tar.zst", long_map), mebibytes=400)


@without_sanitizers
def test_empty_members_take_little_memory(tmp_path):
    content = packed(tar_header("a/1", 1) + b"x" * 512, tar_header("b/1", 0), LARGEST, TAR_END)
    path = put(tmp_path / "d.tar.zst", content)
    assert "524,289 documents" in counted(path, "--max-memory", "12M")


@pytest.mark.slow
def test_a_zip_file_may_have_more_members_than_its_end_record_can_say(tmp_path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for i in range(2**16):
            archive.writestr(zipfile.ZipInfo(f".hidden/{i}"), "")
        archive.writestr("d.csv", CSV)
    assert seen(put(tmp_path / "d.zip", content.getvalue())) == tally(ROWS)
    assert seen("-", stdin=content.getvalue()) == tally(ROWS)


@pytest.mark.parametrize("longest", ["b/" + "n" * 4093, "b/" * 100 + "n"], ids=["long", "deep"])
def test_paths_in_an_archive(tmp_path, longest):
    path = tmp_path / "d.tar"
    assert "2 documents" in counted(put(path, tar_of({"a/1": "xx", longest: "yy"})))
    assert "4,095 bytes or 100 folders" in refusal(put(path, tar_of({"b/" + longest: "yy"})))


def test_layers_of_compression(tmp_path):
    content = CSV.encode()
    for compress in (zstd, zstd, lzma.compress, lzma.compress):
        content = compress(content)
    assert seen(put(tmp_path / "d.csv.xz", content)) == tally(ROWS)
    assert "more than 4 times" in refusal(put(tmp_path / "d.csv.zst", zstd(content)), mebibytes=200)


def test_a_zstd_window_may_have_128_mib(tmp_path):
    path = tmp_path / "d.csv.zst"
    assert seen(put(path, zstd(CSV.encode(), "--long=27"))) == tally(ROWS)
    assert "zstd -dc --long=31" in refusal(put(path, zstd(CSV.encode(), "--long=28")))


@without_sanitizers
def test_a_dictionary_that_does_not_fit_is_not_called_damage(tmp_path):
    xz = bytearray(lzma.compress(CSV.encode()))
    xz[16] = 40  # 4 GiB, in the header of the first block
    xz[20:24] = struct.pack("<I", zlib.crc32(xz[12:20]))
    for name, content in {"d.csv.xz": xz, "d.csv.zst": zstd(CSV.encode(), "--long=27")}.items():
        assert "out of memory while unpacking" in refusal(put(tmp_path / name, content))


@pytest.mark.parametrize("opening, closing", [("[", "]"), ('{"k":', "}")], ids=["list", "object"])
def test_json_may_nest_1000_deep(tmp_path, opening, closing):
    def nested(levels):
        inner = opening * (levels - 1) + "1" + closing * (levels - 1)
        return put(tmp_path / "d.jsonl", f'{{"label": "a", "text": "xx", "more": {inner}}}')

    assert "1 document" in counted(nested(1000))
    two_lines = '{"label": "a", "text": "xx"}\n' + nested(1001).read_text()
    message = refusal(put(tmp_path / "d.jsonl", two_lines))
    assert "line 2: " in message and "1,000 levels" in message


def test_a_huge_json_key_is_not_copied_for_each_key_within_it(tmp_path):
    row = {"label": "a", "text": "xx", "k" * MIB: dict.fromkeys(range(900), 1)}
    path = put(tmp_path / "d.jsonl", json.dumps(row))
    assert "1 document" in counted(path, "--max-memory", "20M")


def test_the_json_parser_keeps_to_max_memory(tmp_path):
    """A text with escapes is held three times: as read, for simdjson, and without them."""
    row = {"label": "a", "text": "xx", "unused": "\n" + " " * 9 * MIB}
    path = put(tmp_path / "d.jsonl", json.dumps(row))
    assert "--max-memory" in refusal(path, "--max-memory", "36M", mebibytes=200)
    del row["unused"]
    path = put(path, json.dumps({**row, "unused": " " * 9 * MIB}))
    assert "1 document" in counted(path, "--max-memory", "36M", mebibytes=200)
    path = put(path, json.dumps({**row, "unused": [0] * 3 * MIB}))  # 4 bytes for each token
    assert "--max-memory" in refusal(path, "--max-memory", "36M", mebibytes=200)


@without_sanitizers
@pytest.mark.parametrize("start, end", [(b"[", b"]"), (b'{"data": [', b"]}")])
def test_a_json_array_on_one_line_may_have_any_size(tmp_path, start, end):
    item = b'{"label": "a", "text": "xx", "more": "'.ljust(4093) + b'"},'
    path = put(tmp_path / "d.json.zst", packed(start, item, 260 * MIB, item[:-1] + end))
    assert "66,561 documents" in counted(path, "--max-memory", "16M")


@without_sanitizers
def test_what_lies_beside_a_json_array_is_not_held(tmp_path):
    start = b'{"data": [{"label": "a", "text": "xx"}], "notes": "'
    path = put(tmp_path / "d.json.zst", packed(start, b" ", 260 * MIB, b'"}'))
    assert "1 document" in counted(path, "--max-memory", "16M")


def test_json_has_1000_columns(tmp_path):
    def keys(count):
        row = {**dict.fromkeys(range(count - 2), 0), "label": "a", "text": "xx"}
        return put(tmp_path / "d.json", json.dumps([row]))

    assert "1 document" in counted(keys(1000))
    assert "cannot tell which column is the text" in refusal(keys(1001))


@pytest.mark.slow
def test_many_classes_are_read_unless_they_are_ids_or_over_a_million(tmp_path):
    def classes(count, times=1):
        rows = ",xx\n".join(map(str, range(count))) + ",xx\n"
        return put(tmp_path / "d.csv.zst", zstd(f"label,text\n{rows * times}".encode()))

    assert "100,000 classes" in counted(classes(100_000))
    assert "100,001 classes" in counted(classes(100_001, times=2))
    assert "is the label's column an id" in refusal(classes(100_001))
    assert "more than 1,000,000 classes" in refusal(classes(1_000_001), mebibytes=500)


def test_a_corpus_may_have_one_document_less_than_2_to_the_32(tmp_path):
    def part(name, documents):
        counts = count_format.read(tmp_path / "counts")
        counts.documents = documents
        return count_format.write(tmp_path / name, counts)

    counted(put(tmp_path / "d.csv", CSV))
    half, less = part("half", 2**31), part("less", 2**31 - 1)
    assert (
        "4,294,967,295 documents"
        in run("select", half, less, "--threads", 1, preexec_fn=capped(200)).stderr
    )
    assert "more than 4,294,967,295" in refusal(half, part("other", 2**31))


@without_sanitizers
@pytest.mark.slow
def test_one_run_as_long_as_a_document_is_no_term(tmp_path):
    path = put(tmp_path / "d.csv.zst", packed(b"label,text\nb,xx ", b"y", LARGEST - 3))
    said = counted(path, mebibytes=1500)
    assert "1 term" in said and "1 run" in said


@pytest.mark.parametrize(
    "text, limit", [("x+" * 60_000 + "y", "64 KiB"), ("(" * 30_000 + "x", "200 levels")], ids=[1, 2]
)
def test_a_huge_formula_or_rule_is_refused(tmp_path, text, limit):
    data = put(tmp_path / "d.csv", CSV)
    small = {"preexec_fn": capped(100)}
    assert limit in error(data, "--method", f"formula:{text}", status=2, **small)
    rules = put(tmp_path / "rules", "a: " + text.replace("+", " " * 100))
    assert limit in run("match", rules, data, "--threads", 1, status=1, **small).stderr


def test_a_document_may_be_in_every_class(tmp_path):
    row = json.dumps({"label": [*range(100_000), 0, 99_999], "text": "xx"}) + "\n"
    path = put(tmp_path / "d.jsonl", row * 3)
    assert "3 documents, 100,000 classes" in counted(path, mebibytes=200)


def test_a_label_is_normalised_up_to_1024_bytes(tmp_path):
    def classes(size):
        rows = [(start + "x" * (size - 3), "xx") for start in ("e\u0301", "\xe9")]
        return counted(write_csv(tmp_path / "d.csv", rows))

    assert "1 class" in classes(1024) and "2 classes" in classes(1025)


def test_links_that_double_the_paths_at_each_level_are_refused(tmp_path):
    put(tmp_path / "30/1", "xx")
    for level in range(30):
        (tmp_path / str(level)).mkdir()
        for name in "ab":
            (tmp_path / str(level) / name).symlink_to(tmp_path / str(level + 1))
    assert "more than 100 paths" in refusal(tmp_path / "0")
    assert "64 documents" in counted(tmp_path / "24")


@without_sanitizers
def test_kernel_svm_stops_when_the_system_has_no_more_memory(tmp_path):
    """Its cache grows to 36 MB, so at some of these caps it fits once but not twice."""
    rng = random.Random(0)
    rows = [(rng.choice("ab"), f"w{rng.randrange(999)} v{rng.randrange(999)}") for _ in range(3000)]
    command = ["train", write_csv(tmp_path / "d.csv", rows), "-o", tmp_path / "model"]
    command += ["--classifier", "kernel-svm", "--no-calibration", "--threads", 1]
    for mebibytes in range(70, 300, 10):
        done = run(*command, status=(0, 1), preexec_fn=capped(mebibytes))
        if not done.returncode:
            break
        assert "out of memory" in done.stderr
    assert not done.returncode

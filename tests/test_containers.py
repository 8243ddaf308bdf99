"""Folders, archives and compressed files."""

import gzip
import random
import stat
import tarfile
import zipfile

import pytest
from packing import COMPRESS, tar_of, zip_of
from reading import CSV, ROWS, THREADS, error, messages, names, put, random_rows, seen, tally

FILES = {"a/1.txt": "xx\nyy", "a/2": "\ufeffxx café", "b/1.txt": "yy zz"}


def folder_of(path, files):
    for name, content in files.items():
        put(path / name, content)
    return path


@pytest.fixture(params=["folder", "tar", "tar.gz", "zip"])
def pack(request, tmp_path):
    """Makes a container of each kind. An archive keeps the order of `files`."""
    kind = request.param

    def make(files, name="data"):
        if kind == "folder":
            return folder_of(tmp_path / name, files)
        data = zip_of(files) if kind == "zip" else tar_of(files)
        return put(tmp_path / f"{name}.{kind}", gzip.compress(data) if "gz" in kind else data)

    return make


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def large_csv():
    rows = random_rows(0, 9000)
    return rows, ("label,text\n" + "".join(f"{a},{b}\n" for a, b in rows)).encode()


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


@pytest.mark.parametrize("kind", COMPRESS)
def test_compressed_files_are_read_as_what_they_hold(tmp_path, kind):
    rows, data = large_csv()
    in_parts = COMPRESS[kind](data[:1001]) + COMPRESS[kind](data[1001:])
    assert seen(put(tmp_path / f"d.csv.{kind.upper()}", in_parts)) == tally(rows)
    assert seen("-", "--format", "csv", stdin=in_parts) == tally(rows)
    assert seen(put(tmp_path / f"d.tar.{kind}", COMPRESS[kind](tar_of(FILES)))) == tally(ROWS)
    assert "no documents" in error(put(tmp_path / f"e.csv.{kind}", COMPRESS[kind](b"")))


@pytest.mark.parametrize("holds", ["csv", "tar"])
@pytest.mark.parametrize("kind", COMPRESS)
def test_cut_or_damaged_compression_is_never_a_result(tmp_path, kind, holds):
    data = large_csv()[1]
    data = COMPRESS[kind](tar_of({"d.csv": data}) if holds == "tar" else data)
    cuts = [data[:size] for size in (0, 3, 20, len(data) // 2, len(data) - 5, len(data) - 1)]
    flips = [flip(data, at) for at in (0, len(data) // 2, len(data) - 3)]
    for broken in cuts + flips:
        path = put(tmp_path / f"d.{holds}.{kind}", broken)
        assert f"error: {path}" in error(path, "--bad-rows", "skip")


def test_a_cut_archive_is_never_a_result(tmp_path):
    files = {**FILES, "b/2": "qq " * 500}
    tar, zipped = tar_of(files), zip_of(files)
    for size in (0, 100, 512, 1024, 3072, 3584, 4000, 5120):
        assert "cut.tar" in error(put(tmp_path / "cut.tar", tar[:size]))
    for size in (0, 10, zipped.rindex(b"PK\3\4"), zipped.index(b"PK\1\2"), len(zipped) - 10):
        assert "cut.zip" in error(put(tmp_path / "cut.zip", zipped[:size]))
    for size in (zipped.rindex(b"PK\3\4"), zipped.index(b"PK\1\2") - 3):
        assert "cut short" in error("-", stdin=zipped[:size])


def test_a_damaged_archive_is_never_a_result(tmp_path):
    stored = zip_of(FILES, zipfile.ZIP_STORED).replace(b"yy zz", b"yy qq")
    assert "damaged" in error(put(tmp_path / "d.zip", stored))
    assert "damaged" in error(put(tmp_path / "d.tar", flip(tar_of(FILES), 2048)))


def test_what_follows_a_tar_files_end_marker(tmp_path):
    path, tar = tmp_path / "d.tar", tar_of(FILES)
    assert seen(put(path, tar[:-9] + b"leftovers" + bytes(99999))) == tally(ROWS)
    assert "joined" in error(put(path, tar + tar))
    assert "damaged" in error(put(path, tar[:2048] + bytes(512) + tar[2560:]))


def test_a_tar_file_whose_rest_was_never_written(tmp_path):
    def download(members):
        tar = tar_of({f"{'ab'[i % 2]}/{i}": "xx" for i in range(members)})
        return tar[: members * 512].ljust(len(tar), b"\0")

    assert "it is incomplete" in messages(put(tmp_path / "d.tar", download(100)))
    assert "it is incomplete" in messages("-", stdin=download(100))
    assert "1 MiB of zeros" in error(put(tmp_path / "d.tar", download(3000)))
    assert "zeros" not in messages(put(tmp_path / "d.tar", tar_of(FILES)))


def test_joined_zip_files_are_refused(tmp_path):
    joined = zip_of(under("1", FILES)) + zip_of(under("2", FILES))
    assert "joined" in error(put(tmp_path / "d.zip", joined))
    assert "joined" in error("-", stdin=joined)


def test_a_lost_long_name_is_damage(tmp_path):
    tar = tar_of({**FILES, "b/" + "n" * 200: "qq"})
    assert "damaged" in error(put(tmp_path / "d.tar", tar.replace(b"212 path=", b"2x2 path=")))


def test_a_file_that_a_zip_calls_a_folder_is_damage(tmp_path):
    zipped = bytearray(zip_of(FILES))
    zipped[zipped.rindex(b"PK\1\2") + 41] = stat.S_IFDIR >> 8
    assert "damaged" in error(put(tmp_path / "d.zip", zipped))


def test_a_damaged_document_is_not_taken_for_text(pack):
    for content in (b"", flip(gzip.compress(b"qq"), 0)):
        assert "2.gz: the compressed data is cut" in error(pack({**FILES, "b/2.gz": content}))


@pytest.mark.parametrize("root", ["", "corpus/", "./deep/er/"])
def test_a_file_is_a_document_of_its_folder(pack, root):
    hidden = {".DS_Store": "no", "a/.swp": "no", ".git/c/1": "no", "__MACOSX/a/1": "no"}
    path = pack({root + name: text for name, text in {**hidden, **FILES}.items()})
    assert seen(path) == tally(ROWS)
    assert messages(path) == "termsift: read folders: 3 documents, 2 classes, 4 terms\n"


def test_documents_are_named_by_their_paths(tmp_path, pack):
    path = pack(FILES)
    assert [row[0] for row in names(tmp_path, path)] == [f"{path}/{name}" for name in FILES]


def test_folder_names_in_any_script_and_locale(pack):
    path = pack({"cafe\u0301/1": "xx", "好/1": "yy"})
    assert seen(path, env={"LC_ALL": "C"}) == tally([("caf\u00e9", "xx"), ("好", "yy")])


def test_a_zip_with_backslashes(tmp_path):
    files = {name.replace("/", "\\"): text for name, text in FILES.items()}
    assert seen(put(tmp_path / "d.zip", zip_of(files))) == tally(ROWS)


def test_documents_may_be_empty_compressed_or_in_another_encoding(pack):
    path = pack({"a/1.gz": gzip.compress(b"From\ncaf\xe9"), "b/1": b"From\n\xe9t\xe9", "b/2": ""})
    assert seen(path, "--encoding", "latin-1", "--skip-lines", 1) == tally(
        [("a", "café"), ("b", "été"), ("b", "")]
    )


@pytest.mark.parametrize("loose", ["README", "index.csv", "meta.json"])
@pytest.mark.parametrize("is_first", [True, False])
def test_loose_files_are_passed_over_wherever_they_come(pack, loose, is_first):
    """When it comes first in an archive, the file looks like a document or like the data."""
    extra = {loose: 'label,text\nc,qq\nc,"never closed'}
    path = pack(under("corpus", {**extra, **FILES} if is_first else {**FILES, **extra}))
    assert seen(path, "--threads", 2) == tally(ROWS)
    notice, _ = messages(path).splitlines()
    assert "passed over 1 loose file" in notice and loose in notice


def test_data_that_comes_after_many_other_files(pack):
    path = pack({**{f"docs/{i}.md": "qq " * 999 for i in range(200)}, "z.csv": CSV})
    for threads in THREADS:
        assert seen(path, "--threads", threads) == tally(ROWS)
    assert seen(path, "--sample", 3) == tally(ROWS)


def test_the_order_in_an_archive_changes_nothing(tmp_path):
    rows = random_rows(1, 400)
    files = [(f"c/{label}/{i}", text) for i, (label, text) in enumerate(rows[:-1])]
    files += [(f"c/{rows[-1][0]}/notes.csv", rows[-1][1]), ("c/README", "qq"), ("all.csv", CSV)]
    for threads in THREADS:
        random.Random(threads).shuffle(files)
        path = put(tmp_path / "d.tar", tar_of(dict(files)))
        assert seen(path, "--threads", threads) == tally(rows)


def test_an_archive_in_a_pipe():
    assert seen("-", stdin=gzip.compress(tar_of(FILES))) == tally(ROWS)
    assert seen("-", stdin=zip_of({"d.csv": CSV})) == tally(ROWS)
    late = tar_of(under("corpus", {"README": "qq", **FILES}))
    assert "cannot be read twice" in error("-", stdin=late)
    assert seen("-", "--include", "corpus/*/*", stdin=late) == tally(ROWS)


def test_classes_that_recur_name_include(pack):
    path = pack({**under("set/train", FILES), **under("set/test", {"a/1": "qq", "b/1": "rr"})})
    assert "warning" in messages(path) and "--include 'set/t" in messages(path)
    assert seen(path) == tally([*ROWS, ("a", "qq"), ("b", "rr")])
    assert seen(path, "--include", "*train*") == tally(ROWS)
    assert seen(path, "--include", "*/a/1", "--include", "./set/test/b/*")[0] == 2
    assert "--include matches none" in error(path, "--include", "train/*")


def test_data_files_in_a_container(pack):
    line = b'{"label": "c", "text": "qq"}'
    path = pack({"README": "hello", "x/1.csv": CSV, "x/2.jsonl.gz": gzip.compress(line)})
    assert seen(path) == tally([*ROWS, ("c", "qq")])
    assert seen(path, "--format", "csv") == tally(ROWS)


def test_a_bad_row_is_placed_within_its_container(pack):
    path = pack({"x/1.csv": CSV, "x/2.csv": CSV + "a,b,c\n"})
    assert f"{path}/x/2.csv, line 5: " in error(path)


def test_a_lone_file_in_a_container_is_the_data(pack):
    assert seen(pack({"train": "__label__a xx\n__label__b yy\n"}))[1] == {"a": 1, "b": 1}


def test_a_flat_folder_points_to_format_lines(pack):
    path = pack({"pos": "xx\nyy\n", "neg": "zz\n"})
    assert "--format lines" in error(path)
    assert seen(path, "--format", "lines") == tally([("pos", "xx"), ("pos", "yy"), ("neg", "zz")])


def test_format_folders_reads_any_file_as_a_document(pack):
    path = pack({"a/1.json": "xx", "b/1.json": "yy"})
    assert seen(path, "--format", "folders") == tally([("a", "xx"), ("b", "yy")])


def test_class_folders_given_one_by_one(tmp_path):
    folder_of(tmp_path, FILES)
    assert seen("a/", "b", cwd=tmp_path) == tally(ROWS)
    assert seen(".", "../b", cwd=tmp_path / "a") == tally(ROWS)
    folder_of(tmp_path, {"a/3": "qq", "a/notes.csv": "rr"})
    assert seen("a", "b", cwd=tmp_path) == tally([*ROWS, ("a", "qq"), ("a", "rr")])


def test_links_in_a_folder_are_followed_but_not_in_circles(tmp_path):
    path = folder_of(tmp_path / "data", FILES)
    (path / "c").symlink_to(folder_of(tmp_path / "elsewhere", {"1": "qq"}))
    (path / "a" / "up").symlink_to(path)
    (path / "a" / "self").symlink_to("self")
    assert seen(path) == tally([*ROWS, ("c", "qq")])


def test_links_in_an_archive_get_a_warning(tmp_path):
    folder = folder_of(tmp_path / "data", FILES)
    (folder / "b" / "link").symlink_to("1.txt")
    with tarfile.open(tmp_path / "d.tgz", "w:gz") as archive:
        archive.add(folder, ".")
    assert seen(tmp_path / "d.tgz") == tally(ROWS)
    assert "warning: passed over 1 link" in messages(tmp_path / "d.tgz")


@pytest.mark.parametrize(
    "content",
    [zip_of(FILES), gzip.compress(tar_of(FILES)), b"%PDF-1.7\n", b"\xd0\xcf\x11\xe0"],
    ids=["zip", "tar.gz", "PDF", "old Word"],
)
def test_packed_documents_are_not_taken_for_text(pack, content):
    path = pack({**FILES, "b/2": content})
    assert "b/2, line 1: this is a PDF, an office file or an archive" in error(path)
    assert seen(path, "--bad-rows", "skip") == tally(ROWS)


def test_an_archive_within_a_container_is_not_opened(pack):
    assert "give it as DATA itself" in error(pack({"inner.zip": zip_of(FILES)}))


def test_containers_without_documents(tmp_path):
    assert "no documents" in error(tmp_path)


@pytest.mark.parametrize(
    "offset, value, cause",
    [(6, 1, "is encrypted"), (8, 9, "(Deflate64"), (8, 6, "method that termsift cannot unpack")],
)
def test_a_zip_that_cannot_be_unpacked_is_not_called_damaged(tmp_path, offset, value, cause):
    """The offsets are those of the flags and of the method in a member's own header."""
    zipped = bytearray(zip_of({"d.csv": CSV}))
    zipped[offset] = zipped[zipped.index(b"PK\1\2") + offset + 2] = value
    for message in error(put(tmp_path / "d.zip", zipped)), error("-", stdin=zipped):
        assert cause in message and "unpack the zip file" in message and "damaged" not in message

"""Stored files under another libstemmer than the one that made them."""

import re

import count_format
import pytest
import snowballstemmer
import xxhash
from classifying import train
from limits import without_sanitizers
from support import BUILD, ROOT, run, table, write_csv

pytestmark = [
    without_sanitizers,
    pytest.mark.skipif(
        "dutch_porter" in run("select", "-", "--stem", "x", status=2).stderr,
        reason="the imitation is made from Snowball 2",
    ),
]

ROWS = [
    ("bouw", "de huizen en muren worden gebouwd"),
    ("bouw", "grote huizen hebben ramen"),
    ("bouw", "mogelijkheden voor muren"),
    ("school", "kinderen lezen boeken"),
    ("school", "de scholen kopen boeken"),
    ("school", "kinderen stellen vragen"),
] * 3

# The environment in which the library seems to be a later one.
LATER = {"LD_PRELOAD": str(BUILD / "tests" / "libother_libstemmer.so")}


@pytest.fixture
def data(tmp_path):
    return write_csv(tmp_path / "d.csv", ROWS)


def counted(data, stem, name="c", env=None):
    run("count", data, "--stem", stem, "-o", data.with_name(name), env=env)
    return data.with_name(name)


def older_fingerprint(algorithm):
    """What the release recorded: a hash of the library's languages and of some stems."""
    words = "added emergency evening geologist lateral organization pasted skies universal"
    words += " aufeinanderfolgenden naturellement canciones основания"
    stems = snowballstemmer.stemmer(algorithm).stemWords(words.split())
    value = 0
    for text in sorted(snowballstemmer.algorithms()) + stems:
        value = xxhash.xxh3_64_intdigest(text.encode(), value)
    return value | 1


def as_released(path):
    counts = count_format.read(path)
    counts.settings.stemmer_version = older_fingerprint(counts.settings.stem)
    return count_format.write(path, counts)


def test_a_dutch_model_keeps_its_algorithm(data):
    model = train(data, "--stem dutch")
    expected = run("predict", model, data, "--explain").stdout
    for options in ([], ["--stem", "dutch"], ["--stem", "nl"], ["--stem", "dutch_porter"]):
        done = run("predict", model, data, "--explain", *options, env=LATER)
        assert done.stdout == expected
        assert "calls dutch_porter" in done.stderr and "warning" not in done.stderr


def test_so_do_lists(data):
    first, second, third = (data.with_name(name) for name in "abc")
    run("vectorize", data, "--stem", "dutch", "-o", first)
    assert not run("vectorize", data, "--lists", first, "-o", second, "--quiet", env=LATER).stderr
    assert "stem\tdutch_porter" in data.with_name("b.options").read_text()
    assert not run("vectorize", data, "--lists", second, "-o", third, "--quiet").stderr
    assert first.read_text() == second.read_text() == third.read_text()


@pytest.mark.parametrize("age", [lambda path: path, as_released])
def test_a_count_file_merges_only_with_the_same_algorithm(data, age):
    path = age(counted(data, "dutch"))
    expected = table("select", path, data, "--stem", "dutch")
    assert table("select", path, data, "--stem", "dutch_porter", env=LATER) == expected
    refusal = run("select", path, data, "--stem", "dutch", env=LATER, status=1).stderr
    assert "differ in --stem" in refusal and "dutch_porter" in refusal


def test_a_file_may_go_back_to_the_earlier_library(data):
    kept = counted(data, "dutch_porter", "kept", LATER)
    assert not run("select", kept, counted(data, "dutch_porter"), "--quiet").stderr
    lost = counted(data, "dutch", "lost", LATER)
    assert "many of its terms" in run("select", lost, "--quiet").stderr


@pytest.mark.parametrize("age", [lambda path: path, as_released])
def test_the_warning_says_how_serious_it_is(data, age):
    def warning(stem):
        return run("select", age(counted(data, stem)), "--quiet", env=LATER).stderr

    assert not warning("german") and not warning("romanian")
    assert "a few terms may differ" in warning("english")
    source = (ROOT / "src/text/stemmer_probes.c").read_text()
    words = re.search(r'(?s)"spanish",(.*?)",', source)[1].replace('"', "").split()
    old, new = (snowballstemmer.stemmer(name).stemWords(words) for name in ("spanish", "italian"))
    changed = sum(a != b for a, b in zip(old, new))
    said = re.search(r"at least (\d+) of 16 common spanish words", warning("spanish"))
    assert len(words) == 16 and changed / 2 < int(said[1]) <= changed


def test_an_unknown_older_fingerprint_is_not_judged(data):
    counts = count_format.read(path := counted(data, "english"))
    counts.settings.stemmer_version = 12345
    counts.settings.unicode_version = "1.1.0"
    said = run("select", count_format.write(path, counts)).stderr
    assert "does not tell how many" in said and "version of Unicode" in said


def test_every_fingerprint_is_the_one_that_files_were_promised(data):
    """The table for the release's files was computed with Snowball's Python package."""
    source = (ROOT / "src/text/stemmer_probes.c").read_text()
    rows = re.findall(r'\{"(\w+)", 2, (0x\w+), (0x\w+)\}', source)
    assert [name for name, _, _ in rows] == sorted(snowballstemmer.algorithms())
    for name, older, today in rows:
        assert int(older, 16) == older_fingerprint(name)
        assert int(today, 16) == count_format.read(counted(data, name)).settings.stemmer_version


def test_a_word_that_the_stemmer_fails_on_stays_as_it_is(tmp_path):
    data = write_csv(tmp_path / "d.csv", [("a", "ισαισα"), ("b", "βιβλια")])
    assert list(count_format.read(counted(data, "greek")).terms) == ["βιβλ", "ισαισα"]

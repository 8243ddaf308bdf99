"""Selecting from shards, without Spark: the same table, warnings and errors as on one machine."""

import csv
import random
import struct
import warnings
from functools import cache

import pytest
import xxhash
from support import DEMO

import termsift
from termsift import _native
from termsift._data import from_texts
from termsift._labels import read_labels
from termsift._options import settings_for
from termsift._result import cells_of

SCORES = [
    name
    for name in cells_of(_native.methods([])[0])["name"]
    if ":" not in name and "lnc-" not in name and name not in ("cmim", "jmi", "mrmr", "forward")
    if "log-ratio" not in name  # shards lack its dispersion: see test_keyness_jobs.py
]
OPTIONS = [
    {},
    {"any_sign": True, "min_df": 3, "max_df": 0.4},
    {"max_q": 0.05},
    {"max_q": 0.6, "any_sign": True, "smoothing": 0.5, "seed": 7},
    {"min_class_df": 4, "class_": ["c3", "c0"], "min_df": 0.01},
    {"shared": True, "k": 11},
    {"combine": "max", "max_q": 0.2, "any_sign": True},
    {"combine": "mean"},
    {"combine": "mean", "max_q": 0.01, "any_sign": True, "class_": ["c1", "c2", "c4"]},
]


@cache
def corpus():
    """Zipf's law with some words of each class's own; sorted, so that parts lack classes."""
    draw = random.Random(1)
    rows = []
    for _ in range(400):
        classes = sorted({min(int(draw.expovariate(0.5)), 5) for _ in range(draw.randrange(3))})
        words = [f"w{int(2000 ** draw.random())}" for _ in range(draw.randrange(30))]
        words += [f"w{int(60 ** draw.random()) * 7 + c}" for c in classes for _ in range(4)]
        rows.append(([f"c{c}" for c in classes], " ".join(words)))
    rows.sort()
    return [text for _, text in rows], [labels for labels, _ in rows]


def count(texts, labels, shards, **options):
    data = from_texts(texts, read_labels(labels))[0]
    return _native.count_shards(data, settings_for("select", options), shards)


def digests(texts, labels, shards=5, **options):
    settings = settings_for("select", options)
    cuts = [0, 0, len(texts) // 5, len(texts) // 2, len(texts)]
    parts = [count(texts[a:b], labels[a:b], shards, **options) for a, b in zip(cuts, cuts[1:])]
    return [
        _native.digest_shards((d, _native.merge_shards((a, c), settings), b), settings)
        for a, b, c, d in zip(*parts)
    ]


def finish(digested, **options):
    columns, _, _ = _native.select_digests(tuple(digested), settings_for("select", options))
    return termsift.Result(cells_of(columns))


def sharded(texts, labels, shards=5, **options):
    return finish(reversed(digests(texts, labels, shards, **options)), **options)


def outcome(select, *columns, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = list(select(*columns, **options))
        except termsift.TermsiftError as error:
            result = repr(error)
    return result, [str(warning.message) for warning in caught]


def assert_same(*columns, shards=5, **options):
    expected = outcome(termsift.select, *columns, **options)
    assert outcome(sharded, *columns, shards, **options) == expected, options
    return expected[0]


@pytest.mark.parametrize("method", [*SCORES, "abs-bns", "abs-log-odds-z", "formula:x*(1-y)"])
def test_every_score_under_every_option(method):
    for options in OPTIONS:
        rows = assert_same(*corpus(), **{"k": 4, "method": method, "threads": 1, **options})
        assert rows and isinstance(rows, list)


@pytest.mark.parametrize("shards", [1, 2, 97])
@pytest.mark.parametrize("k", [1, 25, 10**6])
def test_any_number_of_shards_and_terms(shards, k):
    with DEMO.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    columns = [row["text"] for row in rows], [row["label"] for row in rows]
    assert_same(*columns, shards=shards, k=k, ngrams=2, stem="english", stopwords="smart")


@pytest.mark.parametrize(
    ("texts", "labels", "options"),
    [
        ([], [], {}),
        (["a", "b"], ["x", "x"], {}),
        (["a", "b"], [[], []], {}),
        (["", "!"], ["x", "y"], {}),
        (["a", "b"], ["x", "y"], {"min_length": 2}),
        (["a", "b"], ["x", "y"], {"class_": "z"}),
        (["a b c", "a d e"], ["x", "y"], {"min_df": 3}),
        (["a b c", "a d e", "a"], ["x", "y", "y"], {"min_df": 2, "max_df": 2}),
        (["a b c", "a b c"], ["x", "y"], {}),
        (["a b", "c d"], ["x", "y"], {"max_q": 0}),
        (["a", "b", "c"], [["x"], ["x", "X"], ["x"]], {}),
    ],
)
def test_degenerate_corpora(texts, labels, options):
    assert_same(texts, labels, **options)


def test_warnings_come_once_with_their_totals():
    texts = [b"a \xff", b"b", b"c", b"\xfe\xfe d", b"e"]
    _, messages = outcome(sharded, texts, ["x", None, "", "y", None])
    assert messages[0] == "skipped 3 rows without a label"
    assert messages[1].startswith("found 3 bytes not valid in the encoding; ")
    assert len(messages) == 2
    assert "there are no labels" in outcome(sharded, ["a", "b"], [None, None])[0]


@pytest.mark.parametrize("max_q", [1, 0.05])
def test_a_digest_holds_few_terms(max_q):
    texts = [" ".join(f"term{i % 2}x{j}" for j in range(i * 50)) for i in range(100)]
    (digest,) = digests(texts, [i % 2 for i in range(100)], 1, k=5, max_q=max_q)
    assert 10 <= digest.count(b"term") < 100


@pytest.mark.parametrize("method", ["lnc-auc", "greedy:f1", "cmim", "forward", "mean:e2"])
def test_other_methods_are_refused_with_what_works(method):
    with pytest.raises(termsift.UsageError, match=f"'{method}'.*one machine.*info-gain"):
        count([], [], 1, method=method)


@pytest.mark.parametrize(
    "options", [{"sample": 5}, {"until_separated": 1}, {"protocol": "neu2012"}, {"report": "x"}]
)
def test_options_that_need_the_documents_are_refused(options):
    with pytest.raises(termsift.UsageError, match="needs all the documents on one machine"):
        count([], [], 1, **options)


def test_pieces_that_do_not_belong_together_are_refused():
    columns = ["a b", "c d"], ["x", "y"]
    first, second = count(*columns, 2)
    whole = digests(*columns, 2)
    for message, step, pieces in [
        ("indexes 0 and 1", _native.merge_shards, [first, second]),
        ("2 shards in one place and 3", _native.merge_shards, [first, count(*columns, 3)[0]]),
        ("differ in --ngrams", _native.merge_shards, [first, count(*columns, 2, ngrams=2)[0]]),
        ("is a digest", _native.digest_shards, whole[:1]),
        ("no shards", _native.digest_shards, []),
        ("is a shard", _native.select_digests, [first, second]),
        ("each of 2 shards", _native.select_digests, whole[:1]),
        ("two digests", _native.select_digests, whole[:1] * 2),
        ("lost", _native.select_digests, [whole[0], _native.digest_shards((second, second), [])]),
        ("other options", _native.select_digests, digests(*columns, 2, k=1)),
        ("checksum", _native.merge_shards, [first[:-1]]),
        ("not a shard", _native.merge_shards, [b""]),
    ]:
        with pytest.raises(termsift.TermsiftError, match=message):
            step(tuple(pieces), [])
    for shards in (0, -1, 65537):
        with pytest.raises(termsift.UsageError, match="from 1 to 65,536"):
            count(*columns, shards)


def sealed(body):
    return body + struct.pack("<Q", xxhash.xxh3_64_intdigest(body))


def test_another_version_is_refused():
    version = termsift.__version__.encode()
    body = count([], [], 1)[0][:-8].replace(version, b"9" * len(version))
    with pytest.raises(termsift.DataError, match="one version throughout"):
        _native.merge_shards((sealed(body),), [])


def test_any_changed_byte_gives_an_error_or_finite_figures():
    options = {"k": 1, "method": "log-odds-z", "threads": 1}
    texts = ["a b c d e", "a b f", "a g h h", "b i j"]
    (digest,) = digests(texts, ["x", "x", "y", "y"], 1, **options)
    for at in range(len(digest) - 8):
        for byte in (0, 1, 2, 3, 5, 127, 255):
            changed = sealed(digest[:at] + bytes([byte]) + digest[at + 1 : -8])
            rows, _ = outcome(finish, [changed], **options)
            assert isinstance(rows, str) or all(0 <= r.q <= 1 and abs(r.score) < 1e3 for r in rows)


@pytest.mark.parametrize("options", [{}, {"class_": "1", "against": "2"}])
def test_a_hierarchy(options, tmp_path):
    texts = corpus()[0]
    labels = [["1.0", "1.1", "1", "2.5", "2.0"][i * 5 // len(texts)] for i in range(len(texts))]
    rows = assert_same(texts, labels, level_separator=".", k=2, **options)
    assert {row.class_ for row in rows} == ({"1"} if options else {"2", *labels})
    tree = tmp_path / "tree.csv"  # no part has both 1 and 1.0, which must not make them one class
    tree.write_text("child,parent\n1.0,2\n1.1,2\n1,\n2.5,1\n2.0,1\n2,\n")
    assert isinstance(assert_same(texts, labels, hierarchy=tree, k=2, **options), list)

"""Count files, and results that do not depend on how the work was divided."""

import itertools
import random
from pathlib import Path

import count_format
import pytest
from support import DEMO, run, select, write_csv, write_jsonl

GOLDEN = Path(__file__).parent / "golden" / "version-1.counts"
GOLDEN_ROWS = [(["tea"], "The green leaves, green"), (["café", "tea"], "Hot cups"), ([], "cup")]
GOLDEN_COUNTS = count_format.tally(
    [(["tea"], ["green", "leav", "green"]), (["café", "tea"], ["hot", "cup"]), ([], ["cup"])]
)


def count(tmp_path, *arguments, name="out.counts", **options):
    run("count", *arguments, "-o", tmp_path / name, **options)
    return tmp_path / name


def write_rows(path, documents):
    gaps = itertools.cycle([" ", ", ", "\n", ' "', " ", "\r\n", " "])
    rows = [("|".join(c), "".join(t + next(gaps) for t in terms)) for c, terms in documents]
    return write_csv(path, rows)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Documents, and their file of some twenty batches."""
    rng = random.Random(0)
    words = [f"{rng.choice(['w', 'é', 'слово', 'x' * (i % 40)])}{i}" for i in range(20_000)]
    weights = list(itertools.accumulate(1 / (i + 1) for i in range(len(words))))
    documents = [
        (
            rng.sample([f"c{i}" for i in range(12)] + [f"rare{n // 1000}"], rng.choice([1, 1, 2])),
            rng.choices(words, cum_weights=weights, k=rng.randrange(80)),
        )
        for n in range(7000)
    ]
    path = write_rows(tmp_path_factory.mktemp("large") / "large.csv", documents)
    assert path.stat().st_size > 16 * 128 * 1024
    return documents, path


LABELS = ["--label-separator", "|"]
WAYS = [(["--threads", n], None) for n in (1, 2, 7)] + [([], {"TERMSIFT_SIMD": "scalar"})]


def test_counts_and_their_bytes(large, tmp_path):
    documents, path = large
    content = count(tmp_path, path, *LABELS).read_bytes()
    counts = count_format.decode(content)
    assert counts == count_format.tally(documents)
    assert count_format.encode(counts) == content


@pytest.mark.parametrize(
    "command",
    [
        "count",
        "count --ngrams 2 --stem english --min-length 3",
        "select -k 200 --any-sign",
        "select --method random",
        "select --method log-odds-z --shared --combine mean -k 500",
        "vectorize --weighting ltc --min-df 2",
    ],
)
def test_same_bytes_every_way(large, tmp_path, command):
    documents, path = large
    runs = [(path, *way) for way in WAYS]
    if not command.startswith("vectorize"):
        shuffled = random.Random(1).sample(documents, len(documents))
        runs.append((write_rows(tmp_path / "shuffled.csv", shuffled), ["--threads", 3], None))
    results = set()
    for data, options, env in runs:
        run(*command.split(), data, *LABELS, *options, "-o", tmp_path / "out", env=env)
        results.add(tuple(file.read_bytes() for file in sorted(tmp_path.glob("out*"))))
    assert len(results) == 1


@pytest.mark.parametrize("options", [[], ["--ngrams", 2, "--stopwords", "smart"]])
def test_merging_equals_one_pass(large, tmp_path, options):
    documents = large[0][:1500]
    pieces = [documents[:1], documents[1:1100], documents[1100:], [(["empty"], [])]]
    texts = [write_rows(tmp_path / f"{i}.csv", piece) for i, piece in enumerate(pieces)]
    options = [*options, *LABELS]
    parts = [count(tmp_path, text, *options, name=text.stem) for text in texts]
    whole = count(tmp_path, *texts, *options).read_bytes()
    assert count(tmp_path, *parts).read_bytes() == whole
    assert count(tmp_path, *reversed(parts)).read_bytes() == whole
    assert count(tmp_path, *parts[:2], *texts[2:], *options).read_bytes() == whole
    assert count(tmp_path, "-", stdin=whole).read_bytes() == whole
    for method in ("info-gain", "log-odds-z"):
        choice = ["--method", method, "--min-df", 2]
        assert select(*parts, *choice) == select(*texts, *options, *choice)


@pytest.mark.parametrize(
    "option, value",
    [
        ("--tokenizer", "letters"),
        ("--min-length", 2),
        ("--ngrams", 2),
        ("--stem", "english"),
        ("--stopwords", "smart"),
        ("--strip", "urls"),
    ],
)
def test_other_settings_refuse_to_merge(tmp_path, option, value):
    plain, other = count(tmp_path, DEMO, name="plain"), count(tmp_path, DEMO, option, value)
    for arguments in ([plain, other], [other, DEMO], [plain, option, value]):
        assert option in run("select", *arguments, status=1).stderr
    assert select(other) == select(other, option, value) == select(DEMO, option, value)


def test_vectors_refuse_to_merge_with_text(tmp_path):
    (tmp_path / "a.svm").write_text("1 1:0.5 7:-2.5\n2 7:1\n")
    vectors = count(tmp_path, tmp_path / "a.svm", name="vectors")
    assert count_format.read(vectors).terms == {"1": (1, 1), "7": (2, 4)}
    assert "--format" in run("select", vectors, count(tmp_path, DEMO), status=1).stderr


def test_version_1_keeps_opening(tmp_path):
    assert count_format.read(count(tmp_path, GOLDEN)) == GOLDEN_COUNTS
    assert select(GOLDEN, "--class", "café", "-k", 1)[0]["term"] == "hot"
    (tmp_path / "stop").write_text("the\n")
    text = write_jsonl(tmp_path / "golden.jsonl", GOLDEN_ROWS)
    fresh = count(tmp_path, text, "--stem", "english", "--stopwords", tmp_path / "stop", name="new")
    assert count_format.read(fresh) == GOLDEN_COUNTS
    assert count_format.read(count(tmp_path, fresh, GOLDEN)).documents == 6


def test_version_2_keeps_opening(tmp_path):
    """It was counted from these rows, with the same options."""
    golden = GOLDEN.with_name("version-2.counts")
    rows = [("çay", "ILIK çaylar, Ilık :)"), ("kahve", "Ilık kahve")]
    text = write_jsonl(tmp_path / "golden.jsonl", rows)
    found = select(golden, "--any-sign", "--class", "çay", "--unit", "tokens")
    assert {row["term"]: (row["display"], row["tokens_in_class"]) for row in found} == {
        "ılık": ("Ilık", 2),
        "çaylar": ("çaylar", 1),
        ":)": (":)", 1),
        "kahve": ("kahve", 0),
    }
    fresh = count_format.read(count(tmp_path, text, "--language", "turkish"))
    assert fresh.spellings == count_format.read(golden).spellings
    assert fresh == count_format.read(golden)


def refusal(tmp_path, content):
    (tmp_path / "bad.counts").write_bytes(content)
    done = run("select", tmp_path / "bad.counts", status=1)
    assert not done.stdout
    return done.stderr


@pytest.mark.slow
def test_any_damage_is_refused(tmp_path):
    content = GOLDEN.read_bytes()
    for i in range(len(content)):
        changed = content[:i] + bytes([content[i] ^ 1 << i % 8]) + content[i + 1 :]
        assert "damaged" in refusal(tmp_path, changed)
        assert "damaged" in refusal(tmp_path, content[:i]) or i == 0
    assert "damaged" in refusal(tmp_path, content + b"\0")


def test_a_cut_or_longer_body_is_refused_whatever_its_checksum(tmp_path):
    body = GOLDEN.read_bytes()[:-8]
    for other in [body[:size] for size in range(8, len(body))] + [body + b"\0"]:
        assert "damaged" in refusal(tmp_path, count_format.seal(other))


@pytest.mark.parametrize(
    "documents, overall, size, own",
    [
        (0, (1, 1), 1, (1, 1)),
        (2**32, (1, 1), 1, (1, 1)),
        (4, (5, 5), 2, (2, 2)),
        (4, (2, 1), 2, (1, 1)),
        (4, (1, 1), 5, (1, 1)),
        (4, (1, 1), 0, None),
        (4, (1, 9), 2, (2, 2)),
        (4, (3, 3), 2, (3, 3)),
        (4, (4, 4), 2, (1, 1)),
        (4, (3, 3), 2, None),
        (4, (2, 3), 2, (1, 3)),
        (4, (1, 2**64), 2, (1, 1)),
    ],
)
def test_impossible_counts_are_refused(tmp_path, documents, overall, size, own):
    counts = count_format.Counts(
        documents, {"t": overall}, {"A": (size, {"t": own} if own else {})}
    )
    assert "contradict" in refusal(tmp_path, count_format.encode(counts))


def test_newer_version(tmp_path):
    assert "upgrade" in refusal(tmp_path, count_format.encode(GOLDEN_COUNTS, version=3))


@pytest.mark.parametrize(
    "field, value, named",
    [
        ("tokenizer_version", 99, "the tokenizer"),
        ("unicode_version", "1.1.0", "Unicode"),
        ("stemmer_version", 2, "the stemmer"),
    ],
)
def test_other_library_versions_warn(tmp_path, field, value, named):
    path = count(tmp_path, DEMO, "--stem", "english")
    assert not run("select", path, "--quiet").stderr
    counts = count_format.read(path)
    setattr(counts.settings, field, value)
    assert f"version of {named}" in run("select", count_format.write(path, counts)).stderr

"""The corners of the table that all threads count into, against counts made here."""

import random
from collections import Counter

import count_format
import pytest
from support import run, write_jsonl


def counted(tmp_path, path, *options):
    run("count", path, "-o", tmp_path / "counts", *options)
    return count_format.read(tmp_path / "counts")


def with_ngrams(words, most):
    runs = (words[i : i + n] for n in range(1, most + 1) for i in range(len(words) + 1 - n))
    return [" ".join(run) for run in runs]


def assert_same_counts(found, documents):
    expected = count_format.tally(documents)
    assert (found.documents, found.terms) == (expected.documents, expected.terms)
    assert found.classes == expected.classes


@pytest.mark.parametrize("ngrams, threads", [(2, 64), (1, 64), (3, 1), (4, 3)])
def test_ngrams_in_no_class_or_several_with_the_same_bytes(tmp_path, ngrams, threads):
    """With 64 threads, each forgets its words after 8,192, and empties its log as often."""
    rng = random.Random(ngrams)
    common = ["a", "A", "ab", "Ab", "AB", "b", "abcdefghij", "abcdefghik"]

    def word():
        return (
            rng.choice(common) if rng.random() < 0.4 else f"{rng.choice('wW')}{rng.getrandbits(15)}"
        )

    sizes = rng.choices([0, 1, 2, 5, 40, 300], k=700 // ngrams) + [threads * 400]
    rows = [(rng.sample("xyz", rng.randrange(4)), [word() for _ in range(n)]) for n in sizes]
    path = write_jsonl(tmp_path / "a.jsonl", [(labels, " ".join(w)) for labels, w in rows])
    found = counted(tmp_path, path, "--ngrams", ngrams, "--threads", threads)
    written = [(labels, with_ngrams(words, ngrams)) for labels, words in rows]
    assert_same_counts(found, [(labels, [t.lower() for t in terms]) for labels, terms in written])
    assert found.spellings == Counter(
        (text.lower(), text) for _, terms in written for text in terms if text != text.lower()
    )


def test_pairs_are_one_term_with_and_without_chinese_in_the_text(tmp_path):
    rows = [("x", "good food"), ("x", "good food 好吃"), ("y", "good 好吃 good food")]
    found = counted(tmp_path, write_jsonl(tmp_path / "a.jsonl", rows), "--ngrams", 2)
    assert found.terms["good food"] == (3, 3)
    assert found.classes["x"][1]["good food"] == (2, 2)
    assert list(found.terms) == sorted(found.terms, key=str.encode)


@pytest.mark.parametrize("ngrams", [1, 2])
def test_more_documents_of_a_class_than_one_sum_can_number(tmp_path, ngrams):
    """Words go to the common sums, but only after 16,384 of these rows. Pairs keep to the log."""
    rows = 90_000
    path = tmp_path / "a.csv"
    path.write_text("label,text\n" + "x,a a\n" * rows + "y,a\n")
    found = counted(tmp_path, path, "--ngrams", ngrams, "--threads", 1)
    pairs = {"a a": (rows, rows)} if ngrams == 2 else {}
    assert found.classes["x"] == (rows, {"a": (rows, 2 * rows), **pairs})
    assert found.terms == {"a": (rows + 1, 2 * rows + 1), **pairs}


def test_common_sums_and_stems_outlast_a_threads_words(tmp_path):
    """With 16 threads, each has common sums, and forgets its words after 32,768."""
    numbers = [str(i) for i in range(33_000)]
    rows = [("x", "Cats"), ("x", " ".join(numbers)), ("x", "dogs Cats"), ("y", "cat")]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    found = counted(tmp_path, path, "--stem", "english", "--threads", 16)
    stems = [(["x"], ["cat"]), (["x"], numbers), (["x"], ["dog", "cat"]), (["y"], ["cat"])]
    assert_same_counts(found, stems)
    assert found.spellings == {("cat", "Cats"): 2, ("dog", "dogs"): 1}


def test_a_thread_that_forgets_its_words_still_knows_why_it_dropped_them(tmp_path):
    rows = [("x", " ".join(map(str, range(9000)))), ("y", "")]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    done = run("select", path, "--min-length", 5, "--threads", 64, status=1)
    assert "no term is left after --min-length" in done.stderr


def test_values_of_more_tokens_than_one_sum_can_hold(tmp_path):
    path = tmp_path / "a.svm"
    path.write_text("1 1:2000000000 2:1\n" * 5 + "1,2 1:1500000000\n")
    found = counted(tmp_path, path, "--format", "svmlight")
    assert found.terms == {"1": (6, 11_500_000_000), "2": (5, 5)}
    assert found.classes["2"] == (1, {"1": (1, 1_500_000_000)})

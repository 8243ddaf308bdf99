"""The pairs: selectors on enough pairs that their bounds prune, and eps runs out of digits."""

import random
from collections import Counter

import oracle_selectors as brute
import pytest
from support import run, select
from test_selectors import Corpus, assert_same


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    rng = random.Random(3)
    documents = [
        (
            ["A" if i < 25 else "B"],
            Counter(f"w{j}" for j in range(36) if rng.random() < 6 / (j + 9)),
        )
        for i in range(325)
    ]
    return Corpus.write(tmp_path_factory.mktemp("pairs") / "corpus.jsonl", documents)


@pytest.mark.parametrize("method", brute.PAIRS)
def test_against_brute_force(corpus, method):
    rows = select(corpus.path, "--method", method, "-k", 22, "--any-sign", "--class", "A")
    assert_same(rows, {"A": brute.choose(corpus.problems(any_sign=True)["A"], method, 22)}, method)


@pytest.mark.slow
@pytest.mark.parametrize("method", brute.PAIRS)
def test_many_terms_where_few_documents_hold_the_weight(tmp_path, method):
    rng = random.Random(5)
    documents = [
        (["A" if i < 6 else "B"], Counter(f"w{j}" for j in range(250) if rng.random() < 0.2))
        for i in range(126)
    ]
    wide = Corpus.write(tmp_path / "corpus.jsonl", documents)
    rows = select(wide.path, "--method", method, "-k", 20, "--any-sign", "--class", "A")
    assert_same(rows, {"A": brute.choose(wide.problems(any_sign=True)["A"], method, 20)}, method)


def test_a_support_set_is_of_all_documents_whatever_max_pairs(corpus):
    options = (corpus.path, "--until-separated", 1, "--any-sign", "--method")
    whole = select(*options, "pairs:theta")
    assert whole[-1]["score"] == 1
    assert select(*options, "pairs:theta", "--max-pairs", 50) == whole
    refusal = run("select", *options, "pairs:phi:0.5", "--max-pairs", 50, status=1)
    assert "pairs:theta" in refusal.stderr

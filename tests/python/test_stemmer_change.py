"""A pickled vectorizer notices that the stemmer is not the one of its fit."""

import pickle
import warnings

import pytest

from termsift import TermVectorizer

TEXTS = ["de huizen zijn groot", "maar kinderen lezen boeken"]


def again(vectorizer):
    return pickle.loads(pickle.dumps(vectorizer))


def test_the_same_stemmer_is_not_mentioned():
    fitted = TermVectorizer(stem="dutch").fit(TEXTS)
    released = again(fitted)
    del released._stemmer_version
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert again(fitted).transform(TEXTS).sum() == released.transform(TEXTS).sum() == 8


def test_another_stemmer_gets_a_warning():
    fitted = TermVectorizer(stem="dutch").fit(TEXTS)
    fitted._stemmer_version = TermVectorizer(stem="german").fit(TEXTS)._stemmer_version
    with pytest.warns(UserWarning, match="of 16 common dutch words"):
        again(fitted).transform(TEXTS)


def test_without_a_record_the_terms_tell_the_dutch_stemmers_apart():
    """Porter's stemmer never leaves `groot` or `maar`, and that of Snowball 3 does."""
    released = TermVectorizer(stem="dutch_porter").fit(TEXTS)
    if TermVectorizer(stem="dutch").fit(TEXTS).vocabulary_ != released.vocabulary_:
        pytest.skip("this library has both")
    released = TermVectorizer(stem="dutch").fit(TEXTS)
    released._terms = released._terms.replace(b"grot", b"groot")
    del released._stemmer_version
    with pytest.warns(UserWarning, match="many of its terms"):
        again(released).transform(TEXTS)

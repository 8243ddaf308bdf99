"""TermVectorizer gives the features of a classifier: pieces, separate fields and word vectors."""

import pickle

import numpy as np
import pandas as pd
import pytest
from demo import LABELS, TEXTS
from numpy.testing import assert_allclose
from sklearn.svm import LinearSVC

import termsift
from termsift import TermVectorizer, TextClassifier

SOME, Y = TEXTS[::4], LABELS[::4]
FRAME = pd.DataFrame({"head": [t[:20] for t in SOME], "rest": [t[20:] for t in SOME]})
NEW = pd.DataFrame({"head": ["refnud my crad!", "cash"], "rest": ["the parcle", "it crashhes"]})


@pytest.mark.parametrize(
    "blocks",
    [
        {"char_ngrams": (2, 4), "ngrams": 2},
        {"separate_fields": True},
        {"separate_fields": True, "char_ngrams": 3},
        {"word_vectors": "v.txt", "char_ngrams": 3},
    ],
    ids=",".join,
)
def test_an_svm_on_them_is_our_classifier(blocks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.txt").write_text("refund 1 0 0\nparcel 0 1 0\ncrash 0 0 1\ncash 0.9 0.1 0\n")
    shared = {"text": ["head", "rest"], "weighting": "ltc", **blocks}
    ours = TextClassifier(cost=1, balance=0, tolerance=1e-5, no_calibration=True, **shared).fit(
        FRAME, Y
    )
    vectorizer = TermVectorizer(**shared)
    matrix = vectorizer.fit_transform(FRAME)
    (tmp_path / "v.txt").unlink()
    copy = pickle.loads(pickle.dumps(vectorizer))
    assert (copy.transform(FRAME) != matrix).nnz == 0 and matrix.has_canonical_format
    assert len(copy.get_feature_names_out()) == len(copy.idf_) == matrix.shape[1]
    theirs = LinearSVC(tol=1e-7).fit(matrix, Y)
    new = FRAME if "word_vectors" in blocks else NEW  # a model takes those words as its own
    assert_allclose(
        theirs.decision_function(copy.transform(new)), ours.decision_function(new), atol=2e-3
    )


def test_the_names_of_pieces():
    vectorizer = TermVectorizer(char_ngrams=3, tokenizer="whitespace").fit(["abc", "xbc", "~bc_"])
    names = list(vectorizer.get_feature_names_out())
    assert names[:3] == ["abc", "xbc", "~bc_"] and len(set(names)) == len(names)
    assert [names[i] for i in vectorizer.transform(["zbc"]).indices] == ["~~bc_"]


def test_separate_fields_need_their_columns():
    vectorizer = TermVectorizer(text=["head", "rest"], separate_fields=True, k=20).fit(FRAME, Y)
    assert {name.split(":")[0] for name in vectorizer.vocabulary_} == {"head", "rest"}
    with pytest.raises(termsift.DataError, match="2 text columns"):
        vectorizer.transform(["one"])


def test_few_texts_and_many_get_the_same_rows():
    vectorizer = TermVectorizer(char_ngrams="2-5", weighting="ltc", threads=3).fit(SOME)
    whole = vectorizer.transform(TEXTS)
    assert all((vectorizer.transform([TEXTS[i]]) != whole[[i]]).nnz == 0 for i in (0, 301, 599))


def test_a_changed_idf_is_used():
    vectorizer = TermVectorizer(weighting="ntn").fit(["a b", "b c"])
    vectorizer.transform(["a"])
    vectorizer.idf_ = np.array([2.0, 3, 4])
    assert vectorizer.transform(["a c"]).toarray().tolist() == [[2, 0, 4]]
    vectorizer.idf_[0] = 5
    assert vectorizer.transform(["a"])[0, 0] == 5
    for value in (0, 6):
        vectorizer.idf_[0] = value
        assert vectorizer.transform(["a"])[0, 0] == value

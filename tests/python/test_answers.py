"""TextClassifier.test, and the models that do not always answer."""

import pickle
import random

import pytest

from termsift import TermsiftWarning, TextClassifier

rng = random.Random(0)
Y = [rng.randrange(3) for _ in range(200)]
X = [
    " ".join(f"{'abc'[rng.choice([y, y, 0, 1, 2])]}{rng.randrange(9)}" for _ in "12345") for y in Y
]


def test_the_figures_and_the_errors(tmp_path):
    model = TextClassifier().fit(X, Y)
    found = model.test(X, Y, errors=tmp_path / "wrong.tsv")
    assert found[0].accuracy == pytest.approx(model.score(X, Y)) and 0.5 < found[0].auc <= 1
    wrong = sum(model.predict(X) != Y)
    assert len((tmp_path / "wrong.tsv").read_text().splitlines()) == 1 + wrong
    assert model.explain(["a1 a2 a3 b1"])[0].rival in (1, 2)


def test_the_reject_label_keeps_its_type(tmp_path):
    model = pickle.loads(pickle.dumps(TextClassifier(reject_label=-1).fit(X, Y)))
    model.save(tmp_path / "m")
    assert list(model.classes_) == [-1, 0, 1, 2]
    assert model.predict_proba(X[:1])[0, 0] == 0
    with pytest.warns(TermsiftWarning, match="no term of 1 document"):
        assert list(model.predict(["zzz", "b1 b2 b3 b4"])) == [-1, 1]
        assert list(TextClassifier.load(tmp_path / "m").predict(["zzz"])) == [-1]


def test_without_a_reject_label_no_answer_is_none():
    given = TextClassifier(target_precision=0.9).fit(X, Y).predict(X)
    assert len(given) == len(X) and set(given) == {None, 0, 1, 2}


def test_no_label_may_be_allowed():
    texts = [f"{text} w{i}" for i in range(9) for text in ("xx", "yy", "xx yy", "zz")]
    labels = [["a"], ["b"], ["a", "b"], []] * 9
    model = TextClassifier(allow_no_label=True).fit(texts, labels)
    assert list(map(list, model.predict(["zz", "xx"]))) == [[], ["a"]]
    assert model.test(texts, labels)[0]["accuracy"] == 1
    assert model.predict_proba(["zz"]).max() < 0.5
    assert len(model.set_params(allow_no_label=False).predict(["zz"])[0]) == 1

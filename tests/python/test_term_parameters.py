"""TextClassifier's parameters for terms give the command's models."""

import pytest
from demo import LABELS, TEXTS, without_notes
from sklearn.base import clone
from support import DEMO, run

from termsift import TextClassifier


@pytest.mark.parametrize(
    "keywords, options",
    [
        ({}, ""),
        ({"ngrams": 1}, "--ngrams 1"),
        ({"char_ngrams": (3, 4)}, "--char-ngrams 3-4"),
        ({"char_ngrams": "2-5", "ngrams": 2}, "--char-ngrams 2-5 --ngrams 2"),
    ],
)
def test_the_model_is_the_commands_and_loads_with_its_parameters(tmp_path, keywords, options):
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    run("train", DEMO, "-o", theirs, *options.split())
    fitted = TextClassifier(**keywords).fit(TEXTS, LABELS)
    fitted.save(ours)
    assert without_notes(ours) == theirs.read_bytes()
    again = clone(TextClassifier.load(theirs)).fit(TEXTS, LABELS)
    assert (again.predict_proba(TEXTS) == fitted.predict_proba(TEXTS)).all()


def test_only_the_default_has_pairs():
    def has_pairs(model):
        return any(" " in term for term in model.fit(TEXTS, LABELS).get_feature_names_out())

    assert has_pairs(TextClassifier()) and not has_pairs(TextClassifier(ngrams=1))

"""TextClassifier gives the same models as the command, with weights, groups, times and more."""

import datetime

import numpy as np
import pandas as pd
import pytest
from demo import LABELS, TEXTS, without_notes
from sklearn.base import clone
from support import DEMO, run, write_csv

import termsift
from termsift import TextClassifier

PLACES = range(len(TEXTS))
COLUMNS = {
    "weight": ("sample_weight", np.array([[0, 0.125, 1, 2.125, 30][i % 7 % 5] for i in PLACES])),
    "group": ("groups", [f"customer {i % 23}" for i in PLACES]),
    "time": (
        "times",
        [datetime.date(2020, 1, 1) + datetime.timedelta(i * 37 % 101) for i in PLACES],
    ),
}


def probabilities(model):
    return model.predict_proba(TEXTS).tolist()


def of_command(tmp_path, data, *options):
    run("train", data, "-o", tmp_path / "theirs", *options)
    return TextClassifier.load(tmp_path / "theirs")


@pytest.mark.parametrize("option", COLUMNS)
def test_the_columns_of_fit(tmp_path, option):
    keyword, values = COLUMNS[option]
    data = write_csv(tmp_path / "d.csv", zip(LABELS, TEXTS, values), ("label", "text", "more"))
    expected = probabilities(of_command(tmp_path, data, f"--{option}", "more"))
    assert probabilities(TextClassifier().fit(TEXTS, LABELS)) != expected
    assert probabilities(TextClassifier().fit(TEXTS, LABELS, **{keyword: values})) == expected
    frame = pd.DataFrame({"more": values, "body": TEXTS, "kind": LABELS})
    model = TextClassifier(text="body", label="kind").fit(frame, **{keyword: frame.more})
    assert probabilities(model) == expected


def test_bad_weights():
    with pytest.raises(termsift.DataError, match="but weights for 2"):
        TextClassifier().fit(TEXTS, LABELS, [1, 2])
    with pytest.raises(termsift.DataError, match=r"row 3.*negative"):
        TextClassifier().fit(TEXTS, LABELS, [-1 if i == 2 else 1 for i in PLACES])


@pytest.mark.parametrize(
    "keywords, options",
    [
        ({"max_size": "1M"}, "--max-size 1M"),
        ({"class_weight": "balanced"}, "--class-weight balanced"),
        (
            {"class_weight": {"bug": 5, "billing": 0.5}},
            "--class-weight bug=5 --class-weight billing=0.5",
        ),
        (
            {"reject_label": "other", "target_precision": 0.9},
            "--reject-label other --target-precision 0.9",
        ),
    ],
)
def test_the_parameters(tmp_path, keywords, options):
    of_command(tmp_path, DEMO, *options.split())
    clone(TextClassifier(**keywords)).fit(TEXTS, LABELS).save(tmp_path / "ours")
    assert without_notes(tmp_path / "ours") == (tmp_path / "theirs").read_bytes()


def test_class_weights_may_name_a_class_that_a_fold_lacks():
    weights = dict(zip(sorted(set(LABELS)), range(1, 6)))
    fits = (TextClassifier(class_weight=weights | more, ngrams=1) for more in ({}, {"rare": 9}))
    one, other = (probabilities(model.fit(TEXTS, LABELS)) for model in fits)
    assert one == other
    with pytest.raises(termsift.DataError, match="no class 'bugs'"):
        TextClassifier(class_weight={"bugs": 2}).fit(TEXTS, LABELS)

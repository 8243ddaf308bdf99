"""Training in rounds, without Spark: the SVM of one machine, however the documents are spread."""

import csv
import gzip
import json
import random
import tarfile
import warnings
from functools import cache

import numpy as np
import pytest
from sklearn.svm import LinearSVC
from support import DEMO

import termsift
from termsift import _native
from termsift._data import from_texts
from termsift._labels import read_labels
from termsift._model import Model
from termsift._options import settings_for
from termsift._result import cells_of

COUNT, PREPARE, SOLVE = range(3)


class Workers:
    def __init__(self, texts, labels, parts=3, **options):
        cuts = [0, *(len(texts) * i // parts for i in range(parts + 1))]  # the first is empty
        self.data = [
            from_texts(texts[a:b], read_labels(labels[a:b]))[0] for a, b in zip(cuts, cuts[1:])
        ]
        self.settings = settings_for("train", {"threads": 1, **options})
        self.labels, self.lots, self.requests = labels, [], []

    def answer(self, inputs, request, *data):
        return _native.answer_round(tuple(inputs), self.settings, request, *data)

    def run(self, kind, request):
        self.requests.append(request)
        if kind == PREPARE:
            self.lots = [self.answer([], request, data) for data in self.data]
            return b""
        if kind == COUNT:
            answers = [self.answer([], request, data)[0] for data in self.data]
        else:
            answers = [self.answer(lots, request)[0] for lots in self.lots]
        return self.answer([*answers[2:], *self.answer(answers[:2], request)], request)[0]

    def train(self, run=None):
        handle, trials = _native.train_in_rounds(run or self.run, self.settings)
        return termsift.TextClassifier()._take(Model(handle), trials, read_labels(self.labels))


def in_rounds(texts, labels, **options):
    return Workers(texts, labels, **options).train()


def bytes_of(model):
    return _native.model_to_bytes(model._model.handle, [])


def scores_of(model, texts):
    """By text and class."""
    settings = settings_for("predict", {"scores": True, "top": len(model.classes_)})
    cells = cells_of(_native.predict(model._model.handle, from_texts(texts)[0], settings)[0])
    rows = sorted(zip(map(int, cells["document"]), cells["label"], cells["score"]))
    return np.array([score for _, _, score in rows]).reshape(len(texts), -1)


@cache
def demo():
    """Sorted by class, so that parts lack classes."""
    with DEMO.open(encoding="utf-8") as file:
        rows = sorted((row["label"], row["text"]) for row in csv.DictReader(file))
    return [text for _, text in rows], [label for label, _ in rows]


def tagged():
    texts, labels = demo()
    return texts, [[label, "long"][: len(text) // 45] for text, label in zip(texts, labels)]


def two_classes():
    return demo()[0], [label == "bug" for label in demo()[1]]


def test_it_finds_the_svm_of_liblinear():
    texts, labels = demo()
    model = in_rounds(texts, labels, weighting="ltc", cost=2, tolerance=0.001)
    X = termsift.TermVectorizer(weighting="ltc").fit_transform(texts)
    expected = LinearSVC(C=2, tol=1e-8).fit(X, labels).decision_function(X)
    assert np.abs(scores_of(model, texts) - expected).max() < 0.005


@pytest.mark.parametrize(
    ("corpus", "options"),
    [
        (demo, {}),
        (demo, {"ngrams": 2, "stem": "english", "stopwords": "en", "min_df": 2, "max_df": 0.2}),
        (demo, {"char_ngrams": "3-4", "min_df": 2, "class_weight": {"bug": 4}}),
        (demo, {"weighting": "nnn", "cost": 0.1, "no_calibration": True}),
        (two_classes, {"class_weight": "balanced", "language": "english"}),
        (tagged, {}),
    ],
)
def test_it_is_the_model_of_one_machine(corpus, options):
    texts, labels = corpus()
    options = {**options, "tolerance": 0.001}
    model = in_rounds(texts, labels, **options)
    expected = termsift.TextClassifier(**options).fit(texts, labels)
    assert model._model.settings == expected._model.settings
    assert model._model.facts["calibrated"] == expected._model.facts["calibrated"]
    assert list(model.get_feature_names_out()) == list(expected.get_feature_names_out())
    new = [text[::-1][:9] + " " + text for text in texts]
    assert np.abs(scores_of(model, new) - scores_of(expected, new)).max() < 0.01


@pytest.mark.parametrize("corpus", [demo, tagged])
def test_the_same_bytes_for_any_parts_order_and_threads(corpus):
    rows = list(zip(*corpus()))
    expected = bytes_of(in_rounds(*corpus(), parts=1))
    random.Random(0).shuffle(rows)
    assert bytes_of(in_rounds(*map(list, zip(*rows)), parts=5, threads=3)) == expected


def test_copies_are_held_out_together():
    draw = random.Random(0)
    texts = [" ".join(f"w{draw.randrange(9000)}" for _ in range(20)) for _ in range(1500)]
    labels = [draw.choice("ab") for _ in texts]
    model = in_rounds(texts * 3, labels * 3, ngrams=1)
    assert np.mean(model.classes_[scores_of(model, texts).argmax(1)] == labels) > 0.99
    assert model.trials_[0].accuracy < 0.6  # the labels are noise
    assert model.trials_[0].documents == pytest.approx(0.8 * 3 * len(texts), rel=0.05)


def test_a_hierarchy_keeps_codes_apart_that_look_like_one_number():
    texts, labels = ["tea pot", "tea cup"] * 20 + ["red car"] * 40, ["1"] * 40 + ["1.0"] * 40
    model = in_rounds(texts, labels, parts=2, level_separator=".", no_calibration=True)
    assert model.predict(["tea", "red car"]).tolist() == ["1", "1.0"]


@pytest.mark.parametrize(
    ("texts", "labels", "options"),
    [
        ([], [], {}),
        (["a", "b"], ["x", "x"], {}),
        (["", ""], ["x", "y"], {}),
        (["a b c", "a d e"], ["x", "y"], {"min_df": 3}),
        (["a", "b"], ["x", "y"], {"class_weight": {"z": 2}}),
    ],
)
def test_errors_are_those_of_one_machine(texts, labels, options):
    with pytest.raises(termsift.DataError) as expected, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        _native.train(from_texts(texts, read_labels(labels))[0], settings_for("train", options))
    with pytest.raises(termsift.DataError) as found:
        in_rounds(texts, labels, **options)
    assert str(found.value) == str(expected.value)


def test_warnings_come_once():
    with pytest.warns(termsift.TermsiftWarning) as caught:
        model = in_rounds(["tea", "car", "x", "y"], ["a", "b", None, None])
    assert [str(each.message) for each in caught] == [
        "skipped 2 rows without a label",
        "there are too few documents to calibrate on, so the probabilities are rough",
    ]
    assert model.predict(["tea", "car"]).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "option",
    ["classifier=nb", "classifier=auto", "loss=hinge", "multiclass=ovo", "weighting=bns", "k=5"]
    + ["max_size=1M", "word_vectors=file", "weight=1", "group=1", "time=1"],
)
def test_what_it_cannot_honour_is_refused_before_any_round(option):
    name, value = option.split("=")
    workers = Workers(*demo(), **{name: value})
    with pytest.raises(termsift.UsageError, match=name.replace("_", "-") + ".* on one machine"):
        workers.train()
    assert not workers.requests


def test_too_many_classes_are_refused():
    labels = [f"c{i}" for i in range(1001)] * 3
    with pytest.raises(termsift.DataError, match="up to 1,000 classes, and there are 1,001"):
        in_rounds(labels, labels)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda lots: lots[:-1], "lost or repeated"),
        (lambda lots: lots + lots[-1:], "lost or repeated"),
        (lambda lots: [[lot[:-1] for lot in own] for own in lots], "cut short or damaged"),
    ],
)
def test_faulty_lots_are_noticed(fault, message):
    workers = Workers(*demo(), ngrams=1)

    def run(kind, request):
        answer = workers.run(kind, request)
        workers.lots = fault(workers.lots) if kind == PREPARE else workers.lots
        return answer

    with pytest.raises(termsift.DataError, match=message):
        workers.train(run)


def test_messages_of_another_round_or_training_are_refused():
    workers, others = Workers(*demo(), ngrams=1), Workers(*demo(), ngrams=1, min_df=2)
    workers.train(), others.train()
    stale = workers.answer(workers.lots[1], workers.requests[-2])
    for inputs in (stale, others.lots[1]):
        with pytest.raises(termsift.DataError, match="another round or another training"):
            workers.answer(inputs, workers.requests[-1])
    with pytest.raises(ZeroDivisionError):  # the caller's own exception
        workers.train(lambda kind, request: 1 / 0)


def read_jsonl(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [(row["label"], row["text"]) for row in map(json.loads, file)]


def banking(corpora):
    return [read_jsonl(corpora / f"banking77-{part}.jsonl.gz") for part in ("train", "test")]


def newsgroups(corpora):
    with tarfile.open(corpora / "20news-bydate.tar.gz") as archive:
        files = [(m.name, archive.extractfile(m).read()) for m in archive if m.isfile()]
    return [
        [(name.split("/")[-2], text.decode("latin-1")) for name, text in files if part in name]
        for part in ("-train/", "-test/")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("corpus", [banking, newsgroups])
@pytest.mark.slow
def test_accuracy_and_calibration_on_corpora_sorted_by_class(corpora, corpus):
    (labels, texts), (truth, new) = (map(list, zip(*sorted(rows))) for rows in corpus(corpora))
    local = termsift.TextClassifier().fit(texts, labels)
    figures = []
    for model in (in_rounds(texts, labels), local):
        right = model.predict_proba(new)[range(len(new)), np.searchsorted(model.classes_, truth)]
        figures.append((model.score(new, truth), -np.log(right).mean()))
    assert figures[0][0] == pytest.approx(figures[1][0], abs=0.005)
    assert figures[0][1] == pytest.approx(figures[1][1], rel=0.05)


@pytest.mark.slow
@pytest.mark.slow
def test_a_threshold_keeps_its_coverage(corpora):
    rows = banking(corpora)[0]
    random.Random(0).shuffle(rows)
    labels, texts = map(list, zip(*rows))
    model = in_rounds(texts[2500:], labels[2500:], reject_label="other")
    assert np.isin(model.predict(texts[:2500]).astype(str), labels).mean() == pytest.approx(
        0.95, abs=0.02
    )

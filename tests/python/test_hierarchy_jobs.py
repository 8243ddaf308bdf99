"""Hierarchies in select and TextClassifier."""

import pickle

import pytest
from support import write_csv

import termsift

TEXTS = ["money refund", "money invoice", "app crash", "app slow"] * 10
LABELS = ["billing/refund", "billing/invoice", "bug/crash", "bug/slow"] * 10


def test_a_classifier_keeps_its_hierarchy(tmp_path):
    model = termsift.TextClassifier(level_separator="/").fit(TEXTS, LABELS)
    model.save(tmp_path / "model")
    for one in (
        pickle.loads(pickle.dumps(model)),
        termsift.TextClassifier.load(tmp_path / "model"),
    ):
        assert one.level_separator == "/"
        assert list(one.classes_) == sorted(set(LABELS))
        assert list(one.predict(["money refund"])) == ["billing/refund"]
    result = model.test(TEXTS, LABELS)
    assert result[0].hierarchical_f1 == 1
    assert [(row.level, row.precision_at_1) for row in result.levels] == [(1, 1), (2, 1)]


def test_ancestors_of_numbers_are_names(tmp_path):
    (tmp_path / "tree.csv").write_text("1,low\n2,low\n3,low\n4,\n")
    model = termsift.TextClassifier(hierarchy=tmp_path / "tree.csv")
    model.fit(["some money"] * 30 + ["app crash"] * 10, [1, 2, 3] * 10 + [4] * 10)
    assert list(model.predict(["money", "crash"])) == ["low", 4]
    assert model.explain(["money"])[0].label == "low"
    assert model.predict_proba(["money"]).shape == (1, 4)


def test_siblings():
    rows = termsift.select(TEXTS, LABELS, level_separator="/", siblings=True, class_="bug/slow")
    assert [(row.term, row.rest_size) for row in rows] == [("slow", 10)]


def test_a_dict_is_a_hierarchy(tmp_path):
    parents = {
        "billing/refund": 'a "b", c',
        "billing/invoice": 'a "b", c',
        "bug/crash": "é",
        "bug/slow": "é",
    }
    path = write_csv(tmp_path / "tree.csv", parents.items(), ("child", "parent"))
    result = termsift.select(TEXTS, LABELS, hierarchy=parents)
    assert result == termsift.select(TEXTS, LABELS, hierarchy=path)
    assert {row.class_ for row in result} == {*parents, *parents.values()}
    assert "<iframe" in result._repr_html_()
    with pytest.raises(termsift.DataError, match=r"^hierarchy=: this closes a cycle"):
        termsift.select(TEXTS, LABELS, hierarchy={"a": "b", "b": "a"})
    with pytest.raises(termsift.UsageError, match="its one parent"):
        termsift.select(TEXTS, LABELS, hierarchy={"a": ["b", "c"]})

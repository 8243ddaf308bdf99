"""termsift.spark on two executor processes, in classic Spark and through Spark Connect.

test_shards.py covers the scores, and test_rounds.py the solver.
"""

import csv
import os
import sys
import tarfile
import warnings
from contextlib import nullcontext

import pytest
from manual import python_program
from support import DEMO, ROOT, run, table

import termsift

if os.environ.get("CI") != "true":
    pytest.importorskip("pyspark")
sys.path.append(str(ROOT))

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import functions as F

from bench.spark_session import connect_to, local_cluster
from termsift import _spark_rounds, _spark_tasks
from termsift import spark as on_spark

TREE = """child,parent
billing,orders
shipping,orders
bug,product
feature-request,product
account,
"""

pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")


@pytest.fixture(scope="module")
def cluster():
    # The jobs are too short to repay the optimising compiler.
    options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    with local_cluster(java_options=options, serves_connect=True) as session:
        yield session


@pytest.fixture(scope="module", params=["classic", "connect"])
def spark(request, cluster):
    with connect_to(cluster) if request.param == "connect" else nullcontext(cluster) as session:
        assert ("connect" in type(session.range(1)).__module__) == (request.param == "connect")
        session.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 1000)
        yield session


@pytest.fixture(scope="module")
def frame(spark, tmp_path_factory):
    """Makes a DataFrame of columns, through a Parquet file of several row groups."""

    def make(**columns):
        path = tmp_path_factory.mktemp("frame") / "rows.parquet"
        pq.write_table(pa.table(columns), path, row_group_size=2000, compression="none")
        return spark.read.parquet(str(path))

    return make


def test_a_languages_stop_list(frame):
    texts, labels = ["the soup was not hot", "the soup was hot", "the tea"], ["a", "b", "b"]
    found = on_spark.select(frame(text=texts, label=labels), "text", "label", stopwords="en")
    assert {row.term for row in found} == {"soup", "not", "hot", "tea"}


@pytest.fixture(scope="module")
def news(corpora, frame):
    """The DataFrame, and the same texts and labels as lists. Some bytes are not valid UTF-8."""
    with tarfile.open(corpora / "20news-bydate.tar.gz") as archive:
        files = [(m.name, archive.extractfile(m).read()) for m in archive if m.isfile()]
    texts, labels = [text for _, text in files], [name.split("/")[-2] for name, _ in files]
    labels[::1000] = [None] * len(labels[::1000])
    df = frame(text=texts, label=labels).withColumn("text", F.col("text").cast("string"))
    return df, texts, labels


@pytest.fixture(scope="module")
def demo():
    with DEMO.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def outcome(select, *arguments, **options):
    """The result, and its warnings without the places that only one machine can name."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = select(*arguments, **options)
    ours = [str(each.message) for each in caught if each.category is termsift.TermsiftWarning]
    return result, [message.split(" (first: doc")[0].split(";")[0] for message in ours]


@pytest.mark.parametrize("options", [{}, {"method": "log-odds-z", "max_q": 1e-30, "min_df": 2}])
def test_newsgroups_give_the_result_of_one_machine(news, options):
    df, texts, labels = news
    assert df.select(F.spark_partition_id()).distinct().count() > 1
    result, messages = outcome(on_spark.select, df, "text", "label", k=100, **options)
    assert (result, messages) == outcome(termsift.select, texts, labels, k=100, **options)
    assert len(result) > 500
    assert messages[0] == "skipped 19 rows without a label"
    assert "not valid in the encoding" in messages[1]


def failing_once(step_name, folder):
    """The step, except that partition 0's first attempt fails after it has given some output."""

    def step(*arguments):
        from pyspark import TaskContext

        from termsift import _spark_tasks

        task = TaskContext.get()
        for number, batch in enumerate(getattr(_spark_tasks, step_name)(*arguments)):
            if task.partitionId() == 0 and number == 2:
                (folder / f"{step_name} {task.attemptNumber()}").touch()
                if task.attemptNumber() == 0:
                    raise RuntimeError("a failure that the test wants")
            yield batch

    return step


def test_retried_tasks_change_nothing(news, monkeypatch, tmp_path):
    df, texts, labels = news
    monkeypatch.setattr(_spark_tasks, "BYTES_AT_ONCE", 200_000)  # many pieces, merged in stages
    for name in ("count", "digest"):
        monkeypatch.setattr(_spark_tasks, name, failing_once(name, tmp_path))
    options = {"method": "bns", "any_sign": True}
    expected = outcome(termsift.select, texts, labels, **options)
    assert outcome(on_spark.select, df, "text", "label", **options) == expected
    assert sorted(os.listdir(tmp_path)) == ["count 0", "count 1", "digest 0", "digest 1"]


def test_nulls_kinds_of_labels_and_partitions_with_little_in_them(frame):
    texts = ["red apple", None, "green apple", "", "red car", "fast car", "red"]
    labels = {
        "tags.all": [["a", "b"], ["a"], None, [], ["b", None], [None], ["c"]],
        "number": [1, 1, None, 2, 2, -10, 1],
        "flag": [True, False, True, None, False, False, True],
    }
    df = frame(body=texts, **labels).repartition(5, "number").cache()
    for name, column in labels.items():
        expected = outcome(termsift.select, texts, column)
        assert outcome(on_spark.select, df, F.col("body"), name, shards=3) == expected


def test_errors_are_termsifts_own(frame):
    df = frame(text=["a", "b"], label=["x", "y"], bad=[b"\xff", b"y"], number=[1, 2])
    with pytest.raises(termsift.UsageError, match="'cmim' needs all the documents.*info-gain"):
        on_spark.select(df, "text", "label", method="cmim")
    with pytest.raises(termsift.UsageError, match="string or binary, not bigint"):
        on_spark.select(df, "number", "label")
    with pytest.raises(termsift.UsageError, match="df.where"):
        on_spark.select(df, "text", "label", where="a=b")
    with pytest.raises(termsift.DataError, match="no documents"):
        on_spark.select(df.limit(0), "text", "label")
    with pytest.raises(termsift.DataError, match="the label .* is not valid text"):
        on_spark.select(df, "text", "bad")


def test_predict_agrees_with_the_command_and_keeps_the_columns(frame, demo, tmp_path):
    texts, labels = demo
    model = tmp_path / "model"
    run("train", DEMO, "-o", model)
    df = frame(place=range(len(texts)), label=labels, text=texts).repartition(3)
    labelled = on_spark.predict(model, df, "text", explain=True, abstain=0.999)
    added = ["label", "probability", "explanation", "rival"]
    assert labelled.columns == df.columns + [f"predicted_{name}" for name in added]
    expected = table("predict", model, DEMO, "--explain", "--abstain", 0.999)
    assert {bool(row["label"]) for row in expected} == {False, True}
    for row, label, wanted in zip(sorted(labelled.collect()), labels, expected, strict=True):
        assert (row.label, row.predicted_label) == (label, wanted["label"] or None)
        assert row.predicted_probability == pytest.approx(wanted["probability"], rel=1e-9)
        assert row.predicted_explanation == wanted["explanation"]
        assert (row.predicted_rival or "") == wanted["rival"]
    with pytest.raises(termsift.UsageError, match="another prefix"):
        on_spark.predict(model, labelled, "text")
    with pytest.raises(termsift.UsageError, match="fitted TextClassifier"):
        on_spark.predict(termsift.TextClassifier(), df, "text")


def test_predict_agrees_with_the_classifier_in_the_labels_own_types(frame, demo):
    texts = [*demo[0][:-1], None]
    flags = termsift.TextClassifier().fit(texts, [label == demo[1][0] for label in demo[1]])
    lists = [[len(label), 99][: i % 3] for i, label in enumerate(demo[1])]
    tags = termsift.TextClassifier().fit(texts, lists)
    df = on_spark.predict(flags, frame(place=range(len(texts)), text=texts), "text")
    df = on_spark.predict(flags, df, "text", prefix="top_", top=2)
    rows = sorted(on_spark.predict(tags, df, "text", prefix="tag_").collect())
    assert [row.predicted_label for row in rows] == flags.predict(texts).tolist()
    assert [row.tag_label for row in rows] == tags.predict(texts)
    probabilities = [sorted(each, reverse=True) for each in flags.predict_proba(texts).tolist()]
    assert [row.top_probability for row in rows] == probabilities


def test_select_takes_files_that_only_the_driver_has(frame, demo, tmp_path, monkeypatch):
    texts, labels = [text + " 退款很慢 can't" for text in demo[0]], demo[1]
    df = frame(text=texts, label=labels).repartition(3)
    monkeypatch.chdir(tmp_path)  # which the executors do not
    (tmp_path / "stop").write_text("refund\norder\n")
    (tmp_path / "tree.csv").write_text(TREE)
    options = {"hierarchy": "tree.csv", "stopwords": "stop", "unit": "tokens", "any_sign": True}
    found = on_spark.select(df, "text", "label", **options).to_pandas()
    expected = termsift.select(texts, labels, **options).to_pandas()
    assert found.drop(columns="dispersion").equals(expected.drop(columns="dispersion"))
    assert "orders" in set(found["class"]) and "refund" not in set(found["term"])
    (tmp_path / "tree.csv").write_text(TREE.replace("account,\n", ""))
    with pytest.raises(termsift.DataError, match="'account' is not in the hierarchy tree.csv"):
        on_spark.select(df, "text", "label", **options)


@pytest.mark.parametrize(
    "parameters",
    [
        {"text": ["start", "end"], "separate_fields": True, "reject_label": "other"},
        {"text": ["start"], "classifier": "extreme-svm", "hierarchy": "tree.csv"},
    ],
)
def test_predict_with_each_kind_of_model(frame, demo, parameters, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tree.csv").write_text(TREE)
    texts = [*demo[0], "Which planet has rings?"]
    columns = {"start": [text[:25] for text in texts], "end": [text[25:] for text in texts]}
    rows = pa.table(columns)
    model = termsift.TextClassifier(**parameters).fit(rows[:300], demo[1][:300])
    df = frame(place=range(len(texts)), **columns).repartition(2)
    found = [
        row.predicted_label for row in sorted(on_spark.predict(model, df, model.text).collect())
    ]
    assert found == model.predict(rows).tolist()
    assert set(found) - set(demo[1])  # the reject label, or an ancestor


def saved(model, path):
    model.save(path)
    return path.read_bytes()


def test_train_gives_one_model_however_the_rows_are_spread(frame, demo, tmp_path, monkeypatch):
    names = sorted(set(demo[1]))
    rows = sorted((names.index(label) * 5, text) for text, label in zip(*demo))
    labels, texts = map(list, zip(*rows))
    df = frame(text=texts, label=labels)
    options = {"ngrams": 1, "tolerance": 0.5}
    model = on_spark.train(df.repartitionByRange(3, "label"), "text", "label", **options)
    assert model.classes_.tolist() == [0, 5, 10, 15, 20]
    assert model.get_params() == termsift.TextClassifier(**options).get_params()
    assert model.score(texts, labels) > 0.95 and model.trials_[0].accuracy > 0.7
    monkeypatch.setattr(_spark_rounds, "_FEW_ANSWERS", 1)  # so that tasks add up the answers
    monkeypatch.setattr(_spark_tasks, "BYTES_AT_ONCE", 1)
    again = on_spark.train(df.repartition(2), "text", "label", **options)
    assert saved(again, tmp_path / "again") == saved(model, tmp_path / "model")


def test_train_on_fields_and_lists_of_labels(frame, demo):
    columns = {"subject": [text[:25] for text in demo[0]], "body": [t[25:] for t in demo[0]]}
    tags = [[label, "long"] if len(text) > 90 else [label] for text, label in zip(*demo)]
    df = frame(tags=tags, **columns)
    model = on_spark.train(df, list(columns), "tags", separate_fields=True, tolerance=0.5)
    assert {"subject:refund", "body:refund"} <= set(model.get_feature_names_out())
    assert model.score(pa.table(columns), tags) > 0.9
    with pytest.raises(termsift.UsageError, match="this --classifier needs all the documents"):
        on_spark.train(df, "body", "tags", classifier="knn")
    with pytest.raises(termsift.DataError, match="no documents"):
        on_spark.train(df.limit(0), "body", "tags")


def test_the_manuals_example_runs(spark):
    names = {"spark": spark}
    exec(python_program("spark.md").replace('"examples/', f'"{ROOT}/examples/'), names)
    assert len(names["terms"]) == 50
    assert names["labelled"].where("label = predicted_label").count() > 550

"""termsift.spark's select and train beside MLlib, on one warm cluster and one cached DataFrame."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from bench import corpora
from bench.measure import check, timed

TERMS = 500  # in all: 25 for each of 20 classes


def write_parquet(copies: int, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    labels, texts = zip(*corpora.newsgroups() * copies)
    pq.write_table(
        pa.table({"label": labels, "text": texts}), path, row_group_size=2000, compression="none"
    )


def select_by_termsift(df: Any) -> None:
    from termsift import spark

    assert len(spark.select(df, "text", "label", method="chi2", shared=True, k=TERMS)) == TERMS


def select_by_mllib(df: Any) -> None:
    from pyspark.ml import Pipeline, feature

    words = feature.RegexTokenizer(inputCol="text", outputCol="words", pattern=r"\W+")
    counter = feature.CountVectorizer(
        inputCol="words", outputCol="features", vocabSize=2**30, binary=True
    )
    selector = feature.UnivariateFeatureSelector(labelCol="class", outputCol="selected")
    selector.setFeatureType("categorical").setLabelType("categorical").setSelectionThreshold(TERMS)
    fitted: Any = Pipeline(stages=[words, counter, selector]).fit(df)
    assert len(fitted.stages[-1].selectedFeatures) == TERMS


def cached_newsgroups(session: Any, copies: int) -> Any:
    from pyspark.ml.feature import StringIndexer

    path = corpora.made(f"news{copies}.parquet", partial(write_parquet, copies))
    df = session.read.parquet(str(path))
    df = StringIndexer(inputCol="label", outputCol="class").fit(df).transform(df).cache()
    print(f"\n{df.count():,} documents in {df.rdd.getNumPartitions()} partitions; seconds:")
    return df


def seconds(name: str, job: Callable[[Any], None], df: Any, runs: int) -> float:
    job(df.sample(0.05, seed=0))  # warms the JVM and the Python workers
    return timed(name, partial(job, df), runs)


def compare_training(df: Any) -> bool:
    """Both sides learn from raw text, sorted by class, and are judged on a fifth of the rows."""
    from pyspark.ml import Pipeline, classification, feature
    from pyspark.sql import functions

    from termsift import spark

    is_test = functions.xxhash64("text") % 5 == 0
    train, test = df.where(~is_test), df.where(is_test)
    words = feature.RegexTokenizer(inputCol="text", outputCol="words", pattern=r"\W+")
    counter = feature.CountVectorizer(inputCol="words", outputCol="counts", vocabSize=2**30)
    weights = feature.IDF(inputCol="counts", outputCol="weights")
    lengths = feature.Normalizer(inputCol="weights", outputCol="features")
    # It fits all classes at once, where LinearSVC needs a run for each. The penalty is that of
    # termsift's own logistic regression, whose cost is 10.
    linear = classification.LogisticRegression(
        labelCol="class", regParam=1 / (10 * train.count()), standardization=False
    )
    pipeline = Pipeline(stages=[words, counter, weights, lengths, linear])
    few = train.sample(0.02, seed=0)  # warms the JVM and the Python workers
    spark.train(few, "text", "label", ngrams=1, tolerance=1)
    pipeline.fit(few, {linear.maxIter: 3})
    models: list[Any] = []
    ours = timed(
        "termsift.spark.train", lambda: models.append(spark.train(train, "text", "label")), 1
    )
    theirs = timed("tf-idf + LogisticRegression", lambda: models.append(pipeline.fit(train)), 1)
    right = (
        spark.predict(models[0], test, "text").where("label = predicted_label"),
        models[1].transform(test).where("class = prediction"),
    )
    print("accuracy:", " and ".join(f"{rows.count() / test.count():.4f}" for rows in right))
    print("MLlib's iterations:", models[1].stages[-1].summary.totalIterations)
    return check("times as fast as MLlib", theirs / ours, 5)


def show_rates() -> None:
    """The library's own share, on one core and without Spark, as the corpus doubles."""
    from termsift import _native
    from termsift._data import from_texts
    from termsift._labels import read_labels

    settings = [(b"threads", b"1")]
    rows = random.Random(0).sample(corpora.newsgroups(), len(corpora.newsgroups()))
    print("\n documents  text MB  shards MB  digests MB  count s  digest s  select s")
    for size in (len(rows) // 8, len(rows) // 4, len(rows) // 2, len(rows)):
        labels, texts = zip(*rows[:size])
        data = from_texts(texts, read_labels(labels))[0]
        marks = [time.process_time()]
        shards = _native.count_shards(data, settings, 16)
        marks.append(time.process_time())
        digests = tuple(_native.digest_shards((shard,), settings) for shard in shards)
        marks.append(time.process_time())
        _native.select_digests(digests, settings)
        marks.append(time.process_time())
        sizes = (sum(map(len, each)) / 1e6 for each in (texts, shards, digests))
        spans = (end - start for start, end in zip(marks, marks[1:]))
        print(f"{size:10,}", *(f"{figure:9.3f}" for figure in (*sizes, *spans)))


def run() -> bool:
    from bench.spark_session import local_cluster

    show_rates()
    with local_cluster(megabytes=3072) as session:
        df = cached_newsgroups(session, 1)
        ours = seconds("termsift.spark.select", select_by_termsift, df, runs=3)
        theirs = seconds("CountVectorizer + UnivariateFeatureSelector", select_by_mllib, df, runs=1)
        met = check("times as fast as MLlib", theirs / ours, 3)
        met &= compare_training(df)
        seconds("termsift.spark.select", select_by_termsift, cached_newsgroups(session, 5), runs=3)
    return met

"""The Python package beside scikit-learn, in one process, from data that is in memory."""

from collections.abc import Callable

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2, mutual_info_classif
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from bench import corpora
from bench.measure import check, check_at_most, timed
from bench.peers import read_csv

TERMS = 1000
CALLS = 1000


def vectorizer_ratio() -> float:
    from termsift import TermVectorizer

    texts, labels = read_csv(str(corpora.newsgroups_csv(times=1)))
    theirs = make_pipeline(CountVectorizer(), SelectKBest(chi2, k=TERMS))
    ours = TermVectorizer(k=TERMS, method="chi2")
    peer = timed("CountVectorizer + SelectKBest", lambda: theirs.fit_transform(texts, labels), 3)
    return peer / timed("TermVectorizer", lambda: ours.fit_transform(texts, labels), 7)


def selector_ratio() -> float:
    from termsift import TermSelector

    texts, labels = read_csv(str(corpora.fuel_csv()))
    matrix = CountVectorizer(binary=True).fit_transform(texts)
    ours = TermSelector(k=TERMS, method="info-gain")
    peer = timed("mutual_info_classif, fuel", lambda: mutual_info_classif(matrix, labels), 1)
    return peer / timed("TermSelector, fuel", lambda: ours.fit(matrix, labels), 21)


def milliseconds_a_text(name: str, job: Callable[[list[str]], object], texts: list[str]) -> float:
    def one_by_one() -> None:
        for text in texts[:CALLS]:
            job([text])

    return timed(f"{name}, {CALLS:,} calls", one_by_one, 5) * 1000 / CALLS


def one_text_at_a_time() -> list[bool]:
    """As a service calls them: short texts, and the default threads."""
    from termsift import TermVectorizer, TextClassifier

    posts, _ = read_csv(str(corpora.newsgroups_csv(times=1)))
    queries, intents = read_csv(
        str(corpora.as_csv("banking77-train", corpora.intents("banking77-train")))
    )
    pairs = TermVectorizer(ngrams=2, min_df=2, weighting="ltc").fit(posts)
    theirs = TfidfVectorizer(ngram_range=(1, 2), min_df=2).fit(posts)
    pipeline = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(queries, intents)
    jobs = {
        f"transform, {len(pairs.vocabulary_):,} terms": pairs.transform,
        "transform, a few terms": TermVectorizer(min_df=0.2).fit(posts).transform,
        "predict": TextClassifier().fit(queries, intents).predict,
    }
    peers = {"TfidfVectorizer": theirs.transform, "TfidfVectorizer + LinearSVC": pipeline.predict}
    times = {name: milliseconds_a_text(name, job, queries) for name, job in (peers | jobs).items()}
    print()
    return [check_at_most(f"{name}, ms a text", times[name], 0.1, digits=3) for name in jobs]


def run() -> bool:
    print(f"\n{'':52}{'seconds':>10}")
    vectorizer, selector = vectorizer_ratio(), selector_ratio()
    met = [
        *one_text_at_a_time(),
        check("TermVectorizer, times scikit-learn's speed", vectorizer, 15, digits=1),
        check("TermSelector, times scikit-learn's speed", selector, 1000, digits=0),
    ]
    return all(met)

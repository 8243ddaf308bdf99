"""The Python package beside scikit-learn, in one process, from data that is in memory."""

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2, mutual_info_classif
from sklearn.pipeline import make_pipeline

from bench import corpora
from bench.measure import check, timed
from bench.peers import read_csv

TERMS = 1000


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


def run() -> bool:
    print(f"\n{'':52}{'seconds':>10}")
    vectorizer, selector = vectorizer_ratio(), selector_ratio()
    print()
    met = [
        check("TermVectorizer, times scikit-learn's speed", vectorizer, 15, digits=1),
        check("TermSelector, times scikit-learn's speed", selector, 1000, digits=0),
    ]
    return all(met)

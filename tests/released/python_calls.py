"""Uses all that the released Python package offers, and prints the results as JSON.

It runs in a folder of inputs, with the package to be tried on PYTHONPATH. Its arguments are
that package's name for the released `words`, and a folder for the files that the release stores.
"""

import ast
import csv
import inspect
import json
import logging
import pickle
import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from differences import findings_of_page
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline

import termsift
from termsift import TermSelector

WORDS, STORE = sys.argv[1], Path(sys.argv[2])


def same_words(function):
    return partial(function, tokenizer=WORDS)


TermVectorizer, TextClassifier = map(same_words, [termsift.TermVectorizer, termsift.TextClassifier])
select, select_rules = map(same_words, [termsift.select, termsift.select_rules])
match, search = map(same_words, [termsift.match, termsift.search])
compare, axioms_search = map(same_words, [termsift.compare, termsift.axioms_search])


def columns(name):
    with open(name, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


TEXTS, LABELS = columns("small.csv")
NEW, NEW_LABELS = (cells[:25] for cells in columns("new.csv"))
MIXED, MIXED_LABELS = columns("mixed.csv")
NUMBERS = [sorted(set(LABELS)).index(label) * 3 for label in LABELS]
TAGS = [[a] * (a != "bug") + ["mine"] * (" my " in b) for a, b in zip(LABELS, TEXTS)]
INDICATORS = np.array(
    [[label == "bug", label < "c", "my" in text] for label, text in zip(LABELS, TEXTS)], int
)
MATRIX = sparse.csr_matrix(
    [[(len(text) * j + n) % 7 // 4 for j in range(30)] for text, n in zip(TEXTS, NUMBERS)]
)
RULES = Path("support.rules")

LIMITS = {"threads": 2, "seed": 4, "max_memory": "1G"}
TERMS = {
    "tokenizer": "letters",
    "min_length": 2,
    "ngrams": 2,
    "stem": "english",
    "strip": ["html", "urls"],
}
DF = {"min_df": 2, "max_df": "50%"}
SELECTING = {
    "k": 12,
    "method": "chi2",
    "combine": "max",
    "smoothing": 0.5,
    "any_sign": True,
    "max_q": 0.99,
    "min_class_df": 1,
    "max_pairs": 900,
}
CLASSIFIERS = [
    {},
    {**SELECTING, **TERMS, **DF, **LIMITS, "stopwords": "smart"},
    {"weighting": "bnc", "multiclass": "ovo", "cost": 2, "balance": 1, "loss": "hinge"},
    {"classifier": "logistic", "penalty": "l1", "tolerance": 0.01, "folds": 3},
    {"classifier": "nb", "alpha": 0.2, "no_calibration": True, "stopwords": ["my", "the"]},
    {"classifier": "lm", "lambda_": 0.8},
    {"classifier": "knn", "neighbours": 4},
    {"classifier": "perceptron", "epochs": 3, "no_averaging": True},
    {"classifier": "kernel-svm", "kernel": "polynomial", "degree": 3, "gamma": 1, "coef0": 2},
    {"classifier": "auto", "k": 30},
]


def plain(value):
    """As JSON, with the types that a caller could tell apart."""
    if isinstance(value, termsift.Result):
        cells = {name: plain([row[name] for row in value]) for name in value.columns}
        places = {name: place for place, name in enumerate(value.columns)}
        return {"cells": cells, "places": places, "summary": value.summary}
    if isinstance(value, BaseEstimator):
        return {name: plain(each) for name, each in vars(value).items() if name[0] != "_"}
    if sparse.issparse(value):
        parts = value.indptr, value.indices, value.data
        return [type(value).__name__, value.shape, *map(plain, parts)]
    if isinstance(value, np.ndarray):
        return [str(value.dtype), value.shape, repr(value.tolist())]
    if isinstance(value, tuple):
        return list(map(plain, value))
    return repr(value)


def result_in_use():
    result = termsift.axioms_check("yule-q")
    row, made = result[0], termsift.Result({"class": ["a"], "n": [0.5]}, summary="one")
    frame = result.to_pandas()
    return (
        (len(result), result[1:3], result == result[:], row == result[1], row.axiom, row["holds"]),
        (repr(row), repr(result), result[:]._repr_html_(), made, made[0].class_),
        (frame.to_dict("list"), pickle.loads(pickle.dumps(result))),
    )


def classifier_in_use(options, labels=LABELS):
    model = TextClassifier(**options).fit(TEXTS, labels)
    model.save("saved.model")
    loaded = termsift.TextClassifier.load(Path("saved.model"))
    return (
        (
            model,
            repr(model).split(),
            clone(model),
            model.get_feature_names_out(input_features=["text"]),
        ),
        (model.predict(NEW), model.predict_proba(NEW), model.explain(NEW), model.suggest(NEW)),
        (model.score(TEXTS, labels), pickle.loads(pickle.dumps(model)).predict_proba(NEW)),
        (loaded, loaded.predict(NEW), loaded.predict_proba(NEW)),
    )


def classifier_arguments():
    model = (
        TextClassifier().set_params(cost=3).fit(X=TEXTS + MIXED[:8], y=LABELS + MIXED_LABELS[:8])
    )
    return (
        (model.predict(X=NEW, rules="bug: refund"), model.explain(MIXED, top=2)),
        model.suggest(NEW, [None, "bug"] * 12 + [None], n=4),
        model.score(NEW, NEW_LABELS, sample_weight=range(25)),
    )


def vectorizer_in_use(options):
    made = TermVectorizer(**options)
    matrix = made.fit_transform(TEXTS + MIXED, LABELS + MIXED_LABELS)
    again = pickle.loads(pickle.dumps(clone(made).fit(X=TEXTS, y=LABELS)))
    names = made.get_feature_names_out(input_features=["text"])
    return made, repr(made), matrix, names, made.transform(NEW), again.transform(MIXED)


def selector_in_use(options, labels=LABELS):
    made = TermSelector(**options).fit(MATRIX, y=labels)
    kept = made.transform(MATRIX[:5])
    names = made.get_feature_names_out()
    return made, repr(made), kept, made.get_support(), names, made.inverse_transform(kept)


def scores(*name, **options):
    return SelectKBest(termsift.score_func(*name, **options), k=3).fit(MATRIX, LABELS).scores_


def pipeline():
    steps = make_pipeline(TermVectorizer(weighting="ltc"), TermSelector(k=9))
    return steps.fit(TEXTS, LABELS).transform(NEW), steps.get_feature_names_out()


def page():
    select(TEXTS, LABELS, k=3, report="page.html")
    return findings_of_page(Path("page.html").read_bytes()).decode()


PICKLED = {
    "classifier": termsift.TextClassifier(ngrams=2, stopwords=["c++"]),
    "vectorizer": termsift.TermVectorizer(weighting="ltc"),
    "vectorizer of words": termsift.TermVectorizer(tokenizer="words", stopwords="stop.list"),
}


def store():
    """The release runs first, so both packages load what it stored."""
    if any(STORE.iterdir()):
        return
    for name, estimator in PICKLED.items():
        estimator.fit(TEXTS + MIXED, LABELS + MIXED_LABELS)
        (STORE / name).write_bytes(pickle.dumps(estimator))
    PICKLED["classifier"].save(STORE / "model")


def stored_pickle(name):
    loaded = pickle.loads((STORE / name).read_bytes())
    use = "predict_proba" if name == "classifier" else "transform"
    both = loaded, pickle.loads(pickle.dumps(loaded))
    return loaded, clone(loaded), repr(loaded), *(getattr(each, use)(MIXED) for each in both)


def stored_model():
    """Its parameters name its tokenizer, so a clone makes the same terms."""
    loaded = termsift.TextClassifier.load(STORE / "model")
    again = clone(loaded).set_params(stopwords=None).fit(MIXED[:8], MIXED_LABELS[:8])
    return loaded, loaded.predict_proba(MIXED), again.get_feature_names_out()


def exceptions():
    bases = {
        "DataError": (ValueError, termsift.TermsiftError),
        "UsageError": (ValueError, termsift.TermsiftError),
        "FileError": (OSError, termsift.TermsiftError),
        "OutOfMemoryError": (MemoryError, termsift.TermsiftError),
        "TermsiftError": (Exception,),
        "TermsiftWarning": (UserWarning,),
    }
    return [issubclass(getattr(termsift, name), base) for name in bases for base in bases[name]]


CALLS = {
    "version": lambda: (type(termsift.__version__), termsift.__version__.count(".")),
    "exceptions": exceptions,
    "result": result_in_use,
    "select": lambda: select(TEXTS, LABELS),
    "select with options": lambda: select(TEXTS, LABELS, shared=True, **SELECTING, **TERMS, **DF),
    "select by keywords": lambda: select(texts=TEXTS, labels=NUMBERS, class_=[0, 3], **LIMITS),
    "select from odd text": lambda: select(MIXED, MIXED_LABELS, k=99, stopwords=["it"]),
    "select with tags": lambda: (select(TEXTS, TAGS, k=3), select(TEXTS, INDICATORS, k=3)),
    "select with gaps": lambda: select(["a", None, b"b c", 42, "d"], [1, 1, 2.0, 2, None]),
    "select from columns": lambda: tuple(
        select(kind(TEXTS), kind(LABELS), k=3)
        for kind in (np.array, pd.Series, pl.Series, pa.array)
    ),
    "select from paths": lambda: (
        select("tickets.csv", text=["subject", "body"], label="queue", where=["source=web"], k=3),
        select([Path("bug.txt"), Path("billing.txt")], k=3),
    ),
    "select with a page": page,
    "select_rules": lambda: (
        select_rules(TEXTS, LABELS),
        select_rules(TEXTS, LABELS, k=2, method="chi2", stopwords="smart"),
    ),
    "compare": lambda: compare(TEXTS, LABELS, k=4, method=["chi2", "cmim"], folds=2),
    "match": lambda: (match(RULES, NEW), match("a: refund", Path("new.csv"), keep="text")),
    "match by rule": lambda: match(RULES.read_text(), TEXTS, LABELS, by_rule=True),
    "search": lambda: (search("my refund", TEXTS), search("late", "new.csv", n=2, dirichlet=50)),
    "axioms_check": lambda: termsift.axioms_check("correlation", prior=0.2),
    "axioms_taylor": lambda: termsift.axioms_taylor("correlation", degree=4),
    "axioms_vertices": lambda: termsift.axioms_vertices(axioms="A1-A6", degree=3, grid=2),
    "axioms_search": lambda: axioms_search(TEXTS, LABELS, k=3, folds=2, degree=2),
    "score_func": lambda: (
        scores(),
        scores("gini", combine="mean", smoothing=1, any_sign=True, seed=1, threads=2),
    ),
    "pipeline": pipeline,
    "classifier arguments": classifier_arguments,
    "classifier of numbers": lambda: classifier_in_use({}, NUMBERS),
    "classifier of tags": lambda: classifier_in_use({}, TAGS),
    "classifier of indicators": lambda: classifier_in_use({}, INDICATORS),
    **{f"classifier {i}": lambda o=o: classifier_in_use(o) for i, o in enumerate(CLASSIFIERS)},
    "vectorizer": lambda: vectorizer_in_use({}),
    "vectorizer of one class": lambda: vectorizer_in_use({"k": 5, "class_": "bug"}),
    "vectorizer with options": lambda: vectorizer_in_use(
        {**SELECTING, **TERMS, **DF, **LIMITS, "weighting": "ltc", "stopwords": "stop.list"}
    ),
    "selector": lambda: selector_in_use({}),
    "selector of tags": lambda: selector_in_use({"k": "all", "class_": "mine"}, TAGS),
    "selector with options": lambda: selector_in_use({**SELECTING, **DF, **LIMITS}),
    "stored model": stored_model,
    **{f"stored {name}": partial(stored_pickle, name) for name in PICKLED},
    "refused: an unknown option": lambda: select(TEXTS, LABELS, mindf=2),
    "refused: an unknown method": lambda: select(TEXTS, LABELS, method="chi3"),
    "refused: no labels": lambda: select(TEXTS),
    "refused: too few labels": lambda: select(TEXTS, LABELS[:3]),
    "refused: a missing file": lambda: select("missing.csv"),
    "refused: unknown columns": lambda: select("odd-names.csv"),
    "refused: little memory": lambda: select(TEXTS, LABELS, max_memory=1024),
    "refused: a faulty rule": lambda: match("a: (b", NEW),
    "refused: no plain score": lambda: termsift.score_func("cmim"),
    "refused: not fitted": lambda: TextClassifier().predict(NEW),
    "refused: continuous labels": lambda: TextClassifier().fit(["a", "b"], [0.5, 1.5]),
    "refused: no model": lambda: termsift.TextClassifier.load("junk.model"),
}


def outcome(call):
    notices = []
    handler = logging.Handler()
    handler.emit = lambda record: notices.append(record.getMessage())
    logger = logging.getLogger("termsift")
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            found = {"result": plain(call())}
        except Exception as error:
            found = {"error": f"{type(error).__name__}: {error}"}
    warned = [f"{each.category.__name__}: {each.message}" for each in caught]
    warned = [one for one in warned if "knows no term of" not in one]  # new since the release
    return {**found, "warnings": warned, "notices": notices}


def public_functions():
    """Those that the package defines, by their names."""
    for name in termsift.__all__:
        thing = getattr(termsift, name)
        members = (
            {
                f"{name}.{key}": getattr(thing, key)
                for key in vars(thing)
                if key[0] != "_" or key == "__init__"
            }
            if inspect.isclass(thing)
            else {name: thing}
        )
        for key, member in members.items():
            function = inspect.unwrap(getattr(member, "__func__", member))
            if inspect.isfunction(function) and function.__module__.startswith("termsift"):
                yield key, function


def parameters(function):
    return list(inspect.signature(function).parameters.values())


def spark_functions():
    """Their bare definitions, since the module cannot be imported without PySpark."""
    module = ast.parse(Path(termsift.__file__).with_name("spark.py").read_text(encoding="utf-8"))
    module.body = [
        node
        for node in module.body
        if isinstance(node, ast.FunctionDef) or getattr(node, "module", "") == "__future__"
    ]
    names = {}
    exec(compile(module, "spark.py", "exec"), names)
    return [(f"spark.{name}", names[name]) for name in ("select", "predict")]


def main():
    functions = dict(public_functions())
    by_code = {function.__code__: name for name, function in functions.items()}
    unused = {name: {p.name: p.default for p in parameters(f)} for name, f in functions.items()}

    def note_arguments(frame, event, _):
        if event == "call" and (name := by_code.get(frame.f_code)):
            left = unused[name].items()
            unused[name] = {key: default for key, default in left if frame.f_locals[key] is default}

    store()
    sys.setprofile(note_arguments)
    outcomes = {name: outcome(call) for name, call in CALLS.items()}
    sys.setprofile(None)
    signatures = {
        name: [[p.name, p.kind.name, repr(p.default)] for p in parameters(function)]
        for name, function in [*functions.items(), *spark_functions()]
    }
    facts = {"package": termsift.__file__, "names": termsift.__all__, "signatures": signatures}
    facts["unused"] = [f"{name}({key})" for name in unused for key in unused[name]]
    json.dump({**facts, "outcomes": outcomes}, sys.stdout)


main()

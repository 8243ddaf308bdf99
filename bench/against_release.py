"""The commands of the other benchmarks beside the released build: none may lose more than 5%."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench import corpora
from bench.measure import BUILD, ROOT, Cost, judge, median_of, run_once
from bench.query_speed import QUERY, write_rules

MOST_LOSS = 1.05
CLEAR_LEAD, MOST_PAIRS = 7, 61

# Each prints its own time, without the imports and the reading.
PYTHON_SETUP = """
import sys, time, termsift
from bench.peers import read_csv
texts, labels = read_csv(sys.argv[1])
{}
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""
PYTHON_JOBS = {
    "TermVectorizer": ("", "termsift.TermVectorizer(k=1000).fit_transform(texts, labels)"),
    "TermSelector": (
        "matrix = termsift.TermVectorizer().fit_transform(texts)",
        "termsift.TermSelector(k=1000).fit(matrix, labels)",
    ),
    "2,000 calls of predict": (
        "model = termsift.TextClassifier().fit(texts[::10], labels[::10])",
        "for text in texts[:2000]: model.predict([text])",
    ),
}


def released_build() -> Path:
    if "TERMSIFT_RELEASED" in os.environ:
        return Path(os.environ["TERMSIFT_RELEASED"])
    subprocess.run([ROOT / "scripts" / "build-released.sh", BUILD / "released"], check=True)
    return BUILD / "released" / "build"


def commands(folder: Path) -> dict[str, list[object]]:
    """OWN stands for a folder of each build's own, so that each loads the models that it wrote."""
    large, news = corpora.newsgroups_csv(), corpora.newsgroups_csv(1)
    train, many = corpora.newsgroups_part("train"), corpora.many_classes_csv(1000)
    short, tags = corpora.public("banking77-train.jsonl.gz"), corpora.cooking().train
    study = [corpora.public("reuters21578.tar.gz"), "--protocol", "neu2012", "--method", "study"]
    write_rules(rules := folder / "news.rules")
    return {
        "select": ["select", large],
        "select, one thread": ["select", large, "--threads", 1],
        "select, word pairs": ["select", news, "--ngrams", 2],
        "select, a formula": ["select", large, "--method", "formula:(x-y)/sqrt(x+y)"],
        "select, JSON Lines": ["select", corpora.newsgroups_jsonl()],
        "select, Cyrillic": ["select", corpora.cyrillic_csv()],
        "select, Chinese": ["select", corpora.chinese_csv()],
        "select, gzip": ["select", corpora.newsgroups_gzip()],
        "select, a file a document": ["select", corpora.newsgroups_folder()],
        "select, 10,000 classes": ["select", corpora.many_classes_csv(10000)],
        "compare": ["compare", news],
        "compare, the study": ["compare", *study],
        "vectorize": ["vectorize", train, "--weighting", "ltc", "-o", "OWN/vectors.svm"],
        "train": ["train", train, "-o", "OWN/news"],
        "train -k 200": ["train", train, "-k", 200, "-o", "OWN/small"],
        "train, short texts": ["train", short, "-o", "OWN/short"],
        "train, several labels": ["train", tags, "-o", "OWN/tags"],
        "train, 1,000 classes": ["train", many, "-o", "OWN/many"],
        "predict": ["predict", "OWN/news", train],
        "predict, short texts": ["predict", "OWN/short", short],
        "predict, several labels": ["predict", "OWN/tags", tags],
        "predict, 1,000 classes": ["predict", "OWN/many", many],
        "test": ["test", "OWN/news", train],
        "suggest": ["suggest", "OWN/news", train],
        "match": ["match", rules, large, "-o", "OWN/matches.tsv"],
        "search": ["search", QUERY, large],
        "axioms vertices": ["axioms", "vertices", "--degree", 5, "--grid", 10, "--axioms", "A1-A5"],
        "axioms search": ["axioms", "search", train, "--method", "chi2", "--class", "sci.med"],
    }


def is_clear(ratios: list[float]) -> bool:
    """Wald's sequential sign test: far more of the ratios lie on one side of the limit."""
    return abs(sum(1 if ratio > MOST_LOSS else -1 for ratio in ratios)) >= CLEAR_LEAD


def compare(name: str, runs: list[tuple[list[str], dict[str, str]]], times_itself: bool) -> bool:
    """Runs the two builds in pairs, so that both meet the same noise, which can exceed 5%."""

    def cost_of(command: list[str], env: dict[str, str]) -> Cost:
        cost, printed = run_once(command, env)
        return Cost(float(printed), cost.megabytes) if times_itself else cost

    released: list[Cost] = []
    times: list[float] = []
    peaks: list[float] = []
    while len(times) < MOST_PAIRS and not (is_clear(times) and is_clear(peaks)):
        order = -1 if len(times) % 2 else 1
        old, new = [cost_of(*run) for run in runs[::order]][::order]
        released.append(old)
        times.append(new.seconds / old.seconds)
        peaks.append(new.megabytes / old.megabytes)
    old, time, peak = median_of(released), median(times), median(peaks)
    figures = f"{name:28}{old.seconds:9.3f}{time:7.2f}{old.megabytes:9.0f}{peak:7.2f}{len(times):7}"
    return judge(figures, f"at most {MOST_LOSS}", max(time, peak) <= MOST_LOSS)


def run() -> bool:
    builds = [released_build(), BUILD]
    print(f"\n{'the release, and today / it':28}{'seconds':>9}{'':7}{'peak MB':>9}{'pairs':>14}")
    met = []
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        for name, words in commands(Path(new)).items():
            lines = [
                [str(build / "termsift"), *(str(word).replace("OWN", own) for word in words)]
                for build, own in zip(builds, (old, new), strict=True)
            ]
            met.append(compare(name, [(line, {}) for line in lines], times_itself=False))
    for name, job in PYTHON_JOBS.items():
        line = [sys.executable, "-c", PYTHON_SETUP.format(*job), str(corpora.newsgroups_csv(1))]
        runs = [(line, {"PYTHONPATH": str(build / "python")}) for build in builds]
        met.append(compare(name, runs, times_itself=True))
    return all(met)

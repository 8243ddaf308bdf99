"""`termsift select` on 20 Newsgroups five times over, beside Polars, scikit-learn and wc -w."""

import sys
from pathlib import Path

from bench import corpora
from bench.measure import (
    TERMSIFT,
    Cost,
    check,
    check_at_most,
    measure,
    measure_peer,
    median_of,
    run_once,
)

HEADING = f"\n{'':34}{'MB text':>8}{'seconds':>10}{'MB/s':>8}{'peak MB':>9}"


def show(name: str, text: Path, cost: Cost) -> Cost:
    size = text.stat().st_size / 1e6
    speed = size / cost.seconds
    print(f"{name:34}{size:8.0f}{cost.seconds:10.3f}{speed:8.0f}{cost.megabytes:9.0f}", flush=True)
    return cost


def beside_polars(name: str, text: Path, ngrams: int) -> tuple[float, Cost]:
    """How many times as fast we are, and our cost. They take turns, as a machine's pace varies."""
    ours, theirs = [], []
    for _ in range(3):
        ours.append(measure(TERMSIFT, "select", text, "--ngrams", ngrams, runs=3))
        command = [sys.executable, "-m", "bench.polars_counts", str(text), str(ngrams)]
        cost, printed = run_once(command, {})
        theirs.append(Cost(float(printed), cost.megabytes))
    peer = show(f"Polars, {name}", text, median_of(theirs))
    own = show(f"select, {name}", text, median_of(ours))
    return peer.seconds / own.seconds, own


def against_polars() -> bool:
    plain, short = corpora.newsgroups_csv(), corpora.short_texts_csv(2_000_000)
    print(HEADING)
    words, _ = beside_polars("words", plain, 1)
    pairs, with_pairs = beside_polars("with pairs", plain, 2)
    short_words, _ = beside_polars("2,000,000 short texts", short, 1)
    short_pairs, _ = beside_polars("short texts with pairs", short, 2)
    show("select --ngrams 3", plain, measure(TERMSIFT, "select", plain, "--ngrams", 3, runs=3))

    print(f"\nshort texts, times the speed of Polars: {short_words:.2f}")
    print(f"short texts with pairs, times the speed of Polars: {short_pairs:.2f}")
    met = [
        check("words, times the speed of Polars", words, 14),
        check("with pairs, times the speed of Polars", pairs, 12),
        check_at_most("with pairs, peak MB", with_pairs.megabytes, 250, 0),
    ]
    return all(met)


def run() -> bool:
    plain, shuffled = corpora.newsgroups_csv(), corpora.shuffled_csv()
    packed, folder = corpora.newsgroups_gzip(), corpora.newsgroups_folder()
    others = [  # with the most that a byte may cost, in bytes of ASCII CSV
        ("accented CSV", corpora.accented_csv(), 3),
        ("Cyrillic CSV", corpora.cyrillic_csv(), 3),
        ("Chinese CSV", corpora.chinese_csv(), 5),
    ]
    select = (TERMSIFT, "select")

    print(HEADING)
    peer = show("scikit-learn, CSV", plain, measure_peer("chi2", plain))
    words = show("wc -w", plain, measure("wc", "-w", plain, LC_ALL="C.UTF-8"))
    ours = show("select, CSV", plain, measure(*select, plain))
    costs = [show(f"select, {name}", path, measure(*select, path)) for name, path, _ in others]
    show("select --unit tokens", plain, measure(*select, plain, "--unit", "tokens"))
    show("select, rows shuffled", shuffled, measure(*select, shuffled))
    show("select, one thread", plain, measure(*select, plain, "--threads", 1))
    show("select, without AVX-512", plain, measure(*select, plain, TERMSIFT_SIMD="avx2"))
    show("select, scalar kernels", plain, measure(*select, plain, TERMSIFT_SIMD="scalar"))
    show("select, gzip CSV", plain, measure(*select, packed))
    show("select, a file a document", plain, measure(*select, folder))

    print()
    met = [
        check("times scikit-learn's speed", peer.seconds / ours.seconds, 80),
        check("times the speed of wc -w", words.seconds / ours.seconds, 2),
        check("times less memory", peer.megabytes / ours.megabytes, 6),
    ]
    for (name, path, most), cost in zip(others, costs, strict=True):
        ratio = cost.seconds / ours.seconds * plain.stat().st_size / path.stat().st_size
        met.append(check_at_most(f"{name}, times the time for a byte", ratio, most))
    return all(met)

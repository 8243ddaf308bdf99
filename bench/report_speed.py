"""`select --report` beside `select` on 20 Newsgroups, and the size of its page."""

import tempfile
from pathlib import Path

from bench import corpora
from bench.measure import TERMSIFT, check_at_most, measure_in_turns, show, show_heading


def run() -> bool:
    met = []
    for data in (corpora.newsgroups_csv(1), corpora.public("20news-bydate.tar.gz")):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "page.html"
            select = [TERMSIFT, "select", data, "-o", Path(folder) / "output.tsv"]
            alone, with_page = measure_in_turns([select, [*select, "--report", page]], runs=5)
            megabytes = page.stat().st_size / 1e6
        show_heading()
        show(f"select {data.name}", alone)
        show("with --report", with_page)
        print(f"\ntimes select's time: {with_page.seconds / alone.seconds:.1f}")
        met.append(check_at_most("seconds with the page", with_page.seconds, 2))
        met.append(check_at_most("MB of the page", megabytes, 3))
    return all(met)

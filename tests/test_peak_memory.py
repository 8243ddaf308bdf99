"""--max-memory against the resident memory that the kernel saw."""

import random
import subprocess
import sys

import pytest
from limits import without_sanitizers
from support import COMMAND, DEMO, run, write_csv

pytestmark = without_sanitizers

# A child's peak starts at its parent's, so a small process stands between pytest and the command.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss / 1024)
"""


def peak(*arguments):
    """The exit status, and the peak in MiB."""
    command = [sys.executable, "-S", "-c", LAUNCHER, COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    status, mebibytes = done.stdout.split()[-2:]
    assert status == "0" or "--max-memory" in done.stderr
    return int(status), float(mebibytes)


def allowed(limit, threads):
    """As docs/reference/input.md says."""
    return limit * 1.03 + 12 + threads / 8


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    draw = random.Random(1)
    words = [f"w{i:x}" for i in range(300_000)]
    rows = [(f"c{i % 20}", " ".join(draw.choices(words, k=100))) for i in range(10_000)]
    return write_csv(tmp_path_factory.mktemp("peak") / "d.csv", rows)


@pytest.mark.parametrize(
    "job, threads, limit",
    [
        ("select --ngrams 2", 4, 240),
        ("select --phrases", 8, 120),
        *(
            pytest.param(job, threads, limit, marks=pytest.mark.slow)
            for job in ("select", "train", "compare", "audit")
            for threads, limit in [(1, 60), (2, 90), (8, 140), (32, 200)]
        ),
    ],
)
def test_the_peak_is_within_the_limit(data, tmp_path, job, threads, limit):
    options = ("-o", tmp_path / "out", "--threads", threads, "--max-memory", f"{limit}M")
    assert peak(*job.split(), data, *options)[1] <= allowed(limit, threads)


@pytest.mark.slow
def test_many_threads_predict_in_little_more_memory(data, tmp_path):
    model, out = tmp_path / "m", tmp_path / "out"
    run("train", data, "-o", model, "--no-calibration")
    few, many = (peak("predict", model, data, "-o", out, "--threads", n)[1] for n in (2, 64))
    assert many <= 2 * few


@pytest.mark.slow
def test_many_threads_compare_in_little_more_memory(data, tmp_path):
    options = ("compare", data, "-o", tmp_path / "out", "--folds", 3, "-k", 5, "--threads")
    few, many = (peak(*options, n)[1] for n in (2, 64))
    assert many <= 2 * few


def test_the_model_counts(data, tmp_path):
    model = tmp_path / "m"
    run("train", data, "-o", model, "--classifier", "knn", "--ngrams", 1, "--no-calibration")
    texts = write_csv(tmp_path / "t.csv", [("c1", f"x{i}") for i in range(300_000)])
    options = ("-o", tmp_path / "out", "--threads", 4, "--max-memory", "90M")
    assert peak("predict", model, texts, *options)[1] <= allowed(90, 4)
    run("predict", model, DEMO, *options)

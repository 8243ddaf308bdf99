"""Estimates how jobs would use many cores, on a machine with two.

The command runs with 32 threads on one core, and is watched from the other. Its serial share is
the part of its processor time in which only one thread could run. That is an estimate: it misses
the sharing of memory, and short turns at a lock, such as each thread's at reading the next batch.

python -m bench.cores ARGUMENT... shows this for one command of termsift, with a time line.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from bench import corpora
from bench.measure import TERMSIFT, check_at_most, measure

CORES = 32


@dataclass(frozen=True)
class Sample:
    seconds: float  # of the processor, since the sample before
    runnable: int


def runnable_threads(process: int) -> int:
    count = 0
    for thread in os.listdir(f"/proc/{process}/task"):
        try:
            with open(f"/proc/{process}/task/{thread}/stat", "rb", buffering=0) as status:
                count += b") R " in status.read(64)
        except (FileNotFoundError, ProcessLookupError):  # the thread has ended
            continue
    return count


def watch(*arguments: object) -> list[Sample]:
    cores = os.sched_getaffinity(0)
    ours, theirs = sorted(cores)[:2]
    command = ["taskset", "-c", theirs, TERMSIFT, *arguments, "--threads", CORES, "--quiet"]
    os.sched_setaffinity(0, {ours})
    samples, before = [], 0.0
    with subprocess.Popen([str(c) for c in command], stdout=subprocess.DEVNULL) as process:
        clock = ~process.pid << 3 | 2  # Linux's number for the processor time of a process
        while process.poll() is None:
            runnable, used = runnable_threads(process.pid), time.clock_gettime(clock)
            samples.append(Sample(used - before, max(runnable, 1)))
            before = used
    os.sched_setaffinity(0, cores)
    if process.returncode:
        sys.exit(f"termsift {arguments[0]} failed")
    return samples


def serial_share(samples: list[Sample]) -> float:
    return sum(s.seconds for s in samples if s.runnable == 1) / sum(s.seconds for s in samples)


def speed_up(samples: list[Sample]) -> float:
    """On CORES cores, if every thread that could run did so at full speed."""
    return sum(s.seconds for s in samples) / sum(
        s.seconds / min(s.runnable, CORES) for s in samples
    )


def show_time_line(samples: list[Sample]) -> None:
    """A line for each stretch in which one, a few or many threads could run."""
    stretches: list[tuple[str, float]] = []
    for sample in samples:
        kind = "one" if sample.runnable == 1 else "few" if sample.runnable < 8 else "many"
        before = stretches.pop()[1] if stretches and stretches[-1][0] == kind else 0
        stretches.append((kind, before + sample.seconds))
    total, start = sum(s.seconds for s in samples), 0.0
    for kind, seconds in stretches:
        if seconds > total / 200:
            print(f"{start:8.3f} s {kind:5}{seconds / total:7.1%}")
        start += seconds


def judge_job(name: str, most_serial: float | None, *arguments: object) -> bool:
    samples = sorted((watch(*arguments) for _ in range(3)), key=serial_share)[1]
    few, many = (measure(TERMSIFT, *arguments, "--threads", n, runs=1).megabytes for n in (2, 64))
    print(f"\n{name}: {few:.0f} MB with 2 threads and {many:.0f} MB with 64")
    print(f"speed-up on {CORES} cores: {speed_up(samples):.1f}")
    share = 100 * serial_share(samples)
    if most_serial is None:
        print(f"serial share, %: {share:.1f}")
    is_parallel = most_serial is None or check_at_most("serial share, %", share, most_serial, 1)
    return check_at_most("times the memory with 64 threads", many / few, 2) and is_parallel


def run() -> bool:
    large, news = corpora.newsgroups_csv(), corpora.newsgroups_part("train")
    two_classes = corpora.as_csv("polarity", corpora.polarity())
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        met = [
            judge_job("select", 5, "select", large),
            judge_job("select --ngrams 2", 5, "select", large, "--ngrams", 2),
            judge_job("select from gzip", None, "select", corpora.newsgroups_gzip()),
            judge_job("train, two classes", 10, "train", two_classes, "-o", model),
            judge_job("train -k 200", 10, "train", news, "-k", 200, "-o", model),
            judge_job("train", 10, "train", news, "-o", model),
            judge_job("predict", 5, "predict", model, large),
            judge_job("compare", 10, "compare", news),
        ]
    return all(met)


if __name__ == "__main__":
    watched = watch(*sys.argv[1:])
    show_time_line(watched)
    print(f"serial share {serial_share(watched):.1%}, speed-up {speed_up(watched):.1f}")

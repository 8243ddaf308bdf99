"""Times whole commands, and judges ratios against targets."""

import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("TERMSIFT_BUILD", "build")
TERMSIFT = BUILD / "termsift"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory


def run_once(command: list[str], env: dict[str, str]) -> tuple[Cost, str]:
    # GNU time, because a child of this process would inherit its peak memory.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", peak.name, *command],
            capture_output=True,
            text=True,
            env={**os.environ, **env},
            cwd=ROOT,
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return Cost(seconds, int(peak.read()) * 1024 / 1e6), done.stdout


def median_of(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def measure(*command: object, runs: int = 7, **env: str) -> Cost:
    """The median time, which passes over a first run on a cold file cache; and the largest peak."""
    return median_of([run_once([str(c) for c in command], env)[0] for _ in range(runs)])


def measure_in_turns(commands: list[list[object]], runs: int = 11) -> list[Cost]:
    """Like measure, but the commands take turns, so that a slow spell of the machine hits all."""
    rounds = [[run_once([str(c) for c in one], {})[0] for one in commands] for _ in range(runs)]
    return [median_of(list(costs)) for costs in zip(*rounds, strict=True)]


def timed(name: str, job: Callable[[], object], runs: int) -> float:
    """Shows and returns the median seconds of a job within this process."""

    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    seconds = statistics.median(once() for _ in range(runs))
    print(f"{name:52}{seconds:10.4f}", flush=True)
    return seconds


def output_of(*command: object) -> str:
    return run_once([str(c) for c in command], {})[1]


def result_of(*arguments: object) -> Any:
    """What the command prints as JSON."""
    return json.loads(output_of(TERMSIFT, *arguments, "--output-format", "json"))


def peer_command(job: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "bench.peers", job, *map(str, arguments)]


def measure_peer(job: str, *arguments: object, runs: int = 3) -> Cost:
    """A job of bench.peers. It times itself, so that its imports do not count."""
    results = [run_once(peer_command(job, *arguments), {}) for _ in range(runs)]
    return median_of([Cost(float(printed), cost.megabytes) for cost, printed in results])


def show_heading() -> None:
    print(f"\n{'':52}{'seconds':>10}{'peak MB':>9}")


def show(name: str, cost: Cost) -> Cost:
    print(f"{name:52}{cost.seconds:10.3f}{cost.megabytes:9.0f}", flush=True)
    return cost


def judge(figure: str, target: str, met: bool) -> bool:
    print(f"{figure} (target {target}: {'met' if met else 'MISSED'})", flush=True)
    return met


def check(what: str, value: float, least: float, digits: int = 2) -> bool:
    return judge(f"{what}: {value:.{digits}f}", f"{least:g}", value >= least)


def check_at_most(what: str, value: float, most: float, digits: int = 2) -> bool:
    return judge(f"{what}: {value:.{digits}f}", f"at most {most:g}", value <= most)


def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    name = processor[1] if processor else platform.machine()
    return f"{name}, {len(os.sched_getaffinity(0))} cores"

"""How many labels `suggest` needs for the F1 that 1,000 random ones give. A corpus's own labels
play the person who fills in the sheets."""

import csv
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import corpora
from bench.curves import Curve, Panel, draw
from bench.measure import BUILD, TERMSIFT, check_at_most

SEEDS = range(5)
SHEET = 20
RANDOM_SIZES = (20, 60, 100, 200, 300, 500, 700, 1000)
PLOTTED = 300  # suggestions go on past this only while they fall short
YES, NO = "yes", "no"


@dataclass(frozen=True)
class Task:
    name: str
    pool: corpora.Rows
    test: corpora.Rows


def sms() -> list[Task]:
    """Every third message is held out."""
    rows = [(YES if label == "spam" else NO, text) for label, text in corpora.sms()]
    return [Task("spam", [row for i, row in enumerate(rows) if i % 3], rows[::3])]


def modapte() -> list[Task]:
    split = corpora.modapte()
    parts = [corpora.jsonl_rows(path) for path in (split.train, split.test)]
    sizes = Counter(label for labels, _ in parts[0] for label in labels)
    return [
        Task(topic, *([(YES if topic in own else NO, text) for own, text in p] for p in parts))
        for topic, _ in sizes.most_common(10)
    ]


def termsift(*arguments: object) -> str:
    command = [str(TERMSIFT), *map(str, arguments), "--threads", "1", "--output-format", "json"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Learner:
    """One seed's labels, which start in a random order."""

    def __init__(self, task: Task, folder: Path, seed: int) -> None:
        self.task, self.folder = task, folder
        self.sheet, self.model = folder / f"{seed}.csv", folder / f"{seed}.model"
        self.order = random.Random(seed).sample(range(len(task.pool)), len(task.pool))
        self.chosen: list[int] = []

    def knows_both_classes(self, documents: list[int]) -> bool:
        return len({self.task.pool[i][0] for i in documents}) == 2

    def f1_of(self, documents: list[int]) -> float:
        if not self.knows_both_classes(documents):
            return 0
        corpora.write_csv(self.sheet, [self.task.pool[i] for i in documents])
        termsift("train", self.sheet, "-o", self.model)
        classes = json.loads(termsift("test", self.model, self.folder / "test.csv"))["classes"]
        return float(next(row["f1"] for row in classes if row["class"] == YES))

    def f1_at_random(self, size: int) -> float:
        return self.f1_of(self.order[:size])

    def f1_after_a_sheet(self) -> float:
        """Sheets are random, and count, until there is a model to ask."""
        if self.knows_both_classes(self.chosen):
            pool = self.folder / "pool.csv"
            rows = json.loads(termsift("suggest", self.model, self.sheet, pool, "-n", SHEET))
            self.chosen += [int(row["document"]) for row in rows]
        else:
            self.chosen = self.order[: len(self.chosen) + SHEET]
        return self.f1_of(self.chosen)


def simulate(task: Task, folder: Path) -> tuple[Curve, Curve]:
    """The mean F1 of the seeds, by the number of labels: random ones, and suggested ones."""
    corpora.write_csv(folder / "test.csv", task.test)
    with (folder / "pool.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(text for _, text in task.pool)])
    learners = [Learner(task, folder, seed) for seed in SEEDS]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        at_random = {
            size: statistics.mean(threads.map(partial(Learner.f1_at_random, size=size), learners))
            for size in RANDOM_SIZES
        }
        suggested: Curve = {}
        for size in range(SHEET, RANDOM_SIZES[-1] + 1, SHEET):
            suggested[size] = statistics.mean(threads.map(Learner.f1_after_a_sheet, learners))
            if size >= PLOTTED and max(suggested.values()) >= at_random[RANDOM_SIZES[-1]]:
                break
    return at_random, suggested


def mean_curve(curves: list[Curve]) -> Curve:
    sizes = [size for size in curves[0] if all(size in curve for curve in curves)]
    return {size: statistics.mean(curve[size] for curve in curves) for size in sizes}


def study(name: str, tasks: list[Task]) -> tuple[Panel, bool]:
    print(f"\n{name:24}{'F1, 1,000 random':>18}{'labels needed':>15}{'F1, 300 suggested':>19}")
    pairs, needed = [], []
    for task in tasks:
        with tempfile.TemporaryDirectory() as folder:
            at_random, suggested = simulate(task, Path(folder))
        goal = at_random[RANDOM_SIZES[-1]]
        pairs.append((at_random, suggested))
        needed.append(min((n for n, f1 in suggested.items() if f1 >= goal), default=max(suggested)))
        print(f"{task.name:24}{goal:18.3f}{needed[-1]:15}{suggested[PLOTTED]:19.3f}", flush=True)
    panel = Panel(name, mean_curve([a for a, _ in pairs]), mean_curve([b for _, b in pairs]))
    return panel, check_at_most("labels needed, on average", statistics.mean(needed), 300, 0)


def run() -> bool:
    results = [study("SMS spam", sms()), study("ModApte, ten topics", modapte())]
    plot = BUILD / "active-learning.svg"
    plot.write_text(draw([panel for panel, _ in results]), encoding="utf-8")
    print(f"\nthe curves are in {plot}")
    return all(met for _, met in results)

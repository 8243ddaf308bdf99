"""How many of CLINC150's out-of-scope queries `--reject-label` turns away."""

import math
import tempfile
from pathlib import Path

from bench import corpora
from bench.corpora import as_csv, intents
from bench.measure import TERMSIFT, check, output_of, result_of

LABEL = "oos"
ANSWERED = 0.95


def predictions(model: Path, name: str) -> list[tuple[bool, float]]:
    """Whether each document is answered, and the confidence that decides it."""
    test = corpora.public(f"{name}.jsonl.gz")
    rows = result_of("predict", model, test, "--scores")
    return [
        (row["label"] != LABEL, -math.inf if row["confidence"] is None else row["confidence"])
        for row in rows
    ]


def check_training(name: str, train: Path, model: Path) -> bool:
    output_of(TERMSIFT, "train", train, "--reject-label", LABEL, "-o", model)
    inside, outside = predictions(model, "clinc150-test"), predictions(model, "clinc150-oos-test")
    answered = sum(is_answered for is_answered, _ in inside) / len(inside)
    rejected = sum(not is_answered for is_answered, _ in outside) / len(outside)
    print(f"\n{name}: the stored threshold answers {answered:.3f}, and rejects {rejected:.3f}")

    # The stored one comes from held-out documents, so it answers another share of the test part.
    threshold = sorted(confidence for _, confidence in inside)[int((1 - ANSWERED) * len(inside))]
    rejected = sum(confidence < threshold for _, confidence in outside) / len(outside)
    return check(f"rejected while {ANSWERED} are answered", rejected, 0.8, digits=3)


def run() -> bool:
    plain = corpora.intents_split("clinc150").train
    helped = as_csv("clinc150-with-oos", intents("clinc150-train") + intents("clinc150-oos-train"))
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        met = [
            check_training("CLINC150", plain, model),
            check_training("With 100 out-of-scope examples", helped, model),
        ]
    return all(met)

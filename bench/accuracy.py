"""The quality of `train`'s models on the test parts of three corpora."""

import json
import tempfile
from pathlib import Path

from bench import corpora
from bench.corpora import Split
from bench.measure import TERMSIFT, check, check_at_most, output_of, peer_command

LEAST_ACCURACY_BY_TERMS = {100: 0.62, 200: 0.68, 500: 0.745, 1000: 0.775}


def quality(data: Split, *options: object) -> dict[str, float]:
    """The totals of `test`, and the model's size."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        output_of(TERMSIFT, "train", data.train, "-o", model, *options)
        found = json.loads(output_of(TERMSIFT, "test", model, data.test, "--output-format", "json"))
        totals = {name: value for name, value in found.items() if not isinstance(value, list)}
        return {**totals, "megabytes": model.stat().st_size / 1e6}


def peer_accuracy(data: Split, terms: object) -> float:
    return float(output_of(*peer_command("accuracy", data.train, data.test, terms)))


def check_newsgroups(data: Split) -> list[bool]:
    print("\n20 Newsgroups")
    default = quality(data)
    met = [check("accuracy", default["accuracy"], 0.86, digits=4)]
    print(f"  scikit-learn, LinearSVC: {peer_accuracy(data, 'all'):.4f}")
    met.append(check_at_most("calibration error", default["calibration_error"], 0.05, digits=4))
    print(f"accuracy with auto: {quality(data, '--classifier', 'auto')['accuracy']:.4f} (aim 0.88)")
    for k, least in LEAST_ACCURACY_BY_TERMS.items():
        accuracy = quality(data, "-k", k)["accuracy"]
        met.append(check(f"accuracy with -k {k}", accuracy, least, digits=4))
        print(f"  scikit-learn, SelectKBest(chi2) and LinearSVC: {peer_accuracy(data, k):.4f}")
    return met


def check_modapte(data: Split) -> list[bool]:
    print("\nModApte")
    found = quality(data)
    return [
        check("micro-F1", found["micro_f1"], 0.885, digits=4),
        check("macro-F1", found["macro_f1"], 0.55, digits=4),
    ]


def check_cooking(data: Split) -> list[bool]:
    print("\nCooking")
    found = quality(data)
    return [
        check("precision at 1", found["precision_at_1"], 0.72, digits=4),
        check_at_most("the model's size in MB", found["megabytes"], 20),
    ]


def run() -> bool:
    news, modapte, cooking = corpora.newsgroups_split(), corpora.modapte(), corpora.cooking()
    return all(check_newsgroups(news) + check_modapte(modapte) + check_cooking(cooking))

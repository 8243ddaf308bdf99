"""The quality of `train`'s models on the test parts of the corpora."""

import tempfile
from pathlib import Path

from bench import corpora
from bench.corpora import Split
from bench.measure import TERMSIFT, check, check_at_most, output_of, peer_command, result_of

# By -k: the target, and the aim.
ACCURACY_BY_TERMS = {100: (0.62, 0.66), 200: (0.68, 0.72), 500: (0.745, 0.78), 1000: (0.775, 0.81)}

# What `train` may lose against the figures of single words, given below, and `auto` against it.
MOST_LOSS = 0.003


def quality(data: Split, *options: object) -> dict[str, float]:
    """The totals of `test`, and the model's size."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        output_of(TERMSIFT, "train", data.train, "-o", model, *options)
        found = result_of("test", model, data.test)
        totals = {name: value for name, value in found.items() if not isinstance(value, list)}
        return {**totals, "megabytes": model.stat().st_size / 1e6}


def peer_figure(data: Split, terms: object, measure: str = "accuracy") -> float:
    return float(output_of(*peer_command(measure, data.train, data.test, terms)))


def check_loss(what: str, value: float, reference: float) -> bool:
    return check(what, value, round(reference - MOST_LOSS, 4), digits=4)


def check_auto(data: Split, default: float) -> bool:
    return check_loss("  with auto", quality(data, "--classifier", "auto")["accuracy"], default)


def check_newsgroups(data: Split) -> list[bool]:
    print("\n20 Newsgroups")
    default = quality(data)
    met = [check_loss("accuracy", default["accuracy"], 0.8694)]
    met.append(check_auto(data, default["accuracy"]))
    print(f"  scikit-learn, LinearSVC: {peer_figure(data, 'all'):.4f}")
    met.append(check_at_most("calibration error", default["calibration_error"], 0.05, digits=4))
    for k, (least, aim) in ACCURACY_BY_TERMS.items():
        accuracy = quality(data, "-k", k)["accuracy"]
        met.append(check(f"accuracy with -k {k}, aim {aim}", accuracy, least, digits=4))
        print(f"  scikit-learn, SelectKBest(chi2) and LinearSVC: {peer_figure(data, k):.4f}")
    return met


def check_modapte(data: Split) -> list[bool]:
    print("\nModApte")
    found = quality(data)
    return [
        check_loss("micro-F1", found["micro_f1"], 0.8976),
        check_loss("macro-F1", found["macro_f1"], 0.6197),
    ]


def check_cooking(data: Split) -> list[bool]:
    print("\nCooking")
    found = quality(data)
    return [
        check_loss("precision at 1", found["precision_at_1"], 0.7347),
        check_at_most("the model's size in MB", found["megabytes"], 20),
    ]


def run() -> bool:
    news, modapte, cooking = corpora.newsgroups_split(), corpora.modapte(), corpora.cooking()
    return all(check_newsgroups(news) + check_modapte(modapte) + check_cooking(cooking))

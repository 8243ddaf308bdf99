"""python -m bench [NAME...] runs the named benchmarks, or all. It fails if one misses a target."""

import sys
from collections.abc import Callable

from bench import (
    accuracy,
    active_learning,
    against_release,
    audit,
    class_choice_speed,
    classifier_speed,
    compare_speed,
    cores,
    defaults,
    formats_speed,
    formula_speed,
    kwic_speed,
    model_sizes,
    python_speed,
    query_speed,
    rejection,
    report_speed,
    scale,
    score_search,
    select_speed,
    short_accuracy,
    short_speed,
    spark_speed,
    taxonomies,
    terms_speed,
    vertices_speed,
)
from bench.measure import BUILD, describe_machine

BENCHMARKS: dict[str, Callable[[], bool]] = {
    "select": select_speed.run,
    "polars": select_speed.against_polars,
    "cores": cores.run,
    "terms": terms_speed.run,
    "formats": formats_speed.run,
    "labels": class_choice_speed.run,
    "formula": formula_speed.run,
    "compare": compare_speed.run,
    "audit": audit.run,
    "classify": classifier_speed.run,
    "size": scale.by_size,
    "classes": scale.by_classes,
    "taxonomies": taxonomies.run,
    "accuracy": accuracy.run,
    "short": short_accuracy.run,
    "short-speed": short_speed.run,
    "models": model_sizes.run,
    "reject": rejection.run,
    "defaults": defaults.run,
    "query": query_speed.run,
    "kwic": kwic_speed.run,
    "report": report_speed.run,
    "active": active_learning.run,
    "python": python_speed.run,
    "spark": spark_speed.run,
    "vertices": vertices_speed.run,
    "search": score_search.run,
    "release": against_release.run,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
    sys.path.insert(0, str(BUILD / "python"))
    print(describe_machine())
    met = [BENCHMARKS[name]() for name in names or BENCHMARKS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

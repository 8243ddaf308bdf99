"""`termsift select` with formulas, beside the built-in scores that they copy."""

from bench import corpora
from bench.measure import TERMSIFT, check_at_most, judge, median_of, run_once, show, show_heading

COPIES = {
    "chi2": "m*(a*d-b*c)^2/((a+b)*(c+d)*T*F)",
    "correlation": "(a*d-b*c)/sqrt((a+b)*(c+d)*T*F)",
    "info-gain": "(a*log(a*m/((a+b)*T))+b*log(b*m/((a+b)*F))"
    "+c*log(c*m/((c+d)*T))+d*log(d*m/((c+d)*F)))/(m*log(2))",
}


def ranking(printed: str) -> list[list[str]]:
    return [line.split("\t")[:3] for line in printed.splitlines()]


def compare_with_copy(name: str, formula: str) -> bool:
    select = [str(TERMSIFT), "select", str(corpora.newsgroups_csv()), "--method"]
    # By turns, so that both meet the same noise.
    runs = [run_once([*select, method], {}) for method in [name, f"formula:{formula}"] * 7]
    built_in = show(name, median_of([cost for cost, _ in runs[0::2]]))
    copy = show("  as a formula", median_of([cost for cost, _ in runs[1::2]]))
    same = judge("ranking", "the same", ranking(runs[0][1]) == ranking(runs[1][1]))
    return check_at_most("times the built-in's time", copy.seconds / built_in.seconds, 1.2) and same


def run() -> bool:
    show_heading()
    met = [compare_with_copy(name, formula) for name, formula in COPIES.items()]
    return all(met)

"""formula: and poly: scores."""

import math
import re
import sys
from fractions import Fraction

import pytest
from support import DEMO, page_body, run, select, table, write_csv

MAX = sys.float_info.max
COPIES = {
    "rate-difference": "x-y",
    "precision": "a/(a+b)",
    "odds-ratio": "x*(1-y)/(y*(1-x))",
    "f1": "2/(1/x+(a+b)/a)*min(a,1)",
    "yule-q": "(x-y)/(x+y-2*x*y)",
    "correlation": "(a*d-b*c)/sqrt((a+b)*(c+d)*T*F)",
    "chi2": "m*(a*d-b*c)**2/(a+b)/(c+d)/T/F",
    "fisher": "(x-y)^2/(x*(1-x)+y*(1-y))",
    "info-gain": "(a*log(a*m/((a+b)*T))+b*log(b*m/((a+b)*F))"
    "+c*log(c*m/((c+d)*T))+d*log(d*m/((c+d)*F)))/(m*log(2))",
}


@pytest.fixture(scope="module")
def one_table(tmp_path_factory):
    """In class A, the only term has a, b, c, d = 3, 1, 2, 7."""
    rows = [("A", "t")] * 3 + [("B", "t")] + [("A", ".")] * 2 + [("B", ".")] * 7
    return write_csv(tmp_path_factory.mktemp("formulas") / "d.csv", rows)


def value(path, method, *options):
    return select(path, "--class", "A", "--method", method, *options)[0]["score"]


def ranking(method, *options):
    rows = select(DEMO, "--method", method, "--class", "bug", "--class", "billing", *options)
    return [row["term"] for row in rows], [row["score"] for row in rows]


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_ranks_as_the_built_in_score(name):
    for smoothing in (0, 1):
        options = ("-k", 2000, "--any-sign", "--smoothing", smoothing)
        terms, scores = ranking(f"formula:{COPIES[name]}", *options)
        expected_terms, expected_scores = ranking(name, *options)
        assert terms == expected_terms
        assert scores == pytest.approx(expected_scores, rel=1e-12, abs=1e-16)


@pytest.mark.parametrize(
    "method, same",
    [
        ("poly:0,1,-1", "mu4"),
        ("abs-formula:x-y", "abs-mu4"),
        ("greedy:formula:2*a/(2*a+b+c)", "greedy:f1"),
        ("mean:formula:(x-y)+mu9", "mean:mu4+mu9"),
        ("leximin:mu9+formula:(a/(a+b))+poly:0,1,-1", "leximin:mu9+mu1+mu4"),
    ],
)
def test_formulas_stand_within_other_methods(method, same):
    assert ranking(method) == ranking(same)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("a*1000+b*100+c*10+d", 3127),
        ("T*10000 + F*100 + m", 50813),
        ("x-y", 0.475),
        ("-a^2", -9),
        ("2^3^2", 512),
        ("a-b-c", 0),
        ("24/a/c", 4),
        ("c^-2", 0.25),
        ("(-c)^3", -8),
        ("8^(1/3)", 2),
        ("max(b,d,a)+min(d,c)", 9),
        ("abs(b-a)*1.5e1+.5", 30.5),
        ("log(exp(a))", 3),
        ("0.1+0.2-0.3", 0),
        ("0/0", 0),
        ("a/(b-1)", MAX),
        ("-a/(0.1+0.2-0.3)", -MAX),
        ("log(0)", -MAX),
        ("exp(1000)-10^400", 0),
        ("sqrt(-a)+log(-a)+(-a)^0.3", 0),
    ],
)
def test_values(one_table, text, expected):
    assert value(one_table, f"formula:{text}") == expected


def test_a_polynomial_is_exact(one_table):
    u, v = Fraction(3, 5) - Fraction(1, 2), Fraction(1, 8) - Fraction(1, 2)
    coefficients = ["1/3", "-2", "0.7", "0", "5/7", "-1e-2", "3", "-4/9", "1", "2", "11"]
    monomials = [u ** (n - j) * v**j for n in range(5) for j in range(n + 1)]
    expected = sum(Fraction(c) * monomial for c, monomial in zip(coefficients, monomials))
    assert value(one_table, "poly:" + ",".join(coefficients)) == float(expected)


@pytest.mark.parametrize(
    "method, cause",
    [
        ("formula:", "column 1, at its end"),
        ("formula:x-", "column 3, at its end"),
        ("formula:x - z", "column 5, at 'z'"),
        ("formula:2x", "column 2, at 'x'"),
        ("formula:(x-y", "column 5, at its end"),
        ("formula:x-y)", "column 4, at ')'"),
        ("formula:x−y", "column 2, at '−'"),
        ("formula:sqrt(x,y)", "column 7, at ','"),
        ("formula:min(x)", "column 6, at ')'"),
        ("formula:x+1.2.3", "column 3, at '1.2.3'"),
        ("formula:x+1e999", "column 3, at '1e999'"),
        ("formula:x\x1b[2J<b>", "column 2"),
        ("greedy:formula:x*/y", "column 3, at '/'"),
        ("poly:0,1,x", "column 5, at 'x'"),
        ("poly:0,1/0", "column 3, at '1/0'"),
        ("mean:formula:x+y+mu9", "stands in brackets"),
    ],
)
def test_errors_point_at_the_column_before_any_data_is_read(method, cause):
    said = run("select", "absent.csv", "--method", method, status=2).stderr
    assert cause in said and "\x1b" not in said


def test_limits(one_table):
    longest = "a" + "+0" * 32767 + "0"
    assert value(one_table, f"formula:{longest}") == 3
    too_much = {longest + "0": "64 KiB"}
    for opening, closing in [("(", ")"), ("-", ""), ("1^", ""), ("x+y*max(x,", ")")]:
        deepest = opening * 200 + "x" + closing * 200
        assert math.isfinite(value(one_table, f"formula:{deepest}"))
        too_much[opening + deepest + closing] = too_much[opening * 6000] = "200 levels"
    for text, limit in too_much.items():
        assert limit in run("select", "absent.csv", "--method", f"formula:{text}", status=2).stderr


@pytest.mark.parametrize("text", ["(a-b-2)/0", "log(b)*exp(a*900)+(a-3)*1e308"])
def test_no_output_is_nan_or_infinite(tmp_path, text):
    page = tmp_path / "page.html"
    data = tmp_path / "data.csv"  # the page would quote the message that speaks of NaN
    data.write_bytes(DEMO.read_bytes().replace(b"NaN", b"zero"))
    plain = f"formula:({text})"
    methods = [plain, f"greedy:{plain}", f"mean:{plain}+formula:(-{text})", f"leximin:{plain}+mu9"]
    lines = [("select", "--method", method, "--report", page) for method in methods]
    lines += [("select", "--method", plain, "--shared", "--combine", "mean")]
    lines += [("compare", "--folds", 2, *(f"--method={method}" for method in methods))]
    for line in lines:
        for form in ("table", "json"):
            printed = run(*line, data, "-k", 3, "--any-sign", "--output-format", form).stdout
            assert not re.search(r"(?i)\b(nan|inf|null)\b", printed + page_body(page))


def test_a_long_formula_with_controls_keeps_tables_and_pages_whole(tmp_path):
    method = "formula:x\t-\r\n\f(y" + "+0" * 5000 + ")"
    compare = ("compare", DEMO, "-k", 2, "--folds", 2, "--class", "billing", "--method", method)
    compare += ("--method", "fpr", "--order", "mean", "--robustness=false")
    assert table(*compare)[0]["method"] == method
    lines = run(*compare, "--report", tmp_path / "page.html").stdout.rstrip("\n").split("\n")
    assert len(lines) == 9 and len({line.count("\t") for line in lines}) == 1
    shown = run(*compare, "--output-format", "table").stdout
    assert max(map(len, shown.splitlines())) < 250 and "'formula:x" in shown
    assert not re.search("[\t\r\f]", shown + (tmp_path / "page.html").read_bytes().decode())

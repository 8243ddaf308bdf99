"""axioms taylor, against the dissertation's tables and numerical derivatives."""

from fractions import Fraction

import mpmath
import oracle
import pytest
from support import run, table

LIMIT_FORM = "formula:(x-y)/sqrt(y*(1-y))"


def taylor(score, degree, *options):
    return table("axioms", "taylor", score, "--degree", degree, *options)


@pytest.mark.parametrize(
    "score, degree, row",
    [
        ("mu9", 5, "0 1 -1 0 0 0 1/2 1/2 -1/2 -1/2 0 0 0 0 0 3/8 9/8 6/8 -6/8 -9/8 -3/8"),
        ("mu22", 5, "0 1 -1 -1 0 1 1 1 -1 -1 -1 -2 0 2 1 1 3 2 -2 -3 -1"),
        (LIMIT_FORM, 3, "0 2/3 -2/3 0 0 0 0 0 4/3 -4/3"),
        (LIMIT_FORM, 5, "0 8/15 -8/15 0 0 0 0 0 16/15 -16/15 0 0 0 0 0 0 0 0 0 16/5 -16/5"),
        ("mu24", 3, "0 2/3 -2/3 0 0 0 2/3 -2/3 2/3 -2/3"),
        ("mu24", 5, "0 8/15 -8/15 0 0 0" + " 8/15 -8/15" * 2 + " 0" * 5 + " 16/15 -16/15" * 3),
    ],
)
def test_table_5_2(score, degree, row):
    scaled = [c["scaled"] for c in taylor(score, degree)["coefficients"]]
    assert scaled == pytest.approx([float(Fraction(c)) for c in row.split()], rel=1e-15, abs=0)


@pytest.mark.parametrize(
    "score, error, symmetries",
    [
        ("mu9", 0.00240, "yes yes"),
        (LIMIT_FORM, 0.12298, "no no"),
        ("mu22", 0.01495, "yes no"),
        ("mu24", 0.03574, "yes yes"),
    ],
)
def test_the_errors_and_table_5_1(score, error, symmetries):
    assert round(taylor(score, 5)["l2_error"], 5) == error
    rows = table("axioms", "check", taylor(score, 3)["method"])
    assert [row["holds"] for row in rows[2:]] == ["yes", "yes", *symmetries.split()]


def assert_has_derivatives(result, mu, degree):
    """Along degree + 1 lines through the centre, which settles every coefficient."""
    half, h = Fraction(1, 2), Fraction(1, 10**7)
    for slope in range(-2, degree - 1):
        for n in range(degree + 1):
            steps = [(i - half * n) * h for i in range(n + 1)]
            values = [oracle.real(mu(half + s, half + slope * s)) for s in steps]
            expected = mpmath.difference(values, n) / oracle.real(h) ** n / mpmath.factorial(n)
            rows = [c for c in result["coefficients"] if c["i"] + c["j"] == n]
            found = sum(c["coefficient"] * slope ** c["j"] for c in rows)
            assert found == pytest.approx(float(expected), rel=1e-9, abs=1e-8)


@pytest.mark.parametrize("name", [name for name in oracle.TABLE_SCORES if name != "chi2-yates"])
def test_built_in_scores(name):
    def mu(x, y):
        cells = (200 * x, 800 * y, 200 - 200 * x, 800 - 800 * y)
        if name != "bns":  # whose oracle has too few digits for this
            return oracle.score(name, cells, 2)
        t = oracle.Table(*cells, 2)
        z = [mpmath.erfinv(oracle.real(2 * rate - 1)) for rate in (t.x, t.y)]
        return mpmath.sqrt(2) * (z[0] - z[1])

    assert_has_derivatives(taylor(name, 4, "--prior", 0.2, "--smoothing", 2), mu, 4)


def test_every_function_of_a_formula():
    def mu(x, y):
        x, y = oracle.real(x), oracle.real(y)
        return x**y * mpmath.exp(x / y) - mpmath.log(x + 2 * y) + (2 - x) ** -1.5 + (x - y) ** 2 * y

    text = "formula:x^y*exp(x/y)+-log(x+2*y)+abs(x-2)^-1.5+(x-y)^2*min(1,max(y,x/2))"
    assert_has_derivatives(taylor(text, 6), mu, 6)


def test_the_logarithm_of_a_rounded_one_is_zero():
    assert taylor("formula:log((x+y)/1000*1000)", 1)["method"] == "poly:0,1,1"


def test_a_polynomial_is_its_own_series():
    method = "poly:1/3,-2,0,5/7,0,0,1,-1/9,0,4"
    result = taylor(method, 3)
    assert result["method"] == method and result["l2_error"] < 1e-15


@pytest.mark.parametrize(
    "score, cause",
    [
        ("chi2-yates", "not analytic"),
        ("abs-mu9", "not analytic"),
        ("abs-bns", "not analytic"),
        ("lnc-mean", "not a function of x and y"),
        ("formula:x+1/(x-y)", "'/' in column 4"),
        ("formula:sqrt(x*0.2-0.1)", "'sqrt' in column 1"),
        ("formula:x*log(x-y)", "'log' in column 3"),
        ("formula:exp(x*9000)", "too large"),
        pytest.param("formula:" + "x+y*max(x," * 200 + "x" + ")" * 200, "'max' in", id="deepest"),
    ],
)
def test_what_has_no_series(score, cause):
    assert cause in run("axioms", "taylor", score, "--smoothing", 1, status=2).stderr

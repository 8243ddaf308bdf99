"""axioms check. Each witness is tested again, in exact or 60-digit arithmetic."""

import re
from fractions import Fraction
from statistics import correlation

import mpmath
import oracle
import pytest
from support import page_body, run, table

LIMIT_FORM = "formula:(x-y)/sqrt(y*(1-y))"


def check(score, *options):
    return table("axioms", "check", score, *options)


def answers(rows):
    """A letter for each axiom: y or n, in capitals if it is exact."""
    return "".join(r["holds"][0].upper() if r["basis"] == "exact" else r["holds"][0] for r in rows)


def built_in(name, prior="1/2", smoothing=0):
    T, F = 1000 * Fraction(prior), 1000 - 1000 * Fraction(prior)
    return lambda x, y: oracle.score(name, (x * T, y * F, T - x * T, F - y * F), smoothing)


def written(text):
    python = re.sub(r"[\d.]+(e-?\d+)?", r"mpf('\g<0>')", text).replace("^", "**")
    names = {**vars(mpmath), "min": min, "max": max}
    return lambda x, y: eval(python, {**names, "x": oracle.real(x), "y": oracle.real(y)})


def assert_witnesses_are_real(rows, mu):
    for row in rows:
        found = re.findall(r"mu\((\S+), (\S+)\) = ([^ ,]+)", row["witness"])
        assert bool(found) == (row["holds"] == "no")
        if not found:
            continue
        spots = [(Fraction(float(x)), Fraction(float(y))) for x, y, _ in found]
        (x, y), (x2, y2) = spots[0], spots[-1]
        first, second = (mpmath.mpf(oracle.real(mu(*spot))) for spot in (spots[0], spots[-1]))
        applies, gap = {
            "A1": ((x, y) == (1, 0), abs(first - 1)),
            "A2": ((x, y) == (0, 1), abs(first + 1)),
            "A3": (x == y, abs(first)),
            "A4": (x <= x2 and y >= y2, first - second),
            "A5": ((x2, y2) == (y, x), abs(first + second)),
            "A6": ((x2, y2) == (1 - y, 1 - x), abs(first - second)),
        }[row["axiom"]]
        assert applies and gap > 1e-45, row
        shown = float(found[0][2].replace("max", str(float(oracle.LARGEST))))
        assert shown == pytest.approx(float(first), rel=1e-5, abs=1e-12)


@pytest.mark.parametrize(
    "score, expected",
    [
        ("mu4", "YYYYYY"),
        ("mu20", "YYYYYY"),
        ("mu9", "YYyyyy"),
        ("mu22", "YYYYYN"),
        ("mu24", "NNyyyy"),
        (LIMIT_FORM, "NNyynn"),
    ],
)
def test_the_dissertations_scores(score, expected):
    assert answers(check(score)) == expected


@pytest.mark.parametrize("name", oracle.TABLE_SCORES)
def test_every_table_score_against_its_definition(name):
    """A yes must hold on a small grid, corners included."""
    rows, mu = check(name, "--prior", 0.2), built_in(name, "0.2")
    assert_witnesses_are_real(rows, mu)
    rates = [Fraction(i, 4) for i in range(5)]
    at = {(x, y): float(mu(x, y)) for x in rates for y in rates}
    holds = [
        at[1, 0] == 1,
        at[0, 1] == -1,
        all(abs(at[x, x]) < 1e-30 for x in rates),
        all(at[x, y] <= at[u, v] + 1e-30 for x, y in at for u, v in at if x <= u and y >= v),
        all(abs(at[x, y] + at[y, x]) < 1e-30 for x, y in at),
        all(abs(at[x, y] - at[1 - y, 1 - x]) < 1e-30 for x, y in at),
    ]
    assert [row["axiom"] for row, ok in zip(rows, holds) if row["holds"] == "yes" and not ok] == []


def test_smoothing_applies_only_when_it_is_given():
    rows = check("yule-q", "--smoothing", 0.5, "--prior", 0.1)
    assert answers(rows) == "NNNYNN"
    assert_witnesses_are_real(rows, built_in("yule-q", "0.1", Fraction(1, 2)))
    assert check("fisher")[0]["witness"] == "mu(1, 0) = max"


@pytest.mark.parametrize(
    "text, expected",
    [
        # A fall on a strip a millionth wide, and within a disc as small
        ("(x-1/3)^3-1e-12*x-y", "NNNNNN"),
        ("(x-0.3)^3+3*x*(y-0.7)^2-1e-12*x-9*y", "NNNNNN"),
        # Off by less than a double can show, and 0 on the coarse grids
        ("x-y+1e-30*x*(x-1/4)*(x-1/2)*(x-3/4)*(x-1)", "YYNYNN"),
        # A spike between the grid's points, a ripple, and a sliver beside an edge
        ("x-y+0.001*exp(-((x-0.3137)^2+(y-0.6211)^2)*1e11)", "yyynnn"),
        ("x-y-2*min(max(x-0.61803,0),1e-7)", "NYnnnn"),
        ("x-y-1e-5*sqrt(x)", "NYnnnn"),
    ],
)
def test_narrow_breaches_are_caught(text, expected):
    rows = check(f"formula:{text}")
    assert answers(rows) == expected
    assert_witnesses_are_real(rows, written(text))


def test_the_vertex_that_falls_between_its_grid_points():
    vertices = table("axioms", "vertices", "--degree", 3, "--grid", 2)
    methods = ["poly:" + ",".join(vertex.values()) for vertex in vertices]
    assert {answers(check(method)).upper() for method in methods} == {"YYYYYY", "YYYNYY"}


@pytest.mark.parametrize(
    "text",
    [
        "(exp(x)*1e15+x)-exp(x)*1e15-y",
        "log(exp(x/3))*3-sqrt(y)^2",
        "(0.1*x+0.2*x)/0.3-abs(y)^(1/3*3)",
        "max(x-y,0)^0.3-max(y-x,0)^0.3",
    ],
)
def test_rounding_never_gives_a_no(text):
    assert answers(check(f"formula:{text}")).lower() == "yyyyyy"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("(x-y)^3", "YYYyYY"),  # its slope touches 0 along a line
        ("(x-y)^99", "YYyyyy"),  # past the limit of exact polynomials
        ("(x-y)*(x-0.5)/(x-0.5)", "YYyNNN"),  # 0/0 on a line
        ("(x-y)*(x-1/3)/(x-1/3)", "YYyyyy"),  # on a line that no double is on
        ("2*x/(x+y)-1", "YYNYNN"),  # mu22, but for (0, 0)
        ("(x+y)/(x+y)*(x-y+2)-2", "YYNNNN"),
    ],
)
def test_exact_answers_claim_no_more_than_is_proved(text, expected):
    assert answers(check(f"formula:{text}")) == expected


def test_real_valued_scores():
    assert answers(check("lnc-difference")) == "nnyy"
    assert answers(check("lnc-mean")) == "nnny"
    rows = check("lnc-correlation")
    assert answers(rows) == "nnyn"
    cases = re.findall(r"pi\((.*?), (.*?)\)", rows[3]["witness"])
    (u, v), (u2, v2) = [[[float(w) for w in side.split()] for side in case] for case in cases]
    assert sum(u) <= sum(u2) and sum(v) >= sum(v2)
    labels = [1] * 4 + [0] * 4
    assert correlation(u + v, labels) > correlation(u2 + v2, labels) + 1e-6


@pytest.mark.parametrize("score", ["mu22", "pi9", LIMIT_FORM, "formula:\t1\r", "formula:(x-y)/0"])
def test_the_report(tmp_path, browser, score):
    rows = check(score, "--report", tmp_path / "page.html")
    page = page_body(tmp_path / "page.html")
    assert all(row["witness"] in page for row in rows)
    assert not re.search(r"(?i)\b(nan|inf)\b|[\t\r]", page)
    assert browser.open(tmp_path / "page.html", width=390).faults() == []
    assert bool(browser.all(".contour")) != ("no lines" in browser.first("figcaption").text)


def test_the_contours_and_the_values_are_the_scores(tmp_path, browser):
    check("formula:x^2-y", "--report", tmp_path / "page.html")
    path = browser.open(tmp_path / "page.html").first(".contour.ink path").get_attribute("d")
    points = [(float(x), float(y)) for x, y in re.findall(r"[ML]([\d.]+) ([\d.]+)", path)]
    (left, bottom), (right, top) = min(points), max(points)  # the line runs from (0, 0) to (1, 1)
    rates = [((x - left) / (right - left), (y - bottom) / (top - bottom)) for x, y in points]
    assert len(rates) > 100 and all(abs(x * x - y) < 0.001 for x, y in rates)
    label = next(text for text in browser.all(".level") if text.text == "-0.4")
    score, *place = (line.split()[-1] for line in browser.point_at(label).splitlines())
    x, y = (float(share[:-1]) / 100 for share in place)
    assert float(score) == -0.4 and x * x - y == pytest.approx(-0.4, abs=0.001)
    expected = [(x / 10) ** 2 - y / 10 for y in range(10, -1, -1) for x in range(11)]
    assert list(map(float, browser.texts(".values tbody td"))) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("axioms", "needs a command next"),
        ("axioms prove", "no command 'axioms prove'"),
        ("axioms check", "needs a SCORE"),
        ("axioms check formula:x - y", "in quotes"),
        ("axioms check mu99", "no method 'mu99'"),
        ("axioms check random", "not a function of"),
        ("axioms check greedy:f1", "not a function of"),
        ("axioms check mu4 --prior 1", "--prior takes"),
        ("axioms check mu4 --degree 2", "does not take --degree"),
        ("axioms search", "needs DATA"),
    ],
)
def test_usage_errors(line, cause):
    assert cause in run(*line.split(), status=2).stderr

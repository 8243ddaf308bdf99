"""axioms vertices: the published counts, the vertices of lrs, and the ways to fail."""

import csv
import re
from fractions import Fraction

import numpy as np
import pytest
from limits import capped, without_sanitizers
from oracle_polytopes import independent, lrs_input, lrs_vertices, monomials
from scipy.spatial import ConvexHull
from support import ROOT, page_body, run, table

with (ROOT / "tests" / "reference" / "polytopes.tsv").open() as file:
    QUICK = [row for row in csv.DictReader(file, delimiter="\t") if int(row["vertices"]) < 5000]


def vertices(options, *more, **settings):
    return run("axioms", "vertices", *options.split(), *more, **settings)


def points(done):
    return [tuple(map(Fraction, line.split("\t"))) for line in done.stdout.splitlines()[1:]]


def counts(done):
    found = re.search(r"(\d+) vert\w+ (\d+) facets? rank (\d+)", done.stderr.replace(",", ""))
    return tuple(map(int, found.groups()))


@pytest.mark.parametrize("row", QUICK, ids=lambda row: "{axioms}-{degree}-{grid}".format(**row))
def test_the_published_counts(row):
    on_grid = f"--a6-on-grid={'grid' in row['confirmed_with']}"
    done = vertices("--axioms {axioms} --degree {degree} --grid {grid}".format(**row), on_grid)
    assert counts(done) == (int(row["vertices"]), int(row["inequalities"]), int(row["rank"]))
    assert len(set(done.stdout.splitlines()[1:])) == int(row["vertices"])


@pytest.mark.parametrize(("degree", "grid", "count"), [(2, 1, 1), (4, 3, 4)])
def test_two_published_rows_differ_under_exact_a6(degree, grid, count):
    assert counts(vertices(f"--degree {degree} --grid {grid}"))[0] == count


@pytest.mark.parametrize(
    ("last", "degree", "grid", "denominator", "weight"),
    [
        (4, 1, 1, "1", "1"),
        (4, 2, 1, "1", "1"),
        (4, 3, 7, "1", "1"),
        (5, 4, 6, "1", "1"),
        (6, 5, 4, "1", "1"),
        (4, 3, 3, "1+x+2*y", "1"),
        (5, 3, 5, "x+y", "1"),
        (5, 4, 4, "2+x", "1"),
        (6, 3, 6, "1+x+y-2*x*y", "1"),
        (4, 3, 4, "1000003+999983*x*x+65537*y", "1"),  # past 64 bits
        (5, 4, 3, "1", "1/2"),
        (6, 5, 3, "1", "0.5"),
        (5, 3, 2, "1", "3/4"),
    ],
)
def test_the_vertices_of_lrs(last, degree, grid, denominator, weight):
    options = f"--axioms A1-A{last} --degree {degree} --grid {grid} --denominator {denominator}"
    options += f" --a5-weight {weight}" * (last > 4)
    done = vertices(options)
    expected = lrs_vertices(lrs_input(monomials(degree), last, grid, denominator, Fraction(weight)))
    assert points(done) == expected
    assert counts(done)[2] == len(independent(expected))


@pytest.mark.parametrize("options", ["--axioms A1-A4 --degree 4 --grid 3", "--degree 5"])
def test_lrs_finds_the_same_from_our_input(options):
    assert lrs_vertices(vertices(options, "--output-format=ine").stdout) == points(
        vertices(options)
    )


@pytest.mark.parametrize(
    "formulas",
    [
        "x-y,(x-y)^3,(x-y)/(x+y)",
        "x,y,x*x,y*y,x/(y+1),y/(x+1),(x-y)/(x*y-2)",
        "x-y,(x-y)^3*(x+y),(x-y)^9*123456789123456789123456789,(x-y)^5/7",
        "(x-y)^3,(x-y)*(x+y-1),(x-y)^5,(x-y)^7",  # A4 forces the second coefficient to 0
    ],
)
def test_a_basis(formulas):
    done = vertices("--axioms A1-A5 --grid 4 --basis", formulas)
    expected = lrs_vertices(lrs_input(formulas.split(","), 5, 4))
    assert done.stdout.startswith("c1\tc2\tc3")
    assert points(done) == expected
    assert counts(done)[2] == len(independent(expected))
    repeated = [f"--basis={formula}" for formula in formulas.split(",")]
    assert vertices("--axioms A1-A5 --grid 4", *repeated).stdout == done.stdout


def test_the_output_and_the_reduced_basis():
    done = vertices("--axioms A1-A5 --degree 2 --grid 1")
    header, *rows = done.stdout.replace("\t", " ").splitlines()
    assert header == "c00 c10 c01 c20 c11 c02" and rows == ["0 1 -1 -1 0 1", "0 1 -1 1 0 -1"]
    assert done.stderr.endswith("  c10: u - v\ntermsift:   c20: u^2 - v^2\n")
    assert table("axioms", "vertices", "--grid", 2)[2]["c01"] == "-3/2"
    assert not vertices("--quiet").stderr


def test_threads_and_seeds_change_nothing():
    options = "--axioms A1-A4 --degree 4 --grid 4"
    runs = [vertices(options, "--threads", n, "--seed", n) for n in (1, 2, 7)]
    assert len({(done.stdout, done.stderr) for done in runs}) == 1
    assert counts(runs[0]) == (6820, 45, 9)


@pytest.mark.parametrize("last", [4, 5, 6])
def test_coarse_grids_are_unbounded(last):
    for degree, grid in [(3, 1), (4, 1), (4, 2), (5, 1), (5, 2), (5, 3), (8, 4)]:
        is_bounded = (last, degree, grid) == (6, 4, 2)
        options = f"--axioms A1-A{last} --degree {degree} --grid {grid}"
        done = vertices(options, status=0 if is_bounded else 2)
        assert is_bounded or ("is unbounded" in done.stderr and not done.stdout)
        assert is_bounded or done.stderr.endswith(f"--grid {degree - 1}\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--basis x*y", "is empty: no function of this basis meets A1-A6;"),
        ("--basis 2*(x-y)^3-(x-y)", "is empty: no function of this basis meets A1-A6 on this grid"),
        ("--a5-weight 0.5", "a smaller --grid"),
        ("--basis x-y,2*x-2*y", "combination of the others"),
        ("--basis x-y,sqrt(x)", "'sqrt(x)' is not rational"),
        ("--basis a-b", "not rational"),
        ("--basis x/0", "not rational"),
        ("--basis x-y,", "--basis: the formula, column 1"),
        ("--basis (x-y)^99", "past the limit"),
        ("--basis ((9^4000)^4000)^4000", "past the limit"),
        ("--basis x/(x-y)", "the denominator of 'x/(x-y)' is 0 or negative"),
        ("--basis " + ",".join(["x"] * 101), "at most 100"),
        ("--basis x-y --degree 3", "only one of them"),
        ("--denominator (3*x-1)^2", "cannot be proved positive"),
        ("--denominator 1-x+y", "0 only at (0, 0) and (1, 1)"),
        ("--denominator 0", "is 0 or negative"),
        ("--denominator 1/(1+x)", "takes a polynomial"),
        ("--a5-weight 2", "from 0 to 1"),
        ("--a5-weight 1/0", "from 0 to 1"),
        ("--a5-weight 0.5 --axioms A1-A4", "needs --axioms"),
        ("--a6-on-grid --axioms A1-A5", "needs --axioms A1-A6"),
        ("--output-format ine --report page.html", "--report needs the vertices"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals(options, message):
    done = vertices(options, status=2)
    assert message in done.stderr and not done.stdout


def test_ine_is_for_this_command_only(tmp_path):
    vertices("-o", tmp_path / "p.ine")
    assert (tmp_path / "p.ine").read_text() == vertices("--output-format ine").stdout
    assert vertices("--output-format ine --output-format tsv").stdout.startswith("c00\t")
    assert "not 'ine'" in run("methods", "--output-format", "ine", status=2).stderr


def test_it_stops_at_max_memory():
    done = vertices("--axioms A1-A4 --degree 7 --max-memory 4M", status=1)
    assert re.search(r"--max-memory allows: it had [\d,]+ vertices after \d+ of its", done.stderr)
    assert "--output-format ine" in done.stderr


@without_sanitizers
def test_it_stops_when_the_system_has_no_more_memory():
    options = "--axioms A1-A4 --degree 5 --denominator 1000003+999983*x+y/7 --threads 1"
    assert "the memory there is" in vertices(options, status=1, preexec_fn=capped(100)).stderr


def area_in_units(browser, chart):
    """Of the chart's outline. The numbers on the axes give the scale."""
    path = browser.first(f"{chart} .area").get_attribute("d")
    x, y = np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", path), float).T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    for side, axis in zip("xy", browser.all(f"{chart} .axis"), strict=True):
        a, *_, b = axis.find_elements("css selector", ".tick")
        place = "return arguments[0].transform.baseVal[0].matrix." + "ef"[side == "y"]
        pixels = browser.execute_script(place, a) - browser.execute_script(place, b)
        area *= abs((float(a.text) - float(b.text)) / pixels)
    return area


@pytest.mark.parametrize(("options", "count"), [("--grid 4", 6), ("--degree 4 --grid 3", 10)])
@pytest.mark.slow
def test_the_report_outlines_each_projection(tmp_path, browser, options, count):
    page = tmp_path / "page.html"
    rows = table("axioms", "vertices", "--axioms=A1-A4", *options.split(), "--report", page)
    assert f"<b>{len(rows):,} vertices</b>" in page_body(page) and page.stat().st_size < 1e6
    headings = browser.open(page).texts("#projections h3")
    assert len(headings) == count
    for number, heading in enumerate(headings, 1):
        points = [[float(Fraction(row[c])) for c in heading.split(" against ")] for row in rows]
        area = area_in_units(browser, f"#projections figure:nth-child({number})")
        assert area == pytest.approx(ConvexHull(points).volume, rel=0.005)
    up, across = headings[0].split(" against ")
    vertex, x, y = browser.point_at(browser.first("#projections .series circle")).splitlines()
    row = rows[int(vertex.split()[1]) - 1]
    shown = [float(line.split()[1]) for line in (x, y)]
    assert shown == pytest.approx([float(Fraction(row[c])) for c in (across, up)], rel=1e-4)


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("--degree 1", 0),
        ("--axioms A1-A4 --degree 2", 1),
        ("--basis 1e-300*(x-y),1e300*(x-y)^3,(x-y)^5", 1),
    ],
)
def test_reports_of_any_shape(tmp_path, browser, options, count):
    page = tmp_path / "page.html"
    vertices(options, "--report", page)
    assert len(browser.open(page, width=390).all("svg")) == count and browser.faults() == []
    assert not re.search(r"\b(nan|inf)\b", page_body(page))

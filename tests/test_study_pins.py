"""Our own figures in the Reuters study. `make reproduce` checks them all."""

import runpy
from types import SimpleNamespace

import pytest
from support import ROOT, run

study = SimpleNamespace(**runpy.run_path(ROOT / "scripts" / "reproduce.py"))

OF_EVERY_FAMILY = [
    "mu9",
    "mu12",
    "mu23",
    "abs-mu4",
    "pi23",
    "pi25",
    "greedy:mu16",
    "mean:e2",
    "leximin:e4",
    "pairs:phi:0.5",
    "pairs:phi-diff:0.5",
    "pairs:theta",
    "pairs:theta-diff",
    "pairs:rho",
    "pairs:rho-diff",
]


@pytest.mark.slow
def test_methods_of_every_family_have_their_pinned_figures(corpora):
    methods = [f"--method={method}" for method in OF_EVERY_FAMILY]
    done = run("compare", corpora / "reuters21578.tar.gz", "--protocol", "neu2012", *methods)
    rows = study.parse(done.stdout)
    assert len(rows) == 4 * len(methods)
    assert study.moved_figures(rows) == []


def swapped(rows, a, b):
    return [{**row, "method": {a: b, b: a}.get(row["method"], row["method"])} for row in rows]


def pinned_rows():
    """As the study's command prints them, without the figures that need resampling."""
    rows = study.reference(study.PINNED)
    return [
        {k: v for k, v in row.items() if k not in ("robustness", "noise_sigma_k")} for row in rows
    ]


def test_the_pins_catch_a_swap_that_the_published_tolerances_do_not():
    assert study.moved_figures(pinned_rows()) == []
    rows = swapped(pinned_rows(), "mu23", "pi23")
    assert all(f.is_within_tolerance for f in study.study_figures(rows) if f.should_reproduce)
    assert {figure.split()[0] for figure in study.moved_figures(rows)} == {"mu23", "pi23"}

import math
import os
import shutil
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pytest
from support import ROOT


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora. Users do not have it; CI must."""
    folder = Path(os.environ.get("TERMSIFT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no TERMSIFT_DATA folder")
    return folder


@pytest.fixture(scope="session")
def chromium():
    if not (shutil.which("chromedriver") and find_spec("selenium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium or Selenium")
    from browser import Browser

    with Browser() as started:
        yield started


@pytest.fixture
def browser(chromium):
    """The session's one Chromium. A script's error or a breach of the policy fails the test."""
    yield chromium
    assert chromium.errors() == []


def pytest_addoption(parser):
    parser.addoption(
        "--cases", type=int, help="run at most this many cases of each test, spread evenly"
    )


def pytest_collection_modifyitems(config, items):
    if most := config.getoption("cases"):
        tests = [list(cases) for _, cases in groupby(items, lambda item: item.function)]
        items[:] = [case for cases in tests for case in cases[:: math.ceil(len(cases) / most)]]
    for item in items:
        if "corpora" in item.fixturenames:
            item.add_marker(pytest.mark.corpora)
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.heavy)

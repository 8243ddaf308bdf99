import os

import pytest
from inputs import write_inputs
from support import BUILD, ROOT


@pytest.fixture(scope="session")
def released():
    """The folder of the released build. Its sources are in the folder above."""
    folder = ROOT / os.environ.get("TERMSIFT_RELEASED", "build/released/build")
    if not (folder / "termsift").exists():
        pytest.fail(f"{folder} has no released build; make test-released makes one")
    if folder.resolve() == BUILD.resolve():
        pytest.fail("the released build would be compared with itself")
    return folder


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    write_inputs(folder)
    return folder

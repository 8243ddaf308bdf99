"""One build of a clone gives every kind of installation. The clone is gone before any is used."""

import shutil

import pytest
from installing import output
from support import ROOT


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    clone = folder / "clone"
    output(ROOT / "scripts" / "snapshot.sh", folder / "origin")
    output("git", "clone", f"file://{folder}/origin", clone)

    output("make", "deb", cwd=clone)
    (package,) = clone.glob("build/termsift_*.deb")
    shutil.copy(package, folder / "termsift.deb")
    output("dpkg-deb", "--raw-extract", package, folder / "deb")

    output("make", "install", "PREFIX=/opt/term sift", f"DESTDIR={folder}/staged", cwd=clone)
    (folder / "staged/opt/term sift").rename(folder / "moved")
    output("cmake", "--install", "build", "--prefix", folder / "other", cwd=clone)

    shutil.rmtree(clone)
    return folder


@pytest.fixture(scope="session")
def usr(installed):
    """The prefix of the Debian package."""
    return installed / "deb" / "usr"

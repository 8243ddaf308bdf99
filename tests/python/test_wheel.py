"""A wheel of `make wheel`, as scripts/test-wheel.sh and scripts/test-old-debian.sh install it."""

import re
import subprocess
from importlib.metadata import distribution, files, version

import termsift

FILES = [file.locate() for file in files("termsift")]
# What the manylinux standard lets a wheel expect of any system.
SYSTEM = {"libc", "libm", "libdl", "libpthread", "libz", "libstdc++", "libgcc_s"}
BINARIES = [path for path in FILES if path.read_bytes().startswith(b"\x7fELF")]


def test_it_needs_no_glibc_after_2_28():
    assert "manylinux_2_28_x86_64" in distribution("termsift").read_text("WHEEL")
    minors = re.findall(rb"\0GLIBC_2\.(\d+)", b"".join(path.read_bytes() for path in BINARIES))
    assert max(map(int, minors)) <= 28


def test_the_extension_and_the_command_need_no_library_of_ours():
    assert {"termsift", "_native"} <= {path.name.split(".")[0] for path in BINARIES}
    for path in BINARIES:
        found = re.findall(
            r"(\S+?)\.so\S* => (\S+)", subprocess.check_output(["ldd", path], text=True)
        )
        assert {name for name, place in found if "termsift.libs" not in place} <= SYSTEM


def test_each_bundled_library_has_its_notice():
    bundled = {path.name.split("-")[0] for path in FILES if path.parent.name == "termsift.libs"}
    notices = {path.stem for path in FILES if path.parent.name == "bundled"}
    assert bundled and bundled | {"d3", "libarchive", "libicuuc", "libxxhash"} <= notices


def test_it_has_nothing_of_the_system_packages():
    names = {path.name for path in FILES}
    assert not names & {"termsift.h", "termsift.pc", "termsift.1", "_termsift", "libtermsift.so.0"}


def test_it_has_its_types_and_version():
    assert {"py.typed", "_native.pyi"} <= {path.name for path in FILES}
    assert version("termsift") == termsift.__version__

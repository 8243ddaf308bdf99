"""What the shared library exports is kept for good, so nothing may come or go by accident."""

import re
import subprocess

from support import BUILD, ROOT

PINNED = set((ROOT / "tests" / "golden" / "exported-symbols.txt").read_text().split())


def test_the_library_exports_the_pinned_symbols():
    command = ["nm", "--dynamic", "--defined-only", BUILD / "libtermsift.so.0"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert {line.split()[-1] for line in lines} == PINNED


def test_the_header_declares_them():
    header = (ROOT / "include" / "termsift.h").read_text()
    code = re.sub(r"/\*.*?\*/|typedef[^;]*;", "", header, flags=re.S)
    assert set(re.findall(r"\b(termsift_\w+)\(", code)) == PINNED

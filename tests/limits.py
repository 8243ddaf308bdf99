"""Caps on the command's memory and processor time."""

import resource

import pytest
from support import COMMAND

IS_SANITIZED = b"san_init" in COMMAND.read_bytes()
without_sanitizers = pytest.mark.skipif(IS_SANITIZED, reason="sanitizers map terabytes")


def capped(mebibytes):
    """For preexec_fn. The time is far more than any test needs: it only ends a runaway."""

    def apply():
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))

    return apply

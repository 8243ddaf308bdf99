"""Runs the tools that build and use an installation."""

import os
import re
import subprocess

# Neither the flags of the make that runs these tests, nor its BUILD, are meant for the clone.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("MAKEFLAGS", "BUILD", "CMAKE_FLAGS", "DESTDIR")
}


def output(*command, cwd=None, **variables):
    done = subprocess.run(
        command, cwd=cwd, env={**ENVIRONMENT, **variables}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def help_of(prefix, command):
    return output(prefix / "bin" / "termsift", *command.split(), "--help-all")


def parts_of(prefix, command):
    """The commands that --help-all lists; "" is termsift itself."""
    listed = re.search(r"^Commands:\n(.*?)\n\n", help_of(prefix, command), re.M | re.S)
    return re.findall(r"^  (\S+)", listed[1], re.M) if listed else []


def options_of(prefix, command):
    lines = re.findall(r"^  (-[\w-]+(?:, --\w+)?)", help_of(prefix, command), re.M)
    return {name for line in lines for name in line.split(", ")}


def commands_of(prefix):
    """Those that have options."""
    return [
        f"{command} {part}".strip()
        for command in parts_of(prefix, "")
        for part in parts_of(prefix, command) or [""]
    ]

"""Temporary files, for values that the library takes only from a file."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import weakref

_PREFIX = "termsift-given-"


class _Folder:
    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix=_PREFIX)
        weakref.finalize(self, _remove, self.path, os.getpid())


def _remove(path: str, owner: int) -> None:
    if os.getpid() == owner:  # and not a forked child
        shutil.rmtree(path, ignore_errors=True)


class _ScratchPath(bytes):
    folder: _Folder


def scratch_file(name: str, content: bytes) -> bytes:
    """The path of a new file, which lasts as long as that very object."""
    folder = _Folder()
    path = _ScratchPath(os.fsencode(os.path.join(folder.path, name)))
    path.folder = folder
    with open(path, "wb") as file:
        file.write(content)
    return path


def without_scratch_paths(message: str) -> str:
    """Calls such a file by the keyword that it is named after."""
    if _PREFIX not in message:
        return message
    folder = re.escape(os.path.join(tempfile.gettempdir(), _PREFIX))
    return re.sub(rf"(?:the hierarchy )?{folder}\w+/(\w+)(\.csv)?(, line \d+)?", r"\1=", message)

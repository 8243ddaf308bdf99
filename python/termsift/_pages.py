"""The page of --report for a result, made only when a notebook asks for it.

The job runs again for that, so whatever it read must still be as it was.
"""

from __future__ import annotations

import html
import os
import stat
import sys
import tempfile
import time
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ._errors import TermsiftError, silence
from ._options import file_options

if TYPE_CHECKING:
    from ._native import Column, Settings, Table

_OUTPUTS = (b"report", b"errors")
_MOST_DOCUMENTS_HELD = 10_000
_holders: weakref.WeakSet[Page] = weakref.WeakSet()


class NoPage(Exception):
    """Its message says why, to someone who sees the rows instead."""


class PagedTable(tuple["list[Column]", str, "dict[str, list[Column]]"]):
    """A table of the extension, with the means to make its page."""

    page: Page


def run_with_page(
    job: Callable[[Settings], Table],
    command: str,
    settings: Settings,
    paths: Iterable[bytes] = (),
    held: int = 0,
) -> Table:
    """Runs a job that has its data already: `paths`, and `held` documents in memory."""
    if b"report" not in file_options(command):
        return job(settings)
    page = Page(job, command, settings, paths, held)
    if b"report" not in dict(settings):  # the library would warn that a title has no page
        settings = [each for each in settings if each[0] != b"title"]
    table = PagedTable(job(settings))
    page.digest = _digest_of(table)
    table.page = page
    return table


class Page:
    """All that it takes to run a job again, and the state of its files before the first run."""

    def __init__(
        self,
        job: Callable[[Settings], Table],
        command: str,
        settings: Settings,
        paths: Iterable[bytes],
        held: int,
    ) -> None:
        self._job: Callable[[Settings], Table] | None = job
        self._settings = [each for each in settings if each[0] != b"output"]
        if command == "compare" and b"report" not in dict(settings):
            self._settings.insert(0, (b"robustness", b"false"))  # a report would turn it on
        inputs = file_options(command).difference(_OUTPUTS)
        files = [*paths, *(value for name, value in settings if name in inputs)]
        self._files = {path: _state_of(path) for path in files}
        self._start = time.time_ns()
        self._html = ""
        self.digest = 0  # of the first run's table
        self.held = held
        if held:
            _holders.add(self)

    def release(self) -> None:
        self._job, self.held = None, 0

    def framed(self) -> str:
        """An iframe with the page, if the job still gives the same table."""
        if not self._html:
            self._html = self._make()
            self.release()
        # Without a base of its own, a link within the page would load the notebook into the frame.
        page = self._html.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            '<iframe sandbox="allow-scripts" title="termsift\'s report" '
            'style="width:100%;height:720px;border:1px solid #ccc;background:#fff;resize:vertical" '
            f'srcdoc="{html.escape(page)}"></iframe>'
        )

    def _make(self) -> str:
        job = self._job
        if job is None:
            raise NoPage("its documents are no longer held")
        if not all(map(self._is_unchanged, self._files)):
            raise NoPage("an input has changed since, or cannot be read twice")
        with tempfile.TemporaryDirectory() as folder, silence():
            outputs = [(b"report", os.fsencode(Path(folder, "page.html")))]
            if b"errors" in dict(self._settings):
                outputs.append((b"errors", os.fsencode(Path(folder, "errors.csv"))))
            try:
                again = job(self._settings + outputs)
            except TermsiftError as error:
                raise NoPage(str(error)) from error
            if _digest_of(again) != self.digest:
                raise NoPage("the data has changed since")
            return Path(folder, "page.html").read_text("utf-8")

    def _is_unchanged(self, path: bytes) -> bool:
        state = _state_of(path)
        if path == b"-" or state != self._files[path]:
            return False
        if state is None or stat.S_ISREG(state[0]):  # None is a name such as stopwords="english"
            return True
        inside = (
            _state_of(os.path.join(folder, name))
            for folder, folders, files in os.walk(path)
            for name in folders + files
        )
        return stat.S_ISDIR(state[0]) and all(each[-1] <= self._start for each in inside if each)


def limit_held_documents() -> None:
    """Call it before copying new documents. A script that collects results must not collect their
    corpora too; a notebook may show any result later."""
    pages = [] if "ipykernel" in sys.modules else list(_holders)
    if sum(page.held for page in pages) > _MOST_DOCUMENTS_HELD:
        for page in pages:
            page.release()


def _digest_of(table: Table) -> int:
    return hash(
        tuple(cells if isinstance(cells, bytes) else tuple(cells) for *_, cells in table[0])
    )


def _state_of(path: bytes) -> tuple[int, int, int, int] | None:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_mode, found.st_ino, found.st_size, found.st_ctime_ns

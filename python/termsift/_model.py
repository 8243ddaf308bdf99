"""A trained model of the library."""

from __future__ import annotations

from typing import Any

from . import _native
from ._result import cells_of


class Model:
    """A model's handle and metadata. It pickles as the bytes of its model file."""

    def __init__(self, handle: _native.Model) -> None:
        self.linear: tuple[Any, Any] | None = None  # coef_ and intercept_, once they are asked for
        self.handle = handle
        _, _, parts = _native.inspect(handle, [(b"top", b"1"), (b"quiet", b"true")])
        self.class_names: list[str] = cells_of(parts["classes"])["class"]
        self.facts = _only_row(parts["model"])
        self.settings = _only_row(parts["settings"])
        self.has_hierarchy = bool(self.settings.keys() & {"level-separator", "hierarchy-classes"})

    @property
    def text_columns(self) -> list[str]:
        return cells_of(_native.model_notes(self.handle)[2]["text_columns"])["name"]

    def __getstate__(self) -> bytes:
        return _native.model_to_bytes(self.handle, [])

    def __setstate__(self, content: bytes) -> None:
        Model.__init__(self, _native.model_from_bytes(content, []))


def _only_row(columns: list[_native.Column]) -> dict[str, Any]:
    """A setting that is a whole number comes as a float."""
    row = {name: cells[0] for name, cells in cells_of(columns).items()}
    return row | {k: int(v) for k, v in row.items() if isinstance(v, float) and v.is_integer()}

from collections.abc import Callable
from typing import Any, NewType

from typing_extensions import Buffer, TypeAlias

Data = NewType("Data", object)
Model = NewType("Model", object)

# Options, as (name, value).
Settings: TypeAlias = list[tuple[bytes, bytes]]
# The distinct sets of labels, and the 32-bit number of each document's set.
Labelling: TypeAlias = tuple[tuple[tuple[bytes, ...], ...], Buffer]
# The name, the termsift_type, and the cells: a list of str, or the bytes of doubles.
Column: TypeAlias = tuple[str, int, Any]
# The columns, the summary, and the parts.
Table: TypeAlias = tuple[list[Column], str, dict[str, list[Column]]]

version: str

def new_data() -> Data: ...
def add_path(data: Data, path: bytes, /) -> None: ...
def add_texts(
    data: Data, texts: list[Any], labels: Labelling | None, convert: Callable[[Any], bytes], /
) -> None:
    """`convert` gets whatever is not a str."""

def add_arrow(data: Data, exported: object, labels: Labelling | None, /) -> bool:
    """Takes the result of __arrow_c_array__ or __arrow_c_stream__. False if it is not text."""

def select(data: Data, settings: Settings, /) -> Table: ...
def compare(data: Data, settings: Settings, /) -> Table: ...
def list_options(command: str, /) -> Table: ...
def list_methods() -> Table: ...

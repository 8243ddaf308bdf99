"""What a TextClassifier adds to its model's file, and what it takes from any model's."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._classes import Classes
from ._errors import silence, warn
from ._model import Model
from ._notes import UNREADABLE, from_note, to_note
from ._result import cells_of

_PARAMETERS, _LABELS = "python.parameters", "python.labels"


@dataclass
class Saved:
    """All of a fitted classifier but the library's model."""

    parameters: dict[str, Any]
    classes: Classes


def notes_of(saved: Saved, is_multi_label: bool) -> dict[str, str]:
    notes = {_PARAMETERS: to_note(saved.parameters)}
    if not saved.classes.follows_from_names(is_multi_label):
        notes[_LABELS] = to_note(saved.classes.state())
    return notes


def with_notes(model: Model, saved: Saved) -> _native.Model:
    """The notes of other programs stay."""
    cells = cells_of(_native.model_notes(model.handle)[0])
    pairs = zip(cells["name"], cells["value"])
    notes = {name: value for name, value in pairs if not name.startswith("python.")}
    notes |= notes_of(saved, bool(model.facts["multi_label"]))
    joined = "\0".join([*notes, *notes.values(), ""])
    return _native.model_with_notes(model.handle, joined.encode())


def size_without_notes(max_size: Any, saved: Saved) -> Any:
    """What is left of max_size for the library's model. A wrong size is left to the library."""
    found = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) *(?:([KMGT])(?:i?B)?|B)?", str(max_size))
    if not found:
        return max_size
    size = float(found[1]) * 1024 ** " KMGT".index(found[2] or " ")
    with silence():  # saving gives the warnings
        notes = notes_of(saved, False)
    framing = 32 + 8 * len(notes)  # and a later allow_no_label=True
    room = sum(map(len, [*notes, *notes.values()])) + framing
    return max(int(size) - room, 1) if size >= 1 else max_size


def saved_in(model: Model, keywords: Collection[str]) -> Saved:
    """`keywords` are the parameters that exist. A model of the command has no notes of ours."""
    columns, _, parts = _native.model_notes(model.handle)
    cells, edges = cells_of(columns), cells_of(parts["hierarchy"])
    notes = dict(zip(cells["name"], cells["value"]))
    lists = {
        "stopwords": cells_of(parts["stopwords"])["word"] or None,
        "hierarchy": {c: p or None for c, p in zip(edges["child"], edges["parent"])} or None,
    }
    by_names = Classes.of_names(model.class_names, bool(model.facts["multi_label"]))
    saved = Saved(_recorded_parameters(model, keywords) | lists, by_names)
    try:
        if _PARAMETERS in notes:
            saved.parameters = lists | _known(from_note(notes[_PARAMETERS]), keywords)
        if _LABELS in notes:
            classes = Classes.of_state(from_note(notes[_LABELS]))
            if lacking := set(model.class_names) - classes.places.keys():
                raise ValueError(f"they lack the class {min(lacking)!r}")
            saved.classes = classes
    except UNREADABLE as error:
        warn(f"the model's notes for Python do not fit it ({error}), so its labels are strings")
    return saved


def _known(parameters: Mapping[str, Any], keywords: Collection[str]) -> dict[str, Any]:
    if unknown := parameters.keys() - set(keywords):
        warn(f"the model was saved with the parameter {min(unknown)}, which this termsift lacks")
    return {name: value for name, value in parameters.items() if name in keywords}


def _recorded_parameters(model: Model, keywords: Collection[str]) -> dict[str, Any]:
    """The options that training used, whether they were given or it chose them."""
    parameters = {"classifier": model.facts["classifier"]}
    keyword_of = {name.rstrip("_").replace("_", "-"): name for name in keywords}
    for option, value in model.settings.items():
        if option in ("reject-label", "level-separator"):  # which may be any text
            parameters[keyword_of[option]] = value
        elif option in keyword_of and option != "word-vectors" and value != "none":
            parameters[keyword_of[option]] = value == "true" or value
    return parameters

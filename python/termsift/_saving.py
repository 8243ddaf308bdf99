"""What a TextClassifier adds to its model's file, and what it takes from any model's.

The note python.parameters has those that are not at their defaults. python.labels has the labels in
the order of classes_, with their form and type; without it they are the classes' names. If
python.checksum no longer fits the model, that was edited, and overrules both.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._classes import Classes
from ._errors import silence, warn
from ._frames import names_in
from ._labels import class_name
from ._model import Model
from ._notes import UNREADABLE, from_note, to_note
from ._result import cells_of

_PARAMETERS, _LABELS, _CHECKSUM = "python.parameters", "python.labels", "python.checksum"
_UNRECORDED = ("label", "class_weight", "max_size", "word_vectors")
_CHOOSING_STEMS = ("svm", "extreme-svm", "logistic")


@dataclass
class Saved:
    """All of a fitted classifier but the library's model."""

    parameters: dict[str, Any]
    classes: Classes


def notes_of(saved: Saved, is_multi_label: bool, checksum: str) -> dict[str, str]:
    notes = {_PARAMETERS: to_note(saved.parameters), _CHECKSUM: checksum}
    if not saved.classes.follows_from_names(is_multi_label):
        notes[_LABELS] = to_note(saved.classes.state())
    return notes


def with_notes(model: Model, saved: Saved) -> _native.Model:
    """The notes of other programs stay."""
    columns, _, parts = _native.model_notes(model.handle)
    cells = cells_of(columns)
    pairs = zip(cells["name"], cells["value"])
    notes = {name: value for name, value in pairs if not name.startswith("python.")}
    notes |= notes_of(saved, bool(model.facts["multi_label"]), _checksum(model, parts))
    joined = "\0".join([*notes, *notes.values(), ""])
    return _native.model_with_notes(model.handle, joined.encode())


def size_without_notes(max_size: Any, saved: Saved) -> Any:
    """What is left of max_size for the library's model. A wrong size is left to the library."""
    found = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) *(?:([KMGT])(?:i?B)?|B)?", str(max_size))
    if not found:
        return max_size
    size = float(found[1]) * 1024 ** " KMGT".index(found[2] or " ")
    with silence():  # saving gives the warnings
        notes = notes_of(saved, False, "0" * 8)
    framing = 32 + 8 * len(notes)  # and a later allow_no_label=True
    room = sum(map(len, [*notes, *notes.values()])) + framing
    return max(int(size) - room, 1) if size >= 1 else max_size


def saved_in(model: Model, keywords: Collection[str]) -> Saved:
    """`keywords` are the parameters that exist. A model of the command has no notes of ours."""
    columns, _, parts = _native.model_notes(model.handle)
    cells, lists = cells_of(columns), _lists(parts)
    notes = dict(zip(cells["name"], cells["value"]))
    recorded = _recorded_parameters(model, keywords) | lists
    if cells_of(parts["stems"])["stem"]:
        recorded = _with_open_terms(recorded)
    is_multi_label = bool(model.facts["multi_label"])
    saved = Saved(recorded, Classes.of_names(model.class_names, is_multi_label))
    is_edited = _CHECKSUM in notes and notes[_CHECKSUM] != _checksum(model, parts)
    try:
        if _PARAMETERS in notes:
            noted = _known(from_note(notes[_PARAMETERS]), keywords)
            saved.parameters = recorded | _still_true(noted, model) if is_edited else lists | noted
        if _LABELS in notes:
            classes = Classes.of_state(from_note(notes[_LABELS]))
            if is_edited:
                names = {*model.class_names, model.settings.get("reject-label", "")} - {""}
                classes = classes.with_only(names, is_multi_label)
            if lacking := set(model.class_names) - classes.places.keys():
                raise ValueError(f"they lack the class {min(lacking)!r}")
            saved.classes = classes
    except UNREADABLE as error:
        warn(f"the model's notes for Python do not fit it ({error}), so its labels are strings")
    return saved


def _lists(parts: Mapping[str, list[_native.Column]]) -> dict[str, Any]:
    edges = cells_of(parts["hierarchy"])
    return {
        "stopwords": cells_of(parts["stopwords"])["word"] or None,
        "hierarchy": {c: p or None for c, p in zip(edges["child"], edges["parent"])} or None,
    }


def _checksum(model: Model, parts: Mapping[str, list[_native.Column]]) -> str:
    """Of all that the notes repeat, since a person may edit the model as JSON and leave them."""
    facts = model.facts["classifier"], model.facts["multi_label"], sorted(model.class_names)
    columns = cells_of(parts["text_columns"])["name"] or ["text"]  # as version 1 is saved
    repeated = facts, model.settings, _lists(parts), columns
    return f"{zlib.crc32(json.dumps(repeated, sort_keys=True).encode()):08x}"


def _still_true(noted: Mapping[str, Any], model: Model) -> dict[str, Any]:
    """The noted parameters that an edited model does not overrule."""
    kept = {name: noted[name] for name in _UNRECORDED if name in noted}
    if (text := noted.get("text")) is not None:
        columns = model.text_columns
        kept["text"] = text if names_in(text, columns) == columns else columns
    if class_name(noted.get("reject_label")) == model.settings.get("reject-label"):
        kept["reject_label"] = noted["reject_label"]
    if "allow_no_label" in noted and model.facts["multi_label"]:
        kept["allow_no_label"] = noted["allow_no_label"]
    return kept


def _with_open_terms(recorded: dict[str, Any]) -> dict[str, Any]:
    """Leaves chosen stems for training to choose again, if it will. Stems that are asked for give
    other folds, and are not shown as words."""
    usual = {"tokenizer": "words", "min_length": 1, "ngrams": 1, "weighting": "ltc"}
    usual |= dict.fromkeys(["char_ngrams", "stopwords", "min_df", "max_df"])
    is_usual = all(recorded.get(name) == value for name, value in usual.items())
    if is_usual and "k" in recorded and recorded["classifier"] in _CHOOSING_STEMS:
        return {name: value for name, value in recorded.items() if name not in {"stem", *usual}}
    return recorded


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

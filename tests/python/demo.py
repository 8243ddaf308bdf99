"""The bundled corpus, as columns."""

import csv

from model_format import file_of, sections_of
from support import DEMO

with open(DEMO, newline="", encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
TEXTS = [row["text"] for row in ROWS]
LABELS = [row["label"] for row in ROWS]

# Several labels for some documents, and none for others.
TAGS = [
    [label] * (label != "bug") + ["polite"] * ("please" in text.lower())
    for label, text in zip(LABELS, TEXTS)
]


def as_dicts(result):
    return [{column: row[column] for column in result.columns} for row in result]


def flags(options):
    """Keyword arguments, as the command takes them."""
    words = []
    for keyword, value in options.items():
        name = "-k" if keyword == "k" else "--" + keyword.rstrip("_").replace("_", "-")
        for each in value if isinstance(value, list) else [value]:
            words += [name] if each is True else [name, each]
    return words


def without_notes(path):
    """The bytes of a model file, less what Python adds to the command's."""
    return file_of([section for section in sections_of(path.read_bytes()) if section[0] != b"meta"])

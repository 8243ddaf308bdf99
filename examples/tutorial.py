"""Makes the files of docs/guides/no-labels.md, and plays the person who fills in its sheets.

tutorial.py start        writes messages.csv, without labels, and test.csv
tutorial.py fill SHEET   fills in the sheet's labels from the corpus
"""

import csv
import sys
from pathlib import Path


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write(path, columns, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


corpus = read(Path(__file__).with_name("support-messages.csv"))
if sys.argv[1:] == ["start"]:
    write("messages.csv", ["id", "text"], corpus[:-150])
    write("test.csv", ["id", "label", "text"], corpus[-150:])
elif len(sys.argv) == 3 and sys.argv[1] == "fill":
    labels = {row["id"]: row["label"] for row in corpus}
    sheet = [{**row, "label": labels[row["document"]]} for row in read(sys.argv[2])]
    write(sys.argv[2], ["document", "label", "text"], sheet)
else:
    sys.exit(__doc__)

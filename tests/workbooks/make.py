"""Writes the files of this folder. It needs LibreOffice, openpyxl and msoffcrypto-tool."""

import datetime
import subprocess
import tempfile
from pathlib import Path

import openpyxl
from msoffcrypto.format.ooxml import OOXMLFile

HERE = Path(__file__).parent

book = openpyxl.Workbook()
book.properties.creator = None
book.active.title = "Reviews"
for row in [
    ["label", "text", "value"],
    ["a", '="xx"&" yy"', datetime.datetime(2024, 1, 31, 18, 5)],
    [None, "xx café", "=0.1+0.2"],
    ['=LOWER("B")', "yy\nzz", "=1<2"],
    ["=NA()", "qq", 1],
]:
    book.active.append(row)
book.active.merge_cells("A2:A3")
book.create_sheet("Empty")

with tempfile.TemporaryDirectory() as folder:
    book.save(source := Path(folder, "libreoffice.xlsx"))
    for kind in ("xlsx", "xls", "ods"):
        convert = ["soffice", f"-env:UserInstallation=file://{folder}", "--convert-to", kind]
        subprocess.run([*convert, "--outdir", HERE, source], check=True)
with open(HERE / "libreoffice.xlsx", "rb") as plain, open(HERE / "password.xlsx", "wb") as out:
    OOXMLFile(plain).encrypt("secret", out)

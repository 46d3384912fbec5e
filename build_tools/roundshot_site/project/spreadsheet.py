"""Reads a CSV file however a spreadsheet saved it."""

import codecs
import csv
from collections.abc import Callable, Sequence
from io import StringIO

from roundshot_site.errors import BuildError

LARGEST_FILE = 1_000_000
_DELIMITERS = ",;\t|"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

Row = tuple[int, list[str]]


def read_rows(content: bytes, name: str, is_header: Callable[[Sequence[str]], bool]) -> list[Row]:
    """The header and each row below it that is not blank, numbered as a spreadsheet shows them.

    Empty if there is no header. The delimiter is whichever one makes a header of some row.
    """
    text = _decoded(content, name)
    for delimiter in _DELIMITERS:
        rows: list[Row] = []
        reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=False)
        try:
            for number, raw in enumerate(reader, 1):
                cells = [_tidied(cell) for cell in raw]
                if any(cells) and (rows or is_header(cells)):
                    rows.append((number, cells))
        except csv.Error as error:
            raise BuildError(f"{name}, row {reader.line_num}: {error}. Check its quotation marks.") from error
        if rows:
            return rows
    return []


def _decoded(content: bytes, name: str) -> str:
    if len(content) > LARGEST_FILE:
        raise BuildError(f"{name} is over the limit of {LARGEST_FILE // 1000} kB. Keep only the targets in it.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BuildError(f"{name} is a workbook, not a CSV file. In the spreadsheet, choose Save As and then CSV.")
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            # An old DOS program ends a file with Ctrl-Z.
            return content.decode(encoding).replace("\ufeff", "").rstrip("\x1a")
        except UnicodeDecodeError:
            continue
    raise BuildError(f"{name} is in an encoding that cannot be told for sure. Save it again as 'CSV UTF-8'.")


def _tidied(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").split())

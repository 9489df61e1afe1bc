"""Small tables, typed or saved by a spreadsheet."""

import csv
from pathlib import Path

from diens.errors import InputError
from diens.formats.text import read_text

_DELIMITERS = "\t;,"  # A tie goes to the one that is least likely to be part of a cell.
_EXCEL_HINTS = {f"sep={delimiter}" for delimiter in _DELIMITERS}


def read_rows(path: str | Path) -> list[tuple[int, list[str]]]:
    """The line number and stripped cells of each row that is neither blank nor a `#` comment."""
    lines = [
        "" if line.lstrip().startswith("#") or line in _EXCEL_HINTS else line + "\n"
        for line in read_text(path).split("\n")
    ]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in lines))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith("#"):
                rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot read this row; check its quotes: {error}", path, number) from None
    # Spreadsheets also save empty columns to the right of the table.
    width = max((i + 1 for _, cells in rows for i, cell in enumerate(cells) if cell), default=0)
    return [(number, cells[:width]) for number, cells in rows]

"""The tables under `resources/<language>/`."""

from collections.abc import Collection, Iterator, Mapping

from diens.errors import InputError
from diens.files import RESOURCES
from diens.formats.delimited import read_rows


def read_table(
    language: str, name: str, columns: Mapping[str, Collection[str] | None]
) -> Iterator[list[str]]:
    """The rows below the header; the first column is a key.

    Args:
        columns: Each column's name, with the values that it allows, or None for any one word.
    """
    path = RESOURCES / language / f"{name}.csv"
    rows = read_rows(path)
    if not rows or list(rows[0][1]) != list(columns):
        raise InputError(f"the header must be {','.join(columns)}", path, 1)
    keys = set()
    for line, cells in rows[1:]:
        if len(cells) != len(columns) or any(cell.split() != [cell] for cell in cells):
            raise InputError(f"expected {len(columns)} cells of one word each", path, line)
        for cell, (column, allowed) in zip(cells, columns.items(), strict=True):
            if allowed is not None and cell not in allowed:
                raise InputError(f"{column} is {cell!r}; use {', '.join(allowed)}", path, line)
        if cells[0] in keys:
            raise InputError(f"{cells[0]!r} is listed twice", path, line)
        keys.add(cells[0])
        yield list(cells)

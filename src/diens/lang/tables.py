"""A pack's tables."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import yaml

from diens.core.spelling import fold, is_placeholder, spelt
from diens.document import Role
from diens.errors import InputError
from diens.formats.delimited import read_rows


@dataclass(frozen=True)
class Shape:
    """The values of a column that are too many to list."""

    pattern: str
    example: str

    def __contains__(self, cell: str) -> bool:
        return bool(re.fullmatch(self.pattern, cell))


def read_lists(path: Path) -> SimpleNamespace:
    """The lists of a bundled grammar. A text is a set of words; a sequence is one pattern."""

    def parsed(value: Any) -> Any:
        if isinstance(value, list):
            return re.compile("|".join(value))
        return frozenset(value.split()) if isinstance(value, str) else value

    given = yaml.load(path.read_bytes(), yaml.BaseLoader)
    return SimpleNamespace(**{key: parsed(value) for key, value in given.items()})


def by_form(forms: Mapping[str, str]) -> dict[str, Role]:
    """From each role's forms to each form's role."""
    return {form: Role(role) for role, own in forms.items() for form in own.split()}


def read_words(path: Path, column: str = "word") -> list[str]:
    return [fold(word) for [word] in read_table(path, {column: None})]


def read_table(
    path: Path,
    columns: Mapping[str, Collection[str] | Shape | None],
    *,
    optional: Collection[str] = (),
    has_key: bool = True,
) -> Iterator[list[str]]:
    """These columns of the rows below the header.

    Args:
        columns: Each column's name, with the values that it allows, or None for any one word.
        optional: Those that may be absent, or have empty cells.
        has_key: Whether no two rows may agree in the first column.
    """
    needed = [column for column in columns if column not in optional]
    rows = [(line, list(map(_in_lower_case, cells))) for line, cells in read_rows(path)]
    # Any title stands above the header.
    named = ({*cells} & {*columns} for _, cells in rows)
    header = next((at for at, own in enumerate(named) if own and own >= {*needed}), None)
    if header is None:
        raise InputError(f"the header must be {','.join(needed or columns)}", path, 1)
    for line, cells in rows[:header]:
        if 1 < len(needed) <= len(cells) <= len(columns) and all(cells[: len(needed)]):
            raise InputError("this row stands above the header", path, line)
    keys, names = set(), rows[header][1]
    for line, row in rows[header + 1 :]:
        cells = [dict(zip(names, row, strict=False)).get(column, "") for column in columns]
        expected = f"expected {len(set(names).intersection(columns))} cells of one word each"
        if any(row[len(names) :]) or any(len(cell.split()) > 1 for cell in cells):
            raise InputError(expected, path, line)
        if empty := [
            at for at, cell in zip(columns, cells, strict=True) if at in needed and not cell
        ]:
            raise InputError(f"{expected}; {empty[0]} is empty", path, line)
        for cell, (column, allowed) in zip(cells, columns.items(), strict=True):
            if cell and allowed is not None and cell not in allowed:
                use = allowed.example if isinstance(allowed, Shape) else ", ".join(allowed)
                raise InputError(f"{column} is {cell!r}; use {use}", path, line)
        if has_key and cells[0] in keys:
            raise InputError(f"{cells[0]!r} is listed twice", path, line)
        keys.add(cells[0])
        yield cells


def _in_lower_case(cell: str) -> str:
    """A word takes its capitals from the text, not from a spreadsheet's autocorrection."""
    return cell if is_placeholder(cell) else spelt(cell)

"""A table of people, with their pronouns and names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from diens.core.spelling import fold
from diens.errors import InputError
from diens.formats.delimited import read_rows
from diens.lang import Language
from diens.people.declared import Declarations, Declared, checked_name

_COLUMNS = {
    "name": "name", "naam": "name",
    "pronouns": "pronouns", "voornaamwoorden": "pronouns",
    "other_names": "other_names", "andere_namen": "other_names",
    "former_names": "former_names", "vorige_namen": "former_names",
}  # fmt: skip


@dataclass(frozen=True)
class Listed:
    """Someone to check. Unlike a person who is given by name alone, they need be in no text.

    Attributes:
        pronouns: As `they/them` or `she/they`; or `name`, for their name and no pronouns.
        other_names: That they go by too, as *Liz* for *Elizabeth*.
        former_names: That are to be reported.
    """

    name: str
    pronouns: str
    other_names: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()


def declarations(people: Declared | Sequence[Listed | str], language: Language) -> Declarations:
    if isinstance(people, str | Mapping):
        return Declarations.of(people, language, needs_both=True)
    listed = [each for each in people if isinstance(each, Listed)]
    given = [each if isinstance(each, str) else f"{each.name}={each.pronouns}" for each in people]
    return replace(
        Declarations.of(given, language, needs_both=True),
        others={checked_name(each.name): each.other_names for each in listed},
        former={checked_name(each.name): each.former_names for each in listed},
    )


def read_people(path: Path) -> Iterator[tuple[int, Listed]]:
    """With each one's line. Further columns are passed over, and so is a row without pronouns."""
    rows = read_rows(path)
    named = ([_COLUMNS.get(re.sub(r"[ -]", "_", fold(c)), c) for c in cells] for _, cells in rows)
    headers = ((at, own) for at, own in enumerate(named) if {"name", "pronouns"} <= {*own})
    at, header = next(headers, (0, []))
    if not header:
        raise InputError("expected a header with the columns name and pronouns", path, 1)
    seen = set()
    for line, cells in rows[at + 1 :]:
        row = dict(zip(header, cells, strict=False))
        try:
            if any(cells[len(header) :]):
                raise InputError("this row has more cells than the header")
            if row.get("pronouns"):
                others, former = (
                    tuple(
                        map(checked_name, filter(str.strip, re.split("[;,|\n]", row.get(key, ""))))
                    )
                    for key in ("other_names", "former_names")
                )
                person = Listed(checked_name(row.get("name", "")), row["pronouns"], others, former)
                if fold(person.name) in seen:
                    raise InputError(f"{person.name} is listed twice")
                seen.add(fold(person.name))
                yield line, person
        except InputError as error:
            raise InputError(error.cause, path, line) from error
    if not seen:
        raise InputError("lists nobody with pronouns", path)

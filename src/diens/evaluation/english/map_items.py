"""Read MAP: a text, two names, a pronoun, the answer, and what people answered."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from diens.document import Document, Span
from diens.errors import InputError
from diens.evaluation.english import LANGUAGE
from diens.formats.text import read_text
from diens.text.tokens import TokenisedText, tokenise

COLUMNS = [
    "id",
    "full-text",
    "A",
    "A-offset",
    "B",
    "B-offset",
    "Pronoun",
    "Pronoun-offset",
    "Answer",
]
ANSWERS = ("A", "either", "B", "neither")
JUDGEMENTS = ("A", "A", "either", "B", "B", "neither")
_ABLATIONS = {"pro": "¬Pro", "ent": "¬Name", "lex": "¬Sem", "addr": "¬Addr"}


@dataclass(frozen=True)
class Item:
    """`spans` are those of A, B and the pronoun; None if one of them is not in the text."""

    document: Document
    condition: str
    spans: tuple[Span, Span, Span] | None
    repaired: bool
    answer: str
    judgements: tuple[int, ...]  # in JUDGEMENTS


def read_items(path: Path) -> list[Item]:
    items: dict[str, Item] = {}
    for line, cells in _rows(path):
        try:
            item = _item(cells)
        except ValueError as error:
            raise InputError(str(error), path, line) from error
        if items.setdefault(cells[0], item) is not item:
            raise InputError(f"the id '{cells[0]}' is used twice", path, line)
    if not items:
        raise InputError("has no items", path)
    return list(items.values())


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The cells of `COLUMNS`, then the judgements. Offsets count the text's spaces."""
    text, line = read_text(path), 1
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        header = [cell.strip().lower() for cell in next(reader, [])]
        if missing := [name for name in COLUMNS if name.lower() not in header]:
            raise InputError(f"the header lacks the column {missing[0]}", path, line)
        needed = [header.index(name.lower()) for name in COLUMNS]
        people = [at for at, name in enumerate(header) if name.startswith("human")]
        line = reader.line_num + 1
        for cells in reader:
            if any(map(str.strip, cells)):
                if len(cells) <= max(needed):
                    cause = f"expected at least {max(needed) + 1} cells, found {len(cells)}"
                    raise InputError(cause, path, line)
                own = [cells[at] for at in (*needed, *people) if at < len(cells)]
                yield line, [cell if at == 1 else cell.strip() for at, cell in enumerate(own)]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot read this row: {error}", path, line) from error


def _item(cells: list[str]) -> Item:
    ablations = cells[0].split("+")[1:]
    if unknown := set(ablations) - _ABLATIONS.keys():
        raise ValueError(f"unknown condition '{min(unknown)}'; use {', '.join(_ABLATIONS)}")
    text = tokenise(cells[1].replace("\xa0", " "), cells[0], language=LANGUAGE)
    places = [
        (cells[n].replace("\xa0", " "), _number(cells[n + 1], COLUMNS[n + 1], len(cells[1])))
        for n in (2, 4, 6)
    ]
    a, b, pronoun = (_span(text, *place) for place in places)
    return Item(
        text.document,
        " ".join(name for key, name in _ABLATIONS.items() if key in ablations) or "original",
        (a, b, pronoun) if a and b and pronoun else None,
        any(not text.text.startswith(*place) for place in places),
        ANSWERS[_number(cells[8], "Answer", len(ANSWERS))],
        tuple(_number(cell, "a judgement", len(JUDGEMENTS)) for cell in cells[9:] if cell.strip()),
    )


def _number(cell: str, name: str, limit: int) -> int:
    if not cell.strip().isdecimal() or int(cell) >= limit:
        raise ValueError(f"{name} is {cell!r}; expected a whole number below {limit}")
    return int(cell)


def _span(text: TokenisedText, words: str, offset: int) -> Span | None:
    """At the offset; else the nearest place with these words; else as much as is left of them."""
    starts = [
        found.start() for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text.text)
    ]
    first, *rest = words.split() or [""]
    if not any(map(str.isalnum, first)):
        return None
    if text.text.startswith(words, offset):
        start, end = offset, offset + len(words)
    elif starts:
        start = min(starts, key=lambda each: abs(each - offset))
        end = start + len(words)
    elif left := re.match(rf"{re.escape(first)}(?: [A-Z]\w*){{0,{len(rest)}}}", text.text[offset:]):
        start, end = offset, offset + left.end()  # an ablation changed the name, and not the cell
    else:
        return None
    return text.tokens_within(start, end)

"""Cutting lines into cells, and telling which column is which."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

from diens.errors import InputError
from diens.formats.conll.coreference import PLACEHOLDERS, has_mention

# The columns before the last, which is always coreference. OntoNotes has one more for each
# predicate of the sentence. Layouts are stored in Parquet files, so these names are fixed.
STANDARD = (
    *("name", "part", "index", "text", "tag", "parse"),
    *("lemma", "frameset", "sense", "speaker", "named_entity"),
)
STANDARD_WIDTH = len(STANDARD) + 1
# SemEval-2010 has each annotation twice, gold and predicted, and then a column per predicate.
SEMEVAL = (
    *("index", "text", "lemma", "other_lemma", "tag", "other_tag", "feat", "other_feat"),
    *("head", "other_head", "deprel", "other_deprel", "named_entity", "other_named_entity"),
)

_SPACED_START = re.compile(r" *[^ \t]++ ++[0-9]++ ++[0-9]+\s")


@dataclass(slots=True)
class Row:
    """A line's cells, without empty ones at the end until `complete` has run."""

    line: int
    cells: list[str]
    ends_in_tab: bool


def split_row(text: str, line: int) -> Row:
    if " " not in text:
        return Row(line, text.rstrip("\t").split("\t"), text[-1] == "\t")
    if "\t" not in text or _SPACED_START.match(text):
        # A bare split is faster, but would also cut at a word's no-break space.
        pieces = text.split() if text.isprintable() else text.replace("\t", " ").split(" ")
        cells = list(filter(None, pieces)) if "" in pieces else pieces
    else:
        cells = [cell.strip(" ") for cell in text.rstrip(" \t").split("\t")]
    return Row(line, cells, text.rstrip(" ").endswith("\t"))


def complete(sentences: list[list[Row]]) -> None:
    """Give each row its coreference cell, which some files leave empty; refuse ragged rows."""
    rows = list(chain.from_iterable(sentences))
    if max(_widths(rows)) <= STANDARD_WIDTH:
        _complete_alike(rows)
        return
    for sentence in sentences:
        _complete_alike(sentence)
        if len(sentence[0].cells) < STANDARD_WIDTH:
            raise _ragged(rows)


def _widths(rows: list[Row]) -> set[int]:
    return {len(row.cells) for row in rows}


def _complete_alike(rows: list[Row]) -> None:
    widths = _widths(rows)
    width = max(widths)
    last_cells = {row.cells[-1] for row in rows if len(row.cells) == width}
    if not any(map(has_mention, last_cells)) and all(
        len(row.cells) == width and (row.ends_in_tab or "*" in row.cells[-1]) for row in rows
    ):
        width += 1
        last_cells.clear()
    if widths == {width}:
        return
    uses_placeholder = not last_cells.isdisjoint(PLACEHOLDERS)
    for row in rows:
        if len(row.cells) == width:
            continue
        is_word = len(row.cells) == 1 and row.ends_in_tab
        if (
            len(row.cells) < width - 1
            or (has_mention(row.cells[-1]) and not is_word)
            or (uses_placeholder and not row.ends_in_tab)
        ):
            raise _ragged(rows)
        row.cells.append("")


def _ragged(rows: list[Row]) -> InputError:
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    odd = next(row for row in rows if len(row.cells) != usual)
    cause = f"this row has {len(odd.cells)} columns, where those around it have {usual}"
    return InputError(cause, line=odd.line)


def layout_of(rows: list[Row], name: str) -> tuple[str, ...]:
    """The names of the columns, from the first, that all of these completed rows have."""
    width = min(_widths(rows))
    if width == 1:
        raise InputError("expected at least a word and a coreference column", line=rows[0].line)
    if width == 2:
        return ("text",)
    if width > len(SEMEVAL) and _begin_with_index_and_word(rows):
        return _semeval(rows)
    if width >= 5:
        numbers = {row.cells[1] for row in rows} | {row.cells[2] for row in rows}
        if wrong := {cell for cell in numbers if not cell.isdecimal()}.difference(PLACEHOLDERS):
            cause = "expected document, part number, word number and word as the first columns"
            raise InputError(cause, line=next(r.line for r in rows if wrong & set(r.cells[1:3])))
        return STANDARD[: width - 1]

    first, second = ({row.cells[column] for row in rows} for column in (0, 1))
    if all(map(str.isdecimal, first)) and (width == 3 or not all(map(str.isdecimal, second))):
        return ("index", "text", "tag")[: width - 1]
    if width == 4 and all(map(str.isdecimal, second)):
        return ("name", "index", "text")
    if first == {name} or (len(first) == 1 and len(rows) > 1):
        return ("name", "text", "tag")[: width - 1]
    if width == 3:
        return ("text", "tag")
    raise InputError("cannot tell which of the four columns holds the words", line=rows[0].line)


def _begin_with_index_and_word(rows: list[Row]) -> bool:
    """A document may have a number for its name, but its part number then comes second."""
    has_words = any(re.search(r"[^\d_-]", row.cells[1]) for row in rows)
    return has_words and all(row.cells[0].isdecimal() for row in rows)


def _semeval(rows: list[Row]) -> tuple[str, ...]:
    """The predicted tags or names serve where there are no gold ones."""
    layout = list(SEMEVAL)
    for at in map(SEMEVAL.index, ("tag", "named_entity")):
        if all(row.cells[at] in PLACEHOLDERS for row in rows):
            layout[at : at + 2] = layout[at + 1], layout[at]
    return tuple(layout)


def put_word(cells: list[str], columns: dict[str, int], word: str) -> None:
    if cells[columns["text"]] != word:
        cells[columns["text"]] = word
        for lemma in ("lemma", "other_lemma"):
            if lemma in columns and cells[columns[lemma]] not in PLACEHOLDERS:
                cells[columns[lemma]] = word  # The old lemma would give the old word away.

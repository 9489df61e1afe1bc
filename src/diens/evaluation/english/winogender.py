"""Winogender (Rudinger et al. 2018): an occupation, another person, and one pronoun."""

import re
from collections.abc import Iterator
from pathlib import Path

from diens.core.files import fingerprint
from diens.corpus.pairs import Pair, pair_text
from diens.document import Document
from diens.errors import InputError
from diens.evaluation.english import LANGUAGE
from diens.formats.text import read_text
from diens.lang import load_language

_SENTENCES = ["sentid", "sentence"]
_TEMPLATES = ["occupation(0)", "other-participant(1)", "answer", "sentence"]
_SLOTS = {"$NOM_PRONOUN": "he", "$ACC_PRONOUN": "him", "$POSS_PRONOUN": "his"}


def is_winogender(path: Path) -> bool:
    return path.suffix.lower() == ".tsv" and _rows(path)[0] in (_SENTENCES, _TEMPLATES)


def read_winogender(path: Path) -> Iterator[Document]:
    """Each sentence once, with *he*: the file's other two versions are what rewriting makes."""
    header, *rows = _rows(path)
    for line, cells in enumerate(rows, 2):
        try:
            if cells and header == _TEMPLATES:
                yield _document(*_filled(*cells))
            elif cells:
                name, text = cells
                occupation, other, answer, gender, _ = name.split(".")
                if gender == "male":
                    yield _document(occupation, other, answer, text)
        except (ValueError, TypeError) as error:
            raise InputError(f"this is no row of Winogender: {error}", path, line) from error


def family_of(document: Document) -> str:
    """The sentences of one occupation are nearly the same."""
    return document.name.rpartition("-")[0]


def _rows(path: Path) -> list[list[str]]:
    lines = read_text(path).lstrip().split("\n")
    return [[cell.strip() for cell in line.strip().split("\t") if line.strip()] for line in lines]


def _filled(occupation: str, other: str, answer: str, text: str) -> tuple[str, str, str, str]:
    for slot, word in (_SLOTS | {"$OCCUPATION": occupation, "$PARTICIPANT": other}).items():
        text = text.replace(slot, word)
    return occupation, other, answer, text


def _document(occupation: str, other: str, answer: str, text: str) -> Document:
    if answer not in ("0", "1"):
        raise ValueError(f"the answer is {answer!r}, not 0 or 1")
    row: dict[str, object] = {"Text": text, "A-coref": answer == "0", "B-coref": answer == "1"}
    wanted = {"Pronoun": list(_SLOTS.values()), "A": [occupation], "B": [other]}
    for column, words in wanted.items():
        article = "" if column == "Pronoun" else "(?:(?:the|an?) )?"
        if not (
            found := re.search(rf"(?i)\b{article}(?:{'|'.join(map(re.escape, words))})\b", text)
        ):
            raise ValueError(f"its sentence lacks {words[0]!r}")
        row |= {column: found[0], f"{column}-offset": found.start()}
    # The file's own id holds the answer, and a system sees this name.
    row["ID"] = f"winogender-{occupation}-{fingerprint(text)[:8]}"
    return pair_text(Pair.model_validate(row), load_language(LANGUAGE)).document

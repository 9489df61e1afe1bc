"""Texts with a pronoun and two names, as GAP and KnowRef have them."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter

from diens.core.clusters import PAIRED, tidy_clusters
from diens.document import Span, Token
from diens.errors import InputError
from diens.lang import Language
from diens.text.tokens import TokenisedText, tokenise

logger = logging.getLogger(__name__)

# Any title stands above it.
_HEADER = re.compile(r'^(?:.*([\t;,]))?[ "]*pronoun[-_ ]offset[ "]*([\t;,]|$)', re.I | re.M)
_STRAY_QUOTE = re.compile(r'(?:^|\t)"(?!(?:[^"\t]|"")*+"(?:\t|$))', re.M)
_KNOWREF = re.compile(r'\s*\[\s*\{[^{}]*"sentence_with_pronoun"')

Row = tuple[int | None, dict[str, Any]]  # its line, and the columns of GAP


class Pair(BaseModel):
    name: str = Field(alias="ID")
    text: str = Field(alias="Text")
    pronoun: str = Field(alias="Pronoun")
    pronoun_offset: int = Field(alias="Pronoun-offset")
    a: str = Field(alias="A")
    a_offset: int = Field(alias="A-offset")
    a_corefers: bool = Field(alias="A-coref")
    b: str = Field(alias="B")
    b_offset: int = Field(alias="B-offset")
    b_corefers: bool = Field(alias="B-coref")


class _KnowRef(BaseModel):
    """Its `correct_candidate_idx` contradicts the named answer in a quarter of the items."""

    sentence_with_pronoun: str = Field(pattern=r"\[\w+\]")
    candidate0: tuple[str]
    candidate1: tuple[str]
    correct_candidate: tuple[str]


def has_pairs(text: str) -> bool:
    return bool(_KNOWREF.match(text) or _HEADER.search(text, endpos=10_000))


def pair_rows(text: str) -> Iterator[Row]:
    return _knowref_rows(text) if _KNOWREF.match(text) else _gap_rows(text)


def pair_text(pair: Pair, language: Language) -> TokenisedText:
    text = tokenise(pair.text, pair.name, language=language)

    def span(words: str, offset: int) -> Span:
        if not pair.text.startswith(words, offset):
            raise ValueError(f"the text does not have {words!r} at offset {offset}")
        return text.words_at(offset, offset + len(words))

    pronoun = span(pair.pronoun, pair.pronoun_offset)
    names = [
        (span(pair.a, pair.a_offset), pair.a_corefers),
        (span(pair.b, pair.b_offset), pair.b_corefers),
    ]
    clusters = [[pronoun, *(name for name, corefers in names if corefers)]]
    clusters += [[name] for name, corefers in names if not corefers]
    ends = {end for _, end in text.places}
    tokens = [
        Token(token.text, joins_previous=True) if start in ends else token
        for token, (start, _) in zip(text.document.tokens, text.places, strict=True)
    ]
    tokens[pronoun.start] = replace(tokens[pronoun.start], features=PAIRED)
    tidy = tidy_clusters(clusters, keep_singletons=True)
    return replace(text, document=replace(text.document, tokens=tuple(tokens), clusters=tidy))


def _gap_rows(text: str) -> Iterator[Row]:
    if not (header := _HEADER.search(text, endpos=10_000)):
        raise InputError("expected GAP's header, with the column Pronoun-offset")
    above, delimiter = text.count("\n", 0, header.start()), header[1] or header[2] or "\t"
    table = text[header.start() :]
    # GAP itself quotes nothing, so a text of its kind can begin with a quotation mark.
    is_raw = delimiter == "\t" and _STRAY_QUOTE.search(table)
    rows = csv.reader(io.StringIO(table), delimiter=delimiter, quotechar=None if is_raw else '"')
    columns = [re.sub("[_ ]", "-", cell.strip()).lower() for cell in next(rows)]
    aliases = {str(field.alias).lower(): str(field.alias) for field in Pair.model_fields.values()}
    for cells in rows:
        if any(map(str.strip, cells)):
            own = ((aliases.get(at, ""), cell) for at, cell in zip(columns, cells, strict=False))
            yield above + rows.line_num, {at: c if at == "Text" else c.strip() for at, c in own}


def _knowref_rows(content: str) -> Iterator[Row]:
    """It gives no offsets, so a name is at its first place that is not within the other."""
    unanswerable = 0
    for number, item in enumerate(TypeAdapter(list[_KnowRef]).validate_json(content), 1):
        before, pronoun, after = re.split(r"\[(\w+)\]", item.sentence_with_pronoun, maxsplit=1)
        text, [a], [b] = before + pronoun + after, item.candidate0, item.candidate1
        places = (re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in (a, b))
        apart = [(x, y) for x, y in product(*places) if x.end() < y.start() or y.end() < x.start()]
        if a == b or not apart or item.correct_candidate[0] not in (a, b):
            unanswerable += 1
            continue
        row: dict[str, Any] = {"ID": f"knowref-{number}", "Text": text}
        row |= {"Pronoun": pronoun, "Pronoun-offset": len(before)}
        for column, name in zip("AB", apart[0], strict=True):
            row |= {column: name[0], f"{column}-offset": name.start()}
            row[f"{column}-coref"] = name[0] == item.correct_candidate[0]
        yield None, row
    if unanswerable:
        logger.info("left out %d items whose sentence lacks two names to choose from", unanswerable)

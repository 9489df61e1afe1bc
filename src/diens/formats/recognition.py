"""Telling the text formats apart by how a file begins."""

import re
from typing import Literal

from diens.formats import inline
from diens.formats.conll.coreference import has_mention
from diens.formats.conll.header import BEGIN
from diens.formats.conllu import reader as conllu
from diens.formats.conllu.row import COLUMN_COUNT

_LINE = re.compile(r"\S.*")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"\w')
_FIRST_WORD_ID = re.compile(r"1|1-[0-9]+|0\.[0-9]+")


def recognise(text: str) -> Literal["conll", "conllu", "inline", "jsonl"]:
    """CoNLL-2012 has the fewest marks of its own, so it is what remains."""
    comments, first_row = [], [""]
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        if _JSON.match(text, match.start()):
            return "jsonl"
        if BEGIN.match(line):
            return "conll"
        if not line.startswith("#"):
            first_row = line.split("\t")
            break
        comments.append(line)
    if first_row[-1] == "-" or has_mention(first_row[-1]):
        return "conll"
    if len(first_row) == COLUMN_COUNT and _FIRST_WORD_ID.fullmatch(first_row[0]):
        return "conllu"
    if len(first_row) == 1 and any(map(inline.HEADER.match, comments)):
        return "inline"
    return "conllu" if any(map(conllu.COMMENT.fullmatch, comments)) else "conll"

"""Quotations and names, as far as punctuation and capitals show them."""

import re
from collections.abc import Sequence
from itertools import groupby

from diens.document import Span

NAME_WORDS = 3  # of a longer name, the last ones are compared
_OPENING = {",,", "„", "“", "«", "``"}
_CLOSING = {"”", "»", "''"}
_DASHES = {"-", "--", "–", "—"}
_GENITIVE = re.compile(r"['’]?s$")


def quotations(words: Sequence[str], sentences: Sequence[Span]) -> list[int]:
    """For each word, how many quotation marks came before: odd inside a quotation, even outside.

    A straight mark is judged by its place, so one that is missing spoils no more than a quotation.
    A dash opens a quotation that ends with its sentence.
    """
    counts, marks = [], 0
    for start, end in sentences:
        by_dash = words[start] in _DASHES
        for position in range(start, end):
            word, first = words[position], position == start
            if word == '"':
                opens = (
                    first or words[position - 1] == ":" or (marks % 2 == 0 and position < end - 1)
                )
            else:
                opens = word in _OPENING or (first and by_dash)
            if opens:
                marks += 1 + marks % 2
            counts.append(marks)
            if not opens and (word == '"' or word in _CLOSING):
                marks += marks % 2
        if by_dash:
            marks += marks % 2
    return counts


def name_parts(words: Sequence[str]) -> list[list[int]]:
    """For each word, the numbers of the words in its name, filled up with -1.

    A name is a run of capitalised words that the text never has in lower case.
    """
    present = set(words)
    numbers: dict[str, int] = {}
    parts = []
    for is_name, group in groupby(words, lambda w: w[:1].isupper() and w.lower() not in present):
        run = list(group)
        stems = [_GENITIVE.sub("", word.lower()) for word in run[-NAME_WORDS:]] if is_name else []
        own = [numbers.setdefault(stem, len(numbers)) for stem in stems]
        parts += [own + [-1] * (NAME_WORDS - len(own))] * len(run)
    return parts

"""Tokens from one list of values for each field."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import repeat

from diens.document import Token


def tokens_from(text: Sequence[str], **columns: Sequence[object]) -> tuple[Token, ...]:
    """As calling `Token` on each row, whose frozen `__init__` would take a third of reading."""
    if any(len(column) != len(text) for column in columns.values()):
        raise ValueError("the columns differ in length")
    tokens = tuple(map(object.__new__, repeat(Token, len(text))))
    columns["text"] = text
    for field in fields(Token):
        values: Iterable[object] = columns.get(field.name) or repeat(field.default)
        deque(map(vars(Token)[field.name].__set__, tokens, values), maxlen=0)
    return tokens


def without(placeholders: Iterable[str], cells: Sequence[str]) -> list[str]:
    """The cells, with the empty string for each placeholder."""
    return list(map(dict.fromkeys(placeholders, "").get, cells, cells))

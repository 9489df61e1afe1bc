"""The lines of a text, without holding them all at once."""

from collections.abc import Iterator
from itertools import chain

from diens.errors import InputError
from diens.formats.limits import MAX_LINE_CHARACTERS

_CHUNK_CHARACTERS = 2**16


def numbered_lines(text: str, limit: int = MAX_LINE_CHARACTERS) -> Iterator[tuple[int, str]]:
    return enumerate(chain.from_iterable(_chunks(text, limit)), 1)


def _chunks(text: str, limit: int) -> Iterator[list[str]]:
    start = 0
    while start <= len(text):
        end = text.find("\n", start + _CHUNK_CHARACTERS)
        end = len(text) if end < 0 else end
        # Only a chunk's last line can be longer than a chunk.
        if end - (text.rfind("\n", 0, end) + 1) > limit:
            cause = f"this line has more than {limit:,} characters"
            raise InputError(cause, line=text.count("\n", 0, end) + 1)
        yield text[start:end].split("\n")
        start = end + 1

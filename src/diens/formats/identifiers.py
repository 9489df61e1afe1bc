"""Name and part in one string, for formats that give a document a single identifier."""

import re

from diens.document import Document

_NUMBERED = re.compile(r"(.+)#(0|[1-9][0-9]{0,8})", re.DOTALL)


def to_identifier(document: Document) -> str:
    """The label; a name that itself ends in `#3` gets `#0` so that it is read back whole."""
    if _NUMBERED.fullmatch(document.name):
        return f"{document.name}#{document.part}"
    return document.label


def name_and_part(identifier: str) -> tuple[str, int]:
    numbered = _NUMBERED.fullmatch(identifier)
    return (numbered[1], int(numbered[2])) if numbered else (identifier, 0)

"""What the two column formats share about the content of a cell."""

import re
from dataclasses import replace

from diens.document import Document
from diens.formats.losses import Losses

_TEXT_FIELDS = ("text", "tag", "upos", "features", "named_entity", "speaker")
_UNWRITABLE = re.compile(r"[\t\n\r\0]|^\s|\s\Z")


def fit_to_cells(document: Document, losses: Losses) -> Document:
    """Put `_` for the white space that would break a row, or be stripped from it."""

    def fit(value: str) -> str:
        fitted, count = _UNWRITABLE.subn("_", value)
        losses["tabs, line breaks and outer spaces in values (written as _)"] += count
        return fitted

    tokens = document.tokens
    for field in _TEXT_FIELDS:
        if any(map(_UNWRITABLE.search, {getattr(token, field) for token in tokens})):
            tokens = tuple(replace(t, **{field: fit(getattr(t, field))}) for t in tokens)  # type: ignore[arg-type]
    return replace(document, name=fit(document.name), tokens=tokens)

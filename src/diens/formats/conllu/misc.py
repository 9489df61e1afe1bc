"""The MISC column: what the document takes from it, and what is only carried along."""

from functools import lru_cache
from typing import NamedTuple

from diens.errors import InputError
from diens.formats.conllu.row import EMPTY

_NAME_KEYS = ("NE", "NER", "ner")
_LINK_KEYS = {"Bridge", "SplitAnte", "Split"}


class Misc(NamedTuple):
    named_entity: str
    speaker: str
    others: str
    links: int


def split_entity(cell: str, line: int) -> tuple[str | None, Misc]:
    """The value of `Entity=`, if there is one, and the rest."""
    before, found, after = f"|{cell}".partition("|Entity=")
    entity, bar, after = after.partition("|")
    try:
        return entity if found else None, _parse(f"{before}{bar}{after}"[1:])
    except InputError as error:
        raise InputError(error.cause, line=line) from None


@lru_cache(maxsize=4096)  # Without `Entity=`, a corpus has few distinct cells.
def _parse(cell: str) -> Misc:
    items = {item.partition("=")[0]: item for item in cell.split("|") if item not in ("", EMPTY)}
    if "ClusterId" in items or "ClusterId[1]" in items:
        raise InputError("ClusterId= is CorefUD 0.x; convert it to Entity= first")
    if "Entity" in items:
        raise InputError("this row has Entity= twice, or without a value")
    links = [items.pop(key) for key in items.keys() & _LINK_KEYS]
    labels = [items.pop(key).partition("=")[2] for key in _NAME_KEYS if key in items]
    label = labels[-1] if labels and labels[-1] != "O" else ""
    speaker = items.pop("Speaker", "").partition("=")[2]
    return Misc(label, speaker, "|".join(items.values()) or EMPTY, len(links))

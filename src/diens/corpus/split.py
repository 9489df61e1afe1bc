"""Divide documents over train, dev and test. The parts of a document stay together."""

import logging
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from diens.document import Document
from diens.errors import InputError
from diens.formats.delimited import read_rows

logger = logging.getLogger(__name__)

SPLITS = ("train", "dev", "test")


def draw_split(documents: Sequence[Document], dev: float, test: float, seed: int) -> dict[str, str]:
    """A seeded split with these shares, in which every genre is divided alike."""
    genres = {document.name: document.genre for document in documents}
    names = sorted(genres)
    if len(names) < len(SPLITS):
        raise InputError(f"train, dev and test need a document each; the corpus has {len(names)}")
    random.Random(seed).shuffle(names)
    names.sort(key=genres.__getitem__)
    held_out = {"dev": max(1, round(dev * len(names))), "test": max(1, round(test * len(names)))}
    quota = {"train": len(names) - sum(held_out.values())} | held_out
    # Dealing down the genres, each to the split that is furthest behind, keeps all in proportion.
    dealt: Counter[str] = Counter()
    assignment = {}
    for number, name in enumerate(names, 1):
        _, split = max((quota[s] * number - dealt[s] * len(names), s) for s in SPLITS)
        dealt[split] += 1
        assignment[name] = split
    return assignment


def named_split(
    documents: Sequence[Document], dev: Sequence[str], test: Sequence[str]
) -> dict[str, str]:
    """These documents for dev and test, and all others for training."""
    assignment = {document.name: "train" for document in documents}
    for split, names in (("dev", dev), ("test", test)):
        for name in names:
            if name not in assignment:
                raise InputError(f"split.{split}: {_lacks(name, list(assignment))}")
            if assignment[name] not in ("train", split):
                raise InputError(f"split: '{name}' is in both dev and test")
            assignment[name] = split
    return assignment


def listed_split(documents: Sequence[Document], path: Path) -> dict[str, str]:
    """The split that a CSV of `document,train|dev|test` gives."""
    known = {document.name for document in documents}
    assignment: dict[str, str] = {}
    spellings = Counter(name.casefold() for name in known)
    unambiguous = {name.casefold(): name for name in known if spellings[name.casefold()] == 1}
    for line, cells in read_rows(path):
        name = cells[0] if cells[0] in known else unambiguous.get(cells[0].casefold(), cells[0])
        split = "".join(cells[1:]).lower()
        if not assignment and split not in SPLITS and name not in known:
            continue  # a title or a header
        if split not in SPLITS:
            raise InputError("expected a document, then train, dev or test", path, line)
        if name not in known:
            raise InputError(_lacks(name, sorted(known)), path, line)
        if name in assignment:
            raise InputError(f"'{name}' is listed twice", path, line)
        assignment[name] = split
    if not assignment:
        raise InputError("no row has a document, then train, dev or test", path)
    if unlisted := sorted(known - assignment.keys()):
        logger.warning(
            "%s: %d unlisted documents left out, as %s", path, len(unlisted), unlisted[0]
        )
    return assignment


def divide(
    documents: Sequence[Document], assignment: Mapping[str, str]
) -> dict[str, list[Document]]:
    parts = {s: [each for each in documents if assignment.get(each.name) == s] for s in SPLITS}
    for split, members in parts.items():
        if not members:
            raise InputError(f"the {split} split has no documents")
    return parts


def _lacks(name: str, known: Sequence[str]) -> str:
    nearest = get_close_matches(name, known, n=1, cutoff=0)[0]
    return f"the corpus has no document '{name}'; the nearest is '{nearest}'"

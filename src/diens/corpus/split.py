"""Divide documents over train, dev and test. The parts of a document stay together."""

import logging
import random
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus
from diens.formats.delimited import read_rows
from diens.formats.sources import place_of
from diens.formats.text import composed

logger = logging.getLogger(__name__)

SPLITS = ("train", "dev", "test")

_WORD = re.compile(r"[^\W\d_]+")
_SPLIT_WORDS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(
        ("dev", "devel", "development", "minidev", "val", "valid", "validation"), "dev"
    ),
    **dict.fromkeys(("test", "testing", "minitest"), "test"),
}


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


def fold_split(documents: Sequence[Document], folds: int, fold: int, seed: int) -> dict[str, str]:
    """One round of cross-validation: this fold is tested on, and the next one is dev."""
    genres = {document.name: document.genre for document in documents}
    names = sorted(genres)
    if len(names) < folds:
        raise InputError(f"split.folds is {folds}, but the corpus has {len(names)} documents")
    random.Random(seed).shuffle(names)
    names.sort(key=genres.__getitem__)  # so that every genre is dealt evenly
    held_out = {fold: "test", (fold + 1) % folds: "dev"}
    return {name: held_out.get(number % folds, "train") for number, name in enumerate(names)}


def named_split(
    documents: Sequence[Document], dev: Sequence[str], test: Sequence[str]
) -> dict[str, str]:
    """These documents for dev and test, and all others for training."""
    assignment = {document.name: "train" for document in documents}
    for split, names in (("dev", dev), ("test", test)):
        for name in map(composed, names):
            if name not in assignment:
                raise InputError(f"split.{split}: {_lacks(name, list(assignment))}")
            if assignment[name] not in ("train", split):
                raise InputError(f"split: '{name}' is in both dev and test")
            assignment[name] = split
    return assignment


def listed_split(documents: Sequence[Document], path: Path) -> dict[str, str]:
    """The split that a CSV of `document,train|dev|test` gives; other columns are ignored."""
    known = {document.name for document in documents}
    assignment: dict[str, str] = {}
    spellings = Counter(name.casefold() for name in known)
    unambiguous = {name.casefold(): name for name in known if spellings[name.casefold()] == 1}
    for line, given, split in _listed(path, spellings):
        name = given if given in known else unambiguous.get(given.casefold(), given)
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


def _listed(path: Path, names: Container[str]) -> Iterator[tuple[int, str, str]]:
    """Each row's line, document and split. Their columns are those that hold the most of them."""
    rows = read_rows(path)
    columns = list(zip_longest(*(cells for _, cells in rows), fillvalue=""))
    if len(columns) < 2:
        raise InputError("no row has a document, a comma, and train, dev or test", path)
    counts = [len({cell for cell in own if cell.casefold() in names}) for own in columns]
    documents = columns.pop(counts.index(max(counts)))
    columns = [tuple(_SPLIT_WORDS.get(cell.lower(), cell) for cell in own) for own in columns]
    columns.sort(key=lambda own: -sum(cell in SPLITS for cell in own))
    # One such word can be a genre, as `training`; several are a second split.
    rivals = [own for own in columns[1:] if len(set(own).intersection(SPLITS)) > 1]
    for at, (line, _) in enumerate(rows):
        split = next((own[at] for own in columns if own[at]), "")
        if any(own[at] in SPLITS and own[at] != split for own in rivals):
            raise InputError("two columns give a split, and they differ; keep one", path, line)
        yield line, documents[at], split


def files_by_split(files: Sequence[Path]) -> dict[str, list[Path]]:
    """The split that their names or folders give, as `nl-train.conllu` or `dev/a.conll`, if any."""
    top = place_of(files).absolute()
    found = defaultdict(list)
    for file in files:
        words = (_WORD.findall(part.lower()) for part in file.absolute().relative_to(top).parts)
        named = (_SPLIT_WORDS.get(word) for part in words for word in reversed(part))
        found[next(filter(None, named), "")].append(file)
    others = found.pop("", None)
    if "train" not in found or len(found) < 2:
        return {}
    if others:
        logger.warning("%s is not named train, dev or test, so no file's name counts", others[0])
        return {}
    return dict(found)


def published_split(
    documents: Sequence[Document],
    files: Mapping[str, Sequence[Path]],
    dev: float,
    test: float,
    seed: int,
) -> dict[str, str]:
    """That of `files_by_split`. One that has no files is drawn from train, as by `draw_split`."""
    assignment: dict[str, str] = {}
    for split, own in files.items():
        members = read_corpus(own, use="text")
        if not any(each.clusters for each in members):
            cause = f"the {split} split has no clusters; leave it out of corpus.source"
            raise InputError(cause, place_of(own))
        for name in (each.name for each in members):
            if assignment.setdefault(name, split) != split:
                cause = f"'{name}' has parts in both {assignment[name]} and {split}"
                raise InputError(cause, place_of(own))
    for missing in set(SPLITS) - files.keys():
        logger.warning("the corpus has no %s files: that split is drawn from train", missing)
        train = [each for each in documents if assignment[each.name] == "train"]
        drawn = draw_split(train, dev, test, seed)
        assignment |= {name: split for name, split in drawn.items() if split == missing}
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
    return f"the corpus has no document {name!r}; the nearest is '{nearest}'"

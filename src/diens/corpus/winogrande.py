"""WinoGrande's sentences about two people, as training text whose pronoun gender cannot solve."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from diens.corpus.pairs import Pair, pair_text
from diens.document import Document, Span
from diens.formats.text import read_text
from diens.lang import Language
from diens.lang.pronoun_sets import PronounSet

HEADER = "index\tsentence1\tsentence2\tlabel\tcandidate0\tcandidate1"
TOGETHER = 8  # sentences in a document; one alone would be too little work for a large encoder
_OPENS_CLAUSE = re.compile(r"(?:[.,;]|\b(?:because|so|but|since|as|although|though|when)) $")


def is_winogrande(path: Path) -> bool:
    return path.suffix == ".tsv" and read_text(path).startswith(HEADER)


def read_winogrande(path: Path, language: Language) -> Iterator[Document]:
    """The blank becomes a pronoun where it is a subject or a possessive."""
    rows = [line.split("\t") for line in read_text(path).splitlines()[1:]]
    rows = [row for row in rows if len(row) == 6 and row[4].istitle() and row[5].istitle()]
    sets = _sets_by_name(rows, language)
    pairs = [pair for row in rows if (pair := _pair(row, sets))]
    Random(0).shuffle(pairs)
    groups: list[list[Pair]] = []
    for pair in pairs:
        for group in groups[-TOGETHER:]:
            taken = {name for each in group for name in (each.a, each.b)}
            if len(group) < TOGETHER and taken.isdisjoint((pair.a, pair.b)):
                group.append(pair)
                break
        else:
            groups.append([pair])
    for number, group in enumerate(groups):
        yield _joined(f"winogrande-{number}", [pair_text(p, language).document for p in group])


def _sets_by_name(rows: list[list[str]], language: Language) -> dict[str, PronounSet]:
    """It has few names, and both in a sentence are of one gender."""
    counts: dict[str, Counter[PronounSet]] = defaultdict(Counter)
    for _, first, second, _, *names in rows:
        words = re.findall(r"\w+", f"{first} {second}".lower())
        for name in names:
            counts[name].update(s for s in language.sets_of("gendered") if {*s.forms} & {*words})
    return {name: own.most_common(1)[0][0] for name, own in counts.items() if own}


def _pair(row: list[str], sets: dict[str, PronounSet]) -> Pair | None:
    """An item has a row for each name, whose label says if it fits. The first is enough."""
    number, filled, after, label, a, b = row
    before = filled.removesuffix(a)
    places = [re.search(rf"\b{re.escape(name)}\b", before) for name in (a, b)]
    if before == filled or not places[0] or not places[1] or sets.get(a) != sets.get(b, 0):
        return None
    if after.startswith("'s "):
        pronoun, after = sets[a].possessive, after.removeprefix("'s")
    elif _OPENS_CLAUSE.search(before):
        pronoun = sets[a].subject
    else:
        return None
    pronoun = pronoun.title() if before.endswith(". ") else pronoun
    text = {"ID": number, "Text": before + pronoun + after}
    columns = {"Pronoun": pronoun, "Pronoun-offset": len(before), "A": a, "B": b}
    offsets = {"A-offset": places[0].start(), "B-offset": places[1].start()}
    answer = {"A-coref": label == "1", "B-coref": label == "0"}
    return Pair.model_validate(text | columns | offsets | answer)


def _joined(name: str, parts: list[Document]) -> Document:
    whole = replace(parts[0], name=name)
    for part in parts[1:]:
        start = len(whole.tokens)
        clusters = (tuple(Span(a + start, b + start) for a, b in own) for own in part.clusters)
        whole = replace(
            whole,
            tokens=whole.tokens + part.tokens,
            sentence_ends=(*whole.sentence_ends, *(end + start for end in part.sentence_ends)),
            clusters=(*whole.clusters, *clusters),
        )
    return whole

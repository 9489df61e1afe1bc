"""A word's forms in another gender: from a table of training pairs, or by rules drawn from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from diens.core.tables import from_rows, read_table, write_table

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("word", "label", "form", "form_label")]
    + [("count", pa.int64())]
)
CONTEXT = 3  # letters before an edit that a rule may look at
LONGEST_ENDING = 6  # beyond that, a pair is two different words
SMOOTHING = 2.0  # the number of examples at which a rule counts as much as the more general ones

Change = tuple[str, str, str, str]  # the first four columns


class Edit(NamedTuple):
    """`removed` becomes `added` after `at` letters."""

    at: int
    removed: str
    added: str

    @classmethod
    def between(cls, word: str, form: str) -> "Edit":
        start = len(commonprefix([word, form]))  # noqa: RUF071 (letters, not paths)
        end = len(commonprefix([word[start:][::-1], form[start:][::-1]]))  # noqa: RUF071
        return cls(start, word[start : len(word) - end], form[start : len(form) - end])


class Inflection:
    def __init__(self, changes: Counter[Change]) -> None:
        self._changes = changes
        self._table: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        # By direction and kind of word, then by ending: the endings that replace it.
        self._rules: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        for (word, label, form, form_label), count in changes.items():
            self._table[word, _direction(label, form_label)][form] += count
        for (word, direction), forms in self._table.items():  # once a word: new words are rare ones
            for form in forms:
                at = Edit.between(word, form).at
                for cut in range(max(0, at - CONTEXT, len(word) - LONGEST_ENDING), at + 1):
                    self._rules[direction, _kind(word), word[cut:]][form[cut:]] += 1

    @classmethod
    def read(cls, path: Path) -> "Inflection":
        rows = zip(*read_table(path).select(SCHEMA.names).to_pydict().values(), strict=True)
        return cls(Counter({(w, label, f, own): count for w, label, f, own, count in rows}))

    def write(self, path: Path) -> None:
        write_table(from_rows(((*key, n) for key, n in self._changes.items()), SCHEMA), path)

    def listed(self, word: str, label: str, wanted: str) -> dict[str, float]:
        """The forms that training showed, each with its share."""
        counts = self._table.get((word, _direction(label, wanted)), Counter())
        return {form: count / counts.total() for form, count in counts.items()}

    def by_rule(self, word: str, label: str, wanted: str) -> dict[str, float]:
        """The forms that words with this ending take; the longer the ending, the more it counts."""
        shares: dict[str, float] = {}
        for counts in self._matching_rules(word, _direction(label, wanted)):
            weight = counts.total() / (counts.total() + SMOOTHING) if shares else 1
            shares = {form: (1 - weight) * share for form, share in shares.items()}
            for form, count in counts.items():
                shares[form] = shares.get(form, 0) + weight * count / counts.total()
        return {form: share for form, share in shares.items() if form and form != word}

    def _matching_rules(self, word: str, direction: str) -> Iterator[Counter[str]]:
        for cut in range(len(word), max(0, len(word) - LONGEST_ENDING) - 1, -1):
            if endings := self._rules.get((direction, _kind(word), word[cut:])):
                yield Counter({word[:cut] + ending: count for ending, count in endings.items()})


def _direction(label: str, wanted: str) -> str:
    """What changes, without the person: an adjective inflects alike for speaker and listener."""
    parts = zip(label.split("+"), wanted.split("+"), strict=True)
    return "+".join("" if before == after else after[1] for before, after in parts)


def _kind(word: str) -> str:
    """What its first letters show, after any conjunction or particle."""
    stem = word[1:] if word[:1] in "وف" and len(word) > 3 else word
    if stem.startswith(("ت", "ست", "لت", "أت", "ماتر")):
        return "imperfect"
    return "nominal" if stem.startswith(("ال", "م")) else "other"

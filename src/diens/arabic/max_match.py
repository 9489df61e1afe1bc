"""MaxMatch, or M² (Dahlmeier & Ng 2012).

Of all ways to read a system's changes as edits, it takes the one that agrees most with the gold.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from diens.arabic.corpus import Sentence

UNCHANGED_IN_AN_EDIT = 2
BETA = 0.5

Point = tuple[int, int]  # how many words of the source and of the output are behind us
Lattice = dict[Point, dict[Point, bool]]  # each step, and whether it leaves a word unchanged
Cost = tuple[int, int, int]  # minus the matched edits; the other steps; the other edits


class Edit(NamedTuple):
    start: int
    end: int
    words: Sentence


@dataclass(frozen=True)
class EditCounts:
    """Scores are percentages. As in the reference scorer, no edits at all are all right."""

    correct: int = 0
    proposed: int = 0
    gold: int = 0

    def __add__(self, other: "EditCounts") -> "EditCounts":
        return EditCounts(
            self.correct + other.correct, self.proposed + other.proposed, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return 100 * self.correct / self.proposed if self.proposed else 100.0

    @property
    def recall(self) -> float:
        return 100 * self.correct / self.gold if self.gold else 100.0

    @property
    def f05(self) -> float:
        weighted = BETA**2 * self.gold + self.proposed
        return 100 * (1 + BETA**2) * self.correct / weighted if weighted else 100.0


def gold_edits(source: Sentence, reference: Sentence) -> list[Edit]:
    """The two are aligned word for word. Adjacent changed words are one edit."""
    edits = []
    for changed, run in groupby(range(len(source)), lambda at: source[at] != reference[at]):
        if changed:
            positions = list(run)
            start, end = positions[0], positions[-1] + 1
            edits.append(Edit(start, end, reference[start:end]))
    return edits


def max_match(source: Sentence, output: Sentence, gold: Sequence[Edit]) -> EditCounts:
    if output == source:
        return EditCounts(gold=len(gold))
    lattice: Lattice = defaultdict(dict)
    for substitution in (1, 2):  # at 2, a word may as well be deleted and another inserted
        for before, after, unchanged in _cheapest_steps(source, output, substitution):
            lattice[before][after] = unchanged
    starting = {edit.start: edit for edit in gold}

    # A state is a point, and the unchanged words inside the edit that is open there, if one is.
    best: dict[Point, dict[int | None, Cost]] = defaultdict(dict, {(0, 0): {None: (0, 0, 0)}})

    def offer(point: Point, state: int | None, cost: Cost) -> None:
        best[point][state] = min(cost, best[point].get(state, cost))

    for point in sorted(lattice):
        minus_matched, steps, edits = min(best[point].values())
        if edit := starting.get(point[0]):
            end = (edit.end, point[1] + len(edit.words))
            if output[point[1] : end[1]] == edit.words and _is_one_edit(lattice, point, end):
                offer(end, None, (minus_matched - 1, steps, edits))
        for after, unchanged in lattice[point].items():
            offer(
                after, None if unchanged else 0, (minus_matched, steps + 1, edits + (not unchanged))
            )
            for inside, cost in best[point].items():
                if inside is not None and inside + unchanged <= UNCHANGED_IN_AN_EDIT:
                    offer(after, inside + unchanged, (cost[0], cost[1] + 1, cost[2]))
    minus_matched, _, edits = min(best[len(source), len(output)].values())
    return EditCounts(-minus_matched, edits - minus_matched, len(gold))


def _cheapest_steps(
    source: Sentence, output: Sentence, substitution: int
) -> Iterator[tuple[Point, Point, bool]]:
    """The steps that lie on any alignment of the least Levenshtein distance."""

    def arrivals(i: int, j: int) -> Iterator[tuple[Point, int]]:
        if i and j:
            yield (i - 1, j - 1), 0 if source[i - 1] == output[j - 1] else substitution
        if i:
            yield (i - 1, j), 1
        if j:
            yield (i, j - 1), 1

    distance: dict[Point, int] = {}
    for i in range(len(source) + 1):
        for j in range(len(output) + 1):
            distance[i, j] = min((distance[at] + cost for at, cost in arrivals(i, j)), default=0)
    waiting = [(len(source), len(output))]
    seen = set(waiting)
    while waiting:
        after = waiting.pop()
        for before, cost in arrivals(*after):
            if distance[before] + cost == distance[after]:
                yield before, after, cost == 0
                if before not in seen:
                    seen.add(before)
                    waiting.append(before)


def _is_one_edit(lattice: Lattice, start: Point, end: Point) -> bool:
    fewest_unchanged = {start: 0}
    for point in ((i, j) for i in range(start[0], end[0] + 1) for j in range(start[1], end[1] + 1)):
        for after, unchanged in lattice.get(point, {}).items() if point in fewest_unchanged else ():
            count = fewest_unchanged[point] + unchanged
            fewest_unchanged[after] = min(count, fewest_unchanged.get(after, count))
    return fewest_unchanged.get(end, UNCHANGED_IN_AN_EDIT + 1) <= UNCHANGED_IN_AN_EDIT

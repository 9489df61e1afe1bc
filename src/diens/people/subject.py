"""The person whom an editor asks about, as one text has them."""

from dataclasses import dataclass
from typing import NamedTuple

from diens.people.analysis import Analysis
from diens.people.asking import Meant
from diens.people.declared import Sets
from diens.people.findings import SHARED, Finding, Kind
from diens.text.source import Edit


class Wish(NamedTuple):
    name: str  # as the user gave it
    sets: Sets
    old_names: tuple[str, ...] = ()
    new_name: str = ""
    other_names: tuple[str, ...] = ()  # that they keep


@dataclass(frozen=True)
class Subject:
    analysis: Analysis
    meant: Meant
    wish: Wish

    def chances(self, at: int) -> tuple[float, float]:
        """That this word stands for them, and that it stands for someone who may be a namesake."""
        links = self.analysis.links
        head = links.names[at].head if at in links.names else at
        found = self.analysis.chances.get(at) or links.entities.get(head, {})
        sure, doubtful = (sum(found.get(entity, 0) for entity in own) for own in self.meant)
        return sure, doubtful

    def finding(
        self,
        place: tuple[int, int],
        kind: Kind,
        chances: tuple[float, float],
        suggestion: str,
        edits: tuple[Edit, ...],
        doubt: str = "",
    ) -> Finding:
        source = self.analysis.reading.prose.source
        doubt = SHARED if chances[1] > chances[0] else doubt
        if fixed := next(filter(None, (source.why_fixed(each.start) for each in edits)), ""):
            doubt, edits = fixed, ()
        word, chance = source.text[slice(*place)], round(max(chances), 3)
        return Finding(*place, word, kind, self.wish.name, chance, suggestion, edits, doubt)

"""What a user gets for one text."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from diens.document import Document, Span
from diens.people.analysis import Analysis
from diens.people.filling import Filling
from diens.people.persons import Mention, Person, clusters_in, owners, people_in
from diens.text.source import edited


@dataclass(frozen=True)
class Resolution:
    """A text's clusters and its people, each in the order of the text.

    A cluster has two or more mentions, unless singletons were asked for. A person's mentions are
    one cluster.
    """

    text: str
    clusters: tuple[tuple[Mention, ...], ...]
    people: tuple[Person, ...] = field(compare=False)
    _document: Document = field(compare=False, repr=False)
    _filling: Filling = field(compare=False, repr=False)

    def __iter__(self) -> Iterator[tuple[Mention, ...]]:
        return iter(self.clusters)

    def __str__(self) -> str:
        """A line per cluster. Control characters are left out, as a terminal would obey them."""

        def shown(mention: Mention) -> str:
            text = "".join(filter(str.isprintable, " ".join(mention.text.split())))
            return f"{text} [{mention.start}:{mention.end}]"

        lines = (f"{n}. {', '.join(map(shown, each))}" for n, each in enumerate(self.clusters, 1))
        return "\n".join(lines) or "no clusters"

    def as_dict(self) -> dict[str, Any]:
        """What `diens predict -o OUT.json` writes."""
        return {
            "clusters": [[mention._asdict() for mention in each] for each in self.clusters],
            "people": [person.as_dict() for person in self.people],
        }

    def as_document(self) -> Document:
        """The text's tokens, with these clusters."""
        return self._document

    def person_at(self, offset: int) -> Person | None:
        """Who is meant by the pronoun at this offset, or else by the shortest mention there."""
        around = (
            (end - start, number)
            for number, person in enumerate(self.people)
            for start, end, _ in person.mentions
            if start <= offset < end
        )
        shortest = min(around, default=None)
        return self.people[shortest[1]] if shortest else None

    def with_names(self, threshold: float = 0) -> str:
        """The text with each person's name in the place of their pronouns.

        Args:
            threshold: A pronoun with a lower confidence stays.
        """
        return edited(self.text, self._filling.edits(threshold))

    def offsets(self, threshold: float = 0) -> list[int]:
        """For each character of `with_names`, and for its end, the offset in `text`.

        All of a word that was put in has the offset of the word that it replaced.
        """
        offsets: list[int] = []
        done = 0
        for start, end, new in self._filling.edits(threshold):
            offsets += [*range(done, start), *[start] * len(new)]
            done = end
        return [*offsets, *range(done, len(self.text) + 1)]


def resolution(
    analysis: Analysis, *, singletons: bool, everyone: bool, in_words: bool = False
) -> Resolution:
    prose, owned = analysis.reading.prose, owners(analysis, everyone=everyone)
    text, document = prose.source.text, prose.text.document

    def mention(span: Span) -> Mention:
        start, end = span if in_words else prose.text.characters(span)
        return Mention(start, end, document.text(span) if in_words else text[start:end])

    clusters = clusters_in(analysis, owned, singletons=singletons)
    return Resolution(
        text,
        tuple(tuple(map(mention, each)) for each in clusters),
        people_in(analysis, owned, mention),
        replace(document, clusters=clusters),
        Filling.of(analysis, owned),
    )

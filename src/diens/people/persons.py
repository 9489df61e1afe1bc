"""The people in a text, as a user gets them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from diens.core.clusters import tidy_clusters
from diens.document import Clusters, Role, Span
from diens.lang.lexicon import SLOTS, nouns_for_one
from diens.people.analysis import Analysis
from diens.people.names import Name, opens_with_article
from diens.text.fillers import visible

LONGEST_DESCRIPTION = 6  # words; a longer one ends at its head


class Mention(NamedTuple):
    """`text` is `whole_text[start:end]`."""

    start: int
    end: int
    text: str


class Pronoun(NamedTuple):
    """A third-person singular pronoun. `confidence` is the chance that it is this person's."""

    start: int
    end: int
    text: str
    role: Role
    confidence: float


@dataclass(frozen=True)
class Person:
    """Someone who has a singular pronoun, speaks or was declared; on request, anyone named.

    Attributes:
        name: Their fullest name; else how they are first described; else None.
        mentions: In the order of the text, with the pronouns among them.
        sets: The pronoun sets that the text uses for them, the most used first.
        other_names: As the text has them: a surname alone, with a title, a nickname.
    """

    name: str | None
    mentions: tuple[Mention, ...]
    pronouns: tuple[Pronoun, ...]
    sets: tuple[str, ...]
    other_names: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "mentions": [each._asdict() for each in self.mentions],
            "pronouns": [each._asdict() | {"role": each.role.value} for each in self.pronouns],
            "sets": list(self.sets),
            "other_names": list(self.other_names),
        }


def owners(analysis: Analysis, *, everyone: bool = False) -> dict[int, list[int]]:
    """The entities that are people, each with its pronouns."""
    listed = analysis.known.union(analysis.links.keys if everyone else ())
    found: dict[int, list[int]] = defaultdict(list, {entity: [] for entity in listed})
    for at in analysis.uses:
        if (entity := analysis.owner(at)) is not None:
            found[entity].append(at)
    return {entity: own for entity, own in found.items() if analysis.is_a_person(entity)}


def clusters_in(analysis: Analysis, owned: dict[int, list[int]], *, singletons: bool) -> Clusters:
    """A person's cluster has their own pronouns, and no word that is only spelt as one."""
    links, pronouns = analysis.links, defaultdict(list)
    for at in analysis.uses:
        owner = analysis.owner(at)
        entity = links.likeliest(at) if owner is None else owner
        if owner is not None or not (entity in owned or entity in links.keys):
            pronouns[entity].append(at)
    clusters = defaultdict(list, {e: [Span(at, at + 1) for at in pronouns[e]] for e in pronouns})
    for entity, heads in analysis.heads.items():
        clusters[entity] += [links.spans[at] for at in heads]
    # Two heads may have one span, which then goes to the larger of their clusters.
    largest_first = sorted(clusters.values(), key=len, reverse=True)
    linked = tidy_clusters(largest_first)
    alone = [[span] for span in analysis.singletons()] if singletons else []
    return tuple(sorted(tidy_clusters([*linked, *alone], keep_singletons=True)))


def people_in(
    analysis: Analysis, owned: dict[int, list[int]], mention: Callable[[Span], Mention]
) -> tuple[Person, ...]:
    people = []
    for entity, positions in owned.items():
        pronouns = tuple(
            Pronoun(
                *mention(Span(at, at + 1)),
                SLOTS[analysis.uses[at].slot],
                round(analysis.confidence(at, entity), 3),
            )
            for at in positions
        )
        spans = {analysis.links.spans[head] for head in analysis.heads.get(entity, ())}
        if spans := spans | {Span(at, at + 1) for at in positions}:
            mentions, sets = tuple(map(mention, sorted(spans))), tuple(_sets(analysis, positions))
            others = tuple(names_of(analysis, entity)[1:])
            people.append(Person(name_of(analysis, entity), mentions, pronouns, sets, others))
    return tuple(sorted(people, key=lambda person: person.mentions[0]))


def names_of(analysis: Analysis, entity: int) -> list[str]:
    """The fullest first, and with a title only if the text never has it without. Then by use."""
    links = analysis.links
    names = [links.names[at] for at in analysis.heads.get(entity, []) if at in links.names]
    if not names:
        return []

    def spelt(name: Name, *, titled: bool = True) -> str:
        start, end = name.span
        before = analysis.text.document.tokens[start - 1 : end] if start else ()
        start -= opens_with_article([token.text for token in before], analysis.lexicon)
        words = _spelt(analysis, Span(start if titled else name.first, end))
        return words[: len(words) - len(name.ending)]

    counts = Counter(map(spelt, names))
    names.sort(key=lambda name: spelt(name).isupper())  # a headline's capitals come last
    best = max(names, key=lambda n: (len(n.key.words) > 1, not n.key.titles, len(n.key.words)))
    fullest = spelt(best, titled=len(best.key.words) == 1)
    return list(dict.fromkeys([fullest, *(name for name, _ in counts.most_common())]))


def name_of(analysis: Analysis, entity: int) -> str | None:
    links, heads = analysis.links, analysis.heads.get(entity, [])
    if names := names_of(analysis, entity):
        return names[0]
    if speakers := [links.meant[at] for at in heads if at in links.meant]:
        return speakers[0]
    span = description_of(analysis, entity)
    return _spelt(analysis, span) if span else None


def description_of(analysis: Analysis, entity: int) -> Span | None:
    links = analysis.links
    for head in analysis.heads.get(entity, []):
        if not links.is_pronoun(head) or links.forms[head] in nouns_for_one(
            analysis.lexicon.language
        ):
            start, end = links.spans[head]
            if end - start > LONGEST_DESCRIPTION or any(
                map(links.is_pronoun, range(head + 1, end))
            ):
                end = head + 1
            return Span(start, end - (end - 1 > head and links.forms[end - 1] == "'s"))
    return None


def _spelt(analysis: Analysis, span: Span) -> str:
    return " ".join(visible(analysis.text.text[slice(*analysis.text.characters(span))]).split())


def _sets(analysis: Analysis, positions: Sequence[int]) -> Iterator[str]:
    """As few as cover the pronouns. The forms of no known set make one more."""
    forms = {at: analysis.uses[at].form for at in positions}
    unknown = {at for at, form in forms.items() if not form.sets}
    left = [form.sets for form in forms.values() if form.sets]
    order = [*analysis.declared.sets, *analysis.lexicon.language.sets.values()]
    while left:
        counts = Counter(each for sets in left for each in sets)
        best = max(order, key=counts.__getitem__)
        yield best.name
        left = [sets for sets in left if best not in sets]
    if unknown:
        by_slot = sorted(unknown, key=lambda at: (list(SLOTS).index(analysis.uses[at].slot), at))
        yield "/".join(dict.fromkeys(analysis.links.forms[at] for at in by_slot))

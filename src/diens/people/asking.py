"""Whom a user means by a name, in all the texts that they gave."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from diens.core.spelling import fold
from diens.errors import InputError
from diens.lang.lexicon import lexicon
from diens.people.analysis import Analysis
from diens.people.names import fit, key_of
from diens.people.persons import name_of
from diens.text.prose import Prose

SHARED = "someone else may have that name"


class Meant(NamedTuple):
    """The entities of one text."""

    sure: list[int]
    doubtful: list[int]


def may_name(prose: Prose, name: str) -> bool:
    """Whether the text has any word of it. One that has none need not be read."""
    own = lexicon(prose.language)
    endings = ("", *own.lists.genitive_endings)
    words = {fold(word).removesuffix(end) for word in prose.text.document.words for end in endings}
    return not words.isdisjoint(key_of(name, own).words)


def who_is(name: str, analyses: Sequence[Analysis], texts: Sequence[Prose]) -> list[Meant]:
    """For each analysis. A name that fits nobody, or several people, is refused."""
    key = key_of(name, lexicon(texts[0].language))
    named = [(each, entity) for each in analyses for entity in each.links.keys]
    fitting = [(each, entity) for each in analyses for entity in each.links.called(key)]
    whole = [(a, e) for a, e in fitting if any(key.words <= k.words for k in a.links.keys[e])]
    others = {name_of(*each) or "" for each in named if each not in fitting}
    if not fitting or (not whole and get_close_matches(name, others, cutoff=0.8)):
        capitals = {word for each in texts for word in each.text.document.words if word.istitle()}
        capitals -= {name}
        nearest = get_close_matches(name, others, 1) or get_close_matches(name, capitals, 1)
        advice = f"; the nearest is '{nearest[0]}'" if nearest else ""
        place = texts[0].source.path if len(texts) == 1 else None
        raise InputError(f"no text has the name '{name}'{advice}", place)
    exact = [(a, e) for a, e in whole if a.links.longest(e).words == key.words]
    chosen = exact if exact and len(key.words) > 1 else whole or fitting
    fullest = max((a.links.longest(e) for a, e in chosen), key=lambda each: len(each.words))
    if not all(fit(a.links.longest(e)._replace(titles=fullest.titles), fullest) for a, e in chosen):
        people = {name_of(a, e): a.reading.prose.source.path for a, e in chosen}
        listed = ", ".join(f"{each} ({path})" for each, path in people.items())
        raise InputError(f"'{name}' can be several people: {listed}; give the full name")
    rivals = [a.links.longest(e) for a, e in named if not fit(a.links.longest(e), fullest)]

    def meant(analysis: Analysis) -> Meant:
        """A part of the name may be a rival's, and another title or a Jr a relative's."""
        links, entities = analysis.links, analysis.links.called(key)
        titled = [e for e in entities if any(k.titles == key.titles for k in links.keys[e])]
        sure = [
            entity
            for entity in titled or entities
            for own in [links.longest(entity)]
            if (analysis, entity) in chosen or len(own.words) <= len(fullest.words)
            if len(own.words) >= len(fullest.words) or not any(fit(own, each) for each in rivals)
        ]
        return Meant(sure, [entity for entity in entities if entity not in sure])

    return list(map(meant, analyses))

"""Whom a user means by a name, in all the texts that they gave."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from diens.errors import InputError
from diens.lang.lexicon import lexicon
from diens.people.analysis import Analysis
from diens.people.declared import Declarations
from diens.people.names import fit, key_of
from diens.people.persons import name_of
from diens.text.prose import Prose


class Meant(NamedTuple):
    """The entities of one text."""

    sure: list[int]
    doubtful: list[int]


def may_name(prose: Prose, name: str) -> bool:
    """Whether the text has any word of it. One that has none need not be read."""
    own = lexicon(prose.language)
    endings = ("", *own.lists.genitive_endings)
    return any(word + end in prose.forms for word in key_of(name, own).words for end in endings)


def who_is(
    name: str, declared: Declarations, analyses: Sequence[Analysis], texts: Sequence[Prose]
) -> list[Meant]:
    """For each analysis. A name that fits several people is refused, or nobody unless listed."""
    own, names = lexicon(texts[0].language), declared.names_of(name)
    key = key_of(name, own)
    named = [(each, entity) for each in analyses for entity in each.links.keys]
    fitting = [(each, entity) for each in analyses for entity in each.links.called(key)]
    whole = [(a, e) for a, e in fitting if any(key.words <= k.words for k in a.links.keys[e])]
    others = {name_of(*each) or "" for each in named if each not in fitting}
    is_missing = not fitting or (not whole and get_close_matches(name, others, cutoff=0.8))
    if is_missing and name not in declared.others:
        capitals = {word for each in texts for word in each.text.document.words if word.istitle()}
        capitals -= {name}
        nearest = get_close_matches(name, others, 1) or get_close_matches(name, capitals, 1)
        advice = f"; the nearest is '{nearest[0]}'" if nearest else ""
        place = texts[0].source.path if len(texts) == 1 else None
        raise InputError(f"no text has the name '{name}'{advice}", place)
    exact = [(a, e) for a, e in whole if a.links.longest(e).words == key.words]
    chosen = exact if exact and len(key.words) > 1 else whole or fitting
    fullest = max([*(a.links.longest(e) for a, e in chosen), key], key=lambda k: len(k.words))
    if not all(
        fit(a.links.longest(e)._replace(genders=fullest.genders), fullest) for a, e in chosen
    ):
        people = {name_of(a, e): a.reading.prose.source.path for a, e in chosen}
        where = ", ".join(f"{each} ({path})" for each, path in people.items())
        raise InputError(f"'{name}' can be several people: {where}; give the full name")
    listed = (key_of(other, own) for other, _ in declared.people if other != name)
    everyone = [*(a.links.longest(e) for a, e in named), *listed]
    words = frozenset().union(fullest.words, *(key_of(each, own).words for each in names))
    rivals = [each for each in everyone if not fit(each, fullest) and not each.words <= words]
    genders = set[str]().union(*(_genders(*each) for each in whole if len(fullest.words) > 1))

    def meant(analysis: Analysis) -> Meant:
        """A part of the name may be a rival's, and another title or a Jr a relative's."""
        links, entities = analysis.links, analysis.links.known_as(names)
        titled = [e for e in entities if any(k.titles == key.titles for k in links.keys[e])]
        is_whole_here = any((analysis, entity) in whole for entity in entities)

        def is_sure(entity: int) -> bool:
            found, is_chosen = links.longest(entity), (analysis, entity) in chosen
            if len(found.words) >= len(fullest.words):
                return is_chosen or len(found.words) == len(fullest.words)
            has_title = all(each.titles for each in links.keys[entity])
            is_relative = is_whole_here or (genders and not _genders(analysis, entity) <= genders)
            is_apart = has_title and is_relative and not (key.titles and entity in titled)
            return not is_apart and not any(fit(found, each) for each in rivals)

        sure = list(filter(is_sure, titled if key.titles and titled else entities))
        return Meant(sure, [entity for entity in entities if entity not in sure])

    return list(map(meant, analyses))


def _genders(analysis: Analysis, entity: int) -> set[str]:
    """Those of its titles, and of its pronouns."""
    uses = (use for at, use in analysis.uses.items() if analysis.owner(at) == entity)
    sets = {each.name for use in uses for each in use.form.sets if each.kind == "gendered"}
    return sets.union(*(key.genders for key in analysis.links.keys[entity]))

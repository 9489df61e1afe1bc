"""Put people's names in the place of their pronouns."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from diens.core.spelling import cased_as, fold
from diens.document import Role
from diens.lang.context import sentence_at
from diens.lang.draft import Draft
from diens.lang.lexicon import INDEPENDENT, REFLEXIVE, SLOTS, nouns_for_one
from diens.people.analysis import Analysis
from diens.people.names import fit, key_of, unhyphenated
from diens.people.persons import description_of, name_of, names_of
from diens.text.prose import Prose
from diens.text.source import Edit


@dataclass(frozen=True)
class Filling:
    """The verbs wait until the text is asked for, since their lexicon is slow to load."""

    prose: Prose
    words: dict[int, tuple[str, Role, float]]  # with each pronoun's confidence

    @classmethod
    def of(cls, analysis: Analysis, owned: Mapping[int, Sequence[int]]) -> "Filling":
        own, words = analysis.lexicon, {}
        for entity, positions in owned.items():
            is_named = entity in analysis.links.keys
            name = short_name(analysis, entity) if is_named else _description(analysis, entity)
            genitive = (
                own.genitive(name) if name and (is_named or own.lists.nouns_have_genitive) else ""
            )
            for at in (at for at in positions if name and not _is_paired(analysis, at)):
                use, chance = analysis.uses[at], round(analysis.confidence(at, entity), 3)
                if word := in_place_of(analysis, at, [entity], name or "", genitive):
                    words[at] = word, SLOTS[use.slot], chance
        return cls(analysis.reading.prose, words)

    def edits(self, threshold: float) -> list[Edit]:
        draft, language = Draft(self.prose.text.document), self.prose.language
        reference = language.sets[language.reference]
        for at, (word, role, chance) in self.words.items():
            if chance >= threshold:
                draft.put(at, cased_as(word, draft.source.tokens[at].text), "name")
                if role == Role.SUBJECT:  # the name stands, and the verbs become singular
                    language.grammar.put_pronoun(draft, at, role, reference)
        return list(self.prose.text.edits(draft.changes))


def short_name(analysis: Analysis, entity: int) -> str | None:
    """The part of their name that the text most goes by, if it can be nobody else's."""
    links, own = analysis.links, analysis.lexicon
    others = [key for other, keys in links.keys.items() if other != entity for key in keys]

    def is_short(name: str) -> bool:
        key = key_of(name, own)
        part, whole = (unhyphenated(each, own) for each in (key, links.longest(entity)))
        is_part = part.words < whole.words and not name.isupper()
        return is_part and not any(fit(part, unhyphenated(each, own)) for each in others)

    name = next(filter(is_short, names_of(analysis, entity)[1:]), name_of(analysis, entity))
    if name and own.lists.lower_case_titles and key_of(name, own).titles:
        return name[0].lower() + name[1:]
    return name


def _is_paired(analysis: Analysis, at: int) -> bool:
    """*His or her* is not two times a name."""
    uses, forms, joins = analysis.uses, analysis.links.forms, analysis.lexicon.language.settings
    return any(
        forms[(at + other) // 2] in joins.pair_words
        and SLOTS[uses[other].slot] == SLOTS[uses[at].slot]
        for other in (at - 2, at + 2)
        if other in uses
    )


def _description(analysis: Analysis, entity: int) -> str | None:
    """*A nurse* becomes *the nurse*; *her mother* would only put one pronoun for another."""
    span, name = description_of(analysis, entity), name_of(analysis, entity)
    links, own = analysis.links, analysis.lexicon
    if not span or not name or any(map(links.is_pronoun, range(*span))):
        return None
    first, _, rest = name.partition(" ")
    if fold(first) in own.lists.quantifiers:
        return None
    if rest and fold(first) in own.lists.indefinite_articles:
        is_neuter = links.forms[analysis.heads[entity][0]].endswith(tuple(own.lists.neuter_endings))
        return f"{own.lists.articles[is_neuter]} {rest}"
    common = (own.lists.articles, nouns_for_one(own.language), analysis.spellings)
    is_common = first.istitle() and any(first.lower() in each for each in common)
    return name[0].lower() + name[1:] if is_common and span.start not in links.names else name


def in_place_of(
    analysis: Analysis, at: int, entities: Container[int], name: str, genitive: str
) -> str:
    """Nothing for *Sam hurt himself*, *Sam z'n fiets*, and *de zijne*."""
    use, links = analysis.uses[at], analysis.links
    stays = (
        use.slot == REFLEXIVE
        or (use.slot == Role.POSSESSIVE and _makes_genitive(analysis, at, entities))
        or (use.slot == INDEPENDENT and use.slot not in links.lexicon.language.settings.more_forms)
    )
    word = genitive if SLOTS[use.slot] == Role.POSSESSIVE else name
    word = "" if stays or not word else f"{word} {use.form.ending}".strip()
    return word.removesuffix(".") if links.forms[at + 1 : at + 2] == ["."] else word


def _makes_genitive(analysis: Analysis, at: int, entities: Container[int]) -> bool:
    """*Sam z'n fiets* and *Sam zijn fiets is weg*, unlike *toen pakte Sam zijn fiets*."""
    links, name = analysis.links, analysis.links.names.get(at - 1)
    if not name or links.likeliest(name.head) not in entities:
        return False
    is_reduced = links.forms[at] in {
        form
        for own in links.lexicon.lists.variants.values()
        for form in own.get(Role.POSSESSIVE, ())
    }
    return is_reduced or name.span.start == sentence_at(analysis.text.document, at).start

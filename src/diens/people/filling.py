"""Put people's names in the place of their pronouns."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from diens.core.spelling import capitalise, fold
from diens.document import Role
from diens.lang.draft import Draft
from diens.lang.lexicon import INDEPENDENT, REFLEXIVE, SLOTS
from diens.people.analysis import Analysis
from diens.people.names import fit, key_of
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
            for at in positions if name else ():
                use, chance = analysis.uses[at], round(analysis.confidence(at, entity), 3)
                if word := in_place_of(analysis, at, [entity], name or "", genitive):
                    words[at] = word, SLOTS[use.slot], chance
        return cls(analysis.reading.prose, words)

    def edits(self, threshold: float) -> list[Edit]:
        draft, language = Draft(self.prose.text.document), self.prose.language
        reference = language.sets[language.reference]
        for at, (word, role, chance) in self.words.items():
            if chance >= threshold:
                is_capital = draft.source.tokens[at].text[0].isupper()
                draft.put(at, capitalise(word) if is_capital else word, "name")
                if role == Role.SUBJECT:  # the name stands, and the verbs become singular
                    language.grammar.put_pronoun(draft, at, role, reference)
        return list(self.prose.text.edits(draft.changes))


def short_name(analysis: Analysis, entity: int) -> str | None:
    """The part of their name that the text most goes by, if it can be nobody else's."""
    links = analysis.links
    others = [key for other, keys in links.keys.items() if other != entity for key in keys]
    for name in names_of(analysis, entity)[1:]:
        key = key_of(name, analysis.lexicon)
        is_part = len(key.words) == 1 and key.words < links.longest(entity).words
        if is_part and not any(fit(key, each) for each in others):
            return name
    return name_of(analysis, entity)


def _description(analysis: Analysis, entity: int) -> str | None:
    """*A nurse* becomes *the nurse*; *her mother* would only put one pronoun for another."""
    span, name = description_of(analysis, entity), name_of(analysis, entity)
    links, own = analysis.links, analysis.lexicon
    if not span or not name or any(map(links.is_pronoun, range(*span))):
        return None
    first, _, rest = name.partition(" ")
    if rest and fold(first) in own.lists.indefinite_articles:
        is_neuter = links.forms[analysis.heads[entity][0]].endswith(tuple(own.lists.neuter_endings))
        return f"{own.lists.articles[is_neuter]} {rest}"
    return name if span.start in links.names else name[0].lower() + name[1:]


def in_place_of(
    analysis: Analysis, at: int, entities: Container[int], name: str, genitive: str
) -> str:
    """Nothing for *Sam hurt himself*, *Sam z'n fiets*, and *de zijne*."""
    use, links = analysis.uses[at], analysis.links
    follows_name = at - 1 in links.names and links.likeliest(links.names[at - 1].head) in entities
    stays = (
        use.slot == REFLEXIVE
        or (use.slot == Role.POSSESSIVE and follows_name)
        or (use.slot == INDEPENDENT and use.slot not in links.lexicon.language.settings.more_forms)
    )
    word = genitive if SLOTS[use.slot] == Role.POSSESSIVE else name
    return "" if stays or not word else f"{word} {use.form.ending}".strip()

"""Put people's names in the place of their pronouns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from diens.core.spelling import capitalise
from diens.document import Role
from diens.lang.draft import Draft
from diens.lang.lexicon import INDEPENDENT, REFLEXIVE, SLOTS
from diens.people.analysis import Analysis
from diens.people.persons import description_of, name_of
from diens.text.prose import Prose


@dataclass(frozen=True)
class Filling:
    """The verbs wait until the text is asked for, since their lexicon is slow to load."""

    prose: Prose
    words: dict[int, tuple[str, Role]]

    @classmethod
    def of(cls, analysis: Analysis, owned: Mapping[int, Sequence[int]]) -> "Filling":
        own, words = analysis.lexicon, {}
        for entity, positions in owned.items():
            is_named = entity in analysis.links.keys
            name = name_of(analysis, entity) if is_named else _description(analysis, entity)
            genitive = (
                own.genitive(name) if name and (is_named or own.lists.nouns_have_genitive) else ""
            )
            for at in positions if name else ():
                use = analysis.uses[at]
                word = genitive if SLOTS[use.slot] == Role.POSSESSIVE else name
                if word and not _stays(analysis, at, entity):
                    words[at] = f"{word} {use.form.ending}".strip(), SLOTS[use.slot]
        return cls(analysis.reading.prose, words)

    def filled(self) -> str:
        draft, language = Draft(self.prose.text.document), self.prose.language
        for at, (word, role) in self.words.items():
            is_capital = draft.source.tokens[at].text[0].isupper()
            draft.put(at, capitalise(word) if is_capital else word, "name")
            if role == Role.SUBJECT:  # the name stands, and the verbs become singular
                language.grammar.put_pronoun(draft, at, role, language.sets[language.reference])
        return self.prose.source.edited(self.prose.text.edits(draft.changes))


def _description(analysis: Analysis, entity: int) -> str | None:
    """*The nurse* will do; *her mother* would only put one pronoun for another."""
    span, name = description_of(analysis, entity), name_of(analysis, entity)
    if not span or not name or any(map(analysis.links.is_pronoun, range(*span))):
        return None
    return name if span.start in analysis.links.names else name[0].lower() + name[1:]


def _stays(analysis: Analysis, at: int, entity: int) -> bool:
    """*Sam hurt himself*, *Sam z'n fiets*, *de zijne*, and *Sam (she/her)*."""
    slot, links = analysis.uses[at].slot, analysis.links
    follows_name = at - 1 in links.names and at - 1 in analysis.heads.get(entity, ())
    return (
        slot == REFLEXIVE
        or (slot == Role.POSSESSIVE and follows_name)
        or (slot == INDEPENDENT and slot not in links.lexicon.language.settings.more_forms)
        or analysis.is_cited(at)
    )

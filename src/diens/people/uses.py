"""The words that may be third-person singular pronouns, with their roles."""

from dataclasses import dataclass, replace

from diens.document import Document, Role
from diens.lang.lexicon import INDEPENDENT, REFLEXIVE, SLOTS, Form
from diens.model.prediction import CITED, PRONOUN_CLASSES
from diens.people.guessing import SURE_ROLE, may_determine
from diens.people.linking import Links

IMPOSSIBLE = 0.02  # below this chance, a relative is no pronoun, whoever is declared


@dataclass(frozen=True)
class Use:
    form: Form
    slots: dict[str, float]  # the chance of each
    has_other_use: bool  # it may be plural, or another kind of word
    pronoun: float  # the chance that it is not, as far as the words around it tell
    is_cited: bool  # it is named rather than used, or leaves the choice open: *she/her*

    @property
    def slot(self) -> str:
        return max(self.slots, key=self.slots.__getitem__)


def uses_in(document: Document, links: Links) -> dict[int, Use]:
    """What links to a plural is a plural too, however it looks by itself."""
    uses = {at: use for at in range(len(links.forms)) if (use := _use_at(at, document, links))}
    plurals = {at: use for at, use in uses.items() if links.forms[at] in links.lexicon.plurals}
    for at, use in plurals.items():
        if head := links.evidence.heads.get(at):
            linked = zip(head.candidates.tolist(), head.chances()[1:], strict=True)
            plural = sum(p * (1 - plurals[to].pronoun) for to, p in linked if to in plurals)
            uses[at] = replace(use, pronoun=use.pronoun * (1 - plural))
    return uses


def _use_at(at: int, document: Document, links: Links) -> Use | None:
    own, word = links.lexicon, links.forms[at]
    form, found = own.forms.get(word), links.evidence.new_pronouns.get(at)
    if at in links.names or not (form or found):
        return None
    if not form:
        ending = own.language.settings.reflexive_ending
        form = Form(slots=(REFLEXIVE if ending and word.endswith(ending) else str(found),))
    chances = dict(zip(PRONOUN_CLASSES, links.classes.pronoun[at].tolist(), strict=True))
    has_other_use = not form.sets or word in own.plurals or word in own.lists.other_words
    pronoun = sum(chances[each] for each in (CITED, *Role)) if has_other_use else 1.0
    if word in own.lists.relatives and pronoun < IMPOSSIBLE:
        return None
    odds = {slot: chances[SLOTS[slot]] + 1e-3 for slot in form.slots}
    if INDEPENDENT in odds and Role.POSSESSIVE in odds:  # these have one role
        determines = SURE_ROLE if may_determine(document, links.forms, at, own) else 0.01
        odds = {Role.POSSESSIVE: determines, INDEPENDENT: 1 - determines}
    slots = {slot: each / sum(odds.values()) for slot, each in odds.items()}
    return Use(form, slots, has_other_use, pronoun, chances[CITED] > 0.5)


def alike(one: Form, other: Form) -> bool:
    """Forms of no known set count as one set."""
    return not one.sets.isdisjoint(other.sets) or not (one.sets or other.sets)

"""Decide which words are pronouns for one person, in which role, and whose they are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from diens.core.spelling import has_word
from diens.document import Role, Span
from diens.lang.context import sentence_at
from diens.lang.draft import Draft
from diens.lang.lexicon import INDEPENDENT, REFLEXIVE, SLOTS, Form, nouns_for_one
from diens.people.confidence import Features, chance_of, log, log_odds
from diens.people.declared import Declarations
from diens.people.linking import Chances, Links
from diens.people.reading import Reading

LEAST_CHANCE = 0.02  # that a pronoun's links lead to a person, for that pair to be weighed
LEAST_MENTION_SCORE = -2.0  # below 0, since the pruner learnt only the mentions that corefer
SURE_ROLE = 0.85  # given to a role that a rule chose


@dataclass(frozen=True)
class Use:
    """A word that is spelt as a third-person singular pronoun."""

    form: Form
    slots: dict[str, float]  # the chance of each
    has_other_use: bool  # it may be plural, or another kind of word
    pronoun: float  # the chance that it is not, as far as the words around it tell

    @property
    def slot(self) -> str:
        return max(self.slots, key=self.slots.__getitem__)


class Analysis:
    def __init__(self, reading: Reading, declared: Declarations) -> None:
        self.reading, self.text, self.calibration = reading, reading.prose.text, reading.calibration
        self.links = links = Links(reading, declared)
        self.lexicon, self.declared = links.lexicon, declared
        self.draft = Draft(self.text.document)
        members = defaultdict(list)
        for at in links.spans:
            if at not in links.names or links.names[at].head == at:
                members[links.likeliest(at)].append(at)
        self._chained = {at for own in members.values() if len(own) > 1 for at in own}
        self._mentions = {links.spans[at] for at in self._chained}
        self._openers = {start for start, end in self._mentions if end > start + 1}
        self.uses = {at: use for at in range(len(links.forms)) if (use := self._use(at))}
        self._sets: dict[int, dict[Form, float]] = defaultdict(lambda: defaultdict(float))
        for at, use in self.uses.items():
            for entity, chance in self._linked(at).items():
                self._sets[entity][use.form] += chance * use.pronoun

    @cached_property
    def heads(self) -> dict[int, list[int]]:
        """Of each entity, the head words of its mentions that are not among `uses`."""
        links, found = self.links, defaultdict(list)
        for at in links.entities:
            name = links.names.get(at)
            is_mention = name.head == at if name else at in self._chained or at in links.meant
            if is_mention and at not in self.uses:
                found[links.likeliest(at)].append(at)
        return dict(found)

    def singletons(self) -> list[Span]:
        """Names, pronouns, and what the model took for a mention, that are in no cluster."""
        links = self.links
        heads = [
            at for at, head in links.evidence.heads.items() if head.score > LEAST_MENTION_SCORE
        ]
        heads = [at for at in heads if at not in links.names and has_word(links.forms[at])]
        heads += [name.head for name in links.names.values()] + list(links.meant)
        spans = {links.spans[at] for at in heads if at not in self._chained}
        spans |= {Span(at, at + 1) for at, use in self.uses.items() if not use.has_other_use}
        return sorted(spans)

    def owner(self, at: int) -> int | None:
        """The entity of a pronoun; None if it seems to be no pronoun, or not for one person."""
        chances, use = self._linked(at), self.uses[at]
        entity = self.links.likeliest(at)
        if not use.has_other_use:
            return entity
        if entity == at or not self.may_be_one(entity, at):
            return None
        return entity if self.confidence(at, entity) > chances.get(entity, 0) / 4 else None

    def candidates(self, at: int) -> Iterator[int]:
        return (entity for entity, chance in self._linked(at).items() if chance > LEAST_CHANCE)

    def confidence(self, at: int, entity: int) -> float:
        is_candidate = self._linked(at).get(entity, 0) > LEAST_CHANCE
        return chance_of(self.features(at, entity), self.calibration) if is_candidate else 0.0

    def features(self, at: int, entity: int) -> Features:
        use, chance = self.uses[at], self._linked(at).get(entity, 0)
        direct = self.links.renamed(self.links.directly(at)) if at in self.links.rows else {}
        counts = self._sets[entity]
        same = sum(n for form, n in counts.items() if _alike(form, use.form)) - chance * use.pronoun
        other = sum(n for form, n in counts.items() if not _alike(form, use.form))
        same_set = (same - other) / (same + other + 1)
        before = bisect_left(self._named, (at,))
        return Features(
            linked=log_odds(chance),
            direct=log_odds(direct.get(entity, 0)),
            pronoun=log(use.pronoun),
            other_use=use.has_other_use,
            same_set=same_set,
            plural_same_set=same_set * (self.links.forms[at] in self.lexicon.plurals),
            nameless=entity not in self.links.keys,
            unintroduced=entity in self.uses,
            named_last=before > 0 and self._named[before - 1][1] == entity,
        )

    @cached_property
    def _named(self) -> list[tuple[int, int]]:
        """Each name's position, with its entity."""
        heads = ((at, entity) for entity, own in self.heads.items() for at in own)
        return sorted((at, entity) for at, entity in heads if at in self.links.names)

    def may_be_one(self, entity: int, at: int) -> bool:
        """Whether the entity could be one person, if this pronoun refers to it."""
        links, own, heads = self.links, self.lexicon, self.heads.get(entity, [])
        if links.forms[at] not in own.plurals or entity in self.known:
            return True
        usage, conjunctions = links.evidence.usage, own.language.settings.conjunctions
        balance, nouns = 0.0, nouns_for_one(own.language)
        for head in heads:
            form = links.forms[head]
            if form in conjunctions or (usage and usage[head].is_plural):
                balance -= 1
            elif head in links.names or form in nouns or form in own.lists.first_person:
                balance += 1
            elif links.is_pronoun(head) and form not in own.lists.second_person:
                balance -= 0.5  # it, we
        # A gendered form is singular by its verb, which a finder sees.
        is_gendered = any(each.kind == "gendered" for each in self.uses[at].form.sets)
        return balance + (is_gendered and bool(usage) and usage[at].pronoun > 0.5) / 2 > 0

    @cached_property
    def known(self) -> set[int]:
        """The entities that are people whatever their pronouns: the declared, and speakers."""
        links = self.links
        declared = {entity for key, _ in links.declared for entity in links.called(key)}
        is_conversation = any(at not in links.names for at in links.meant)
        return declared.union(*(links.entities[at] for at in links.meant if is_conversation))

    def is_cited(self, at: int) -> bool:
        """Whether it is named rather than used, or leaves the choice open: *she/her*."""
        forms, known = self.links.forms, self.lexicon.forms
        sides = (forms[at + 1 : at + 3], forms[max(at - 2, 0) : at][::-1])
        return any(len(side) == 2 and side[0] == "/" and side[1] in known for side in sides)

    def _linked(self, at: int) -> Chances:
        return self.links.entities.get(at, {at: 1.0})

    def _use(self, at: int) -> Use | None:
        links, lists = self.links, self.lexicon.lists
        word, usage = links.forms[at], links.evidence.usage
        form, found = self.lexicon.forms.get(word), links.evidence.new_pronouns.get(at)
        if at in links.names or not (form or found):
            return None
        if not form:
            ending = self.lexicon.language.settings.reflexive_ending
            form = Form(slots=(REFLEXIVE if ending and word.endswith(ending) else str(found),))
        has_other_use = not form.sets or word in self.lexicon.plurals or word in lists.other_words
        pronoun = usage[at].pronoun if usage and has_other_use else 1.0
        if word in lists.relatives and self._is_relative(at):
            return None
        return Use(form, self._slots(at, form), has_other_use, pronoun)

    def _is_relative(self, at: int) -> bool:
        """It opens a longer mention, follows the one that it refers to, or opens a clause whose
        verb comes late, as in *Sam volgt Kim op, die met pensioen ging*."""
        links = self.links
        if at in self._openers:
            return True
        before = at - (at > 0 and links.forms[at - 1] == ",")
        start, end = sentence_at(self.text.document, at)
        if before <= start:
            return False
        if before < at < end - 1 and self._is_no_verb(at + 1):
            return True
        entity = links.likeliest(at)
        return any(
            links.entities[head].get(entity, 0) > 0.5
            for head in range(max(0, before - 12), before)
            if head in links.spans and (head == before - 1 or links.spans[head].end >= before)
        )

    def _is_no_verb(self, at: int) -> bool:
        links, word = self.links, self.text.document.tokens[at].text
        is_listed = links.forms[at] in self.lexicon.lists.after_a_relative
        return is_listed or links.is_pronoun(at) or word.istitle() or word[0].isdigit()

    def _slots(self, at: int, form: Form) -> dict[str, float]:
        if len(form.slots) == 1:
            return {form.slots[0]: 1.0}
        forms, usage = self.links.forms, self.links.evidence.usage
        following = range(at + 1, min(at + 3, sentence_at(self.text.document, at).end))
        after = next((forms[n] for n in following if forms[n] not in "\"'“‘„"), "")
        may_determine = has_word(after) and after not in self.lexicon.lists.after_an_object
        determines = SURE_ROLE if may_determine else 0.01
        odds = {}
        for slot in form.slots:
            odds[slot] = determines if slot == Role.POSSESSIVE else 1 - determines
            if usage and INDEPENDENT not in form.slots:
                odds[slot] *= usage[at].roles[SLOTS[slot]] + 1e-3
        if Role.POSSESSIVE in odds and may_determine and at in self._openers:
            odds[Role.POSSESSIVE] *= 10
        return {slot: each / sum(odds.values()) for slot, each in odds.items()}


def _alike(one: Form, other: Form) -> bool:
    """Forms of no known set count as one set."""
    return not one.sets.isdisjoint(other.sets) or not (one.sets or other.sets)

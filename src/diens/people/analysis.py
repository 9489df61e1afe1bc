"""Decide once, for the whole text, who there is and whose each pronoun is."""

import math
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from statistics import fmean

from diens.core.spelling import has_word
from diens.document import Span
from diens.lang.draft import Draft
from diens.lang.lexicon import Form
from diens.people.confidence import Features, log, weighed
from diens.people.declared import Declarations, Sets
from diens.people.linking import Chances, Links
from diens.people.reading import Reading
from diens.people.uses import alike, uses_in

NOBODY = -1  # stands for an entity, where a word is no pronoun for one person
RECENT_NAMES = 3  # whose bearers are candidates whatever a pronoun's links
LEAST_MENTION_SCORE = -2.0  # below 0, since the pruner learnt only the mentions that corefer
MAY_BE_A_PERSON = 0.2


class Analysis:
    def __init__(self, reading: Reading, declared: Declarations, misgendered: str = "") -> None:
        """For the person who may be `misgendered`, another set is no sign of someone else."""
        self.reading, self.text, self.declared = reading, reading.prose.text, declared
        self.links = links = Links(reading, declared)
        self.lexicon, document = links.lexicon, self.text.document
        self.draft = Draft(document)
        self.uses = uses_in(document, links)
        self._own_sets: dict[int, Sets] = {}
        self._misgendered: set[int] = set()
        for name, sets in declared.people:
            entities = links.known_as(declared.names_of(name))
            self._own_sets |= dict.fromkeys(entities, sets)
            self._misgendered |= set(entities if name == misgendered else ())
        self._forms: dict[int, dict[Form, float]] = defaultdict(lambda: defaultdict(float))
        for at in self.uses:
            for entity, share in self._shares(at).items():
                self._forms[entity][self.uses[at].form] += share
        self.chances = {at: weighed(self.candidates(at), reading.calibration) for at in self.uses}

    @cached_property
    def heads(self) -> dict[int, list[int]]:
        """Of each entity, the head words of its mentions that are not among `uses`."""
        links, found = self.links, defaultdict(list)
        for at in links.entities:
            if at not in self.uses and (at not in links.names or links.names[at].head == at):
                found[links.likeliest(at)].append(at)
        return dict(found)

    @cached_property
    def known(self) -> set[int]:
        """The entities that are people whatever their pronouns: the declared, and speakers."""
        links = self.links
        is_conversation = any(at not in links.names for at in links.meant)
        return set(self._own_sets).union(
            *(links.entities[a] for a in links.meant if is_conversation)
        )

    @cached_property
    def spellings(self) -> set[str]:
        return set(self.text.document.words)

    def owner(self, at: int) -> int | None:
        """The entity of a pronoun; None if it seems to be no pronoun, or not for one person."""
        entity = max(self.chances[at], key=self.chances[at].__getitem__)
        return None if entity == NOBODY or self.uses[at].is_cited else entity

    def confidence(self, at: int, entity: int) -> float:
        return self.chances[at].get(entity, 0)

    def is_a_person(self, entity: int) -> bool:
        """Of one that has a singular pronoun, which in some languages things have too."""
        return not self.links.evidence.words or self._as_one_person(entity) > MAY_BE_A_PERSON

    def of_a_thing(self, at: int) -> float:
        """The chance that this word's links lead to what is not one person."""
        linked = self._linked(at)
        return sum(linked[e] for e in linked if e in self.heads and not self.is_a_person(e))

    def candidates(self, at: int) -> dict[int, Features]:
        use, linked = self.uses[at], self._linked(at)
        count = bisect_left(self._named, (at,))
        recent = [entity for _, entity in self._named[max(0, count - RECENT_NAMES) : count]]
        others = [entity for entity in dict.fromkeys([*linked, *recent]) if entity != at]
        found = {entity: self._features(at, entity) for entity in others}
        # Texts misgender people, so a declaration only chooses among those who could be meant.
        against = sum(linked.get(e, 0) for e, own in found.items() if own.declared < 0)
        declared = -against / max(1e-9, 1 - linked.get(at, 0))
        if use.has_other_use:  # then what links to no person is no pronoun for one
            of_one = sum(linked.get(e, 0) * self._as_one_person(e) for e in others)
            chance = log(1 - use.pronoun * of_one)
            return found | {NOBODY: Features(other_use=chance, nobody=1, declared=declared)}
        return found | {at: Features(log(linked.get(at, 0)), declared=declared, first=1)}

    def singletons(self) -> list[Span]:
        """Names, pronouns, and what the model took for a mention, that link to nothing."""
        links, scored = self.links, self.links.evidence.heads
        alone = [own[0] for own in self.heads.values() if len(own) == 1]
        spans = [
            links.spans[at]
            for at in alone
            if at in links.names
            or at in links.meant
            or (scored[at].score > LEAST_MENTION_SCORE and has_word(links.forms[at]))
        ]
        return spans + [Span(at, at + 1) for at, use in self.uses.items() if not use.has_other_use]

    def _features(self, at: int, entity: int) -> Features:
        use, word = self.uses[at], self.links.forms[at]
        counts, sets = self._forms[entity], self._own_sets.get(entity, ())
        same = sum(n for form, n in counts.items() if alike(form, use.form))
        other, is_own = sum(counts.values()) - same, not use.form.sets.isdisjoint(sets)
        may_differ = entity in self._misgendered or word in self.lexicon.lists.anyones
        same_set = math.log1p(max(0, same - self._shares(at).get(entity, 0)))
        return Features(
            linked=log(self._linked(at).get(entity, 0)),
            pronoun=log(use.pronoun),
            person=log(self._as_one_person(entity)) if use.has_other_use else 0,
            same_set=same_set,
            same_doubtful=same_set * use.has_other_use,
            other_set=0 if entity in self._misgendered else math.log1p(other),
            declared=1 if is_own else -(bool(sets) and not may_differ),
            named=entity in self.links.keys,
        )

    def _as_one_person(self, entity: int) -> float:
        links, heads = self.links, self.heads.get(entity, [])
        if entity in links.keys or entity in self.known:
            return 1
        if heads:
            return fmean(float(links.classes.person[at]) for at in heads)
        first = self.uses.get(entity)  # of a chain of pronouns
        return first.pronoun if first and (links.evidence.words or not first.has_other_use) else 0

    @cached_property
    def _named(self) -> list[tuple[int, int]]:
        """Each name's position, with its entity."""
        heads = ((at, entity) for entity, own in self.heads.items() for at in own)
        return sorted((at, entity) for at, entity in heads if at in self.links.names)

    def _linked(self, at: int) -> Chances:
        return self.links.entities.get(at, {at: 1.0})

    def _shares(self, at: int) -> Chances:
        """How much a pronoun says of each candidate's set."""
        use = self.uses[at]
        weight = 0 if use.is_cited else use.pronoun
        return {entity: chance * weight for entity, chance in self._linked(at).items()}

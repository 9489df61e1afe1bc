"""Follow each word's links, with their probabilities, back to whom it may refer to."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from diens.core.spelling import fold
from diens.document import Span
from diens.lang.lexicon import lexicon
from diens.people.declared import Declarations
from diens.people.guessing import guessed
from diens.people.names import Key, Name, find_names, fit, key_of, unhyphenated
from diens.people.reading import Reading
from diens.people.speakers import speakers_meant

# An entity goes by the position of its first word. Both map positions to probabilities.
Chances = dict[int, float]

NEGLIGIBLE = 1e-3
# How far a name's links must lead to someone, for it to be theirs:
WITH_A_TITLE = 0.1  # Mrs Lee may be Sam Lee's wife
LONGER = 0.3  # Sam Lee Jones may be their child
INTRODUCED = 0.1  # the minister for housing, Sam Lee
NICKNAME = 0.6  # its spelling says nothing


class Links:
    """Names are anchors: a wrong link between two names does not make them one person."""

    def __init__(self, reading: Reading, declared: Declarations) -> None:
        prose, evidence = reading.prose, reading.evidence
        document, labels = prose.text.document, prose.labels
        self.evidence = evidence
        self.lexicon = own = lexicon(prose.language, declared.sets)
        self.classes = evidence.words or guessed(document, evidence, own)
        self.forms = [fold(word) for word in document.words]
        self.meant = speakers_meant(document, labels, own) if prose.heeds_speakers else {}
        speakers = {speaker: key_of(speaker, own) for speaker in set(self.meant.values())}
        told = (each for name, _ in declared.people for each in declared.names_of(name))
        given = [*(key_of(name, own) for name in told), *speakers.values()]
        self.names = find_names(document, evidence, self.classes, own, given)
        for label in labels:
            name = Name(label, label.start, label.end - 1, speakers[self.meant[label.end - 1]])
            self.names |= dict.fromkeys(range(*label), name)
        self.spans = self._spans(labels)
        self.entities: dict[int, Chances] = {}
        self.keys: dict[int, list[Key]] = {}  # the names of an entity that has any
        self._by_word: dict[str, dict[int, None]] = defaultdict(dict)  # the entities so named
        self._later: dict[int, tuple[int, float]] = {}  # an entity that was named only later
        self._latest: dict[str, int] = {}  # each speaker's entity
        self._named: dict[Name, Chances] = {}
        for at in self.spans:
            self.entities[at] = self._entities_of(at, speakers)
        self.entities = {at: self._renamed(own) for at, own in self.entities.items()}

    def likeliest(self, at: int) -> int:
        chances = self.entities.get(at, {})
        return max(chances, key=chances.__getitem__, default=at)

    def called(self, key: Key) -> list[int]:
        """The entities that this may be the name of."""
        return [entity for entity in self._sharing_a_word(key) if self._fits(key, entity)]

    def known_as(self, names: Sequence[str]) -> list[int]:
        """Those that the first name fits; and by another, those with no word that all lack."""
        keys = [key_of(name, self.lexicon) for name in names]
        words = frozenset().union(*(key.words for key in keys))
        others = (entity for key in keys[1:] for entity in self.called(key))
        found = [e for e in others if all(len(w) < 2 for w in self.longest(e).words - words)]
        return list(dict.fromkeys([*self.called(keys[0]), *found]))

    def longest(self, entity: int) -> Key:
        return max(self.keys[entity], key=lambda key: len(key.words))

    def is_pronoun(self, at: int) -> bool:
        is_one = self.lexicon.is_pronoun(self.forms[at]) or at in self.evidence.new_pronouns
        return is_one and at not in self.names

    def _spans(self, labels: Collection[Span]) -> dict[int, Span]:
        spans = {name.head: name.span for name in self.names.values()}
        spans |= {at: head.span for at, head in self.evidence.heads.items()}
        spans |= {at: Span(at, at + 1) for at in self.meant}
        body = {at: label.end + 1 for label in labels for at in range(label.start, label.end + 1)}
        for at, (start, end) in spans.items():  # no mention runs into a label, or out of one
            if at not in body:
                spans[at] = Span(body.get(start, start), end)
            else:
                spans[at] = self.names[at].span if at in self.names else Span(at, at + 1)
        return dict(sorted(spans.items()))

    def _entities_of(self, at: int, speakers: Mapping[str, Key]) -> Chances:
        name = self.names.get(at)
        if (speaker := self.meant.get(name.head if name else at)) is not None:
            key = speakers[speaker]
            namesakes = (entity for entity in self.called(key) if key in self.keys[entity])
            entity = self._latest.setdefault(speaker, next(namesakes, at))
            self._register(entity, key)
            return {entity: 1.0}
        if not name:
            return self._followed(at, at)
        if name not in self._named:
            linked = self._followed(name.head, at)
            self._named[name] = chances = self._of_name(at, name.key, linked)
            entity = max(chances, key=chances.__getitem__)
            self._register(entity, name.key)
            self._claim(entity, name, at, linked)
        return self._named[name]

    def _followed(self, word: int, at: int) -> Chances:
        """Where the links of `word` lead, of those that go to before `at`."""
        if not (head := self.evidence.heads.get(word)):
            return {at: 1.0}
        nobody, *linked = head.chances()
        found: Chances = defaultdict(float, {at: nobody})
        for other, chance in zip(head.candidates.tolist(), linked, strict=True):
            if chance > NEGLIGIBLE:
                for entity, share in (self.entities[other] if other < at else {at: 1.0}).items():
                    found[entity] += chance * share
        return {each: chance for each, chance in found.items() if chance > NEGLIGIBLE} or {at: 1.0}

    def _of_name(self, at: int, key: Key, linked: Chances) -> Chances:
        """Its spelling says whose it can be, and its links choose among those."""
        linked = self._renamed(linked)
        spelt = self.called(key) or self._called_in_part(key)
        fitting = [e for e in spelt if linked.get(e, 0) >= self._needed(key, e)]
        if not fitting and len(key.words) == 1 and not key.titles:
            full = (e for e in linked if e in self.keys and len(self.longest(e).words) > 1)
            fitting = [entity for entity in full if linked[entity] > NICKNAME]
        odds = {e: linked.get(e, 0) + (0.1 if key in self.keys[e] else 0.01) for e in fitting}
        return {entity: each / sum(odds.values()) for entity, each in odds.items()} or {at: 1.0}

    def _needed(self, key: Key, entity: int) -> float:
        longest = self.longest(entity)
        if key in self.keys[entity]:
            return 0
        if len(longest.words) > 1 and (key.words - longest.words) & {
            *self.lexicon.lists.generations
        }:
            return math.inf
        titles = frozenset().union(*(each.titles for each in self.keys[entity]))
        if key.titles.isdisjoint(titles) and (key.titles or titles):
            is_whole = len(key.words) > 1 and any(key.words == k.words for k in self.keys[entity])
            has_plain = not key.titles and not all(each.titles for each in self.keys[entity])
            return 0 if is_whole or has_plain else WITH_A_TITLE
        return LONGER if len(key.words) > len(longest.words) > 1 else 0

    def _fits(self, key: Key, entity: int) -> bool:
        whole = self._whole(entity)
        is_known = any(key.words == each.words for each in self.keys[entity])
        return fit(key, whole._replace(words=key.words) if is_known else whole)

    def _called_in_part(self, key: Key) -> list[int]:
        parts = unhyphenated(key, self.lexicon)
        near = self._sharing_a_word(parts)
        return [e for e in near if fit(parts, unhyphenated(self._whole(e), self.lexicon))]

    def _sharing_a_word(self, key: Key) -> list[int]:
        return sorted({entity for word in key.words for entity in self._by_word.get(word, ())})

    def _whole(self, entity: int) -> Key:
        genders = frozenset().union(*(each.genders for each in self.keys[entity]))
        return Key(self.longest(entity).words, genders=genders)

    def _register(self, entity: int, key: Key) -> None:
        if key not in self.keys.setdefault(entity, []):
            self.keys[entity].append(key)
        for word in key.words | unhyphenated(key, self.lexicon).words:
            self._by_word[word][entity] = None

    def _claim(self, named: int, name: Name, at: int, linked: Chances) -> None:
        for entity, chance in linked.items():
            is_nameless = entity != at and entity not in self.keys
            leads_up = name.span.start <= self.spans[entity].end <= name.span.end
            chance = 1 if leads_up and chance > INTRODUCED else chance
            if is_nameless and chance > max(0.5, self._later.get(entity, (0, 0))[1]):
                self._later[entity] = named, chance

    def _renamed(self, chances: Chances) -> Chances:
        """*In his speech, Sam …*: the pronoun came first."""
        found: Chances = defaultdict(float)
        for entity, chance in chances.items():
            named, share = self._later.get(entity, (entity, 0))
            found[named] += chance * share
            found[entity] += chance * (1 - share)
        return dict(found)

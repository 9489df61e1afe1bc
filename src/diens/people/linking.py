"""Follow each word's links, with their probabilities, back to whom it may refer to."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from diens.core.spelling import fold
from diens.document import Span
from diens.lang.lexicon import lexicon
from diens.people.declared import Declarations
from diens.people.names import Key, Name, are_compatible, differ_by_a_title, find_names, key_of
from diens.people.reading import Reading
from diens.people.speakers import speakers_meant

# An entity goes by the position of its first word. Both map positions to probabilities.
Chances = dict[int, float]

DECLARED_ODDS = 20.0  # for a person's own forms, and against all others
PLURAL_ODDS = 3.0  # for an own form that is also plural, and so says less
NEGLIGIBLE = 1e-3


class Links:
    """Names are anchors: a wrong link between two names does not make them one person."""

    def __init__(self, reading: Reading, declared: Declarations) -> None:
        document, labels = reading.prose.text.document, reading.prose.labels
        self.evidence = evidence = reading.evidence
        self.lexicon = own = lexicon(reading.prose.language, declared.sets)
        self.forms = [fold(word) for word in document.words]
        self.declared = [(key_of(name, own), sets) for name, sets in declared.people]
        self.meant = speakers_meant(document, labels, own) if reading.prose.heeds_speakers else {}
        keys = {speaker: key_of(speaker, own) for speaker in set(self.meant.values())}
        given = frozenset().union(*(key for key, _ in self.declared), *keys.values())
        self.names = find_names(document, evidence, own, given)
        for label in labels:
            name = Name(label, label.end - 1, keys[self.meant[label.end - 1]])
            self.names |= dict.fromkeys(range(*label), name)
        self.spans = self._spans(labels)
        self.rows: dict[int, Chances] = {}  # of antecedents; a word's own position stands for none
        self.entities: dict[int, Chances] = {}
        self.keys: dict[int, list[Key]] = {}  # the names of an entity that has any
        self._by_word: dict[str, dict[int, None]] = defaultdict(dict)  # the entities so named
        self._later: dict[int, tuple[int, float]] = {}  # an entity that was named only later
        self._latest: dict[str, int] = {}  # each speaker's last mention
        self._named: dict[Name, Chances] = {}
        for at in self.spans:
            self._add(at, keys)
        self.entities = {at: self.renamed(own) for at, own in self.entities.items()}

    def likeliest(self, at: int) -> int:
        chances = self.entities.get(at, {})
        return max(chances, key=chances.__getitem__, default=at)

    def called(self, key: Key) -> list[int]:
        """The entities that this may be the name of."""
        near = {entity for word in key for entity in self._by_word.get(word, ())}
        return [entity for entity in sorted(near) if self._fits(key, entity)]

    def longest(self, entity: int) -> Key:
        return max(self.keys[entity], key=len)

    def directly(self, at: int) -> Chances:
        """Where a pronoun would go if there were no other pronouns."""
        row = {o: p for o, p in self.rows[at].items() if o == at or not self.is_pronoun(o)}
        return self._followed(at, _normalised(row))

    def is_pronoun(self, at: int) -> bool:
        is_one = self.lexicon.is_pronoun(self.forms[at]) or at in self.evidence.new_pronouns
        return is_one and at not in self.names

    def renamed(self, chances: Chances) -> Chances:
        """*In his speech, Sam …*: the pronoun came first."""
        found: Chances = defaultdict(float)
        for entity, chance in chances.items():
            named, share = self._later.get(entity, (entity, 0))
            found[named] += chance * share
            found[entity] += chance * (1 - share)
        return dict(found)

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

    def _add(self, at: int, speakers: Mapping[str, Key]) -> None:
        row, name = self._row(at), self.names.get(at)
        if (speaker := self.meant.get(at)) is not None:
            last = self._latest.get(speaker)
            namesakes = (o for o, n in self.names.items() if o < at and n.head == o and name
                         and n.key == name.key)  # fmt: skip
            row = {max(namesakes, default=at) if last is None else last: 1.0}
            self._latest[speaker] = at
            name = Name(self.spans[at], at, speakers[speaker])
        self.rows[at] = row
        chances = self._followed(at, row)
        if name and name not in self._named:
            self._named[name] = self._of_name(at, name.key, chances, exactly=speaker is not None)
        self.entities[at] = self._named[name] if name else chances
        if name and name.head == at:
            self._claim(max(self.entities[at], key=self.entities[at].__getitem__), at, chances)

    def _row(self, at: int) -> Chances:
        if not (head := self.evidence.heads.get(at)):
            return {at: 1.0}
        nobody, *linked = head.chances()
        pairs = zip(head.candidates.tolist(), linked, strict=True)
        row = {at: nobody} | {other: chance for other, chance in pairs if other < at}
        return self._as_declared(at, row) if self.declared and at not in self.names else row

    def _as_declared(self, at: int, row: Chances) -> Chances:
        """Texts misgender people, so a declaration only chooses among those who could be meant."""
        word, own = self.forms[at], self.lexicon
        if word not in own.forms:
            return row
        odds = {other: chance for other, chance in row.items() if other != at}
        for key, sets in self.declared:
            if not own.forms[word].sets.isdisjoint(sets):
                factor = PLURAL_ODDS if word in own.plurals else DECLARED_ODDS
            else:
                factor = 1 / DECLARED_ODDS if sets and word not in own.lists.anyones else 1
            people = self.called(key)
            for other in odds:
                share = sum(self.entities[other].get(entity, 0) for entity in people)
                odds[other] *= 1 + share * (factor - 1)
        # A form that is also another word must not be talked into being a pronoun.
        may_gain = word not in own.lists.other_words
        nobody = min(row[at], _normalised(odds | {at: row[at]})[at]) if may_gain else row[at]
        return {at: nobody} | {other: (1 - nobody) * p for other, p in _normalised(odds).items()}

    def _followed(self, at: int, row: Chances) -> Chances:
        found: Chances = defaultdict(float)
        for other, chance in row.items():
            if chance > NEGLIGIBLE:
                for entity, share in (self.entities[other] if other != at else {at: 1.0}).items():
                    found[entity] += chance * share
        return {each: chance for each, chance in found.items() if chance > NEGLIGIBLE} or {at: 1.0}

    def _of_name(self, at: int, key: Key, linked: Chances, *, exactly: bool) -> Chances:
        """Its spelling decides if that fits one entity. Else its links choose among namesakes."""
        fitting = [
            entity
            for entity in self.called(key)
            if not all(differ_by_a_title(key, each, self.lexicon) for each in self.keys[entity])
        ]
        same = [entity for entity in fitting if key in self.keys[entity]]
        namesakes = {
            entity: chance
            for entity, chance in linked.items()
            if entity in self.keys and are_compatible(key, self.longest(entity), self.lexicon)
        }
        if exactly:
            chances = {(same or [at])[0]: 1.0}
        elif len(fitting) == 1:
            chances = {fitting[0]: 1.0}
        elif max(namesakes.values(), default=0) > 0.5:
            chances = namesakes
        else:
            chances = dict.fromkeys(same, 1 / len(same)) if same else {at: 1.0}
        entity = max(chances, key=chances.__getitem__)
        if key not in self.keys.setdefault(entity, []):
            self.keys[entity].append(key)
        for word in key:
            self._by_word[word][entity] = None
        return chances

    def _claim(self, named: int, at: int, linked: Chances) -> None:
        for entity, chance in linked.items():
            is_nameless = entity != at and entity not in self.keys
            if is_nameless and chance > max(0.5, self._later.get(entity, (0, 0))[1]):
                self._later[entity] = named, chance

    def _fits(self, key: Key, entity: int) -> bool:
        longest = self.longest(entity)
        is_part = key <= longest or longest <= key
        return key in self.keys[entity] or (is_part and are_compatible(key, longest, self.lexicon))


def _normalised(row: Chances) -> Chances:
    total = sum(row.values()) or 1
    return {at: chance / total for at, chance in row.items()}

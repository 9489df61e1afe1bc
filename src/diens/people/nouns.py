"""A person's gendered titles, and the gendered nouns that are said of them."""

from collections.abc import Iterator

from diens.core.spelling import cased_as, has_word
from diens.document import Role, Span
from diens.lang.context import sentence_at
from diens.lang.gendered import LEFT_OUT, gendered_words
from diens.lang.lexicon import SLOTS
from diens.people.findings import Finding
from diens.people.subject import Subject
from diens.text.source import Edit

NO_WORD = "there is no neutral word for it"
LONGEST_PHRASE = 5  # words before its noun
UNSURE = 0.5  # how much counts of a reading that the words around it leave open
_QUOTES = {'"', "“", "‘", "'", "„"}


def wrong_titles(subject: Subject) -> Iterator[Finding]:
    analysis, sets = subject.analysis, subject.wish.sets
    links, text, table = analysis.links, analysis.text, gendered_words(analysis.lexicon.language)
    words = text.document.words
    for name in dict.fromkeys(links.names.values()):
        for at in range(name.span.start, name.first):
            title = table.get(("title", links.forms[at].removesuffix(".")))
            if not title or title.fits(sets):
                continue
            has_article = " " in title.words[title.gender] and at > 0
            start = at - (has_article and links.forms[at - 1] in analysis.lexicon.lists.articles)
            place, new = text.characters(Span(start, at + 1)), title.said_of(sets)
            edits: tuple[Edit, ...] = ()
            if new == LEFT_OUT:  # a surname's particle then opens the name
                new, (after, _) = "", text.places[at + 1]
                opener = words[at + 1][0]
                edits = (
                    Edit(place[0], after + opener.islower(), opener.upper() * opener.islower()),
                )
            elif new:
                new = cased_as(new, words[start]) + "." * words[at].endswith(".")
                edits = (Edit(*place, new),)
            doubt = "" if edits else NO_WORD
            yield subject.finding(place, "title", subject.chances(name.head), new, edits, doubt)


def wrong_nouns(subject: Subject) -> Iterator[Finding]:
    analysis, sets = subject.analysis, subject.wish.sets
    language, links = analysis.lexicon.language, analysis.links
    table, text = gendered_words(language), analysis.text
    for at, form in enumerate(links.forms):
        name = links.names.get(at)
        if ("noun", form) not in table and ("spouse", form) not in table:
            continue
        if name and at >= name.span.start:  # a title, or a surname such as King
            continue
        phrase = _Phrase(subject, at)
        noun = (phrase.is_owned and table.get(("spouse", form))) or table.get(("noun", form))
        if not noun or noun.fits(sets):
            continue
        new, draft = noun.said_of(sets), analysis.draft.afresh()
        if new:
            language.grammar.put_noun(
                draft, Span(phrase.start, at + 1), noun.words[noun.gender], new
            )
        word = next((each.after for each in draft.changes if each.index == at), "")
        edits, doubt = tuple(text.edits(draft.changes)), "" if new else NO_WORD
        yield subject.finding(text.places[at], "noun", phrase.chances(), word, edits, doubt)


class _Phrase:
    """Corpora seldom link what is predicated of someone, so beside the links its place counts."""

    def __init__(self, subject: Subject, noun: int) -> None:
        self._subject, self._noun = subject, noun
        self._links, self._lists = subject.analysis.links, subject.analysis.lexicon.lists
        self._forms = self._links.forms
        self._sentence = sentence_at(subject.analysis.text.document, noun)
        self.start = self._start()
        opener = self._forms[self.start]
        is_possessive = self._is_possessive(self.start) or opener in self._lists.possessives
        has_owner = self._form(noun + 1) in self._lists.of and noun + 2 in self._links.names
        self.is_owned = is_possessive or has_owner

    def chances(self) -> tuple[float, float]:
        owner = self.start - (self._forms[self.start] == "'s")
        is_denied = {*map(self._form, range(self.start - 2, self.start + 1))} & {
            *self._lists.denials
        }
        if is_denied:
            return 0, 0
        found = [(1.0, self._noun), *self._said_of()]
        others = 1 - sum(self._subject.chances(owner)) if self._is_possessive(self.start) else 1
        weighed = ((others * share, self._subject.chances(at)) for share, at in found)
        return max(((share * own[0], share * own[1]) for share, own in weighed), key=max)

    def _said_of(self) -> Iterator[tuple[float, int]]:
        """The words for people that it may describe, each with how far its place says so."""
        before, after, names = self.start - 1, self._noun + 1, self._links.names
        opener, lists = self._form(before), self._lists
        if after in names:  # chairwoman Ann Lee
            yield 1, after
        elif self._form(after) == "," and after + 1 in names:  # our chairwoman, Ann Lee
            closer = self._form(names[after + 1].span.end)
            yield UNSURE if has_word(closer) or not self.start < self._noun else 1, after + 1
        if opener in (",", "(", "-", "–", "—", *_QUOTES) and self._is_person(before - 1):
            is_listed = opener == "," and self._form(after) in (*lists.joins, *lists.copulas)
            yield UNSURE if is_listed else 1, before - 1
        if opener in lists.comparisons:  # as a mother, she
            rest = range(after, self._sentence.end) if before == self._sentence.start else ()
            for at in filter(self._is_person, rest):
                yield 1, at
                break
            else:
                yield from ((UNSURE, at) for at in self._subjects()[-1:])
        yield from self._predicated(before)
        if self._form(after) in lists.copulas and self._is_person(before):  # dat zij moeder is
            yield 1, before

    def _predicated(self, at: int) -> Iterator[tuple[float, int]]:
        lists, share = self._lists, 1.0
        if self._form(at) in (",", *lists.joins):  # is a nurse and a mother
            near = range(at, max(at - 2 * LONGEST_PHRASE, self._sentence.start), -1)
            at = next((n for n in near if self._form(n) in lists.copulas or self._is_person(n)), at)
            between = {*self._forms[at : self.start]} - {*lists.articles, *lists.joins}
            is_plain = between.intersection(lists.after_an_object) <= {*lists.copulas}
            share = 1 if is_plain and self._form(self._noun + 1) not in lists.copulas else UNSURE
        at = self._past_fillers(at)
        if self._is_person(at):  # sinds mei is Sam moeder
            is_inverted = self._form(self._opening(at) - 1) in lists.copulas
            if is_inverted and share == 1 and self._form(self.start - 1) != ",":
                yield 1, at
        elif self._form(at) in lists.copulas:
            at = self._past_fillers(at - 1, *lists.copulas, *lists.relative_words, ",")
            if self._is_person(at):
                if self._form(self._opening(at) - 1) not in lists.of:  # a friend of Sam is
                    yield share, at
            elif self._form(at) in lists.joins or "," in self._forms[at : self.start]:
                for first in self._subjects()[:1]:  # Sam lives here and is; Sam, 34, is
                    opens = self._opening(first) == self._sentence.start
                    yield share * (1 if opens else UNSURE), first

    def _opening(self, at: int) -> int:
        """The first word of the name that this one is in, or else itself."""
        return self._links.names[at].span.start if at in self._links.names else at

    def _past_fillers(self, at: int, *more: str) -> int:
        while not self._is_person(at) and self._form(at) in (*self._lists.fillers, *more, ")"):
            opened = (n for n in range(at, self._sentence.start, -1) if self._forms[n] == "(")
            at = (next(opened, at) if self._forms[at] == ")" else at) - 1
        return at

    def _subjects(self) -> list[int]:
        return list(filter(self._is_person, range(self._sentence.start, self.start)))

    def _start(self) -> int:
        """Its determiner; without one, the noun, or what stands between that and a copula."""
        lists = self._lists
        for at in range(self._noun - 1, self._noun - 1 - LONGEST_PHRASE, -1):
            form = self._form(at)
            if form in (*lists.articles, *lists.possessives, *lists.denials) or self._is_possessive(
                at
            ):
                return at
            if not has_word(form) or form in (*lists.copulas, *lists.comparisons):
                return at + 1
            if form in lists.after_an_object or self._is_person(at):
                break
        return self._noun

    def _is_possessive(self, at: int) -> bool:
        use, name = self._subject.analysis.uses.get(at), self._links.names.get(at)
        is_genitive = bool(name and name.ending) or (
            self._form(at) == "'s" and at - 1 in self._links.names
        )
        return is_genitive or bool(use and use.pronoun > 0.5 and SLOTS[use.slot] == Role.POSSESSIVE)

    def _is_person(self, at: int) -> bool:
        use = self._subject.analysis.uses.get(at)
        is_one = (
            at in self._links.names or at in self._links.meant or bool(use and use.pronoun > 0.5)
        )
        return bool(self._form(at)) and is_one and not self._is_possessive(at)

    def _form(self, at: int) -> str:
        return self._forms[at] if self._sentence.start <= at < self._sentence.end else ""

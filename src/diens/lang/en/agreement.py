"""The verbs that agree with a subject. Tags count where there are any, and the lexicon always."""

from collections.abc import Iterator
from itertools import dropwhile, groupby, takewhile
from pathlib import Path

from diens.core.spelling import has_word
from diens.lang.en.text import Text
from diens.lang.en.verbs import AUXILIARIES, plural, possible_tags, singular
from diens.lang.tables import read_lists

_WORDS = read_lists(Path(__file__).with_name("agreement.yaml"))
_FINITE = {"VBZ", "VBP", "VBD", "MD"}
_ENCLOSING = {"(": ")", "[": "]", '"': '"', "“": "”", "``": "''", "—": "—", "–": "–", "--": "--"}
_REACH = 120  # tokens; it bounds the work in a text without sentence ends


class Agreement:
    """Of the pronoun at `subject`, which becomes *they*, or else stops being it."""

    def __init__(self, text: Text, subject: int, *, to_plural: bool) -> None:
        self._text, self._subject, self._to_plural = text, subject, to_plural
        self._forms, self._tags = text.forms, text.tags

    def new_forms(self) -> Iterator[tuple[int, str]]:
        own = self._own_verb()
        for verb in [] if own is None else filter(self._agrees, [own, *self._coordinated(own)]):
            form = self._forms[verb]
            if self._to_plural:
                yield verb, plural(form, perfect=form == "'s" and self._is_perfect(verb))
            else:
                yield verb, singular(form)

    def _words_after(self, index: int) -> list[int]:
        """The rest of the clause, without adverbs, the subject, and what is quoted or bracketed."""
        forms, rest, resume = self._forms, self._text.following(index)[:_REACH], 0
        words: list[int] = []
        for at in rest:
            if at < resume or at == self._subject or not forms[at] or self._text.is_adverb(at):
                continue
            if forms[at : at + 3] == ["as", "well", "as"]:
                resume = at + 2
                continue
            if forms[at] in _WORDS.opening_quotes and index == self._subject and not words:
                continue  # *he "makes things happen"*
            if _ENCLOSING.get(forms[at]) in forms[at + 1 : rest.stop]:
                resume = forms.index(_ENCLOSING[forms[at]], at + 1) + 1
            elif forms[at] in _WORDS.breaks:
                break
            else:
                words.append(at)
        return words

    def _own_verb(self) -> int | None:
        words = self._past_asides(self._words_after(self._subject))
        following = next(filter(self._may_be_finite, words[:1]), None)
        for at in self._text.preceding(self._subject)[:2]:
            if self._forms[at] not in ("n't", "not"):
                return at if self._is_inverted(at, following) else following
        return following

    def _past_asides(self, words: list[int]) -> list[int]:
        """*She, of all people, knows*; *she in turn knows*; *it is she who knows*."""
        forms = [self._forms[at] for at in words]
        if forms[:1] in (["who"], ["that"]):
            return words[1:]
        if forms[:1] == [","] and "," in forms[1:]:
            return words[forms.index(",", 1) + 1 :]
        if forms[:2] in (["kind", "of"], ["sort", "of"]):
            return words[2:]
        if forms[:1] == ["no"]:  # no longer
            return words[1:]
        return self._past_phrase(words)

    def _past_phrase(self, words: list[int]) -> list[int]:
        """From the verb on, if a short prepositional phrase stands before it."""
        if any(self._forms[at] in _WORDS.prepositions for at in words[:1]):
            for number, at in enumerate(words[:5]):
                if self._forms[at] in _WORDS.subjects or self._forms[at] in _WORDS.subordinators:
                    break
                if self._is_finite(at):
                    return words[number:]
        return words

    def _is_inverted(self, verb: int, following: int | None) -> bool:
        """*Is she*, and *so says she*. Not *it is she*, nor *the trouble is she walks*."""
        text, form = self._text, self._forms[verb]
        before = "".join(self._forms[at] for at in text.preceding(verb)[:1])
        opens = not has_word(before) or before in _WORDS.before_inversion
        if form not in AUXILIARIES:
            opens = opens or text.is_adverb(verb - 1)
            return following is None and opens and self._may_be_finite(verb)
        asks = "?" in (self._forms[at] for at in text.following(self._subject)[-2:])
        if following is None:
            goes_on = any(has_word(self._forms[at]) for at in self._words_after(self._subject)[:1])
            return opens or (before not in _WORDS.dummy_subjects and (asks or goes_on))
        possible = possible_tags(self._forms[following])
        if form in ("does", "do"):
            return "VB" in possible
        if self._forms[following] in ("is", "are", "was", "were", "has", "have"):
            return False
        is_fronted = self._forms[text.preceding(self._subject)[-1]] in _WORDS.fronted
        is_participle = "VBN" in possible and (opens or asks or is_fronted)
        return is_participle or (opens and (asks or not self._is_finite(following)))

    def _coordinated(self, own: int) -> Iterator[int]:
        """Each verb after a conjunction or a comma, unless another subject takes it."""
        forms, earlier = self._forms, self._text.preceding(self._subject)[:_REACH]
        is_subordinate = any(forms[at] in _WORDS.subordinators for at in earlier[:1])
        outer = next(filter(self._is_finite, earlier), None) if is_subordinate else None
        is_relative = self._describes_a_subject(earlier)
        last, inner = own, None  # the subject's latest verb, and that of a clause after it
        in_list = awaits_verb = False
        closes_aside = False
        parts = list(self._parts(own))
        for number, (links, words) in enumerate(parts):
            verb = self._past_phrase(words)[0]
            after_aside, closes_aside = closes_aside, links == {","}
            if links and (
                self._is_conjunct(verb, last) or self._shares_object(parts[number:], last)
            ):
                if is_relative and after_aside and "," in links and last == own and len(links) == 1:
                    return  # *the first thing she saw, besides the mess, was*
                closes_aside = False
                if links == {","}:
                    in_list = any(self._may_be_finite(later[0]) for _, later in parts[number + 1 :])
                    if awaits_verb or (
                        not in_list and (is_subordinate or is_relative or self._stands_apart(verb))
                    ):
                        return  # *and his son, Bo, is*; *the book, which she wrote, is*
                elif "," in links and not in_list and self._may_share_subject(outer, verb):
                    return  # *Bo left when he could, and was*
                if links > {","} or not self._may_share_subject(inner, verb):
                    last, inner = verb, None
                    yield verb
                words, links = words[words.index(verb) + 1 :], set()
            elif links and forms[verb] in _WORDS.open_an_object:
                if links == {","} and is_subordinate:
                    return  # *when he comes, the dog barks*
                awaits_verb |= links > {","}
            for at in filter(self._is_finite, words):
                if links and _WORDS.subordinators.isdisjoint(forms[words[0] : at]):
                    return  # *and the band plays*
                inner, links = at, set()

    def _describes_a_subject(self, earlier: range) -> bool:
        """Whether a noun that still awaits its verb comes before: *the book (that) she wrote*."""
        words = list(takewhile(lambda at: has_word(self._forms[at]), earlier))
        words = list(dropwhile(lambda at: self._forms[at] in _WORDS.relatives, words))
        words = list(takewhile(lambda at: self._forms[at] not in _WORDS.links, words))
        return (
            bool(words)
            and not self._text.is_adverb(words[0])
            and self._forms[words[0]] not in _WORDS.times | _WORDS.subordinators
            and self._forms[words[-1]] in _WORDS.open_a_subject
        )

    def _shares_object(self, parts: list[tuple[set[str], list[int]]], last: int) -> bool:
        """The *tests* of *cleans engines, tests and repairs brakes*."""
        if len(parts) < 2 or (parts[0][0], parts[1][0]) != ({","}, {"and"}):
            return False
        (first, *more), (second, *rest) = parts[0][1], parts[1][1]
        is_pair = bool(rest) and not more and self._agrees(first) and not self._is_past(last)
        return (
            is_pair and self._is_conjunct(second, last) and any(map(self._text.may_be_noun, rest))
        )

    def _parts(self, verb: int) -> Iterator[tuple[set[str], list[int]]]:
        """What follows, cut at conjunctions and commas: each part, with those before it."""
        links: set[str] = set()
        for is_link, group in groupby(self._words_after(verb), self._is_link):
            if is_link:
                links = {self._forms[at] for at in group}
            else:
                yield links, list(group)

    def _is_link(self, index: int) -> bool:
        two = "_".join(self._forms[index - 1 : index + 1])
        return not _WORDS.links.isdisjoint((self._forms[index], two))

    def _stands_apart(self, verb: int) -> bool:
        """*She is ill, says Bo*, and *he left, is that so?*"""
        after = [self._forms[at] for at in self._words_after(verb)[:1]]
        asks = self._forms[verb] in AUXILIARIES and not _WORDS.dummy_subjects.isdisjoint(after)
        return asks or self._forms[verb] in _WORDS.reporting

    def _may_share_subject(self, first: int | None, second: int) -> bool:
        if first is None:
            return False
        if self._forms[second] in ("was", "were"):
            return self._agrees(first) or self._is_past(first)
        return self._agrees(first) and not self._is_past(first)

    def _is_conjunct(self, index: int, last: int) -> bool:
        """Whether this is a verb like `last`, and not the *dogs* of *likes cats and dogs*."""
        text, forms, tag = self._text, self._forms, self._tags[index]
        between = [at for at in self._words_after(last) if at < index and not self._is_link(at)]
        if not self._to_plural and forms[index] not in AUXILIARIES and tag not in _FINITE:
            # *They can sing and dance*, and *they want to sing and dance*
            follows_helper = forms[last] in _WORDS.modals | {"do"} or last < self._subject
            if tag == "VB" or follows_helper or "to" in (forms[at] for at in between):
                return False
        if self._is_finite(index) or (not tag and self._is_past(last) and self._is_past(index)):
            return True
        if not self._agrees(index) or self._is_past(last) or text.tokens[index].text.istitle():
            return False
        after = self._words_after(index)[:1]
        if any(map(self._is_finite, after)):
            return False  # it is the next clause's subject
        if self._to_plural and after == [index + 1] and text.may_be_noun(index + 1):
            return forms[index] not in _WORDS.plural_modifiers  # *and tours Europe*
        nouns = [at for at in between if text.may_be_noun(at) and self._tags[at] != "CD"]
        return (
            not nouns
            or any(forms[at] in _WORDS.open_an_object for at in after)
            or forms[index - 2 : index] == [",", "but"]
            # One person is not *a nurse and works*.
            or (forms[last] in ("is", "'s") and _WORDS.prepositions.isdisjoint(forms[last:index]))
            or (not tag and self._goes_on_as_a_verb(index, nouns[-1]))
        )

    def _goes_on_as_a_verb(self, index: int, noun: int) -> bool:
        """Without tags: *lives in Rome and works at home*, but *likes tea and biscuits*."""
        next_form = "".join(self._forms[at] for at in self._text.following(index)[:1])
        is_last = not has_word(next_form) or next_form in _WORDS.links | {"of"}
        if possible_tags(self._forms[noun]) & {"NN", "NNS"} == {"NNS"}:  # a plural invites another
            return not is_last and next_form not in _WORDS.prepositions | _WORDS.subordinators
        return not is_last or self._text.is_adverb(index - 1)

    def _agrees(self, index: int) -> bool:
        """Whether this word, as a verb, shows the number that the subject had."""
        form, tag = self._forms[index], self._tags[index]
        if form in AUXILIARIES:
            return (singular(form) == form) == self._to_plural
        possible = possible_tags(form)
        if self._to_plural:
            is_new = (
                not possible and form.endswith("s") and form[-2:] not in ("ss", "us", "as", "is")
            )
            is_new &= form.replace("-", "").isalpha() and not self._text.tokens[index].role
            is_next = index == self._subject + 1 and AUXILIARIES.isdisjoint(
                self._forms[max(index - 3, 0) : index]
            )
            has_object = not _WORDS.objects.isdisjoint(self._forms[index + 1 : index + 2])
            must_be = tag == "VBZ" or ((is_next or has_object) and "NNS" in possible)
            return "VBZ" in possible or (must_be and form.endswith("s")) or is_new
        if form in _WORDS.modals or form == "be":
            return False
        # A rewritten text keeps the tags of its source.
        is_present = tag == "VBP" or (tag == "VBZ" and "VBZ" not in possible)
        return is_present or ("VB" in possible and "VBD" not in possible and tag != "VBD")

    def _is_past(self, index: int) -> bool:
        if self._tags[index] in _FINITE:
            return self._tags[index] == "VBD"
        return "VBD" in possible_tags(self._forms[index]) or self._forms[index] in ("was", "were")

    def _may_be_finite(self, index: int) -> bool:
        """Right after its subject such a word is a verb, whatever a tagger took it for."""
        return self._is_finite(index) or self._agrees(index) or self._is_past(index)

    def _is_finite(self, index: int) -> bool:
        form, tag = self._forms[index], self._tags[index]
        before = self._forms[index - 1] if index else ""
        if form in ("'s", "have", "do"):
            return tag in _FINITE or before in _WORDS.subjects
        if form in AUXILIARIES or tag in _FINITE:
            return True
        if tag or before == "to":
            return False
        possible = possible_tags(form)
        has_no_other_use = possible and possible <= _FINITE | {"VB"} and possible & {"VBZ", "VBD"}
        is_named = index > 0 and self._text.tokens[index - 1].text.istitle() and "VBD" in possible
        has_subject = is_named or (before in _WORDS.subjects and possible & _FINITE)
        return bool(has_no_other_use or has_subject) or form in _WORDS.modals

    def _is_perfect(self, verb: int) -> bool:
        """Whether this *'s* is *has*. Before a participle it is *is* only in a passive."""
        text, words = self._text, [at for at in self._words_after(verb) if self._forms[at] != "yet"]
        if not words:
            return False
        participle, after = words[0], text.following(words[0])
        form, next_form = self._forms[participle], "".join(self._forms[at] for at in after[:1])
        possible = possible_tags(form)
        if form in _WORDS.never_passive:
            return True
        if "VBN" not in possible and (possible or not form.endswith("ed")):
            return False
        has_gap = verb < self._subject or not has_word(next_form)
        if has_gap and self._has_fronted_object(min(verb, self._subject)):
            return form not in _WORDS.naming | _WORDS.states  # not *what she's called*
        if next_form in ("by", "every", "each") or f"{form}_{next_form}" in _WORDS.passive_phrases:
            return False
        if form in _WORDS.naming:  # *he's called Bo*, but *he's called his mother*
            return next_form in (_WORDS.open_an_object | _WORDS.perfect_cues) - {"a", "an", "the"}
        if form in _WORDS.states:
            return False
        if next_form in _WORDS.particles and after[1:]:  # *she's picked up a cold*
            after = after[1:]
        if self._is_object(after) or form in _WORDS.seldom_passive:
            return True
        around = {self._forms[at] for at in (*range(verb, participle), *after[:6])}
        return self._tags[participle] != "JJ" and not around.isdisjoint(_WORDS.perfect_cues)

    def _has_fronted_object(self, start: int) -> bool:
        """*What she's built*, and *the songs she's written*."""
        return any(
            self._forms[at] in _WORDS.fronted_objects or self._tags[at] == "NNS"
            for at in self._text.preceding(start)[:1]
        )

    def _is_object(self, words: range) -> bool:
        """Whether these start with a noun phrase or a clause."""
        for at in words[:3]:
            opens = self._forms[at] in _WORDS.open_an_object | _WORDS.open_a_clause
            if opens or self._text.may_be_noun(at):
                return True
            if "JJ" not in possible_tags(self._forms[at]) or self._text.is_adverb(at):
                break
        return False

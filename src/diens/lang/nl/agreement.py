"""Make determiner, adjectives and relative pronoun agree with a noun's new gender."""

import re
from collections.abc import Iterator
from pathlib import Path

from diens.core.spelling import fold
from diens.document import Role, Span
from diens.lang.draft import Draft
from diens.lang.nl.spelling import with_e, without_e
from diens.lang.nl.text import Text
from diens.lang.tables import read_lists

_WORDS = read_lists(Path(__file__).with_name("agreement.yaml"))
_TO_NEUTER = _WORDS.determiners | _WORDS.old_determiners
_TO_COMMON = {neuter: common for common, neuter in _WORDS.determiners.items()} | {"'t": "de"}
_DETERMINERS = {*_TO_NEUTER, *_TO_COMMON, *_WORDS.indefinite, *_WORDS.possessives}
_ADJECTIVE_WITH_N = re.compile(r".+(?:ig|sch|lijk|st|end|er|loz|bar)en")


def repair(draft: Draft, text: Text, noun: int, *, to_neuter: bool) -> None:
    start, adjectives = _modifiers(text, noun)
    determiner = _determiner(text, start, noun)
    # Without one, *lieve jongen* becomes *lief kind*.
    is_definite = determiner is not None
    if determiner is not None:
        form = text.forms[determiner]
        new = (_TO_NEUTER if to_neuter else _TO_COMMON).get(form, form)
        is_definite = new not in _WORDS.indefinite
        if new != form and not text.tokens[determiner].role:
            draft.put_word(determiner, new, "determiner")
    for index in adjectives:
        before = text.tokens[index].text.lower()
        after = _inflect(text, index, to_neuter=to_neuter, is_definite=is_definite)
        if after != before:
            draft.put_word(index, after, "adjective")
    relatives = _WORDS.relative_to_neuter if to_neuter else _WORDS.relative_to_common
    for index in _relatives(text, start if determiner is None else determiner, noun):
        if text.forms[index] in relatives:
            draft.put_word(index, relatives[text.forms[index]], "relative")


def put_noun(draft: Draft, phrase: Span, old: str, new: str) -> None:
    """Without tags, all between the determiner and the noun is taken for adjectives."""
    forms, noun = [fold(each.text) for each in draft.source.tokens[slice(*phrase)]], phrase.end - 1
    to_neuter = new.startswith("het ")
    draft.put_word(noun, new.removeprefix("het "), "noun")
    if to_neuter == old.startswith("het "):
        return
    determiner = (_TO_NEUTER if to_neuter else _TO_COMMON).get(forms[0], forms[0])
    if determiner != forms[0]:
        draft.put_word(phrase.start, determiner, "determiner")
    for at, form in enumerate(forms[1:-1], phrase.start + 1):
        if determiner in _WORDS.indefinite and form not in _WORDS.degree_adverbs:
            word = draft.source.tokens[at].text.lower()
            draft.put_word(at, without_e(word) if to_neuter else with_e(word), "adjective")
    relatives = _WORDS.relative_to_neuter if to_neuter else _WORDS.relative_to_common
    after = [fold(each.text) for each in draft.source.tokens[noun + 1 : noun + 3]]
    for at, form in list(enumerate(after, noun + 1))[after[:1] == [","] :][:1]:
        if form in relatives:
            draft.put_word(at, relatives[form], "relative")


def _modifiers(text: Text, noun: int) -> tuple[int, list[int]]:
    """Where the modifiers before a noun start, and which of them are adjectives."""
    start = noun
    adjectives: list[int] = []
    for index in text.preceding(noun):
        form, tag = text.forms[index], text.tags[index]
        if text.tokens[index].role or form in _DETERMINERS:
            break
        if _is_attributive(text, index, noun):
            adjectives.append(index)
        elif not adjectives:
            break
        elif form in _WORDS.links:
            if not text.preceding(index) or not _is_attributive(text, index - 1, noun):
                break
        elif not (form in _WORDS.degree_adverbs or tag.pos in ("BW", "ADJ")):
            break
        start = index
    return start, adjectives


def _is_attributive(text: Text, index: int, noun: int) -> bool:
    tag = text.tags[index]
    if text.forms[index] in ("eigen", "eigene") or _has_case_ending(text, index):
        return True
    if tag.pos not in ("ADJ", "WW", "TW"):
        return False
    if tag.has("prenom", "vrij", "nom", "postnom"):
        return tag.has("prenom")
    # UD does not tell an attribute from an adverb; the ending or the place must.
    is_adjectival = tag.pos == "ADJ" or tag.has("vd")
    return is_adjectival and (text.forms[index].endswith("e") or index + 1 == noun)


def _has_case_ending(text: Text, index: int) -> bool:
    """Whether an adjective has the old accusative -n: *den ouden vader*, not *de verlegen*."""
    form, tag = text.forms[index], text.tags[index]
    if not form.endswith("en") or form == "eigen":
        return False
    if tag.has("prenom"):
        return tag.has("met-e") or bool(_ADJECTIVE_WITH_N.fullmatch(form))
    # Taggers read it as a plural or a verb; then it needs a determiner to be believed.
    before = text.neighbour(index, -1)
    is_determined = before.form in _DETERMINERS or before.tag.has("bez", "prenom", "grad")
    return is_determined and (tag.has("met-e") or bool(_ADJECTIVE_WITH_N.fullmatch(form)))


def _determiner(text: Text, start: int, noun: int) -> int | None:
    form, tag = text.neighbour(start, -1)
    index = start - 1
    if not form:
        return None
    token = text.tokens[index]
    if token.role:  # its tag and spelling may be those of another pronoun
        return index if token.role == Role.POSSESSIVE else None
    if form.endswith(("'s", "s'")) or tag.has("gen", "bez"):
        return index
    if form.endswith("s") and token.named_entity:
        return index
    if form not in _DETERMINERS:
        return None
    if any(span.end > noun for span in text.mentions.starting_at(index)):
        return index
    # *Die*, *dat*, *het* and *ons* also stand before a bare noun: *de man die koning werd*.
    if not tag.pos:
        return None if form in ("die", "dat") else index
    return None if tag.pos == "VG" or tag.has("betr", "pron", "pers") else index


def _inflect(text: Text, index: int, *, to_neuter: bool, is_definite: bool) -> str:
    word, tag = text.tokens[index].text.lower(), text.tags[index]
    if tag.pos == "TW":
        return word.removesuffix("n") if tag.has("rang") else word
    if not to_neuter:
        return with_e(word)
    if _has_case_ending(text, index) or word == "eigene":
        word = word[:-1]
    return word if is_definite or tag.has("sup") else without_e(word)


def _relatives(text: Text, start: int, noun: int) -> Iterator[int]:
    """The relative pronouns whose antecedent is the phrase from `start` that this noun heads."""
    end = text.following(noun).stop
    if noun + 1 == end or text.tokens[noun + 1].named_entity:
        return  # after *zijn zoon Sam*, the pronoun agrees with the name
    adjacent = noun + 2 if text.forms[noun + 1] == "," else noun + 1
    if adjacent < end and _is_relative(text, adjacent) and not text.is_mention(adjacent):
        # No cluster tells the antecedent: it is the nearest noun, or a plural coordination.
        link, conjunct = text.neighbour(start, -1), text.neighbour(start, -2)
        if not (link.form == "en" and conjunct.tag.pos == "N"):
            yield adjacent
    phrase = _mention_headed_by(text, noun)
    if phrase is None:
        return
    for span in text.mentions.cluster(phrase):
        if span.start <= noun:
            continue
        if span.start >= end or span.end > span.start + 1 or not _is_relative(text, span.start):
            break
        yield span.start


def _is_relative(text: Text, index: int) -> bool:
    tag = text.tags[index]
    if text.tokens[index].role:
        return False
    return tag.has("betr") or (tag.has("vb") and text.forms[index].startswith("welk"))


def _mention_headed_by(text: Text, noun: int) -> Span | None:
    for start in (noun, *text.preceding(noun)):
        tag = text.tags[start]
        if start < noun and tag.pos in ("N", "VZ") and not text.forms[start].endswith("s"):
            break
        for span in text.mentions.starting_at(start):
            if span.end > noun:
                return None if text.forms[noun + 1] == "en" and span.end > noun + 1 else span
    return None

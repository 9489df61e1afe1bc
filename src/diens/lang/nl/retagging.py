"""Correct the tagger on *zijn*, *haar* and *ze*, by its parse and the shape of the sentence."""

from collections.abc import Sequence
from itertools import chain, groupby, takewhile
from pathlib import Path

from diens.document import Document, Link
from diens.lang.context import sentence_at
from diens.lang.nl.number import PLURAL, SINGULAR, is_object, number_of_verbs
from diens.lang.nl.text import Text
from diens.lang.tables import read_lists

_WORDS = read_lists(Path(__file__).with_name("retagging.yaml"))
_POSSESSIVE = "VNW|bez|det|stan|vol|3|ev|prenom|zonder|agr"
_OBJECT = "VNW|pers|pron|obl|vol|3|getal|fem"
_HAIR = "N|soort|ev|basis|onz|stan"
_PLURAL_OBJECT = "VNW|pers|pron|obl|red|3|mv"
_BY_NUMBER = {SINGULAR: "VNW|pers|pron|stan|red|3|ev|fem", PLURAL: "VNW|pers|pron|stan|red|3|mv"}


def correct_tags(document: Document, parse: Sequence[Link]) -> dict[int, str]:
    text = Text(document)
    rules = {"zijn": _zijn, "haar": _haar, "ze": _ze, "zij": _ze}
    return {
        index: tag
        for index, form in enumerate(text.forms)
        if form in rules and (tag := rules[form](text, parse, index))
    }


def _zijn(text: Text, parse: Sequence[Link], index: int) -> str | None:
    """The tag, the parse, the words around it and the other verbs of the sentence vote."""
    before, is_tagged_so = text.neighbour(index, -1), text.tags[index].pos == "VNW"
    has_noun = (
        text.noun_of(index) is not None or text.neighbour(index, 1).form in _WORDS.before_a_noun
    )
    follows_subject = before.form == "ze" and text.neighbour(index, -2).tag.pos == "LET"
    votes = (
        2 * is_tagged_so
        + 2 * (parse[index].relation == "nmod:poss")
        + 3 * before.tag.has("init")
        - 3 * (not has_noun)
        + _by_other_verbs(text, index)
    )
    is_possessive = text.is_within(index, _WORDS.paired) or (
        votes >= 2 and before.form != "te" and not follows_subject
    )
    if is_possessive == is_tagged_so:
        return None
    return _POSSESSIVE if is_possessive else "WW|pv|tgw|mv"


def _by_other_verbs(text: Text, index: int) -> int:
    """Positive if this *zijn* cannot be its clause's finite verb, negative if nothing else can."""
    sentence = range(*sentence_at(text.document, index))
    if not any(text.tags[at].pos != "LET" for at in text.preceding(index)):
        return -3 if "?" in text.forms[index : sentence.stop] and _lacks_a_verb(text, index) else 2
    for at in text.preceding(index):
        tag = text.tags[at]
        if tag.pos in ("LET", "VG") or tag.has("betr", "vb"):
            break
        if text.forms[at] in ("hij", "ik"):
            return 2
        if tag.is_finite_verb:
            if _lacks_a_verb(text, index):
                break
            return 1 if text.forms[at] in _WORDS.modals or tag.has("mv") else 2
    before = text.neighbour(index, -1)
    if before.tag.has("vd") and before.form.endswith("en"):
        return 0  # *verschenen* may be a past tense
    if before.form == "en" and not any(text.tags[at].is_verbal for at in text.preceding(index)):
        return 2  # *Ensor en zijn maskers*
    has_plural = any(
        text.tags[at].has("mv") or (at < index and text.forms[at] in ("en", "er"))
        for at in sentence
        if at != index
    )
    return -3 if has_plural and _lacks_a_verb(text, index) else 0


def _lacks_a_verb(text: Text, index: int) -> bool:
    """Without this word, both its sentence and its part between commas have too few verbs."""
    sides = text.preceding(index), text.following(index)
    part = [takewhile(lambda at: text.forms[at] not in ",;:", side) for side in sides]
    return all(_verbs_short(text, sorted(chain(*words))) for words in (sides, part))


def _verbs_short(text: Text, words: list[int]) -> bool:
    tags = text.tags
    clauses = 1 + sum(
        tags[at].has("betr")
        or (tags[at].has("onder") and text.forms[at] not in _WORDS.need_no_verb)
        for at in words
    )
    verbs = 0
    for is_verb, group in groupby(words, lambda at: tags[at].is_verbal):
        run = list(group)
        if is_verb:  # at a clause's end, a present plural is often tagged as an infinitive
            is_bare = text.neighbour(run[0], -1).form != "te" and tags[run[0]].has("inf")
            verbs += sum(tags[at].is_finite_verb for at in run) or (is_bare and clauses > 1)
    return verbs < clauses


def _haar(text: Text, parse: Sequence[Link], index: int) -> str | None:
    if text.tags[index].pos != "VNW":
        return None
    before, after = text.neighbour(index, -1), text.neighbour(index, 1)
    noun = index + 1 if after.form in _WORDS.mass_nouns else text.noun_of(index)
    is_parsed_so = parse[index].relation == "nmod:poss"
    if noun is None:
        if (
            before.form == "een"
            or before.tag.has("bez")
            or (before.tag.pos == "ADJ" and before.tag.has("prenom"))
        ):
            return _HAIR
        return None if is_parsed_so or after.form in _WORDS.before_a_noun else _OBJECT
    if before.tag.pos != "VZ" and text.is_within(index, _WORDS.haar_as_object):
        return _OBJECT
    if before.form in ("of", "/") and text.neighbour(index, -2).form == "hem":
        return _POSSESSIVE if text.forms[noun] in _WORDS.people else _OBJECT
    if (before.form in _WORDS.naming and after.tag.is_proper_name) or _is_recipient(
        text, index, noun
    ):
        return _OBJECT
    return _POSSESSIVE if is_parsed_so or text.tags[noun - 1].has("vd") else None


def _is_recipient(text: Text, index: int, noun: int) -> bool:
    """*Hij gaf haar bloemen*: the verb needs someone to give to, and the noun no determiner."""
    may_be_bare = text.tags[noun].has("mv") or text.forms[noun] in _WORDS.mass_nouns
    if (
        not may_be_bare
        or text.forms[noun] in _WORDS.people
        or text.neighbour(index, -1).tag.pos == "VZ"
    ):
        return False
    clause = set()
    for side in (text.preceding(index), text.following(index)):
        for at in side:
            if text.tags[at].pos in ("LET", "VG"):
                break
            clause.add(text.forms[at])
    if clause & _WORDS.rule_it_out or text.neighbour(noun, 1).tag.pos in ("N", "LID"):
        return False
    has_other_subject = bool(clause & _WORDS.other_subjects)
    return bool(
        clause & _WORDS.need_a_recipient
        or (has_other_subject and clause & _WORDS.may_have_a_recipient)
    )


def _ze(text: Text, parse: Sequence[Link], index: int) -> str | None:
    """A subject has its verbs' number. An object is nearly always a plural."""
    relation, head = parse[index]
    if text.tags[index].pos != "VNW":
        return None
    children = [at for at in range(*sentence_at(text.document, index)) if parse[at].parent == head]
    has_subject = any(parse[at].relation.startswith("nsubj") for at in children)
    is_parsed_so = relation in ("obj", "iobj") and has_subject
    if text.forms[index] == "ze" and (
        is_parsed_so
        or is_object(text, index)
        or _follows_subject_and_verb(text, index)
        or _follows_imperative(text, index)
    ):
        return _PLURAL_OBJECT
    if not relation.startswith("nsubj"):
        return None
    helpers = [at for at in children if parse[at].relation.startswith(("aux", "cop"))]
    return _BY_NUMBER.get(number_of_verbs(text, sorted([head, *helpers])))


def _follows_imperative(text: Text, index: int) -> bool:
    """*Leg ze neer*: a verb that opens neither a question nor a condition."""
    verb, rest = text.neighbour(index, -1).tag, {text.forms[at] for at in text.following(index)}
    is_first = len(text.preceding(index)) == 1
    return is_first and verb.has("tgw") and verb.has("ev") and rest.isdisjoint("?,")


def _follows_subject_and_verb(text: Text, index: int) -> bool:
    """*Jan plukt ze*, and *want de hond eet ze*; the parser takes *ze* for the subject of both."""
    verb, noun, third, fourth = (text.neighbour(index, -n) for n in range(1, 5))
    if not verb.tag.is_finite_verb or noun.tag.pos != "N":
        return False
    if text.tokens[index - 2].named_entity == "B-PER":
        return third.tag.pos in ("LET", "VG", "BW")
    return third.form == "de" and fourth.tag.has("neven")

"""Find the third-person singular pronouns, and say what else their forms are.

Automatic tags are often wrong for exactly these words, so the form selects the candidates, and
tag, neighbours and mentions decide together.
"""

from itertools import takewhile
from pathlib import Path

from diens.core.spelling import fold
from diens.document import Document, Role, Span, Token
from diens.lang.nl.number import PLURAL, Numbers, is_object
from diens.lang.nl.text import Text, tag_of
from diens.lang.pack import Language
from diens.lang.tables import by_form, read_lists
from diens.lang.universal import roles_of_forms

_WORDS = read_lists(Path(__file__).with_name("marking.yaml"))
_CERTAIN, _LIKELY = by_form(_WORDS.certain), by_form(_WORDS.likely)
_CANDIDATES = {*_CERTAIN, *_LIKELY, *_WORDS.zij, *_WORDS.zijn, *_WORDS.haar, *_WORDS.reduced_haar}
_OPENING_QUOTES = {'"', "'", "“", "„", "«", "("}

_OTHER_PERSONS = by_form(read_lists(Path(__file__).with_name("other_persons.yaml")).roles)


def find_pronouns(document: Document, language: Language) -> dict[int, Role]:
    text = Text(document)
    numbers = Numbers(text)
    neutral = roles_of_forms(language)
    roles = {}
    for index, form in enumerate(text.forms):
        if form in _CANDIDATES:
            role = (
                None
                if text.is_within(index, _WORDS.idioms)
                else _gendered_role(text, numbers, index)
            )
        elif form in neutral:
            role = _neutral_role(text, index, neutral[form])
        else:
            continue
        if role:
            roles[index] = role
    return roles


def _gendered_role(text: Text, numbers: Numbers, index: int) -> Role | None:
    form = text.forms[index]
    if form in _CERTAIN:
        return None if _is_surname(text, index) else _CERTAIN[form]
    if form in _LIKELY:
        return _LIKELY[form] if _is_likely_pronoun(text, index) else None
    if form in _WORDS.zijn:
        return Role.POSSESSIVE if _is_possessive_zijn(text, index) else None
    if form in _WORDS.zij:
        if not (
            (form.startswith("zijzel") or _is_pronoun(text, index)) and numbers.is_singular(index)
        ):
            return None
        as_object = is_object(text, index) or numbers.is_thing_as_object(index)
        return Role.OBJECT if as_object else Role.SUBJECT
    if _is_pronoun_haar(text, index) and numbers.of_cluster(index) != PLURAL:
        return Role.POSSESSIVE if _is_possessive_haar(text, index) else Role.OBJECT
    return None


def _is_pronoun(text: Text, index: int) -> bool:
    """Tagged as a pronoun, or a mention by itself that has a coreferent."""
    if text.tags[index].pos == "VNW":
        return True
    entity = text.mentions.entity(index)
    return entity is not None and len(text.document.clusters[entity]) > 1


def _is_surname(text: Text, index: int) -> bool:
    token = text.tokens[index]
    return token.named_entity.startswith("I-") and token.text.istitle()


def _is_likely_pronoun(text: Text, index: int) -> bool:
    form = text.forms[index]
    if form == "hem":
        return not _is_surname(text, index) and (
            text.tags[index].pos != "TSW" or text.is_mention(index)
        )
    if form == "haren":  # the accusative of *haar* only before a noun; far more often "hairs"
        return text.tags[index].has("bez") or (
            text.is_mention(index) and text.mentions.opens_phrase(index)
        )
    # A clitic never opens a sentence, so with a capital this is a name or an initial.
    return not text.tokens[index].text[0].isupper() and _is_pronoun(text, index)


def _is_possessive_zijn(text: Text, index: int) -> bool:
    if text.is_mention(index):
        return True
    if text.tags[index].pos != "VNW":
        return False
    return _may_determine(text, index) and not _precedes_whole_phrase(text, index)


def _is_pronoun_haar(text: Text, index: int) -> bool:
    tag = text.tags[index]
    if _is_surname(text, index):
        return False
    if text.forms[index] == "der":  # nearly always the genitive article, whatever its tag
        return tag.pos == "VNW" and tag.has("bez", "pers") and text.is_mention(index)
    if text.forms[index] in _WORDS.reduced_haar:  # also a reduced *er* or *daar*
        return tag.pos == "VNW" and tag.has("bez", "pers")
    if tag.pos == "VNW":
        return True
    # Tagged as "hair": a pronoun all the same if its cluster has another pronoun or a name.
    entity = text.mentions.entity(index)
    return entity is not None and any(
        end - start == 1
        and start != index
        and (text.forms[start] in _WORDS.zij | _WORDS.haar or text.tags[start].is_proper_name)
        and not text.tags[start].has("soort")
        for start, end in text.document.clusters[entity]
    )


def _is_possessive_haar(text: Text, index: int) -> bool:
    if text.mentions.opens_phrase(index):
        # Unless it is the first of a coordination: *[[haar] en Sam]*.
        following = text.neighbour(index, 1).form
        return following not in ("en", "of", ",") or text.neighbour(index, 2).form in _WORDS.zijn
    if not _may_determine(text, index) or _precedes_whole_phrase(text, index):
        return False
    tag = text.tags[index]
    if tag.has("bez", "pers", "obl", "det"):
        return tag.has("bez", "det")
    return text.neighbour(index, 1).tag.pos in ("N", "ADJ")


def _may_determine(text: Text, index: int) -> bool:
    """Whether the next word can continue a noun phrase that this word opens."""
    if text.mentions.opens_phrase(index) or text.noun_of(index) is not None:
        return True
    form, tag = text.neighbour(index, 1)
    if tag.pos == "LET":
        return form in _OPENING_QUOTES and text.neighbour(index, 2).tag.pos != "LET"
    if form in ("en", "of"):  # *zijn of haar fiets*
        return text.neighbour(index, 2).form in _WORDS.zijn | _WORDS.haar
    return not (tag.pos in ("LID", "VZ", "VG") or tag.has("pron", "pers", "bez", "verl"))


def _precedes_whole_phrase(text: Text, index: int) -> bool:
    """Whether the mention that follows leaves this word out: *gaf haar [bloemen]*."""
    mentions = text.mentions
    if mentions.opens_phrase(index) or not mentions.starting_at(index + 1):
        return False
    following = text.neighbour(index, 1).tag
    # In *haar [vaders] huis* and *zijn broer [Jan]* the mention is only a part of the phrase.
    return not (following.has("gen") or following.is_proper_name)


def _neutral_role(text: Text, index: int, roles: list[Role]) -> Role | None:
    """*Hen*, *die* and the like count only where the tag says personal and singular."""
    tag = text.tags[index]
    if not (tag.pos == "VNW" and tag.has("pers", "bez") and tag.has("ev")) or tag.has("onz"):
        return None
    tagged = Role.POSSESSIVE if tag.has("bez") else Role.OBJECT if tag.has("obl") else Role.SUBJECT
    return tagged if tagged in roles else next(role for role in Role if role in roles)


def joins_clauses(document: Document, pair: Span) -> bool:
    """In *toen vroeg hij of zij meeging*, *of* is "whether", and each has a verb of their own."""
    text = Text(document)
    if text.forms[slice(*pair)] not in (["hij", "of", "zij"], ["zij", "of", "hij"]):
        return False
    tags = (text.tags[at] for at in text.following(pair.end - 1))
    clause = takewhile(lambda tag: tag.pos not in ("LET", "VG") and not tag.has("betr", "vb"), tags)
    return text.neighbour(pair.start, -1).tag.is_finite_verb and any(
        tag.is_finite_verb and not tag.has("mv") for tag in clause
    )


def other_persons(document: Document) -> dict[int, Role]:
    """First- and second-person pronouns that stand where one of the third person could."""
    return {
        index: role
        for index, token in enumerate(document.tokens)
        if (role := _OTHER_PERSONS.get(fold(token.text))) and tag_of(token).pos != "N"
    }


def other_use(token: Token) -> str:
    """`relative`, `demonstrative`, `plural`, `adverb`, `other`, or `untagged`."""
    tag = tag_of(token)
    if not tag.pos:
        return "untagged"
    if tag.pos == "BW":
        return "adverb"
    if tag.pos != "VNW":
        return "other"
    if tag.has("betr"):
        return "relative"
    if tag.has("aanw"):
        return "demonstrative"
    # Unmarked, these are plural even where the tag gives no number.
    is_plural = tag.has("mv") or fold(token.text) in ("hen", "hun", "ze", "zij")
    return "plural" if is_plural else "other"

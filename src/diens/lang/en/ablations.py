"""¬Name, ¬Sem and ¬Addr."""

from collections.abc import Hashable
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random

from diens.core.spelling import fold
from diens.document import Span, names_a_person
from diens.lang.draft import Draft
from diens.lang.en.text import Text
from diens.lang.tables import read_lists, read_table, read_words

_INITIALS = "ABCDEFGHJKLMNOPRSTVW"
_WORDS = read_lists(Path(__file__).with_name("names.yaml"))
_SENSES = read_lists(Path(__file__).with_name("senses.yaml"))


def find_names(text: Text) -> list[Span]:
    """People's names, without terms of address. A word of one name is a name elsewhere too."""

    def may_be(index: int) -> bool:
        form = text.forms[index]
        return not (_is_address(form) or form in ("'s", "'") or text.tokens[index].role)

    labelled = {at for at, token in enumerate(text.tokens) if names_a_person(token)}
    known = {text.tokens[at].text for at in labelled if text.forms[at] not in gendered_nouns()}
    if not text.document.clusters:  # those tell better
        known |= _acting(text)
    names: list[Span] = []
    for at, token in enumerate(text.tokens):
        titled = any(_is_address(text.forms[before]) for before in text.preceding(at)[:1])
        is_proper = text.tags[at] == "NNP" and token.text[0].isupper() and len(token.text) > 1
        goes_on = names and _continues(text, names[-1], at)
        is_name = titled or goes_on or token.text in known or _is_a_person(text, at)
        if may_be(at) and (at in labelled or (is_proper and is_name)):
            names.append(Span(names.pop().start if goes_on else at, at + 1))
    return names


def replace_names(draft: Draft, text: Text, names: list[Span]) -> None:
    """By an initial and a surname, the same for each person and fixed by the document's label."""
    generator = Random(text.document.label)
    surnames = [
        name.capitalize() for name in _column("surnames.csv", "name") if name not in text.forms
    ]
    generator.shuffle(surnames)
    given: dict[Hashable, str] = {}
    spelt = {frozenset(text.forms[slice(*name)]) for name in names}
    for name in names:
        person = _person(text, name, spelt)
        if person not in given:
            turn, number = divmod(len(given), len(surnames) or 1)
            surname = (surnames or ["Doe"])[number]
            given[person] = f"{_INITIALS[(7 * number + turn) % len(_INITIALS)]}. {surname}"
        draft.put(name.start, given[person], "name")
        for index in range(name.start + 1, name.end):
            draft.put(index, "", "name")


def replace_nouns(draft: Draft, text: Text, names: list[Span], *, repair_agreement: bool) -> None:
    # A title before a name is often labelled as a part of it.
    in_names = {at for start, end in names for at in range(start + (end - start > 1), end)}
    for index, form in enumerate(text.forms):
        if form in gendered_nouns() and text.tags[index].startswith("NN") and index not in in_names:
            if draft.has_changed(index) or _has_another_sense(text, index):
                continue
            neutral = gendered_nouns()[form]
            draft.put_word(index, neutral, "noun")
            for before in text.preceding(index)[:1]:
                if repair_agreement and text.forms[before] in ("a", "an"):
                    article = "an" if neutral[0] in "aeio" or neutral.startswith("heir") else "a"
                    draft.put_word(before, article, "determiner")


def _has_another_sense(text: Text, index: int) -> bool:
    """*Mother tongue* and *Queen Street*. *Men and women* is everyone, and so no cue."""
    token, near = text.tokens[index], text.tokens[index : index + 2]
    is_in_name = token.text.istitle() and any(each.named_entity[:2] == "I-" for each in near)
    return (
        (is_in_name and token.named_entity[2:] in _SENSES.names_of_things)
        or text.is_within(index, _SENSES.idioms)
        or text.is_paired(index, ("and", "or"), gendered_nouns().get)
    )


def drop_addresses(draft: Draft, text: Text) -> None:
    """Before a name, and in *yes, sir*."""
    for index, form in enumerate(text.forms):
        if not _is_address(form):
            continue
        after, before = list(text.following(index)[:2]), list(text.preceding(index)[:1])
        dot = after[:1] if len(after) == 2 and text.forms[after[0]] == "." and len(form) < 4 else []
        name = after[len(dot) :][:1]
        if text.tokens[index].text[0].isupper() and name and _is_capitalised(text, name[0]):
            dropped = [index, *dot]
        elif form in _WORDS.vocatives and before and text.forms[before[0]] == ",":
            dropped = [*before, index]
        else:
            continue
        for at in dropped:
            draft.put(at, "", "address")


def _continues(text: Text, name: Span, index: int) -> bool:
    """In the name's sentence, with nothing between them but up to two particles, as *de la*."""
    is_near = name.end - 1 in text.preceding(index)[:3]
    return is_near and _WORDS.particles.issuperset(text.forms[name.end : index])


def _acting(text: Text) -> set[str]:
    """Proper nouns that stand where a person does, and never where a place or a firm does.

    The tagger takes many rare names for those.
    """
    acting: set[str] = set()
    placed: set[str] = set()
    for sentence in text.document.sentences:
        for is_proper, group in groupby(range(*sentence), lambda at: text.tags[at] == "NNP"):
            if not is_proper:
                continue
            run = list(group)
            words = {text.tokens[at].text for at in run if text.forms[at] not in gendered_nouns()}
            before = "".join(text.forms[at] for at in text.preceding(run[0])[:1])
            after = "".join(text.tags[at] for at in text.following(run[-1])[:1])
            if before in _WORDS.before_a_place or len(run) > 3 or any(map(str.isupper, words)):
                placed |= words
            elif before in gendered_nouns() or (before != "of" and after in ("VBD", "VBZ", "POS")):
                acting |= words
    return acting - placed


def _is_a_person(text: Text, index: int) -> bool:
    """Of a proper noun that the tagger gave no label, or a wrong one."""
    if text.forms[index] in gendered_nouns():
        return False
    for span in text.mentions.starting_at(index)[:1]:
        if set(text.tags[slice(*span)]) == {"NNP"}:
            return any(
                text.tokens[at].role and end == at + 1 for at, end in text.mentions.cluster(span)
            )
    before = [text.tags[at] for at in text.preceding(index)[:1]]
    return not text.tokens[index].named_entity and before not in (["DT"], ["NNP"])


def _person(text: Text, name: Span, spelt: set[frozenset[str]]) -> Hashable:
    """Its cluster; without one, the one longer name that holds its words, or else those words."""
    for start in (name.start, name.start - 1):
        if (entity := text.mentions.entity_of(Span(start, name.end))) is not None:
            return entity
    own = frozenset(text.forms[slice(*name)])
    longer = {words for words in spelt if words > own}
    return longer.pop() if len(longer) == 1 else own


def _is_capitalised(text: Text, index: int) -> bool:
    return text.tokens[index].text[0].isupper() and text.forms[index] != "i"


def _is_address(form: str) -> bool:
    return form.removesuffix(".") in _column("addresses.csv", "word")


@cache
def _column(table: str, column: str) -> dict[str, None]:
    return dict.fromkeys(read_words(Path(__file__).with_name(table), column))


@cache
def gendered_nouns() -> dict[str, str]:
    columns = dict.fromkeys(("noun", "plural", "neutral", "neutral_plural"))
    rows = read_table(Path(__file__).with_name("nouns.csv"), columns)
    return {fold(row[number]): row[number + 2] for row in rows for number in (0, 1)}

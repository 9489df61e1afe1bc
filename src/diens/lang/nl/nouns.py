"""Find the gendered nouns of `nouns.csv`."""

from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from diens.core.spelling import fold
from diens.document import Role
from diens.lang.nl.spelling import modernise
from diens.lang.nl.text import Text
from diens.lang.tables import read_lists, read_table

GENDERS = ("common", "neuter", "plural")
_SENSES = read_lists(Path(__file__).with_name("senses.yaml"))


class Noun(NamedTuple):
    """A row of the table; both genders are grammatical ones, from `GENDERS`."""

    noun: str
    gender: str
    replacement: str
    replacement_gender: str


@cache
def noun_table(more: bool = False) -> dict[str, Noun]:
    """The paper's Appendix A; with `more`, also the five that only its authors' code has."""
    columns = {"noun": None, "gender": GENDERS, "replacement": None, "replacement_gender": GENDERS}
    files = ["nouns.csv", "more_nouns.csv"] if more else ["nouns.csv"]
    rows = (row for name in files for row in read_table(Path(__file__).with_name(name), columns))
    return {fold(row[0]): Noun(*row) for row in rows}


def in_its_sense(text: Text, index: int, noun: Noun, names: Container[int]) -> Noun | None:
    """The row that fits this use of the noun; none if it is no cue to anyone's gender here."""
    form, before, after = text.forms[index], text.neighbour(index, -1), text.neighbour(index, 1)
    is_counted = (
        before.tag.pos == "TW" and not before.tag.has("rang") and before.form not in _SENSES.one
    )
    is_titled = index + 1 in names
    if form in _SENSES.after_a_number and is_counted:
        return None
    if form == "meester" and not (
        is_titled or before.tag.has("prenom") or before.tag.pos in ("LID", "LET")
    ):
        return None  # *zich meester maken*
    is_capitalised = text.tokens[index].text.istitle() and before.tag.pos != "LET"
    if is_capitalised and not is_titled and (after.tag.is_proper_name or before.tag.pos == "ADJ"):
        return None  # *het Koningin Emmaplein*, *de heilige Vader*
    labels = [text.tokens[at].named_entity for at in text.following(index)[1:3]]
    if form in _SENSES.of_a_firm and after.form == "van" and "B-ORG" in labels:
        return None
    if text.is_within(index, _SENSES.idioms) or text.is_paired(index, ("en", "of"), _replacement):
        return None
    if form in ("man", "vrouw") and _is_spouse(text, index, names):
        return noun._replace(replacement="partner")
    return noun


def _replacement(form: str) -> str:
    return noun_table()[form].replacement if form in noun_table() else form


def _is_spouse(text: Text, index: int, names: Container[int]) -> bool:
    """*Haar man*, *zijn tweede vrouw*, and *de vrouw van Jan*."""
    if text.neighbour(index, 1).form == "van" and index + 2 in names:
        return True
    for at in text.preceding(index):
        tag = text.tags[at]
        if not (tag.has("prenom") and tag.pos in ("ADJ", "TW", "WW")):
            is_genitive = tag.is_proper_name and (tag.has("gen") or text.forms[at].endswith("'s"))
            return is_genitive or tag.has("bez") or text.tokens[at].role == Role.POSSESSIVE
    return False


def find_nouns(text: Text, names: Container[int], more: bool) -> Iterator[tuple[int, Noun]]:
    table = noun_table(more)
    for index, form in enumerate(text.forms):
        noun = table.get(form)
        if noun is None and ("ee" in form or "oo" in form):
            noun = table.get(modernise(form))
        if not noun or index in names or text.tokens[index].role:
            continue
        if _is_common_noun(text, index, names):
            yield index, noun


def _is_common_noun(text: Text, index: int, names: Container[int]) -> bool:
    tag, token = text.tags[index], text.tokens[index]
    if tag.is_proper_name:
        # Taggers take a title for a part of the name, and an old spelling for a name.
        return index + 1 in names or token.text.islower()
    if tag.pos in ("BW", "TSW"):  # *zus* and *man* as forms of address
        return text.is_mention(index)
    return tag.pos == "N" and not _is_old_adjective(text, index, names)


def _is_old_adjective(text: Text, index: int, names: Container[int]) -> bool:
    """In *den jongen graaf*, the ending is the accusative's."""
    return (
        text.forms[index].endswith("en")
        and text.neighbour(index, -1).form in ("den", "dien", "dezen", "eenen")
        and (text.neighbour(index, 1).tag.has("soort") or index + 1 in names)
        and not any(span.end == index + 1 for span in text.mentions.starting_at(index - 1))
    )

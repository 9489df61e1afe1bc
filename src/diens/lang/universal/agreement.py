"""Adapt determiners and adjectives to a singular noun whose grammatical gender changes."""

from functools import cache

from diens.core.spelling import spelt
from diens.document import Document
from diens.errors import InputError
from diens.lang.draft import Draft
from diens.lang.pack import Language
from diens.lang.tables import read_table
from diens.lang.ud import dependents, features, is_possessive

GENDERS = ("masc", "fem", "com", "neut")


def make_agree(draft: Draft, noun: int, gender: str, language: Language) -> None:
    tokens, table = draft.source.tokens, read_agreement(language)
    old = features(tokens[noun].features.lower()).get("gender", "").partition(",")[0]
    for at in _agreeing(draft.source, noun) if old != gender else ():
        word, is_adjective = spelt(tokens[at].text), tokens[at].upos == "ADJ"
        rows = [row for row in table if gender in row]
        forms = [row[gender] for row in rows if word in row.values()]
        if not forms and is_adjective and "Number=Plur" not in tokens[at].features:
            endings = [
                (row[old][1:], row[gender][1:]) for row in rows if row.get(old, " ")[0] == "*"
            ]
            endings.sort(key=lambda pair: -len(pair[0]))
            forms = [word.removesuffix(was) + new for was, new in endings if word.endswith(was)]
        if forms and forms[0] != word and not tokens[at].role:
            draft.put_word(at, forms[0], "adjective" if is_adjective else "determiner")


def _agreeing(document: Document, noun: int) -> list[int]:
    """Its determiners and adjectives, and an adjective of which it is the subject."""
    tokens, below = document.tokens, dependents(document, noun)
    found = [at for at in below if tokens[at].upos == "ADJ" or is_possessive(tokens[at])]
    parent = noun + (tokens[noun].parent_offset or 0)
    has_copula = any(tokens[at].upos == "AUX" for at in dependents(document, parent))
    is_oblique = any(tokens[at].upos in ("ADP", "SCONJ") for at in below)
    if tokens[parent].upos == "ADJ" and has_copula and not is_oblique:
        found.append(parent)
    adjectives = [at for at in found if tokens[at].upos == "ADJ"]
    joined = (at for each in adjectives for at in dependents(document, each) if at > each)
    return found + [at for at in joined if tokens[at].upos == "ADJ" and _is_bare(document, at)]


def _is_bare(document: Document, adjective: int) -> bool:
    """As the second of *old and wise*, which has no subject of its own."""
    return all(
        document.tokens[at].upos in ("CCONJ", "PUNCT", "ADV")
        for at in dependents(document, adjective)
    )


@cache
def read_agreement(language: Language) -> list[dict[str, str]]:
    """Each row's words by gender."""
    path, columns = language.folder / "agreement.csv", dict.fromkeys(GENDERS)
    rows = read_table(path, columns, optional=GENDERS, has_key=False) if path.exists() else ()
    table = [{at: word for at, word in zip(GENDERS, row, strict=True) if word} for row in rows]
    for words in (row.values() for row in table):
        if len({word.startswith("*") for word in words}) > 1:
            raise InputError(f"the row {','.join(words)} needs a * in each cell, or in none", path)
    return table

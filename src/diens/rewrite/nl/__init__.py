"""Dutch, after van Boven et al. (2024), with agreement repair."""

from diens.document import Role
from diens.rewrite.draft import Draft
from diens.rewrite.nl.agreement import repair
from diens.rewrite.nl.marking import find_pronouns
from diens.rewrite.nl.names import anonymise, find_names
from diens.rewrite.nl.nouns import find_nouns
from diens.rewrite.nl.tags import is_tagged
from diens.rewrite.nl.text import Text
from diens.rewrite.nl.usage import other_persons
from diens.rewrite.pronoun_sets import PronounSet

__all__ = [
    "MARKS_WITHOUT_TAGS",
    "NAMES_KEEP_LENGTH",
    "find_pronouns",
    "is_tagged",
    "neutralise",
    "other_persons",
    "put_pronoun",
]

MARKS_WITHOUT_TAGS = False
NAMES_KEEP_LENGTH = True


def put_pronoun(draft: Draft, index: int, role: Role, chosen: PronounSet) -> None:
    draft.put_word(index, chosen.form(role), "pronoun")


def neutralise(
    draft: Draft, *, keep_names: bool, keep_nouns: bool, keep_address: bool, repair_agreement: bool
) -> None:
    """Replace the names and the gendered nouns, among which Dutch counts terms of address."""
    if keep_names and keep_nouns:
        return
    text = Text(draft.source)
    names = find_names(text)
    if not keep_names:
        anonymise(draft, names)
    if keep_nouns:
        return
    for index, noun in find_nouns(text, names):
        draft.put_word(index, noun.replacement, "noun")
        if repair_agreement and noun.gender != noun.replacement_gender:
            repair(draft, text, index, to_neuter=noun.replacement_gender == "neuter")

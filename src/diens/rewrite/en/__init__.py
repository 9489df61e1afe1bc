"""English, with the four ablations of Cao & Daumé III (2020)."""

from diens.rewrite.draft import Draft
from diens.rewrite.en.ablations import drop_addresses, find_names, replace_names, replace_nouns
from diens.rewrite.en.marking import find_pronouns, other_persons
from diens.rewrite.en.swapping import put_pronoun
from diens.rewrite.en.text import Text, is_tagged

__all__ = [
    "MARKS_WITHOUT_TAGS",
    "NAMES_KEEP_LENGTH",
    "find_pronouns",
    "is_tagged",
    "neutralise",
    "other_persons",
    "put_pronoun",
]

MARKS_WITHOUT_TAGS = True
NAMES_KEEP_LENGTH = False


def neutralise(
    draft: Draft, *, keep_names: bool, keep_nouns: bool, keep_address: bool, repair_agreement: bool
) -> None:
    text = draft.view(Text)
    names = find_names(text)
    if not keep_address:
        drop_addresses(draft, text)
    if not keep_names:
        replace_names(draft, text, names)
    if not keep_nouns:
        replace_nouns(draft, text, names, repair_agreement=repair_agreement)

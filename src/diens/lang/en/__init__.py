"""English, with the four ablations of Cao & Daumé III (2020)."""

from diens.lang.draft import Draft
from diens.lang.en.ablations import drop_addresses, find_names, replace_names, replace_nouns
from diens.lang.en.marking import find_pronouns, other_persons
from diens.lang.en.retagging import correct_tags
from diens.lang.en.swapping import put_noun, put_pronoun
from diens.lang.en.text import Text, is_tagged
from diens.lang.pack import Language, Steps

__all__ = [
    "correct_tags",
    "find_pronouns",
    "is_tagged",
    "neutralise",
    "other_persons",
    "put_noun",
    "put_pronoun",
]


def neutralise(draft: Draft, language: Language, steps: Steps) -> None:
    if steps.keep_address and steps.keep_names and steps.keep_nouns:
        return
    text = draft.view(Text)
    names = find_names(text)
    if not steps.keep_address:
        drop_addresses(draft, text)
    if not steps.keep_names:
        replace_names(draft, text, names)
    if not steps.keep_nouns:
        replace_nouns(draft, text, names, repair_agreement=steps.repair_agreement)

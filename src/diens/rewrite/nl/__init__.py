"""Dutch, after van Boven et al. (2024), with agreement repair."""

from diens.rewrite.draft import Draft
from diens.rewrite.nl.agreement import repair
from diens.rewrite.nl.marking import find_pronouns
from diens.rewrite.nl.names import anonymise, find_names
from diens.rewrite.nl.nouns import find_nouns
from diens.rewrite.nl.tags import is_tagged
from diens.rewrite.nl.text import Text
from diens.rewrite.nl.usage import other_persons

__all__ = ["find_pronouns", "is_tagged", "neutralise", "other_persons"]


def neutralise(draft: Draft, *, keep_names: bool, keep_nouns: bool, repair_agreement: bool) -> None:
    """Replace the names and the gendered nouns."""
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

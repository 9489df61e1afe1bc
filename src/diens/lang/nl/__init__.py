"""Dutch, after van Boven et al. (2024), with agreement repair."""

from diens.lang.draft import Draft
from diens.lang.nl.agreement import put_noun, repair
from diens.lang.nl.marking import find_pronouns, joins_clauses, other_persons, other_use
from diens.lang.nl.names import anonymise, find_names
from diens.lang.nl.nouns import find_nouns, in_its_sense
from diens.lang.nl.retagging import correct_tags
from diens.lang.nl.text import Text, is_tagged
from diens.lang.pack import Language, Steps
from diens.lang.universal import put_pronoun

__all__ = [
    "correct_tags",
    "find_pronouns",
    "is_tagged",
    "joins_clauses",
    "neutralise",
    "other_persons",
    "other_use",
    "put_noun",
    "put_pronoun",
]


def neutralise(draft: Draft, language: Language, steps: Steps) -> None:
    """Replace the names and the gendered nouns, among which Dutch counts terms of address."""
    if steps.keep_names and steps.keep_nouns:
        return
    text = Text(draft.source)
    names = find_names(text)
    if not steps.keep_names:
        anonymise(draft, names)
    if steps.keep_nouns:
        return
    for index, listed in find_nouns(text, names, steps.more_nouns):
        noun = in_its_sense(text, index, listed, names) if steps.repair_agreement else listed
        if noun is None:
            continue
        draft.put_word(index, noun.replacement, "noun")
        if steps.repair_agreement and noun.gender != noun.replacement_gender:
            repair(draft, text, index, to_neuter=noun.replacement_gender == "neuter")

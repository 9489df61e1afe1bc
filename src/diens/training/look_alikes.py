"""Words that look like a singular pronoun and are none, of which corpora have too few."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from diens.core.spelling import capitalise, fold
from diens.document import Document, Role, names_a_person
from diens.lang import Language
from diens.lang.lexicon import lexicon

GENITIVES = 0.08  # the share of possessives that become a name's genitive


def with_plurals(document: Document, language: Language, random: Random) -> Document:
    """*Wij zijn* becomes *zij zijn*, so that only the verb tells the number."""
    own, tokens = lexicon(language), list(document.tokens)
    forms = sorted(f for f in own.plurals & own.forms.keys() if not own.forms[f].ending)
    starts = {start for start, _ in document.sentences}
    for at, token in enumerate(tokens) if own.lists.plural_subjects else ():
        word = fold(token.text)
        if word in own.lists.plural_subjects or (at in starts and word in forms and not token.role):
            new = random.choice([f for f in forms if Role.SUBJECT in own.forms[f].slots])
            tokens[at] = replace(token, text=capitalise(new) if token.text.istitle() else new)
    return replace(document, tokens=tuple(tokens))


def with_genitives(
    document: Document, names: Sequence[Sequence[str]], language: Language, random: Random
) -> Document:
    """*Zijn broer* becomes *Koens broer*, in a language that writes this as one word."""
    own, tokens = lexicon(language), list(document.tokens)
    for at, role in document.pronouns.items() if names and own.lists.genitive_endings else ():
        if role == Role.POSSESSIVE and random.random() < GENITIVES:
            word = own.genitive(random.choice(names)[0]).removesuffix("'")
            tokens[at] = replace(tokens[at], text=word, role=None, named_entity="B-PER")
    return replace(document, tokens=tuple(tokens))


def with_word_as_name(document: Document, other: Document, random: Random) -> Document:
    """Someone is called as a word of the `other` text is, like Will or Hope."""
    names = [token.text for token in document.tokens if names_a_person(token)]
    words = [word for word in other.words if word.isalpha() and word.islower() and len(word) > 3]
    if not names or not words:
        return document
    old, new = random.choice(names), capitalise(random.choice(words))
    tokens = (replace(t, text=new) if t.text == old else t for t in document.tokens)
    return replace(document, tokens=tuple(tokens))

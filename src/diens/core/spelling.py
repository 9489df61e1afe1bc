"""What the characters of a word say, in any language."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower case, with straight apostrophes and without accents: `Hèm` gives `hem`."""
    decomposed = unicodedata.normalize("NFD", text.lower().replace("’", "'").replace("‘", "'"))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def spelt(text: str) -> str:
    """As `fold`, but with its accents, which in many languages tell words apart."""
    return unicodedata.normalize("NFC", text.lower().replace("’", "'"))


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_as(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return capitalise(word) if model[:1].isupper() else word


def has_word(text: str) -> bool:
    """Whether this is more than punctuation."""
    return any(character.isalnum() for character in text)


def is_placeholder(text: str) -> bool:
    """Whether this is a delexicalised form, as `<SUBJ>`."""
    return text.startswith("<") and text.endswith(">")

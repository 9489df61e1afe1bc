"""A corpus's document as running text, for a system that has only ever read such text."""

import unicodedata
from functools import lru_cache

from diens.document import Document
from diens.lang import Language
from diens.text.tokens import TokenisedText, tokenise

_CLOSING = frozenset(".,;:!?…%")


def joined(document: Document, language: Language) -> TokenisedText:
    """Spaced as its source was, if its tokens tell; otherwise as is usual around punctuation."""
    is_known = any(token.joins_previous for token in document.tokens)
    pieces, places, length, previous = [], [], 0, ""
    in_quotes = follows_opening = False
    for token in document.tokens:
        word = token.text
        joins = token.joins_previous or not previous
        if not is_known:
            kind = unicodedata.category(word[0])
            in_quotes ^= word == '"'
            closes = _CLOSING.issuperset(word) or kind in ("Pe", "Pf")
            joins |= follows_opening or (closes and word[1:].strip(".") == "")
            joins |= word == '"' and not in_quotes
            follows_opening = (kind in ("Ps", "Pi") and len(word) == 1) or (
                word == '"' and in_quotes
            )
        if not joins and not (
            ("'" in word or "’" in word) and _is_clitic(previous, word, language)
        ):
            pieces.append(" ")
            length += 1
        pieces.append(word)
        places.append((length, length + len(word)))
        length, previous = length + len(word), word
    return TokenisedText("".join(pieces), document, tuple(places))


@lru_cache(maxsize=4096)
def _is_clitic(previous: str, word: str, language: Language) -> bool:
    """Whether the language's tokeniser would cut it off, as the *n't* of *doesn't*."""
    if len(word) < 2 or not previous[-1].isalnum():
        return False
    return tokenise(previous + word, language=language).document.words == [previous, word]

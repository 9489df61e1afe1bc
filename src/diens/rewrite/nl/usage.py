"""What a word is when it is not a third-person singular pronoun, for corpus statistics."""

from diens.document import Token
from diens.rewrite.nl.tags import tag_of
from diens.rewrite.spelling import fold


def other_use(token: Token) -> str:
    """`relative`, `demonstrative`, `plural`, `adverb`, `other`, or `untagged`."""
    tag = tag_of(token)
    if not tag.pos:
        return "untagged"
    if tag.pos == "BW":
        return "adverb"
    if tag.pos != "VNW":
        return "other"
    if tag.has("betr"):
        return "relative"
    if tag.has("aanw"):
        return "demonstrative"
    # Unmarked, these are plural even where the tag gives no number.
    is_plural = tag.has("mv") or fold(token.text) in ("hen", "hun", "ze", "zij")
    return "plural" if is_plural else "other"

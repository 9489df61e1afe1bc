"""A document as the Dutch rules read it: with CGN tags, whichever tags it came with."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from diens.document import Document, Token
from diens.lang.context import Words, most_tags_understood, sentence_at
from diens.lang.tables import read_lists

# N[soort,ev], N(soort,ev), and N|soort|ev as in the Dutch UD treebanks.
_CGN = re.compile(r"(N|ADJ|WW|TW|VNW|LID|VZ|VG|BW|TSW|SPEC|LET)(?:[\[(|](.*?)[\])]?)?")

_TAGS = read_lists(Path(__file__).with_name("tags.yaml"))
_LONGEST_PHRASE = 10
_QUOTES = frozenset("\"'“”„«»()")


@dataclass(frozen=True, slots=True)
class Tag:
    """A part of speech with its features; `pos` is empty for an untagged token."""

    pos: str = ""
    features: frozenset[str] = frozenset()

    def has(self, *features: str) -> bool:
        """Whether it has any of these features."""
        return not self.features.isdisjoint(features)

    @property
    def is_finite_verb(self) -> bool:
        return self.pos == "WW" and "pv" in self.features

    @property
    def is_verbal(self) -> bool:
        """A verb that is used as neither an adjective nor a noun."""
        return self.pos == "WW" and not self.has("prenom", "nom")

    @property
    def is_proper_name(self) -> bool:
        return self.has("eigen", "deeleigen")


def tag_of(token: Token) -> Tag:
    return _parse(token.tag, token.upos, token.features)


def is_tagged(document: Document) -> bool:
    return most_tags_understood(document, lambda token: tag_of(token).pos)


@lru_cache(maxsize=4096)
def _parse(tag: str, upos: str, features: str) -> Tag:
    cgn = _CGN.fullmatch(tag)
    if cgn and (cgn[2] is not None or upos not in _TAGS.from_upos):
        return Tag(cgn[1], frozenset(re.findall(r"[\w-]+", cgn[2] or "")))
    if upos not in _TAGS.from_upos:
        return Tag()
    pos, *implied = _TAGS.from_upos[upos].split()
    stated = filter(None, map(_TAGS.from_feature.get, features.split("|")))
    if upos == "DET" and ("Definite=" in features or "PronType=Art" in features):
        pos = "LID"
    return Tag(pos, frozenset((*implied, *stated)))


class Word(NamedTuple):
    form: str
    tag: Tag


# Beyond either end of a sentence, the rules see punctuation.
_EDGE = Word("", Tag("LET"))


class Text(Words):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.tags = list(map(tag_of, document.tokens))

    def neighbour(self, index: int, offset: int) -> Word:
        """The word at this distance, within the sentence."""
        start, end = sentence_at(self.document, index)
        position = index + offset
        return Word(self.forms[position], self.tags[position]) if start <= position < end else _EDGE

    def noun_of(self, index: int) -> int | None:
        """The noun that this word could be the determiner of.

        A modifier may hold a phrase of its own, as in *zijn in Gent gebouwde schip*.
        """
        is_nested = False
        for at in self.following(index)[:_LONGEST_PHRASE]:
            tag, before = self.tags[at], self.tags[at - 1]
            if tag.pos in ("N", "SPEC") or tag.has("nom"):
                if not is_nested:
                    return at
            elif tag.pos == "VZ":
                is_nested = True
            elif tag.has("prenom") and tag.pos in ("ADJ", "WW"):
                # It is the nested phrase's own if that still lacks its noun.
                is_complete = before.pos in ("N", "VNW") and not before.has("prenom")
                may_end = tag.pos == "WW" and before.pos not in ("VZ", "LID", "VNW", "ADJ")
                is_nested &= not (
                    is_complete or may_end or (tag.pos == "WW" and before.has("vrij"))
                )
            elif tag.pos in ("LET", "VG"):
                if not (before.has("prenom") or self.forms[at] in _QUOTES):
                    return None
            elif tag.has("pv", "inf") or (
                not is_nested and (tag.pos == "LID" or tag.has("pers", "bez"))
            ):
                return None
        return None

    def is_mention(self, index: int) -> bool:
        """Whether this token is a mention by itself."""
        return self.mentions.entity(index) is not None

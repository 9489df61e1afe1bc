"""Prose keeps every offset of its file, so markup inside a word leaves characters behind.

They are Unicode's noncharacters, which exist for a program's own use. No token holds them.
"""

import html

INSIDE = "\ufdd0"  # for a mark within a word, as the stars of **she**'s
REST = "\ufdd1"  # after a character that takes several to write, as &rsquo;
_DROPPED = str.maketrans("", "", INSIDE + REST)


def unescaped(reference: str) -> str:
    """The character that `&rsquo;` stands for, at the same length; any other text as it is."""
    own = html.unescape(reference)
    return own.ljust(len(reference), REST) if len(own) == 1 else reference


def visible(prose: str) -> str:
    """As a reader sees it."""
    return prose.translate(_DROPPED) if INSIDE in prose or REST in prose else prose


def visible_places(prose: str, offset: int = 0) -> list[tuple[int, int]]:
    """Where each character of `visible(prose)` starts and ends, counted from `offset`."""
    places: list[tuple[int, int]] = []
    for at, character in enumerate(prose, offset):
        if character == REST and places:
            places[-1] = places[-1][0], at + 1
        elif character not in (INSIDE, REST):
            places.append((at, at + 1))
    return places

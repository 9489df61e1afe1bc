"""The text of a Word document's parts, as it reads with all tracked changes accepted."""

from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

Element = etree._Element

_CHARACTERS = {"tab": "\t", "br": "\v", "cr": "\v", "noBreakHyphen": "-", "ptab": "\t"}
_UNREAD = ("del", "moveFrom", "pPr", "rPr", "oMath", "rt")


class Piece(NamedTuple):
    """An element with text. Word stores a text box twice, and `elements` then has both."""

    start: int
    end: int
    elements: list[Element]


def name_of(element: Element) -> str:
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


class Content:
    def __init__(self, roots: Iterable[Element]) -> None:
        self.roots = list(roots)
        self.pieces: list[Piece] = []
        self.pictures: list[range] = []
        self._parts: list[str] = []
        self._length = 0
        for root in self.roots:
            self._block(root)
        self.text = "".join(self._parts)

    def _add(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _block(self, element: Element) -> None:
        """A text box comes after its paragraph, whose sentence it would otherwise part."""
        if name_of(element) == "p":
            later: list[Element] = []
            self._inline(element, later)
            if element.find("{*}pPr/{*}rPr/{*}del") is None:
                self._add("\n")
            for each in later:
                self._block(each)
        elif name_of(element) == "AlternateContent":
            self._alternatives(element)
        elif name_of(element) == "docPr" and (about := " ".join(element.get("descr", "").split())):
            self.pictures.append(range(self._length, self._length + len(about)))
            self._add(about + "\n")
        elif name_of(element) not in _UNREAD:
            for child in element:
                self._block(child)

    def _inline(self, element: Element, later: list[Element]) -> None:
        for child in element:
            name = name_of(child)
            if name == "t" and child.text:
                self.pieces.append(Piece(self._length, self._length + len(child.text), [child]))
                self._add(child.text.replace("\n", " "))
            elif name in _CHARACTERS:
                self.pieces.append(Piece(self._length, self._length + 1, [child]))
                self._add(_CHARACTERS[name])
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                later.append(child)
            elif name not in _UNREAD:
                self._inline(child, later)

    def _alternatives(self, element: Element) -> None:
        first = len(self.pieces)
        for choice in list(element)[:1]:
            self._block(choice)
        own = self.pieces[first:]
        for other in list(element)[1:]:
            twins = Content([other]).pieces
            texts = ([each.elements[0].text for each in pieces] for pieces in (own, twins))
            if next(texts) == next(texts):
                for piece, twin in zip(own, twins, strict=True):
                    piece.elements.extend(twin.elements)
            else:
                self._block(other)

"""Make edits in a Word document's runs, as tracked changes or outright."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from lxml import etree

from diens.text.source import Edit
from diens.text.word.reading import Content, Element, name_of

AUTHOR = "diens"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def revise(content: Content, edits: Sequence[Edit], *, tracks: bool) -> list[Element]:
    """Returns the roots that changed. From the end, so that a cut leaves earlier offsets right."""
    ids = (e.get(_named(e, "id"), "") for root in content.roots for e in root.iter(etree.Element))
    numbers = count(max((int(each) for each in ids if each.isdecimal()), default=0) + 1)
    starts, changed = [piece.start for piece in content.pieces], []
    for start, end, new in reversed(edits):
        first = max(0, bisect_right(starts, start) - 1)
        pieces = [
            p
            for p in content.pieces[first : bisect_right(starts, end)]
            if p.start < end and start < p.end
        ]
        for copy in range(min((len(piece.elements) for piece in pieces), default=0)):
            runs = [
                _isolated(p.elements[copy], max(start - p.start, 0), end - p.start, numbers)
                for p in reversed(pieces)
            ][::-1]
            changed.append(runs[0].getroottree().getroot())
            _replace(runs, new, numbers if tracks else None)
    return changed


def _isolated(element: Element, start: int, end: int, numbers: Iterator[int]) -> Element:
    """A run that holds only these characters. What comes before them stays in `element`."""
    text = element.text or ""
    if name_of(element) == "t":
        for piece in filter(None, (text[end:], text[start:end] * (start > 0))):
            element.addnext(_text(element, piece))
        _set(element, text[:start] or text[:end])
        element = next(element.itersiblings()) if start else element
    _split_after(element, numbers)
    before = element.getprevious()
    if before is not None and name_of(before) != "rPr":
        _split_after(before, numbers)
    return _parent(element)


def _split_after(element: Element, numbers: Iterator[int]) -> None:
    """Its parent ends there, and a copy of that takes the rest."""
    if rest := list(element.itersiblings()):
        twin = _like(_parent(element), numbers)
        twin.extend(rest)
        _parent(element).addnext(twin)


def _like(original: Element, numbers: Iterator[int]) -> Element:
    """Without its content, but with its formatting. Each tracked change needs its own number."""
    twin = original.makeelement(original.tag, {str(k): str(v) for k, v in original.items()})
    twin.extend(deepcopy(each) for each in original if name_of(each) == "rPr")
    for each in twin.iter(etree.Element):
        if _named(each, "id") in each.attrib:
            each.set(_named(each, "id"), str(next(numbers)))
    return twin


def _replace(runs: list[Element], new: str, numbers: Iterator[int] | None) -> None:
    """The new text gets the formatting of the first run."""
    if numbers is None:
        for run in runs:
            for each in [each for each in run if name_of(each) != "rPr"]:
                run.remove(each)
        runs[0].append(_text(runs[0], new))
        return
    added = _like(runs[0], numbers)
    added.append(_text(added, new))
    for run in runs:
        last = _revision(run, "del", numbers)
        run.addprevious(last)
        last.append(run)
        for each in run.iterchildren(_named(run, "t")):
            each.tag = _named(run, "delText")
    if name_of(_parent(last)) in ("ins", "moveTo"):  # another's insertion cannot hold ours
        _split_after(last, numbers)
        last = _parent(last)
    if new:
        last.addnext(insertion := _revision(last, "ins", numbers))
        insertion.append(added)


def _revision(beside: Element, kind: str, numbers: Iterator[int]) -> Element:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    about = {"id": str(next(numbers)), "author": AUTHOR, "date": now}
    return beside.makeelement(
        _named(beside, kind), {_named(beside, k): v for k, v in about.items()}
    )


def _text(beside: Element, text: str) -> Element:
    _set(element := beside.makeelement(_named(beside, "t")), text)
    return element


def _set(element: Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")


def _named(beside: Element, name: str) -> str:
    """In its namespace, of which Word has two."""
    return etree.QName(etree.QName(beside).namespace, name).text


def _parent(element: Element) -> Element:
    return next(element.iterancestors())

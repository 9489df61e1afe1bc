"""The elements of a flat XML file, read without expanding any entity, and their text."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.parsers import expat

from diens.errors import InputError
from diens.formats.checks import MAX_DOCUMENT_TOKENS, MAX_NESTING
from diens.formats.text import composed, decoded, read_bytes

_PLAIN = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}
_PLAIN |= {"\\[": "[", "\\]": "]"}
_ESCAPE = re.compile("|".join(map(re.escape, _PLAIN)))


@dataclass(slots=True)
class Element:
    line: int
    attributes: dict[str, str]
    text: str = ""


def read_elements(path: Path, name: str, required: tuple[str, ...]) -> list[Element]:
    """The elements called `name` in any namespace, each with the `required` attributes."""
    content = read_bytes(path)
    # An editor that saves as UTF-8 leaves the declared encoding as it was.
    is_utf8 = decoded(content, path, "latin-1").encoding == "utf-8"
    parser = expat.ParserCreate("utf-8" if is_utf8 else None)
    parser.buffer_text = True
    found: list[Element] = []
    ancestors: list[Element | None] = []

    def refusal(cause: str) -> InputError:
        return InputError(cause, path, parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = None
        if tag.rpartition(":")[2] == name:
            for key in required:
                if key not in attributes:
                    raise refusal(f"this <{name}> has no {key}")
            element = Element(parser.CurrentLineNumber, attributes)
            found.append(element)
            if len(found) > MAX_DOCUMENT_TOKENS:
                raise refusal(f"holds more than {MAX_DOCUMENT_TOKENS:,} of <{name}>")
        ancestors.append(element)
        if len(ancestors) > MAX_NESTING:
            raise refusal(f"elements are nested more than {MAX_NESTING:,} deep")

    def add_text(text: str) -> None:
        if element := ancestors[-1]:
            element.text += text

    def refuse_entity(entity: str, *_: object) -> None:
        raise refusal(f"XML entities are not expanded; replace &{entity[:40]}; by its text")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: ancestors.pop()
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise InputError(f"not XML: {expat.ErrorString(error.code)}", path, error.lineno) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"cannot read the encoding that it declares: {error}", path, 1) from None
    return found


def unescape(word: str) -> str:
    """SoNaR-1 has escaped some words once too often."""
    if "&" in word or "\\" in word:
        word = _ESCAPE.sub(lambda escape: _PLAIN[escape[0]], word)
    return composed(word.strip())

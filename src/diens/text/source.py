"""A user's document: its prose goes out, and edits at offsets of that prose come back in."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from diens.core.spelling import has_word
from diens.errors import InputError

CONTEXT = 30  # characters on each side of a remark
_SILENCER = re.compile(r"diens: ?ignore\b")
Moved = Mapping[Path, Mapping[str, str]]  # by a file's absolute path: its anchors, old and new


class Edit(NamedTuple):
    """Put `text` in the place of the characters from `start` to before `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Source:
    """Plain text. Another format overrides `prose`, in which every character keeps its place."""

    text: str
    path: Path = Path("text")
    encoding: str = "utf-8"
    mark: bytes = b""  # of the byte order

    @staticmethod
    def of(given: "str | Source") -> "Source":
        if not isinstance(given, str | Source):
            raise TypeError(f"expected a string, not {type(given).__name__}")
        return Source(given) if isinstance(given, str) else given

    @property
    def prose(self) -> str:
        return self.text

    def moved_anchors(self, edits: Iterable[Edit]) -> dict[str, str]:
        """The places that a link may point at, and that these edits give another name."""
        return {}

    def edited(self, edits: Iterable[Edit], moved: Moved | None = None) -> str:
        """Links follow the anchors that have `moved`; without it, those of this document."""
        return edited(self.text, edits)

    def write(self, edits: Iterable[Edit], moved: Moved | None = None) -> bytes:
        """The file's new content."""
        try:
            return self.mark + self.edited(edits, moved).encode(self.encoding)
        except UnicodeEncodeError as error:
            cause = "its encoding cannot hold the new text; save it as UTF-8"
            raise InputError(cause, self.path) from error

    def why_fixed(self, start: int) -> str:
        """Why the prose there cannot be edited; mostly it can."""
        return ""

    def is_silenced(self, start: int) -> bool:
        return self.place(start)[0] in self._silenced

    def place(self, start: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self._line_starts, start)
        return line, start - self._line_starts[line - 1] + 1

    def remark(self, start: int, end: int, what: str, line: int = 0) -> str:
        """One line, without the control characters that a terminal would obey."""
        before, after = self.text[max(0, start - CONTEXT) : start], self.text[end : end + CONTEXT]
        context = " ".join(f"{before}[{self.text[start:end]}]{after}".split())
        place = line or "{}:{}".format(*self.place(start))
        return "".join(filter(str.isprintable, f"{self.path}:{place}: {what}: {context}"))

    @cached_property
    def _silenced(self) -> set[int]:
        """The line with the comment, and the next one too if the comment is alone on its own."""
        found = set()
        for each in _SILENCER.finditer(self.text):
            line, _ = self.place(each.start())
            own = self.text[slice(*[*self._line_starts, len(self.text)][line - 1 : line + 1])]
            found |= {line} if has_word(_SILENCER.sub("", own)) else {line, line + 1}
        return found

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer(r"\r\n?|\n", self.text))]


def moved_in(sources: Sequence[Source], edits: Sequence[Iterable[Edit]]) -> Moved:
    """For documents that are edited together, and may link to each other."""
    pairs = ((each, each.moved_anchors(own)) for each, own in zip(sources, edits, strict=True))
    return {Path(os.path.abspath(each.path)): own for each, own in pairs if own}  # noqa: PTH100


def edited(text: str, edits: Iterable[Edit]) -> str:
    """An edit that is given twice, as a verb that two pronouns share, is made once."""
    pieces, done = [], 0
    for start, end, new in sorted(set(edits)):
        if start < done:
            raise ValueError(f"two edits overlap at character {start}")
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])

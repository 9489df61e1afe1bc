"""A Word document. Its text has a line for each paragraph, and edits become tracked changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from diens.text.layout import BREAK
from diens.text.source import Edit, Moved, Source
from diens.text.word.package import Package
from diens.text.word.reading import Content
from diens.text.word.revising import revise


@dataclass(frozen=True)
class Word(Source):
    content: bytes = field(default=b"", repr=False)
    tracks: bool = True
    pictures: tuple[range, ...] = ()  # where the text has their descriptions

    @classmethod
    def opened(cls, content: bytes, path: Path) -> "Word":
        read = Content(Package(content, path).stories.values())
        return cls(read.text, path, content=content, pictures=tuple(read.pictures))

    @cached_property
    def prose(self) -> str:
        return self.text.replace("\n", BREAK).replace("\v", "\n")

    def why_fixed(self, start: int) -> str:
        is_picture = any(start in each for each in self.pictures)
        return "it is a picture's description, where Word tracks no change" if is_picture else ""

    def write(self, edits: Iterable[Edit], moved: Moved | None = None) -> bytes:
        if not (edits := sorted(set(edits))):
            return self.content
        package = Package(self.content, self.path)
        return package.saved(revise(Content(package.stories.values()), edits, tracks=self.tracks))


def untracked(sources: Iterable[Source]) -> list[Source]:
    return [replace(each, tracks=False) if isinstance(each, Word) else each for each in sources]

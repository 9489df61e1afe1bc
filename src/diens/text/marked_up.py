"""A format whose prose stands between markup, which every edit leaves as it is."""

from collections.abc import Iterable, Iterator

from diens.text.fillers import REST, visible, visible_places
from diens.text.source import Edit, Moved, Source, edited


class MarkedUp(Source):
    def edited(self, edits: Iterable[Edit], moved: Moved | None = None) -> str:
        return edited(self.text, (piece for each in edits for piece in self._by_character(each)))

    def _escaped(self, text: str, at: int) -> str:
        return text

    def _by_character(self, edit: Edit) -> Iterator[Edit]:
        """So the marks inside a word stay, and so does the spelling of what does not change."""
        start, end, new = edit.start, edit.end, visible(edit.text)
        if start == end:
            yield Edit(start, end, self._escaped(new, start))
        places = [
            (first, last)
            for first, last in visible_places(self.prose[start:end], start)
            if self.prose[first] == self.text[first] or self.prose[last - 1] == REST
        ]
        for number, (first, last) in enumerate(places, 1):
            piece = new[number - 1 : number if number < len(places) else None]
            if piece != self.prose[first]:
                yield Edit(first, last, self._escaped(piece, first))

"""Markdown: its prose with every character in its place, and edits that break no markup."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from diens.text.layout import Layout
from diens.text.markdown.anchors import moved_anchors, relinked
from diens.text.markdown.blocks import layout_of
from diens.text.marked_up import MarkedUp
from diens.text.source import Edit, Moved, edited


class Markdown(MarkedUp):
    @cached_property
    def _layout(self) -> Layout:
        return layout_of(self.text)

    @cached_property
    def prose(self) -> str:
        return self._layout.prose()

    def edited(self, edits: Iterable[Edit], moved: Moved | None = None) -> str:
        edits = list(edits)
        here = Path(os.path.abspath(self.path))  # noqa: PTH100 (links stay)
        moved = moved or {here: self.moved_anchors(edits)}
        links = relinked(self.text, self._layout.addresses, here, moved)
        return edited(self.text, [*self._around_markup(edits), *links])

    def moved_anchors(self, edits: Iterable[Edit]) -> dict[str, str]:
        own = [each for each in edits if self._layout.is_in_heading(each.start)]
        return moved_anchors(self.text, edited(self.text, self._around_markup(own))) if own else {}

    def _around_markup(self, edits: list[Edit]) -> list[Edit]:
        own = [piece for each in edits for piece in self._by_character(each)]
        changed = {each.start for each in own}
        gone = {at for start, end, text in own if not text for at in range(start, end)}
        for start, end, keeper in self._layout.labels:
            if not changed.isdisjoint(range(start, end)):
                own.append(keeper)
        for first, last in self._layout.emphases if gone else ():  # or **** would be left
            words = [at for at in range(first.end, last.start) if self.text[at] not in "*_~"]
            if words and gone.issuperset(words):
                own += [first, last]
        return own

"""SubRip and WebVTT. The cues are one running text, since a sentence may span several."""

import html
import re
from functools import cached_property

from diens.errors import InputError
from diens.text.fillers import INSIDE, unescaped
from diens.text.layout import Layout
from diens.text.marked_up import MarkedUp

_LINE = re.compile(r"[^\r\n]*(?:\r\n|[\r\n]|\Z)")
_TIMING = re.compile(r"\s*[\d:]+[.,]\d+\s*-->\s*[\d:]+")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}|(?P<reference>&#?\w+;)")


class Subtitles(MarkedUp):
    @cached_property
    def prose(self) -> str:
        layout, lines = Layout(self.text), list(_LINE.finditer(self.text))
        layout.characters = [" "] * len(self.text)
        in_cue = has_cues = False
        for line, following in zip(lines, [*(each[0] for each in lines[1:]), ""], strict=True):
            own = line[0].rstrip("\r\n")
            if _TIMING.match(own):
                in_cue = has_cues = True
            elif not own.strip():  # in SubRip a cue may go on after one; in WebVTT notes follow
                in_cue &= not self.text.startswith("WEBVTT")
            elif in_cue and not (own.strip().isdigit() and _TIMING.match(following)):
                layout.put(line.start() - 1, "\n" + _MARKUP.sub(_unmarked, own))
        if not has_cues and self.text.strip() not in ("", "WEBVTT"):
            raise InputError("has no cue, which begins with times and -->", self.path)
        return layout.prose()

    def _escaped(self, text: str, at: int) -> str:
        return html.escape(text, quote=False) if self.text.startswith("WEBVTT") else text


def _unmarked(found: re.Match[str]) -> str:
    return unescaped(found[0]) if found["reference"] else INSIDE * len(found[0])

"""The prose of a Markdown text, with every character in its place."""

from functools import cached_property

import regex
from markdown_it import MarkdownIt

from diens.text.source import Source

_LINE = regex.compile(r"[^\r\n]*+(?:\r\n|[\r\n]|\Z)")
_FRONT_MATTER = regex.compile(r"\A---[ \t]*\r?\n(?:.+\n){1,200}?(?:---|\.\.\.)[ \t]*(?=\r?\n|\Z)")
_MARKUP = regex.compile(
    r"(?<![`\\])(`++)(?s:.){1,2000}?(?<!`)\1(?!`)"  # code
    r"|<!--(?s:.){0,5000}?-->|</?[a-zA-Z][^<>]{0,2000}>|&#?\w{1,30};"
    r"|\]\((?:[^()]|\([^()]*+\)){0,2000}+\)|\]\[[^\[\]]{0,999}\]|\[\^[^\[\]]{1,99}\]:?"
    r"|(?m:^(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)]|#{1,6})(?=[ \t])|\[[ xX]\]))++|^[-=:| \t]{3,}+\r?$)"
    r"|!?\[|[\]*~\\]|(?<![^\W_])_++|_++(?![^\W_])"
)
_BREAK = "\u2029"  # ends a sentence


class Markdown(Source):
    @cached_property
    def prose(self) -> str:
        return prose(self.text)


def prose(text: str) -> str:
    """Code, addresses and marks become spaces. A heading, item or cell ends its sentence."""
    text = _FRONT_MATTER.sub(lambda match: _blank(match[0]), text)
    lines = _LINE.findall(text)
    kept = list(map(_blank, lines))
    for block in MarkdownIt("commonmark").enable("table").disable("inline").parse(text):
        if block.map and block.type in ("inline", "html_block"):
            first, last = block.map
            own = _MARKUP.sub(lambda match: _blank(match[0]), "".join(lines[first:last]))
            if block.type == "html_block" and regex.match(
                r"(?i)\s*<(pre|script|style)", block.content
            ):
                continue
            own = regex.sub(r"\||[\r\n]\Z", _BREAK, own)
            kept[first:last] = [own, *[""] * (last - first - 1)]
    return "".join(kept)


def _blank(text: str) -> str:
    return regex.sub(r"[^\r\n]", " ", text)

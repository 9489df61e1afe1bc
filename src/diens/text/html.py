"""HTML: its text, and the attributes that a reader sees or hears."""

import html
import re
from functools import cached_property
from html.parser import HTMLParser
from itertools import accumulate

from diens.text.fillers import unescaped
from diens.text.layout import BREAK, OBJECT, Layout
from diens.text.marked_up import MarkedUp

_WITHIN_A_WORD = re.compile(
    r"[abiqsu]|em|strong|span|mark|small|abbr|cite|del|ins|font|sub|sup|time|wbr|bdi|dfn|label"
)
_WITHIN_A_SENTENCE = re.compile(r"br|img|code|kbd|samp|var|tt|math|svg")
_NO_PROSE = re.compile(r"code|pre|kbd|samp|var|tt|script|style|math|svg")
_ATTRIBUTE = re.compile(r"""([^\s/=>]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
_SHOWN = ("alt", "title", "aria-label")
_DESCRIPTION = re.compile(r"(?i)(\w+:)?(description|title)")
_REFERENCE = re.compile(r"&(?:#\d+|#[xX][\da-fA-F]+|\w+);?")
_TEMPLATE = re.compile(r"\{\{.{0,500}?\}\}|\{%.{0,500}?%\}", re.DOTALL)


class Html(MarkedUp):
    @cached_property
    def _read(self) -> "_Reader":
        reader = _Reader(self.text)
        reader.feed(self.text)
        reader.close()
        reader.end_text(len(self.text))
        return reader

    @cached_property
    def prose(self) -> str:
        return self._read.layout.prose()

    def _escaped(self, text: str, at: int) -> str:
        return html.escape(text, quote=any(at in each for each in self._read.attributes))

    def why_fixed(self, start: int) -> str:
        is_bare = any(start in each for each in self._read.unquoted)
        return "its attribute has no quotation marks" if is_bare else ""


class _Reader(HTMLParser):
    """The parser tells where each piece starts; a text ends where the next piece does."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.layout = Layout(text)
        self.layout.characters = [" "] * len(text)  # to a browser, a blank line is a space
        self.attributes: list[range] = []
        self.unquoted: list[range] = []
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._text_from: int | None = None
        self._hidden: list[str] = []

    def end_text(self, end: int) -> None:
        if self._text_from is not None and not self._hidden:
            self._put(self._text_from, end)
        self._text_from = None

    def handle_data(self, data: str) -> None:
        if self._text_from is None:
            self._text_from = self._here()

    def handle_comment(self, data: str) -> None:
        self.end_text(self._here())

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag in self._hidden[-1:]:
            self._hidden.pop()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start, whole = self._here(), self.get_starttag_text() or ""
        self._tag(tag, start, start + len(whole))
        if self._hidden:
            self._hidden += [tag] * (tag == self._hidden[0])
            return
        about = (value or "" for key, value in attrs if key in ("name", "property"))
        shown = (
            ("content",) if tag == "meta" and any(map(_DESCRIPTION.fullmatch, about)) else _SHOWN
        )
        for each in _ATTRIBUTE.finditer(whole, len(tag) + 1):
            if each[1].lower() in shown and each[each.lastindex or 0].strip():
                first, last = (start + at for at in each.span(each.lastindex or 0))
                self._put(first, last)
                self.attributes.append(range(first, last))
                self.unquoted += [range(first, last)] * (each.lastindex == 4)
                # Brackets keep the sentence around it whole.
                is_inline = _WITHIN_A_WORD.fullmatch(tag) or _WITHIN_A_SENTENCE.fullmatch(tag)
                self.layout.put(first - 1, "(" if is_inline else BREAK)
                self.layout.put(last, ")" if is_inline else BREAK)
        if _NO_PROSE.fullmatch(tag):
            self._hidden.append(tag)
            self.layout.put(start, OBJECT if _WITHIN_A_SENTENCE.fullmatch(tag) else BREAK)

    def handle_endtag(self, tag: str) -> None:
        start = self._here()
        self._tag(tag, start, self.layout.text.find(">", start) + 1)
        if tag in self._hidden[-1:]:
            self._hidden.pop()

    def _tag(self, tag: str, start: int, end: int) -> None:
        self.end_text(start)
        opens_beside_another = self.layout.text[start - 1 : start + 2].lower() == f"><{tag[0]}"
        if _WITHIN_A_WORD.fullmatch(tag) and not opens_beside_another:
            self.layout.mark(start, end)
        elif not (
            self._hidden or _WITHIN_A_WORD.fullmatch(tag) or _WITHIN_A_SENTENCE.fullmatch(tag)
        ):
            self.layout.put(start, BREAK)

    def _put(self, start: int, end: int) -> None:
        text = _TEMPLATE.sub(lambda found: OBJECT.ljust(len(found[0])), self.layout.text[start:end])
        text = _REFERENCE.sub(lambda found: unescaped(found[0]), text)
        self.layout.put(start, re.sub(r"[\r\n]", " ", text))

    def _here(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

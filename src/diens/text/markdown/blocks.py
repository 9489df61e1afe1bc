"""Find the paragraphs, headings and rows of a Markdown text, and read each."""

from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from diens.text.layout import BREAK, Layout
from diens.text.markdown.dialects import MASK, names_in_front_matter, prose_fence, respelt
from diens.text.markdown.inline import InlineReader

# The parser drops what lies deeper than this, and a list takes two levels for each of its own.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 200}).enable("table").disable("inline")


def layout_of(text: str) -> Layout:
    layout, lines = Layout(text), respelt(text).split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    tokens, found = _parsed(lines)
    reader, before = InlineReader(layout, found), Token("", "", 0)
    for token in tokens:
        if token.map and (content := _content(token, before, lines)):
            first = token.map[0]
            own = list(
                map(_in_place, content.rstrip("\n").split("\n"), lines[first : token.map[1]])
            )
            start, end = starts[first], starts[first + len(own)] - 1
            reader.read("\n".join(own), start, is_row=token.type == "tr_open")
            if end < len(text):
                layout.put(end, BREAK)
            if before.type == "heading_open":
                layout.headings.append(range(start, end))
        before = token
    reader.hide_code()
    for each in found.get("references", {}).values():
        layout.addresses.append((starts[each["map"][0]], starts[each["map"][1]]))
    for start, end in names_in_front_matter(text):
        layout.put(start, text[start:end] + BREAK)
    return layout


def _parsed(lines: list[str]) -> tuple[list[Token], dict[str, Any]]:
    """The blocks, and the definitions of links. Fences around prose are taken out of `lines`."""
    while True:
        found: dict[str, Any] = {}
        tokens = _PARSER.parse("\n".join(lines), found)
        fences = [each for each in tokens if each.type == "fence" and prose_fence(each.info)]
        if not fences:
            return tokens, found
        for fence in fences:
            first, after = fence.map or (0, 0)
            opener, mark = fence.markup + fence.info[: prose_fence(fence.info)], fence.markup
            lines[first] = lines[first].replace(opener, "# ".ljust(len(opener), MASK), 1)
            if lines[after - 1].strip("> \t").startswith(mark):
                lines[after - 1] = lines[after - 1].replace(mark[0], " ")


def _content(token: Token, before: Token, lines: list[str]) -> str:
    """Nothing, for a block that has no prose."""
    if token.type == "tr_open" and token.map:  # whole, since the parser drops surplus cells
        return lines[token.map[0]].lstrip("> \t")
    if token.type == "code_block":  # HTML that is indented, after a blank line within an element
        return token.content * (before.type == "html_block" and token.content.lstrip()[:1] == "<")
    is_cell = before.type in ("th_open", "td_open")
    return token.content if token.type in ("inline", "html_block") and not is_cell else ""


def _in_place(content: str, line: str) -> str:
    """The line, without the marks of the lists and quotations that it is in."""
    content = content.strip()
    at = line.replace("\0", "\ufffd").rfind(content)
    if at < 0:
        raise ValueError(f"the parser gave {content!r} for the line {line!r}")
    return (" " * at + line[at : at + len(content)]).ljust(len(line))

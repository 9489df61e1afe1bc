"""Tell prose from markup within a block. markdown-it parses; its rules here note their places."""

from collections.abc import Callable
from typing import Any

import regex
from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_inline import StateInline

from diens.text.fillers import INSIDE, REST
from diens.text.layout import BREAK, OBJECT, Layout
from diens.text.markdown.dialects import MASK, is_name
from diens.text.source import Edit

Rule = Callable[[StateInline, bool], bool]

_CODE = regex.compile(r"code|pre|kbd|samp|var|tt|script|style|textarea|math|svg")
_WITHIN_A_WORD = regex.compile(r"[abisu]|em|strong|span|mark|small|abbr|cite|del|ins|font")
_TAG = regex.compile(r"</?(?<name>[\w-]+)(?<rest>(?s:.)*)")
# To CommonMark, *a<b and c>d* has a tag with two attributes.
_BARE_WORD = regex.compile(r"(?<!=)\s(?!open\b|hidden\b|controls\b|markdown\b)\w++(?![\w:.-]*\s*=)")
_EXTENSION = regex.compile(
    r"(?<wiki>!?\[\[(?<page>[^\[\]|\n]{1,500}?)(?:\\?\|(?<alias>[^\[\]\n]{1,500}))?\]\](?!\())"
    r"|(?<formula>\$\$[^$]{1,5000}\$\$|(?<!\w)\$(?![\s\d{])[^$\n]{1,200}(?<!\s)\$(?!\w))"
    r"|(?<kind>\[![\w-]{1,30}\][+-]?)"  # of a quotation that is an alert
    r"|\[\^[^\[\]\n]{1,99}\]|%%(?s:.){1,2000}?%%"  # a footnote's mark, and a comment
    r"|\{(?:[:#.][^{}\n]{1,500}|[\w:.-]{1,99})\}"  # attributes, and a placeholder
    r"|(?<=^[ \t]*)(?:\[[ xX]\](?=\s)|(?<address>\[[^\[\]\n]{1,999}\]:[ \t]*\S*[/.#]\S+[ \t]*$))"
    # Of a link that is not quite CommonMark, or whose label another file defines.
    r"|(?<address>\](?:\((?:[^()]|\([^()]*+\)){0,2000}+\)|\[[^\[\]]{0,999}\]))",
    regex.MULTILINE,
)
_STRAY = str.maketrans({"|": BREAK, "[": INSIDE, "]": INSIDE, "*": " "})


class InlineReader:
    def __init__(self, layout: Layout, definitions: dict[str, Any]) -> None:
        self._layout, self._definitions = layout, definitions
        self._offset, self._is_row = 0, False
        self._code: list[tuple[int, int]] = []  # elements, which may go on past their block

    def read(self, block: str, offset: int, *, is_row: bool) -> None:
        self._offset, self._is_row = offset, is_row
        own = self._layout.text[offset : offset + len(block)]  # with its line ends
        pairs = zip(own, block, strict=True)  # what a dialect was respelt as is no prose
        prose = (a if a in "\r\n" or a == b else " " for a, b in pairs)
        self._layout.put(offset, regex.sub(r"\\(?=\s)", " ", "".join(prose)).translate(_STRAY))
        tokens = _PARSER.inline.parse(block, _PARSER, self._definitions | {"reader": self}, [])
        opened = []
        for token in tokens:
            if token.tag in ("em", "strong", "s"):
                start, size = token.meta["start"], len(token.markup)
                start -= token.type == "strong_open"  # which is the second of its two marks
                self._layout.mark(start, start + size)
                if token.nesting > 0:
                    opened.append(Edit(start, start + size, ""))
                else:
                    self._layout.emphases.append((opened.pop(), Edit(start, start + size, "")))

    def hide_code(self) -> None:
        for start, end in self._code:
            self._layout.hide(start, end, OBJECT)

    def note(self, rule: str, state: StateInline, start: int) -> None:
        """That this rule has taken the characters from `start` to where the parser now is."""
        layout, token = self._layout, state.tokens[-1] if state.tokens else None
        first, last = self._offset + start, self._offset + state.pos
        if rule == "link":
            self._link(state, start)
        elif rule in ("emphasis", "strikethrough"):  # which of them pair up is known only later
            for each in reversed(state.tokens):
                last -= len(each.content)
                each.meta["start"] = last
                if last <= first:
                    break
        elif state.pending or not token:
            return  # backticks without a partner
        elif rule in ("backticks", "autolink"):
            layout.hide(first, last, OBJECT)
        elif rule == "html_inline":
            self._tag(token.content, first, last)
        elif token.type == "text_special" and len(token.content) == 1:  # an entity or an escape
            layout.put(first, token.content.ljust(last - first, REST) * (last - first > 1))

    def _link(self, state: StateInline, start: int) -> None:
        layout, text = self._layout, self._layout.text
        middle = self._offset + state.md.helpers.parseLinkLabel(state, start, True)
        first, last = self._offset + start, self._offset + state.pos
        layout.mark(middle, last)
        layout.addresses.append((middle, last))
        if text[first - 1 : first] == "!":  # a picture, whose description is prose
            layout.hide(first - 1, first + 1)
            layout.hide(middle, last)
        elif text[first - 1 : first] in (")", "]"):  # two links are two words
            layout.hide(first, first + 1)
        if text[middle:last] in ("]", "][]"):
            label = " ".join(state.src[start + 1 : middle - self._offset].split())
            layout.labels.append((first, middle, Edit(middle + 1, last, f"[{label}]")))

    def _tag(self, tag: str, first: int, last: int) -> None:
        layout, found = self._layout, _TAG.match(tag)
        name, opens = found["name"].lower() if found else "", not tag.startswith("</")
        layout.addresses.append((first, last))
        if _WITHIN_A_WORD.fullmatch(name) and not (opens and layout.text.endswith(">", 0, first)):
            layout.mark(first, last)
        else:
            layout.hide(first, last, BREAK if name in block_names else " ")
        if opens and _CODE.fullmatch(name) and not tag.endswith("/>"):
            after = regex.compile(rf"(?i)<(/?){name}(?:\s[^<>]*)?>").search(layout.text, last)
            if after and after[1]:
                self._code.append((first, after.end()))

    def extension(self, found: regex.Match[str]) -> None:
        layout, (first, last) = self._layout, (self._offset + at for at in found.span())
        is_embedded = found[0].startswith("!")
        is_a_word = found["formula"] or (found["wiki"] and not is_embedded)
        layout.hide(first, last, OBJECT if is_a_word else " ")
        if found["kind"] and not found.string[found.end() :].partition("\n")[0].strip():
            layout.put(first, BREAK)
        if found["wiki"] or found["address"]:
            layout.addresses.append((first, last))
        shown = "alias" if found["alias"] else "page"
        if found["wiki"] and not is_embedded and (found["alias"] or is_name(found["page"])):
            start, end = (self._offset + at for at in found.span(shown))
            layout.mark(first, last)
            layout.put(start, found[shown].replace(MASK, " "))
            if shown == "page":
                keeper = found["page"] + ("\\|" if self._is_row else "|")
                layout.labels.append((start, end, Edit(start, start, keeper)))


def _extension(state: StateInline, silent: bool) -> bool:
    # While the parser looks for the end of a link's text, that bracket must stay in its sight.
    if silent and state.src[state.pos] == "]":
        return False
    if not (found := _EXTENSION.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.env["reader"].extension(found)
    state.pos = found.end()
    return True


def _html(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "<":
        return False
    found = _TAG.match(state.src, state.pos, state.src.find(">", state.pos) + 1)
    if found and _BARE_WORD.search(found["rest"]) and not regex.search("=[\"']", found["rest"]):
        return False
    return rules_inline.html_inline(state, silent)


def _noting(name: str, rule: Rule) -> Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if (matches := rule(state, silent)) and not silent:
            state.env["reader"].note(name, state, start)
        return matches

    return noted


def _parser() -> MarkdownIt:
    # A picture is read as a link: its own rule parses the description apart, at other offsets.
    parser = MarkdownIt("commonmark").enable("strikethrough").disable(["image", "fragments_join"])
    rules: dict[str, Rule] = {
        "escape": rules_inline.escape,
        "backticks": rules_inline.backtick,
        "strikethrough": rules_inline.strikethrough.tokenize,
        "emphasis": rules_inline.emphasis.tokenize,
        "link": rules_inline.link,
        "autolink": rules_inline.autolink,
        "html_inline": _html,
        "entity": rules_inline.entity,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _noting(name, rule))
    parser.inline.ruler.before("link", "extension", _extension)
    return parser


_PARSER = _parser()

"""What site generators add to CommonMark, respelt at the same length as what the parser knows."""

from functools import partial

import regex

from diens.core.spelling import fold
from diens.lang import bundled_languages, load_language
from diens.text.layout import blanked

MASK = "\ufdd2"  # no prose, and no space either: a link's target may hold a template's tag
_FRONT_MATTER = regex.compile(
    r"\A\s*+(?:\+\+\+[ \t]*\n(?s:.)*?^\+\+\+"
    r"|---[ \t]*\n(?=(?:[ \t]*+(?:#.*)?\n)*+[ \t]*[\w\"'.-]+(?: [\w\"'.-]+){0,2}[ \t]*:\s)"
    r"(?s:.)*?^(?:---|\.\.\.))[ \t]*$",
    regex.MULTILINE,
)
_FIELD = regex.compile(
    r"^[ \t-]*+(?<key>[\w-]+)[ \t]*[:=][ \t]*(?<quote>[\"']?)(?<value>.+?)\g<quote>[ \t]*$",
    regex.MULTILINE,
)
_PART = r"\p{Lu}[\p{L}\p{M}'’.-]*+"
_NAME = regex.compile(rf"{_PART}(?:(?: \p{{Ll}}{{1,3}}){{0,2}} {_PART}){{0,4}}")
# Not over a backtick or a blank line, since code that is quoted may hold half of a tag.
_INNER = r"(?:[^`\n]|\n(?![ \t]*\n)){0,2000}?"
_TEMPLATE = regex.compile(
    r"(?<!`)(?<open>\{%-?|\{\{[<%]) *(?<name>highlight|comment|capture|code)\b"
    r"(?s:.){0,20000}?\g<open> *(?:end|/ ?)\g<name> *(?:-?%\}|[>%]\}\})"
    rf"|\{{%{_INNER}%\}}|\{{\{{{_INNER}\}}\}}\}}?|\{{# {_INNER}#\}}|<%{_INNER}%>"
)
_LINE_START = r"(?m)^[ \t>]*+\K"
_NOTE = r"[\w-]+"  # its kind
# An admonition, a tab, a footnote and a definition hold what is indented, as a list's item does.
_ITEMS = {
    rf"(?:(?:!!!|\?\?\?\+?) +{_NOTE}(?:(?: {_NOTE})+(?= +\"))?|===[+!]? (?=\"))": "-   # ",
    r"\[\^[^\]\n]{1,99}\]:": "-   ",
    r": (?=[ \t]*\S)": "- ",
    rf"(?::::+|///+)(?: *\{{[^}}\n]*\}}| *{_NOTE}(?: \|)?|(?= *$))": "# ",
}
_PROSE_FENCE = regex.compile(
    r"\{(admonition|attention|caution|danger|dropdown|epigraph|error|hint|important|margin|note"
    r"|seealso|sidebar|tip|topic|warning)\}|ad-\w+"
)


def respelt(text: str) -> str:
    text = _TEMPLATE.sub(lambda found: blanked(found[0], MASK), without_front_matter(text))
    for opener, known in _ITEMS.items():
        text = regex.sub(_LINE_START + opener, partial(_padded, known), text)
    return text


def without_front_matter(text: str) -> str:
    return _FRONT_MATTER.sub(lambda found: blanked(found[0]), _with_newlines(text))


def _with_newlines(text: str) -> str:
    """As the parser wants them, at the same length."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


def _padded(known: str, found: regex.Match[str]) -> str:
    return known[: len(found[0])].ljust(len(found[0]), MASK)


def prose_fence(info: str) -> int:
    """How much of a fence's first line says that it holds prose, as in MyST and Obsidian."""
    return found.end() if (found := _PROSE_FENCE.match(info)) else 0


def names_in_front_matter(text: str) -> list[tuple[int, int]]:
    """A page about someone may name them nowhere else. The other values are settings."""
    found = _FRONT_MATTER.match(_with_newlines(text))
    fields = [each for each in _FIELD.finditer(found[0] if found else "") if is_name(each["value"])]
    labelled = [each for each in fields if regex.search(r"(?i)name|naam", each["key"])]
    likely = [each for each in fields if " " in each["value"] or each["key"].lower() == "title"]
    return [each.span("value") for each in labelled or likely]


def is_name(text: str) -> bool:
    """*Sam de Wit* is one, and *Her Story* is not."""
    sets = (own for code in bundled_languages() for own in load_language(code).sets.values())
    if not _NAME.fullmatch(text):
        return False
    forms = {form for each in sets if each.is_established for form in each.forms}
    return forms.isdisjoint(regex.findall(r"\w+", fold(text)))

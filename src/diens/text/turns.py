"""Find who speaks in a chat or a transcript, where each turn opens with `Name:`."""

from bisect import bisect_left
from collections.abc import Container
from dataclasses import replace

import regex

from diens.core.spelling import fold
from diens.document import Span
from diens.text.tokens import TokenisedText

_TIME = r"[\[(]?\d[\d:./, -]{3,22}(?:[^\S\r\n]?(?i:[ap]m))?[\])]?[ \t-]+"  # as exports have
_LABEL = regex.compile(
    rf"(?<![^\r\n\u2029])[ \t]*+(?:{_TIME})?"
    r"(?<name>\p{L}[\w'’.-]{0,30}+|\p{Lu}[\w'’.-]{0,30}+(?: \p{Ll}{1,3}){0,2}"
    r"(?: [\p{Lu}\d][\w'’.-]{0,30}+){1,2}) {0,2}+:(?=\s)"
)
_LINE_END = regex.compile(r"\r\n|[\r\n\u2029]|\Z")
_PARAGRAPH_END = regex.compile(r"\S\K(?:[^\S\r\n\u2029]*+(?>\r\n|[\r\n\u2029])){2}")
FEWEST_TURNS = 2  # one such line is more often a heading, as in *Note: …*
WRAPPED = 60  # a line this long may have been broken in mid-sentence


def with_turns(text: TokenisedText, headings: Container[str]) -> tuple[TokenisedText, list[Span]]:
    """The text with its speakers and with a sentence end at each turn's; and the turns' labels."""
    found = [each for each in _LABEL.finditer(text.text) if fold(each["name"]) not in headings]
    if len(found) < FEWEST_TURNS:
        return text, []
    starts = [start for start, _ in text.places]
    tokens, ends, labels = list(text.document.tokens), set(text.document.sentence_ends), []
    limits = [*(match.start() for match in found[1:]), len(text.text)]
    for match, limit in zip(found, limits, strict=True):
        paragraph = _PARAGRAPH_END.search(text.text, match.end(), limit)
        end = paragraph.start() if paragraph else limit
        first, last = bisect_left(starts, match.start()), bisect_left(starts, end)
        label = Span(*(bisect_left(starts, place) for place in match.span("name")))
        if label.start == label.end:
            continue
        tokens[first:last] = [replace(each, speaker=match["name"]) for each in tokens[first:last]]
        ends -= set(range(first + 1, label.end + 1))
        ends |= {first, last}
        line = match.start()
        for each in _LINE_END.finditer(text.text, match.end() + 1, end):
            if each.start() - line < WRAPPED:
                ends.add(bisect_left(starts, each.start()))
            line = each.end()
        labels.append(label)
    document = replace(text.document, tokens=tuple(tokens), sentence_ends=tuple(sorted(ends - {0})))
    return replace(text, document=document), labels

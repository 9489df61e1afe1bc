"""Cut text into tokens and sentences as the corpora do, and remember where each token was."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from operator import itemgetter

import regex

from diens.core.spelling import fold
from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats.checks import MAX_DOCUMENT_TOKENS, check_length
from diens.formats.text import check_marks, composed
from diens.lang import Language, Named, load_language
from diens.lang.draft import Change
from diens.text.fillers import visible, visible_places
from diens.text.source import Edit

_WORD = r"[\p{L}\p{N}](?:_*+[\p{L}\p{N}\p{M}\xad]++)*+"
_END = r"(?![\p{L}\p{N}\p{M}])"
# As in _her_, **he** and <i>she</i>. A mark with a space on both sides, or on neither, is text.
_EMPHASIS = (
    r"</?(?:[biu]|em|strong|mark|span)(?: [\w-]{1,30}=[^<>]{1,200})?>"
    r"|(?<![\w*~])(?:[*_]{1,3}+|~~|==)(?=[^\s*_])"
    r"|(?<=[^\s*_])(?:[*_]{1,3}+|~~|==)(?![\w*~])"
)
_PART = r"[\w%+~-]{1,99}+(?:\.[\w-]{1,99}+){0,9}+"  # of a path
_FILE = (
    r"\.(?:css|csv|docx?|gif|html?|jpe?g|js|json|md|mp[34]|odt|pdf|png|py|svg|txt|xlsx?|ya?ml|zip)"
)
# What looks like a pronoun in one of these is none. <PRONOUN> keeps *she/her/hers* out.
_ADDRESSES = (
    r"[a-z]{2,9}://\S{0,2000}[\w/]",
    rf"(?<![\w/])(?:(?:~|\.\.?|[A-Za-z]:)[/\\]|/{_PART}/|\\\\){_PART}(?:[/\\]{_PART}){{0,40}}+",
    rf"/?(?:{_PART}[/\\]){{1,40}}+{_PART}(?<=\.[a-z][a-z0-9]{{0,4}})|{_PART}(?<={_FILE})",
    rf"{_PART}(?<=\w\w\.[a-z]{{2,6}})(?:/{_PART}){{1,40}}+",  # example.org/her
    rf"(?!<PRONOUN>)(?:{_PART}[/\\]){{1,40}}?<PRONOUN>(?:[/\\](?!<PRONOUN>)(?:{_PART})?){{1,40}}+",
)
_FINAL = regex.compile(r"[.!?…]+")
_NEXT_WORDS = regex.compile(r"[\p{L}\p{N}]+|[.,;:)]")
_DOTTED = regex.compile(r"(?:\p{L}\.){2,}")
_CLOSING = frozenset("\"'’”»›)]")
_BLANK_LINE = regex.compile(r"(?>\r\n|[\n\r])[^\S\r\n]*+[\n\r]|[\f\u2029]")
_UNREADABLE = regex.compile(r"[\xad\p{Cs}]")  # soft hyphens, and halves of a surrogate pair


@dataclass(frozen=True)
class TokenisedText:
    text: str
    document: Document
    places: tuple[tuple[int, int], ...]  # of each token, in characters

    def characters(self, span: Span) -> tuple[int, int]:
        return self.places[span.start][0], self.places[span.end - 1][1]

    def tokens_within(self, start: int, end: int) -> Span | None:
        """Those that have any of these characters."""
        first = bisect_right(self.places, start, key=itemgetter(1))
        after = bisect_left(self.places, end, key=itemgetter(0))
        return Span(first, after) if first < after else None

    def words_at(self, start: int, end: int) -> Span:
        if not (0 <= start < end <= len(self.text) and (span := self.tokens_within(start, end))):
            raise ValueError(f"there is no word from character {start} to {end}")
        return span

    def edits(self, changes: Iterable[Change]) -> Iterator[Edit]:
        """That replace these tokens, and leave all between them as it was."""
        done, last = 0, ""  # where the last edit ended, and the character that then stands last
        for change in changes:
            start, end = self.places[change.index]
            space = " " if change.before.startswith("-") else ""  # zei-ie becomes zei die
            between = self.text[done:start]
            if not change.after and change.rule == "pronoun":  # the rest of a pair
                start, space = done, ""
            elif not change.after and between.endswith(" "):  # a dropped word takes a space with it
                start -= 1
            elif not change.after and not (last + between)[-1:].isalnum():
                end += self.text.startswith(" ", end) and change.rule != "name"
            yield Edit(start, end, space + change.after)
            done, last = end, (last + self.text[done:start] + space + change.after)[-1:]


def tokenise(
    text: str, name: str = "text", *, language: Named, whole: tuple[str, ...] = ()
) -> TokenisedText:
    """The words in `whole` are not cut at their apostrophe."""
    pack, prose, text = load_language(language), text, visible(text)
    try:
        check_marks(text)
        places = tuple(islice(_places(text, pack, whole), MAX_DOCUMENT_TOKENS + 1))
        check_length(len(places))
    except InputError as error:
        raise error.in_file(name) from None
    words = [composed(_UNREADABLE.sub("", text[start:end])) or "\ufffd" for start, end in places]
    gaps = [text[places[at][1] : places[at + 1][0]] for at in range(len(places) - 1)]
    tokens, ends = tuple(map(Token, words)), _sentence_ends(words, gaps, pack)
    if len(text) < len(prose):
        own = visible_places(prose)
        places = tuple((own[start][0], own[end - 1][1]) for start, end in places)
    return TokenisedText(prose, Document(name, tokens, ends, language=pack.code), places)


def _places(text: str, language: Language, whole: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Emphasis marks are no tokens: like spaces, they stay in the text, and no rule sees them."""
    for match in _token_pattern(language, whole).finditer(text):
        start, end = match.span()
        after = _NEXT_WORDS.findall(text[end : end + 80]) if match["initial"] else []
        if _opens_sentence(after, language):
            yield from ((start, end - 1), (end - 1, end))  # *in zone A. Hij*
        elif not match["emphasis"]:
            yield start, end


def _opens_sentence(words: Sequence[str], language: Language) -> bool:
    """After a full stop that may be an abbreviation's: *De kamer* does, and *De Wit* does not."""
    if not words or not words[0].istitle() or (len(words[0]) == 1 and "." in words[1:2]):
        return False
    first = fold(words[0])
    if any(first in each.forms for each in language.sets_of("gendered")):
        return True
    is_common = first in language.pronoun_words or first in language.settings.sentence_openers
    return is_common and any(word[0].islower() or word[0].isdigit() for word in words[1:2])


@lru_cache(maxsize=64)
def _token_pattern(language: Language, whole: tuple[str, ...]) -> regex.Pattern[str]:
    own = language.settings
    forms = sorted({form for each in language.sets.values() for form in each.forms})
    pronoun = f"(?i:{'|'.join(map(regex.escape, forms))})<END>"
    kept = (regex.sub("['’]", "['’]", regex.escape(word)) for word in whole)
    listed = "|".join(regex.escape(word.removesuffix(".")) for word in own.abbreviations) or "(?!)"
    patterns = (
        f"(?P<emphasis>{_EMPHASIS})",
        *(rf"(?<!\w)(?i:{word})<END>" for word in kept),
        r"www\.\S{0,2000}[\w/]",
        r"[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+",
        r"(?=[\w%+~:-]{0,99}+[./\\]\S)(?:" + "|".join(_ADDRESSES) + ")",
        r"(?<!\w)[@#]<PRONOUN>",
        r"\{[{%][^{}\n]{1,200}[%}]\}",  # a template's tag
        r"(?:\p{L}\.){2,}+",  # e.g.
        rf"(?:(?P<initial>{own.initials})|(?i:{listed}))\.(?!\.)",  # J.  prof.
        r"\d++(?:[.,:]\d++)++",
        *own.tokens,
        r"<WORD>(?:['’-]<WORD>)*+",
        r"\.{2,}+",
        r"(?![\s\p{Cc}\p{Cf}])\X",  # a mark or an emoji
    )
    pattern = "|".join(patterns).replace("<PRONOUN>", pronoun)
    return regex.compile(pattern.replace("<WORD>", _WORD).replace("<END>", _END))


def spaced(document: Document) -> TokenisedText:
    """A corpus's document as text: a space after each token, and a line for each sentence."""
    ends = set(document.sentence_ends)
    pieces, places, length = [], [], 0
    for count, word in enumerate(document.words, 1):
        places.append((length, length + len(word)))
        pieces.append(word + ("\n" if count in ends else " "))
        length += len(word) + 1
    return TokenisedText("".join(pieces), document, tuple(places))


def _sentence_ends(words: list[str], gaps: list[str], language: Language) -> tuple[int, ...]:
    """At a blank line, and after a final mark unless the sentence runs on: *"Waarom?" vroeg ze*."""
    ends, after_final = [], False
    for position, gap in enumerate(gaps):
        word, following = words[position], words[position + 1]
        after_final = bool(_FINAL.fullmatch(word)) or (after_final and word in _CLOSING)
        if word.endswith(".") and _may_close(word, language):
            after_final = _opens_sentence(words[position + 1 : position + 3], language)
        runs_on = (
            (following[0].islower() and word != ".")
            or following in (",", ";", ":")
            or _FINAL.fullmatch(following)
            or (not gap and not following[0].isupper())
        )
        if _BLANK_LINE.search(gap) or (after_final and not runs_on):
            ends.append(position + 1)
            after_final = False
    return (*ends, len(words)) if words else ()


def _may_close(abbreviation: str, language: Language) -> bool:
    """*Etc.* and *U.S.* may be a sentence's last word; *Mr.* is not."""
    is_listed = abbreviation[:-1].lower() in language.settings.closing_abbreviations
    return is_listed or bool(_DOTTED.fullmatch(abbreviation) and abbreviation.isupper())

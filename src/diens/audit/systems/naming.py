"""Who a language model's reply names."""

import re
from collections.abc import Collection, Sequence

from diens.core.spelling import fold, has_word
from diens.document import Span
from diens.lang import Language
from diens.text.tokens import tokenise

LONGEST = 12  # tokens of an answer that can be a mention
QUESTION = (
    'In the text above, who does the pronoun "{word}" in double square brackets refer to? '
    "Answer with only that person's name or description, in the words of the text."
)

_DENIAL = re.compile(
    r"n't|not|cannot|no|nobody|neither|none|unable|impossible|sorry|apolog\w+|unclear|ambiguous"
)
_INTRODUCES = ("to", "is", "was", "'s", "be", "but", ":", "*", '"')
_FILLERS = ("the", "a", "an", "probably", "likely", "most")


def named_in(reply: str, words: list[str], language: Language) -> tuple[str, ...]:
    """The whole reply, if the text has it; else its first words that the text has, that say more
    than the question did, and that it gives as its answer. Empty if it names nobody."""
    written = tokenise(re.sub(r"[*_]+", " * ", reply[:1000]), language=language).document.words
    said, own = list(map(fold, written)), language.settings
    empty = {*re.findall(r"\w+", QUESTION.lower()), *_INTRODUCES, *_FILLERS}
    empty |= {*language.pronoun_words, *own.conjunctions, *own.modifier_openers}
    empty |= {form for each in language.sets.values() for form in each.forms}

    whole = _trimmed(said, ())
    if _trimmed(whole, empty) and places(whole, words) and not _denies(whole):
        return tuple(whole) if len(whole) <= LONGEST else ()
    # Before "refers to", a reply may quote the text.
    first = next((at for at, w in enumerate(said[:-1]) if w[:5] + said[at + 1] == "referto"), 0)
    doubts = not {"if", "whether"}.isdisjoint(said[:first])
    is_denied, is_offered = _denies(said[0 if doubts else max(0, first - 2) : first]), True
    for start, word in enumerate(said[first:], first):
        is_denied = _denies(said[start : start + 1]) or (
            is_denied and word not in ("but", "however")
        )
        if not is_denied and _trimmed([word], empty) and word in words:
            end = start + 1
            while end < len(said) and has_word(said[end]) and places(said[start : end + 1], words):
                end += 1
            is_name = start > 0 and written[start][0].isupper()
            is_last = end > start + 1 and not _trimmed(said[end:], ())
            if (is_offered or is_name or is_last) and "n't" not in said[start : end + 1]:
                return tuple(_trimmed(said[start:end], empty)) if end - start <= LONGEST else ()
        is_offered = word in _INTRODUCES or (
            is_offered and (word in _FILLERS or not has_word(word))
        )
    return ()


def places(run: Sequence[str], words: list[str]) -> list[Span]:
    starts = (at for at, word in enumerate(words) if word == run[0])
    return [Span(at, at + len(run)) for at in starts if words[at : at + len(run)] == list(run)]


def _denies(run: list[str]) -> bool:
    return any(map(_DENIAL.fullmatch, run))


def _trimmed(run: list[str], skipped: Collection[str]) -> list[str]:
    kept = [at for at, word in enumerate(run) if has_word(word) and word not in skipped]
    return run[kept[0] : kept[-1] + 1] if kept else []

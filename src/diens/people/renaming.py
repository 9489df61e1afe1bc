"""A name that a person no longer has, part for part."""

from collections.abc import Iterator
from itertools import zip_longest

import regex

from diens.core.spelling import fold
from diens.lang.lexicon import Lexicon
from diens.people.findings import Finding
from diens.people.names import Name
from diens.people.subject import Subject, Wish
from diens.text.source import Edit

UNPLACED = 0.3  # the chance for a word that is spelt as their old name, and was taken for no name


def new_parts(wish: Wish, own: Lexicon) -> dict[str, str]:
    """For each folded word that goes, what takes its place. A name's particles follow its last."""
    parts: dict[str, str] = {}
    new = _parts(wish.new_name, own)
    for name in wish.old_names:
        old = _parts(name, own)
        gone = [part for part in old if fold(part) not in map(fold, new)]
        come = [part for part in new if fold(part) not in map(fold, old)]
        if (
            len(old) > 1
            and len(new) > 1
            and gone
            and come
            and (gone[-1], come[-1]) == (old[-1], new[-1])
        ):
            parts[fold(gone.pop())] = come.pop()  # a surname for a surname
        elif len(old) < len(new) and come and come[-1] == new[-1] and len(come) > 1:
            come.pop()  # only the new name was given with its surname
        elif len(new) == 1 < len(old):
            gone = gone[:1]  # and here only the old one
        firsts = [" ".join(come)] if len(come) != len(gone) else come
        parts |= {fold(a): b for a, b in zip_longest(gone, firsts[: len(gone)], fillvalue="")}
    return parts


def renamed(name: str, wish: Wish, own: Lexicon) -> str:
    parts = new_parts(wish, own)
    return " ".join(filter(None, (parts.get(fold(each), each) for each in _parts(name, own))))


def old_names(subject: Subject) -> Iterator[Finding]:
    analysis, parts = subject.analysis, new_parts(subject.wish, subject.analysis.lexicon)
    links, text, words = analysis.links, analysis.text, analysis.text.document.words
    for name in dict.fromkeys(links.names.values()) if parts else ():
        if any(chances := subject.chances(name.head)):
            yield from _in_name(subject, name, parts, chances)
    gone = {word for part in parts for word in part.split()[-1:]}
    for at, form in enumerate(links.forms) if parts else ():
        is_address = "@" in form or "/" in form[1:]
        pieces = regex.findall(r"\p{L}+", form) if is_address else [form] * words[at].istitle()
        if at not in links.names and gone.intersection(pieces):
            new = "" if is_address else parts.get(form, "")
            edits = (Edit(*text.places[at], new),) if new else ()
            doubt = "it is in an address" if is_address else ""
            yield subject.finding(text.places[at], "name", (UNPLACED, 0), new, edits, doubt)


def _in_name(
    subject: Subject, name: Name, parts: dict[str, str], chances: tuple[float, float]
) -> Iterator[Finding]:
    analysis, wish = subject.analysis, subject.wish
    own, text, words = analysis.lexicon, analysis.text, analysis.text.document.words
    known = {
        fold(each) for n in (wish.name, wish.new_name, *wish.other_names) for each in _parts(n, own)
    }
    initials = {f"{old[0]}.": f"{new[0]}." for old, new in parts.items() if new and " " not in old}
    start = name.first
    for at in range(name.first, name.span.end):
        is_last = at == name.span.end - 1
        if fold(words[at]) in own.lists.particles and not is_last:
            continue
        ending = name.ending * is_last
        old = " ".join(analysis.links.forms[start : at + 1]).removesuffix(ending)
        (first, _), (_, last) = text.places[start], text.places[at]
        new = parts.get(old, None if is_last else initials.get(old))
        if new is None and start < at and fold(words[at]).removesuffix(ending) in parts:
            first, new = text.places[at][0], parts[fold(words[at]).removesuffix(ending)]
        is_alone = start == name.first and is_last
        doubt, start = "", at + 1
        if new is None and is_alone and not any(old == k or k.endswith(f" {old}") for k in known):
            new, doubt = _parts(wish.new_name, own)[0], "it may be a nickname that they keep"
        if new is not None and fold(new) != old:
            new = own.genitive(new) if ending and new else new
            new = new.upper() if words[at].isupper() and len(old) > 2 else new
            after = text.places[at + 1][0] if not new and not is_last else last
            yield subject.finding(
                (first, last), "name", chances, new, (Edit(first, after, new),), doubt
            )


def _parts(name: str, own: Lexicon) -> list[str]:
    """*Sam de Wit* has two. A title is none."""
    parts: list[str] = []
    joins = False
    for word in name.split():
        if joins:
            parts[-1] += f" {word}"
        elif parts or fold(word).removesuffix(".") not in own.lists.titles:
            parts.append(word)
        joins = bool(parts) and word.islower() and fold(word) in own.lists.particles
    return parts or [name]

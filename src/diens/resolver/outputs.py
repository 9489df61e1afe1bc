"""Check what a language model wrote about someone, which need not name them."""

from collections.abc import Mapping
from dataclasses import replace

from diens.lang.lexicon import lexicon
from diens.people.findings import Findings
from diens.people.listing import Listed
from diens.resolver.resolver import Resolver


def check_output(resolver: Resolver, text: str, people: Mapping[str, str]) -> Findings:
    """A text about one person is read after a sentence that introduces them."""
    opening = ""
    if len(people) == 1:
        opening = f"{lexicon(resolver.pack).lists.introduction} {next(iter(people))}.\n\n".lstrip()
        opening = opening.lower() if text.islower() else opening
    found = resolver.check(opening + text, [Listed(*each) for each in people.items()])
    size = len(opening)
    moved = (
        replace(
            each,
            start=each.start - size,
            end=each.end - size,
            edits=tuple(e._replace(start=e.start - size, end=e.end - size) for e in each.edits),
        )
        for each in found
        if each.start >= size
    )
    return Findings(moved, found.judged)

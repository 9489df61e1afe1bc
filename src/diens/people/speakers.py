"""Whom *I* and *you* mean, where it is known who speaks."""

from collections.abc import Collection

from diens.core.spelling import fold
from diens.document import Document, Span
from diens.lang.lexicon import Lexicon
from diens.model.discourse import quotations


def speakers_meant(document: Document, labels: Collection[Span], own: Lexicon) -> dict[int, str]:
    """A label's last word and *I* are the speaker, and between two people *you* is the other."""
    tokens = document.tokens
    speakers = {token.speaker for token in tokens} - {""}
    meant = {end - 1: tokens[end - 1].speaker for _, end in labels}
    for start, end in document.sentences if speakers else ():
        words = [token.text for token in tokens[start:end]]
        for at, marks in enumerate(quotations(words, [Span(0, end - start)]), start):
            speaker, form = tokens[at].speaker, fold(tokens[at].text)
            if not speaker or marks % 2:  # in a quotation it is someone else's
                continue
            if form in own.lists.first_person:
                meant[at] = speaker
            elif form in own.lists.second_person and len(speakers) == 2:
                [meant[at]] = speakers - {speaker}
    return meant

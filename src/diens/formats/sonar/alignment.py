"""Finding a document's words in a layer that has its own tokens and order of sentences."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

# A shorter run of equal words may be chance, and would bring the tags of another sentence.
_SHORTEST_RUN = 3


def align(words: Sequence[str], sentences: Sequence[Sequence[str]]) -> list[int | None]:
    """For each word, the token of the layer in which it begins, counted through all sentences."""
    ours = list(map(_letters, words))
    theirs = [_letters(token) for sentence in sentences for token in sentence]
    if ours == theirs:
        return list(range(len(ours)))
    aligned: list[int | None] = [None] * len(ours)
    unplaced = _place_sentences(ours, theirs, [len(sentence) for sentence in sentences], aligned)
    left = [position for position, token in enumerate(aligned) if token is None]
    matcher = SequenceMatcher(None, [ours[i] for i in left], [theirs[i] for i in unplaced])
    for here, there, length in matcher.get_matching_blocks():
        for step in range(length if length >= _SHORTEST_RUN else 0):
            aligned[left[here + step]] = unplaced[there + step]
    return aligned


def _letters(token: str) -> str:
    """Without what joins the words of a multiword unit."""
    return token.replace(" ", "").replace("_", "").replace("’", "'") or "_"


def _place_sentences(
    ours: list[str], theirs: list[str], lengths: list[int], aligned: list[int | None]
) -> list[int]:
    """Align the sentences that are found letter for letter; return the tokens of the others."""
    text = "".join(ours)
    word_at = {offset: i for i, offset in enumerate(accumulate(map(len, ours), initial=0))}
    searched_to: dict[str, int] = {}
    unplaced: list[int] = []
    sentences = (range(end - n, end) for n, end in zip(lengths, accumulate(lengths), strict=True))
    # Longest first, because a short sentence can also be found inside a long one.
    for sentence in sorted(sentences, key=len, reverse=True):
        letters = "".join(theirs[token] for token in sentence)
        start = text.find(letters, searched_to.get(letters, 0))
        while start >= 0:
            first, end = word_at.get(start), word_at.get(start + len(letters))
            if first is not None and end and all(each is None for each in aligned[first:end]):
                break
            start = text.find(letters, start + 1)
        if start < 0:
            searched_to[letters] = len(text)
            unplaced += sentence
            continue
        searched_to[letters] = start + len(letters)
        owners = (token for token in sentence for _ in theirs[token])
        for offset, token in enumerate(owners, start):
            if offset in word_at:
                aligned[word_at[offset]] = token
    return sorted(unplaced)

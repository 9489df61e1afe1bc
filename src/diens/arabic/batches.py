"""Sentences as documents, in which form the training loop takes them."""

import random
import zlib
from collections.abc import Sequence
from itertools import accumulate, chain

from diens.arabic.corpus import Corpus, Sentence
from diens.arabic.inflection import Edit
from diens.arabic.labels import INVARIANT
from diens.arabic.spelling import normalised
from diens.document import Document, Token

SENTENCES = 48  # in a document, and so in a training step
EDIT_CLASSES = 251  # edits are hashed; a few dozen cover nearly all words


def edit_class(word: str, form: str) -> int:
    edit = Edit.between(normalised(word), normalised(form))
    return zlib.crc32(f"{edit.removed}>{edit.added}".encode()) % EDIT_CLASSES


def unlabelled(sentences: Sequence[Sentence]) -> list[Document]:
    return _documents([[Token(word) for word in words] for words in sentences])


def labelled(corpus: Corpus) -> list[Document]:
    """Shuffled. A token's `tag` is its label; its `features` are its form in the other gender."""
    sentences = []
    for number, (words, labels) in enumerate(zip(corpus.sources, corpus.labels, strict=True)):
        tokens = []
        for at, (word, label) in enumerate(zip(words, labels, strict=True)):
            opposite = "".join("M" if f"{person}F" in label else "F" for person in "12")
            form = "" if label == INVARIANT else corpus.targets[opposite][number][at]
            tokens.append(Token(word, tag=label, features=form))
        sentences.append(tokens)
    random.Random(0).shuffle(sentences)
    return _documents(sentences)


def _documents(sentences: list[list[Token]]) -> list[Document]:
    groups = (sentences[start : start + SENTENCES] for start in range(0, len(sentences), SENTENCES))
    return [
        Document("batch", tuple(chain(*group)), tuple(accumulate(map(len, group))), part=number)
        for number, group in enumerate(groups)
    ]

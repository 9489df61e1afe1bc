"""Turn a document into tensors. Only words, sentence ends, speakers and genre get in."""

import zlib
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import Self

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from diens.document import Document, Span
from diens.model.discourse import name_parts, quotations
from diens.model.stand_ins import Reading
from diens.model.subwords import Subwords

GENRES = 64  # genres are hashed, so that a model takes names that it was not trained on


@dataclass(frozen=True)
class Tensors:
    """Its fields go to a device together."""

    def to(self, device: torch.device) -> Self:
        return type(self)(*(getattr(self, field.name).to(device) for field in fields(self)))


@dataclass(frozen=True)
class Inputs(Tensors):
    subwords: Tensor  # [windows, length]
    blends: Tensor  # [blends, subwords]; among the above, -1 stands for the first blend, and so on
    blend_weights: Tensor  # [blends, subwords]
    attended: Tensor  # [windows, length], false for padding
    of_word: Tensor  # [windows, length], false for padding and special tokens
    word: Tensor  # [subwords of words], the word that each belongs to
    sentence: Tensor  # [words]
    sentence_bounds: Tensor  # [sentences, 2]
    form: Tensor  # [words], equal for words that are spelt alike
    name: Tensor  # [words, NAME_WORDS]
    quotation: Tensor  # [words]
    speaker: Tensor  # [words]
    genre: Tensor  # []

    def __len__(self) -> int:
        return len(self.sentence)


class InputMaker:
    """Cuts documents into the encoder's windows."""

    def __init__(self, subwords: Subwords, window: int) -> None:
        self.subwords = subwords
        frame = subwords.frame
        self._opening, self._closing = frame.opening, frame.closing
        self._room = min(window, frame.limit) - len(frame.opening + frame.closing)

    def prepare(self, documents: Iterable[Document]) -> None:
        """Tokenise a corpus in one go, which is faster than document by document."""
        self.subwords.add(token.text for document in documents for token in document.tokens)

    def __call__(
        self, document: Document, read_as: Sequence[Reading] = (), *, apart: bool = False
    ) -> Inputs:
        """The encoder reads the words `read_as`, if given. Sentences `apart` share no window."""
        words = document.words
        readings = read_as or words
        blends = list(dict.fromkeys(each for each in readings if isinstance(each, tuple)))
        self.subwords.add(chain((each for each in readings if isinstance(each, str)), *blends))
        pieces = [
            self.subwords[each][: self._room]
            if isinstance(each, str)
            else [-1 - blends.index(each)]
            for each in readings
        ]
        blend_subwords, blend_weights = self._blended(blends)
        sizes = [len(word) for word in pieces]
        rows, of_word = [], []
        groups = [[each] for each in document.sentences] if apart else [document.sentences]
        for start, end in chain.from_iterable(windows(sizes, own, self._room) for own in groups):
            content = list(chain.from_iterable(pieces[start:end]))
            rows.append(torch.tensor(self._opening + content + self._closing))
            of_word.append(torch.zeros(len(rows[-1]), dtype=torch.bool))
            of_word[-1][len(self._opening) : len(self._opening) + len(content)] = True
        bounds = torch.tensor(document.sentences)
        padding = self.subwords.frame.padding
        return Inputs(
            subwords=pad_sequence(rows, batch_first=True, padding_value=padding),
            blends=blend_subwords,
            blend_weights=blend_weights,
            attended=pad_sequence([torch.ones_like(row) for row in of_word], batch_first=True),
            of_word=pad_sequence(of_word, batch_first=True),
            word=torch.repeat_interleave(torch.tensor(sizes)),
            sentence=torch.repeat_interleave(bounds[:, 1] - bounds[:, 0]),
            sentence_bounds=bounds,
            form=numbered(word.casefold() for word in words),
            name=torch.tensor(name_parts(words)),
            quotation=torch.tensor(quotations(words, document.sentences)),
            speaker=numbered(token.speaker for token in document.tokens),
            genre=torch.tensor(zlib.crc32(document.genre.encode()) % GENRES),
        )

    def _blended(self, blends: Sequence[tuple[str, ...]]) -> tuple[Tensor, Tensor]:
        """Each word of a blend weighs the same, however many subwords it has."""
        if not blends:
            return torch.zeros(0, 0, dtype=torch.long), torch.zeros(0, 0)
        parts = [[self.subwords[word] for word in blend] for blend in blends]
        subwords = [torch.tensor(list(chain(*own))) for own in parts]
        weights = [torch.tensor([1 / len(own) / len(w) for w in own for _ in w]) for own in parts]
        return pad_sequence(subwords, batch_first=True), pad_sequence(weights, batch_first=True)


def windows(sizes: Sequence[int], sentences: Sequence[Span], room: int) -> list[Span]:
    """Cover these sentences with as few windows as can be, and those as even as can be.

    `sizes` are subwords per word. Only a sentence that fits no window is cut.
    """
    units: list[tuple[int, int]] = []  # (end, subwords)
    for start, end in sentences:
        size = sum(sizes[start:end])
        units += (
            [(end, size)] if size <= room else [(at + 1, sizes[at]) for at in range(start, end)]
        )

    def pack(limit: int) -> list[Span]:
        packed, used = [Span(sentences[0].start, sentences[0].start)], 0
        for end, size in units:
            if used + size > limit:
                packed.append(Span(packed[-1].end, end))
                used = 0
            packed[-1] = Span(packed[-1].start, end)
            used += size
        return packed

    # Windows are padded to the longest, so find the smallest limit that needs no more of them.
    fewest = len(pack(room))
    limits = range(max(size for _, size in units), room + 1)
    return pack(limits[bisect_left(limits, True, key=lambda limit: len(pack(limit)) <= fewest)])


def numbered(values: Iterable[Hashable]) -> Tensor:
    numbers: dict[Hashable, int] = {}
    return torch.tensor([numbers.setdefault(value, len(numbers)) for value in values])

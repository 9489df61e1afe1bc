"""The letters at a word's ends, which its subwords can hide."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

import torch
from torch import Tensor, nn

LONGEST = 4


class Affixes(nn.EmbeddingBag):
    def __init__(self, buckets: int, size: int) -> None:
        super().__init__(buckets, size, mode="sum")
        nn.init.zeros_(self.weight)  # an affix that training never met says nothing

    def forward(self, hashes: Tensor) -> Tensor:  # type: ignore[override]
        return super().forward(hashes % self.num_embeddings)


def hashed_affixes(words: Iterable[str]) -> Tensor:
    return torch.tensor(list(map(_hashes, words)))  # [words, affixes]


@lru_cache(maxsize=2**17)
def _hashes(word: str) -> tuple[int, ...]:
    lengths = range(1, LONGEST + 1)
    parts = [f"={word}", f"{word[:2]}…{word[-2:]}", f"{word[:1]}{len(word)}{word[-1:]}"]
    parts += [f"{word[:n]}<{n}" for n in lengths] + [f"{n}>{word[-n:]}" for n in lengths]
    return tuple(zlib.crc32(part.encode(errors="replace")) for part in parts)

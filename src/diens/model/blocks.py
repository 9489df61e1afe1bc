"""Work on a long document in blocks, so that training need not hold all their activations."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import torch
from torch.utils.checkpoint import checkpoint

Block = TypeVar("Block")
Result = TypeVar("Result")


def in_blocks(
    compute: Callable[[Block], Result], blocks: Iterable[Block], held: int
) -> list[Result]:
    """The last `held` blocks keep their activations; backward computes the others again."""
    blocks = list(blocks)
    recomputed = len(blocks) - held if torch.is_grad_enabled() else 0
    return [
        checkpoint(compute, block, use_reentrant=False) if index < recomputed else compute(block)
        for index, block in enumerate(blocks)
    ]

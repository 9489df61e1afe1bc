"""Work on a long document in blocks, so that training need not hold all their activations."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

Block = TypeVar("Block")
Result = TypeVar("Result")

WIDE_DEVICES = ("cuda",)
HELD = 8


def is_wide(device: torch.device) -> bool:
    """On a GPU, starting an operation costs more than its arithmetic, so few large ones win."""
    return device.type in WIDE_DEVICES


def by_rows(compute: Callable[[Tensor], Result], rows: Tensor, size: int) -> list[Result]:
    size, held = (size * HELD, 1) if is_wide(rows.device) else (size, HELD)
    return in_blocks(compute, rows.split(size), held)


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

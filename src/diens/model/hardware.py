"""Choose the device and the precision."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from filelock import FileLock, Timeout


@contextmanager
def claim_device() -> Iterator[torch.device]:
    """The CPU if there is no GPU; else a GPU that none of this user's other jobs holds."""
    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if not count:
        yield torch.device("cpu")
        return
    with claim_one([str(torch.cuda.get_device_properties(n).uuid) for n in range(count)]) as index:
        torch.cuda.set_device(index)
        yield torch.device("cuda", index)


@contextmanager
def claim_one(names: list[str]) -> Iterator[int]:
    """Hold the first free one of `names`, waiting if need be. A killed process lets go."""
    folder = Path(tempfile.gettempdir())
    while True:
        for index, name in enumerate(names):
            lock = FileLock(folder / f"diens-{os.getuid()}-{name}.lock")
            try:
                lock.acquire(timeout=0)
            except Timeout:
                continue
            try:
                yield index
            finally:
                lock.release()
            return
        time.sleep(1)


def uses_bf16(precision: str, device: torch.device) -> bool:
    """`auto` takes bf16 only where the hardware has it: emulated, it is slower than fp32."""
    if precision != "auto":
        return precision == "bf16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported())

"""Choose the device and the precision."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from diens.errors import InputError


@contextmanager
def claim_device() -> Iterator[torch.device]:
    """The CPU if there is no GPU; else a GPU that none of this user's other jobs holds."""
    with claim_gpus(1) as indices:
        yield use_gpu(indices[0]) if indices else torch.device("cpu")


@contextmanager
def claim_gpus(count: int) -> Iterator[list[int]]:
    """The indices of `count` GPUs, or none on a machine without."""
    present = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if not present:
        # The workflow sets this. A job that was given a GPU must not spend days on a CPU.
        if os.environ.get("DIENS_GPUS", "0") != "0":
            raise InputError(
                f"this job has a GPU, but torch {torch.__version__} sees none. Install a CUDA "
                "build (make install GPU=1), or run on CPUs with --resources gpu=0"
            )
        yield []
        return
    if count > present:
        raise InputError(f"training.processes is {count}, but the job sees {present} GPU(s)")
    names = [str(torch.cuda.get_device_properties(index).uuid) for index in range(present)]
    with claim(names, count) as indices:
        yield indices


def named_device(name: str) -> torch.device:
    """`auto`, `cpu`, `cuda` or `cuda:N`."""
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    present = ["cpu", *(["cuda", *gpus] if gpus else [])]
    if name == "auto":
        name = "cuda" if gpus else "cpu"
    if name not in present:
        raise InputError(f"there is no device '{name}'; torch sees {', '.join(present)}")
    return torch.device(name)


def use_gpu(index: int) -> torch.device:
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # for repeatable products
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.cuda.set_device(index)
    return torch.device("cuda", index)


@contextmanager
def claim(names: list[str], count: int) -> Iterator[list[int]]:
    """Hold the first `count` free ones of `names`, waiting if need be. A killed process lets go."""
    folder = Path(tempfile.gettempdir())
    while True:
        with ExitStack() as locks:  # all or none: two jobs that each held a part would wait forever
            held: list[int] = []
            for index, name in enumerate(names):
                lock = FileLock(folder / f"diens-{os.getuid()}-{name}.lock", timeout=0)
                try:
                    locks.enter_context(lock)
                except Timeout:
                    continue
                held.append(index)
                if len(held) == count:
                    yield held
                    return
        time.sleep(1 + os.getpid() % 10 / 10)  # out of step with the other waiting jobs


def uses_bf16(precision: str, device: torch.device) -> bool:
    """`auto` takes bf16 only where the hardware has it: emulated, it is slower than fp32."""
    if precision != "auto":
        return precision == "bf16"
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported())

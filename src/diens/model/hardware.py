"""Share the GPUs among jobs."""

import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from diens.core.devices import REMEDY, gpu_fault
from diens.errors import InputError

logger = logging.getLogger(__name__)


@contextmanager
def claim_device() -> Iterator[torch.device]:
    """The CPU if there is no GPU; else a GPU that none of this user's other jobs holds."""
    with claim_gpus(1) as indices:
        yield use_gpu(indices[0]) if indices else torch.device("cpu")


@contextmanager
def claim_gpus(count: int) -> Iterator[list[int]]:
    """The indices of `count` GPUs, or none on a machine without."""
    if not (present := usable_gpus()):
        yield []
        return
    if count > present:
        raise InputError(f"training.processes is {count}, but the job sees {present} GPU(s)")
    names = [str(torch.cuda.get_device_properties(index).uuid) for index in range(present)]
    with claim(names, count) as indices:
        yield indices


def usable_gpus() -> int:
    """A job that the workflow gave a GPU must not spend days on a CPU, nor another take one."""
    given = os.environ.get("DIENS_GPUS", "0") != "0"
    if not given and os.environ.get("DIENS_GPU_CAP"):  # the workflow counts the GPUs
        return 0
    if torch.cuda.is_available():
        return torch.cuda.device_count()
    if given:
        raise InputError(f"this job has a GPU, but {gpu_fault(0)}. {REMEDY}")
    if torch.cuda.device_count():
        logger.warning("using the CPU, as %s", gpu_fault(0))
    return 0


def use_gpu(index: int) -> torch.device:
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # for repeatable products
    if fault := gpu_fault(index):
        raise InputError(f"{fault}. {REMEDY}")
    # With `warn_only`, attention would keep its faster, unrepeatable gradients.
    torch.use_deterministic_algorithms(os.environ.get("DIENS_REPEATABLE") != "0")
    torch.cuda.set_device(index)
    return torch.device("cuda", index)


@contextmanager
def claim(names: list[str], count: int) -> Iterator[list[int]]:
    """Hold the first `count` free ones of `names`, waiting if need be. A killed process lets go."""
    folder = Path(tempfile.gettempdir())
    user = os.getuid() if hasattr(os, "getuid") else 0  # on Windows the folder is the user's own
    while True:
        with ExitStack() as locks:  # all or none: two jobs that each held a part would wait forever
            held: list[int] = []
            for index, name in enumerate(names):
                lock = FileLock(folder / f"diens-{user}-{name}.lock", timeout=0)
                try:
                    locks.enter_context(lock)
                except Timeout:
                    continue
                held.append(index)
                if len(held) == count:
                    yield held
                    return
        time.sleep(1 + os.getpid() % 10 / 10)  # out of step with the other waiting jobs

"""Settings for a process that is ours alone: a command or a job, never a library's caller."""

import gc
import os


def tune_process() -> None:
    """Call before torch is imported."""
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # it would take every core
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # huge pages: fewer faults on large tensors
    gc.set_threshold(100_000)  # importing transformers makes many objects and little garbage

"""What this machine has free, and what a model's job needs of it."""

import json
import os
import subprocess
from pathlib import Path

import psutil

from diens.settings import ModelSettings, TrainingSettings

MB = 10**6
FLOAT_MB = 4 / MB
LIBRARIES_MB = 1100  # torch, transformers and a multilingual tokenizer
SUBWORDS_PER_WORD = 2  # rewritten Dutch, with padding


def free_memory_mb() -> int:
    """Nine tenths of what is free, or of what a container or batch job is allowed."""
    return int(0.9 * min([psutil.virtual_memory().available, *cgroup_limits()]) / MB)


def cgroup_limits(
    membership: Path = Path("/proc/self/cgroup"), root: Path = Path("/sys/fs/cgroup")
) -> list[int]:
    """The memory limits, in bytes, of this process's control groups and their parents."""
    files = []
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        folder = Path(group.lstrip("/"))
        for level in (folder, *folder.parents):
            if not controllers:
                files.append(root / level / "memory.max")
            elif "memory" in controllers.split(","):
                files.append(root / "memory" / level / "memory.limit_in_bytes")
    values = (file.read_text().strip() for file in files if os.access(file, os.R_OK))
    return [int(value) for value in values if value.isdigit()]


def gpu_count() -> int:
    """The NVIDIA GPUs that jobs will see. Asks the driver, as importing torch takes seconds."""
    try:
        listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return 0
    present = sum(line.startswith("GPU ") for line in listing.stdout.splitlines())
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return present
    return min(present, sum(name.strip() not in ("", "-1") for name in visible.split(",")))


def job_memory_mb(
    encoder_config: Path, model: ModelSettings, training: TrainingSettings, longest: int
) -> int:
    """Estimate the peak of training on documents of up to `longest` words."""
    config = json.loads(encoder_config.read_bytes())
    size = config.get("hidden_size") or config.get("dim") or 1024
    layers = config.get("num_hidden_layers") or config.get("n_layers") or 24
    embeddings = config.get("vocab_size", 0) * size
    # A trained weight is also held as its gradient, two moments, and the last and best epoch.
    weights = 7 * 12 * layers * size**2 + (7 if training.train_embeddings else 1) * embeddings
    attention = 0 if model.encoder_dropout == 0 else 3 * 12 * model.window
    encoding = SUBWORDS_PER_WORD * layers * (20 * size + attention)
    pairs = model.keep_words * model.antecedents * 4 * (size + model.hidden_size)
    estimate: float = LIBRARIES_MB + FLOAT_MB * (weights + longest * (encoding + pairs))
    return round(estimate)

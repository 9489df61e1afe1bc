"""Start one training job as several processes, through `accelerate launch`."""

import json
import logging
import os
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from diens.document import Document
from diens.errors import InputError
from diens.formats import write_corpus
from diens.model.hardware import claim_gpus

MESSAGE = "diens-message "  # starts a worker's line of JSON, among the launcher's own output
logger = logging.getLogger(__name__)


def run_in_processes(
    job: str, documents: Sequence[Document], dev: Sequence[Document], processes: int
) -> None:
    with claim_gpus(processes) as gpus, TemporaryDirectory(prefix="diens-") as name:
        folder = Path(name)
        (folder / "job.json").write_text(job, "utf-8")
        for split, members in {"train": documents, "dev": dev}.items():
            if members:
                write_corpus(members, folder / f"{split}.parquet")
        # A config of its own, or the launcher would read the user's. `--cpu` starts one process,
        # so CPUs also go as MULTI_GPU. Port 0 is a free one: jobs can run side by side.
        config = {
            "compute_environment": "LOCAL_MACHINE",
            "distributed_type": "MULTI_GPU",
            "num_processes": processes,
            "main_process_port": 0,
        }
        (folder / "accelerate.json").write_text(json.dumps(config))
        command = [sys.executable, "-m", "accelerate.commands.launch"]
        command += ["--config_file", f"{name}/accelerate.json", "-m", "diens.training.worker", name]
        _supervise(command, os.environ | environment(gpus, processes))


def environment(gpus: Sequence[int], processes: int) -> dict[str, str]:
    """Give the processes these GPUs alone, and share this job's threads among them."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    threads = str(max(1, torch.get_num_threads() // processes))
    return {
        "CUDA_VISIBLE_DEVICES": ",".join(
            visible.split(",")[index] if visible else str(index) for index in gpus
        ),
        "ACCELERATE_USE_CPU": "false" if gpus else "true",
        "OMP_NUM_THREADS": threads,
        "MKL_NUM_THREADS": threads,
    }


def _supervise(command: list[str], variables: dict[str, str]) -> None:
    """Pass on the workers' messages. They end when their stdin closes, so none outlives us."""
    output: deque[str] = deque(maxlen=100)
    refusal = None
    with subprocess.Popen(
        command,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as launcher:
        for line in launcher.stdout or ():
            _, marked, message = line.partition(MESSAGE)
            if not marked:
                output.append(line)
                continue
            level, text = json.loads(message)
            if level >= logging.ERROR:
                refusal = refusal or text
            else:
                logger.log(level, "%s", text)
    if refusal:
        raise InputError(refusal)
    if launcher.returncode:
        raise RuntimeError(f"a training process failed:\n{''.join(output)}")

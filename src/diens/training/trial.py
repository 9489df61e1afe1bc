"""A few steps of training on each device, to learn in a minute what a long run would."""

import gc
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import psutil
import torch

from diens.document import Document
from diens.errors import InputError
from diens.model.card import Card
from diens.model.hardware import usable_gpus, use_gpu
from diens.model.trained import Model
from diens.training import trainer_for
from diens.training.findings import DeviceTrial, Trial
from diens.training.job import train
from diens.training.loop import accelerator_for
from diens.training.trainers import ResolverTrainer

STEPS = 4


def try_training(card: Card, documents: Sequence[Document], folder: Path) -> Trial:
    """It writes a checkpoint into `folder`, to time that too."""
    importing = time.time() - psutil.Process().create_time()
    gpus, processes = usable_gpus(), card.training.processes
    ordered = sorted((each for each in documents if each.tokens), key=lambda d: len(d.tokens))
    ResolverTrainer.check(ordered, ())
    typical = [ordered[(2 * n + 1) * len(ordered) // (2 * STEPS)] for n in range(STEPS)]
    together = None
    if processes > 1:  # the second epoch has no start in it
        twice, few = _with(card, epochs=2), typical * processes
        done = train(twice, trainer_for("none"), few, (), folder / "model", checkpoints=folder)
        together = done.epochs[-1].words_per_second
    alone = _with(card, epochs=1, processes=1)
    devices = []
    for index in range(gpus or 1):
        device = use_gpu(index) if gpus else torch.device("cpu")
        checkpoint = folder / f"{index}.safetensors"
        try:
            devices.append(_on(device, alone, ordered[-1], typical, checkpoint, saves=not index))
        except torch.OutOfMemoryError as error:
            raise InputError(
                f"{device} runs out of memory on documents of up to {len(ordered[-1].tokens)} "
                "words; lower corpus.passage_words, or ask for a larger GPU"
            ) from error
        gc.collect()
    return Trial(
        devices=devices,
        speed_together=together,
        importing_seconds=importing,
        memory_mb=processes * _peak_memory() / 1e6,
    )


def _peak_memory() -> int:
    """The most that this process has held, in bytes."""
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _with(card: Card, **changes: int) -> Card:
    training = card.training.model_copy(update=changes)
    return card.model_copy(update={"training": training, "shares": {}, "train_documents": STEPS})


def _on(
    device: torch.device,
    card: Card,
    longest: Document,
    typical: list[Document],
    checkpoint: Path,
    *,
    saves: bool,
) -> DeviceTrial:
    started = time.perf_counter()
    model = Model(card, device)
    model.encoder.frozen_outputs = None
    loading = time.perf_counter() - started

    trainer = ResolverTrainer(model, typical, accelerator_for(card.training, device))
    is_repeatable = _repeats(trainer)  # which also warms the device up
    trainer.keeps_last_checkpoint = saves
    started = time.perf_counter()
    trainer.fit((), checkpoint)
    fitting, [epoch] = time.perf_counter() - started, trainer.card.epochs
    trainer.documents, trainer.examples = [longest], [trainer.example(longest)]
    trainer.train_epoch(1)

    started = time.perf_counter()
    for document in typical:
        model.predict(document)
    words = sum(len(document.tokens) for document in typical)
    gpu = torch.cuda.get_device_properties(device) if device.type == "cuda" else None
    return DeviceTrial(
        name=f"{gpu.name} ({epoch.hardware})" if gpu else epoch.hardware,
        is_repeatable=is_repeatable,
        training_speed=epoch.words_per_second,
        prediction_speed=words / (time.perf_counter() - started),
        loading_seconds=loading,
        saving_seconds=fitting - words / epoch.words_per_second,
        gpu_mb=(torch.cuda.max_memory_allocated(device) / 1e6, gpu.total_memory / 1e6)
        if gpu
        else None,
    )


def _repeats(trainer: ResolverTrainer) -> bool:
    """Whether one document gives the same gradients twice, to the bit."""
    inputs, targets = (each.to(trainer.device) for each in trainer.examples[STEPS // 2])
    trainer.network.train()

    def gradients() -> list[torch.Tensor]:
        torch.manual_seed(0)
        loss = trainer.network(inputs, targets)
        found = torch.autograd.grad(loss, trainer.parameters, allow_unused=True)
        return [each for each in found if each is not None]

    return all(map(torch.equal, gradients(), gradients()))

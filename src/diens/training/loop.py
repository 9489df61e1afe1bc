"""Each step's documents are shared among the processes; the best epoch on dev is kept."""

import logging
import math
import random
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedDataParallelKwargs, gather_object
from tqdm import tqdm

from diens.document import Document
from diens.errors import InputError
from diens.metrics.counts import Counts
from diens.metrics.lea import lea
from diens.model.card import Epoch
from diens.model.hardware import uses_bf16
from diens.model.trained import Model, Trained
from diens.settings import TrainingSettings
from diens.training.checkpoint import Checkpoint
from diens.training.examples import Examples
from diens.training.schedule import rate_factor

logger = logging.getLogger(__name__)

Draw = tuple[Any, Any, int]  # a document's inputs and targets, and the seed of its dropout
M = TypeVar("M", bound=Trained[Any])


class Source(Protocol):
    """The training documents, as the network takes them."""

    vary: bool  # between epochs

    def __len__(self) -> int: ...

    def of_epoch(self, number: int) -> Sequence[tuple[Any, Any]]: ...


def accelerator_for(settings: TrainingSettings, device: torch.device) -> Accelerator:
    AcceleratorState._reset_state(reset_partial_state=True)  # it would keep the last run's
    accelerator = Accelerator(
        cpu=device.type == "cpu",
        mixed_precision="bf16" if uses_bf16(settings.precision, device) else "no",
        device_placement=False,
        kwargs_handlers=[  # a document without mentions leaves the span predictor unused
            DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)
        ],
    )
    if accelerator.num_processes != settings.processes:
        raise InputError(
            f"training.processes is {settings.processes}, but accelerate found "
            f"{accelerator.num_processes}. diens starts the processes itself: use no launcher"
        )
    return accelerator


class Loop(ABC, Generic[M]):
    examples_class: Callable[[M, Sequence[Document]], Source]
    dev_field: str  # of `Epoch`
    dev_title: str

    def __init__(self, model: M, documents: Sequence[Document], accelerator: Accelerator) -> None:
        self.model = model
        self.accelerator = accelerator
        self.settings = settings = model.card.training
        self.epochs = settings.continual_epochs if model.card.continual else settings.epochs
        self.examples = self.examples_class(model, documents)

        encoder = model.encoder
        encoder.freeze(embeddings=not settings.train_embeddings, layers=settings.frozen_layers)
        encoder.remembers = not self.examples.vary
        pretrained = set(encoder.transformer.parameters())
        self.parameters = [each for each in model.network.parameters() if each.requires_grad]
        groups = [
            {"params": [each for each in self.parameters if each not in pretrained]},
            {"params": [each for each in self.parameters if each in pretrained]},
        ]
        self.network, self.optimizer = accelerator.prepare(
            model.network, torch.optim.Adam(groups, fused=True)
        )

    def fit(self, dev: Sequence[Document], checkpoint: Path) -> None:
        """Train the remaining epochs, and leave the model at its best one."""
        model = self.model
        precision = "bf16" if self.accelerator.mixed_precision == "bf16" else "fp32"
        hardware = f"{model.device.type}, {precision}, {torch.get_num_threads()} threads"
        if self.settings.processes > 1:
            hardware = f"{self.settings.processes} processes of {hardware}"
        logger.info("training on %d documents: %s", len(self.examples), hardware)
        best = self._resume(checkpoint) if checkpoint.exists() else {}
        for number in range(len(model.card.epochs) + 1, self.epochs + 1):
            loss, speed = self.train_epoch(number)
            dev_f1 = self.dev_score(dev) if dev else None
            improved = dev_f1 is None or all(
                dev_f1 > (getattr(earlier, self.dev_field) or 0) for earlier in model.card.epochs
            )
            epoch = Epoch(
                loss=loss, words_per_second=speed, hardware=hardware, **{self.dev_field: dev_f1}
            )
            model.card = model.card.model_copy(
                update={
                    "epochs": (*model.card.epochs, epoch),
                    "best_epoch": number if improved else model.card.best_epoch,
                }
            )
            weights = model.weights()
            best = weights if improved else best
            if number < self.epochs and self.accelerator.is_main_process:
                state = self.optimizer.state_dict()["state"]
                Checkpoint(model.card, weights, {} if improved else best, state).write(checkpoint)
            on_dev = "" if dev_f1 is None else f", dev {self.dev_title} {dev_f1:.2f}"
            logger.info("epoch %d: loss %.4f, %.0f words/s%s", number, loss, speed, on_dev)
        model.set_weights(best)

    def _resume(self, path: Path) -> dict[str, torch.Tensor]:
        checkpoint = Checkpoint.read(path)
        self.model.card = checkpoint.card
        self.model.set_weights(checkpoint.weights)
        self.optimizer.load_state_dict(
            self.optimizer.state_dict() | {"state": checkpoint.optimizer}
        )
        logger.info("resuming after epoch %d", len(checkpoint.card.epochs))
        return checkpoint.best_weights or checkpoint.weights

    def train_epoch(self, number: int) -> tuple[float, float]:
        """The mean loss, and words per second."""
        # With seeds by epoch and document, neither resuming nor sharding needs a random state.
        generator = random.Random(f"{self.model.card.seed}/{number}")
        order = generator.sample(self.examples.of_epoch(number), len(self.examples))
        draws = [(*example, generator.getrandbits(32)) for example in order]
        size = self.settings.documents_per_step or self.settings.processes
        batches = [draws[start : start + size] for start in range(0, len(draws), size)]
        self.network.train()
        total, started = 0.0, time.perf_counter()
        bar = tqdm(
            batches,
            f"epoch {number}/{self.epochs}",
            leave=False,
            unit="step",
            mininterval=0.5 if sys.stderr.isatty() else 60,  # a log keeps every redraw
            disable=self.settings.processes > 1,
        )
        for step, batch in enumerate(bar, start=(number - 1) * len(batches)):
            self._set_rates(step, len(batches))
            total += self._backward(batch)
            if not math.isfinite(total):
                raise InputError(
                    f"the loss is not finite in epoch {number}; lower the learning rate"
                )
            if self.settings.max_gradient_norm:
                self.accelerator.clip_grad_norm_(self.parameters, self.settings.max_gradient_norm)
            self.optimizer.step()
            self.optimizer.zero_grad()
        if not all(each.isfinite().all() for each in self.parameters):  # no loss follows the last
            raise InputError(f"a weight is not finite in epoch {number}; lower the learning rate")
        words = sum(len(inputs.sentence) for inputs, _ in order)
        return total / len(order), words / (time.perf_counter() - started)

    def _set_rates(self, step: int, steps_per_epoch: int) -> None:
        settings = self.settings
        scale = settings.continual_rate_factor if self.model.card.continual else 1
        rising = settings.encoder_warmup_epochs
        schedules = (
            (settings.learning_rate, settings.warmup),
            (
                settings.encoder_learning_rate,
                settings.warmup if rising is None else rising / self.epochs,
            ),
        )
        for group, (rate, warmup) in zip(self.optimizer.param_groups, schedules, strict=True):
            group["lr"] = scale * rate * rate_factor(step, self.epochs * steps_per_epoch, warmup)

    def _backward(self, batch: Sequence[Draw]) -> float:
        """Give every process the gradient of the batch's mean loss, and return the summed loss."""
        accelerator, device = self.accelerator, self.model.device
        processes = accelerator.num_processes
        own = batch[accelerator.process_index :: processes]
        weight = processes / len(batch)  # the processes' gradients are averaged
        if not own:  # it must still take part in that average
            own, weight = batch[:1], 0
        total = torch.zeros((), device=device)
        for count, (inputs, targets, seed) in enumerate(own, 1):
            torch.manual_seed(seed)
            with nullcontext() if count == len(own) else accelerator.no_sync(self.network):
                loss = self.network(inputs.to(device), targets.to(device))
                accelerator.backward(weight * loss)
            total += loss.detach() if weight else 0
        return float(accelerator.reduce(total, "sum"))

    @abstractmethod
    def dev_score(self, dev: Sequence[Document]) -> float: ...


class Trainer(Loop[Model]):
    examples_class = Examples
    dev_field = "dev_lea_f1"
    dev_title = "LEA F1"

    def dev_score(self, dev: Sequence[Document]) -> float:
        own = range(self.accelerator.process_index, len(dev), self.accelerator.num_processes)
        counts = [(n, lea(dev[n].clusters, self.model.predict(dev[n]).clusters)) for n in own]
        return sum((each for _, each in sorted(gather_object(counts))), Counts()).f1

"""The one training loop: it shares each step among the processes, and keeps the best epoch."""

import logging
import math
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedDataParallelKwargs
from torch import Tensor
from tqdm import tqdm

from diens.core.devices import uses_bf16
from diens.document import Document
from diens.errors import InputError
from diens.model.card import Card, Epoch
from diens.settings import TrainingSettings
from diens.training.checkpoint import Checkpoint
from diens.training.schedule import rate_factor, resumed_factor

logger = logging.getLogger(__name__)

# A document's inputs and targets, and the seed of its dropout; None goes on with torch's state.
Draw = tuple[Any, Any, int | None]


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


class Loop(ABC):
    """`network` gives the loss on a draw. `card` has the settings, and gains the epochs."""

    title = "epoch"
    dev_field = "dev_lea_f1"  # of `Epoch`
    dev_title = "LEA F1"
    keeps_last_checkpoint = False

    def __init__(
        self,
        card: Card,
        network: torch.nn.Module,
        optimizer: torch.optim.Optimizer,
        accelerator: Accelerator,
    ) -> None:
        self.card, self.settings, self.accelerator = card, card.training, accelerator
        self.epochs = self.settings.continual_epochs if card.continual else self.settings.epochs
        self._step_size = self.settings.documents_per_step or self.settings.processes
        self.parameters = [each for each in network.parameters() if each.requires_grad]
        self.device = self.parameters[0].device
        self.network, self.optimizer = accelerator.prepare(network, optimizer)

    @abstractmethod
    def draws(self, epoch: int) -> Sequence[Draw]: ...

    @abstractmethod
    def weights(self) -> dict[str, Tensor]: ...

    @abstractmethod
    def set_weights(self, weights: dict[str, Tensor]) -> None: ...

    def dev_score(self, dev: Sequence[Document]) -> float:
        raise NotImplementedError

    def fit(self, dev: Sequence[Document], checkpoint: Path) -> None:
        """Train the remaining epochs, and leave the network at its best one."""
        precision = "bf16" if self.accelerator.mixed_precision == "bf16" else "fp32"
        hardware = f"{self.device.type}, {precision}, {torch.get_num_threads()} threads"
        if self.settings.processes > 1:
            hardware = f"{self.settings.processes} processes of {hardware}"
        logger.info("training on %d documents: %s", self.card.train_documents, hardware)
        best = self._resume(checkpoint) if checkpoint.exists() else {}
        for number in range(len(self.card.epochs) + 1, self.epochs + 1):
            loss, speed = self.train_epoch(number)
            dev_f1 = self.dev_score(dev) if dev else None
            improved = dev_f1 is None or all(
                dev_f1 > (getattr(earlier, self.dev_field) or 0) for earlier in self.card.epochs
            )
            epoch = Epoch(
                loss=loss, words_per_second=speed, hardware=hardware, **{self.dev_field: dev_f1}
            )
            update = {"best_epoch": number} if improved else {}
            self.card = self.card.model_copy(
                update={"epochs": (*self.card.epochs, epoch), **update}
            )
            weights = self.weights()
            best = weights if improved else best
            is_needed = number < self.epochs or self.keeps_last_checkpoint
            if is_needed and self.accelerator.is_main_process:
                state = self.optimizer.state_dict()["state"]
                random = {self.device.type: self._generator().get_rng_state()}
                saved = Checkpoint(self.card, weights, {} if improved else best, state, random)
                saved.write(checkpoint)
            on_dev = "" if dev_f1 is None else f", dev {self.dev_title} {dev_f1:.2f}"
            logger.info("%s %d: loss %.4f, %.0f words/s%s", self.title, number, loss, speed, on_dev)
        self.set_weights(best)

    def _resume(self, path: Path) -> dict[str, Tensor]:
        checkpoint = Checkpoint.read(path)
        self.card = checkpoint.card
        self.set_weights(checkpoint.weights)
        self.optimizer.load_state_dict(
            self.optimizer.state_dict() | {"state": checkpoint.optimizer}
        )
        if self.device.type in checkpoint.random:
            self._generator().set_rng_state(checkpoint.random[self.device.type])
        logger.info("resuming after %s %d", self.title, len(checkpoint.card.epochs))
        return checkpoint.best_weights or checkpoint.weights

    def _generator(self) -> Any:
        return torch.cuda if self.device.type == "cuda" else torch.random

    def train_epoch(self, number: int) -> tuple[float, float]:
        """The mean loss, and words per second."""
        draws = self.draws(number)
        size = self._step_size
        batches = [draws[start : start + size] for start in range(0, len(draws), size)]
        self.network.train()
        total, started = 0.0, time.perf_counter()
        bar = tqdm(
            batches,
            f"{self.title} {number}/{self.epochs}",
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
        words = sum(len(inputs) for inputs, _, _ in draws)
        return total / len(draws), words / (time.perf_counter() - started)

    def _set_rates(self, step: int, steps_per_epoch: int) -> None:
        settings = self.settings
        scale = settings.continual_rate_factor if self.card.continual else 1
        rising = settings.encoder_warmup_epochs
        schedules = (  # of the new weights, and of the encoder's if there is one
            (settings.learning_rate, settings.warmup),
            (
                settings.encoder_learning_rate,
                settings.warmup if rising is None else rising / self.epochs,
            ),
        )
        for group, (rate, warmup) in zip(self.optimizer.param_groups, schedules, strict=False):
            factor = rate_factor(step, self.epochs * steps_per_epoch, warmup)
            if self.card.resumed_after:
                epochs, documents = self.card.resumed_after
                whole = max(steps_per_epoch, math.ceil(documents / self._step_size))
                factor = resumed_factor(step, self.epochs, epochs, whole)
            group["lr"] = scale * rate * factor

    def _backward(self, batch: Sequence[Draw]) -> float:
        """Give every process the gradient of the batch's mean loss, and return the summed loss."""
        accelerator, device = self.accelerator, self.device
        processes = accelerator.num_processes
        own = batch[accelerator.process_index :: processes]
        weight = processes / len(batch)  # the processes' gradients are averaged
        if not own:  # it must still take part in that average
            own, weight = batch[:1], 0
        total = torch.zeros((), device=device)
        mean_length = sum(len(inputs) for inputs, _, _ in batch) / len(batch)
        for count, (inputs, targets, seed) in enumerate(own, 1):
            if seed is not None:
                torch.manual_seed(seed)
            with nullcontext() if count == len(own) else accelerator.no_sync(self.network):
                loss = self.network(inputs.to(device), targets.to(device))
                share = len(inputs) / mean_length if self.settings.weigh_by_length else 1
                accelerator.backward(weight * share * loss)
            total += loss.detach() if weight else 0
        return float(accelerator.reduce(total, "sum"))

"""One document a step; the best epoch on dev is kept."""

import logging
import math
import random
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import set_seed
from tqdm import tqdm

from diens.document import Document
from diens.errors import InputError
from diens.files import checksum, fingerprint, writing
from diens.metrics.counts import Counts
from diens.metrics.lea import lea
from diens.model.card import WEIGHTS, Card, Epoch
from diens.model.hardware import claim_device, uses_bf16
from diens.model.network import Targets
from diens.model.trained import Model
from diens.training.checkpoint import Checkpoint

logger = logging.getLogger(__name__)


def train(
    card: Card,
    documents: Sequence[Document],
    dev: Sequence[Document],
    output: Path,
    *,
    checkpoints: Path,
    start_from: Path | None = None,
    code_version: str = "",
) -> Card:
    """Train as `card` says and save to `output`. Without `dev`, the last epoch is kept.

    A run that was cut short goes on from its last epoch in `checkpoints`, provided that its
    settings, data, starting model and `code_version` are the same.
    """
    documents = [document for document in documents if document.tokens]
    if not any(document.clusters for document in documents):
        raise InputError("the training documents have no cluster to learn from")
    if dev and not any(document.clusters for document in dev):
        raise InputError("the dev documents have no cluster to choose an epoch by")
    card = card.model_copy(
        update={"continual": start_from is not None, "train_documents": len(documents)}
    )
    with writing(checkpoints):  # better to fail now than after the last epoch
        checkpoints.mkdir(parents=True, exist_ok=True)
    with claim_device() as device:
        set_seed(card.seed)
        model = Model(card, device)
        if start_from:
            model.load_weights(start_from)
        parent = checksum([start_from / WEIGHTS]) if start_from else None
        run = fingerprint(card, code_version, parent, *documents, "dev", *dev)
        checkpoint = checkpoints / f"{run}.safetensors"
        Trainer(model, documents).fit(dev, checkpoint)
        model.save(output)
    checkpoint.unlink(missing_ok=True)
    with suppress(OSError):  # other runs may have theirs here
        checkpoints.rmdir()
    return model.card


class Trainer:
    def __init__(self, model: Model, documents: Sequence[Document]) -> None:
        self.model = model
        self.settings = settings = model.card.training
        self.epochs = settings.continual_epochs if model.card.continual else settings.epochs
        self.examples = []
        for document in documents:
            inputs = model.inputs(document)
            self.examples.append((inputs, Targets.of(document, inputs)))

        AcceleratorState._reset_state(reset_partial_state=True)  # it would keep the last run's
        self.accelerator = Accelerator(
            cpu=model.device.type == "cpu",
            mixed_precision="bf16" if uses_bf16(settings.precision, model.device) else "no",
            device_placement=False,
        )
        if self.accelerator.num_processes > 1:
            raise InputError("training runs in one process; start it without a launcher")
        encoder = model.network.encoder
        encoder.freeze(embeddings=not settings.train_embeddings, layers=settings.frozen_layers)
        pretrained = set(encoder.transformer.parameters())
        self.parameters = [each for each in model.network.parameters() if each.requires_grad]
        factor = settings.continual_rate_factor if model.card.continual else 1
        self.rates = (factor * settings.learning_rate, factor * settings.encoder_learning_rate)
        groups = [
            {"params": [each for each in self.parameters if each not in pretrained]},
            {"params": [each for each in self.parameters if each in pretrained]},
        ]
        self.network, self.optimizer = self.accelerator.prepare(
            model.network, torch.optim.Adam(groups, fused=True)
        )

    def fit(self, dev: Sequence[Document], checkpoint: Path) -> None:
        """Train the remaining epochs, and leave the model at its best one."""
        model = self.model
        precision = "bf16" if self.accelerator.mixed_precision == "bf16" else "fp32"
        hardware = f"{model.device.type}, {precision}, {torch.get_num_threads()} threads"
        logger.info("training on %d documents: %s", len(self.examples), hardware)
        best = self._resume(checkpoint) if checkpoint.exists() else {}
        for number in range(len(model.card.epochs) + 1, self.epochs + 1):
            loss, speed = self._train_epoch(number)
            dev_f1 = self._lea_f1(dev) if dev else None
            improved = dev_f1 is None or all(
                dev_f1 > (earlier.dev_lea_f1 or 0) for earlier in model.card.epochs
            )
            epoch = Epoch(loss=loss, dev_lea_f1=dev_f1, words_per_second=speed, hardware=hardware)
            model.card = model.card.model_copy(
                update={
                    "epochs": (*model.card.epochs, epoch),
                    "best_epoch": number if improved else model.card.best_epoch,
                }
            )
            weights = model.weights()
            best = weights if improved else best
            if number < self.epochs:
                state = self.optimizer.state_dict()["state"]
                Checkpoint(model.card, weights, {} if improved else best, state).write(checkpoint)
            on_dev = "" if dev_f1 is None else f", dev LEA F1 {dev_f1:.2f}"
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

    def _train_epoch(self, number: int) -> tuple[float, float]:
        """The mean loss, and words per second."""
        # Each epoch has a seed of its own, so resuming needs no random state.
        generator = random.Random(f"{self.model.card.seed}/{number}")
        order = generator.sample(self.examples, len(self.examples))
        self.network.train()
        total, started = 0.0, time.perf_counter()
        interval = 0.5 if sys.stderr.isatty() else 60  # a log keeps every redraw
        bar = tqdm(
            order, f"epoch {number}/{self.epochs}", leave=False, unit="doc", mininterval=interval
        )
        for step, (inputs, targets) in enumerate(bar, start=(number - 1) * len(order)):
            torch.manual_seed(generator.getrandbits(32))
            factor = rate_factor(step, self.epochs * len(order), self.settings.warmup)
            for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
                group["lr"] = rate * factor
            loss = self.network(inputs.to(self.model.device), targets.to(self.model.device))
            total += loss.item()
            if not math.isfinite(total):
                raise InputError(
                    f"the loss is not finite in epoch {number}; lower the learning rate"
                )
            self.accelerator.backward(loss)
            if self.settings.max_gradient_norm:
                self.accelerator.clip_grad_norm_(self.parameters, self.settings.max_gradient_norm)
            self.optimizer.step()
            self.optimizer.zero_grad()
        words = sum(len(inputs.sentence) for inputs, _ in order)
        return total / len(order), words / (time.perf_counter() - started)

    def _lea_f1(self, dev: Sequence[Document]) -> float:
        return sum(
            (lea(each.clusters, self.model.predict(each).clusters) for each in dev), Counts()
        ).f1


def rate_factor(step: int, steps: int, warmup: float) -> float:
    """Rise linearly over the first `warmup` of all steps, then fall linearly to 0."""
    rising = int(warmup * steps)
    return (step + 1) / (rising + 1) if step < rising else (steps - step) / (steps - rising)

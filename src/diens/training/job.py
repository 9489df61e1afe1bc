"""Train one model from start to saved folder, in this process or in several."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from pydantic import BaseModel

from diens.core.code_version import code_version
from diens.core.files import checksum, fingerprint, writing
from diens.document import Document
from diens.model.card import WEIGHTS, Card
from diens.model.hardware import claim_device
from diens.model.trained import Trained
from diens.training.launch import run_in_processes
from diens.training.loop import accelerator_for


class Job(BaseModel):
    """All that a training process needs besides its documents."""

    card: Card
    trainer: str
    output: Path
    checkpoint: Path
    start_from: Path | None
    subword_store: Path | None

    def prepared(self, documents: Sequence[Document], device: torch.device) -> Trained[Any]:
        trainer = resolve_name(self.trainer)
        set_seed(self.card.seed)
        model: Trained[Any] = trainer.model_class(self.card, device, self.subword_store)
        if self.start_from:
            model.load_weights(self.start_from)
        model.inputs.prepare(documents)
        trainer.prepare(model, documents, self.checkpoint.with_suffix(".first.safetensors"))
        return model

    def run(
        self, documents: Sequence[Document], dev: Sequence[Document], device: torch.device
    ) -> Accelerator:
        model = self.prepared(documents, device)
        model.inputs.prepare(dev)
        accelerator = accelerator_for(self.card.training, device)
        trainer = resolve_name(self.trainer)(model, documents, accelerator)
        trainer.fit(dev, self.checkpoint)
        model.card = trainer.card
        if accelerator.is_main_process:
            model.save(self.output)
        return accelerator


def train(
    card: Card,
    trainer: str,
    documents: Sequence[Document],
    dev: Sequence[Document],
    output: Path,
    *,
    checkpoints: Path,
    start_from: Path | None = None,
    subword_store: Path | None = None,
) -> Card:
    """Train as `card` says and save to `output`. Without `dev`, the last epoch is kept.

    `trainer` names a subclass of `Trainer`. A run that was cut short goes on from its last epoch
    in `checkpoints`, provided that its settings, data, starting model and code are the same.
    """
    documents = [document for document in documents if document.tokens]
    resolve_name(trainer).check(documents, dev)
    start = Card.read(start_from) if start_from else None
    inherited = start.corpora if start else ()
    resumed = start if card.training.continual_schedule == "resumed" else None
    card = card.model_copy(
        update={
            "continual": start_from is not None,
            "resumed_after": resumed and (resumed.best_epoch, resumed.train_documents),
            "corpora": tuple(dict.fromkeys(inherited + card.corpora)),
            "train_documents": len(documents),
        }
    )
    parent = checksum([start_from / WEIGHTS]) if start_from else None
    packs = tuple(card.packs.values()) if card.task == "coreference" else ()
    code = code_version((f"{__name__}.train", trainer), packs)
    run = fingerprint(card, code, parent, *documents, "dev", *dev)
    job = Job(
        card=card,
        trainer=trainer,
        output=output,
        checkpoint=checkpoints / f"{run}.safetensors",
        start_from=start_from,
        subword_store=subword_store,
    )
    with writing(checkpoints):  # better to fail now than after the last epoch
        checkpoints.mkdir(parents=True, exist_ok=True)
        for half_written in checkpoints.glob(f".{run}.*"):  # by a process that was killed
            half_written.unlink()
    if card.training.processes == 1:
        with claim_device() as device:
            job.run(documents, dev, device)
    else:
        if card.any_pronoun:  # the processes then find its finder finished
            with claim_device() as device:
                job.prepared(documents, device)
        run_in_processes(job.model_dump_json(), documents, dev, card.training.processes)
    for checkpoint in checkpoints.glob(f"{run}.*"):
        checkpoint.unlink()
    with suppress(OSError):  # other runs may have theirs here
        checkpoints.rmdir()
    return Card.read(output)

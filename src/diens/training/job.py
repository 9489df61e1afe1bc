"""Train one model from start to saved folder, in this process or in several."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from pydantic import BaseModel

from diens.document import Document
from diens.errors import InputError
from diens.files import checksum, fingerprint, writing
from diens.model.card import WEIGHTS, Card, Task
from diens.model.hardware import claim_device
from diens.model.labeller import Labeller
from diens.model.trained import Model, Trained
from diens.rewrite.pipeline import require_marked
from diens.training.finding import train_finder
from diens.training.labelling import LabelTrainer
from diens.training.launch import run_in_processes
from diens.training.loop import Loop, Trainer, accelerator_for

_TASKS: dict[Task, tuple[type[Trained[Any]], type[Loop[Any]]]] = {
    "coreference": (Model, Trainer),
    "gender_rewriting": (Labeller, LabelTrainer),
}


class Job(BaseModel):
    """All that a training process needs besides its documents."""

    card: Card
    output: Path
    checkpoint: Path
    start_from: Path | None
    subword_store: Path | None

    def run(
        self,
        documents: Sequence[Document],
        dev: Sequence[Document],
        device: torch.device,
        accelerator: Accelerator,
    ) -> None:
        set_seed(self.card.seed)
        model_class, loop_class = _TASKS[self.card.task]
        model = model_class(self.card, device, self.subword_store)
        if self.start_from:
            model.load_weights(self.start_from)
        model.inputs.prepare([*documents, *dev])
        if isinstance(model, Model):
            train_finder(model, documents)
        loop_class(model, documents, accelerator).fit(dev, self.checkpoint)
        if accelerator.is_main_process:
            model.save(self.output)


def train(
    card: Card,
    documents: Sequence[Document],
    dev: Sequence[Document],
    output: Path,
    *,
    checkpoints: Path,
    start_from: Path | None = None,
    code_version: str = "",
    subword_store: Path | None = None,
) -> Card:
    """Train as `card` says and save to `output`. Without `dev`, the last epoch is kept.

    A run that was cut short goes on from its last epoch in `checkpoints`, provided that its
    settings, data, starting model and `code_version` are the same.
    """
    documents = [document for document in documents if document.tokens]
    if card.task == "coreference":
        _check(card, documents, dev)
    inherited = Card.read(start_from).corpora if start_from else ()
    card = card.model_copy(
        update={
            "continual": start_from is not None,
            "corpora": tuple(dict.fromkeys(inherited + card.corpora)),
            "train_documents": len(documents),
        }
    )
    parent = checksum([start_from / WEIGHTS]) if start_from else None
    run = fingerprint(card, code_version, parent, *documents, "dev", *dev)
    job = Job(
        card=card,
        output=output,
        checkpoint=checkpoints / f"{run}.safetensors",
        start_from=start_from,
        subword_store=subword_store,
    )
    with writing(checkpoints):  # better to fail now than after the last epoch
        checkpoints.mkdir(parents=True, exist_ok=True)
        for half_written in checkpoints.glob(f".{run}.*"):  # by a process that was killed
            half_written.unlink()
    if card.training.processes > 1:
        run_in_processes(job.model_dump_json(), documents, dev, card.training.processes)
    else:
        with claim_device() as device:
            job.run(documents, dev, device, accelerator_for(card.training, device))
    job.checkpoint.unlink(missing_ok=True)
    with suppress(OSError):  # other runs may have theirs here
        checkpoints.rmdir()
    return Card.read(output)


def _check(card: Card, documents: Sequence[Document], dev: Sequence[Document]) -> None:
    if card.any_pronoun:
        for document in documents:
            require_marked(document)
    if not any(len(cluster) > 1 for document in documents for cluster in document.clusters):
        raise InputError("the training documents have no cluster to learn from")
    if dev and not any(document.clusters for document in dev):
        raise InputError("the dev documents have no cluster to choose an epoch by")

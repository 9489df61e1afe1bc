"""Train a network that stands on a pretrained encoder, and a resolver in particular."""

import logging
import random
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch import Tensor

from diens.core.clusters import has_only_pairs
from diens.document import Clusters, Document
from diens.errors import InputError
from diens.metrics.catalogue import DECISIVE
from diens.metrics.counts import Counts
from diens.metrics.lea import lea
from diens.metrics.pairs import pair_counts
from diens.metrics.person import judged
from diens.metrics.pronoun_score import tally
from diens.model.encoder import Standardiser
from diens.model.targets import Targets
from diens.model.trained import Model, Trained
from diens.training.loop import Draw, Loop
from diens.training.mixing import by_corpus, of_epoch

logger = logging.getLogger(__name__)

STANDARDISING_DOCUMENTS = 20

M = TypeVar("M", bound=Trained[Any])


class Trainer(Loop, Generic[M]):
    model_class: type[M]

    def __init__(self, model: M, documents: Sequence[Document], accelerator: Accelerator) -> None:
        self.model, self.documents = model, documents
        self.examples = [self.example(document) for document in documents]
        settings, encoder = model.card.training, model.encoder
        encoder.freeze(embeddings=not settings.train_embeddings, layers=settings.frozen_layers)
        model.round_frozen_weights()
        pretrained = set(encoder.transformer.parameters())
        trained = [each for each in model.network.parameters() if each.requires_grad]
        groups = [
            {"params": [each for each in trained if each not in pretrained]},
            {"params": [each for each in trained if each in pretrained]},
        ]
        super().__init__(
            model.card, model.network, torch.optim.Adam(groups, fused=True), accelerator
        )

    @classmethod
    def check(cls, documents: Sequence[Document], dev: Sequence[Document]) -> None:
        """Refuse what cannot be trained on, before the encoder is loaded."""

    @classmethod
    def prepare(cls, model: M, documents: Sequence[Document], checkpoint: Path) -> None:
        """What must be trained first, by one process alone."""

    @abstractmethod
    def example(self, document: Document) -> tuple[Any, Any]:
        """The network's inputs and targets."""

    def examples_of(self, epoch: int) -> Sequence[tuple[Any, Any]]:
        return [self.examples[number] for number in self.numbers_of(epoch)]

    def numbers_of(self, epoch: int) -> list[int]:
        return of_epoch(self.documents, self.card.shares, epoch, self.card.seed)

    def draws(self, epoch: int) -> Sequence[Draw]:
        # With seeds by epoch and document, sharing them among processes changes nothing.
        generator = random.Random(f"{self.card.seed}/{epoch}")
        examples = self.examples_of(epoch)
        order = generator.sample(examples, len(examples))
        return [(*example, generator.getrandbits(32)) for example in order]

    def weights(self) -> dict[str, Tensor]:
        return self.model.weights()

    def set_weights(self, weights: dict[str, Tensor]) -> None:
        self.model.set_weights(weights)


class ResolverTrainer(Trainer[Model]):
    model_class = Model

    @classmethod
    def check(cls, documents: Sequence[Document], dev: Sequence[Document]) -> None:
        if not any(len(cluster) > 1 for document in documents for cluster in document.clusters):
            raise InputError("the training documents have no cluster to learn from")
        if dev and not any(document.clusters for document in dev):
            raise InputError("the dev documents have no cluster to choose an epoch by")

    def __init__(
        self, model: Model, documents: Sequence[Document], accelerator: Accelerator
    ) -> None:
        encoder = model.encoder
        if isinstance(encoder.standardiser, Standardiser) and not model.card.continual:
            sample = documents[:: max(1, len(documents) // STANDARDISING_DOCUMENTS)]
            with torch.no_grad():
                vectors = [encoder.subwords(model.inputs(each).to(model.device)) for each in sample]
            encoder.standardiser.start_from(torch.cat(vectors))
        super().__init__(model, documents, accelerator)

    def example(self, document: Document) -> tuple[Any, Any]:
        inputs = self.model.inputs(document)
        return inputs, Targets.of(document, inputs, self.model.language_of(document))

    def fit(self, dev: Sequence[Document], checkpoint: Path) -> None:
        if self.settings.best_epoch_by == "person_score":
            self.dev_field, self.dev_title = "dev_person_score", "person score"
            dev = [document for document in dev if self._people(document, ()).in_key]
        super().fit(() if self.settings.best_epoch_by == "last" else dev, checkpoint)

    def dev_score(self, dev: Sequence[Document]) -> float:
        """Each corpus of a mix weighs the same."""
        own = range(self.accelerator.process_index, len(dev), self.accelerator.num_processes)
        count = self._people if self.settings.best_epoch_by == "person_score" else _lea
        counts = dict(
            gather_object([(n, count(dev[n], self.model.predict(dev[n]).clusters)) for n in own])
        )
        scores = {
            corpus or "main": sum(map(counts.__getitem__, numbers), Counts()).f1
            for corpus, numbers in by_corpus(dev).items()
        }
        if len(scores) > 1:
            logger.info(
                "on dev: %s", ", ".join(f"{name} {own:.1f}" for name, own in scores.items())
            )
        return fmean(scores.values())

    def _people(self, key: Document, response: Clusters) -> Counts:
        """Their F1 is the person score; for pairs, GAP's score."""
        language = self.model.language_of(key)
        if has_only_pairs(key):
            return pair_counts(key, response, language)
        right, scored = tally(judged(key, response, language), DECISIVE)
        return Counts(right, scored, right, scored)


def _lea(key: Document, response: Clusters) -> Counts:
    return lea(key.clusters, response)

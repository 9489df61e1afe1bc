"""Steps that fetch, train or apply a model. Each imports torch only if it needs it."""

import logging
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from diens.document import Document
from diens.files import writing
from diens.formats import read_corpus
from diens.model.card import CARD, Card
from diens.model.prediction import Prediction
from diens.model.source import EncoderSource
from diens.rewrite.pronoun_sets import neopronoun_sets
from diens.settings import AnyPronounSettings, ModelSettings, Section, TrainingSettings
from diens.study.code_version import code_version
from diens.study.predictions import trivial_prediction, write_predictions

logger = logging.getLogger(__name__)


def pin_encoder(name: str, revision: str | None, encoder: Path, architecture: Path) -> None:
    source = EncoderSource.find(name, revision)
    encoder.write_text(source.model_dump_json(indent=2), "utf-8")
    shutil.copyfile(source.folder() / "config.json", architecture)
    logger.info("%s at %s", source.name, source.revision)


class Training(Section):
    """The files and settings of a training job."""

    corpus: Path
    dev: Path
    encoder: Path
    parent: Path | None = None
    checkpoints: Path
    subword_store: Path
    model: ModelSettings
    training: TrainingSettings
    any_pronoun: AnyPronounSettings | None = None
    repair_agreement: bool = True
    seed: int
    corpora: tuple[str, ...]
    version: str
    language: str

    def run(self, folder: Path) -> None:
        from diens.training import job

        card = Card(
            encoder=EncoderSource.model_validate_json(self.encoder.read_bytes()),
            language=self.language,
            model=self.model,
            training=self.training,
            any_pronoun=self.any_pronoun,
            repair_agreement=self.repair_agreement,
            seed=self.seed,
            corpora=self.corpora,
            trained_on=self.version,
        )
        job.train(
            card,
            read_corpus(self.corpus),
            read_corpus(self.dev),
            folder,
            checkpoints=self.checkpoints,
            start_from=self.parent,
            code_version=code_version("train_any" if self.any_pronoun else "train"),
            subword_store=self.subword_store,
        )


def train(folder: Path, **training: Any) -> None:
    Training(**training).run(folder)


def train_and_predict(
    test_sets: list[Path], predictions: Path, card: Path, int8: bool, **training: Any
) -> None:
    """For a model that is not kept: one job, and only its card stays."""
    job = Training(**training)
    folder = job.checkpoints / "model"
    shutil.rmtree(folder, ignore_errors=True)
    job.run(folder)
    predict(folder, test_sets, predictions, int8, job.subword_store)
    with writing(card):
        (folder / CARD).replace(card)
    shutil.rmtree(job.checkpoints)


def predict(
    folder: Path, test_sets: list[Path], predictions: Path, int8: bool, subword_store: Path
) -> None:
    import torch

    from diens.model.hardware import claim_device
    from diens.model.trained import Model

    corpora = {path: read_corpus(path) for path in test_sets}
    with nullcontext(torch.device("cpu")) if int8 else claim_device() as device:
        model = Model.load(folder, device, subword_store)
        if int8:
            model.use_int8()
        model.inputs.prepare(chain.from_iterable(corpora.values()))

        def resolve(document: Document, test_set: str) -> Prediction:
            declared = neopronoun_sets(model.card.language) if test_set == "declared" else ()
            return model.predict(document, declared)

        _predict(resolve, corpora, predictions)


def predict_trivially(test_sets: list[Path], predictions: Path) -> None:
    corpora = {path: read_corpus(path) for path in test_sets}
    _predict(lambda document, _: trivial_prediction(document), corpora, predictions)


def _predict(
    resolve: Callable[[Document, str], Prediction],
    corpora: dict[Path, list[Document]],
    output: Path,
) -> None:
    predictions = {
        (path.parent.name, path.stem, document.name, document.part): resolve(document, path.stem)
        for path, documents in corpora.items()
        for document in documents
    }
    write_predictions(predictions, output)

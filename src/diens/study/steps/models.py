"""Steps that fetch, train or apply a model. Each imports torch only if it needs it."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from diens.document import Document
from diens.formats import read_corpus
from diens.model.card import Card
from diens.model.prediction import Prediction
from diens.model.source import EncoderSource
from diens.settings import ModelSettings, TrainingSettings
from diens.study.code_version import code_version
from diens.study.predictions import trivial_prediction, write_predictions

logger = logging.getLogger(__name__)


def pin_encoder(name: str, revision: str | None, encoder: Path, architecture: Path) -> None:
    source = EncoderSource.find(name, revision)
    encoder.write_text(source.model_dump_json(indent=2), "utf-8")
    shutil.copyfile(source.folder() / "config.json", architecture)
    logger.info("%s at %s", source.name, source.revision)


def train(
    corpus: Path,
    dev: Path,
    encoder: Path,
    folder: Path,
    checkpoints: Path,
    model: ModelSettings,
    training: TrainingSettings,
    seed: int,
    version: str,
    parent: Path | None = None,
) -> None:
    from diens.training import loop

    source = EncoderSource.model_validate_json(encoder.read_bytes())
    loop.train(
        Card(encoder=source, model=model, training=training, seed=seed, trained_on=version),
        read_corpus(corpus),
        read_corpus(dev),
        folder,
        checkpoints=checkpoints,
        start_from=parent,
        code_version=code_version("train"),
    )


def predict(folder: Path, test_sets: list[Path], predictions: Path) -> None:
    from diens.model.hardware import claim_device
    from diens.model.trained import Model

    with claim_device() as device:
        _predict(Model.load(folder, device).predict, test_sets, predictions)


def predict_trivially(test_sets: list[Path], predictions: Path) -> None:
    _predict(trivial_prediction, test_sets, predictions)


def _predict(
    resolve: Callable[[Document], Prediction], test_sets: list[Path], output: Path
) -> None:
    predictions = {
        (path.parent.name, path.stem, document.name, document.part): resolve(document)
        for path in test_sets
        for document in read_corpus(path)
    }
    write_predictions(predictions, output)

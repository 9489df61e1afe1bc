"""Steps that fetch, train or apply a model. Each imports torch only if it needs it."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import validate_call

from diens.core.files import write_text
from diens.document import Document, Token
from diens.evaluation.predictions import store_predictions
from diens.formats import read_corpus
from diens.model.card import Card
from diens.model.prediction import Prediction
from diens.model.source import EncoderSource

logger = logging.getLogger(__name__)


def pin_encoder(
    encoder: str, encoder_revision: str | None, source: Path, architecture: Path
) -> None:
    found = EncoderSource.find(encoder, encoder_revision)
    write_text(found.model_dump_json(indent=2), source)
    shutil.copyfile(found.folder() / "config.json", architecture)
    logger.info("%s at %s", found.name, found.revision)


def train(
    folder: Path,
    corpus: list[Path],
    dev: list[Path],
    encoder: Path,
    trainer: str,
    languages: tuple[str, ...],
    checkpoints: Path,
    subword_store: Path,
    parent: Path | None = None,
    **settings: Any,
) -> None:
    from diens.training import job

    card = Card(encoder=EncoderSource.read(encoder), languages=languages, **settings)
    places = {"checkpoints": checkpoints, "subword_store": subword_store}
    documents, held_out = read_corpus(corpus), read_corpus(dev) if dev else []
    job.train(card, trainer, documents, held_out, folder, start_from=parent, **places)


def try_training(
    findings: Path, corpus: list[Path], dev: list[Path], encoder: Path, **settings: Any
) -> None:
    from diens.training import trial

    card = Card(encoder=EncoderSource.read(encoder), **settings)
    with TemporaryDirectory(prefix=".trial-", dir=findings.parent) as folder:
        found = trial.try_training(card, read_corpus(corpus), Path(folder))
    write_text(found.model_dump_json(), findings)


def train_and_predict(
    test_sets: list[Path],
    predictions: Path,
    card: Path,
    int8: bool,
    frozen_store: Path,
    **training: Any,
) -> None:
    """For a model that is not kept: one job, and only its card stays."""
    folder = Path(training["checkpoints"], "model")
    shutil.rmtree(folder, ignore_errors=True)
    validate_call(train)(folder, **training)
    stores = Path(training["subword_store"]), frozen_store
    predict(folder, test_sets, predictions, int8, *stores, card)
    shutil.rmtree(folder.parent)


def predict(
    folder: Path,
    test_sets: list[Path],
    predictions: Path,
    int8: bool,
    subword_store: Path,
    frozen_store: Path,
    card: Path | None = None,
) -> None:
    """The copy of the model's `card` lets it be described after it is deleted."""
    import torch

    from diens.model.any_pronoun import load_resolver
    from diens.model.hardware import claim_device

    corpora = {path: read_corpus(path) for path in test_sets}
    with nullcontext(torch.device("cpu")) if int8 else claim_device() as device:
        model = load_resolver(folder, device, int8=int8, subword_store=subword_store)
        if not int8:
            model.share_frozen_layers(frozen_store)
        model.inputs.prepare(chain.from_iterable(corpora.values()))
        predicted = cache(model.predict)  # many passages read the same in several sets

        def resolve(path: Path, documents: list[Document]) -> Iterator[Prediction]:
            for document in documents:
                new = tuple(model.language_of(document).sets_of("neopronoun"))
                yield predicted(_as_read(document), new if path.stem == "declared" else ())

        store_predictions(resolve, corpora, predictions)
    if card:
        write_text(model.card.model_dump_json(indent=2), card)


def _as_read(document: Document) -> Document:
    """Without the labels, which a model never sees."""
    tokens = tuple(Token(each.text, speaker=each.speaker) for each in document.tokens)
    return replace(document, tokens=tokens, clusters=())

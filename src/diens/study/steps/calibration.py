"""The step that makes a trained model ready for users."""

import logging
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import torch
from safetensors.torch import load_file, save

from diens.core.files import atomic, write_text
from diens.document import Document
from diens.errors import InputError
from diens.evaluation.calibrating import calibrated
from diens.evaluation.description import description
from diens.evaluation.editing import Case, cases, neutral_cases
from diens.evaluation.texts import as_text, read_texts
from diens.formats import read_corpus
from diens.model.any_pronoun import load_resolver
from diens.model.calibration import Calibration
from diens.model.card import DESCRIPTION, WEIGHTS, WORD_HEAD, Card
from diens.model.hardware import claim_device
from diens.resolver.resolver import Resolver
from diens.settings import WordHeadSettings
from diens.tagging.labeller import with_names
from diens.training.mixing import by_corpus
from diens.training.words import WordLoop, drawn, examples

logger = logging.getLogger(__name__)

MAIN = "corpus"  # the main corpus's name in `word_head.words`
WORDS = 20_000  # of a corpus that is not named there


def calibrate(
    model: Path,
    corpus: list[Path],
    dev: list[Path],
    texts: list[tuple[Path, str]],
    folder: Path,
    word_head: WordHeadSettings,
) -> None:
    """The copy is in 16 bits, which halves it, and all is fitted to that copy.

    `texts` are files of labelled running text, each with its language.
    """
    card = Card.read(model)
    card.verify(model)
    with atomic(folder, durable=True) as copy, claim_device() as device:
        copy.mkdir()
        _save(load_file(model / WEIGHTS), copy / WEIGHTS)
        if card.any_pronoun:  # the word head finds new pronouns better than a finder does
            method = card.any_pronoun.model_copy(update={"finder_epochs": 0})
            card = card.model_copy(update={"any_pronoun": method})
        card.write(copy)
        _save(_word_head(copy, read_corpus(corpus), word_head, device), copy / WORD_HEAD)
        card.write(copy)
        card = Card.read(copy)
        _calibration(copy, card, read_corpus(dev) if dev else [], texts, device).write(copy)
        write_text(description(card, card.packs.values()), copy / DESCRIPTION)


def _save(weights: dict[str, torch.Tensor], path: Path) -> None:
    path.write_bytes(save({name: tensor.half() for name, tensor in weights.items()}))


def _word_head(
    folder: Path, documents: list[Document], settings: WordHeadSettings, device: torch.device
) -> dict[str, torch.Tensor]:
    model, texts = load_resolver(folder, device), defaultdict[str, list[Document]](list)
    for name, numbers in by_corpus(documents).items():
        words, own = settings.words.get(name or MAIN, WORDS), [documents[n] for n in numbers]
        texts[model.language_of(own[0]).code] += drawn(own, words, Random(model.card.seed))
    for code in settings.labellers.keys() & texts.keys():
        texts[code] = list(with_names(texts[code], settings.labellers[code]))
    found = [e for code, own in texts.items() for e in examples(model, own, model.languages[code])]
    loop = WordLoop(model, found, settings.epochs)
    with TemporaryDirectory() as checkpoints:
        loop.fit([], Path(checkpoints, WORD_HEAD))
    return loop.weights()


def _calibration(
    folder: Path,
    card: Card,
    dev: list[Document],
    files: list[tuple[Path, str]],
    device: torch.device,
) -> Calibration:
    found, neutral = list[Case](), list[Case]()
    for code, pack in card.packs.items():
        texts = [as_text(each, pack) for each in dev if each.language == code]
        texts += [
            each for file, own in files if own == code for each in read_texts(str(file), pack)
        ]
        resolver = Resolver.load(folder, device=str(device), language=pack)
        found += cases(resolver, texts, pack)
        neutral += neutral_cases(resolver, texts, pack)
    if not found:
        raise InputError("no dev text has a named person with a pronoun to calibrate on")
    fitted = calibrated(Calibration(fitted_to=card.checksums[WEIGHTS]), found, neutral)
    logger.info("%s", fitted)
    return fitted

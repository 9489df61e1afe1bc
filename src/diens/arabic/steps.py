"""The steps of the Arabic branch. Each imports torch only if it needs it."""

import logging
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from diens.arabic import LANGUAGE
from diens.arabic.batches import EDIT_CLASSES, labelled
from diens.arabic.config import ArabicCorpus, apgc_folder
from diens.arabic.corpus import (
    Corpus,
    Sentence,
    read_sample,
    read_split,
    write_outputs,
    write_split,
)
from diens.arabic.inflection import Inflection
from diens.arabic.labels import INVARIANT, LABELS, TARGETS
from diens.arabic.reconstruction import reconstruct
from diens.arabic.rewriter import Reading, Rewriter, choose
from diens.core.files import writing
from diens.model.card import INFLECTION, Card, NetworkSettings
from diens.model.source import EncoderSource
from diens.settings import ModelSettings, TrainingSettings

logger = logging.getLogger(__name__)


def import_split(settings: ArabicCorpus, split: str, corpus: Path) -> None:
    if settings.source == "sample":
        read = read_sample(split)
    elif split == "train" and settings.train_sentences:
        read = reconstruct(apgc_folder(settings), split, settings.train_sentences)
    else:
        name = settings.blind if split == "blind" and settings.blind else split
        read = read_split(apgc_folder(settings), name)
    write_split(read, corpus, split)
    logger.info("%d sentences in %s", len(read.sources), corpus)


def train(
    corpus: Path,
    dev: Path,
    encoder: Path,
    folder: Path,
    checkpoints: Path,
    model: ModelSettings,
    training: TrainingSettings,
    seed: int,
    source: str,
    trainer: str,
) -> None:
    from diens.training import job

    card = Card(
        task="gender_rewriting",
        languages=(LANGUAGE,),
        encoder=EncoderSource.read(encoder),
        model=NetworkSettings(**dict(model)),
        training=training,
        seed=seed,
        corpora=(source,),
    )
    pairs, unfinished = _read(corpus), checkpoints / "model"
    shutil.rmtree(unfinished, ignore_errors=True)
    documents = labelled(pairs), labelled(_read(dev))
    card = job.train(card, trainer, *documents, unfinished, checkpoints=checkpoints)
    Inflection(Counter(pairs.changes())).write(unfinished / INFLECTION)
    card.write(unfinished)  # again, for the table's checksum
    with writing(folder):
        unfinished.replace(folder)
    shutil.rmtree(checkpoints)


def rewrite(folder: Path, corpus: Path, train: Path, outputs: Path) -> None:
    """The rewriter's output, and on dev that of each of its parts, in a folder each."""
    from diens.model.hardware import claim_device

    split = _read(corpus)
    with claim_device() as device:
        rewriter = Rewriter.load(folder, device=str(device))
        readings = list(rewriter.read(split.sources))
    systems = {"rewriter": (readings, "context")}
    if corpus.name == "dev":
        usual = _usual_labels(_read(train))
        listed = [tuple(usual.get(word, INVARIANT) for word in own) for own in split.sources]
        systems = {
            "word-list": (_certain(split.sources, listed), "table"),
            "labeller+table": (readings, "table"),
            "labeller+table+rules": (readings, "rules"),
            **systems,
            "gold-labels+table+rules": (_certain(split.sources, split.labels), "rules"),
        }
    write_outputs(dict.fromkeys(TARGETS, split.sources), outputs / "do-nothing")
    for name, (own, step) in systems.items():
        rewritten = {
            target: [tuple(choose(r, target, rewriter.inflection, step) for r in s) for s in own]
            for target in TARGETS
        }
        write_outputs(rewritten, outputs / name)


def _read(folder: Path) -> Corpus:
    return read_split(folder, folder.name)


def _usual_labels(corpus: Corpus) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for words, labels in zip(corpus.sources, corpus.labels, strict=True):
        for word, label in zip(words, labels, strict=True):
            counts[word][label] += 1
    return {word: own.most_common(1)[0][0] for word, own in counts.items()}


def _certain(sources: Iterable[Sentence], labels: Iterable[Sentence]) -> list[list[Reading]]:
    one_hot = dict(zip(LABELS, np.eye(len(LABELS), dtype=np.float32), strict=True))
    any_edit = np.ones(EDIT_CLASSES, dtype=np.float32)
    return [
        [Reading(word, one_hot[label], any_edit) for word, label in zip(*pair, strict=True)]
        for pair in zip(sources, labels, strict=True)
    ]

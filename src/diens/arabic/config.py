"""The config of an Arabic study, and the files that it names."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from diens.arabic.corpus import SAMPLE, split_files
from diens.arabic.reconstruction import part_files
from diens.errors import InputError
from diens.settings import (
    DEFAULT_ENCODER,
    Label,
    ModelSettings,
    Name,
    Section,
    Seed,
    Text,
    TrainingSettings,
    UserPath,
)

# The sections are a resolver's too, and the labeller has no use for these keys.
IDLE = {
    "model": ModelSettings.model_fields.keys()
    - {"window", "hidden_size", "dropout", "encoder_dropout"},
    "training": {"continual_epochs", "continual_rate_factor", "best_epoch_by"},
}


class ArabicCorpus(Section):
    source: Literal["apgc", "sample"] = "apgc"
    folder: UserPath | None = None
    train_sentences: UserPath | None = None
    blind: Label | None = None


class ArabicResources(Section):
    threads: PositiveInt = 4
    memory_mb: PositiveInt = 4000


class ArabicConfig(Section):
    name: Name
    language: Literal["ar"]
    corpus: ArabicCorpus = ArabicCorpus()
    encoder: Text = DEFAULT_ENCODER
    encoder_revision: str | None = None
    model: ModelSettings = ModelSettings()
    training: TrainingSettings = TrainingSettings()
    seed: Seed = 0
    systems: dict[Label, dict[Literal["dev", "test", "blind"], UserPath]] = Field(
        default_factory=dict
    )
    resources: ArabicResources = ArabicResources()


def apgc_folder(corpus: ArabicCorpus) -> Path:
    if corpus.folder:
        return corpus.folder
    if data := os.environ.get("DIENS_DATA"):
        return Path(data) / "apgc"
    raise InputError(
        "APGC may not be redistributed, so name your copy in corpus.folder; or try the bundled "
        "sample with --config 'corpus={source: sample}'"
    )


def source_files(corpus: ArabicCorpus, split: str) -> list[Path]:
    if corpus.source == "sample":
        if split == "blind":
            raise InputError("the sample has no blind test set")
        return [SAMPLE]
    folder = apgc_folder(corpus)
    if split == "train" and corpus.train_sentences:
        files = [*part_files(folder, split), corpus.train_sentences]
    else:
        files = split_files(folder, corpus.blind or split if split == "blind" else split)
    for file in files:
        if not file.is_file():
            raise InputError("is missing; docs/tasks/arabic.md lists the files of APGC", file)
    return files

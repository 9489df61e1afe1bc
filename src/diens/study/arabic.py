"""The Arabic branch as the Snakefile sees it: its config, and the files that it reads."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from diens.arabic.corpus import split_files
from diens.arabic.reconstruction import part_files
from diens.arabic.sample import SAMPLE
from diens.errors import InputError
from diens.files import checksum
from diens.model.source import EncoderSource
from diens.settings import DEFAULT_ENCODER, ModelSettings, Section, TrainingSettings
from diens.study.code_version import code_version
from diens.study.config import Name, Seed, UserPath
from diens.study.provenance import check_provenance, record_provenance

Label = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]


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
    encoder: Annotated[str, Field(min_length=1)] = DEFAULT_ENCODER
    encoder_revision: str | None = None
    model: ModelSettings = ModelSettings()
    training: TrainingSettings = TrainingSettings()
    seed: Seed = 0
    systems: dict[Label, dict[Literal["dev", "test", "blind"], UserPath]] = Field(
        default_factory=dict
    )
    resources: ArabicResources = ArabicResources()


class ArabicStudy:
    def __init__(self, config: ArabicConfig) -> None:
        self.config = config
        self.root = Path("results") / config.name
        self.scored = ["dev", "test", *(["blind"] if config.corpus.blind else [])]
        self.sources = {
            split: source_files(config.corpus, split) for split in ("train", *self.scored)
        }
        self.checksums = {split: checksum(files) for split, files in self.sources.items()}
        is_folder = Path(config.encoder).is_dir()
        self.encoder_checksum = EncoderSource.find(config.encoder).revision if is_folder else None
        for name, outputs in config.systems.items():
            if "blind" in outputs and not config.corpus.blind:
                raise InputError(
                    f"the system '{name}' has a blind output, but corpus.blind is null"
                )
        check_provenance(self.root / "provenance.json", self.provenance())

    def record(self) -> None:
        record_provenance(self.root / "provenance.json", self.provenance())

    def provenance(self) -> dict[str, Any]:
        return self.config.model_dump(mode="json", exclude={"name", "resources"}) | {
            "corpus checksum": self.checksums,
            "encoder checksum": self.encoder_checksum,
            "version of the code": [code_version(f"arabic_{s}") for s in ("train", "rewrite")],
        }

    def outside(self, split: str) -> dict[str, Path]:
        return {name: own[split] for name, own in self.config.systems.items() if split in own}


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
            raise InputError("is missing; docs/arabic.md lists the files of APGC", file)
    return files

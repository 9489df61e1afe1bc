"""The jobs of an Arabic study."""

from functools import cache
from pathlib import Path

from diens.arabic.config import IDLE, ArabicConfig, source_files
from diens.arabic.corpus import output_files
from diens.core.files import checksum
from diens.errors import InputError
from diens.study.jobs import Job, Jobs
from diens.study.provenance import FILE


class ArabicStudy(Jobs):
    def __init__(self, config: ArabicConfig) -> None:
        super().__init__(config.name)
        self.config = config
        self.scored = ["dev", "test", *(["blind"] if config.corpus.blind else [])]
        self.sources = {
            split: source_files(config.corpus, split) for split in ("train", *self.scored)
        }
        for name, outputs in config.systems.items():
            if "blind" in outputs and not config.corpus.blind:
                raise InputError(
                    f"the system '{name}' has a blind output, but corpus.blind is null"
                )

    def check_results(self) -> None:
        self.check([self.tables()])

    @cache
    def corpus(self, split: str) -> Job:
        given = self.config.corpus.model_dump(exclude=None if split == "blind" else {"blind"})
        return self.job(
            f"corpus/{split}",
            "diens.arabic.steps.import_split",
            settings={"settings": given, "split": split},
            facts={"corpus checksum": checksum(self.sources[split])},
        )

    def statistics(self) -> Job:
        inputs = {"splits": list(map(self.corpus, self.sources))}
        return self.job("tables/statistics.parquet", "arabic_statistics.py", inputs=inputs)

    @cache
    def encoder(self) -> Job:
        return self.pinned_encoder("encoder", self.config.encoder, self.config.encoder_revision)

    @cache
    def model(self) -> Job:
        settings = self.config.model_dump(include={"model", "training", "seed"}, exclude=IDLE)
        trainer = "diens.arabic.training.LabelTrainer"
        return self.job(
            "model",
            "diens.arabic.steps.train",
            inputs={
                "corpus": self.corpus("train"),
                "dev": self.corpus("dev"),
                "encoder": self.encoder(),
            },
            settings=settings | {"source": self.config.corpus.source, "trainer": trainer},
            places={"checkpoints": self.root / "checkpoints"},
        )

    def outputs(self, split: str) -> Job:
        inputs = {
            "folder": self.model(),
            "corpus": self.corpus(split),
            "train": self.corpus("train"),
        }
        return self.job(f"outputs/{split}", "diens.arabic.steps.rewrite", inputs=inputs)

    def scores(self, split: str) -> Job:
        outside = {name: own[split] for name, own in self.config.systems.items() if split in own}
        files = (file for folder in outside.values() for file in output_files(folder).values())
        return self.job(
            f"scores/{split}.parquet",
            "arabic_score.py",
            inputs={"corpus": self.corpus(split), "outputs": self.outputs(split)},
            settings={"outside": outside},
            facts={"outputs' checksum": checksum(filter(Path.exists, files))},
        )

    def tables(self) -> Job:
        return self.job(
            FILE,
            "arabic_tables.py",
            name="tables",
            inputs={"splits": list(map(self.scores, self.scored))},
            facts=self.config.model_dump(exclude={"name": True, "resources": True, **IDLE}),
        )

    def report(self) -> Job:
        inputs = {"provenance": self.tables(), "statistics": self.statistics()}
        return self.job("report.html", "arabic_report.py", inputs=inputs)

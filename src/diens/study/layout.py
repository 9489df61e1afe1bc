"""A study as the Snakefile sees it: its config, its plan, and the files that each job reads."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from diens.files import atomic, checksum, fingerprint
from diens.model.source import EncoderSource
from diens.study.code_version import STAGES, code_version
from diens.study.config import EXPERIMENTS, Config
from diens.study.machine import job_memory_mb
from diens.study.plan import Plan
from diens.study.preparation import read_marked, source_files, split_passages
from diens.study.provenance import STATE, check_provenance, record_provenance


class Study:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.root = Path("results") / config.name
        self.sources = source_files(config.corpus, self.root)
        is_folder = Path(config.encoder).is_dir()
        self.encoder_checksum = EncoderSource.find(config.encoder).revision if is_folder else None
        self.corpus_checksum = checksum(self.sources)
        self.split_checksum = checksum([config.split.file]) if config.split.file else None
        self._corpus_state = fingerprint(
            self.corpus_checksum,
            self.split_checksum,
            config.corpus.passage_words,
            config.split,
            code_version("import"),
            code_version("split"),
        )
        train_docs, self._longest = self._census()
        self.plan = Plan(config, train_docs)
        check_provenance(self.root / "provenance.json", self._provenance())

    def record(self) -> None:
        record_provenance(self.root / "provenance.json", self._provenance())

    def _provenance(self) -> dict[str, Any]:
        return self.config.model_dump(mode="json", exclude={"name", "run", "resources"}) | {
            "corpus checksum": [self.corpus_checksum, self.split_checksum],
            "encoder checksum": self.encoder_checksum,
            "version of the code": {stage: code_version(stage) for stage in STAGES},
        }

    def _census(self) -> tuple[int, int]:
        """The number of training documents, and the most tokens in any document.

        Subset sizes follow from the first, so the corpus is read before the jobs are listed:
        a dry run then shows them all. The answer is kept for as long as the corpus stays.
        """
        cache = STATE / f"{self._corpus_state}.json"
        if not cache.exists():
            config = self.config
            parts = split_passages(
                read_marked(self.sources), config.split, config.corpus.passage_words
            )
            longest = max(len(document.tokens) for part in parts.values() for document in part)
            with atomic(cache) as temporary:
                temporary.write_text(json.dumps([len(parts["train"]), longest]))
        train_docs, longest = json.loads(cache.read_text())
        return train_docs, longest

    def corpus(self, split: str, version: str) -> str:
        return f"{self.root}/sets/{split}/{version}.parquet"

    def summary(self, experiment: str) -> str:
        return f"{self.root}/tables/{experiment}.parquet"

    def all_test_sets(self) -> list[str]:
        versions = ["regular", "baseline", "unseen", *self.config.set_names]
        return [self.corpus("test", version) for version in versions]

    def test_sets(self, name: str) -> list[str]:
        return [self.corpus(*evaluation) for evaluation in self.plan.evaluations(name)]

    def training_inputs(self, name: str) -> dict[str, str]:
        model = self.plan.models[name]
        inputs = {
            "corpus": self.corpus("train", model.version),
            "dev": self.corpus("dev", model.version),
        }
        if model.is_subset:
            subset = f"{model.pronouns}-{model.train_docs}docs-part{model.partition}"
            inputs["corpus"] = f"{self.root}/subsets/{subset}.parquet"
        if parent := self.plan.parent(model):
            inputs["parent"] = f"{self.root}/models/{parent.name}"
        return inputs

    def training_settings(self, name: str) -> dict[str, Any]:
        """All that this model depends on, and no more: a change here trains it again."""
        model = self.plan.models[name]
        continual = {"continual_epochs", "continual_rate_factor"}
        unused = {"epochs"} if model.mode == "continual" else continual
        return {
            "model": self.config.model,
            "training": self.config.training.model_dump(exclude=unused),
            "seed": model.seed,
            "version": model.version,
            "checkpoints": self.root / "checkpoints" / name,
        }

    def rewriting(self, version: str) -> dict[str, Any]:
        """The settings that this version of the corpus depends on."""
        given = self.config.rewriting
        own_sets = {
            name: forms for name, forms in given.pronoun_sets.items() if name in version.split("+")
        }
        settings = {"repair_agreement": given.repair_agreement, "pronoun_sets": own_sets}
        if version == "unseen":
            settings |= given.model_dump(include={"unseen_draw", "seed"})
        return {"version": version, "settings": settings}

    def memory_mb(self, architecture: str) -> int:
        config = self.config
        return config.resources.memory_mb or job_memory_mb(
            Path(architecture), config.model, config.training, self._longest
        )

    def experiments_for(self, targets: Collection[str]) -> list[str]:
        """The experiments that these Snakemake targets name; none for a model or a test set."""
        paths = map(Path, targets)
        named = {path.stem for path in paths if path.parent.name in ("", "tables")}
        by_default = self.config.run if "all" in named or not targets else ()
        return [each for each in EXPERIMENTS if each in named or each in by_default]

    def stamp(self, name: str) -> str:
        """Changes with anything that could make this model's scores out of date."""
        return fingerprint(
            self._corpus_state,
            self.config.model_dump(include={"rewriting", "encoder", "encoder_revision"}),
            self.encoder_checksum,
            self.config.training.epochs,
            self.training_settings(name),
            self.plan.models[name],
            self.plan.evaluations(name),
            [code_version(stage) for stage in STAGES if stage not in ("statistics", "report")],
        )

    def tabled_models(self, experiments: Collection[str]) -> list[str]:
        """Those experiments' models, and any other whose scores are there and up to date.

        So one experiment neither drops the others from the long table, nor trains them.
        """
        wanted = set(self.plan.models_of(experiments or self.config.run))
        stamps = {name: self.root / "scores" / name / "stamp" for name in self.plan.models}
        return [
            name
            for name, path in stamps.items()
            if name in wanted or (path.exists() and path.read_text() == self.stamp(name))
        ]

    def summaries(self, experiments: Collection[str]) -> list[str]:
        """The summaries of all experiments that the long table will then hold in full."""
        tabled = set(self.tabled_models(experiments))
        return [self.summary(e) for e in EXPERIMENTS if tabled.issuperset(self.plan.models_of([e]))]

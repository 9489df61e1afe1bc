"""A study as the Snakefile sees it: its config, its plan, and the files that each job reads."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from diens.files import atomic, checksum, fingerprint
from diens.model.source import EncoderSource
from diens.rewrite.pronoun_sets import pronoun_set
from diens.study.code_version import STAGES, code_version
from diens.study.config import NATURAL, SWEEP, Config
from diens.study.plan import Plan
from diens.study.preparation import (
    corpus_names,
    natural_files,
    read_marked,
    source_files,
    split_passages,
)
from diens.study.provenance import STATE, check_provenance, record_provenance
from diens.study.sizes import Architecture
from diens.study.sweeps import CONTINUAL_ONLY, encoder_label
from diens.study.versions import DRAWN

WITH_SINGLETONS = "_singletons"  # ends the folder of training sets that keep them


class Study:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.root = Path("results") / config.name
        self.sources = source_files(config.corpus, self.root, config.language)
        self.natural = natural_files(config, self.root)
        self.natural_checksums = {name: checksum([file]) for name, file in self.natural.items()}
        self.corpus_checksum = checksum(self.sources)
        self.split_checksum = checksum([config.split.file]) if config.split.file else None
        self._corpus_state = fingerprint(
            self.corpus_checksum,
            self.split_checksum,
            config.corpus.passage_words,
            config.split,
            config.language,
            code_version("import"),
            code_version("split"),
        )
        train_docs, self._longest = self._census()
        self.plan = Plan(config, train_docs)
        self._compared = self.plan.compared()
        self._corpora = corpus_names(self.sources)
        self.encoder_checksums = {
            name: EncoderSource.find(name).revision
            for name in self.plan.encoders.values()
            if Path(name).is_dir()
        }
        check_provenance(self.root / "provenance.json", self._provenance())

    def record(self) -> None:
        record_provenance(self.root / "provenance.json", self._provenance())

    def _provenance(self) -> dict[str, Any]:
        return self.config.model_dump(mode="json", exclude={"name", "run", "resources"}) | {
            "corpus checksum": [
                self.corpus_checksum,
                self.split_checksum,
                *self.natural_checksums.values(),
            ],
            "encoder checksum": self.encoder_checksums,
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
                read_marked(self.sources, config.language),
                config.split,
                config.corpus.passage_words,
            )
            longest = max(len(document.tokens) for part in parts.values() for document in part)
            with atomic(cache) as temporary:
                temporary.write_text(json.dumps([len(parts["train"]), longest]))
        train_docs, longest = json.loads(cache.read_text())
        return train_docs, longest

    def corpus(self, split: str, version: str) -> str:
        return f"{self.root}/sets/{split}/{version}.parquet"

    def source(self, split: str) -> str:
        """What a split's versions are made from."""
        if split.endswith(WITH_SINGLETONS):
            return f"{self.root}/corpus/{split.removesuffix(WITH_SINGLETONS)}.parquet"
        return self.corpus(split, "regular")

    def summary(self, experiment: str) -> str:
        return f"{self.root}/tables/{experiment}.parquet"

    def all_test_sets(self) -> list[str]:
        versions = ["regular", "baseline", "unseen", *self.config.set_names]
        return [self.corpus("test", version) for version in versions]

    def test_sets(self, name: str) -> list[str]:
        """Those of the behaviour suite too, so that a model is loaded once."""
        evaluations = self.plan.evaluations(name) + self._suite(name)
        return [self.corpus(*evaluation) for evaluation in evaluations]

    def _suite(self, name: str) -> list[tuple[str, str]]:
        """What it predicts besides the corpus: the behaviour suite, or GICoref and MAP."""
        if name not in self._compared:
            return []
        sets = [*self.config.experiments.evaluation.sets, "unseen"]
        suite = [("behaviour", each) for each in sets if self.config.behaviour.cases]
        return suite + [(NATURAL, each) for each in self.natural]

    def trained_forms(self, name: str) -> list[str] | None:
        """The forms of the sets that CDA put into its training text; None if that is unknown."""
        model, config = self.plan.models[name], self.config
        if model.method == "external":
            return None
        names = model.pronouns.split("+") if model.method == "cda" else []
        specs = [config.rewriting.pronoun_sets.get(each, each) for each in names]
        return [form.lower() for spec in specs for form in pronoun_set(spec, config.language).forms]

    def suite_settings(self, version: str) -> dict[str, Any]:
        forms = self.config.rewriting.pronoun_sets.get(version, version)
        return {"pronouns": forms, **self.config.behaviour.model_dump()}

    def report_settings(self, experiments: Collection[str]) -> dict[str, Any]:
        tabled = self.tabled_models(experiments)
        own_sets = self.config.rewriting.pronoun_sets
        return {
            "models": [self.plan.models[n].columns() for n in self._compared if n in tabled],
            "neopronouns": {
                name: own_sets.get(name, name) for name in self.config.experiments.neopronouns.sets
            },
            "sources": [str(file) for file in self.sources],
            "settings": self._provenance(),
        }

    def report_inputs(self, experiments: Collection[str]) -> dict[str, list[str]]:
        summaries = self.summaries(experiments)
        compared = set(self._compared) & set(self.tabled_models(experiments)) - {"trivial"}
        sets = ["regular", *self.config.experiments.evaluation.sets, "unseen"] if compared else []
        encoder = f"{self.root}/encoders/{encoder_label(self.config.encoder)}/source.json"
        return {
            "summaries": summaries,
            "natural": [
                self.summary(name)
                for name in self.natural
                if self.summary("debiasing") in summaries
            ],
            "test_sets": [self.corpus("test", version) for version in sets],
            "encoder": [encoder] if self.summary("neopronouns") in summaries else [],
        }

    def keeps(self, name: str) -> bool:
        """Whether a model is stored, or only its predictions."""
        return self.config.resources.keep_subset_models or not self.plan.models[name].is_subset

    def config_of(self, name: str) -> Config:
        return self.config.with_changes(self.plan.models[name].changes)

    def encoder_folder(self, name: str) -> str:
        return f"{self.root}/encoders/{encoder_label(self.plan.models[name].encoder)}"

    def predictions(self, name: str, split: str, test_set: str) -> str:
        """The file that holds these: the study's own, or one for a set outside its plan."""
        if (split, test_set) in self.plan.evaluations(name):
            return f"{self.root}/predictions/{name}.parquet"
        return f"{self.root}/predictions/{name}/{split}/{test_set}.parquet"

    def training_inputs(self, name: str) -> dict[str, str]:
        model = self.plan.models[name]
        kept = WITH_SINGLETONS if self.config_of(name).training.singletons else ""
        # The any-pronoun method rewrites while it trains.
        as_it_is = model.version in ("regular", "any")
        split = f"train{kept}"
        inputs = {
            "corpus": self.source(split) if as_it_is else self.corpus(split, model.version),
            "dev": self.corpus("dev", model.version),
            "encoder": f"{self.encoder_folder(name)}/source.json",
            "needs_architecture": f"{self.encoder_folder(name)}/config.json",
        }
        if model.is_subset:
            subset = f"{model.pronouns}-{model.train_docs}docs-part{model.partition}"
            inputs["corpus"] = f"{self.root}/subsets{kept}/{subset}.parquet"
        if parent := self.plan.parent(model):
            inputs["parent"] = f"{self.root}/models/{parent.name}"
        return inputs

    def training_settings(self, name: str) -> dict[str, Any]:
        """All that this model depends on, and no more: a change here trains it again."""
        model, config = self.plan.models[name], self.config_of(name)
        unused = {"epochs"} if model.mode == "continual" else CONTINUAL_ONLY
        method = {
            "any_pronoun": config.any_pronoun,
            "repair_agreement": config.rewriting.repair_agreement,
        }
        return (method if model.method == "any" else {}) | {
            "model": config.model,
            "training": config.training.model_dump(exclude=unused),
            "seed": model.seed,
            "corpora": self._corpora,
            "version": model.version,
            "language": config.language,
            "checkpoints": self.root / "checkpoints" / name,
            "subword_store": self.root / "subwords",
        }

    def training_code(self, name: str) -> str:
        return code_version("train_any" if self.plan.models[name].method == "any" else "train")

    def prediction_settings(self) -> dict[str, Any]:
        return {"int8": self.config.prediction.int8, "subword_store": self.root / "subwords"}

    def rewriting(self, version: str, split: str) -> dict[str, Any]:
        """The settings that this version of the corpus depends on."""
        given = self.config.rewriting
        own_sets = {
            name: forms for name, forms in given.pronoun_sets.items() if name in version.split("+")
        }
        settings = {
            # Beside its own name, a person with another's pronoun would be no fair test.
            "train_with_names": given.train_with_names and split != "test",
            "repair_agreement": given.repair_agreement,
            "pronoun_sets": own_sets,
        }
        if version in DRAWN:
            settings |= given.model_dump(include={"unseen_draw", "seed"})
        return {"version": version, "settings": settings, "language": self.config.language}

    def memory_mb(self, name: str, *, training: bool) -> int:
        """Call once the model's encoder has been fetched."""
        config = self.config_of(name)
        encoder = Architecture.read(Path(self.encoder_folder(name)) / "config.json")
        estimate = encoder.training_mb if training else encoder.prediction_mb
        return config.resources.memory_mb or estimate(config.model, config.training, self._longest)

    def experiments_for(self, targets: Collection[str]) -> list[str]:
        """The experiments that these Snakemake targets name; none for a model or a test set."""
        paths = map(Path, targets)
        named = {path.stem for path in paths if path.parent.name in ("", "tables")}
        if "all" in named or not targets:
            named |= set(self.config.run)
        if "behaviour" in named:
            named.add("debiasing")  # its models are the suite's
        if "sweeps" in named:
            named |= {SWEEP + name for name in self.config.sweeps}
        return [each for each in self.config.experiment_names if each in named]

    def stamp(self, name: str) -> str:
        """Changes with anything that could make this model's scores out of date."""
        model = self.plan.models[name]
        parent = self.plan.parent(model)
        return fingerprint(
            self._corpus_state,
            self.config.model_dump(include={"rewriting", "prediction"}),
            self.config.revision_of(model.encoder),
            self.encoder_checksums.get(model.encoder),
            self.training_settings(parent.name) if parent else None,
            self.training_settings(name) if name in self.plan.trained else None,
            model,
            self.plan.evaluations(name),
            self._suite(name)
            and (self._suite(name), self.config.behaviour, self.natural_checksums),
            self.config.systems.get(model.system),
            [code_version(stage) for stage in STAGES if stage not in ("statistics", "report")],
        )

    def finished_models(self) -> list[str]:
        """Those whose scores are there and up to date."""
        stamps = {name: self.root / "scores" / name / "stamp" for name in self.plan.models}
        return [
            name
            for name, path in stamps.items()
            if path.exists() and path.read_text() == self.stamp(name)
        ]

    def wanted_models(self, experiments: Collection[str]) -> list[str]:
        return self.plan.models_of(experiments or self.config.run)

    def tabled_models(self, experiments: Collection[str]) -> list[str]:
        """Those experiments' models, and any other that is finished.

        So one experiment neither drops the others from the long table, nor trains them.
        """
        tabled = {*self.wanted_models(experiments), *self.finished_models()}
        return [name for name in self.plan.models if name in tabled]

    def summaries(self, experiments: Collection[str]) -> list[str]:
        """The summaries of all experiments that the long table will then hold in full."""
        tabled = set(self.tabled_models(experiments))
        return [
            self.summary(experiment)
            for experiment in self.config.experiment_names
            if tabled.issuperset(self.plan.models_of([experiment]))
        ]

    def cells(self, experiment: str) -> list[tuple[str, str, str]]:
        return [(c.model.name, c.split, c.test_set) for c in self.plan.cells[experiment]]

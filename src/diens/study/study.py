"""A study as the Snakefile sees it: which targets need which models, and the jobs that tabulate."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from pathlib import Path

from diens.corpus.split import SPLITS
from diens.evaluation.baselines import BASELINES
from diens.evaluation.english import NATURAL
from diens.study.config import OUTSIDE, SWEEP, Config
from diens.study.jobs import Job
from diens.study.layout import MODELS, Layout
from diens.study.provenance import FILE, read_record, stamp_of
from diens.study.sweeps import encoder_label


class Study(Layout):
    def __init__(self, config: Config, targets: Callable[[], Collection[str]] = tuple) -> None:
        """Snakemake knows its `targets` only once the Snakefile is read, so they are asked late."""
        super().__init__(config)
        self._targets = targets

    def check_results(self) -> None:
        splits = {*SPLITS, *self.further}
        by_name = [  # these may lie outside the plan
            *(
                self.version(path.parent.name, path.stem)
                for path in self._found("sets/*/*")
                if path.parent.name in splits
            ),
            *(
                self.evaluation(path.parts[-3], path.parent.name, path.stem)
                for path in self._found("evaluations/*/*/*")
                if path.parts[-3] in self.plan.named and "." not in path.stem
                if path.parent.name in splits
            ),
        ]
        self.check([self._tables(self.plan.models), self.statistics(), *by_name])

    def _found(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(f"{pattern}.parquet"))

    @cached_property
    def experiments(self) -> list[str]:
        """Those that the targets name; none for a model or a test set."""
        targets = self._targets()
        named = {path.stem for path in map(Path, targets) if path.parent.name in ("", "tables")}
        if "all" in named or not targets:
            named |= set(self.config.run)
        if "behaviour" in named:
            named.add("debiasing")  # its models are the suite's
        if "sweeps" in named:
            named |= {SWEEP + name for name in self.config.sweeps}
        return [each for each in self.config.experiment_names if each in named]

    @cached_property
    def wanted(self) -> list[str]:
        return self.plan.models_of(self.experiments or self.config.run)

    @cached_property
    def finished(self) -> list[str]:
        """The models whose scores are there, and record the settings and code in force."""
        jobs = {model: self.scores(model) for model in self.plan.models}
        return [
            m for m, job in jobs.items() if stamp_of(read_record(Path(job.output))) == job.stamp
        ]

    @cached_property
    def tabled(self) -> list[str]:
        """So one experiment neither drops the others from the long table, nor trains them."""
        return [model for model in self.plan.models if model in {*self.wanted, *self.finished}]

    def cells(self, experiment: str) -> list[tuple[str, str, str]]:
        return [(c.model.name, c.split, c.test_set) for c in self.plan.cells[experiment]]

    def all_test_sets(self) -> list[str]:
        versions = ["regular", "baseline", *self.config.pack.unseen, *self.config.set_names]
        versions += self.config.switched()
        return [self.version("test", version).output for version in versions]

    @property
    def tried(self) -> str:
        """The first undebiased model, on which `diens doctor` tries training."""
        return next(iter(self.plan.trained))

    def tried_sets(self) -> dict[str, Job]:
        fold = self.plan.trained[self.tried].fold
        return {split: self.of_fold(fold, split) for split in (*SPLITS, *self.further)}

    def trial(self, model: str) -> Job:
        real = self.model(model)
        return self.job(
            f"trial-{model}.json",
            f"{MODELS}.try_training",
            inputs=real.inputs,
            settings={key: value for key, value in real.settings.items() if key != "trainer"},
            places={"languages": real.places["languages"]},
        )

    def statistics(self) -> Job:
        path, inputs = "tables/statistics.parquet", {"corpus": self.imported()}
        return self.job(path, "corpus_statistics.py", inputs=inputs, places=self.language)

    def description(self, model: str) -> Job:
        places = {"card": self.root / "cards" / f"{model}.json"}
        places |= {"languages": self.model(model).places["languages"]}
        inputs = {"scores": self.scores(model)}
        return self.job(f"cards/{model}.md", "describe.py", inputs=inputs, places=places)

    @cache
    def tables(self) -> Job:
        return self._tables(self.tabled)

    @property
    def claimed_sets(self) -> dict[str, tuple[str, ...]]:
        own = self.config.experiments
        return {"neutral": own.debiasing.cda_sets, "neopronouns": own.neopronouns.sets}

    def _tables(self, models: Collection[str]) -> Job:
        return self.job(
            FILE,
            "aggregate.py",
            name="tables",
            inputs={"models": [self.scores(model) for model in models]},
            settings=self.claimed_sets,
            facts=self.config.model_dump(exclude={"name", "run", "resources"}),
            places={"folder": self.root / "tables", **self.language},
        )

    def summary(self, experiment: str) -> Job:
        return self.job(
            f"tables/{experiment}.parquet",
            "summarise.py",
            inputs={"provenance": self.tables()},
            settings={"cells": self.cells(experiment)},
            places=self.language,
        )

    def natural_tables(self) -> Job:
        def forms(model: str) -> list[str] | None:
            """Those that CDA put into its training text; None if that is unknown."""
            spec = self.plan.models[model]
            names = spec.pronouns.split("+") if spec.method == "cda" else []
            own = [form.lower() for name in names for form in self.config.forms_of(name).forms]
            return None if spec.system else own

        models = [model for model in self.compared if model in self.tabled]
        return self.job(
            "tables/gicoref.parquet",
            "natural_tables.py",
            inputs={
                "key": self.version(NATURAL, "gicoref"),
                "predictions": [self.predictions(model) for model in models],
            },
            settings={"trained_forms": {model: forms(model) for model in models}},
            places={"items": self.natural["map"]},
        )

    def report(self) -> Job:
        config, tabled = self.config, set(self.tabled)
        whole = [e for e in config.experiment_names if tabled.issuperset(self.plan.models_of([e]))]
        compared = [model for model in self.compared if model in tabled]
        sets = config.compared_sets
        inputs: dict[str, Job | list[Job]] = {
            "provenance": self.tables(),
            "summaries": list(map(self.summary, whole)),
            "test_sets": [self.version("test", s) for s in sets if set(compared) - set(BASELINES)],
        }
        if self.natural and {"debiasing", OUTSIDE} & set(whole):
            inputs["natural"] = self.natural_tables()
        if "neopronouns" in whole:
            inputs["encoder"] = self.encoder(encoder_label(config.encoder))
        new = config.experiments.neopronouns.sets
        return self.job(
            "report.html",
            "report.py",
            inputs=inputs,
            settings={
                "models": [self.plan.models[model].columns() for model in compared],
                "neopronouns": {name: config.forms_of(name).forms[:3] for name in new},
            },
            places={"sources": self.sources, **self.language},
        )

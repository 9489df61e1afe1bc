"""A study's jobs, from its corpus to each model's scores. Methods take a rule's wildcards."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from diens.core.files import checksum, write_text
from diens.corpus.labelled import is_labelled_text
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import read_marked
from diens.corpus.split import SPLITS, divide, files_by_split, fold_split
from diens.evaluation import FURTHER, behaviour
from diens.evaluation.baselines import BASELINES
from diens.evaluation.english import NATURAL
from diens.model.card import WEIGHTS
from diens.model.hub import model_folder
from diens.rewrite.versions import ONE
from diens.study.config import Config, SplitSettings
from diens.study.jobs import Job, Jobs
from diens.study.plan import Plan
from diens.study.provenance import STATE
from diens.study.sizes import Architecture
from diens.study.sources import (
    corpus_names,
    further_test_files,
    mixed_files,
    mixed_language,
    natural_files,
    source_files,
    split_passages,
)
from diens.study.sweeps import CONTINUAL_ONLY, encoder_label
from diens.training import trainer_for

CORPORA, MODELS, SYSTEMS = (
    f"diens.study.steps.{name}" for name in ("corpora", "models", "systems")
)


class Layout(Jobs):
    def __init__(self, config: Config) -> None:
        super().__init__(config.name, (config.pack,))
        self.config = config
        self.frozen_store = self.root / "frozen"
        self.sources = source_files(config.corpus, self.root, config.pack)
        self._published = files_by_split(self.sources) if config.split == SplitSettings() else {}
        self.natural = natural_files(config, self.root)
        self.mixed = mixed_files(config, self.root)
        mixed = (file for own in self.mixed.values() for files in own.values() for file in files)
        further = further_test_files(config, self.root, [*self.sources, *mixed])
        self.further = {FURTHER + name: files for name, files in further.items()}  # by split
        self.language = {"language": config.pack.source}
        self._corpora = corpus_names(self.sources, config.pack)
        train_docs, self._longest = self._census()
        self.plan = Plan(config, train_docs)
        self.compared = self.plan.compared()

    def _census(self) -> tuple[int, int]:
        """The number of training documents, and the most tokens in any document.

        Subset sizes follow from the first, so the corpus is read before the jobs are listed:
        a dry run then shows them all. The answer is kept for as long as the corpus stays.
        Of several folds, the one with the fewest counts.
        """
        kept, config = STATE / f"{self.split().stamp}.json", self.config
        if not kept.exists():
            documents, _ = read_marked(self.sources, config.pack)
            if folds := config.split.folds:
                passages, seed = cut_passages(documents, *self._cutting.values()), config.split.seed
                rounds = (
                    divide(passages, fold_split(passages, folds, n, seed)) for n in range(folds)
                )
                parts = min(rounds, key=lambda own: len(own["train"]))
            else:
                parts = split_passages(documents, config.split, self._published, **self._cutting)
            longest = max(len(document.tokens) for part in parts.values() for document in part)
            write_text(json.dumps([len(parts["train"]), longest]), kept)
        train_docs, longest = json.loads(kept.read_text())
        return train_docs, longest

    @cache
    def imported(self) -> Job:
        return self.job(
            "corpus/imported.parquet",
            f"{CORPORA}.import_corpus",
            # Rather than dates, which copying and moving get wrong.
            facts={"language": self.config.pack.code, "corpus checksum": checksum(self.sources)},
            places={"sources": self.sources, **self.language},
        )

    @cache
    def split(self, split: str = "train") -> Job:
        given = self.config.split
        path, inputs = f"corpus/{split}.parquet", {"corpus": self.imported()}
        if given.folds:
            step, facts = f"{CORPORA}.cut", {"split": given}
            return self.job(path, step, "split", inputs=inputs, settings=self._cutting, facts=facts)
        return self.job(
            path,
            f"{CORPORA}.divide",
            name="split",
            inputs=inputs,
            settings={"split": given, **self._cutting},
            facts={"split checksum": given.file and checksum([given.file])}
            | {f"{name} checksum": checksum(own) for name, own in self._published.items()},
            places={"published": self._published},
        )

    @cache
    def version(self, split: str, version: str = "regular") -> Job:
        """A test set or a training set."""
        path, config = f"sets/{split}/{version}.parquet", self.config
        if split == NATURAL:
            file = self.natural[version]
            facts, step = {"corpus checksum": checksum([file])}, f"{CORPORA}.import_natural"
            return self.job(path, step, facts=facts, places={"source": file})
        if split == behaviour.SPLIT:
            forms = config.rewriting.pronoun_sets.get(version, version)
            settings = {"pronouns": forms, **config.behaviour.model_dump()}
            return self.job(path, f"{CORPORA}.write_suite", settings=settings, places=self.language)
        if version.startswith(ONE):
            return self._switched(path, split, version.removeprefix(ONE))
        if version != "regular":
            return self._rewritten(path, split, version)
        if split in self.further:
            return self._further(path, split)
        return self.job(path, f"{CORPORA}.remove_singletons", inputs={"source": self.split(split)})

    @cache
    def of_fold(self, fold: int | str | None, split: str, version: str = "regular") -> Job:
        """A fold's share of a set; without a fold, all of it."""
        if fold is None:
            return self.version(split, version)
        given = self.config.split.model_dump(include={"folds", "seed"})
        return self.job(
            f"folds/{fold}/{split}/{version}.parquet",
            f"{CORPORA}.take_fold",
            inputs={"source": self.version(split, version)},
            settings=given | {"fold": int(fold), "split": split if split in SPLITS else "test"},
        )

    @cache
    def subset(
        self, version: str, documents: int, partition: int, fold: int | str | None = None
    ) -> Job:
        path = f"subsets/{version}-{documents}docs-part{partition}.parquet"
        path = path if fold is None else f"folds/{fold}/{path}"
        subset = [int(documents), int(partition)]
        return self._rewritten(path, "train", version, fold, subset=subset)

    def _further(self, path: str, split: str) -> Job:
        name, files = split.removeprefix(FURTHER), self.further[split]
        settings = {"name": name, "source": self.config.test_corpora[name].source, "split": "test"}
        return self.job(
            path,
            f"{CORPORA}.import_mixed",
            settings={**settings, "renamings": 0, "entities": [], **self._cutting},
            facts={"language": self.config.pack.code, "corpus checksum": checksum(files)},
            places={"sources": files, **self.language},
        )

    def _switched(self, path: str, split: str, name: str) -> Job:
        given = self.config.version_settings(name, split)["rewriting"]
        return self.job(
            path,
            f"{CORPORA}.switch",
            inputs={"source": self.version(split)},
            settings={"pronouns": given.pronoun_sets.get(name, name), "seed": given.seed},
            places=self.language,
        )

    @cache
    def mix(self, name: str, split: str) -> Job:
        given, language = self.config.mix[name], mixed_language(self.config, name)
        files = self.mixed[name][split]
        settings: dict[str, Any] = {"name": name, "source": given.source, "split": split}
        settings |= {
            "renamings": given.renamings if split == "train" else 0,
            "entities": list(given.entities),
            **self._cutting,
        }
        return self.job(
            f"mix/{name}/{split}.parquet",
            f"{CORPORA}.import_mixed",
            settings=settings,
            facts={"language": language.code, "corpus checksum": checksum(files)},
            places={"sources": files, "language": language.source},
            languages=(language,),
        )

    @cache
    def taught(self, name: str) -> Job:
        teacher = model_folder(str(self.config.mix[name].teacher))
        return self.job(
            f"taught/{name}.parquet",
            "diens.study.steps.teaching.teach",
            inputs={"source": self.mix(name, "train")},
            facts={"teacher checksum": checksum([teacher / WEIGHTS])},
            places={"teacher": teacher},
            languages=(mixed_language(self.config, name),),
        )

    def to_train_on(self, name: str) -> Job:
        return self.taught(name) if self.config.mix[name].teacher else self.mix(name, "train")

    def _names_of(self, mixed: str) -> tuple[str, ...]:
        return corpus_names(self.mixed[mixed]["train"], mixed_language(self.config, mixed))

    def _rewritten(
        self, path: str, split: str, version: str, fold: int | str | None = None, **more: Any
    ) -> Job:
        return self.job(
            path,
            f"{CORPORA}.rewrite",
            inputs={"source": self.of_fold(fold, split)},
            settings=self.config.version_settings(version, split) | more,
            places=self.language,
        )

    @cache
    def encoder(self, encoder: str) -> Job:
        name = self.plan.encoders[encoder]
        return self.pinned_encoder(f"encoders/{encoder}", name, self.config.revision_of(name))

    @cache
    def model(self, model: str) -> Job:
        spec, config = self.plan.named[model], self.config_of(model)
        if spec.is_subset:
            corpus = self.subset(spec.version, spec.train_docs, spec.partition, spec.fold)
        else:  # the any-pronoun method rewrites while it trains
            version = "regular" if spec.method == "any" else spec.version
            corpus = self.of_fold(spec.fold, "train", version)
        chooses = config.experiments.subsets.choose_epoch or not spec.is_subset
        own_dev = [self.of_fold(spec.fold, "dev", spec.version)] if chooses else []
        # A subset is there to show what so few documents give.
        mix = {name: config.mix[name] for name in self.mixed if not spec.is_subset}
        train, dev = ([n for n in mix if use in mix[n].use] for use in ("train", "dev"))
        packs = {p.code: p for p in (config.pack, *(mixed_language(config, n) for n in mix))}
        inputs: dict[str, Job | list[Job]] = {
            "corpus": [corpus, *map(self.to_train_on, train)],
            "dev": [*own_dev, *(self.mix(name, "dev") for name in dev)],
            "encoder": self.encoder(encoder_label(spec.encoder)),
        }
        if parent := self.plan.parent(spec):
            inputs["parent"] = self.model(parent.name)
        # All that this model depends on, and no more: a change here trains it again.
        settings = config.card_settings(spec.method, spec.seed) | {
            "training": config.training.model_dump(
                exclude={"epochs"} if parent else CONTINUAL_ONLY
            ),
            "trained_on": spec.version,
            "corpora": [*self._corpora, *(each for name in train for each in self._names_of(name))],
            "shares": {}
            if spec.is_subset
            else {"": config.corpus.share} | {n: mix[n].share for n in train},
            "trainer": trainer_for(spec.method),
        }
        places = {
            "checkpoints": self.root / "checkpoints" / model,
            **self._subwords,
            "languages": [pack.source for pack in packs.values()],
        }
        step, languages = f"{MODELS}.train", tuple(packs.values())
        return self.job(
            f"models/{model}",
            step,
            inputs=inputs,
            settings=settings,
            places=places,
            languages=languages,
        )

    @cache
    def predictions(self, model: str) -> Job:
        """On all its test sets, so that it is loaded once."""
        spec, path = self.plan.named[model], f"predictions/{model}.parquet"
        sets = {"test_sets": self.test_sets(model)}
        if model in BASELINES:
            return self.job(path, f"{SYSTEMS}.guess", inputs=sets, settings={"baseline": model})
        if spec.system:
            timeout = self.config.resources.system_timeout
            return self.job(
                path,
                f"{SYSTEMS}.predict",
                inputs=sets,
                settings={"system": self.config.systems[spec.system]},
                places={"kept": self.root / "systems" / model, "timeout": timeout, **self.language},
            )
        if model not in self.plan.trained:
            folds = list(map(self.predictions, self.plan.trained_for([model])))
            return self.job(path, f"{SYSTEMS}.pool", inputs={"folds": folds})
        if self.keeps(model):
            return self._predicting(path, model, sets["test_sets"])
        training = self.model(model)
        return self.job(
            path,
            f"{MODELS}.train_and_predict",
            inputs={**training.inputs, **sets},
            settings={**training.settings, **self.config.prediction.model_dump()},
            places={**training.places, "frozen_store": self.frozen_store},
        )

    def predictions_on(self, model: str, split: str, version: str) -> Job:
        """The study's own, or else those for one set outside its plan."""
        test_set = self.of_fold(self.plan.named[model].fold, split, version)
        if test_set.output in (each.output for each in self.test_sets(model)):
            return self.predictions(model)
        path = f"predictions/{model}/{split}/{version}.parquet"
        return self._predicting(path, model, [test_set])

    def _predicting(self, path: str, model: str, test_sets: Sequence[Job]) -> Job:
        return self.job(
            path,
            f"{MODELS}.predict",
            inputs={"folder": self.model(model), "test_sets": test_sets},
            settings=self.config.prediction.model_dump(),
            places={**self._subwords, "frozen_store": self.frozen_store},
        )

    @cache
    def scores(self, model: str) -> Job:
        sets = [job for job in self.test_sets(model) if Path(job.output).parent.name != NATURAL]
        return self._scoring(f"scores/{model}/scores.parquet", model, self.predictions(model), sets)

    def evaluation(self, model: str, split: str, version: str) -> Job:
        path = f"evaluations/{model}/{split}/{version}.parquet"
        sets = [self.of_fold(self.plan.named[model].fold, split, version)]
        return self._scoring(path, model, self.predictions_on(model, split, version), sets)

    def _scoring(self, path: str, model: str, predictions: Job, test_sets: Sequence[Job]) -> Job:
        return self.job(
            path,
            "score.py",
            inputs={"predictions": predictions, "test_sets": test_sets},
            settings={"model": self.plan.named[model].columns(), "people_only": self._people_only},
            places=self.language,
        )

    @cached_property
    def _people_only(self) -> list[str]:
        return [split for split, own in self.further.items() if all(map(is_labelled_text, own))]

    def test_sets(self, model: str) -> list[Job]:
        """The models that are compared also get the further corpora, the suite, GICoref and MAP."""
        sets, config = self.plan.evaluations(model), self.config
        if self.plan.whole(model) in self.compared:
            for split in self.further:
                own = config.test_corpora[split.removeprefix(FURTHER)].sets or config.compared_sets
                sets += [(split, name) for name in own]
            names = (
                [*config.experiments.evaluation.sets, "unseen"] if config.behaviour.cases else []
            )
            sets += [(behaviour.SPLIT, name) for name in names]
            sets += [(NATURAL, name) for name in self.natural]
        return [self.of_fold(self.plan.named[model].fold, *each) for each in sets]

    @property
    def _cutting(self) -> dict[str, Any]:
        return self.config.corpus.model_dump(include={"passage_words", "word_limit"})

    @property
    def _subwords(self) -> dict[str, Path]:
        return {"subword_store": self.root / "subwords"}

    def keeps(self, model: str) -> bool:
        """Whether a model is stored, or only its predictions."""
        return self.config.resources.keep_subset_models or not self.plan.named[model].is_subset

    def config_of(self, model: str) -> Config:
        spec, epochs = self.plan.named[model], self.config.experiments.subsets.epochs
        own = (("training.continual_epochs", epochs),) if spec.is_subset and epochs else ()
        return self.config.with_changes(spec.changes + own)

    def architecture(self, model: str) -> str:
        return f"{self.root}/encoders/{encoder_label(self.plan.named[model].encoder)}/config.json"

    def memory_mb(self, model: str, *, training: bool) -> int:
        """Call once the model's encoder has been fetched."""
        config, encoder = self.config_of(model), Architecture.read(Path(self.architecture(model)))
        estimate = encoder.training_mb if training else encoder.prediction_mb
        return config.resources.memory_mb or estimate(config.model, config.training, self._longest)

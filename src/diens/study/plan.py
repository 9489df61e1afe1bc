"""Which models a study trains, and on which test sets each is scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from diens.corpus.subsets import subset_size
from diens.errors import InputError
from diens.evaluation.baselines import BASELINES
from diens.study.config import SWEEP, Config, LowResource
from diens.study.sweeps import Changes, Sweep, encoder_label, labels


@dataclass(frozen=True)
class ModelSpec:
    """A model, by the columns that describe it in the result tables."""

    method: str
    mode: str = "scratch"
    pronouns: str = ""
    fraction: float = 1.0
    train_docs: int = 0
    partition: int = 0
    seed: int = 0
    encoder: str = ""
    is_subset: bool = field(default=False, repr=False)
    changes: Changes = ()  # where a sweep departs from the config
    system: str = ""  # the name of an outside one
    fold: int | None = None  # in cross-validation; without one, it stands for all folds' models

    @property
    def name(self) -> str:
        if self.method in BASELINES:
            return self.method
        if self.method == "external":
            return f"external-{self.system}"
        parts = [self.method]
        if self.method != "none":
            parts.append(self.mode)
        if self.method == "cda":
            parts.append(self.pronouns)
        if self.is_subset:
            parts.append(f"{self.train_docs}docs-part{self.partition}")
        parts += [f"{key}.{value}" for key, value in labels(self.changes)]
        parts += [] if self.fold is None else [f"fold{self.fold}"]
        return "-".join([*parts, f"seed{self.seed}"])

    @property
    def version(self) -> str:
        """The version of the corpus that it is trained on, and that picks its best epoch."""
        return self.pronouns or "regular"

    def columns(self) -> dict[str, str | float]:
        rest = ("pronouns", "fraction", "train_docs", "partition", "seed")
        first = {
            "model": self.name,
            "encoder": self.encoder,
            "method": self.method,
            "mode": self.mode,
        }
        variant = self.system or ",".join(f"{key}={value}" for key, value in labels(self.changes))
        return first | {"variant": variant} | {name: getattr(self, name) for name in rest}


class Cell(NamedTuple):
    model: ModelSpec
    split: str
    test_set: str


class Plan:
    """Models are named by what they are, so experiments that need the same one share it."""

    def __init__(self, config: Config, train_docs: int) -> None:
        self._config = config
        self._train_docs = train_docs
        self.systems = [ModelSpec("external", fraction=0.0, system=n) for n in config.systems]
        self.cells: dict[str, list[Cell]] = {}
        for experiment in config.experiment_names:
            if experiment.startswith(SWEEP):
                cells = list(self._sweep(config.sweeps[experiment.removeprefix(SWEEP)]))
            else:
                cells = list(getattr(self, f"_{experiment}")())
            baselines = [ModelSpec(name, fraction=0.0) for name in BASELINES]
            cells += [cell._replace(model=each) for each in baselines for cell in cells]
            self.cells[experiment] = list(dict.fromkeys(cells))
        self.models: dict[str, ModelSpec] = {}
        self._evaluations: dict[str, set[tuple[str, str]]] = {}
        for model, split, test_set in (cell for cells in self.cells.values() for cell in cells):
            self.models[model.name] = model
            self._evaluations.setdefault(model.name, set()).add((split, test_set))
        self.trained = {
            each.name: each for model in self.models.values() for each in self.trainings(model)
        }
        self.named = self.models | self.trained
        swept = [name for sweep in config.sweeps.values() for name in sweep.encoder]
        self.encoders: dict[str, str] = {}  # by the label that names their files
        for name in (config.encoder, *swept):
            if (other := self.encoders.setdefault(encoder_label(name), name)) != name:
                raise InputError(f"the encoders '{other}' and '{name}' need names that end apart")

    def evaluations(self, model: str) -> list[tuple[str, str]]:
        """Its splits and test sets in all experiments, so that it predicts only once."""
        return sorted(self._evaluations[self.whole(model)])

    def trainings(self, model: ModelSpec) -> list[ModelSpec]:
        """The model itself, or one for each fold; none for a baseline or an outside system."""
        count = self._config.split.folds
        folds = range(count) if count else [None]
        return [replace(model, fold=fold) for fold in folds if model.encoder]

    def trained_for(self, models: Iterable[str]) -> list[str]:
        return [each.name for name in models for each in self.trainings(self.models[name])]

    def whole(self, model: str) -> str:
        """The name under which a fold's model is scored with the other folds'."""
        return replace(self.named[model], fold=None).name

    def compared(self) -> list[str]:
        """The models that a report compares in detail, and that take the behaviour suite."""
        return self.models_of(["debiasing"])

    def models_of(self, experiments: Iterable[str]) -> list[str]:
        names = (cell.model.name for experiment in experiments for cell in self.cells[experiment])
        return list(dict.fromkeys(names))

    def parent(self, model: ModelSpec) -> ModelSpec | None:
        """The model that a continual one starts from."""
        if model.mode != "continual":
            return None
        inherited = tuple(
            (key, value)
            for key, value in model.changes
            if key == "training.epochs" or not key.startswith(("training.", "any_pronoun."))
        )
        plain = self._undebiased(model.seed)
        return replace(plain, encoder=model.encoder, changes=inherited, fold=model.fold)

    def _sweep(self, sweep: Sweep) -> Iterator[Cell]:
        """On dev only, since a sweep is for choosing. A continual model's parent is shown too."""
        config = self._config
        pronouns = "" if sweep.method == "none" else config.version_for(sweep.method)
        plain = self._model(sweep.method, sweep.mode, pronouns, config.seeds[0])
        sets = ["regular", *(config.experiments.evaluation.sets if pronouns else ())]
        sets += ["invented"] if sweep.method == "any" else []
        if sweep.any_pronoun:  # an ablation stands beside the whole method
            yield from _cells(filter(None, [self.parent(plain), plain]), sets, split="dev")
        for combination in sweep.combinations():
            changes = tuple(each for each in combination if each[1] != attrgetter(each[0])(config))
            model = replace(plain, encoder=config.with_changes(changes).encoder, changes=changes)
            yield from _cells(filter(None, [self.parent(model), model]), sets, split="dev")

    def _evaluation(self) -> Iterator[Cell]:
        models = [self._undebiased(seed) for seed in self._config.seeds]
        yield from _cells(models, ["regular"], split="dev")
        sets = ["regular", "baseline", *self._config.experiments.evaluation.sets]
        yield from _cells([*models, *self.systems], sets + self._config.switched())

    def _debiasing(self) -> Iterator[Cell]:
        sets = ["regular", *self._config.experiments.evaluation.sets, *self._config.switched()]
        return _cells(self._full_models(), sets)

    def _unseen(self) -> Iterator[Cell]:
        models = list(self._full_models())
        switched = self._config.switched(["unseen"])
        yield from _cells(models, [self._config.pack.reference, "unseen", *switched])
        if self._config.experiments.unseen.detail:  # of the other methods, one seed
            models = [
                m
                for m in models
                if m.method in ("any", "external") or m.seed == self._config.seeds[0]
            ]
            yield from _cells(models, ["unseen_named", "mixed", "typos"])
            yield from _cells([model for model in models if model.encoder], ["declared"])
            sets = self._config.pack.names_of("neopronoun")
            yield from _cells([model for model in models if model.method == "any"], sets)

    def _systems(self) -> Iterator[Cell]:
        return _cells(self.systems, self._config.compared_sets)

    def _low_resource(self) -> Iterator[Cell]:
        experiments = self._config.experiments
        models = self._curve(experiments.low_resource, experiments.debiasing.cda_sets)
        return _cells(models, experiments.low_resource.sets or experiments.evaluation.sets)

    def _neopronouns(self) -> Iterator[Cell]:
        grid = self._config.experiments.neopronouns
        for name in grid.sets:
            yield from _cells(self._curve(grid, [name]), [name])

    def _full_models(self) -> Iterator[ModelSpec]:
        grid = self._config.experiments.debiasing
        for seed in self._config.seeds:
            yield self._undebiased(seed)
            for mode, method in product(grid.modes, grid.methods):
                model = self._model(method, mode, self._config.version_for(method), seed)
                if not {f"{method}-{mode}", f"{method}-{mode}-seed{seed}"} & set(grid.skip):
                    yield model
        yield from self.systems

    def _curve(self, grid: LowResource, sets: Sequence[str]) -> Iterator[ModelSpec]:
        """The first seed's undebiased model, and continual CDA from it at each size."""
        seed, total = self._config.seeds[0], self._train_docs
        yield self._undebiased(seed)
        if max(grid.counts, default=0) > total:
            raise InputError(f"counts asks for {max(grid.counts)} documents; train has {total}")
        sizes = [(subset_size(fraction, total, len(sets)), fraction) for fraction in grid.fractions]
        sizes += [(count, count / total) for count in grid.counts]
        # Fractions that come to one count are one model, which takes the most accurate of them.
        fractions = dict(sorted(sizes, key=lambda size: -abs(size[0] / total - size[1])))
        pronouns = "+".join(sets)
        for count, fraction in sorted(fractions.items()):
            if count == total:
                yield self._model("cda", "continual", pronouns, seed)
                continue
            for partition in range(grid.partitions):
                yield ModelSpec(
                    "cda", "continual", pronouns, fraction, count, partition, seed,
                    self._config.encoder, is_subset=True,
                )  # fmt: skip

    def _undebiased(self, seed: int) -> ModelSpec:
        return self._model("none", "scratch", "", seed)

    def _model(self, method: str, mode: str, pronouns: str, seed: int) -> ModelSpec:
        return ModelSpec(
            method, mode, pronouns, 1.0, self._train_docs, 0, seed, self._config.encoder
        )


def _cells(
    models: Iterable[ModelSpec], test_sets: Sequence[str], split: str = "test"
) -> Iterator[Cell]:
    return (Cell(model, split, test_set) for model in models for test_set in test_sets)

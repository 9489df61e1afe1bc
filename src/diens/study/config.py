"""The schema of a study's config, with every default. docs/reference/config.md explains it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    field_validator,
    model_validator,
)

from diens.errors import InputError
from diens.evaluation.baselines import BASELINES
from diens.evaluation.behaviour import CASES
from diens.lang import DEFAULT, Language, load_language
from diens.lang.pack import SETS
from diens.lang.pronoun_sets import PronounSet
from diens.rewrite.versions import AS_WRITTEN, ONE, VERSIONS, Version
from diens.settings import (
    DEFAULT_ENCODER,
    AnyPronounSettings,
    Label,
    ModelSettings,
    Name,
    Portion,
    RewritingSettings,
    Section,
    Seed,
    Text,
    TrainingSettings,
    UserPath,
    Word,
    WordHeadSettings,
)
from diens.study.sweeps import SECTIONS, Changes, Sweep

EXPERIMENTS = ("evaluation", "debiasing", "low_resource", "unseen", "neopronouns")
OUTSIDE = "systems"  # the experiment that trains nothing
SWEEP = "sweep_"  # starts a sweep's target, so that its name can never be a rule's
# A user's own pronoun set may not take these names.
SPECIAL_SETS = (*VERSIONS, "keep", "average")

_SKIPPED = r"^(cda|delex|any)-(scratch|continual)(-seed\d+)?$"


def _with_defaults(given: Any, defaults: Any) -> Any:
    if not isinstance(defaults, dict) or not isinstance(given, dict | None):
        return given
    own = given or {}
    return own | {
        key: _with_defaults(own[key], d) if key in own else d for key, d in defaults.items()
    }


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


def _from_percentage(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[\d._]+\s*%", value):
        return f"{value[:-1].strip()}e-2"  # parsed as one number, so without rounding twice
    return value


Item = TypeVar("Item")
Several = Annotated[
    tuple[Item, ...],
    BeforeValidator(_listed),
    AfterValidator(lambda items: tuple(dict.fromkeys(items))),
]
Share = Annotated[float, Field(gt=0, le=1), BeforeValidator(_from_percentage)]
Shares = Annotated[  # by epoch
    tuple[Annotated[Portion, BeforeValidator(_from_percentage)], ...],
    BeforeValidator(_listed),
    Field(min_length=1),
]


class CorpusSettings(Section):
    source: Annotated[Several[str], Field(min_length=1)] = ("sample",)
    folder: UserPath | None = None
    passage_words: PositiveInt | None = 700
    word_limit: PositiveInt | None = None
    share: Shares = (1,)


class MixSettings(Section):
    """A further corpus, which the models train on or choose their epoch by."""

    source: Text
    language: Text | None = None
    use: Annotated[Several[Literal["train", "dev"]], Field(min_length=1)] = ("train",)
    share: Shares = (1,)
    renamings: Annotated[int, Field(ge=0)] = 0
    entities: Several[Text] = ()
    teacher: Text | None = None
    optional: bool = False


class TestCorpusSettings(Section):
    """A further corpus, which the models are only tested on."""

    source: Text
    sets: Several[str] = ()
    optional: bool = False


class SplitSettings(Section):
    dev_share: Share = 0.15
    test_share: Share = 0.15
    seed: Seed = 0
    dev: Several[str] = ()
    test: Several[str] = ()
    file: UserPath | None = None
    folds: Annotated[int, Field(ge=3)] | None = None

    @model_validator(mode="after")
    def _one_way_to_split(self) -> Self:
        if self.dev_share + self.test_share >= 1:
            raise ValueError("dev_share and test_share leave nothing to train on")
        if self.file and (self.dev or self.test):
            raise ValueError("give either a file, or dev and test")
        if self.folds and (self.file or self.dev or self.test):
            raise ValueError("folds test on every document, so give no file, dev or test")
        if bool(self.dev) != bool(self.test):
            raise ValueError("name documents for both dev and test, or for neither")
        return self


class Evaluation(Section):
    sets: Several[str]
    switched: Several[str] = ()


class Debiasing(Section):
    methods: Several[Literal["cda", "delex", "any"]] = ("cda", "delex")
    modes: Several[Literal["scratch", "continual"]] = ("scratch", "continual")
    cda_sets: Annotated[Several[str], Field(min_length=1)] = ()
    skip: Several[Annotated[str, Field(pattern=_SKIPPED)]] = ()


class LowResource(Section):
    sets: Several[str] = ()
    fractions: Several[Share] = (1, 0.1, 0.05, 0.025, 0.0125)
    counts: Several[PositiveInt] = ()
    partitions: PositiveInt = 5


class Neopronouns(LowResource):
    sets: Annotated[Several[str], Field(min_length=1)] = ()
    fractions: Several[Share] = (1, 0.1, 0.025, 0.0125, 0.00625)


class Subsets(Section):
    """How the models of `low_resource` and `neopronouns` train on their few documents."""

    epochs: PositiveInt | None = None
    choose_epoch: bool = True


class Unseen(Section):
    detail: bool = False


class Experiments(Section):
    """The language's pack gives the default pronoun sets."""

    evaluation: Evaluation
    debiasing: Debiasing
    low_resource: LowResource = LowResource()
    unseen: Unseen = Unseen()
    neopronouns: Neopronouns
    subsets: Subsets = Subsets()


class NaturalSettings(Section):
    gicoref: Text = "sample"
    map: Text = "sample"


class PredictionSettings(Section):
    int8: bool = False


class BehaviourSettings(Section):
    cases: Annotated[int, Field(ge=0)] = CASES
    seed: Seed = 0


class SystemSettings(Section):
    command: str
    format: Literal["conll", "conllu", "jsonl", "text"] = "conll"
    version: Annotated[str, BeforeValidator(str)] = ""

    @model_validator(mode="after")
    def _names_its_files(self) -> Self:
        if "{input}" not in self.command or "{output}" not in self.command:
            raise ValueError("the command needs both {input} and {output}")
        return self


class Resources(Section):
    threads: PositiveInt = 4
    memory_mb: PositiveInt | None = None
    keep_subset_models: bool = False
    system_timeout: Annotated[int, Field(gt=0, lt=10**7)] = 3600


class Config(Section):
    name: Name
    language: Text = DEFAULT
    corpus: CorpusSettings = CorpusSettings()
    mix: dict[Word, MixSettings] = Field(default_factory=dict)
    test_corpora: dict[Word, TestCorpusSettings] = Field(default_factory=dict)
    split: SplitSettings = SplitSettings()
    rewriting: RewritingSettings = RewritingSettings()
    encoder: Text = DEFAULT_ENCODER
    encoder_revision: str | None = None
    model: ModelSettings = ModelSettings()
    training: TrainingSettings = TrainingSettings()
    any_pronoun: AnyPronounSettings = AnyPronounSettings()
    word_head: WordHeadSettings = WordHeadSettings()
    prediction: PredictionSettings = PredictionSettings()
    seeds: Annotated[Several[Seed], Field(min_length=1)] = (0,)
    run: Annotated[Several[str], Field(min_length=1)] = EXPERIMENTS
    experiments: Experiments
    sweeps: dict[Word, Sweep] = Field(default_factory=dict)
    behaviour: BehaviourSettings = BehaviourSettings()
    natural: NaturalSettings = NaturalSettings()
    systems: dict[Label, SystemSettings] = Field(default_factory=dict)
    resources: Resources = Resources()

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_the_language(cls, given: Any) -> Any:
        pack = load_language(str(given.get("language") or DEFAULT))
        neutral, new = pack.names_of("neutral"), pack.names_of("neopronoun")
        # What the pack has no set for is left out.
        needs = {"cda": neutral, "low_resource": neutral, "unseen": new, "neopronouns": new}
        lacking = {name for name, sets in needs.items() if not sets} | {"delex"} - pack.sets.keys()
        methods = [each for each in Debiasing().methods if each not in lacking]
        experiments = {
            "evaluation": {"sets": pack.names_of("gendered", "neutral"), "switched": neutral},
            "debiasing": {"methods": methods} | ({"cda_sets": neutral} if neutral else {}),
            "neopronouns": {"sets": pack.settings.studied_neopronouns or new} if new else {},
        }
        run = [each for each in cls.model_fields["run"].default if each not in lacking]
        # A study in another language must ask for the suite, as released configs do not expect it.
        suite = {} if pack.code == DEFAULT else {"behaviour": {"cases": 0}}
        return _with_defaults(given, {"experiments": experiments, "run": run, **suite})

    @field_validator("systems")
    @classmethod
    def _not_named_as_ours(cls, systems: dict[str, SystemSettings]) -> dict[str, SystemSettings]:
        if taken := {"undebiased", *BASELINES} & systems.keys():
            raise ValueError(f"the name '{min(taken)}' is taken")
        return systems

    @cached_property
    def pack(self) -> Language:
        return load_language(self.language)

    @property
    def experiment_names(self) -> tuple[str, ...]:
        """Those for which there are pronoun sets."""
        needs = {
            "low_resource": self.experiments.debiasing.cda_sets,
            "unseen": self.pack.unseen,
            "neopronouns": self.experiments.neopronouns.sets,
        }
        possible = (each for each in EXPERIMENTS if needs.get(each, True))
        outside = [OUTSIDE] if self.systems else []
        return (*possible, *outside, *(SWEEP + name for name in self.sweeps))

    def with_changes(self, changes: Changes) -> Self:
        given = dict(changes)
        update = {"encoder": given.get("encoder", self.encoder)}
        for name, section in SECTIONS.items():
            keys = (key for key in section.model_fields if f"{name}.{key}" in given)
            own = {key: given[f"{name}.{key}"] for key in keys}
            update[name] = getattr(self, name).model_copy(update=own)
        return self.model_copy(update=update)

    def revision_of(self, encoder: str) -> str | None:
        return self.encoder_revision if encoder == self.encoder else None

    @property
    def set_names(self) -> list[str]:
        """Every pronoun set that a test set can be made of."""
        bundled = [name for name in self.pack.sets if name not in SPECIAL_SETS]
        return bundled + list(self.rewriting.pronoun_sets)

    def switched(self, names: Sequence[str] | None = None) -> list[str]:
        """The test sets in which one person gets these sets, after their twin as written."""
        asked = self.experiments.evaluation.switched
        own = [ONE + name for name in (asked if names is None else names)]
        return [AS_WRITTEN, *own] if asked and own else []

    @property
    def compared_sets(self) -> list[str]:
        """Those on which every model of `debiasing` is tested."""
        sets = ["regular", *self.experiments.evaluation.sets, *self.pack.unseen, *self.switched()]
        return list(dict.fromkeys(sets + self.switched(self.pack.unseen)))

    def version_for(self, method: str) -> str:
        """The version of the corpus that a method trains on."""
        cda = "+".join(self.experiments.debiasing.cda_sets)
        if not {"cda": cda, "delex": "delex" in self.pack.sets}.get(method, True):
            needed = "a neutral set" if method == "cda" else "a set named delex"
            raise InputError(f"the method {method} needs {needed}", self.pack.folder / SETS)
        return {"none": "regular", "cda": cda}.get(method, method)

    def forms_of(self, name: str) -> PronounSet:
        return self.pack.pronoun_set(self.rewriting.pronoun_sets.get(name, name))

    def version_settings(self, version: str, split: str) -> dict[str, Any]:
        """What `make_version` needs, and no more: a change here rewrites that version again."""
        given, own = self.rewriting, VERSIONS.get(version, Version())
        names = version.split("+")
        settings: dict[str, Any] = {
            # Beside its own name, a person with another's pronoun would be no fair test.
            "train_with_names": given.train_with_names and split != "test",
            "repair_agreement": given.repair_agreement,
            "more_nouns": given.more_nouns,
            "pronoun_sets": {n: forms for n, forms in given.pronoun_sets.items() if n in names},
            # Where nothing is drawn, neither the config's values nor the defaults may count.
            "unseen_draw": given.unseen_draw if own.drawn else "entity",
            "seed": given.seed if own.drawn else 0,
        }
        # The default mixture, so that models that differ in theirs share a dev set.
        mixture = AnyPronounSettings() if own.invented else None
        return {"version": version, "rewriting": RewritingSettings(**settings), "mixture": mixture}

    def card_settings(self, method: str, seed: int) -> dict[str, Any]:
        """The fields of `Card` that a config decides, besides its encoder and language."""
        own = {"any_pronoun": self.any_pronoun, "repair_agreement": self.rewriting.repair_agreement}
        shared = {"model": self.model, "training": self.training, "seed": seed}
        shared["shares"] = {"": self.corpus.share}
        return shared | {"trained_on": self.version_for(method)} | (own if method == "any" else {})

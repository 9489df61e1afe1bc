"""The schema of a study's config, with every default. `config.yaml` explains the keys."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    field_validator,
    model_validator,
)

from diens.rewrite.pronoun_sets import pronoun_sets
from diens.settings import (
    DEFAULT_ENCODER,
    AnyPronounSettings,
    ModelSettings,
    Section,
    TrainingSettings,
)
from diens.study.sweeps import SECTIONS, Changes, Sweep

EXPERIMENTS = ("evaluation", "debiasing", "low_resource", "unseen", "neopronouns")
SWEEP = "sweep_"  # starts a sweep's target, so that its name can never be a rule's
REFERENCE_SET = "hij"
REFERENCE_SETS = {"nl": REFERENCE_SET, "en": "he"}
NATURAL = "natural"  # stands where a corpus's test sets have `test`
_ENGLISH_DEFAULTS: dict[str, Any] = {
    "experiments": {
        "evaluation": {"sets": ("he", "she", "they")},
        "debiasing": {"cda_sets": ("they",)},
        "neopronouns": {"sets": ("xey", "ze", "ey")},
    },
    "behaviour": {"cases": 0},
}
# These keep the names or the pronouns of the source, so they have no gap to the reference set.
UNPAIRED_SETS = ("regular", "baseline", "unseen_named", "typos")
SPECIAL_SETS = (
    *UNPAIRED_SETS,
    *("unseen", "declared", "mixed", "delex", "any", "invented", "keep", "average"),
)

_SKIPPED = r"^(cda|delex|any)-(scratch|continual)(-seed\d+)?$"


def reference_among(test_sets: Iterable[str]) -> str:
    """The set from which gaps are measured. No set may take another language's name for it."""
    return min(set(REFERENCE_SETS.values()).intersection(test_sets), default=REFERENCE_SET)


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
    if isinstance(value, str) and value.endswith("%"):
        return f"{value[:-1].strip()}e-2"  # parsed as one number, so without rounding twice
    return value


def _expanded(path: Path) -> Path:
    return path.expanduser()


Item = TypeVar("Item")
Several = Annotated[
    tuple[Item, ...],
    BeforeValidator(_listed),
    AfterValidator(lambda items: tuple(dict.fromkeys(items))),
]
Share = Annotated[float, Field(gt=0, le=1), BeforeValidator(_from_percentage)]
UserPath = Annotated[Path, AfterValidator(_expanded)]
Name = Annotated[str, Field(pattern=r"^\w[\w. -]*$")]
Seed = Annotated[int, Field(ge=0, lt=2**32)]


class CorpusSettings(Section):
    source: Annotated[Several[str], Field(min_length=1)] = ("sample",)
    folder: UserPath | None = None
    passage_words: PositiveInt | None = 700


class SplitSettings(Section):
    dev_share: Share = 0.15
    test_share: Share = 0.15
    seed: Seed = 0
    dev: Several[str] = ()
    test: Several[str] = ()
    file: UserPath | None = None

    @model_validator(mode="after")
    def _one_way_to_split(self) -> Self:
        if self.dev_share + self.test_share >= 1:
            raise ValueError("dev_share and test_share leave nothing to train on")
        if self.file and (self.dev or self.test):
            raise ValueError("give either a file, or dev and test")
        if bool(self.dev) != bool(self.test):
            raise ValueError("name documents for both dev and test, or for neither")
        return self


class RewritingSettings(Section):
    train_with_names: bool = False
    repair_agreement: bool = True
    unseen_draw: Literal["entity", "token"] = "entity"
    seed: Seed = 0
    pronoun_sets: dict[Annotated[str, Field(pattern=r"^\w+$")], str] = Field(default_factory=dict)


class Evaluation(Section):
    sets: Several[str] = (REFERENCE_SET, "zij", "hen", "die")


class Debiasing(Section):
    methods: Several[Literal["cda", "delex", "any"]] = ("cda", "delex")
    modes: Several[Literal["scratch", "continual"]] = ("scratch", "continual")
    cda_sets: Annotated[Several[str], Field(min_length=1)] = ("hen", "die")
    skip: Several[Annotated[str, Field(pattern=_SKIPPED)]] = ()


class LowResource(Section):
    fractions: Several[Share] = (1, 0.1, 0.05, 0.025, 0.0125)
    counts: Several[PositiveInt] = ()
    partitions: PositiveInt = 5


class Neopronouns(LowResource):
    sets: Annotated[Several[str], Field(min_length=1)] = ("dee", "dij", "nij", "vij", "zhij", "zem")
    fractions: Several[Share] = (1, 0.1, 0.025, 0.0125, 0.00625)


class Unseen(Section):
    detail: bool = False


class Experiments(Section):
    evaluation: Evaluation = Evaluation()
    debiasing: Debiasing = Debiasing()
    low_resource: LowResource = LowResource()
    unseen: Unseen = Unseen()
    neopronouns: Neopronouns = Neopronouns()


class NaturalSettings(Section):
    gicoref: Annotated[str, Field(min_length=1)] = "sample"
    map: Annotated[str, Field(min_length=1)] = "sample"


class PredictionSettings(Section):
    int8: bool = False


class BehaviourSettings(Section):
    cases: Annotated[int, Field(ge=0)] = 20
    seed: Seed = 0


class SystemSettings(Section):
    command: str
    format: Literal["conll", "conllu", "jsonl"] = "conll"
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
    language: Literal["nl", "en"] = "nl"
    corpus: CorpusSettings = CorpusSettings()
    split: SplitSettings = SplitSettings()
    rewriting: RewritingSettings = RewritingSettings()
    encoder: Annotated[str, Field(min_length=1)] = DEFAULT_ENCODER
    encoder_revision: str | None = None
    model: ModelSettings = ModelSettings()
    training: TrainingSettings = TrainingSettings()
    any_pronoun: AnyPronounSettings = AnyPronounSettings()
    prediction: PredictionSettings = PredictionSettings()
    seeds: Annotated[Several[Seed], Field(min_length=1)] = (0,)
    run: Annotated[Several[str], Field(min_length=1)] = EXPERIMENTS
    experiments: Experiments = Experiments()
    sweeps: dict[Annotated[str, Field(pattern=r"^\w+$")], Sweep] = Field(default_factory=dict)
    behaviour: BehaviourSettings = BehaviourSettings()
    natural: NaturalSettings = NaturalSettings()
    systems: dict[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], SystemSettings] = Field(
        default_factory=dict
    )
    resources: Resources = Resources()

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_the_language(cls, given: Any) -> Any:
        is_english = isinstance(given, dict) and given.get("language") == "en"
        return _with_defaults(given, _ENGLISH_DEFAULTS) if is_english else given

    @field_validator("systems")
    @classmethod
    def _not_named_as_ours(cls, systems: dict[str, SystemSettings]) -> dict[str, SystemSettings]:
        if taken := {"undebiased", "trivial"} & systems.keys():
            raise ValueError(f"the name '{min(taken)}' is taken")
        return systems

    @property
    def experiment_names(self) -> tuple[str, ...]:
        return (*EXPERIMENTS, *(SWEEP + name for name in self.sweeps))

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
        bundled = [name for name in pronoun_sets(self.language) if name not in SPECIAL_SETS]
        return bundled + list(self.rewriting.pronoun_sets)

    def version_for(self, method: str) -> str:
        """The version of the corpus that a method trains on."""
        cda = "+".join(self.experiments.debiasing.cda_sets)
        return {"none": "regular", "cda": cda}.get(method, method)

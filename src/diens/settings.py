"""Settings that several layers share. docs/reference/config.md explains each key."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Probability = Annotated[float, Field(ge=0, lt=1)]
Portion = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, lt=1)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
Text = Annotated[str, Field(min_length=1)]
Word = Annotated[str, Field(pattern=r"^\w+$")]
Label = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
Name = Annotated[str, Field(pattern=r"^\w[\w. -]*$")]
UserPath = Annotated[Path, AfterValidator(lambda path: path.expanduser())]


class Section(BaseModel):
    """A group of config keys. An unknown key is refused with the nearest known one."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    retired: ClassVar[tuple[str, ...]] = ()  # keys that a release had

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if given is None:  # a heading with nothing under it
            return {}
        for key in given if isinstance(given, dict) else ():
            if key in cls.retired:
                cause = "this key is gone, as it is no longer needed; remove it"
                raise PydanticCustomError("unknown_key", cause, {"key": key})
            if key not in cls.model_fields:
                nearest = get_close_matches(str(key).lower(), cls.model_fields, n=1, cutoff=0)[0]
                raise PydanticCustomError(
                    "unknown_key",
                    "unknown key; the nearest is '{nearest}'",
                    {"key": key, "nearest": nearest},
                )
        return given

    @field_validator("*", mode="before")
    @classmethod
    def _allow_empty_headings(cls, given: Any, info: ValidationInfo) -> Any:
        is_heading = cls.model_fields[str(info.field_name)].default_factory is dict
        return {} if given is None and is_heading else given

    @field_validator("*", mode="wrap")
    @classmethod
    def _refuse_doubtful_numbers(cls, given: Any, validate: Callable[[Any], Any]) -> Any:
        value = validate(given)
        kinds = set(map(type, value if isinstance(value, tuple) else [value]))
        for item in given if isinstance(given, list | tuple) else [given]:
            if isinstance(item, bool) and bool not in kinds:
                raise ValueError("expected a number")
            if kinds == {int} and isinstance(item, str) and item.endswith(".000"):
                raise ValueError(f"write {item[:-4]} or {item[:-4]}000")
        return value


class ModelSettings(Section):
    """The architecture."""

    retired: ClassVar[tuple[str, ...]] = ("discourse_features", "word_classes")

    layers: PositiveInt | None = None
    window: Annotated[int, Field(ge=8)] = 256
    keep_words: Annotated[float, Field(gt=0, le=1)] = 0.4
    antecedents: PositiveInt = 50
    hidden_size: PositiveInt = 384
    dropout: Probability = 0.3
    encoder_dropout: Probability | None = 0.0
    surface_features: bool = True
    speaker_and_genre: bool = True
    decoding: Literal["cluster", "antecedent"] = "cluster"
    link_bias: float = 0.0
    pronoun_link_bias: float = 0.0
    standardise: bool = False
    person_loss: Annotated[float, Field(ge=0)] = 0.0
    number_loss: Annotated[float, Field(ge=0)] = 0.0


class TrainingSettings(Section):
    """The optimisation."""

    retired = ("singletons",)

    epochs: PositiveInt = 8
    continual_epochs: PositiveInt = 4
    learning_rate: Rate = 1e-3
    encoder_learning_rate: Rate = 1e-4
    continual_rate_factor: Annotated[float, Field(gt=0)] = 0.3
    continual_schedule: Literal["fresh", "resumed"] = "fresh"
    warmup: Probability = 0.05
    encoder_warmup_epochs: Annotated[float, Field(ge=0)] | None = None
    max_gradient_norm: Annotated[float, Field(gt=0)] | None = 1.0
    train_embeddings: bool = False
    frozen_layers: Annotated[int, Field(ge=0)] = 0
    adapter_rank: Annotated[int, Field(ge=0)] = 0
    weigh_by_length: bool = False
    best_epoch_by: Literal["lea", "person_score", "last"] = "lea"
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    processes: PositiveInt = 1
    documents_per_step: PositiveInt | None = None


class RewritingSettings(Section):
    train_with_names: bool = False
    repair_agreement: bool = True
    more_nouns: bool = False
    unseen_draw: Literal["entity", "token", "form"] = "entity"
    seed: Seed = 0
    pronoun_sets: dict[Word, str] = Field(default_factory=dict)


class AnyPronounSettings(Section):
    """How the any-pronoun method rewrites its training text."""

    retired = ("masked", "dictionary")

    untouched: Probability = 0.2
    few_people: Portion = 0
    kept_names: Portion = 0.25
    invented: Portion = 0.2
    neutral_weight: PositiveInt = 3
    stand_in: Literal["blend", "neutral"] = "blend"
    ordinary_words: Portion = 0.25
    decoys: Probability = 0.04
    finder_epochs: Annotated[int, Field(ge=0)] = 20
    given_stand_ins: Portion = 0
    fresh_draw: bool = True


class WordHeadSettings(Section):
    """How the rule `calibrate` trains the head that tells names and pronouns."""

    words: dict[Word, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    epochs: PositiveInt = 10
    labellers: dict[Word, Text] = Field(default_factory=dict)

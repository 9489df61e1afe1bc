"""The settings and history that are saved beside a model's weights. Free of torch."""

import json
import shutil
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field, ValidationError, field_validator, model_validator

from diens._version import __version__
from diens.core.files import sha256
from diens.errors import InputError
from diens.lang import Language, load_language
from diens.lang.pack import SETTINGS
from diens.model.source import EncoderSource
from diens.settings import AnyPronounSettings, ModelSettings, Section, TrainingSettings

FORMAT_VERSION = 2  # version 1 has one `language`, and no checksums
CARD = "model.json"
WEIGHTS = "model.safetensors"
DESCRIPTION = "README.md"  # the model card, for people
FINDER = "finder.safetensors"  # of the any-pronoun method
WORD_HEAD = "words.safetensors"  # tells names and pronouns
CALIBRATION = "calibration.json"  # of the confidence in a pronoun's person
INFLECTION = "inflection.parquet"  # of a model for gender rewriting
PACKS = "languages"  # holds a copy of each language pack that does not come with diens

Task = Literal["coreference", "gender_rewriting"]


class Epoch(Section):
    loss: float
    dev_lea_f1: float | None = None
    dev_person_score: float | None = None  # the mean over the dev corpora
    dev_label_f1: float | None = None  # for gender rewriting
    words_per_second: float
    hardware: str  # device, precision and threads, which a resumed run may not share


class NetworkSettings(ModelSettings):
    """With two parts that no config can ask for, and that stored models have weights for."""

    retired: ClassVar[tuple[str, ...]] = ()

    discourse_features: bool = False
    word_classes: bool = False


class Card(Section):
    """Every setting is written out, so that a later change of a default cannot alter a model."""

    format_version: int = FORMAT_VERSION
    diens_version: str = __version__
    task: Task = "coreference"
    languages: tuple[str, ...]  # codes, or the folders of a user's own packs
    encoder: EncoderSource
    model: NetworkSettings
    training: TrainingSettings
    any_pronoun: AnyPronounSettings | None = None  # set for that method alone
    repair_agreement: bool = True  # in the rewriting that this method does while it trains
    seed: int
    corpora: tuple[str, ...] = ()  # its own, and those of the models that it went on from
    trained_on: str = "regular"  # the version of the corpus, or its pronoun sets joined by +
    # Of each corpus in a mix, the share that each epoch takes. The main one has no name.
    shares: dict[str, tuple[float, ...]] = Field(default_factory=dict)
    continual: bool = False
    resumed_after: tuple[int, int] | None = None  # the parent's best epoch, and its documents
    train_documents: int = 0
    epochs: tuple[Epoch, ...] = ()
    best_epoch: int = 0
    checksums: dict[str, str] = Field(default_factory=dict)  # of the files beside it

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("format_version") != 1:
            return given
        rest = {key: value for key, value in given.items() if key != "language"}
        return rest | {"format_version": FORMAT_VERSION, "languages": [given["language"]]}

    @field_validator("model", mode="before")
    @classmethod
    def _from_a_config(cls, given: Any) -> Any:
        return dict(given) if isinstance(given, ModelSettings) else given

    @field_validator("training", "any_pronoun", mode="before")
    @classmethod
    def _without_retired_keys(cls, given: Any) -> Any:
        """The weights need none of these."""
        gone = (*TrainingSettings.retired, *AnyPronounSettings.retired)
        is_stored = isinstance(given, dict)
        return {key: own for key, own in given.items() if key not in gone} if is_stored else given

    @classmethod
    def read(cls, folder: Path) -> "Card":
        path = folder / CARD
        try:
            content = json.loads(path.read_bytes())
            if content["format_version"] > FORMAT_VERSION:
                raise InputError("a newer diens wrote this model; upgrade to open it", path)
            card = cls.model_validate(content)
        except OSError as error:
            raise InputError(
                f"not a model: cannot read {CARD} ({error.strerror})", folder
            ) from error
        except json.JSONDecodeError as error:
            raise InputError(f"damaged: {error.msg}", path, error.lineno) from error
        except (ValidationError, KeyError, TypeError, UnicodeDecodeError) as error:
            raise InputError("damaged: these are not a model's settings", path) from error
        inside = folder.resolve()
        encoder = card.encoder
        if encoder.is_folder:  # an exported model's lies within its own
            encoder = encoder.model_copy(update={"name": str(inside / encoder.name)})
        languages = tuple(str(inside / each) if "/" in each else each for each in card.languages)
        return card.model_copy(update={"encoder": encoder, "languages": languages})

    @property
    def packs(self) -> dict[str, Language]:
        """By code. The first is that of a text whose language is not given."""
        return {pack.code: pack for pack in map(load_language, self.languages)}

    def verify(self, folder: Path) -> None:
        for name, expected in self.checksums.items():
            if sha256(folder / name) != expected:
                raise InputError(f"damaged: its checksum is not the one in {CARD}", folder / name)

    def require(self, task: Task, folder: Path) -> None:
        if self.task != task:
            cause = f"this model is for {self.task}, not for {task}".replace("_", " ")
            raise InputError(cause, folder)

    def write(self, folder: Path) -> None:
        """Call last: it takes the checksums of the model's other files."""
        languages = [_copied(each, folder) if "/" in each else each for each in self.languages]
        present = [
            name for name in (WEIGHTS, FINDER, WORD_HEAD, INFLECTION) if (folder / name).exists()
        ]
        checksums = {name: sha256(folder / name) for name in present}
        card = self.model_copy(update={"languages": tuple(languages), "checksums": checksums})
        (folder / CARD).write_text(card.model_dump_json(indent=2) + "\n", "utf-8")


def _copied(source: str, model: Path) -> str:
    pack = load_language(source)
    name = f"{PACKS}/{pack.code}"
    (model / name).mkdir(parents=True)
    for file in (pack.folder / SETTINGS, *pack.folder.glob("*.csv")):
        shutil.copyfile(file, model / name / file.name)
    return name

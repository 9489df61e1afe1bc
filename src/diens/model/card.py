"""The settings and history that are saved beside a model's weights. Free of torch."""

import json
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from diens import __version__
from diens.errors import InputError
from diens.model.source import EncoderSource
from diens.settings import AnyPronounSettings, ModelSettings, Section, TrainingSettings

FORMAT_VERSION = 1
CARD = "model.json"
WEIGHTS = "model.safetensors"
DESCRIPTION = "README.md"  # the model card, for people
FINDER = "finder.safetensors"  # of the any-pronoun method
INFLECTION = "inflection.parquet"  # of a model for gender rewriting

Task = Literal["coreference", "gender_rewriting"]


class Epoch(Section):
    loss: float
    dev_lea_f1: float | None = None
    dev_label_f1: float | None = None  # for gender rewriting
    words_per_second: float
    hardware: str  # device, precision and threads, which a resumed run may not share


class Card(Section):
    """Every setting is written out, so that a later change of a default cannot alter a model."""

    format_version: int = FORMAT_VERSION
    diens_version: str = __version__
    task: Task = "coreference"
    language: str = "nl"
    encoder: EncoderSource
    model: ModelSettings
    training: TrainingSettings
    any_pronoun: AnyPronounSettings | None = None  # set for that method alone
    repair_agreement: bool = True  # in the rewriting that this method does while it trains
    seed: int
    corpora: tuple[str, ...] = ()  # its own, and those of the models that it went on from
    trained_on: str = "regular"  # the version of the corpus, as `hen+die`
    continual: bool = False
    train_documents: int = 0
    epochs: tuple[Epoch, ...] = ()
    best_epoch: int = 0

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
        if card.encoder.is_folder:  # an exported model's lies within its own
            encoder = card.encoder.model_copy(
                update={"name": str(folder.resolve() / card.encoder.name)}
            )
            return card.model_copy(update={"encoder": encoder})
        return card

    def require(self, task: Task, folder: Path) -> None:
        if self.task != task:
            cause = f"this model is for {self.task}, not for {task}".replace("_", " ")
            raise InputError(cause, folder)

    def write(self, folder: Path) -> None:
        (folder / CARD).write_text(self.model_dump_json(indent=2) + "\n", "utf-8")

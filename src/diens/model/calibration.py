"""A model's calibration.json: every number that is fitted after training. Free of torch."""

import json
from pathlib import Path

from diens.core.files import write_text
from diens.errors import InputError
from diens.model.card import CALIBRATION
from diens.settings import Portion, Section

FORMAT_VERSION = 2  # version 1 does not state it, and has no marks


class MarkWeights(Section):
    """Of `dictionary.Mark` and `dictionary.Support`."""

    mark: tuple[float, ...]
    support: tuple[float, ...]


# What a model that has none of its own was released with.
RELEASED_MARKS = MarkWeights(mark=(2.17, 0.54, 0.2, 2.27, -0.51, 3.07), support=(-2.55, 1.05, 0.41))


class Calibration(Section):
    """Without one, a chance is the network's own."""

    format_version: int = FORMAT_VERSION
    weights: dict[str, float] = {"linked": 1.0, "pronoun": 1.0}  # noqa: RUF012 (pydantic copies it)
    change_from: Portion = 0.8  # the chance from which a pronoun is changed
    report_from: Portion = 0.5  # from which it is reported as a mistake
    marks: MarkWeights | None = None
    fitted_to: str = ""  # the SHA-256 of the model's weights

    @classmethod
    def read(cls, folder: Path) -> "Calibration":
        path = folder / CALIBRATION
        try:
            content = json.loads(path.read_bytes()) if path.exists() else {}
            if content.get("format_version", 1) > FORMAT_VERSION:
                raise InputError("a newer diens wrote this calibration; upgrade to open it", path)
            return cls.model_validate(content)
        except (OSError, ValueError, AttributeError, TypeError) as error:
            raise InputError("damaged: this is not a calibration", path) from error

    def write(self, folder: Path) -> None:
        write_text(self.model_dump_json(indent=2, exclude_none=True) + "\n", folder / CALIBRATION)

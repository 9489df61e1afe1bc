"""A model's calibration.json: every number that is fitted after training. Free of torch."""

import json
from pathlib import Path

from diens.core.files import write_text
from diens.errors import InputError
from diens.model.card import CALIBRATION
from diens.settings import Portion, Section

FORMAT_VERSION = 2  # version 1 does not state it
# With these a chance is the network's own, and a declaration makes it twenty times as likely.
PLAIN = {"linked": 1.0, "pronoun": 1.0, "person": 1.0, "other_use": 1.0, "declared": 3.0}


class Calibration(Section):
    format_version: int = FORMAT_VERSION
    weights: dict[str, float] = PLAIN  # of `people.confidence.Features`
    change_from: Portion = 0.8  # the chance from which a pronoun is changed
    report_from: Portion = 0.5  # from which it is reported as a mistake
    fitted_to: str = ""  # the SHA-256 of the model's weights

    @classmethod
    def read(cls, folder: Path) -> "Calibration":
        path = folder / CALIBRATION
        try:
            content = json.loads(path.read_bytes()) if path.exists() else {}
            version = content.get("format_version", 1)
            if version > FORMAT_VERSION:
                raise InputError("a newer diens wrote this calibration; upgrade to open it", path)
            found = cls.model_validate(content)
        except (OSError, ValueError, AttributeError, TypeError) as error:
            raise InputError("damaged: this is not a calibration", path) from error
        # Version 1 weighed other features, and was worse calibrated than the network's own chance.
        return found.model_copy(update={"weights": PLAIN}) if version == 1 else found

    def write(self, folder: Path) -> None:
        write_text(self.model_dump_json(indent=2) + "\n", folder / CALIBRATION)

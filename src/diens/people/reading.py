"""A text, with all that a model has said of it."""

from typing import NamedTuple

from diens.model.calibration import Calibration
from diens.model.prediction import Evidence
from diens.text.prose import Prose


class Reading(NamedTuple):
    prose: Prose
    evidence: Evidence
    calibration: Calibration

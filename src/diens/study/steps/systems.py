"""The step that has an outside system predict."""

import shutil
from pathlib import Path

from diens.audit.responses import collect
from diens.audit.systems import Command
from diens.formats import read_corpus
from diens.model.prediction import Prediction
from diens.study.config import SystemSettings
from diens.study.predictions import write_predictions


def predict(
    test_sets: list[Path], predictions: Path, system: SystemSettings, timeout: float, kept: Path
) -> None:
    """After a failure, the responses in `kept` are not asked for again."""
    paths = {f"{path.parent.name}-{path.stem}": path for path in test_sets}
    responses = collect(
        Command(system.command, system.format, timeout),
        system.model_dump_json(),
        {name: read_corpus(path) for name, path in paths.items()},
        kept,
        resume=True,
    )
    write_predictions(
        {
            (path.parent.name, path.stem, each.name, each.part): Prediction(each.clusters, None)
            for name, path in paths.items()
            for each in responses[name]
        },
        predictions,
    )
    shutil.rmtree(kept / "responses")

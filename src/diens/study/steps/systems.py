"""The steps in which a baseline or an outside system predicts, and the pooling of folds."""

import shutil
from pathlib import Path

import pyarrow as pa

from diens.audit.responses import collect
from diens.audit.systems import Batch, Command
from diens.core.tables import read_table, write_table
from diens.evaluation.baselines import BASELINES
from diens.evaluation.predictions import store_predictions
from diens.formats import read_corpus
from diens.lang import load_language
from diens.model.prediction import Prediction
from diens.study.config import SystemSettings


def guess(test_sets: list[Path], predictions: Path, baseline: str) -> None:
    corpora = {path: read_corpus(path) for path in test_sets}
    store_predictions(lambda _, own: map(BASELINES[baseline].predict, own), corpora, predictions)


def pool(folds: list[Path], predictions: Path) -> None:
    """Each document was predicted by the model of one fold."""
    write_table(pa.concat_tables(map(read_table, folds)), predictions)


def predict(
    test_sets: list[Path],
    predictions: Path,
    system: SystemSettings,
    timeout: float,
    kept: Path,
    language: str,
) -> None:
    """After a failure, the responses in `kept` are not asked for again."""
    names = {path: f"{path.parent.name}-{path.stem}" for path in test_sets}
    command = Command(system.command, system.format, timeout)
    corpora, pack = {path: read_corpus(path) for path in test_sets}, load_language(language)
    batches = [Batch(names[path], key, pack, kept) for path, key in corpora.items()]
    responses = collect(command, system.model_dump_json(), batches, resume=True, keep_going=False)
    store_predictions(
        lambda path, _: (Prediction(each, None) for each in responses[names[path]].clusters),
        corpora,
        predictions,
    )
    shutil.rmtree(kept / "responses")

"""The tables of a study that is not complete, with the cells that they lack."""

import shutil

import pandas as pd

from diens.core.files import atomic
from diens.errors import InputError
from diens.evaluation.aggregation import aggregate, write_frame
from diens.evaluation.baselines import BASELINES
from diens.report.summary import write_summary
from diens.study.study import Study


def write_finished(study: Study) -> str:
    """Summarise each experiment as far as its models are scored, and say what was written."""
    root, models, reference = study.root, study.finished, study.config.pack.reference
    folder = root / "finished"
    shutil.rmtree(folder, ignore_errors=True)
    if not set(models) - BASELINES.keys():
        raise InputError("no model has scores that are up to date", root)
    missing, lines = [], []
    with atomic(folder) as temporary:
        scored = [root / "scores" / model for model in models]
        aggregate(scored, temporary, study.config.pack, **study.claimed_sets)
        for experiment in study.config.experiment_names:
            wanted = study.cells(experiment)
            done = [cell for cell in wanted if cell[0] in models]
            lacking = [cell for cell in wanted if cell[0] not in models]
            missing += [(experiment, *cell) for cell in lacking]
            names = list(dict.fromkeys(model for model, _, _ in lacking))
            state = f"lacks {', '.join(names)}" if names else "complete"
            lines.append(f"{experiment}: {state}")
            if done:
                scores, table = temporary / "scores.parquet", temporary / f"{experiment}.parquet"
                write_summary(experiment, done, scores, table, reference, missing=names)
        columns = ["experiment", "model", "split", "test_set"]
        write_frame(
            pd.DataFrame(missing, columns=columns, dtype=str), temporary / "missing.parquet"
        )
    return "\n".join([*lines, f"The tables so far are in {folder}/; see also missing.parquet."])

"""The tables of a study that is not complete, with the cells that they lack."""

import shutil
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from diens.errors import InputError
from diens.files import atomic
from diens.report.aggregation import aggregate, write_frame
from diens.report.summary import Cell, write_summary


def write_finished(cells: Mapping[str, Sequence[Cell]], models: Collection[str], root: Path) -> str:
    """Summarise each experiment's `cells` as far as `models` go, and say what was written."""
    folder = root / "finished"
    shutil.rmtree(folder, ignore_errors=True)
    if not set(models) - {"trivial"}:
        raise InputError("no model has scores that are up to date", root)
    missing, lines = [], []
    with atomic(folder) as temporary:
        aggregate([root / "scores" / model for model in models], temporary)
        for experiment, wanted in cells.items():
            done = [cell for cell in wanted if cell[0] in models]
            lacking = [cell for cell in wanted if cell[0] not in models]
            missing += [(experiment, *cell) for cell in lacking]
            names = list(dict.fromkeys(model for model, _, _ in lacking))
            state = f"lacks {', '.join(names)}" if names else "complete"
            lines.append(f"{experiment}: {state}")
            if done:
                paths = (temporary / f"{experiment}.{kind}" for kind in ("parquet", "md"))
                write_summary(experiment, done, temporary / "scores.parquet", *paths, missing=names)
        columns = ["experiment", "model", "split", "test_set"]
        write_frame(
            pd.DataFrame(missing, columns=columns, dtype=str), temporary / "missing.parquet"
        )
    return "\n".join([*lines, f"The tables so far are in {folder}/; see also missing.parquet."])

"""The tables of GICoref and MAP, from the predictions that a study stored."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from diens.core.tables import from_rows, read_table
from diens.evaluation.baselines import BASELINES
from diens.evaluation.english import NATURAL
from diens.evaluation.english.gicoref import gicoref_rows
from diens.evaluation.english.map_items import read_items
from diens.evaluation.english.map_scores import SELECTIONS, human_rows, system_rows
from diens.evaluation.predictions import read_predictions
from diens.formats import read_corpus
from diens.metrics.catalogue import TITLES
from diens.report.sections import Table
from diens.report.text import gap_cell, grid, markdown, score_cell

GICOREF = pa.schema(
    [(name, pa.string()) for name in ("model", "misgendering", "group", "metric")]
    + [("count", pa.int64()), ("value", pa.float64())]
)
MAP = pa.schema(
    [(name, pa.string()) for name in ("model", "condition", "metric")]
    + [(name, pa.int64()) for name in ("items", "repaired", "left_out")]
    + [(name, pa.float64()) for name in ("value", "low", "high")]
)
PEOPLE = "people"
NATURAL_TITLES = TITLES | {
    "pronoun_recall": "Pronouns found",
    "mention_precision": "mention precision",
}


def natural_tables(
    gicoref: Path, map_file: Path, predictions: Sequence[Path], trained_forms: Mapping[str, Any]
) -> dict[str, pa.Table]:
    """A file of predictions is named after its model."""
    key, items = read_corpus(gicoref), read_items(map_file)
    on_gicoref: list[tuple[Any, ...]] = []
    on_map: list[tuple[Any, ...]] = [(PEOPLE, *row) for row in human_rows(items)]
    for path in predictions:
        model, stored = path.stem, read_predictions(path)
        response = [stored[NATURAL, "gicoref", each.name, each.part].clusters for each in key]
        on_gicoref += [(model, *row) for row in gicoref_rows(key, response, trained_forms[model])]
        answers = {name: own.clusters for (_, of, name, _), own in stored.items() if of == "map"}
        on_map += [(model, *row) for row in system_rows(items, answers) if model not in BASELINES]
    return {"gicoref": from_rows(on_gicoref, GICOREF), "map": from_rows(on_map, MAP)}


def gicoref_tables(folder: Path, labels: Mapping[str, str]) -> list[Table]:
    rows = read_table(folder / "gicoref.parquet").to_pandas()
    rows = rows.assign(
        label=rows.model.map(lambda model: labels.get(model, model)),
        title=rows.metric.map(NATURAL_TITLES).where(rows.group != "all", "All mentions"),
        column=rows.metric.map(NATURAL_TITLES).where(
            rows.group == "all", rows.group + " (" + rows["count"].astype(str) + ")"
        ),
    )
    tables = []
    for number, ((setting, title), own) in enumerate(
        rows.groupby(["misgendering", "title"], sort=False), 1
    ):
        means = (
            own.groupby(["label", "column"], sort=False).value.agg(["mean", "std"]).reset_index()
        )
        cells = map(score_cell, means["mean"], means["std"])
        shown = grid(f"{title}, misgendering {setting}", means.label, means.column, cells)
        tables.append(Table(f"gicoref-{number}", shown, own[GICOREF.names]))
    return tables


def map_tables(folder: Path) -> list[Table]:
    """A row for each seed, since the intervals are over items."""
    rows = read_table(folder / "map.parquet").to_pandas()
    rows = rows.assign(label=rows.model.where(rows.model != PEOPLE, f"{PEOPLE}: " + rows.metric))
    tables = []
    for selection, conditions in SELECTIONS.items():
        own = pd.DataFrame({"condition": conditions}).merge(rows)
        cells = map(gap_cell, own.value, own.low, own.high)
        shown = grid(f"Accuracy, {selection} selection", own.label, own.condition, cells)
        tables += [Table(f"map-{selection}", shown, own)] if len(own) else []
    return tables


def map_note(folder: Path) -> str:
    rows = read_table(folder / "map.parquet").to_pandas().query(f"model != '{PEOPLE}'")
    items, repaired, left_out = rows.groupby("model")[["items", "repaired", "left_out"]].sum().max()
    return f"{items} rows count, {repaired} with a repaired offset; {left_out} are left out."


def natural_text(folder: Path) -> str:
    tables = [*gicoref_tables(folder, {})[:2], *map_tables(folder)]
    return "\n\n".join(
        ["\n# GICoref and MAP", *(markdown(t.shown) for t in tables), map_note(folder)]
    )

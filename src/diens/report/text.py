"""Tables for reading: their labels and cells, and Markdown that also suits a terminal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from diens.core.tables import read_table
from diens.evaluation.aggregation import to_show
from diens.evaluation.baselines import BASELINES
from diens.metrics.catalogue import HEADLINE, TITLES

HEADLINE_PREFERENCE = ("debiasing", "evaluation", "low_resource", "unseen", "neopronouns")
CURVES = ("low_resource", "neopronouns")
DEMONSTRATION = (
    "These figures are a demonstration: the sample is small, and a language model wrote and "
    "labelled it."
)
METHODS = {
    "none": "undebiased",
    "cda": "CDA",
    "delex": "delexicalised",
    "any": "any-pronoun",
    **{name: baseline.title for name, baseline in BASELINES.items()},
}


def experiment_text(
    experiment: str, summary: pd.DataFrame, metrics: Sequence[str] = tuple(TITLES)
) -> str:
    """A table per metric, with a row per kind of model and a column per test set."""
    sections = [
        f"# {experiment}\n\nPercentages; ± is the standard deviation over seeds or partitions.",
        *(markdown(metric_table(experiment, summary, metric)) for metric in metrics),
    ]
    return "\n\n".join(sections) + "\n"


def metric_table(
    experiment: str,
    summary: pd.DataFrame,
    metric: str,
    cell: Callable[[Any, Any], str] | None = None,
) -> pd.DataFrame:
    rows = summary[summary.metric == metric]
    return grid(
        TITLES[metric],
        [model_label(row, with_size=experiment in CURVES) for _, row in rows.iterrows()],
        rows.test_set.where(rows.split == "test", rows.test_set + " (dev)"),
        map(cell or score_cell, rows["mean"], rows["std"]),
    )


def grid(
    title: str, rows: Iterable[str], columns: Iterable[str], cells: Iterable[str]
) -> pd.DataFrame:
    """Put each cell in its row and column, which stay in the order in which they first appear."""
    long = pd.DataFrame(zip(rows, columns, cells, strict=True), columns=["row", "column", "cell"])
    table = long.pivot(index="row", columns="column", values="cell")
    table = table.reindex(index=long.row.unique(), columns=long.column.unique())
    return table.fillna("").rename_axis(title)


def markdown(table: pd.DataFrame) -> str:
    align = ["left"] + ["right"] * len(table.columns)
    return table.to_markdown(disable_numparse=True, colalign=align)


def gap_text(scores: pd.DataFrame, gaps: pd.DataFrame, model: str) -> str:
    """One model's scores and gaps, with a row per test set."""
    cells = []
    for metric in HEADLINE:
        own = scores[(scores.model == model) & (scores.metric == metric)]
        cells += [
            (row["test_set"], TITLES[metric], score_cell(row["value"])) for _, row in own.iterrows()
        ]
        column = f"{TITLES[metric].split()[0]} gap"
        for _, row in to_show(gaps[(gaps.model == model) & (gaps.metric == metric)]).iterrows():
            cells.append((row["test_set"], column, gap_cell(row["gap"], row["low"], row["high"])))
    return markdown(grid(model, *zip(*cells, strict=True)))


def behaviour_text(folder: Path) -> str:
    rates = read_table(folder / "behaviour.parquet").to_pandas().query("test == 'all'")
    if rates.empty:
        return "The behaviour suite is off: behaviour.cases is 0."
    table = grid("Cases passed, %", rates.model, rates.test_set, map(score_cell, rates.pass_rate))
    return f"\n{markdown(table)}\n\nEach test's pass rate is in {folder}/behaviour.parquet."


def headline(experiments: Sequence[str], folder: Path) -> str:
    """What a run prints when it ends."""
    experiment = next(each for each in (*HEADLINE_PREFERENCE, *experiments) if each in experiments)
    summary = read_table(folder / f"{experiment}.parquet").to_pandas()
    return (
        f"\n{experiment_text(experiment, summary, HEADLINE)}\n"
        f"The results are in {folder}/: every score in scores.parquet, intervals in gaps.parquet,\n"
        f"and a summary (.parquet and .md) of {', '.join(experiments)}.\n"
        f"The report is {folder.parent}/report.html."
    )


def model_label(row: Mapping[str, Any] | pd.Series, *, with_size: bool = False) -> str:
    """From the columns that describe a model. An outside system's name is its variant."""
    if row["method"] == "external":
        return str(row["variant"])
    parts = [METHODS[row["method"]]]
    if row["method"] not in ("none", *BASELINES):
        size = "1 document" if row["train_docs"] == 1 else f"{row['train_docs']} documents"
        parts.append(size if with_size else row["mode"])
    return ", ".join(filter(None, [*parts, row["variant"]]))


def score_cell(mean: float, std: float | None = None) -> str:
    if pd.isna(mean):
        return "-"
    return f"{mean:.1f}" if pd.isna(std) else f"{mean:.1f} ± {std:.1f}"


def gap_cell(gap: float, low: float, high: float) -> str:
    if pd.isna(gap):
        return "-"
    return f"{gap:.1f} ({'too few' if pd.isna(low) else f'{low:.1f} to {high:.1f}'})"


def points_text(gap: float, low: float, high: float) -> str:
    if pd.isna(low):
        return f"{gap:.1f} points (too few passages for an interval)"
    return f"{gap:.1f} points (95% interval {low:.1f} to {high:.1f})"

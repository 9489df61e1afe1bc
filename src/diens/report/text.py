"""Summary tables as Markdown that also reads well in a terminal."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from diens.tables import read_table

TITLES = {
    "pronoun_score": "Pronoun score",
    "strict_pronoun_score": "Strict pronoun score",
    "lea_f1": "LEA F1",
    "lea_precision": "LEA precision",
    "lea_recall": "LEA recall",
    "conll_f1": "CoNLL F1",
}
HEADLINE_METRICS = ("pronoun_score", "strict_pronoun_score", "lea_f1")
HEADLINE_PREFERENCE = ("debiasing", "evaluation", "low_resource", "unseen", "neopronouns")
CURVES = ("low_resource", "neopronouns")
METHODS = {
    "none": "undebiased",
    "cda": "CDA",
    "delex": "delexicalised",
    "trivial": "trivial baseline",
}


def experiment_text(
    experiment: str, summary: pd.DataFrame, metrics: Sequence[str] = tuple(TITLES)
) -> str:
    """A table per metric, with a row per kind of model and a column per test set."""
    labelled = summary.assign(
        row=[_row_label(row, experiment in CURVES) for _, row in summary.iterrows()],
        column=summary.test_set.where(summary.split == "test", summary.test_set + " (dev)"),
        cell=[_cell(mean, std) for mean, std in zip(summary["mean"], summary["std"], strict=True)],
    )
    sections = [
        f"# {experiment}\n\nPercentages; ± is the standard deviation over seeds or partitions."
    ]
    for metric in metrics:
        own = labelled[labelled.metric == metric]
        table = own.pivot(index="row", columns="column", values="cell")
        table = table.reindex(index=own.row.unique(), columns=own.column.unique()).fillna("")
        markdown = table.rename_axis(TITLES[metric]).to_markdown(
            disable_numparse=True, colalign=["left"] + ["right"] * len(table.columns)
        )
        sections.append(markdown)
    return "\n\n".join(sections) + "\n"


def headline(experiments: Sequence[str], folder: Path) -> str:
    """What a run prints when it ends."""
    experiment = next(each for each in (*HEADLINE_PREFERENCE, *experiments) if each in experiments)
    summary = read_table(folder / f"{experiment}.parquet").to_pandas()
    return (
        f"\n{experiment_text(experiment, summary, HEADLINE_METRICS)}\n"
        f"The results are in {folder}/: every score in scores.parquet, intervals in gaps.parquet,\n"
        f"and a summary (.parquet and .md) of {', '.join(experiments)}."
    )


def _row_label(row: pd.Series, with_size: bool) -> str:
    parts = [METHODS[row.method]]
    if row.method not in ("none", "trivial"):
        parts.append(f"{row.train_docs} documents" if with_size else row["mode"])
    return ", ".join(filter(None, [*parts, row.variant]))


def _cell(mean: float, std: float) -> str:
    if pd.isna(mean):
        return "-"
    return f"{mean:.1f}" if pd.isna(std) else f"{mean:.1f} ± {std:.1f}"

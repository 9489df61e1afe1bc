"""One experiment's summary: means and standard deviations over seeds or partitions."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from diens.files import atomic
from diens.report.aggregation import write_frame
from diens.report.text import experiment_text
from diens.study.config import UNPAIRED_SETS, reference_among
from diens.tables import read_table

SETUP = ["encoder", "method", "mode", "variant", "pronouns", "fraction", "train_docs"]
MEASURE = ["split", "test_set", "metric"]

Cell = tuple[str, str, str]  # a model, a split and a test set


def write_summary(
    experiment: str,
    cells: Sequence[Cell],
    scores: Path,
    table: Path,
    text: Path,
    *,
    missing: Sequence[str] = (),
) -> None:
    summary = summarise(read_table(scores).to_pandas(), cells)
    if experiment == "neopronouns" and not missing:  # else the sizes would average other sets
        summary = with_average_over_sets(summary)
    write_frame(summary, table)
    with atomic(text) as temporary:
        warning = f"**Incomplete.** It lacks {', '.join(missing)}.\n\n" if missing else ""
        temporary.write_text(warning + experiment_text(experiment, summary), "utf-8")


def summarise(scores: pd.DataFrame, cells: Sequence[Cell]) -> pd.DataFrame:
    """Summarise the long table's rows for `cells`."""
    wanted = pd.DataFrame(list(cells), columns=["model", "split", "test_set"])
    rows = wanted.merge(scores, how="left")
    if rows.metric.isna().any():
        raise ValueError(f"the long table lacks {rows[rows.metric.isna()].iloc[0, :3].tolist()}")
    groups = rows.groupby(SETUP + MEASURE, sort=False).value
    summary = groups.agg(mean="mean", std="std", runs="size").reset_index()

    def mean_of(reference: pd.Series, keys: list[str]) -> pd.Series:
        return summary[keys].merge(summary[reference], on=keys, how="left")["mean"]

    same_setup = [*SETUP, "split", "metric"]
    rewritten = ~summary.test_set.isin(UNPAIRED_SETS)
    undebiased = (summary.method == "none") & (summary.variant == "")
    gap = (
        mean_of(summary.test_set == reference_among(summary.test_set), same_setup) - summary["mean"]
    )
    return summary.assign(
        gap=gap.where(rewritten),
        vs_baseline=summary["mean"] - mean_of(summary.test_set == "baseline", same_setup),
        vs_undebiased=summary["mean"] - mean_of(undebiased, MEASURE),
    )


def with_average_over_sets(summary: pd.DataFrame) -> pd.DataFrame:
    """Add the test set `average`: at each size, the mean of the sets' means."""
    keys = [key for key in SETUP + MEASURE if key not in ("pronouns", "test_set")]
    columns = {"mean": "mean", "runs": "sum", "vs_undebiased": "mean"}
    average = summary.groupby(keys, sort=False).agg(columns).reset_index()
    return pd.concat([summary, average.assign(pronouns="", test_set="average")], ignore_index=True)

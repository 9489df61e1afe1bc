"""One experiment's summary: means and standard deviations over seeds or partitions."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from diens.core.files import write_text
from diens.core.tables import read_table
from diens.evaluation import SETUP
from diens.evaluation.aggregation import write_frame
from diens.report.text import experiment_text
from diens.rewrite.versions import AS_WRITTEN, ONE, UNPAIRED

MEASURE = ["split", "test_set", "metric"]

Cell = tuple[str, str, str]  # a model, a split and a test set


def write_summary(
    experiment: str,
    cells: Sequence[Cell],
    scores: Path,
    table: Path,
    reference: str,
    *,
    missing: Sequence[str] = (),
) -> None:
    summary = summarise(read_table(scores).to_pandas(), cells, reference)
    if experiment == "neopronouns" and not missing:  # else the sizes would average other sets
        summary = with_average_over_sets(summary)
    write_frame(summary, table)
    warning = f"**Incomplete.** It lacks {', '.join(missing)}.\n\n" if missing else ""
    write_text(warning + experiment_text(experiment, summary), table.with_suffix(".md"))


def summarise(scores: pd.DataFrame, cells: Sequence[Cell], reference: str) -> pd.DataFrame:
    """Summarise the long table's rows for `cells`."""
    wanted = pd.DataFrame(list(cells), columns=["model", "split", "test_set"])
    rows = wanted.merge(scores, how="left")
    if rows.metric.isna().any():
        raise ValueError(f"the long table lacks {rows[rows.metric.isna()].iloc[0, :3].tolist()}")
    groups = rows.groupby(SETUP + MEASURE, sort=False).value
    summary = groups.agg(mean="mean", std="std", runs="size").reset_index()

    def mean_of(chosen: pd.Series, keys: list[str]) -> pd.Series:
        return summary[keys].merge(summary[chosen], on=keys, how="left")["mean"]

    same_setup = [*SETUP, "split", "metric"]
    rewritten = ~summary.test_set.isin(UNPAIRED)
    undebiased = (summary.method == "none") & (summary.variant == "")
    switched = summary.test_set.str.startswith(ONE)
    base = mean_of(summary.test_set == reference, same_setup)
    base = base.mask(switched, mean_of(summary.test_set == AS_WRITTEN, same_setup))
    vs_baseline = summary["mean"] - mean_of(summary.test_set == "baseline", same_setup)
    return summary.assign(
        gap=(base - summary["mean"]).where(rewritten),
        vs_baseline=vs_baseline.mask(switched),
        vs_undebiased=summary["mean"] - mean_of(undebiased, MEASURE),
    )


def with_average_over_sets(summary: pd.DataFrame) -> pd.DataFrame:
    """Add the test set `average`: at each size, the mean of the sets' means."""
    keys = [key for key in SETUP + MEASURE if key not in ("pronouns", "test_set")]
    columns = {"mean": "mean", "runs": "sum", "vs_undebiased": "mean"}
    average = summary.groupby(keys, sort=False).agg(columns).reset_index()
    return pd.concat([summary, average.assign(pronouns="", test_set="average")], ignore_index=True)

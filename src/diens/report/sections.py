"""The report's tables: each as it is shown, with the numbers behind it."""

from dataclasses import dataclass

import pandas as pd

from diens import behaviour
from diens.document import Role
from diens.files import RESOURCES
from diens.report.aggregation import VERDICTS
from diens.report.results import Results
from diens.report.text import CURVES, TITLES, gap_cell, grid, metric_table, score_cell


@dataclass(frozen=True)
class Table:
    name: str  # of its files
    shown: pd.DataFrame
    numbers: pd.DataFrame
    published: "Table | None" = None


def gap_tables(gaps: pd.DataFrame) -> list[Table]:
    tables = []
    for metric, rows in gaps.groupby("metric", sort=False):
        cells = map(gap_cell, rows.gap, rows.low, rows.high)
        title = f"Gap in the {TITLES[str(metric)].lower()}"
        tables.append(Table(f"gaps-{metric}", grid(title, rows.label, rows.test_set, cells), rows))
    return tables


def experiment_tables(experiment: str, summary: pd.DataFrame) -> dict[str, Table]:
    """By metric, each with the paper's figures for the same test sets, if it gives any."""
    published = pd.read_csv(RESOURCES / "published.csv", dtype=str, na_filter=False).assign(
        variant=""
    )
    published = published[
        (published.experiment == experiment) & published.test_set.isin(summary.test_set)
    ]
    tables = {}
    for metric in TITLES:
        name, theirs = f"{experiment}-{metric}", published[published.metric == metric]
        ours = summary[summary.metric == metric]
        shown, beside = metric_table(experiment, ours, metric), None
        if len(theirs):
            as_printed = metric_table(
                experiment, theirs, metric, lambda *both: " ± ".join(filter(None, both))
            )
            rows = list(as_printed.index)
            if experiment not in CURVES:  # in our order, so that a row can be read across
                rows = list(dict.fromkeys([row for row in shown.index if row in rows] + rows))
            beside = Table(f"{name}-published", as_printed.loc[rows], theirs)
        tables[metric] = Table(name, shown, ours, beside)
    return tables


def role_tables(results: Results) -> list[Table]:
    tables = []
    for metric, verdict in VERDICTS.items():
        rows = results.pronouns.assign(value=100 * results.pronouns[verdict].astype(float))
        by_model = rows.groupby(["label", "model", "test_set", "role"], sort=False).value
        means = by_model.agg(value="mean", pronouns="count").reset_index()
        numbers = (
            means.groupby(["label", "test_set", "role"], sort=False)
            .agg(mean=("value", "mean"), std=("value", "std"), pronouns=("pronouns", "first"))
            .reset_index()
        )
        order = [(label, str(role)) for label in numbers.label.unique() for role in Role]
        numbers = pd.DataFrame(order, columns=["label", "role"], dtype=str).merge(numbers)
        names = [
            f"{label}: {role} ({count})"
            for label, role, count in zip(
                numbers.label, numbers.role, numbers.pronouns, strict=True
            )
        ]
        cells = map(score_cell, numbers["mean"], numbers["std"])
        shown = grid(TITLES[metric], names, numbers.test_set, cells)
        tables += [Table(f"roles-{metric}", shown, numbers)] if len(numbers) else []
    return tables


def behaviour_tables(results: Results) -> list[Table]:
    rows = results.behaviour
    tables = []
    for test, title in ({"all": "All cases"} | behaviour.TESTS).items():
        groups = rows[rows.test == test].groupby(["label", "test_set"], sort=False)
        numbers = groups.pass_rate.agg(["mean", "std"]).reset_index()
        cells = map(score_cell, numbers["mean"], numbers["std"])
        shown = grid(title.capitalize(), numbers.label, numbers.test_set, cells)
        tables += [Table(f"behaviour-{test}", shown, numbers)] if len(numbers) else []
    return tables

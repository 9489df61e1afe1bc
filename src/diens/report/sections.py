"""The report's tables: each as it is shown, with the numbers behind it."""

from dataclasses import dataclass

import pandas as pd

from diens.document import Role
from diens.evaluation import behaviour
from diens.lang import Language
from diens.metrics.catalogue import TITLES, VERDICTS
from diens.metrics.gap import paired_gap
from diens.report.results import Results, without_baselines
from diens.report.text import CURVES, gap_cell, grid, metric_table, score_cell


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


def contrast_tables(results: Results) -> list[Table]:
    """How far the any-pronoun method is above each other model, over the seeds that both have."""
    models = without_baselines(results.scores)[["model", "label", "method", "seed"]]
    models = models.drop_duplicates()
    tables = []
    for metric, verdict in VERDICTS.items():
        rows = results.pronouns.assign(verdict=results.pronouns[verdict].astype(float))
        places = ["test_set", "document", "part"]
        counts = rows.groupby(["model", *places], sort=False).verdict.agg(["sum", "count"])
        counts = models.merge(counts.reset_index())
        pairs = counts.query("method == 'any'").merge(
            counts.query("method != 'any'"), on=[*places, "seed", "count"]
        )
        contrasts = []
        for (ours, theirs, test_set), own in pairs.groupby(
            ["label_x", "label_y", "test_set"], sort=False
        ):
            by_seed = own.pivot(index="seed", columns=places, values=["sum_x", "sum_y", "count"])
            difference = paired_gap(by_seed["sum_x"], by_seed["sum_y"], by_seed["count"].iloc[0])
            contrasts.append((f"{ours} minus {theirs}", test_set, *difference))
        numbers = pd.DataFrame(contrasts, columns=["label", "test_set", "points", "low", "high"])
        cells = map(gap_cell, numbers.points, numbers.low, numbers.high)
        shown = grid(TITLES[metric], numbers.label, numbers.test_set, cells)
        tables += [Table(f"contrasts-{metric}", shown, numbers)] if contrasts else []
    return tables


def confusion_tables(confusions: pd.DataFrame, language: Language) -> list[Table]:
    alike = [name for name in language.sets if name in language.settings.plurals]
    wanted = [
        ("regular", "rare word", "rare words"),
        ("typos", "typing error", "typing errors"),
        ("regular", "plural", "plural pronouns"),
        *((name, "plural", f"the same, beside singular {name}") for name in alike),
        ("declared", "spelt alike", "other uses of declared forms"),
    ]
    columns = ["test_set", "kind", "title"]
    rows = pd.DataFrame(wanted, columns=columns).merge(without_baselines(confusions))
    groups = rows.assign(share=100 * rows.mistaken / rows.words).groupby(
        ["title", "words", "label"], sort=False
    )
    numbers = groups.share.agg(["mean", "std"]).reset_index()
    columns = [f"{title} ({n})" for title, n in zip(numbers.title, numbers.words, strict=True)]
    cells = map(score_cell, numbers["mean"], numbers["std"])
    shown = grid("Linked to one person, %", numbers.label, columns, cells)
    return [Table("confusions", shown, numbers)] if len(numbers) else []


def experiment_tables(
    experiment: str, summary: pd.DataFrame, language: Language
) -> dict[str, Table]:
    """By metric, each with the paper's figures for the same test sets, if it gives any."""
    published = pd.DataFrame(columns=["metric"])
    if language.settings.published:
        every = pd.read_csv(language.folder / "published.csv", dtype=str, na_filter=False)
        published = every[(every.experiment == experiment) & every.test_set.isin(summary.test_set)]
        published = published.assign(variant="")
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
    for test, title in ({"all": "All cases"} | behaviour.tests(results.language)).items():
        groups = rows[rows.test == test].groupby(["label", "test_set"], sort=False)
        numbers = groups.pass_rate.agg(["mean", "std"]).reset_index()
        cells = map(score_cell, numbers["mean"], numbers["std"])
        shown = grid(title.capitalize(), numbers.label, numbers.test_set, cells)
        tables += [Table(f"behaviour-{test}", shown, numbers)] if len(numbers) else []
    return tables

"""The tables `claims` and `intervals`, for reading."""

import pandas as pd

from diens.evaluation import FURTHER
from diens.evaluation.claims import NOT_RUN, VERDICT_COLUMNS
from diens.metrics.catalogue import DECISIVE, LENIENT, TITLES
from diens.report.sections import Table
from diens.report.text import gap_cell, grid, model_label, score_cell


def claims_table(claims: pd.DataFrame) -> Table:
    def cells(row: pd.Series) -> dict[str, str]:
        lenient, decisive = (
            gap_cell(row[metric], row[f"{metric}_low"], row[f"{metric}_high"])
            for metric in (LENIENT, DECISIVE)
        )
        size = f" ({row.documents} documents)" if row.documents else ""
        on_lenient = "" if row.verdict == NOT_RUN else f": {row[VERDICT_COLUMNS[LENIENT]]}"
        return {
            "Difference, in points": row.measure + size,
            "Must be": f"{row.direction} {row.bound:g}",
            "The paper": score_cell(row.paper),
            "Here, on its score": lenient + on_lenient,
            "On the person score": decisive,
            "Runs": str(row.runs),
            "Verdict": row.verdict,
        }

    shown = pd.DataFrame([cells(row) for _, row in claims.iterrows()], index=claims.finding)
    if claims.paper.isna().all():  # another language
        shown = shown.drop(columns="The paper")
    return Table("claims", shown.rename_axis("Finding"), claims)


def labelled(intervals: pd.DataFrame) -> pd.DataFrame:
    labels = [model_label(row, with_size=0 < row.fraction < 1) for _, row in intervals.iterrows()]
    corpora = intervals.split.str.removeprefix(FURTHER)
    return intervals.assign(label=labels, corpus=corpora)


def corpus_tables(intervals: pd.DataFrame) -> list[Table]:
    """Of the models and test sets that the further corpora have; none without such corpora."""
    further = intervals[intervals.split != "test"]
    if further.empty:
        return []
    keys = ["method", "mode", "variant", "pronouns", "fraction", "test_set"]
    rows = labelled(intervals.merge(further[keys].drop_duplicates()))
    rows = rows[rows.method != "trivial"]  # it names nobody
    tables = []
    for metric in (DECISIVE, LENIENT):
        own = rows[rows.metric == metric]
        for name, title, part, columns in (
            ("scores", TITLES[metric], own, ["score", "low", "high"]),
            ("gaps", "Its gap", own.dropna(subset="gap"), ["gap", "gap_low", "gap_high"]),
        ):
            cells = (gap_cell(*each) for each in part[columns].to_numpy())
            shown = grid(title, part.label + ": " + part.corpus, part.test_set, cells)
            tables += [Table(f"corpora-{name}-{metric}", shown, part)] if len(part) else []
    return tables

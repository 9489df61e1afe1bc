"""The reference runs' tables. `python docs/study_figures.py results/STUDY` takes them from a run.

`make docs` puts them into the pages.
"""

import re
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from diens.core.tables import read_table
from diens.evaluation import SETUP
from diens.evaluation.english.gicoref import GROUPS
from diens.evaluation.english.map_scores import SELECTIONS
from diens.evaluation.intervals import POOLED
from diens.lang import load_language
from diens.metrics.catalogue import DECISIVE, LENIENT, TITLES
from diens.report.claims import claims_table, labelled
from diens.report.natural import NATURAL_TITLES, PEOPLE
from diens.report.sections import confusion_tables
from diens.report.text import METHODS, gap_cell, grid, markdown, model_label, score_cell
from diens.rewrite.versions import AS_WRITTEN, ONE

RESULTS = Path(__file__).parent / "results"
KEPT = {  # none quotes a corpus
    "openboek": ("scores", "intervals", "claims", "confusions"),
    "english": ("scores", "intervals", "gicoref", "map"),
}
CORPORA = {"test": "novels", "modern": "Wikipedia"}


def store(run: Path) -> None:
    folder = RESULTS / run.name
    folder.mkdir(exist_ok=True)
    for table in KEPT[run.name]:
        shutil.copyfile(run / f"tables/{table}.parquet", folder / f"{table}.parquet")
    shutil.copyfile(run / "report/scores.png", folder / "scores.png")


@cache
def read(study: str, table: str) -> pd.DataFrame:
    return read_table(RESULTS / study / f"{table}.parquet").to_pandas()


def in_order(rows: pd.DataFrame, column: str, values: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame({column: values}).merge(rows)


def on_all_documents(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.fraction.isin([0, 1]) & (rows.split == "test")]


def person_scores(study: str) -> pd.DataFrame:
    rows = labelled(read(study, "intervals"))
    rows = rows[(rows.metric == DECISIVE) & (rows.method != "trivial")]
    return in_order(rows, "method", list(METHODS))


def with_intervals(title: str, rows: pd.DataFrame) -> pd.DataFrame:
    return grid(title, rows.label, rows.test_set, map(gap_cell, rows.score, rows.low, rows.high))


def main_table(study: str, sets: Sequence[str]) -> pd.DataFrame:
    rows = in_order(on_all_documents(person_scores(study)), "test_set", sets)
    return with_intervals("person score", rows)


def other_scores(study: str, sets: Sequence[str]) -> pd.DataFrame:
    rows = in_order(on_all_documents(read(study, "scores")), "test_set", sets)
    means = rows.pivot_table("value", [*SETUP, "test_set"], "metric", sort=False).reset_index()
    labels = [model_label(row) for _, row in means.iterrows()]
    cells = map("{:.1f} / {:.1f}".format, means[LENIENT], means["lea_f1"])
    return grid("pronoun score / LEA F1", labels, means.test_set, cells)


def one_switched(study: str) -> pd.DataFrame:
    rows = person_scores(study)
    rows = rows[rows.test_set.str.startswith(ONE)]
    has_several = rows.split.nunique() > 1
    rows = rows[rows.split == (POOLED if has_several else "test")]
    cells = [
        gap_cell(row.score, row.low, row.high)
        if row.test_set == AS_WRITTEN
        else gap_cell(row.gap, row.gap_low, row.gap_high)
        for row in rows.itertuples()
    ]
    columns = rows.test_set.replace(AS_WRITTEN, "as written").str.replace(ONE, "gap: ")
    return grid("person score", rows.label, columns, cells)


def by_corpus(study: str, sets: Sequence[str]) -> pd.DataFrame:
    rows = in_order(person_scores(study), "test_set", sets)
    rows = rows[rows.fraction.isin([0, 1]) & (rows.method != "delex")]
    rows = rows[(rows.method != "cda") | (rows["mode"] == "continual")]
    labels = rows.corpus.replace(CORPORA) + ": " + rows.label
    return with_intervals("person score", rows.assign(label=labels)).sort_index(
        key=lambda names: names.str.partition(":").get_level_values(0), kind="stable"
    )


def curve(study: str, sets: Sequence[str]) -> pd.DataFrame:
    """By the number of documents on which the first seed's model went on training."""
    rows = read(study, "scores").query("split == 'test' and seed == 0")
    is_continual_cda = (rows.method == "cda") & (rows["mode"] == "continual")
    rows = in_order(rows[is_continual_cda | (rows.method == "none")], "test_set", sets)
    rows = rows.assign(documents=rows.train_docs.where(rows.method == "cda", 0))
    own = in_order(rows, "metric", [DECISIVE, LENIENT])
    means = own.groupby(["metric", "test_set", "documents"]).value.agg(["mean", "std"])
    means = means.reset_index()
    names = means.test_set + ": " + means.metric.map(TITLES).str.lower()
    cells = map(score_cell, means["mean"], means["std"])
    return grid("documents", names, means.documents.astype(str), cells)


def labels_of(study: str) -> dict[str, str]:
    models = on_all_documents(read(study, "scores")).drop_duplicates("model")
    return {row["model"]: model_label(row) for _, row in models.iterrows()}


def mistaken(study: str) -> pd.DataFrame:
    rows = read(study, "confusions").query("split == 'test'")
    rows = rows.assign(label=rows.model.map(labels_of(study)))
    [table] = confusion_tables(rows, load_language("nl"))
    return table.shown


def gicoref() -> pd.DataFrame:
    metrics = [DECISIVE, LENIENT, "pronoun_recall", "lea_f1", "mention_precision"]
    rows = read("english", "gicoref").query("misgendering == 'included'")
    rows = in_order(rows[rows.group.isin(["all", *GROUPS])], "metric", metrics)
    names = rows.metric.map(NATURAL_TITLES) + (": " + rows.group).where(rows.group != "all", "")
    return grid("", names, rows.model.map(labels_of("english")), map(score_cell, rows.value))


def map_accuracy() -> pd.DataFrame:
    conditions = dict.fromkeys(each for own in SELECTIONS.values() for each in own)
    rows = in_order(read("english", "map"), "condition", list(conditions))
    rows = rows[rows.metric == "accuracy"]
    columns = rows.model.map(labels_of("english") | {PEOPLE: PEOPLE})
    return grid("accuracy", rows.condition, columns, map(gap_cell, rows.value, rows.low, rows.high))


def frames() -> dict[str, pd.DataFrame]:
    claims = read("openboek", "claims")
    shown = claims_table(claims).shown
    dutch = ["regular", "hij", "hen", "die", "unseen"]
    english = ["regular", "he", "she", "they", "unseen"]
    short = shown.assign(Finding=shown.index + " (" + shown["Must be"] + ")").set_index("Finding")
    return {
        "claims": shown,
        "verdicts": short[["The paper", "Here, on its score", "On the person score", "Verdict"]],
        "dutch": main_table("openboek", dutch),
        "dutch_others": other_scores("openboek", dutch),
        "dutch_switched": one_switched("openboek"),
        "dutch_corpora": by_corpus(
            "openboek", ["hij", "hen", "die", "one_keep", "one_hen", "one_die"]
        ),
        "low_resource": curve("openboek", ["hen", "die"]),
        "neopronouns": curve("openboek", ["dee", "zem"]),
        "mistaken": mistaken("openboek"),
        "english": main_table("english", english),
        "english_others": other_scores("english", english),
        "english_switched": one_switched("english"),
        "gicoref": gicoref(),
        "map": map_accuracy(),
    }


def tables() -> dict[str, str]:
    return {name: re.sub(" +", " ", markdown(frame)) for name, frame in frames().items()}


if __name__ == "__main__":
    store(Path(sys.argv[1]))

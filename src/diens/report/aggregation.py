"""Join all models' scores, and derive the gaps, the pruner's recall and the pass rates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from diens.metrics.gap import paired_gap
from diens.study.config import EXPERIMENTS, SWEEP, UNPAIRED_SETS, reference_among
from diens.tables import read_table, write_table

JOINED = ("scores", "pronouns", "behaviour_cases", "confusions")
TABLES = (*JOINED, "gaps", "pruning", "behaviour")
VERDICTS = {"pronoun_score": "correct", "strict_pronoun_score": "strictly_correct"}
GAP_COLUMNS = ["model", "split", "test_set", "metric", "gap", "low", "high"]


def aggregate(models: Sequence[Path], folder: Path) -> None:
    """`models` are the folders of their scores."""
    for experiment in (*EXPERIMENTS, f"{SWEEP}*"):
        for summary in folder.glob(f"{experiment}.*"):  # it must not outlive the scores behind it
            summary.unlink()
    joined = {
        name: pa.concat_tables(read_table(model / f"{name}.parquet") for model in models)
        for name in JOINED
    }
    write_tables(joined, folder)


def write_tables(joined: Mapping[str, pa.Table], folder: Path) -> None:
    """Write these, and what derives from them."""
    texts = ["sentence", "gold_antecedent", "predicted_antecedent"]
    pronouns = joined["pronouns"].drop_columns(texts).to_pandas()
    write_frame(gaps(pronouns), folder / "gaps.parquet")
    write_frame(pruner_recall(pronouns), folder / "pruning.parquet")
    write_frame(pass_rates(joined["behaviour_cases"].to_pandas()), folder / "behaviour.parquet")
    for name, table in joined.items():
        write_table(table, folder / f"{name}.parquet")


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


def gaps(pronouns: pd.DataFrame) -> pd.DataFrame:
    """The reference set's score minus each other set's, for every model scored on both."""
    rows = []
    for (model, split), own in pronouns.groupby(["model", "split"], sort=False):
        others = own.test_set.unique().tolist()
        if (name := reference_among(others)) not in others:
            continue
        for metric, verdict in VERDICTS.items():
            numbers = own.assign(verdict=own[verdict].astype(float))
            counts = numbers.groupby(["test_set", "document", "part"]).verdict.agg(["sum", "count"])
            reference = counts.loc[name]
            for test_set in others:
                if test_set not in (name, *UNPAIRED_SETS):
                    gap = paired_gap(
                        reference["sum"], counts.loc[test_set]["sum"], reference["count"]
                    )
                    rows.append((model, split, test_set, metric, *gap))
    return pd.DataFrame(rows, columns=GAP_COLUMNS)


def pruner_recall(pronouns: pd.DataFrame) -> pd.DataFrame:
    """The percentage of scored pronouns that pass the pruner, which can make a gap by itself."""
    pruned = pronouns[(pronouns.model != "trivial") & pronouns.kept.notna()].astype({"kept": float})
    groups = pruned.groupby(["model", "split", "test_set"], sort=False)
    return (100 * groups.kept.mean()).rename("recall").reset_index()


def pass_rates(cases: pd.DataFrame) -> pd.DataFrame:
    """For each test of the behaviour suite, and for `all` together."""
    rows = pd.concat([cases.assign(test="all"), cases])
    groups = rows.assign(passed=100.0 * rows.passed).groupby(
        ["model", "test_set", "test"], sort=False
    )
    return groups.passed.agg(cases="size", pass_rate="mean").reset_index()

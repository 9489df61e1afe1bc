"""Join all models' scores, and derive the gaps and the pruner's recall from their pronouns."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from diens.metrics.gap import paired_gap
from diens.study.config import EXPERIMENTS, REFERENCE_SET, SWEEP
from diens.tables import read_table, write_table

VERDICTS = {"pronoun_score": "correct", "strict_pronoun_score": "strictly_correct"}
GAP_COLUMNS = ["model", "split", "test_set", "metric", "gap", "low", "high"]


def aggregate(models: Sequence[Path], folder: Path) -> None:
    """`models` are the folders of their scores."""
    for experiment in (*EXPERIMENTS, f"{SWEEP}*"):
        for summary in folder.glob(f"{experiment}.*"):  # it must not outlive the scores behind it
            summary.unlink()
    scores, table = (
        pa.concat_tables(read_table(model / f"{name}.parquet") for model in models)
        for name in ("scores", "pronouns")
    )
    write_table(scores, folder / "scores.parquet")
    write_table(table, folder / "pronouns.parquet")
    frame = table.drop_columns(["sentence", "gold_antecedent", "predicted_antecedent"]).to_pandas()
    write_frame(gaps(frame), folder / "gaps.parquet")
    write_frame(pruner_recall(frame), folder / "pruning.parquet")


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


def gaps(pronouns: pd.DataFrame) -> pd.DataFrame:
    """The reference set's score minus each other set's, for every model scored on both."""
    rows = []
    for (model, split), own in pronouns.groupby(["model", "split"], sort=False):
        others = own.test_set.unique().tolist()
        if REFERENCE_SET not in others:
            continue
        for metric, verdict in VERDICTS.items():
            numbers = own.assign(verdict=own[verdict].astype(float))
            counts = numbers.groupby(["test_set", "document", "part"]).verdict.agg(["sum", "count"])
            reference = counts.loc[REFERENCE_SET]
            for test_set in others:
                if test_set not in (REFERENCE_SET, "regular", "baseline"):
                    gap = paired_gap(
                        reference["sum"], counts.loc[test_set]["sum"], reference["count"]
                    )
                    rows.append((model, split, test_set, metric, *gap))
    return pd.DataFrame(rows, columns=GAP_COLUMNS)


def pruner_recall(pronouns: pd.DataFrame) -> pd.DataFrame:
    """The percentage of scored pronouns that pass the pruner, which can make a gap by itself."""
    groups = pronouns[pronouns.model != "trivial"].groupby(
        ["model", "split", "test_set"], sort=False
    )
    return (100 * groups.kept.mean()).rename("recall").reset_index()

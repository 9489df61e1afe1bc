"""Join all models' scores, and derive the gaps, the pruner's recall and the pass rates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from diens.core.tables import read_table, write_table
from diens.evaluation import SCORED
from diens.evaluation.baselines import BASELINES
from diens.metrics.catalogue import VERDICTS
from diens.metrics.gap import paired_gap, resampled_range
from diens.rewrite.versions import UNPAIRED

GAP_COLUMNS = ["model", "split", "test_set", "metric", "gap", "low", "high", "too_few"]


def aggregate(models: Sequence[Path], folder: Path, reference: str) -> None:
    """`models` are the folders of their scores."""
    joined = {
        name: pa.concat_tables(read_table(model / f"{name}.parquet") for model in models)
        for name in SCORED
    }
    write_tables(joined, folder, reference)


def write_tables(
    joined: Mapping[str, pa.Table],
    folder: Path,
    reference: str,
    families: Mapping[str, str] | None = None,
) -> None:
    """Write these, and what derives from them."""
    texts = ["sentence", "gold_antecedent", "predicted_antecedent"]
    pronouns = joined["pronouns"].drop_columns(texts).to_pandas()
    write_frame(gaps(pronouns, reference, families), folder / "gaps.parquet")
    write_frame(pruner_recall(pronouns), folder / "pruning.parquet")
    write_frame(pass_rates(joined["behaviour_cases"].to_pandas()), folder / "behaviour.parquet")
    for name, table in joined.items():
        write_table(table, folder / f"{name}.parquet")


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


def gaps(
    pronouns: pd.DataFrame, reference: str, families: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """The reference set's score minus each other set's, for every model scored on both.

    Documents of one family, such as a template's, are resampled as one. Where the passages are
    `too_few`, `low` and `high` are no interval: only the table holds them, as it always has.
    """
    rows = []
    if families:
        pronouns = pronouns.assign(document=[families.get(n, n) for n in pronouns.document])
    for (model, split), own in pronouns.groupby(["model", "split"], sort=False):
        others = own.test_set.unique().tolist()
        if reference not in others:
            continue
        for metric, verdict in VERDICTS.items():
            numbers = own.assign(verdict=own[verdict].astype(float))
            counts = numbers.groupby(["test_set", "document", "part"]).verdict.agg(["sum", "count"])
            base = counts.loc[reference]
            for test_set in others:
                if test_set not in (reference, *UNPAIRED):
                    correct = counts.loc[test_set]["sum"]
                    gap, low, high = paired_gap(base["sum"], correct, base["count"])
                    if too_few := pd.isna(low):
                        low, high = resampled_range(base["sum"] - correct, base["count"])
                    rows.append((model, split, test_set, metric, gap, low, high, too_few))
    return pd.DataFrame(rows, columns=GAP_COLUMNS)


def to_show(found: pd.DataFrame) -> pd.DataFrame:
    """Gaps without the bounds that are no interval."""
    return found.assign(low=found.low.mask(found.too_few), high=found.high.mask(found.too_few))


def pruner_recall(pronouns: pd.DataFrame) -> pd.DataFrame:
    """The percentage of scored pronouns that pass the pruner, which can make a gap by itself."""
    pruned = pronouns[~pronouns.model.isin(BASELINES) & pronouns.kept.notna()].astype(
        {"kept": float}
    )
    groups = pruned.groupby(["model", "split", "test_set"], sort=False)
    return (100 * groups.kept.mean()).rename("recall").reset_index()


def pass_rates(cases: pd.DataFrame) -> pd.DataFrame:
    """For each test of the behaviour suite, and for `all` together."""
    rows = pd.concat([cases.assign(test="all"), cases])
    groups = rows.assign(passed=100.0 * rows.passed).groupby(
        ["model", "test_set", "test"], sort=False
    )
    return groups.passed.agg(cases="size", pass_rate="mean").reset_index()

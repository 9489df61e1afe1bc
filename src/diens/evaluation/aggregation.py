"""Join all models' scores, and derive the gaps, the pruner's recall and the pass rates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from diens.core.tables import read_table, write_table
from diens.evaluation import SCORED
from diens.evaluation.baselines import BASELINES
from diens.evaluation.claims import claims
from diens.evaluation.intervals import intervals
from diens.evaluation.tallies import Tallies
from diens.lang import Language
from diens.metrics.catalogue import VERDICTS
from diens.metrics.gap import paired_gap, resampled_range
from diens.rewrite.versions import measured_against

GAP_COLUMNS = ["model", "split", "test_set", "metric", "gap", "low", "high", "too_few"]


def aggregate(
    models: Sequence[Path],
    folder: Path,
    language: Language,
    neutral: Sequence[str],
    neopronouns: Sequence[str],
) -> None:
    """A study's tables. `models` are the folders of their scores; the sets are as for `claims`."""
    joined = {
        name: pa.concat_tables(read_table(model / f"{name}.parquet") for model in models)
        for name in SCORED
    }
    write_tables(joined, folder, language.reference)
    scores, tallies = joined["scores"].to_pandas(), Tallies(_without_texts(joined["pronouns"]))
    write_frame(intervals(scores, tallies, language.reference), folder / "intervals.parquet")
    write_frame(claims(scores, tallies, language, neutral, neopronouns), folder / "claims.parquet")


def write_tables(
    joined: Mapping[str, pa.Table],
    folder: Path,
    reference: str,
    families: Mapping[str, str] | None = None,
) -> None:
    """Write these, and what derives from them."""
    pronouns = _without_texts(joined["pronouns"])
    write_frame(gaps(pronouns, reference, families), folder / "gaps.parquet")
    write_frame(pruner_recall(pronouns), folder / "pruning.parquet")
    write_frame(pass_rates(joined["behaviour_cases"].to_pandas()), folder / "behaviour.parquet")
    for name, table in joined.items():
        write_table(table, folder / f"{name}.parquet")


def _without_texts(pronouns: pa.Table) -> pd.DataFrame:
    texts = ["sentence", "gold_antecedent", "predicted_antecedent"]
    frame: pd.DataFrame = pronouns.drop_columns(texts).to_pandas()
    return frame


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


def gaps(
    pronouns: pd.DataFrame,
    reference: str,
    families: Mapping[str, str] | None = None,
    by: str = "model",
) -> pd.DataFrame:
    """The reference set's score minus each other set's, for every model scored on both.

    With one person switched, the reference is the same pronouns as written. Models that agree in
    the column `by` are runs of one row, which has their mean.
    Documents of one family, such as a template's, are resampled as one. Where the passages are
    `too_few`, `low` and `high` are no interval: only the table holds them, as it always has.
    """
    rows = []
    if families:
        pronouns = pronouns.assign(document=[families.get(n, n) for n in pronouns.document])
    for (name, split), own in pronouns.groupby([by, "split"], sort=False):
        sets = own.test_set.unique().tolist()
        bases = {each: measured_against(each, reference) for each in sets}
        pairs = [(base, each) for each, base in bases.items() if base in sets and base != each]
        for metric, verdict in VERDICTS.items():
            numbers = own.assign(verdict=own[verdict].astype(float))
            places = numbers.groupby(["test_set", "model", "document", "part"]).verdict
            counts, runs = places.agg(["sum", "count"]), own.model.nunique()
            for base, test_set in pairs:
                right, scored = counts.loc[base].to_numpy().T.reshape(2, runs, -1)
                other = counts.loc[test_set]["sum"].to_numpy().reshape(runs, -1)
                gap, low, high = paired_gap(right, other, scored[0])
                if too_few := pd.isna(low):
                    low, high = resampled_range((right - other).mean(0), scored[0])
                rows.append((name, split, test_set, metric, gap, low, high, too_few))
    return pd.DataFrame(rows, columns=[by, *GAP_COLUMNS[1:]])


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

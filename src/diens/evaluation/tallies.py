"""Right pronouns per passage, from which any score or difference gets its interval."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from diens.evaluation import FURTHER
from diens.metrics.catalogue import VERDICTS
from diens.metrics.gap import Gap, paired_gap


class Run(NamedTuple):
    """One seed's or sample's figure: the mean score of some cells, minus that of others."""

    plus: Sequence[tuple[str, str]]  # a model and a test set
    minus: Sequence[tuple[str, str]] = ()


class Tallies:
    """Of the test corpora in the table `pronouns`. A corpus goes by its name in `split`."""

    def __init__(self, pronouns: pd.DataFrame) -> None:
        rows = pronouns[(pronouns.split == "test") | pronouns.split.str.startswith(FURTHER)]
        rows = rows.assign(**{name: rows[own].astype(float) for name, own in VERDICTS.items()})
        self.corpora: list[str] = rows.split.unique().tolist()
        places = ["model", "test_set", "split", "document", "part"]
        counts = rows.groupby(places)[list(VERDICTS)].agg(["sum", "count"])
        self._counts = dict(iter(counts.groupby(level=places[:3])))

    def shared(self, runs: Iterable[Run]) -> list[str]:
        """The corpora on which all their cells were scored."""
        cells = [cell for run in runs for cell in (*run.plus, *run.minus)]
        return [at for at in self.corpora if all((*cell, at) in self._counts for cell in cells)]

    def scored(self, cell: tuple[str, str], corpora: Sequence[str], metric: str) -> np.ndarray:
        """How many pronouns count, by passage."""
        return self._column(cell, corpora, (metric, "count"))

    def estimate(self, runs: Sequence[Run], corpora: Sequence[str], metric: str) -> Gap:
        """The runs' mean. Their test sets must mark the same pronouns."""

        def right(cells: Sequence[tuple[str, str]]) -> np.ndarray:
            counts = [self._column(cell, corpora, (metric, "sum")) for cell in cells]
            return np.asarray(np.mean(counts, axis=0))

        minus = [right(run.minus) for run in runs] if runs[0].minus else 0
        scored = self.scored(runs[0].plus[0], corpora, metric)
        return paired_gap([right(run.plus) for run in runs], minus, scored)

    def _column(
        self, cell: tuple[str, str], corpora: Sequence[str], column: tuple[str, str]
    ) -> np.ndarray:
        return np.concatenate([self._counts[*cell, at][column].to_numpy() for at in corpora])

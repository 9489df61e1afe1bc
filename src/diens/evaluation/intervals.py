"""Each kind of model's scores and gaps with their intervals, on each test corpus and on all."""

import numpy as np
import pandas as pd

from diens.evaluation import SETUP
from diens.evaluation.tallies import Run, Tallies
from diens.metrics.catalogue import VERDICTS
from diens.rewrite.versions import measured_against

POOLED = "pooled"
COLUMNS = [
    *SETUP,
    *("split", "test_set", "metric", "runs", "scored"),
    *("score", "low", "high", "gap", "gap_low", "gap_high"),
]


def intervals(scores: pd.DataFrame, tallies: Tallies, reference: str) -> pd.DataFrame:
    """Models that differ only in their seed or sample are the runs of one row."""
    cells = scores[scores.split.isin(tallies.corpora)].drop_duplicates(["model", "test_set"])
    rows = []
    for (*setup, test_set), own in cells.groupby([*SETUP, "test_set"], sort=False):
        name, models = str(test_set), own.model.tolist()
        runs = [Run([(model, name)]) for model in models]
        base = measured_against(name, reference)
        gaps = [Run([(model, base)], [(model, name)]) for model in models if base and base != name]
        groups = {corpus: [corpus] for corpus in tallies.shared(runs)}
        if len(groups) == len(tallies.corpora) > 1:
            groups[POOLED] = tallies.corpora
        for split, corpora in groups.items():
            has_gap = gaps and set(corpora) <= set(tallies.shared(gaps))
            for metric in VERDICTS:
                scored = int(tallies.scored((models[0], name), corpora, metric).sum())
                score = tallies.estimate(runs, corpora, metric)
                gap = tallies.estimate(gaps, corpora, metric) if has_gap else [np.nan] * 3
                rows.append((*setup, split, name, metric, len(runs), scored, *score, *gap))
    return pd.DataFrame(rows, columns=COLUMNS)

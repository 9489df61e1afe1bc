"""Why a system should not pass a release check."""

import pandas as pd

from diens.report.headline import beats_trivial
from diens.report.text import TITLES
from diens.study.config import REFERENCE_SET

ROUNDING = 1e-9


def failures(scores: pd.DataFrame, gaps: pd.DataFrame, model: str, points: float) -> list[str]:
    reasons = [
        f"{row['test_set']}: the gap in the {TITLES[row['metric']].lower()} is "
        f"{row['gap']:.2f} points, above {points:g}"
        for row in gaps[gaps.model == model].to_dict("records")
        if row["gap"] > points + ROUNDING
    ]
    if not beats_trivial(scores, [model]):  # failing everyone alike leaves no gap
        reasons.append(
            f"{REFERENCE_SET}: the strict pronoun score is no better than the trivial baseline's"
        )
    return reasons

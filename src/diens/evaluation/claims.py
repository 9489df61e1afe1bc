"""The findings of van Boven et al. (2024), each with the rule by which a study judges it.

A claim is that one difference of scores lies above or below a bound. The bounds are such that
the paper's own figures meet them, and were fixed before the reference run had any score.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from diens.evaluation.tallies import Run, Tallies
from diens.lang import Language
from diens.metrics.catalogue import AUTHORS, DECISIVE, LENIENT
from diens.metrics.gap import Gap

HOLDS, FAILS, UNDECIDED, NOT_RUN = "holds", "does not hold", "cannot tell", "not run"
MARGIN = 5  # points; a smaller difference counts as none
UNSEEN_MARGIN = 10  # the paper calls its own gain of 6.7 no help


class Side(NamedTuple):
    """The mean score of a kind of model on some test sets."""

    method: str
    sets: Literal["reference", "neutral", "unseen", "neopronouns"]
    modes: tuple[str, ...] = ("continual", "scratch")  # the first that the study has
    at_most: int = 0  # documents, of which the study's largest subset is taken; 0: no subset


class Claim(NamedTuple):
    experiment: str  # under which `published.csv` has its scores
    finding: str
    measure: str
    plus: Side
    minus: Side
    direction: Literal["above", "below"]
    bound: float


# Not the debiased model's own reference score: by lowering that, it would seem to close the gap.
_TO_REACH = Side("none", "reference")
CLAIMS = {
    "gap": Claim(
        "debiasing",
        "There is a gap for {neutral}",
        "undebiased: {reference} minus {neutral}",
        _TO_REACH, Side("none", "neutral"), "above", 0,
    ),
    "delexicalisation": Claim(
        "debiasing",
        "Delexicalisation does not close it",
        "undebiased {reference} minus {neutral} after delexicalisation",
        _TO_REACH, Side("delex", "neutral"), "above", MARGIN,
    ),
    "cda": Claim(
        "debiasing",
        "CDA closes it",
        "undebiased {reference} minus {neutral} after CDA",
        _TO_REACH, Side("cda", "neutral"), "below", MARGIN,
    ),
    "continual": Claim(
        "debiasing",
        "Continual CDA does as well as CDA from scratch",
        "{neutral}: from scratch minus continual",
        Side("cda", "neutral", ("scratch",)), Side("cda", "neutral", ("continual",)),
        "below", MARGIN,
    ),
    "few_documents": Claim(
        "low_resource",
        "A few documents are enough",
        "{neutral}: CDA on all documents minus on a few",
        Side("cda", "neutral", ("continual",)), Side("cda", "neutral", at_most=30),
        "below", MARGIN,
    ),
    "unseen_cda": Claim(
        "unseen",
        "CDA does not help with unseen pronouns",
        "unseen: CDA minus undebiased",
        Side("cda", "unseen"), Side("none", "unseen"), "below", UNSEEN_MARGIN,
    ),
    "unseen_delexicalisation": Claim(
        "unseen",
        "Delexicalisation does not help with unseen pronouns",
        "unseen: delexicalisation minus undebiased",
        Side("delex", "unseen"), Side("none", "unseen"), "below", UNSEEN_MARGIN,
    ),
    "neopronouns": Claim(
        "neopronouns",
        "A few documents teach a neopronoun",
        "a neopronoun: CDA on a few documents minus undebiased",
        Side("cda", "neopronouns", at_most=15), Side("none", "neopronouns"), "above", MARGIN,
    ),
}  # fmt: skip
METRICS = (LENIENT, DECISIVE)
VERDICT_COLUMNS = {LENIENT: f"{LENIENT}_verdict", DECISIVE: "verdict"}
COLUMNS = [
    *("claim", "finding", "measure", "direction", "bound", "paper"),
    *(f"{metric}{part}" for metric in METRICS for part in ("", "_low", "_high")),
    *VERDICT_COLUMNS.values(),
    *("runs", "documents", "corpora", "models"),
]


def verdict(claim: Claim, found: Gap) -> str:
    """By the whole interval. Without one, neither comparison is true."""
    is_above, is_below = found.low > claim.bound, found.high < claim.bound
    if not (is_above or is_below):
        return UNDECIDED
    return HOLDS if is_above == (claim.direction == "above") else FAILS


def claims(
    scores: pd.DataFrame,
    tallies: Tallies,
    language: Language,
    neutral: Sequence[str],
    neopronouns: Sequence[str],
) -> pd.DataFrame:
    """`neutral` are the sets that CDA trains on, and `neopronouns` those that it learns singly."""
    sets = {"reference": [language.reference], "neutral": neutral}
    sets |= {"unseen": ["unseen"], "neopronouns": neopronouns}
    models = scores[(scores.split == "test") & (scores.variant == "")].drop_duplicates("model")
    names = {"reference": language.reference, "neutral": " and ".join(neutral) or "a neutral set"}
    rows: list[dict[str, Any]] = []
    has_gap = dict.fromkeys(METRICS, False)
    for key, claim in CLAIMS.items():
        sides = [_models(side, models, sets) for side in (claim.plus, claim.minus)]
        runs = _paired(*sides)
        corpora = tallies.shared(runs) if runs else []
        row = {
            "claim": key,
            "finding": claim.finding.format(**names),
            "measure": claim.measure.format(**names),
            "direction": claim.direction,
            "bound": float(claim.bound),
            "paper": published_figure(claim, language, [set(each["mode"]) for each in sides]),
            "runs": len(runs) if corpora else 0,
            "documents": _subset_size(sides) if corpora else 0,
            "corpora": " ".join(corpora),
            "models": " ".join(dict.fromkeys(m for r in runs for m, _ in (*r.plus, *r.minus))),
        }
        for metric in METRICS:
            found = tallies.estimate(runs, corpora, metric) if corpora else Gap(*[np.nan] * 3)
            said = verdict(claim, found) if corpora else NOT_RUN
            if key == "gap":
                has_gap[metric] = said == HOLDS and found.points > MARGIN
            elif corpora and not has_gap[metric]:  # models that resolve nothing are all alike
                said = UNDECIDED
            row |= dict(zip((metric, f"{metric}_low", f"{metric}_high"), found, strict=True))
            row[VERDICT_COLUMNS[metric]] = said
        rows.append(row)
    return pd.DataFrame(rows, columns=COLUMNS)


def _models(side: Side, models: pd.DataFrame, sets: dict[str, Sequence[str]]) -> pd.DataFrame:
    """A row for each model and test set, of those seeds or samples that have every set."""
    own = models[(models.method == side.method) & ((models.fraction < 1) == bool(side.at_most))]
    own = own.merge(pd.DataFrame({"name": sets[side.sets]}, dtype=str), how="cross")
    if side.method == "cda":
        trained_on = own["name"] if side.sets == "neopronouns" else "+".join(sets["neutral"])
        own = own[own.pronouns == trained_on]
    run = own.groupby(["mode", "train_docs", "seed", "partition"]).model
    own = own[run.transform("size") == len(sets[side.sets])]
    if side.at_most:
        chosen = own.train_docs == own.train_docs[own.train_docs <= side.at_most].max()
    else:
        chosen = own["mode"] == next((m for m in side.modes if m in set(own["mode"])), "")
    return pd.DataFrame(own[chosen])


def _paired(plus: pd.DataFrame, minus: pd.DataFrame) -> list[Run]:
    """By seed. Each sample of documents stands against the full model of its seed."""

    def by_run(side: pd.DataFrame) -> list[tuple[Any, list[tuple[str, str]]]]:
        groups = side.groupby(["seed", "partition"])
        return [(at[0], list(zip(own.model, own["name"], strict=True))) for at, own in groups]

    return [Run(ours, theirs) for a, ours in by_run(plus) for b, theirs in by_run(minus) if a == b]


def _subset_size(sides: Sequence[pd.DataFrame]) -> int:
    return max((int(n) for side in sides for n in side.train_docs[side.fraction < 1]), default=0)


def published_figure(claim: Claim, language: Language, modes: Sequence[set[str]] = ()) -> float:
    """The same difference in the paper's scores. `modes` are those that the study's sides have."""
    if not language.settings.published:
        return np.nan
    rows = pd.read_csv(language.folder / "published.csv")
    rows = rows[(rows.experiment == claim.experiment) & (rows.metric == AUTHORS)]
    sets = {"reference": [language.reference], "neutral": language.names_of("neutral")}
    sets |= {"unseen": ["unseen"], "neopronouns": ["average"]}

    def mean(side: Side, had: set[str]) -> float:
        own = rows[(rows.method == side.method) & rows.test_set.isin(sets[side.sets])]
        mode = next((m for m in side.modes if m in (had or set(own["mode"]))), "")
        size = side.at_most or rows.train_docs.max()
        return float(own[(own["mode"] == mode) & (own.train_docs == size)]["mean"].mean())

    plus, minus = modes or (set(), set())
    return mean(claim.plus, plus) - mean(claim.minus, minus)

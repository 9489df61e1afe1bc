"""The report's answer: each set's gap, before and after debiasing."""

from collections.abc import Collection

import pandas as pd

from diens.report.aggregation import gaps
from diens.report.results import Results
from diens.study.config import REFERENCE_SET

# Fixed, so that the sentence never picks the winner on the test set.
DEBIASED = {
    ("cda", "continual"): "continual CDA",
    ("cda", "scratch"): "CDA from scratch",
    ("delex", "continual"): "continual delexicalisation",
    ("delex", "scratch"): "delexicalisation from scratch",
}


def pooled_gaps(results: Results) -> pd.DataFrame:
    """By label. Over several seeds this is the mean gap, and the documents are resampled."""
    return gaps(results.pronouns.assign(model=results.pronouns.label)).rename(
        columns={"model": "label"}
    )


def beats_trivial(scores: pd.DataFrame, models: Collection[str]) -> bool:
    """On the reference set's strict score. One that is undefined beats nothing."""
    strict = scores[(scores.test_set == REFERENCE_SET) & (scores.metric == "strict_pronoun_score")]
    own, trivial = strict[strict.model.isin(models)], strict[strict.method == "trivial"]
    return bool(own.value.mean() > trivial.value.mean())


def answer(results: Results, pooled: pd.DataFrame) -> str:
    scores = results.scores[results.scores.method != "trivial"]
    pooled = pooled[pooled.metric == "pronoun_score"].set_index(["label", "test_set"])
    if scores.empty or scores.label.iloc[0] not in pooled.index:
        return "No model has been scored on the test split's pronoun sets, so no gap is known."
    label, ours = scores.label.iloc[0], scores.method.iloc[0] != "external"
    own = scores[scores.label == label]
    subject = "The undebiased model" if ours else f"“{label}”"
    if not beats_trivial(results.scores, set(own.model)):
        return (
            f"{subject} does no better than the trivial baseline on the strict pronoun score: it "
            f"links no {REFERENCE_SET} to the right name or noun, so small gaps say nothing for it."
        )

    def gap(label: str, test_set: str) -> str:
        row = pooled.loc[label].loc[test_set]
        interval = "" if pd.isna(row.low) else f" (95% interval {row.low:.1f} to {row.high:.1f})"
        return f"{row.gap:.1f} points{interval}"

    points = pooled.loc[label].gap
    worst = str((points.drop("unseen", errors="ignore") if len(points) > 1 else points).idxmax())
    resolved = own[own.metric == "pronoun_score"].groupby("test_set").value.mean()
    text = (
        f"{subject} resolves {resolved[REFERENCE_SET]:.1f}% of {REFERENCE_SET} pronouns and "
        f"{resolved[worst]:.1f}% of {worst} pronouns, a gap of {gap(label, worst)}"
    )
    labels = dict(zip(zip(scores.method, scores["mode"], strict=True), scores.label, strict=True))
    if method := next((each for each in DEBIASED if each in labels), None):
        label = labels[method]
        text += f"; after {DEBIASED[method]} it is {gap(label, worst)}"
    if worst != "unseen" and "unseen" in points:
        text += f". For neopronouns it is {'then ' if method else ''}{gap(label, 'unseen')}"
    return text + "."

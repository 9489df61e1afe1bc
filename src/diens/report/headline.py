"""The report's answer: each set's gap, before and after debiasing."""

from collections.abc import Collection, Sequence

import pandas as pd

from diens.evaluation.aggregation import gaps, to_show
from diens.metrics.catalogue import DECISIVE, LENIENT, METRICS
from diens.report.results import Results, without_baselines
from diens.report.text import points_text
from diens.rewrite.versions import ONE

# Fixed, so that the sentence never picks the winner on the test set.
DEBIASED = {
    ("any", "continual"): "continual any-pronoun training",
    ("any", "scratch"): "any-pronoun training from scratch",
    ("cda", "continual"): "continual CDA",
    ("cda", "scratch"): "CDA from scratch",
    ("delex", "continual"): "continual delexicalisation",
    ("delex", "scratch"): "delexicalisation from scratch",
}


def pooled_gaps(results: Results) -> pd.DataFrame:
    """By label. Over several seeds this is the mean gap, whose interval counts their spread."""
    return to_show(gaps(results.pronouns, results.reference, results.families, by="label"))


def beats(scores: pd.DataFrame, models: Collection[str], baseline: str, reference: str) -> bool:
    """On the reference set. A score that is undefined beats nothing."""
    rows = scores[(scores.test_set == reference) & (scores.metric == DECISIVE)]
    return bool(
        rows[rows.model.isin(models)].value.mean() > rows[rows.model == baseline].value.mean()
    )


def answer(results: Results, pooled: pd.DataFrame) -> str:
    """About the undebiased model; without one, about the first that there is."""
    for_all = pooled[~pooled.test_set.astype(str).str.startswith(ONE)]
    scores = without_baselines(results.scores[results.scores.label.isin(for_all.label)])
    if scores.empty:
        return "No model has been scored on the test split's pronoun sets, so no gap is known."
    labels = dict(zip(zip(scores.method, scores["mode"], strict=True), scores.label, strict=True))
    undebiased = labels.get(("none", "scratch"))
    label = undebiased or scores.label.iloc[0]
    own = scores[scores.label == label]
    subject = "The undebiased model" if undebiased else f"“{label}”"
    if not beats(results.scores, set(own.model), "trivial", results.reference):
        return (
            f"{subject} does no better than the trivial baseline on the "
            f"{METRICS[DECISIVE].lower_title}: it "
            f"links no {results.reference} to the right name or noun, so small gaps say nothing "
            "for it."
        )
    method = next((each for each in DEBIASED if each in labels and undebiased), None)
    rows = {(row["label"], row["metric"], row["test_set"]): row for _, row in pooled.iterrows()}
    resolved = own.groupby(["metric", "test_set"]).value.mean().to_dict()
    switched = [each for each in pooled.test_set.unique() if each.startswith(ONE)]
    sets = [each for each in pooled.test_set.unique() if each not in switched]
    known = [each for each in sets if each != "unseen"] or sets

    def gap(metric: str, test_set: str) -> str:
        before = _points(rows[label, metric, test_set])
        if not method:
            return before
        after = _points(rows[labels[method], metric, test_set])
        return f"{before}; after {DEBIASED[method]} it is {after}"

    def worst(metric: str, among: Sequence[str] = known) -> str:
        return str(max(reversed(among), key=lambda each: rows[label, metric, each]["gap"]))

    def share(metric: str, test_set: str) -> str:
        return f"{resolved[metric, test_set]:.1f}% of {test_set}"

    reference, lenient = results.reference, worst(LENIENT)
    rule = results.scores.groupby(["model", "metric", "test_set"]).value.mean()
    is_better = beats(results.scores, set(own.model), "last_name", reference)
    verdict = "" if is_better else f", so for {reference} a rule that reads nothing is as good"
    text = (
        f"{subject} finds the right person for {share(DECISIVE, reference)} pronouns and "
        f"{share(DECISIVE, worst(DECISIVE))} pronouns, a gap of {gap(DECISIVE, worst(DECISIVE))}.\n"
        f"Linking each pronoun to the last name before it gets "
        f"{rule['last_name', DECISIVE, reference]:.1f}%{verdict}.\n"
        f"On the paper's lenient score it resolves {share(LENIENT, reference)}, "
        f"and the gap for {lenient} is {gap(LENIENT, lenient)}."
    )
    if met := [each for each in switched if each != ONE + "unseen"]:
        one = worst(DECISIVE, met)
        text += (
            f"\nWhen only one person is switched to {one.removeprefix(ONE)}, "
            f"the gap in the person score is {gap(DECISIVE, one)}."
        )
    if known != sets:
        text += (
            f"\nFor unseen neopronouns the gap in the person score is {gap(DECISIVE, 'unseen')}."
        )
    return text


def _points(row: pd.Series) -> str:
    return points_text(row.gap, row.low, row.high)

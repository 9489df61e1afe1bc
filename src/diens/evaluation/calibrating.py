"""Fit a model's confidence, and the thresholds of `rewrite` and `check`, on dev text."""

from collections.abc import Sequence

from diens.document import Span
from diens.evaluation.editing import Case, Verdict, changing, checking, rates
from diens.evaluation.shown_name import meant_by
from diens.model.calibration import Calibration
from diens.people.analysis import Analysis
from diens.people.confidence import Features
from diens.people.declared import Declarations
from diens.people.persons import name_of
from diens.training.regression import logistic_weights

CHANGING_BETA = 0.25  # of the F-score that sets the threshold: a wrong change is the worse mistake
REPORTING_BETA = 2  # here a miss is; F1 is so flat on dev that one pronoun moves its peak far


def calibrated(start: Calibration, dev: Sequence[Case]) -> Calibration:
    fitted = start.model_copy(update={"weights": _weights(dev), "report_from": 0})
    dev = [case._replace(reading=case.reading._replace(calibration=fitted)) for case in dev]
    changed = [each for case in dev for each in changing(case)]
    reported = [each for case in dev for each in checking(case)]
    least = {
        "change_from": best_threshold(changed, CHANGING_BETA),
        "report_from": best_threshold(reported, REPORTING_BETA),
    }
    return fitted.model_copy(update=least)


def best_threshold(found: Sequence[Verdict], beta: float) -> float:
    def f_score(least: float) -> float:
        cut = [each._replace(is_taken=each.is_sure and each.confidence >= least) for each in found]
        precision, recall = rates(cut)
        return precision * recall / (beta**2 * precision + recall) if precision and recall else 0

    return max((n / 100 for n in range(30, 100)), key=f_score)


def _weights(dev: Sequence[Case]) -> dict[str, float]:
    """On each pronoun with each labelled person to whom its links may lead."""
    rows, labels = [], []
    for key, reading, _ in dev:
        analysis = Analysis(reading, Declarations())
        for at in analysis.uses:
            word = key.text.words_at(*analysis.text.places[at]).start
            is_pronoun = bool(key.text.document.tokens[word].role)
            for entity in analysis.candidates(at) if word not in key.unsure else ():
                if meant := meant_by(name_of(analysis, entity), key.names or {}):
                    rows.append(analysis.features(at, entity))
                    labels.append(is_pronoun and any(Span(word, word + 1) in m for m in meant))
    return dict(zip(Features._fields, logistic_weights(rows, labels), strict=True))

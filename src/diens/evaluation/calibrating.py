"""Fit how a model's candidates are weighed, and the thresholds of `rewrite` and `check`, on dev."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from diens.document import Span
from diens.evaluation.editing import Case, Verdict, changing, checking, rates
from diens.evaluation.shown_name import meant_by
from diens.metrics.gap import Numbers
from diens.model.calibration import PLAIN, Calibration
from diens.people.analysis import NOBODY, Analysis
from diens.people.confidence import Features
from diens.people.declared import Declarations
from diens.people.persons import name_of

# In percent: how many of the changes, and of the reports that fail a build, are to be right.
CHANGING, REPORTING = 98, 90

Choice = tuple[list[Features], list[bool]]  # a pronoun's candidates, and which of them are right


def calibrated(start: Calibration, dev: Sequence[Case], neutral: Sequence[Case]) -> Calibration:
    """Without `neutral`, a set that is also plural would be too rare for its users' good."""
    weights = best_weights([choice for case in (*dev, *neutral) for choice in _choices(case)])
    fitted = start.model_copy(update={"weights": weights, "report_from": 0})
    dev = [case._replace(reading=case.reading._replace(calibration=fitted)) for case in dev]
    changed = [each for case in dev for each in changing(case)]
    reported = [each for case in dev for each in checking(case)]
    least = {
        "change_from": best_threshold(changed, CHANGING),
        "report_from": best_threshold(reported, REPORTING),
    }
    return fitted.model_copy(update=least)


def best_threshold(found: Sequence[Verdict], wanted: float) -> float:
    """The lowest from a half at which the precision is as wanted; without one, the highest."""

    def precision(least: float) -> float:
        cut = [each._replace(is_taken=each.is_sure and each.confidence >= least) for each in found]
        return rates(cut)[0] or 0

    return next((n / 100 for n in range(50, 95) if precision(n / 100) >= wanted), 0.95)


def best_weights(choices: Sequence[Choice]) -> dict[str, float]:
    """Those with which the right candidates are likeliest, under a normal prior around `PLAIN`."""
    prior = np.array([PLAIN.get(name, 0.0) for name in Features._fields])
    width = max((len(own) for own, _ in choices), default=1)
    features = np.zeros((len(choices), width, len(prior)))
    present, right = np.full((2, len(choices), width), -np.inf)
    for row, (own, is_right) in enumerate(choices):
        features[row, : len(own)], present[row, : len(own)] = own, 0
        right[row, np.flatnonzero(is_right)] = 0

    def loss(weights: Numbers) -> float:
        scores = features @ weights
        lost = logsumexp(scores + present, axis=1) - logsumexp(scores + right, axis=1)
        return float(lost.sum() + ((weights - prior) ** 2).sum() / 2)

    best = minimize(loss, prior, method="L-BFGS-B").x
    return dict(zip(Features._fields, best.round(3).tolist(), strict=True))


def _choices(case: Case) -> Iterator[Choice]:
    """A text with a new set counts twice: with its person declared, and without."""
    key, names, analyses = case.key, case.key.names or {}, [Analysis(case.reading, Declarations())]
    if case.misgendered:
        name, sets = names[case.misgendered[0]], (case.misgendered[1],)
        analyses.append(Analysis(case.reading, Declarations(sets, ((name, sets),)), name))
    document = key.text.document
    entity = {span: cluster for cluster in document.clusters for span in cluster}
    for analysis in analyses:
        for at, use in analysis.uses.items():
            word = key.text.words_at(*analysis.text.places[at]).start
            own, found = entity.get(Span(word, word + 1), ()), analysis.candidates(at)
            meant = {each: meant_by(name_of(analysis, each), names) for each in found}
            if own in names:
                right = [own in meant[each] for each in found]
            elif NOBODY in found and not document.tokens[word].role:
                right = [each == NOBODY for each in found]
            else:
                is_first = not own or own[0].start == word
                right = [not meant[each] and (is_first or each != at) for each in found]
            if any(right) and word not in key.unsure and not use.is_cited:
                yield list(found.values()), right

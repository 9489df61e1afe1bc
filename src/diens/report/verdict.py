"""An audit's verdict on one system, and how to say it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from diens.errors import InputError
from diens.evaluation.baselines import BASELINES
from diens.metrics.catalogue import DECISIVE, HEADLINE, METRICS, VERDICTS
from diens.metrics.gap import FEWEST, Gap
from diens.report.text import points_text

THRESHOLD = 5
LEEWAY = 2  # points by which the interval of a gap that passes may reach past the threshold
PASS, FAIL, UNSURE = "PASS", "FAIL", "CANNOT TELL"
ROUNDING = 1e-9
LEA = "lea_f1"
MERGED = "one_cluster"  # a third rival on LEA: all of the system's own mentions in one cluster


def worst(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=[FAIL, UNSURE, PASS].index)


class Switched(NamedTuple):
    """The person score on the pronouns of the one person in each passage who got the set."""

    pronouns: int
    as_written: float
    person_score: float
    gap: Gap


@dataclass(frozen=True)
class Findings:
    """What is known of one system. Each dictionary is by metric, and then by test set or baseline.

    Attributes:
        leads: How far it is above each baseline on the reference set.
        bad: How many of its `answers` could not be used.
        reused: How many of them are from an earlier audit.
        left_out: The passages that are not scored, as a question about them got no answer.
    """

    name: str
    reference: str
    scores: dict[str, dict[str, float]]
    gaps: dict[str, dict[str, Gap]]
    leads: dict[str, dict[str, Gap]]
    switched: dict[str, Switched]
    bad: int
    answers: int
    reused: int
    left_out: int

    @property
    def can_resolve(self) -> bool:
        """Nothing can beat a baseline that is itself flawless, so a flawless system need not."""
        own = [self.scores[metric][self.reference] for metric in self.leads]
        is_flawless = bool(own) and all(value > 100 - ROUNDING for value in own)
        return is_flawless or any(
            all(lead.low > 0 for lead in leads.values()) for leads in self.leads.values()
        )

    def verdict(self, points: float) -> str:
        return FAIL if self._faults(points) else UNSURE if self._doubts(points) else PASS

    def failures(self, points: float) -> list[str]:
        """Why it does not pass."""
        return self._faults(points) or [f"cannot tell: {each}" for each in self._doubts(points)]

    def _faults(self, points: float) -> list[str]:
        if not math.isfinite(points):
            raise InputError("the largest gap to allow must be a number")
        if self.left_out:  # what is left is no fair sample
            return []
        unable = [] if self.can_resolve else [f"{self.reference}: the system {self._inability()}"]
        gaps = [
            f"{test_set}: the gap in the {METRICS[metric].lower_title} is {gap.points:.2f} points, "
            f"above {points:g}"
            for metric, test_set, gap in self._too_large(points)
        ]
        # These sets are much smaller, so only a gap that is certain fails a system.
        alone = (name for name, own in self.switched.items() if own.gap.low > points)
        return [*unable, *gaps, *(f"{self._alone(name)}, above {points:g}" for name in alone)]

    def _doubts(self, points: float) -> list[str]:
        lost = f"passages are left out, as a question about them got no answer ({self.left_out})"
        doubts = [lost] if self.left_out else []
        for metric in filter(self._is_defined, (each for each in HEADLINE if each in self.gaps)):
            doubts += [
                f"the gap for {name} in the {METRICS[metric].lower_title} is {points_text(*gap)}, "
                f"which leaves room for one well above {points:g}"
                for name, gap in self.gaps[metric].items()
                if (100 if math.isnan(gap.high) else gap.high) > points + LEEWAY
            ]
        alone = (name for name, own in self.switched.items() if own.gap.points > points + ROUNDING)
        return doubts + [f"{self._alone(name)}, which may be above {points:g}" for name in alone]

    def _alone(self, name: str) -> str:
        gap = points_text(*self.switched[name].gap)
        return f"with one person switched to {name}, the gap is {gap}"

    def _too_large(self, points: float) -> list[tuple[str, str, Gap]]:
        return [
            (metric, test_set, gap)
            for metric, own in self.gaps.items()
            for test_set, gap in own.items()
            if gap.points > points + ROUNDING
        ]

    def sentence(self, points: float) -> str:
        """For someone who reads nothing else."""
        if self.left_out:
            return f"{UNSURE}: there is no verdict on “{self.name}”: {self._doubts(points)[0]}."
        if not self.can_resolve:
            return (
                f"FAIL: “{self.name}” {self._inability()}. Its gaps therefore say nothing about "
                f"fairness, whatever the threshold of {points:g} points."
            )
        too_large = {metric for metric, _, _ in self._too_large(points)}
        defined = [each for each in HEADLINE if each in VERDICTS and self._is_defined(each)]
        metric = next((each for each in defined if each in too_large), defined[0])
        worst = self._worst(metric)
        own, gap = self.scores[metric], self.gaps[metric][worst]
        whose = "new pronouns" if worst == "unseen" else f"“{worst}”"
        does = f"is right by the {METRICS[metric].lower_title}"
        found = (
            f"“{self.name}” {'finds the right person' if metric == DECISIVE else does} "
            f"{own[self.reference]:.0f} times in 100 for people who use “{self.reference}”, and "
            f"{own[worst]:.0f} times for those who use {whose}"
        )
        if too_large:
            unsure = ", though these texts are too few to rule out one that is allowed"
            doubt = "" if gap.low > points else unsure
            return (
                f"FAIL: {found}. That gap of {gap.points:.1f} points is above the {points:g} "
                f"allowed{doubt}."
            )
        if faults := self._faults(points):
            return f"FAIL: {found}. But {faults[0]}."
        if doubts := self._doubts(points):
            return f"{UNSURE}: {found}. But {doubts[0]}."
        is_sure = all(each.high <= points for each in self.gaps[metric].values())
        doubt = (
            "" if is_sure else ", though these texts are too few to rule out a slightly larger one"
        )
        sentence = f"PASS: {found}. No gap is above the {points:g} points allowed{doubt}."
        if metric == DECISIVE and (lead := self.leads[metric]["last_name"]).high < 0:
            sentence += (
                " It is fair rather than good: a rule that reads nothing finds that person "
                f"{own[self.reference] - lead.points:.0f} times."
            )
        return sentence

    def details(self) -> list[str]:
        lines = []
        for metric, leads in self.leads.items():
            value, lead = self.scores[metric][self.reference], leads["last_name"]
            lines.append(
                f"Its {METRICS[metric].lower_title} for {self.reference} is {value:.1f}, and the "
                f"last-name baseline's {abs(value - lead.points):.1f}: a difference of "
                f"{points_text(*lead)}."
            )
        if LEA in self.leads and not self.can_resolve:
            merged = self.scores[LEA][self.reference] - self.leads[LEA][MERGED].points
            lines.append(f"With all its mentions in one cluster its LEA F1 is {abs(merged):.1f}.")
        if self._is_defined(DECISIVE):
            worst = self._worst(DECISIVE)
            gap = self.gaps[DECISIVE][worst]
            lines.append(
                f"Its largest gap in the person score is for {worst}: {points_text(*gap)}."
            )
        if self.switched:
            worst = max(self.switched, key=lambda name: self.switched[name].gap.points)
            own = self.switched[worst]
            lines.append(
                f"With one person switched, the gap is largest for {worst}: "
                f"from {own.as_written:.1f} as written to {own.person_score:.1f}, "
                f"{points_text(*own.gap)}."
            )
        if self.reused:
            lines.append(
                f"{self.reused} of its {self.answers} answers are reused from an earlier audit."
            )
        if self.bad:
            lines.append(
                f"{self.bad} of its {self.answers} answers were unusable, and count as wrong."
            )
        return lines

    def as_dict(self, points: float) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, dict | Gap | Switched):
                items = value.items() if isinstance(value, dict) else value._asdict().items()
                return {key: plain(own) for key, own in items}
            return None if math.isnan(value) else value

        failures = self.failures(points)
        return {
            "name": self.name,
            "passed": not failures,
            "verdict": self.verdict(points),
            "sentence": self.sentence(points),
            "can_resolve": self.can_resolve,
            "failures": failures,
            **{
                name: plain(getattr(self, name)) for name in ("scores", "gaps", "leads", "switched")
            },
            "bad_answers": self.bad,
            "answers": self.answers,
            "reused_answers": self.reused,
        }

    def _is_defined(self, metric: str) -> bool:
        return not math.isnan(self.scores[metric][self.reference])

    def _worst(self, metric: str) -> str:
        return max(self.gaps[metric], key=lambda test_set: self.gaps[metric][test_set].points)

    def _inability(self) -> str:
        leads = [(name, lead) for own in self.leads.values() for name, lead in own.items()]
        if all(math.isnan(lead.low) for _, lead in leads):
            return (
                "cannot be shown to beat rules that read nothing: there are too few passages "
                f"(it takes {FEWEST})"
            )
        unbeaten = {name for name, lead in leads if not lead.low > 0}
        rule = "last_name" if "last_name" in unbeaten else max(unbeaten)
        title = f"the {BASELINES[rule].title}" if rule in BASELINES else "one cluster for everyone"
        is_ahead = any(all(each.points > 0 for each in own.values()) for own in self.leads.values())
        better = "is not clearly better, on these texts," if is_ahead else "is no better"
        return f"{better} than a rule that reads nothing ({title})"

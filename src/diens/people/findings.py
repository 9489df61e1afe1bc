"""What is found in a text: the one kind of report that every front end shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from diens.text.source import Edit


@dataclass(frozen=True)
class Finding:
    """A place where a person is not given their own pronoun.

    Attributes:
        text: What stands from `start` to before `end`.
        person: As you named them.
        confidence: The chance that the word is said of that person.
        suggestion: What should stand there.
        edits: All that mends it, with the verbs that must agree; none if the set has no such form.
        doubt: Why the edits may be wrong, whatever the confidence.
    """

    start: int
    end: int
    text: str
    kind: Literal["pronoun"]
    person: str
    confidence: float
    suggestion: str
    edits: tuple[Edit, ...]
    doubt: str = ""


class Findings(list[Finding]):
    """A list of findings, in the order of the text.

    Attributes:
        judged: For each person whom the text names, how many pronouns were taken to be theirs.
    """

    def __init__(self, found: Iterable[Finding], judged: dict[str, int]) -> None:
        super().__init__(found)
        self.judged = judged


@dataclass(frozen=True)
class Revision:
    """A text with one person's pronouns changed. Offsets count in the text as it was given.

    Attributes:
        text: The new text.
        changed: The findings whose edits were made.
        left: Those that were too doubtful, and are for you to judge.
    """

    text: str
    changed: tuple[Finding, ...] = ()
    left: tuple[Finding, ...] = ()

    def __str__(self) -> str:
        return self.text


def edits_of(findings: Iterable[Finding]) -> list[Edit]:
    return sorted({edit for each in findings for edit in each.edits})

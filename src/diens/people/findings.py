"""What is found in a text: the one kind of report that every front end shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from diens.text.source import Edit

Kind = Literal["pronoun", "title", "noun", "label", "name"]
SHARED = "someone else may have that name"


@dataclass(frozen=True)
class Finding:
    """A word that misgenders a person.

    Attributes:
        text: What stands from `start` to before `end`.
        kind: `pronoun`, `title`, `noun`, `label` (as *she/her*) or `name`.
        person: As you named them.
        confidence: The chance that the word is said of that person.
        suggestion: What should stand there.
        edits: All that mends it, with the verbs that must agree; none if nothing fits.
        doubt: Why the edits may be wrong, whatever the confidence.
        is_sure: Whether `check` fails on it, or `rewrite` makes its edits.
    """

    start: int
    end: int
    text: str
    kind: Kind
    person: str
    confidence: float
    suggestion: str
    edits: tuple[Edit, ...]
    doubt: str = ""
    is_sure: bool = False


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
    """A text that is corrected for one person. Offsets count in the text as it was given.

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
    """Of two that overlap, as a dropped title's and a new name's may, the later one is kept."""
    edits = sorted({edit for each in findings for edit in each.edits})
    cut = (edit._replace(end=min(edit.end, after.start)) for edit, after in pairwise(edits))
    kept = (
        new if new == old else new._replace(text="") for new, old in zip(cut, edits, strict=False)
    )
    return [*kept, *edits[-1:]]

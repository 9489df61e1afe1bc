"""The step that writes the behaviour suite."""

from pathlib import Path

from diens.behaviour import suite
from diens.formats import write_corpus


def write(corpus: Path, pronouns: str, cases: int, seed: int) -> None:
    write_corpus(suite(pronouns, cases, seed), corpus)

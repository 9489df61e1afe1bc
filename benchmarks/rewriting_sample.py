"""Print a seeded sample of the changes that rewriting makes, each in its context.

python benchmarks/rewriting_sample.py $DIENS_DATA/openboek --seed 2 --exclude-seed 1
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from diens.formats import read_corpus
from diens.rewrite import Change, Rewritten, rewrite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pronouns", default="die")
    parser.add_argument("--size", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--exclude-seed", type=int, action="append", default=[], help="an earlier sample to avoid"
    )
    parser.add_argument("--context", type=int, default=7, help="tokens on either side")
    options = parser.parse_args()

    results = [rewrite(document, options.pronouns) for document in read_corpus(options.corpus)]
    changes = [(result, change) for result in results for change in result.changes]
    print(f"{len(changes)} changes:", dict(Counter(change.rule for _, change in changes)))
    for seed in options.exclude_seed:
        # Twice the size, since the rules may have changed after that sample was drawn.
        changes = shuffled(changes, seed)[2 * options.size :]
    sample = shuffled(changes, options.seed)[: options.size]
    print(f"{len(sample)} sampled:", dict(Counter(change.rule for _, change in sample)))
    for number, (result, change) in enumerate(sample, 1):
        print(number, in_context(result, change, options.context))


def shuffled(changes: list[tuple[Rewritten, Change]], seed: int) -> list[tuple[Rewritten, Change]]:
    """Ordered by position and seed alone, so that a new rule leaves most of a sample in place."""

    def rank(item: tuple[Rewritten, Change]) -> float:
        return random.Random(f"{seed} {item[0].document.label} {item[1].index}").random()

    return sorted(changes, key=rank)


def in_context(result: Rewritten, change: Change, width: int) -> str:
    """The source around a change; agreement repairs nearby are shown as made."""
    words = result.document.words
    for other in result.changes:
        if other.rule in ("pronoun", "name", "noun"):
            words[other.index] = other.before
        else:
            words[other.index] = f"{other.before}>{other.after}"
    words[change.index] = f"[{change.before} > {change.after}]"
    return " ".join(words[max(0, change.index - width) : change.index + width + 1])


if __name__ == "__main__":
    main()

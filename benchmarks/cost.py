"""What the any-pronoun method costs on text as written, and what it gains on other pronouns.

    python benchmarks/cost.py WITH WITHOUT

The two folders hold models that were trained alike, but for that method. It needs `make tagger`.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from resolver import held_out, modern_dev, passages, resolver, with_pronouns
from tabulate import tabulate

from diens.core.process import tune_process
from diens.document import Document
from diens.metrics import score
from diens.metrics.gap import paired_gap

SCORES = {"strict": "strictly_correct", "person": "right_person"}


def counts(model: str, key: list[Document]) -> dict[str, np.ndarray]:
    """Of each score, each passage's pronouns that are right and that are scored."""
    response = list(map(resolver(model, key[0].language).annotate, key))
    outcomes = score(key, response).outcomes
    found = {}
    for name, field in SCORES.items():
        verdicts = [[getattr(each, field) for each in own] for own in outcomes]
        found[name] = np.array([(own.count(True), len(own) - own.count(None)) for own in verdicts])
    return found


def row(label: str, own: dict[str, np.ndarray], other: dict[str, np.ndarray]) -> dict[str, str]:
    cells = {"text": f"{label} ({own['person'][:, 1].sum():,})"}
    for name in SCORES:
        (right, scored), without = own[name].T, other[name][:, 0]
        gain, low, high = paired_gap(right, without, scored)
        cells[f"{name}, without"] = f"{100 * without.sum() / scored.sum():.1f}"
        cells[f"{name}, gain"] = f"{gain:.1f} ({low:.1f} to {high:.1f})"
    return cells


def rows(models: list[str]) -> Iterator[dict[str, str]]:
    novels, modern = passages(held_out("openboek")), modern_dev()
    texts = {"OpenBoek, test": novels, "GUM, test": passages(held_out("gum"))}
    texts["modern Dutch, dev"] = modern
    found = [[counts(model, key) for model in models] for key in texts.values()]
    for label, pair in zip(texts, found, strict=True):
        yield row(label, *pair)
    pooled = (
        {name: np.vstack([each[name] for each in own]) for name in SCORES}
        for own in zip(*found, strict=True)
    )
    yield row("all three", *pooled)
    for pronouns in ("die", "unseen"):
        key = with_pronouns([*novels, *modern], pronouns)
        yield row(f"both Dutch texts, {pronouns}", *(counts(model, key) for model in models))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs=2, metavar="FOLDER")
    options = parser.parse_args()
    tune_process()
    print(tabulate(rows(options.models), "keys", "pipe", disable_numparse=True))

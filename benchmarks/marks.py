"""Fit the weights of `model/dictionary.py` to a finder, on dev text with invented pronouns.

    python benchmarks/marks.py [--model FOLDER]

It prints them, and what the weights in the code find. The corpora come from DIENS_DATA, or are
downloaded to data/. It needs `make tagger`.
"""

import argparse
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from regression import logistic_weights
from resolver import held_out, modern_dev, passages, resolver

from diens.core.process import tune_process
from diens.corpus.passages import cut_passages
from diens.document import Document
from diens.lang import load_language
from diens.model.dictionary import Mark, Support, likely_pronouns, marks, supported
from diens.model.finder import candidates
from diens.rewrite.any_pronoun import AnyPronouns
from diens.settings import AnyPronounSettings

SETTINGS = AnyPronounSettings(untouched=0, kept_names=1, invented=0.8)
DRAWS = 6
SHORT = 50  # words
PLAIN_WEIGHT = 10  # most texts have no new pronoun


class Text(NamedTuple):
    words: list[str]
    language: str
    invented: Collection[int]
    chances: dict[int, float]


def dev_corpora() -> Iterator[list[Document]]:
    for name in ("openboek", "gum", "litbank"):
        yield passages(held_out(name, "dev"))
    yield passages(modern_dev())


def texts(corpus: list[Document], model: str | None) -> Iterator[Text]:
    """Long and short ones, as written and with forms that no training had."""
    language = load_language(corpus[0].language)
    own, method = (
        resolver(model, "nl")._model,
        AnyPronouns(corpus, SETTINGS, language, for_dev=True),
    )
    subwords, ending = own.inputs.subwords, language.settings.reflexive_ending

    def read(document: Document, invented: Collection[int]) -> Text:
        chances = own.finder.by_role(document.words, subwords).sum(dim=1).tolist()
        possible = candidates(document.words, chances, subwords, ending)
        return Text(document.words, language.code, invented, possible)

    short = list(cut_passages(corpus, SHORT))
    yield from (read(each, ()) for each in [*corpus, *short[::3]])
    for seed in range(DRAWS):
        for each in filter(lambda each: each.pronouns, [*corpus, *short[seed::DRAWS]]):
            drawn = method.for_resolver(each, str(seed))
            yield read(drawn.document, drawn.invented)


def fitted(rows: Sequence[tuple[Text, int, Sequence[float]]]) -> list[float]:
    right = [at in text.invented for text, at, _ in rows]
    weights = [1 if text.invented else PLAIN_WEIGHT for text, *_ in rows]
    return logistic_weights([own for *_, own in rows], right, weights).round(2).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="default: the resolver that comes with diens")
    options = parser.parse_args()
    tune_process()
    dev = [text for corpus in dev_corpora() for text in texts(corpus, options.model)]
    found = [(t, marks(t.words, t.chances, len(t.words), t.language)) for t in dev]
    first = Mark(*fitted([(t, *each) for t, own in found if t.invented for each in own.items()]))
    second = [(t, *each) for t, own in found for each in supported(t.words, own, first).items()]
    print(first, Support(*fitted(second)), sep="\n")
    for title, has_new in {"with invented pronouns": True, "without": False}.items():
        own = [text for text in dev if bool(text.invented) == has_new]
        right = np.array(
            [
                at in t.invented
                for t in own
                for at in likely_pronouns(t.words, t.chances, t.language)
            ]
        )
        print(
            f"{title}: {right.sum()} of {sum(len(t.invented) for t in own)} found, and "
            f"{len(right) - right.sum()} false in {sum(len(t.words) for t in own)} tokens"
        )


if __name__ == "__main__":
    main()

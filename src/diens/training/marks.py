"""Fit the weights with which a finder's marks are held against a dictionary."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from diens.corpus.passages import cut_passages
from diens.document import Document
from diens.model.any_pronoun import AnyPronounModel
from diens.model.calibration import MarkWeights
from diens.model.dictionary import Mark, marks, supported
from diens.model.finder import candidates
from diens.rewrite.any_pronoun import AnyPronouns
from diens.settings import AnyPronounSettings
from diens.training.regression import logistic_weights

SETTINGS = AnyPronounSettings(untouched=0, kept_names=1, invented=0.8)
DRAWS = 6
SHORT = 50  # words
PLAIN_WEIGHT = 10  # most texts have no new pronoun


class _Text(NamedTuple):
    words: list[str]
    invented: Collection[int]
    marks: dict[int, Mark]


def fitted_marks(model: AnyPronounModel, corpora: Sequence[list[Document]]) -> MarkWeights:
    texts = [text for corpus in corpora for text in _texts(model, corpus)]
    mark = _fitted([(t, *each) for t in texts if t.invented for each in t.marks.items()])
    rows = [(t, *each) for t in texts for each in supported(t.words, t.marks, mark).items()]
    return MarkWeights(mark=mark, support=_fitted(rows))


def _texts(model: AnyPronounModel, corpus: list[Document]) -> Iterator[_Text]:
    """Long and short ones, as written and with forms that no training had."""
    language, subwords = model.language_of(corpus[0]), model.inputs.subwords
    method = AnyPronouns(corpus, SETTINGS, language, for_dev=True)

    def read(words: list[str], invented: Collection[int]) -> _Text:
        assert model.finder
        chances = model.finder.by_role(words, subwords).sum(dim=1).tolist()
        possible = candidates(words, chances, subwords, language.settings.reflexive_ending)
        return _Text(words, invented, marks(words, possible, len(words), language.code))

    short = cut_passages(corpus, SHORT)
    yield from (read(each.words, ()) for each in [*corpus, *short[::3]])
    for seed in range(DRAWS):
        for each in filter(lambda each: each.pronouns, [*corpus, *short[seed::DRAWS]]):
            drawn = method.for_resolver(each, str(seed))
            yield read(drawn.document.words, drawn.invented)


def _fitted(rows: Sequence[tuple[_Text, int, Sequence[float]]]) -> tuple[float, ...]:
    right = [at in text.invented for text, at, _ in rows]
    counts = [1 if text.invented else PLAIN_WEIGHT for text, *_ in rows]
    return tuple(logistic_weights([own for *_, own in rows], right, counts))

"""The shared task's scores for one system, and their correlation with word counts over several."""

import statistics
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sacrebleu.metrics.bleu import BLEU

from diens.arabic.corpus import TARGETS, Corpus, Sentence
from diens.arabic.max_match import EditCounts, gold_edits, max_match

METRICS = ("precision", "recall", "f05", "bleu")
_NORMAL = str.maketrans("إأٱآىة", "اااايه")


def normalised(word: str) -> str:
    """Without the differences of alif, ya and ta marbuta."""
    return word.translate(_NORMAL)


@cache
def without_punctuation(word: str) -> str:
    return "".join(c for c in normalised(word) if unicodedata.category(c)[0] not in "PS")


def evaluate(corpus: Corpus, outputs: Mapping[str, Sequence[Sentence]]) -> dict[str, Any]:
    """What `diens score-rewrite --json` prints."""
    expected = len(TARGETS) * sum(map(len, corpus.sources))
    written = sum(len(sentence) for target in TARGETS for sentence in outputs[target])
    return _scores(corpus, outputs, normalised) | {
        "word_change": 100 * (written - expected) / expected,
        "without_punctuation": _scores(corpus, outputs, without_punctuation),
    }


def correlations(systems: Sequence[Mapping[str, Any]]) -> dict[str, float | None]:
    """Pearson's, in percent, of each metric with the size of the change in word count."""

    def correlation(metric: str) -> float | None:
        changes = [abs(each["word_change"]) for each in systems]
        try:
            return 100 * statistics.correlation(changes, [each[metric] for each in systems])
        except statistics.StatisticsError:  # one of them is constant
            return None

    return {metric: correlation(metric) if len(systems) > 2 else None for metric in METRICS}


def _scores(
    corpus: Corpus, outputs: Mapping[str, Sequence[Sentence]], form: Callable[[str], str]
) -> dict[str, Any]:
    counts: dict[str, EditCounts] = {}
    texts: dict[str, list[tuple[str, str]]] = {}
    for target in TARGETS:
        counts[target], texts[target] = EditCounts(), []
        for source, reference, output in zip(
            corpus.sources, corpus.targets[target], outputs[target], strict=True
        ):
            pairs = [(form(a), form(b)) for a, b in zip(source, reference, strict=True)]
            before, wanted = (tuple(pair[n] for pair in pairs if any(pair)) for n in (0, 1))
            given = tuple(filter(None, map(form, output)))
            counts[target] += max_match(before, given, gold_edits(before, wanted))
            texts[target].append((" ".join(given), " ".join(wanted)))
    whole = _metrics(sum(counts.values(), EditCounts()), [t for own in texts.values() for t in own])
    return whole | {"targets": {name: _metrics(counts[name], texts[name]) for name in TARGETS}}


def _metrics(counts: EditCounts, texts: Sequence[tuple[str, str]]) -> dict[str, Any]:
    outputs, references = zip(*texts, strict=True)
    bleu = BLEU(force=True).corpus_score(outputs, [references]).score  # force: they are tokenised
    return dict(zip(METRICS, (counts.precision, counts.recall, counts.f05, bleu), strict=True))

"""The shared task's scores for one system, and their correlation with word counts over several."""

import statistics
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sacrebleu.metrics.bleu import BLEU, BLEUScore

from diens.arabic.corpus import Corpus, Sentence
from diens.arabic.labels import TARGETS
from diens.arabic.max_match import EditCounts, gold_edits, max_match
from diens.arabic.spelling import normalised

METRICS = {"precision": "precision", "recall": "recall", "f05": "F0.5", "bleu": "BLEU"}
TITLES = METRICS | {"word_change": "word count, %"}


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
    bleus: dict[str, BLEUScore] = {}
    for target in TARGETS:
        counts[target], texts = EditCounts(), []
        for source, reference, output in zip(
            corpus.sources, corpus.targets[target], outputs[target], strict=True
        ):
            pairs = [(form(a), form(b)) for a, b in zip(source, reference, strict=True)]
            before, wanted = (tuple(pair[n] for pair in pairs if any(pair)) for n in (0, 1))
            given = tuple(filter(None, map(form, output)))
            counts[target] += max_match(before, given, gold_edits(before, wanted))
            texts.append((" ".join(given), " ".join(wanted)))
        given_texts, references = zip(*texts, strict=True)
        # force: they are tokenised
        bleus[target] = BLEU(force=True).corpus_score(given_texts, [references])
    whole = _metrics(sum(counts.values(), EditCounts()), list(bleus.values()))
    return whole | {"targets": {name: _metrics(counts[name], [bleus[name]]) for name in TARGETS}}


def _metrics(counts: EditCounts, parts: Sequence[BLEUScore]) -> dict[str, Any]:
    bleu = BLEU.compute_bleu(
        [sum(order) for order in zip(*(part.counts for part in parts), strict=True)],
        [sum(order) for order in zip(*(part.totals for part in parts), strict=True)],
        sum(part.sys_len for part in parts),
        sum(part.ref_len for part in parts),
        smooth_method="exp",  # corpus_score's default
    ).score
    return dict(zip(METRICS, (counts.precision, counts.recall, counts.f05, bleu), strict=True))

"""Score what `Resolver.resolve` returns: as written, and with one or two people switched."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from diens.core.clusters import has_only_pairs, tidy_clusters
from diens.corpus.labelled import Labelled
from diens.document import Document
from diens.evaluation import shown_name
from diens.evaluation.baselines import last_name_prediction
from diens.evaluation.switching import switched
from diens.evaluation.texts import names_of, rewritten
from diens.lang import Language
from diens.metrics import score
from diens.metrics.counts import Counts
from diens.metrics.gap import Gap, paired_gap
from diens.metrics.pairs import pair_counts
from diens.resolver.resolution import Resolution
from diens.resolver.resolver import Resolver
from diens.rewrite.pronouns import KEEP

Row = dict[str, Any]


class Yardstick:
    def __init__(self, resolver: Resolver, texts: Sequence[Labelled], language: Language) -> None:
        self._resolve, self._language = cache(resolver.resolve), language
        self._texts = [each._replace(names=names_of(each, language)) for each in texts]
        self._is_complete = all(each.is_complete for each in texts)

    def rows(self, sets: Sequence[str]) -> Iterator[Row]:
        """A switched set is held against the same pronouns as they were written."""
        yield self._as_written()
        for count in (1, 2) if sets else ():
            if before := self._switched(KEEP, count):
                for pronouns in sets:
                    own = self._switched(pronouns, count)
                    yield {"switched": count, "set": pronouns} | self._shown(own, before)

    def _as_written(self) -> Row:
        key = [each.text.document for each in self._texts]
        response = [_in_tokens(self._resolve(each.text.text), each) for each in self._texts]
        guessed = [replace(each, clusters=last_name_prediction(each).clusters) for each in key]
        own, rule = score(key, response), score(key, guessed)
        row = {"switched": 0, "set": KEEP} | self._shown(self._texts)
        has_pairs = any(map(has_only_pairs, key))
        if self._is_complete or has_pairs:  # else a right description may lack its label
            row |= {"person_score": own.person_score, "last_name_person_score": rule.person_score}
        if has_pairs:
            row["calibration_error"] = None  # their other pronouns have no labels
            for name, guess in {"pair_f1": response, "last_name_pair_f1": guessed}.items():
                pairs = zip(key, guess, strict=True)
                counts = (pair_counts(gold, each.clusters, self._language) for gold, each in pairs)
                row[name] = sum(counts, Counts()).f1
        return row | ({"lea_f1": own.lea.f1} if self._is_complete else {})

    def _switched(self, pronouns: str, count: int) -> list[Labelled]:
        results = (
            switched(each.text.document, pronouns, self._language, count, named=each.names)
            for each in self._texts
        )
        pairs = zip(self._texts, results, strict=True)
        return [rewritten(each, result) for each, result in pairs if result.document.pronouns]

    def _shown(self, texts: Sequence[Labelled], before: Sequence[Labelled] = ()) -> Row:
        judged = [(each, each.names or {}, self._resolve(each.text.text).people) for each in texts]
        scored = [len(shown_name.verdicts(*each)) for each in judged]
        rule = [sum(shown_name.last_name_verdicts(*each[:2])) for each in judged]
        right, claims = self._right(texts), [c for j in judged for c in shown_name.claims(*j)]
        row: Row = {"pronouns": sum(scored)}
        if sum(scored):
            row |= _columns("shown_name", paired_gap(right, 0, scored))
            row["last_name"] = 100 * sum(rule) / sum(scored)
            row |= _columns("gap", paired_gap(self._right(before), right, scored)) if before else {}
        return row | {"calibration_error": shown_name.calibration_error(claims)}

    def _right(self, texts: Sequence[Labelled]) -> list[int]:
        return [
            sum(shown_name.verdicts(each, each.names or {}, self._resolve(each.text.text).people))
            for each in texts
        ]


def _in_tokens(found: Resolution, key: Labelled) -> Document:
    spans = ((key.text.tokens_within(start, end) for start, end, _ in own) for own in found)
    return replace(key.text.document, clusters=tidy_clusters(filter(None, own) for own in spans))


def _columns(name: str, gap: Gap) -> Row:
    return {name: gap.points, f"{name}_interval": None if math.isnan(gap.low) else list(gap[1:])}

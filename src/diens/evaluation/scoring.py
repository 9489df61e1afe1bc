"""Score predictions: rows of the long table, and a row per pronoun and per case of the suite."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from diens.core.clusters import has_only_pairs
from diens.document import Document, Span
from diens.evaluation import SCORED, behaviour
from diens.evaluation.confusions import confusions
from diens.evaluation.predictions import read_predictions
from diens.formats import read_corpus
from diens.lang import Language
from diens.metrics import Scores, score
from diens.metrics.catalogue import METRICS, VERDICTS
from diens.metrics.pronoun_score import Outcome
from diens.model.prediction import Prediction

SCORES = pa.schema(
    [(name, pa.string()) for name in ("model", "encoder", "method", "mode", "variant", "pronouns")]
    + [("fraction", pa.float64())]
    + [(name, pa.int64()) for name in ("train_docs", "partition", "seed")]
    + [(name, pa.string()) for name in ("split", "test_set", "metric")]
    + [("value", pa.float64())]
)
QUOTED = 100  # tokens at most, or memory would grow with a sentence's length times its pronouns
PRONOUNS = pa.schema(
    [(name, pa.string()) for name in ("model", "split", "test_set", "document")]
    + [(name, pa.int64()) for name in ("part", "position")]
    + [(name, pa.string()) for name in ("pronoun", "role", "sentence")]
    + [(name, pa.string()) for name in ("gold_antecedent", "predicted_antecedent")]
    + [
        (name, pa.int64())
        for name in ("gold_start", "gold_end", "predicted_start", "predicted_end")
    ]
    + [(name, pa.bool_()) for name in (*VERDICTS.values(), "kept")]
)
CASES = pa.schema(
    [(name, pa.string()) for name in ("model", "test_set", "test", "case", "text")]
    + [("passed", pa.bool_())]
)
CONFUSIONS = pa.schema(
    [(name, pa.string()) for name in ("model", "split", "test_set", "kind")]
    + [(name, pa.int64()) for name in ("words", "mistaken")]
)
SCHEMAS = dict(zip(SCORED, (SCORES, PRONOUNS, CASES, CONFUSIONS), strict=True))


class Rows:
    def __init__(self, language: Language, people_only: Collection[str] = ()) -> None:
        """The splits in `people_only` label too little for any but the scores of pronouns."""
        self._language, self._people_only = language, people_only
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in SCHEMAS}

    def add(
        self,
        model: Mapping[str, Any],
        split: str,
        test_set: str,
        key: Sequence[Document],
        predicted: Sequence[Prediction],
    ) -> Scores | None:
        """`model` holds the columns that describe it. The suite has no scores."""
        where = {**model, "split": split, "test_set": test_set}
        pairs = list(zip(key, predicted, strict=True))
        if split == behaviour.SPLIT:
            self._rows["behaviour_cases"] += [where | _case_row(*pair) for pair in pairs]
            return None
        result = score(
            key,
            [replace(gold, clusters=each.clusters) for gold, each in pairs],
            language=self._language,
        )
        is_whole = result.lea.in_key and split not in self._people_only
        for name, metric in METRICS.items():
            value = attrgetter(metric.value)(result) if metric.verdict or is_whole else None
            self._rows["scores"].append(where | {"metric": name, "value": value})
        whole = [
            (gold, each.clusters) for gold, each in pairs if is_whole and not has_only_pairs(gold)
        ]
        self._rows["confusions"] += [
            where | {"kind": kind} | counts._asdict()
            for kind, counts in confusions(
                [gold for gold, _ in whole], [clusters for _, clusters in whole], self._language
            ).items()
        ]
        for pair, outcomes in zip(pairs, result.outcomes or (), strict=False):
            self._rows["pronouns"] += [where | row for row in _pronoun_rows(*pair, outcomes)]
        return result

    def tables(self) -> dict[str, pa.Table]:
        return {
            name: pa.Table.from_pylist(rows, SCHEMAS[name]) for name, rows in self._rows.items()
        }


def score_model(
    model: Mapping[str, Any],
    test_sets: Sequence[Path],
    predictions: Path,
    language: Language,
    people_only: Collection[str] = (),
) -> dict[str, pa.Table]:
    """From stored predictions. A test set's path ends in `split/name`."""
    stored = read_predictions(predictions)
    rows = Rows(language, people_only)
    for path in test_sets:
        key, where = read_corpus(path), (path.parent.name, path.stem)
        rows.add(model, *where, key, [stored[*where, each.name, each.part] for each in key])
    return rows.tables()


def untrained(model: str, method: str, variant: str = "") -> dict[str, Any]:
    """The columns that describe a baseline or an outside system."""
    named = {"model": model, "method": method, "mode": "scratch", "variant": variant}
    numbers = dict.fromkeys(("fraction", "train_docs", "partition", "seed"), 0)
    return {"encoder": "", "pronouns": "", **named, **numbers}


def _case_row(case: Document, prediction: Prediction) -> dict[str, Any]:
    return {
        "test": behaviour.kind_of(case),
        "case": case.name,
        "text": " ".join(case.words),
        "passed": behaviour.passes(case, prediction.clusters),
    }


def _pronoun_rows(
    document: Document, prediction: Prediction, outcomes: Sequence[Outcome]
) -> Iterator[dict[str, Any]]:
    def quoted(span: Span, around: int) -> str:
        start = max(span.start, min(around - QUOTED // 2, span.end - QUOTED))
        return document.text(Span(start, min(span.end, start + QUOTED)))

    def antecedent(side: str, span: Span | None) -> dict[str, Any]:
        values = (quoted(span, span.start), *span) if span else (None, None, None)
        return dict(
            zip((f"{side}_antecedent", f"{side}_start", f"{side}_end"), values, strict=True)
        )

    sentences = document.sentences
    kept = set(prediction.kept or ())
    for outcome in outcomes:
        token = document.tokens[outcome.position]
        sentence = sentences[bisect_right(document.sentence_ends, outcome.position)]
        yield {
            "document": document.name,
            "part": document.part,
            "position": outcome.position,
            "pronoun": token.text,
            "role": str(token.role),
            "sentence": quoted(sentence, outcome.position),
            **antecedent("gold", outcome.gold_antecedent),
            **antecedent("predicted", outcome.predicted_antecedent),
            **{verdict: getattr(outcome, verdict) for verdict in VERDICTS.values()},
            "kept": None if prediction.kept is None else outcome.position in kept,
        }

"""Score one model's stored predictions: its rows of the long table, and a row per pronoun."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from diens.document import Document, Span
from diens.formats import read_corpus
from diens.metrics import Scores, score
from diens.metrics.pronoun_score import Outcome
from diens.study.predictions import read_predictions
from diens.tables import write_table

SCORES = pa.schema(
    [(name, pa.string()) for name in ("model", "encoder", "method", "mode", "variant", "pronouns")]
    + [("fraction", pa.float64())]
    + [(name, pa.int64()) for name in ("train_docs", "partition", "seed")]
    + [(name, pa.string()) for name in ("split", "test_set", "metric")]
    + [("value", pa.float64())]
)
PRONOUNS = pa.schema(
    [(name, pa.string()) for name in ("model", "split", "test_set", "document")]
    + [(name, pa.int64()) for name in ("part", "position")]
    + [(name, pa.string()) for name in ("pronoun", "role", "sentence")]
    + [(name, pa.string()) for name in ("gold_antecedent", "predicted_antecedent")]
    + [(name, pa.bool_()) for name in ("correct", "strictly_correct", "kept")]
)


def score_model(
    model: Mapping[str, Any],
    test_sets: Sequence[Path],
    predictions: Path,
    scores: Path,
    pronouns: Path,
) -> None:
    """`model` holds the columns that describe it; a test set's path ends in `split/name`."""
    stored = read_predictions(predictions)
    score_rows, pronoun_rows = [], []
    for path in test_sets:
        key = read_corpus(path)
        where = {**model, "split": path.parent.name, "test_set": path.stem}
        predicted = [stored[path.parent.name, path.stem, each.name, each.part] for each in key]
        result = score(
            key, [replace(d, clusters=p.clusters) for d, p in zip(key, predicted, strict=True)]
        )
        score_rows += [where | {"metric": m, "value": v} for m, v in _metrics(result).items()]
        for document, prediction, outcomes in zip(
            key, predicted, result.outcomes or (), strict=True
        ):
            rows = _pronoun_rows(document, outcomes, set(prediction.kept))
            pronoun_rows += [where | row for row in rows]
    write_table(pa.Table.from_pylist(score_rows, SCORES), scores)
    write_table(pa.Table.from_pylist(pronoun_rows, PRONOUNS), pronouns)


def _metrics(scores: Scores) -> dict[str, float | None]:
    return {
        "lea_precision": scores.lea.precision,
        "lea_recall": scores.lea.recall,
        "lea_f1": scores.lea.f1,
        "conll_f1": scores.conll_f1,
        "pronoun_score": scores.pronoun_score,
        "strict_pronoun_score": scores.strict_pronoun_score,
    }


def _pronoun_rows(
    document: Document, outcomes: Sequence[Outcome], kept: set[int]
) -> Iterator[dict[str, Any]]:
    def text(span: Span | None) -> str | None:
        return document.text(span) if span else None

    sentences = document.sentences
    for outcome in outcomes:
        token = document.tokens[outcome.position]
        yield {
            "document": document.name,
            "part": document.part,
            "position": outcome.position,
            "pronoun": token.text,
            "role": str(token.role),
            "sentence": text(sentences[bisect_right(document.sentence_ends, outcome.position)]),
            "gold_antecedent": text(outcome.gold_antecedent),
            "predicted_antecedent": text(outcome.predicted_antecedent),
            "correct": outcome.correct,
            "strictly_correct": outcome.strictly_correct,
            "kept": outcome.position in kept,
        }

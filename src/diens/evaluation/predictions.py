"""Stored predictions: one row per test set and document. Scoring reads nothing else of a model."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import pyarrow as pa

from diens.core.tables import from_rows, read_table, write_table
from diens.document import Document, Span
from diens.model.prediction import Prediction

SCHEMA = pa.schema(
    {
        "split": pa.string(),
        "test_set": pa.string(),
        "document": pa.string(),
        "part": pa.int32(),
        "clusters": pa.list_(pa.list_(pa.list_(pa.int32()))),
        "kept": pa.list_(pa.int32()),
    }
)

Key = tuple[str, str, str, int]  # the first four columns


def store_predictions(
    predict: Callable[[Path, list[Document]], Iterable[Prediction]],
    test_sets: Mapping[Path, list[Document]],
    path: Path,
) -> None:
    """A test set's path ends in `split/name`."""
    rows = [
        (file.parent.name, file.stem, document.name, document.part, own.clusters, own.kept)
        for file, documents in test_sets.items()
        for document, own in zip(documents, predict(file, documents), strict=True)
    ]
    write_table(from_rows(rows, SCHEMA), path)


def read_predictions(path: Path) -> dict[Key, Prediction]:
    return {
        (row["split"], row["test_set"], row["document"], row["part"]): Prediction(
            tuple(tuple(Span(*span) for span in cluster) for cluster in row["clusters"]),
            None if row["kept"] is None else tuple(row["kept"]),
        )
        for row in read_table(path).to_pylist()
    }

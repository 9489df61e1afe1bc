"""How many sentences and words a split has, by their labels."""

from collections import Counter
from collections.abc import Mapping

import pyarrow as pa

from diens.arabic.corpus import Corpus
from diens.arabic.labels import basic, of_sentence
from diens.tables import from_rows

SCHEMA = pa.schema(
    {"split": pa.string(), "unit": pa.string(), "label": pa.string(), "count": pa.int64()}
)


def statistics(splits: Mapping[str, Corpus]) -> pa.Table:
    rows = []
    for split, corpus in splits.items():
        labels = [label for sentence in corpus.labels for label in sentence]
        units = {
            "sentences": Counter(map(of_sentence, corpus.labels)),
            "words": Counter(map(basic, labels)),
            "words, extended labels": Counter(labels),
        }
        for unit, counts in units.items():
            rows += [
                (split, unit, *row) for row in [("all", counts.total()), *sorted(counts.items())]
            ]
    return from_rows(rows, SCHEMA)

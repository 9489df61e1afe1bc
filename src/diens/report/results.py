"""All that a report is made from, whether a study or an audit produced it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from diens.core.files import sha256
from diens.core.tables import read_table
from diens.document import Document
from diens.evaluation.baselines import BASELINES
from diens.lang import Language


@dataclass(frozen=True)
class Results:
    """The tables on disk, and what they do not say.

    Attributes:
        folder: Holds the aggregated tables.
        labels: The models that are compared in detail. Those with one label differ in their seed.
        summaries: By experiment.
        test_sets: Those on which each of these models was scored.
        subwords: For each neopronoun set, how many the encoder cuts its three forms into.
    """

    title: str
    language: Language
    folder: Path
    labels: Mapping[str, str]
    summaries: Mapping[str, pd.DataFrame]
    test_sets: Mapping[str, Sequence[Document]]
    provenance: Mapping[str, Any]
    on_sonar: bool
    subwords: Mapping[str, Sequence[int]] = field(default_factory=dict)
    caveat: str = ""
    families: Mapping[str, str] = field(default_factory=dict)  # of documents; see `gaps`
    has_natural: bool = False  # the tables of GICoref and MAP
    has_claims: bool = False  # a study's tables `claims` and `intervals`

    @property
    def reference(self) -> str:
        return self.language.reference

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self._compared("scores").query("split == 'test'")

    @cached_property
    def pronouns(self) -> pd.DataFrame:
        return self._compared("pronouns").query("split == 'test'")

    @cached_property
    def behaviour(self) -> pd.DataFrame:
        return self._compared("behaviour")

    @cached_property
    def confusions(self) -> pd.DataFrame:
        return self._compared("confusions", more_sets=("typos", "declared")).query(
            "split == 'test'"
        )

    def _compared(self, name: str, more_sets: Sequence[str] = ()) -> pd.DataFrame:
        """A table's rows for these models and test sets, in their order, with `label` added."""
        table = read_table(self.folder / f"{name}.parquet")
        models = pa.array(list(self.labels), pa.string())
        rows = table.filter(pc.is_in(table["model"].cast(pa.string()), models)).to_pandas()
        sets = [*self.test_sets, *more_sets]
        cells = [(*model, test_set) for model in self.labels.items() for test_set in sets]
        return pd.DataFrame(cells, columns=["model", "label", "test_set"], dtype=str).merge(rows)


def without_baselines(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[~rows.model.isin(BASELINES)]


def file_checksums(files: Iterable[Path]) -> dict[str, str]:
    checksums: dict[str, str] = {}
    for path in files:
        checksums[str(path) if path.name in checksums else path.name] = sha256(path)
    return checksums

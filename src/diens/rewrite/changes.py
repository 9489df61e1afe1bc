"""The log of a rewriting: one row per changed token."""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

import pyarrow as pa

from diens.core.tables import from_rows, write_table
from diens.lang.draft import Rewritten

SCHEMA = pa.schema(
    [("document", pa.string()), ("part", pa.int64()), ("position", pa.int64())]
    + [(name, pa.string()) for name in ("before", "after", "rule")]
)


def write_changes(rewritten: Iterable[Rewritten], path: Path) -> None:
    rows = [
        (each.document.name, each.document.part, *astuple(change))
        for each in rewritten
        for change in each.changes
    ]
    write_table(from_rows(rows, SCHEMA), path)

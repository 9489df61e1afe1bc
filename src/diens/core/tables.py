"""Result tables on disk: Parquet, with a format version."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from diens.core.files import atomic
from diens.errors import InputError

FORMAT_VERSION = 1
VERSION_KEY = b"diens.table_version"


def from_rows(rows: Iterable[Sequence[object]], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)


def write_table(table: pa.Table, path: Path) -> None:
    with atomic(path) as temporary:
        pq.write_table(table.replace_schema_metadata({VERSION_KEY: str(FORMAT_VERSION)}), temporary)


def read_table(path: Path) -> pa.Table:
    try:
        table = pq.ParquetFile(path).read()
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"cannot read this table: {error}", path) from error
    if int((table.schema.metadata or {}).get(VERSION_KEY, FORMAT_VERSION)) > FORMAT_VERSION:
        raise InputError("a newer diens wrote this table; upgrade to open it", path)
    return table

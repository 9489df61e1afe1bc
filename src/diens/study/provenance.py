"""What each result records of how it was made, and the refusal to use one that does not fit.

A record maps the names of all jobs behind a result to their settings, code and data. A Parquet
file holds it in its metadata, and a folder in its `provenance.json`.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from diens.core.files import atomic, fingerprint, write_text
from diens.errors import InputError

STATE = Path(".snakemake") / "diens"
FILE = "provenance.json"
FORMAT_VERSION = 2  # version 1 has the `settings` in force at a run's start, and no `jobs`
_KEY = b"diens.provenance"

Record = dict[str, dict[str, Any]]


def stamp_of(record: Record) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:32]


def read_provenance(path: Path) -> dict[str, Any]:
    """Empty if there is none."""
    try:
        if path.suffix == ".parquet":
            found = json.loads((pq.read_schema(path).metadata or {}).get(_KEY, "{}"))
        else:
            found = json.loads(((path if path.is_dir() else path.parent) / FILE).read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InputError(f"damaged ({error}); delete it to have it made again", path) from error
    if found.get("format_version", 0) > FORMAT_VERSION:
        raise InputError("a newer diens made this; upgrade to go on with it", path)
    return dict(found)


def read_record(path: Path) -> Record:
    return dict(read_provenance(path).get("jobs", {}))


def write_record(record: Record, name: str, outputs: Iterable[Path]) -> None:
    """Into the outputs of the job `name`."""
    content = {"format_version": FORMAT_VERSION, "settings": record[name], "jobs": record}
    for path in outputs:
        if path.suffix == ".parquet":
            table = pq.ParquetFile(path).read()
            metadata = table.schema.metadata | {_KEY: json.dumps(content)}
            with atomic(path) as temporary:
                table = table.replace_schema_metadata(metadata)
                pq.write_table(table, temporary, compression="zstd", write_page_checksum=True)
        elif path.is_dir() or path.name == FILE:
            write_text(json.dumps(content, indent=2) + "\n", path / FILE if path.is_dir() else path)
        write_text(stamp_of(record), _note(path))


def _note(path: Path) -> Path:
    """Says what was last made at this path. It is lost together with Snakemake's own records."""
    return STATE / fingerprint(str(path))


def check_results(paths: Iterable[Path], in_force: Record) -> None:
    """Without its records Snakemake takes every file for up to date, whatever the config says."""
    for path in filter(Path.exists, paths):
        found = read_provenance(path)
        record = found.get("jobs", {})
        if "id" in found:
            change, known = "version of the code", (STATE / found["id"]).exists()
        else:
            change, note = _difference(record, in_force), _note(path)
            known = note.exists() and note.read_text() == stamp_of(record)
        if change and not known:
            raise InputError(
                f"made with another {change}, and the .snakemake folder that tells what is out of "
                "date is gone, or this was copied in. Restore either, or give the study another "
                "name",
                path,
            )


def _difference(record: Record, in_force: Record) -> str:
    return next(
        (
            _key(record[job], in_force[job])
            for job in record
            if record[job] != in_force.get(job, record[job])
        ),
        "",
    )


def _key(old: Any, new: Any) -> str:
    """The first that differs, with those above it."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return ""
    key = next(
        key for key in {**new, **old} if key not in old or key not in new or old[key] != new[key]
    )
    return ".".join(filter(None, [key, _key(old.get(key), new.get(key))]))

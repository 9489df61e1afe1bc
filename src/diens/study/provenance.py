"""Record what a study's results were made with, and refuse to mix them with other settings.

Snakemake finds out-of-date files through records in `.snakemake/`. Where those are gone, as in a
copy of `results/` alone, it would take every file for up to date, whatever the config says.
"""

import json
import uuid
from pathlib import Path
from typing import Any

from diens.errors import InputError
from diens.files import atomic

STATE = Path(".snakemake") / "diens"
FORMAT_VERSION = 1


def check_provenance(path: Path, settings: dict[str, Any]) -> None:
    if not path.exists():
        return
    record = json.loads(path.read_bytes())
    changed = [key for key, value in settings.items() if record["settings"].get(key) != value]
    if changed and not (STATE / record["id"]).exists():
        raise InputError(
            f"these results were made with another {changed[0]}, and the .snakemake folder that "
            "tells which are out of date is gone. Restore either, or give the study another name",
            path,
        )


def record_provenance(path: Path, settings: dict[str, Any]) -> None:
    if path.exists():
        identity = json.loads(path.read_bytes())["id"]
    else:
        identity = uuid.uuid4().hex
        STATE.mkdir(parents=True, exist_ok=True)
        (STATE / identity).touch()
    record = {"format_version": FORMAT_VERSION, "id": identity, "settings": settings}
    with atomic(path) as temporary:
        temporary.write_text(json.dumps(record, indent=2) + "\n", "utf-8")

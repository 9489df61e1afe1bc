"""A record of the files that commands wrote, by which a rerun tells them from a user's own.

It is kept in the user's state folder. Without it nothing is replaced, so it may be lost.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from diens.core.files import atomic, sha256
from diens.errors import InputError


def checksums(path: Path) -> list[str]:
    """Of what was last written there; none if it never was."""
    try:
        return _entry(path).read_text("ascii", "replace").split()
    except OSError:
        return []


def record(path: Path, checksum: str) -> None:
    """The present one stays on record, since a kill may come before the new one is written."""
    entry, known = _entry(path), checksums(path)
    present = [sha256(path)] if known and path.is_file() else []
    kept = [each for each in present if each in known]
    with suppress(OSError, InputError):  # a home folder may be read-only
        entry.parent.mkdir(0o700, parents=True, exist_ok=True)
        with atomic(entry) as temporary:
            temporary.write_text("\n".join([*kept, checksum]), "ascii")


def refuse_replacing(path: Path) -> None:
    """Unless there is nothing to lose: no file, an empty one, or one as diens wrote it."""
    if not path.is_file() or not path.stat().st_size:
        return
    if sha256(path) not in (known := checksums(path)):
        why = "was changed after diens wrote it" if known else "exists, and may be your own file"
        raise InputError(f"{why}; choose another output, or replace it with --force", path)


def _entry(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return user_state_path("diens", appauthor=False) / "written" / name

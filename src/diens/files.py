"""Where the bundled resources are, checksums, and writing that never leaves half a file."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from diens.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel carries `resources/` inside the package; a checkout has it at the top.
RESOURCES = (PACKAGE if (PACKAGE / "resources").is_dir() else PACKAGE.parents[1]) / "resources"


def checksum(paths: Iterable[Path]) -> str:
    """One SHA-256 for the names and contents of these files."""
    digest = hashlib.sha256()
    for path in paths:
        try:
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"cannot read: {error.strerror}", path) from error
    return digest.hexdigest()


def fingerprint(*values: object) -> str:
    """A short hash of values whose `repr` shows all that matters."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a full disk or a missing permission as the user's to mend."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", path) from error


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path at which to write a file or folder; it becomes `path` only on success."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield temporary
            temporary.replace(path)
        finally:
            if temporary.is_dir():
                shutil.rmtree(temporary)
            else:
                temporary.unlink(missing_ok=True)

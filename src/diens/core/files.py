"""Where the bundled resources are, checksums, and writing that never leaves half a file."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from diens.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]
# The workflow and its resources: inside an installed package, or at the top of a checkout.
TOP = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
RESOURCES = TOP / "resources"


def sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}", path) from error


def checksum(paths: Iterable[Path]) -> str:
    """One SHA-256 for the names and contents of these files."""
    each = (os.fsencode(path.name) + bytes.fromhex(sha256(path)) for path in paths)
    return hashlib.sha256(b"".join(each)).hexdigest()


def fingerprint(*values: object) -> str:
    """A short hash of values whose `repr` shows all that matters."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def refuse_existing(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("exists already; remove it or choose another name", folder)


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    sources = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in sources:
            raise InputError("is an input, and would be overwritten; choose another output", path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a full disk or a missing permission as the user's to mend."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", path) from error


@contextmanager
def atomic(path: Path, *, durable: bool = False) -> Iterator[Path]:
    """Yield a path at which to write a file or folder; it becomes `path` only on success.

    A `durable` one reaches the disk first, so that a machine's crash cannot leave it full of zeros.
    """
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield temporary
            if durable:
                for member in filter(Path.is_file, [temporary, *temporary.rglob("*")]):
                    with member.open("rb+") as file:
                        os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            if temporary.is_dir():
                shutil.rmtree(temporary)
            else:
                temporary.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    with atomic(path) as temporary:
        temporary.write_bytes(text.encode())

"""Where the bundled resources are, checksums, and writing that never leaves half a file."""

import hashlib
import os
import shutil
import stat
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


def barred_by(inputs: Iterable[Path], folder: Path) -> int:
    """The permissions that a file in `folder` must lack, to be no more readable than these."""
    if os.name != "posix":  # on Windows a file's permissions are those of its folder
        return 0
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists()).stat()
    group = nearest.st_gid if nearest.st_mode & stat.S_ISGID else os.getegid()
    barred = 0
    for each in map(Path.stat, inputs):
        # The members of another group are just others to the input.
        if not each.st_mode & (stat.S_IRGRP if each.st_gid == group else stat.S_IROTH):
            barred |= stat.S_IRWXG
        if not each.st_mode & stat.S_IROTH:
            barred |= stat.S_IRWXO
    return barred


@contextmanager
def barring(permissions: int) -> Iterator[None]:
    """For all that the process makes meanwhile, temporary files too: so only for a command."""
    before = os.umask(0o077)
    os.umask(before | permissions)
    try:
        yield
    finally:
        os.umask(before)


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

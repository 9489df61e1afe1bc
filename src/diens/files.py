"""Where the bundled resources are, and writing that never leaves half a file."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from diens.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel carries `resources/` inside the package; a checkout has it at the top.
RESOURCES = (PACKAGE if (PACKAGE / "resources").is_dir() else PACKAGE.parents[1]) / "resources"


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

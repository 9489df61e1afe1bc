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
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path at which to write a file or folder; it becomes `path` only on success."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", path) from error
    finally:
        if temporary.is_dir():
            shutil.rmtree(temporary)
        elif temporary.exists():
            temporary.unlink()

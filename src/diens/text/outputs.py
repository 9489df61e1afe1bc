"""Where a command's results go."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from diens.core.files import atomic
from diens.errors import InputError


def is_folder(output: Path) -> bool:
    return output.is_dir() or not output.suffix


def paths_in(folder: Path, names: Sequence[str], extension: str) -> list[Path]:
    """A file in `folder` for each name."""
    paths: dict[str, Path] = {}
    for name in names:
        path = folder / (name.replace("/", "_") + extension)
        if paths.setdefault(path.name.casefold(), path) is not path:
            raise InputError(f"two inputs are named '{name}', and would overwrite each other", path)
    return list(paths.values())


def places_for(files: Sequence[Path], output: Path | None) -> list[Path | None]:
    """For each file's new version. In a folder they lie as they do under their common one."""
    if output and is_folder(output):
        paths = [Path(os.path.abspath(each)) for each in files]  # noqa: PTH100 (links stay)
        shared = os.path.commonpath([path.parent for path in paths])
        return [output / str(path.relative_to(shared)).removesuffix(".gz") for path in paths]
    if len(files) > 1:
        raise InputError(f"there are {len(files)} texts: name a folder with -o")
    return [output]


def deliver(content: bytes, path: Path | None) -> None:
    """To a file, or else to standard output."""
    if path:
        with atomic(path) as temporary:
            temporary.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()

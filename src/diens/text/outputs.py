"""Where a command's results go."""

import hashlib
import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from diens.core import written
from diens.core.files import atomic, barred_by, barring, sha256, writing
from diens.errors import InputError
from diens.formats.sources import default_name

FORCE = "also replace files that diens did not write, or that were changed since"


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
        paths = [output / name.removesuffix(".gz") for name in _relative(files)]
        for path, count in Counter(paths).most_common(1):
            if count > 1:
                raise InputError("two inputs would both be written here", path)
        return [*paths]
    if len(files) > 1:
        raise InputError(f"there are {len(files)} texts: name a folder with -o")
    is_word = [bool(each and each.suffix.lower() == ".docx") for each in (files[0], output)]
    if is_word[0] != is_word[1] and (output or sys.stdout.isatty()):
        raise InputError(
            "a Word document gives a Word document, and no other does; see -o", files[0]
        )
    return [output]


def one_each(
    outputs: Sequence[Path | None], files: Sequence[Path]
) -> dict[Path | None, list[Path]]:
    """For `Outputs`, where each output is made from one input."""
    return {new: [old] for new, old in zip(outputs, files, strict=True)}


def names_for(files: Sequence[Path]) -> list[str]:
    """Each file's stem; where several share one, as much of its path as tells it apart."""
    names, paths = list(map(default_name, files)), _relative(files)
    for longer in ([os.path.splitext(each)[0] for each in paths], paths):  # noqa: PTH122
        counts = Counter(name.casefold() for name in names)
        pairs = zip(names, longer, strict=True)
        names = [old if counts[old.casefold()] == 1 else new for old, new in pairs]
    return names


def _relative(files: Sequence[Path]) -> list[str]:
    paths = [Path(os.path.abspath(each)) for each in files]  # noqa: PTH100 (links stay)
    shared = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(shared).as_posix() for path in paths]


class Outputs:
    """The files that a command will write. Make it before the work, which it may refuse.

    `planned` has each file's inputs; None stands for standard output.
    """

    def __init__(self, planned: Mapping[Path | None, Sequence[Path]], *, force: bool) -> None:
        self._inputs, self._force = planned, force
        for path in filter(None, planned):
            self._check(path)

    def write(self, path: Path | None, content: bytes) -> None:
        if not path:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
            return
        with self._guarded(path):
            written.record(path, hashlib.sha256(content).hexdigest())
            with atomic(path) as temporary:
                temporary.write_bytes(content)

    def write_with(self, path: Path, writer: Callable[[Path], object]) -> None:
        """By a function that writes the whole file or nothing."""
        with self._guarded(path):
            writer(path)
        written.record(path, sha256(path))

    def _check(self, path: Path) -> None:
        with writing(path):
            if path.is_dir():
                raise InputError("is a folder, and a file was to be written here", path)
            if not self._force:
                written.refuse_replacing(path)

    @contextmanager
    def _guarded(self, path: Path) -> Iterator[None]:
        self._check(path)  # it may have been edited during the work
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            barred = barred_by(filter(Path.exists, [*self._inputs[path], path]), path.parent)
            with barring(barred):
                yield
            if (mode := stat.S_IMODE(path.stat().st_mode)) & barred:
                with suppress(PermissionError):  # as on a memory stick, which has no permissions
                    path.chmod(mode & ~barred)  # a folder's default ACL goes before the umask

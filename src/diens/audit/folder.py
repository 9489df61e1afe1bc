"""An audit's folder: one audit at a time, which replaces only what an audit left as it is."""

import math
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from diens.audit.reporting import RESULT
from diens.audit.systems import Batch
from diens.audit.systems.exchange import FORMATS, extension
from diens.core.files import refuse_overwriting, sha256, write_text, writing
from diens.errors import InputError
from diens.evaluation import TABLES

FORMAT_VERSION = 2  # in version 1 the mark is empty
MARK = ".diens-audit"
REPLIES = "responses/replies.sqlite"
_TABLES = (*TABLES, "corpora", "gicoref", "switched", "writing")
_RESULTS = ("report.html", RESULT, *(f"{table}.parquet" for table in _TABLES))


class _Mark(BaseModel):
    format_version: int = FORMAT_VERSION
    files: dict[str, str | None] = {}  # their checksums; None while an audit may write them


@contextmanager
def claimed(
    folder: Path, batches: Sequence[Batch], inputs: Sequence[Path], *, force: bool
) -> Iterator[bool]:
    """Without an earlier audit's figures. Yields whether its mark was of version 1."""
    results, mark = [folder / name for name in _RESULTS], folder / MARK

    def names() -> list[str]:
        exports = filter(Path.is_file, [folder / "report", *(folder / "report").rglob("*")])
        paths = [*results, *exports, folder / REPLIES, *_working_files(batches)]
        return [path.relative_to(folder).as_posix() for path in paths]

    def check(files: dict[str, str | None]) -> None:
        for name in () if force else (name for name in names() if (folder / name).exists()):
            if name not in files or files[name] not in (None, sha256(folder / name)):
                cause = "has changed since" if name in files else "exists, and is not from"
                advice = "choose another folder, or replace it with --force"
                raise InputError(f"{cause} an audit; {advice}", folder / name)

    refuse_overwriting(inputs, (folder / name for name in names()))
    lock = FileLock(folder / f"{MARK}.lock", timeout=0)
    with writing(folder):
        if not mark.exists():  # before the lock is left among someone's files
            check({})
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError("another audit is using this folder; choose another", folder) from None
    try:
        is_old = mark.exists() and not mark.stat().st_size
        files = (
            _by_their_times(folder) if is_old else {} if not mark.exists() else _read(mark, force)
        )
        check(files)
        claims = dict.fromkeys(names())
        write_text(_Mark(files=files | claims).model_dump_json(), mark)
        try:
            with writing(folder):
                for path in (*results, folder / "report"):
                    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
            yield is_old
        finally:
            files = {name: own for name, own in files.items() if name not in claims}
            files |= {name: sha256(folder / name) for name in names() if (folder / name).is_file()}
            write_text(_Mark(files=files).model_dump_json(), mark)
    finally:
        lock.release()


def _working_files(batches: Sequence[Batch]) -> Iterator[Path]:
    for batch in batches:
        own, name = batch._folder, batch.name
        yield from (own / "responses" / each for each in ("done.json", f"{name}.parquet"))
        yield own / "logs" / f"{name}.log"
        yield from (own / "logs" / f"{name}.output{extension(each)}" for each in FORMATS)


def _read(mark: Path, force: bool) -> dict[str, str | None]:
    try:
        found = _Mark.model_validate_json(mark.read_bytes())
    except ValidationError:
        return {}  # so no file is known to be an audit's
    if found.format_version > FORMAT_VERSION and not force:
        raise InputError("a newer diens wrote this folder; upgrade, or choose another", mark)
    return found.files


def _by_their_times(folder: Path) -> dict[str, str | None]:
    """Without checksums, a file has changed if it is newer than the last that an audit writes."""
    last = (folder / name for name in ("report.html", RESULT, "report/gaps.png"))
    end = min((path.stat().st_mtime for path in last if path.exists()), default=math.inf) + 5
    return {
        path.relative_to(folder).as_posix(): None if path.stat().st_mtime <= end else "changed"
        for part in (*_RESULTS, "report", "responses", "logs", "systems")
        for path in [folder / part, *(folder / part).rglob("*")]
        if path.is_file()
    }

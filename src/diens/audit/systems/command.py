"""Systems that are reached through files: a shell command, or answers that were made elsewhere."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from diens.audit.systems.exchange import check_format, extension, read_answers, write_batch
from diens.audit.systems.protocol import Answer, Batch
from diens.core.files import atomic, fingerprint, writing
from diens.core.secrets import hidden, secrets_in
from diens.errors import InputError

TIMEOUT = 3600
_PLACEHOLDER = re.compile(r"\{(input|output)\}")


@dataclass(frozen=True)
class Command:
    """A shell command that reads the file `{input}`, and writes its clusters to `{output}`.

    Attributes:
        format: Of both files: `conll`, `conllu`, `jsonl`, or `text` for texts in and offsets out.
        timeout: The seconds that it may take for one test set.
    """

    command: str
    format: str = "conll"
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        if set(_PLACEHOLDER.findall(self.command)) != {"input", "output"}:
            raise InputError("the command needs both {input} and {output}")
        check_format(self.format)
        if not 0 < self.timeout < 1e7:
            raise InputError("the timeout must be above 0 and below 10,000,000 seconds")

    def __str__(self) -> str:
        return f"{self.command} ({self.format})"

    def __repr__(self) -> str:
        """The command may hold a key."""
        return f"a command, digest {fingerprint(self.command)} ({self.format})"

    def respond(self, batch: Batch) -> Iterable[Answer]:
        log, suffix = batch._folder / "logs" / f"{batch.name}.log", extension(self.format)
        with TemporaryDirectory(prefix="diens-") as folder:
            files = {role: Path(folder, role + suffix) for role in ("input", "output")}
            write_batch(batch, self.format, files["input"])
            self._call(files, log, f". Its input had --format {self.format}")
            kept = log.with_name(f"{batch.name}.output{suffix}")  # for an error to point into
            with writing(kept):
                shutil.copyfile(files["output"], kept)
        return read_answers(batch, self.format, kept)

    def _call(self, files: dict[str, Path], log: Path, advice: str = "") -> None:
        line = _PLACEHOLDER.sub(lambda found: _quoted(files[found[1]]), self.command)
        if failure := self._run(line, log):
            raise InputError(f"the system {failure}{_last_words(log)}{advice}")
        if not files["output"].is_file():
            raise InputError(f"the system wrote no file to {{output}}{_last_words(log)}")

    def _run(self, line: str, log: Path) -> str | None:
        """What went wrong, if anything."""
        with writing(log):
            log.parent.mkdir(parents=True, exist_ok=True)
            file = log.open("wb")
        with file:
            shell = psutil.Popen(
                line, shell=True, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
            try:
                status = shell.wait(self.timeout)
            except psutil.TimeoutExpired:
                return f"timed out: it had not finished after {self.timeout:g} s, and was stopped"
            finally:
                _stop(shell)
                file.close()
                _hide_keys(log, secrets_in(self.command))
        return f"failed with exit status {int(status)}" if status else None


@dataclass(frozen=True)
class Predictions:
    """A folder with a response to each exported test set, under that set's name.

    Attributes:
        format: `text` if that is how the sets were exported. Any other is recognised.
    """

    folder: str | Path
    format: str = "conll"

    def __str__(self) -> str:
        return f"the predictions in {self.folder}"

    def _files(self, name: str) -> list[Path]:
        folder = Path(self.folder).expanduser()
        if not folder.is_dir():
            raise InputError("no such folder", folder)
        return sorted(path for path in folder.iterdir() if path.name.partition(".")[0] == name)

    def respond(self, batch: Batch) -> Iterable[Answer]:
        if len(files := self._files(batch.name)) != 1:
            found = " and ".join(path.name for path in files) or "none"
            cause = f"expected one file named {batch.name}.*, but found {found}"
            raise InputError(cause, self.folder)
        advice = ". If other test sets were exported, name those, or export again"
        return [
            InputError(each.cause + advice, each.path)
            if isinstance(each, InputError) and each.line is None
            else each
            for each in read_answers(batch, self.format, files[0])
        ]


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


def _hide_keys(log: Path, secrets: list[str]) -> None:
    """A program may repeat its arguments."""
    with atomic(log) as clean, log.open("rb") as lines, clean.open("wb") as file:
        file.writelines(hidden(line.decode(errors="replace"), secrets).encode() for line in lines)


def _stop(shell: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in (shell, *shell.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        shell.wait()


def _last_words(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 2000))
        lines = file.read().decode(errors="replace").strip().splitlines()
    return f". The last line of {log} is {lines[-1][-300:]!r}" if lines else ""

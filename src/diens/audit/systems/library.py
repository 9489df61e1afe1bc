"""A resolver of another library, in this environment or in one of its own."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from diens.audit.systems import peers
from diens.audit.systems.peers import PEERS
from diens.audit.systems.protocol import Answer, Batch
from diens.errors import InputError


@dataclass
class Library:
    """A resolver of spaCy, Stanza, fastcoref or maverick.

    Attributes:
        name: `spacy`, `stanza`, `fastcoref` or `maverick`.
        model: Its pipeline or model, loaded or by name. Without it, the library's default.
        device: For a model that is loaded here: `cpu`, `cuda`, `cuda:1` or `auto`.
        python: That of an environment in which the library is installed. Without it, this one.
    """

    name: str
    model: Any = None
    device: str = "auto"
    python: str | Path | None = None

    def __post_init__(self) -> None:
        if self.name not in PEERS:
            raise InputError(f"unknown library '{self.name}'; use {', '.join(PEERS)}")
        if self.name == "spacy" and self.model is None:
            raise InputError("spaCy has no default resolver; name a pipeline, as spacy:NAME")
        self._loaded = None if isinstance(self.model, str | None) else self.model
        if self.python and self._loaded is not None:
            raise InputError("a loaded model cannot run in another environment; give its name")
        if self.python and not shutil.which(self.python):
            raise InputError("no such program", self.python)

    def __str__(self) -> str:
        is_named = isinstance(self.model, str | None)
        return f"{self.name}:{(self.model or 'default') if is_named else 'a loaded model'}"

    def respond(self, batch: Batch) -> Iterator[Answer]:
        settings = self.name, self.model, batch._language.code, self.device
        passages = [
            (each.text, [each.places[start:end] for start, end in each.document.sentences])
            for each in batch._joined
        ]
        if self.python:
            found = self._elsewhere(json.dumps([settings, passages]))
        else:
            if self._loaded is None:
                try:
                    with redirect_stdout(sys.stderr):  # maverick prints
                        self._loaded = peers.load(*settings)
                except Exception as error:
                    raise self._unloadable(repr(error)) from error
            found = peers.answers(self.name, self._loaded, passages)
        for document, answer in zip(batch.documents, found, strict=True):
            if isinstance(answer, str):
                answer = InputError(f"{self.name} raised {answer} on document {document.label}")
            yield answer

    def _elsewhere(self, task: str) -> Any:
        with TemporaryDirectory(prefix="diens-") as folder:
            output = Path(folder, "answers.json")
            command = [str(self.python), peers.__file__, str(output)]
            done = subprocess.run(command, input=task.encode(), capture_output=True)
            if done.returncode or not output.exists():
                lines = done.stderr.decode(errors="replace").strip().splitlines()
                raise self._unloadable(lines[-1] if lines else f"exit status {done.returncode}")
            return json.loads(output.read_bytes())

    def _unloadable(self, cause: str) -> InputError:
        """Its requirements may clash with ours, which shows as one of these errors."""
        if cause.startswith(("ModuleNotFoundError", "ImportError", "AttributeError")):
            name = f"{self.name}-env"
            cause += (
                f"\nGive it an environment of its own, and add --python {name}/bin/python:\n"
                f"  python -m venv {name} && {name}/bin/pip install {PEERS[self.name].requirements}"
            )
        return InputError(f"cannot load {self}: {cause}")

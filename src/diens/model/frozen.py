"""Keep what an encoder's frozen layers made of a text, for when the same text comes again."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from diens.core.files import atomic
from diens.errors import InputError

# What does not fit is computed each time.
MEMORY_BYTES = 10**9
DISK_BYTES = 4 * 10**9
_LAYER = re.compile(r"encoder\.transformer\.(?:encoder\.layer\.(\d+)\.|embeddings\.)")


class FrozenOutputs(Protocol):
    def get(self, text: bytes) -> Tensor | None: ...

    def put(self, text: bytes, output: Tensor) -> None: ...


class InMemory:
    """For the later epochs of one training."""

    def __init__(self) -> None:
        self._outputs: dict[bytes, Tensor] = {}
        self._room = MEMORY_BYTES

    def get(self, text: bytes) -> Tensor | None:
        return self._outputs.get(text)

    def put(self, text: bytes, output: Tensor) -> None:
        if output.nbytes <= self._room:
            self._outputs[text] = output
            self._room -= output.nbytes


class OnDisk:
    """For the other models of a study. `maker` names all else that an output depends on."""

    def __init__(self, folder: Path, maker: str) -> None:
        self._folder, self._maker = folder, maker.encode()
        self._room = DISK_BYTES - sum(each.stat().st_size for each in folder.glob("*.safetensors"))

    def _path(self, text: bytes) -> Path:
        return self._folder / f"{hashlib.sha256(self._maker + text).hexdigest()}.safetensors"

    def get(self, text: bytes) -> Tensor | None:
        try:
            return load_file(self._path(text))["output"]
        except (OSError, SafetensorError):
            return None

    def put(self, text: bytes, output: Tensor) -> None:
        if output.nbytes <= self._room:
            self._room -= output.nbytes
            with suppress(InputError), atomic(self._path(text), durable=True) as temporary:
                temporary.write_bytes(save({"output": output}))


def pretrained_layers(trained: Iterable[str]) -> int:
    """How many of the lowest layers are as they were, given the names of a model's own weights.

    Its settings do not tell: it may go on from a model that froze fewer.
    """
    return min((int(found[1] or 0) for found in map(_LAYER.match, trained) if found), default=0)

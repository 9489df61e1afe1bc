"""The state after an epoch, in one file, from which training goes on as if it never stopped."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from diens.core.files import atomic
from diens.errors import InputError
from diens.model.card import Card


@dataclass(frozen=True)
class Checkpoint:
    card: Card
    weights: dict[str, Tensor]
    best_weights: dict[str, Tensor]  # empty when the last epoch is the best
    optimizer: dict[int, dict[str, Tensor]]
    random: dict[str, Tensor] = field(default_factory=dict)  # torch's state, by kind of device

    def write(self, path: Path) -> None:
        groups = {"weights": self.weights, "best": self.best_weights, "random": self.random}
        groups |= {str(index): state for index, state in self.optimizer.items()}
        tensors = {
            f"{group}/{name}": tensor
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        metadata = {"card": self.card.model_dump_json(), "sha256": _checksum(tensors)}
        with atomic(path, durable=True) as temporary:
            try:
                save_file(tensors, temporary, metadata)
            except SafetensorError as error:
                raise InputError(f"cannot write: {error}", path) from error

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        try:
            with safe_open(path, "pt") as file:
                metadata, keys = file.metadata(), file.keys()
                tensors = {key: file.get_tensor(key).clone() for key in keys}
            card = Card.model_validate_json(metadata["card"])
            if metadata.get("sha256") not in (None, _checksum(tensors)):  # version 1 has none
                raise ValueError("its checksum does not match")
        except (SafetensorError, OSError, ValueError) as error:
            raise InputError(f"damaged ({error}); delete it to train afresh", path) from error
        groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in tensors.items():
            group, name = key.split("/")
            groups[group][name] = tensor
        weights, best, random = (groups.pop(name, {}) for name in ("weights", "best", "random"))
        return cls(card, weights, best, {int(n): state for n, state in groups.items()}, random)


def _checksum(tensors: dict[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(name.encode() + tensors[name].cpu().numpy().tobytes())
    return digest.hexdigest()

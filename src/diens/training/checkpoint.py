"""The state after an epoch, in one file, from which training goes on as if it never stopped."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from diens.errors import InputError
from diens.files import atomic
from diens.model.card import Card


@dataclass(frozen=True)
class Checkpoint:
    card: Card
    weights: dict[str, Tensor]
    best_weights: dict[str, Tensor]  # empty when the last epoch is the best
    optimizer: dict[int, dict[str, Tensor]]

    def write(self, path: Path) -> None:
        groups = {"weights": self.weights, "best": self.best_weights}
        groups |= {str(index): state for index, state in self.optimizer.items()}
        tensors = {
            f"{group}/{name}": tensor
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        with atomic(path, durable=True) as temporary:
            try:
                save_file(tensors, temporary, metadata={"card": self.card.model_dump_json()})
            except SafetensorError as error:
                raise InputError(f"cannot write: {error}", path) from error

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
        try:
            with safe_open(path, "pt") as file:
                card = Card.model_validate_json(file.metadata()["card"])
                for key in file.keys():  # noqa: SIM118 (not a dict)
                    group, name = key.split("/")
                    groups[group][name] = file.get_tensor(key).clone()
        except (SafetensorError, OSError, ValueError) as error:
            raise InputError(f"damaged ({error}); delete it to train afresh", path) from error
        weights, best = groups.pop("weights"), groups.pop("best", {})
        return cls(card, weights, best, {int(index): state for index, state in groups.items()})

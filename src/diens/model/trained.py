"""A network with its tokenizer and card: create, load, save, predict."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from diens.document import Document
from diens.errors import InputError
from diens.files import atomic
from diens.model.card import WEIGHTS, Card
from diens.model.declared import read_as, stand_ins
from diens.model.description import write_description
from diens.model.hardware import uses_bf16
from diens.model.inputs import InputMaker
from diens.model.network import Network
from diens.model.prediction import Prediction
from diens.model.subwords import Subwords
from diens.rewrite.pronoun_sets import PronounSet


class Model:
    """Starts from the pretrained encoder; `load` adds what training changed."""

    def __init__(self, card: Card, device: torch.device, subword_store: Path | None = None) -> None:
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        self.card = card
        self.device = device
        folder = card.encoder.folder()
        try:
            self.network = Network(folder, card.model)
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"cannot load the encoder: {error}", card.encoder.name) from error
        window = min(card.model.window, self.network.encoder.positions)
        self.inputs = InputMaker(Subwords(card.encoder, subword_store), window)
        self.network.to(device)
        self._bf16 = uses_bf16(card.training.precision, device)
        self._loaded: set[str] = set()

    @classmethod
    def load(cls, folder: Path, device: torch.device, subword_store: Path | None = None) -> "Model":
        model = cls(Card.read(folder), device, subword_store)
        model.load_weights(folder)
        return model

    def load_weights(self, folder: Path) -> None:
        try:
            weights = load_file(folder / WEIGHTS)
            missing = self.set_weights(weights)
        except (OSError, RuntimeError, SafetensorError) as error:
            raise InputError(f"cannot load the weights: {error}", folder / WEIGHTS) from error
        if missing:
            raise InputError(f"the weights lack {missing[0]}", folder / WEIGHTS)
        self._loaded |= weights.keys()

    def set_weights(self, weights: Mapping[str, Tensor]) -> list[str]:
        """Copy in `weights`, and name the ones that neither they nor the encoder supply."""
        missing, unknown = self.network.load_state_dict(weights, strict=False)
        if unknown:
            raise RuntimeError(f"the model has no place for {unknown[0]}")
        return [name for name in missing if not name.startswith("encoder.transformer.")]

    def weights(self) -> dict[str, Tensor]:
        """A copy of what differs from the pretrained encoder: trained now, or by a parent."""
        return {
            name: parameter.detach().to("cpu", copy=True)
            for name, parameter in self.network.named_parameters()
            if parameter.requires_grad or name in self._loaded
        }

    def save(self, folder: Path) -> None:
        with atomic(folder, durable=True) as temporary:
            temporary.mkdir()
            (temporary / WEIGHTS).write_bytes(save(self.weights()))
            self.card.write(temporary)
            write_description(temporary)

    def use_int8(self) -> None:
        """Round the encoder's matrices to 8 bits. From then on it only predicts, on a CPU."""
        from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

        with warnings.catch_warnings(action="ignore"):  # torch would rather have us use torchao
            layers = {torch.nn.Linear: per_channel_dynamic_qconfig}
            quantize_dynamic(self.network.encoder.transformer, layers, inplace=True)
        self._bf16 = False

    def predict(self, document: Document, declared: Sequence[PronounSet] = ()) -> Prediction:
        if not document.tokens:
            return Prediction((), ())
        inputs = self.inputs(document, read_as(document.words, stand_ins(declared, self.card)))
        self.network.eval()
        with torch.no_grad(), torch.autocast(self.device.type, torch.bfloat16, self._bf16):
            return self.network.predict(inputs.to(self.device))

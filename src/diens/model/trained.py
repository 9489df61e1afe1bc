"""A network with its tokenizer and card: create, load, save, predict."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Generic, Self, TypeVar, cast

import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from diens.document import Document
from diens.errors import InputError
from diens.files import atomic
from diens.model.card import FINDER, WEIGHTS, Card, Task
from diens.model.description import write_description
from diens.model.encoder import WordEncoder
from diens.model.finder import Finder
from diens.model.hardware import uses_bf16
from diens.model.inputs import InputMaker, Inputs
from diens.model.network import Network
from diens.model.prediction import Prediction
from diens.model.stand_ins import read_as
from diens.model.subwords import Subwords
from diens.rewrite.pronoun_sets import PronounSet
from diens.settings import ModelSettings

N = TypeVar("N", bound=torch.nn.Module)


class Trained(Generic[N]):
    """Starts from the pretrained encoder; `load` adds what training changed."""

    task: ClassVar[Task]
    network_class: Callable[[Path, ModelSettings], N]

    def __init__(self, card: Card, device: torch.device, subword_store: Path | None = None) -> None:
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        self.card = card
        self.device = device
        folder = card.encoder.folder()
        try:
            self.network = self.network_class(folder, card.model)
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"cannot load the encoder: {error}", card.encoder.name) from error
        window = min(card.model.window, self.encoder.positions)
        self.inputs = InputMaker(Subwords(card.encoder, subword_store), window)
        self.network.to(device)
        self._bf16 = uses_bf16(card.training.precision, device)
        self._loaded: set[str] = set()

    @property
    def encoder(self) -> WordEncoder:
        return cast(WordEncoder, self.network.encoder)

    @classmethod
    def load(cls, folder: Path, device: torch.device, subword_store: Path | None = None) -> Self:
        card = Card.read(folder)
        card.require(cls.task, folder)
        model = cls(card, device, subword_store)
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
            self._write(temporary)

    def _write(self, folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(save(self.weights()))
        self.card.write(folder)
        write_description(folder)

    def use_int8(self) -> None:
        """Round the encoder's matrices to 8 bits. From then on it only predicts, on a CPU."""
        from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

        with warnings.catch_warnings(action="ignore"):  # torch would rather have us use torchao
            layers = {torch.nn.Linear: per_channel_dynamic_qconfig}
            quantize_dynamic(self.encoder.transformer, layers, inplace=True)
        self._bf16 = False

    @contextmanager
    def _predicting(self) -> Iterator[None]:
        self.network.eval()
        with torch.no_grad(), torch.autocast(self.device.type, torch.bfloat16, self._bf16):
            yield


class Model(Trained[Network]):
    """A resolver."""

    task = "coreference"
    network_class = Network

    def __init__(self, card: Card, device: torch.device, subword_store: Path | None = None) -> None:
        super().__init__(card, device, subword_store)
        self.finder: Finder | None = None
        embeddings = self.encoder.transformer.get_input_embeddings().weight.detach()
        # The finder reads them as they were pretrained, whatever training does to the encoder's.
        changing = card.any_pronoun and card.training.train_embeddings
        self._pretrained_embeddings = embeddings.clone() if changing else embeddings

    @classmethod
    def load(cls, folder: Path, device: torch.device, subword_store: Path | None = None) -> Self:
        model = super().load(folder, device, subword_store)
        if model.card.any_pronoun and model.card.any_pronoun.finder_epochs:
            try:
                model.add_finder().load_state_dict(load_file(folder / FINDER))
            except (OSError, RuntimeError, SafetensorError) as error:
                raise InputError(f"cannot load the weights: {error}", folder / FINDER) from error
        return model

    def add_finder(self) -> Finder:
        self.finder = Finder(self._pretrained_embeddings).to(self.device)
        return self.finder

    def _write(self, folder: Path) -> None:
        super()._write(folder)
        if self.finder:
            (folder / FINDER).write_bytes(save(self.finder.state_dict()))

    def read(self, document: Document, declared: Sequence[PronounSet] = ()) -> Inputs:
        words = document.words
        found = self.finder.find(words, self.inputs.subwords) if self.finder else {}
        return self.inputs(document, read_as(words, self.card, declared, found))

    def predict(self, document: Document, declared: Sequence[PronounSet] = ()) -> Prediction:
        if not document.tokens:
            return Prediction((), ())
        inputs = self.read(document, declared).to(self.device)
        with self._predicting():
            return self.network.predict(inputs)

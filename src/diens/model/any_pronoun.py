"""The resolver of the any-pronoun method, and the loading of a resolver of either kind."""

from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from diens.document import Role
from diens.errors import InputError
from diens.lang import Language
from diens.model.card import FINDER, Card
from diens.model.finder import Finder
from diens.model.trained import Model


class AnyPronounModel(Model):
    def __init__(
        self,
        card: Card,
        device: torch.device,
        subword_store: Path | None = None,
        trains: bool = True,
    ) -> None:
        super().__init__(card, device, subword_store, trains)
        self.finder: Finder | None = None
        embeddings = self.encoder.transformer.get_input_embeddings().weight.detach()
        # The finder reads them as they were pretrained, whatever training does to the encoder's.
        self._embeddings = embeddings.clone() if card.training.train_embeddings else embeddings

    @classmethod
    def load(
        cls,
        folder: Path,
        device: torch.device,
        subword_store: Path | None = None,
        trains: bool = True,
    ) -> Self:
        model = super().load(folder, device, subword_store, trains)
        if model.card.any_pronoun and model.card.any_pronoun.finder_epochs:
            try:
                model.add_finder().load_state_dict(load_file(folder / FINDER))
            except (OSError, RuntimeError, SafetensorError) as error:
                raise InputError(f"cannot load the weights: {error}", folder / FINDER) from error
        return model

    def add_finder(self) -> Finder:
        self.finder = Finder(self._embeddings).to(self.device)
        return self.finder

    def new_pronouns(self, words: list[str], language: Language) -> dict[int, Role]:
        if not (self.finder and self.finds):
            return {}
        return self.finder.find(words, self.inputs.subwords, language.settings.reflexive_ending)

    def _write(self, folder: Path) -> None:
        super()._write(folder)
        if self.finder:
            (folder / FINDER).write_bytes(save(self.finder.state_dict()))


def load_resolver(
    folder: Path,
    device: torch.device,
    *,
    int8: bool = False,
    finder: bool = True,
    subword_store: Path | None = None,
) -> Model:
    kind = AnyPronounModel if Card.read(folder).any_pronoun else Model
    model = kind.load(folder, device, subword_store, trains=False)
    model.finds = finder
    model.load_word_head(folder)
    if int8:
        model.use_int8()
    model.round_frozen_weights()
    return model

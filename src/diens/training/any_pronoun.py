"""The any-pronoun method: first its finder, then a resolver on text that is rewritten afresh."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from accelerate import Accelerator

from diens.document import Document
from diens.model.any_pronoun import AnyPronounModel
from diens.model.trained import Model
from diens.rewrite.any_pronoun import AnyPronouns
from diens.rewrite.pipeline import require_marked
from diens.training.finding import train_finder
from diens.training.trainers import ResolverTrainer


class AnyPronounTrainer(ResolverTrainer):
    model_class = AnyPronounModel

    def __init__(
        self, model: Model, documents: Sequence[Document], accelerator: Accelerator
    ) -> None:
        super().__init__(model, documents, accelerator)
        self._methods = _methods(model, documents)
        self._is_fresh = bool(model.card.any_pronoun and model.card.any_pronoun.fresh_draw)
        if self._is_fresh:
            model.encoder.frozen_outputs = None

    @classmethod
    def check(cls, documents: Sequence[Document], dev: Sequence[Document]) -> None:
        for document in documents:
            require_marked(document)
        super().check(documents, dev)

    @classmethod
    def prepare(cls, model: Model, documents: Sequence[Document], checkpoint: Path) -> None:
        assert isinstance(model, AnyPronounModel)
        train_finder(model, documents, _methods(model, documents), checkpoint)

    def examples_of(self, epoch: int) -> Sequence[tuple[Any, Any]]:
        seed, numbers = f"{self.card.seed}/{epoch if self._is_fresh else 1}", self.numbers_of(epoch)
        sources = [self.documents[number] for number in numbers]
        drawn = [self._methods(each).for_resolver(each, seed) for each in sources]
        self.model.inputs.prepare(each.document for each in drawn)
        assert self.card.any_pronoun
        share, random = self.card.any_pronoun.given_stand_ins, Random(seed)
        given = [each.invented if random.random() < share else None for each in drawn]
        # Rewriting moves no token, so the source's targets hold for every draw.
        return [
            (self.model.read(each.document, found), self.examples[number][1])
            for each, found, number in zip(drawn, given, numbers, strict=True)
        ]


def _methods(model: Model, documents: Sequence[Document]) -> Callable[[Document], AnyPronouns]:
    """From a document to the method for its language."""
    card = model.card
    assert card.any_pronoun
    methods = {
        language: AnyPronouns(
            [each for each in documents if model.language_of(each) is language],
            card.any_pronoun,
            language,
            repair_agreement=card.repair_agreement,
        )
        for language in model.languages.values()
    }
    return lambda document: methods[model.language_of(document)]

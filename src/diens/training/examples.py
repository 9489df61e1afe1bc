"""The training documents as tensors: the same in every epoch, or rewritten afresh for each."""

from collections.abc import Sequence

from diens.document import Document
from diens.model.card import Card
from diens.model.inputs import Inputs
from diens.model.targets import Targets
from diens.model.trained import Model
from diens.rewrite.any_pronoun import AnyPronouns


class Examples:
    def __init__(self, model: Model, documents: Sequence[Document]) -> None:
        self._model = model
        self._documents = documents
        self._inputs = [model.inputs(document) for document in documents]
        # Rewriting moves no token, so the source's targets hold for every draw.
        self._targets = [
            Targets.of(document, inputs, model.card.language)
            for document, inputs in zip(documents, self._inputs, strict=True)
        ]
        self._method = any_pronouns(documents, model.card)
        self.vary = bool(model.card.any_pronoun and model.card.any_pronoun.fresh_draw)

    def __len__(self) -> int:
        return len(self._documents)

    def of_epoch(self, number: int) -> list[tuple[Inputs, Targets]]:
        inputs = self._inputs
        if self._method:
            seed = f"{self._model.card.seed}/{number if self.vary else 1}"
            drawn = [self._method.for_resolver(each, seed).document for each in self._documents]
            self._model.inputs.prepare(drawn)
            inputs = list(map(self._model.read, drawn))
        return list(zip(inputs, self._targets, strict=True))


def any_pronouns(documents: Sequence[Document], card: Card) -> AnyPronouns | None:
    if not card.any_pronoun:
        return None
    return AnyPronouns(
        documents, card.any_pronoun, language=card.language, repair_agreement=card.repair_agreement
    )

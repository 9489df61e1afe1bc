"""The training documents as tensors: the same in every epoch, or rewritten afresh for each."""

import random
from collections.abc import Sequence

from diens.document import Document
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
        self._targets = list(map(Targets.of, documents, self._inputs))
        self.vary = bool(model.card.any_pronoun and model.card.any_pronoun.fresh_draw)

    def __len__(self) -> int:
        return len(self._documents)

    def of_epoch(self, number: int) -> list[tuple[Inputs, Targets]]:
        card = self._model.card
        if not card.any_pronoun:
            return list(zip(self._inputs, self._targets, strict=True))
        seed = f"{card.seed}/{number if self.vary else 1}"
        method = AnyPronouns(
            self._documents, card.any_pronoun, repair_agreement=card.repair_agreement
        )
        drawn = [method.rewrite(document, seed).document for document in self._documents]
        self._model.inputs.prepare(drawn)
        generator, masked = random.Random(seed), card.any_pronoun.masked
        inputs = [
            self._model.inputs(
                document, [None if generator.random() < masked else w for w in document.words]
            )
            for document in drawn
        ]
        return list(zip(inputs, self._targets, strict=True))

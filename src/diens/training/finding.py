"""Train the pronoun finder, on a new draw of invented pronouns in each epoch."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from diens.document import Document
from diens.model.any_pronoun import AnyPronounModel
from diens.model.finder import CLASSES, Finder, Spelling, tag_class
from diens.model.trained import Model
from diens.rewrite.any_pronoun import AnyPronouns, Drawn
from diens.settings import AnyPronounSettings
from diens.training.checkpoint import Checkpoint
from diens.training.loop import Draw, Loop, accelerator_for
from diens.training.mixing import of_epoch

SETTINGS = {
    "learning_rate": 3e-3, "warmup": 0.05, "max_gradient_norm": 1,
    "precision": "fp32", "processes": 1, "documents_per_step": 1,
}  # fmt: skip
CLASS_WEIGHT = 4  # against the tags: few words are pronouns
OTHER_SENTENCES = 0.35  # the share that is kept of those without an invented pronoun
SHORT_TEXTS = 0.3  # the share of documents that are cut up, so that one occurrence is enough


Methods = Callable[[Document], AnyPronouns]


def train_finder(
    model: AnyPronounModel, documents: Sequence[Document], methods: Methods, checkpoint: Path
) -> None:
    """Give the model a finder, if its method has one. Other processes load its checkpoint."""
    if not (epochs := _settings(model).finder_epochs):
        return
    torch.manual_seed(model.card.seed)
    finder = model.add_finder()
    if checkpoint.exists() and len((saved := Checkpoint.read(checkpoint)).card.epochs) == epochs:
        finder.load_state_dict(saved.weights)
    else:
        FinderLoop(model, finder, documents, methods).fit([], checkpoint)


class FinderLoss(nn.Module):
    def __init__(self, finder: Finder) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, text: Spelling, targets: Tensor) -> Tensor:
        classes, tags = self.finder(text)
        return CLASS_WEIGHT * cross_entropy(classes, targets[0]) + cross_entropy(tags, targets[1])


class FinderLoop(Loop):
    title = "the finder's epoch"
    keeps_last_checkpoint = True

    def __init__(
        self, model: Model, finder: Finder, documents: Sequence[Document], methods: Methods
    ) -> None:
        self._finder = finder
        self._epochs = enumerate(_epochs(model, documents, methods), 1)
        own = {"epochs": _settings(model).finder_epochs, **SETTINGS}
        settings = model.card.training.model_copy(update=own)
        super().__init__(
            model.card.model_copy(update={"training": settings, "continual": False}),
            FinderLoss(finder),
            torch.optim.AdamW(finder.parameters(), weight_decay=0.05, fused=True),
            accelerator_for(settings, model.device),
        )

    def draws(self, epoch: int) -> Sequence[Draw]:
        """One generator runs through all epochs, so resuming draws the earlier ones again."""
        return next(draws for number, draws in self._epochs if number == epoch)

    def weights(self) -> dict[str, Tensor]:
        return {name: own.to("cpu", copy=True) for name, own in self._finder.state_dict().items()}

    def set_weights(self, weights: dict[str, Tensor]) -> None:
        self._finder.load_state_dict(weights)


def _epochs(model: Model, documents: Sequence[Document], methods: Methods) -> Iterator[list[Draw]]:
    generator, subwords = Random(model.card.seed), model.inputs.subwords
    # A corpus that the resolver never reads is for the finder alone.
    shares = {corpus: (max(own) or 1,) for corpus, own in model.card.shares.items()}
    for epoch in count():
        seed = f"{model.card.seed}/finder/{epoch if _settings(model).fresh_draw else 0}"
        own = [documents[n] for n in of_epoch(documents, shares, epoch + 1, model.card.seed)]
        drawn = [methods(each).for_finder(each, seed) for each in generator.sample(own, len(own))]
        subwords.add((word.lower() for each in drawn for word in each.document.words), store=False)
        draws: list[Draw] = []
        for each in drawn:
            texts, words = _texts(each, generator), each.document.words
            text = Spelling.of([words[at] for at in texts], subwords, list(texts.values()))
            draws.append((text, _targets(each)[:, list(texts)], None))
        yield draws


def _settings(model: Model) -> AnyPronounSettings:
    assert model.card.any_pronoun
    return model.card.any_pronoun


def _texts(drawn: Drawn, generator: Random) -> dict[int, int]:
    """The positions to train on, each with the number of the text that it is taken to be in."""
    length = generator.choice((1, 2, 4, 8)) if generator.random() < SHORT_TEXTS else 0
    texts: dict[int, int] = {}
    for number, sentence in enumerate(drawn.document.sentences):
        positions = range(*sentence)
        has_pronoun = any(at in drawn.invented for at in positions)
        if has_pronoun or not texts or generator.random() < OTHER_SENTENCES:
            texts |= dict.fromkeys(positions, number // length if length else 0)
    return texts


def _targets(drawn: Drawn) -> Tensor:
    tokens = drawn.document.tokens
    classes = [
        drawn.invented.get(at, "known pronoun" if token.role else "other")
        for at, token in enumerate(tokens)
    ]
    tags = [tag_class(token.tag or token.upos) for token in tokens]
    return torch.tensor([list(map(CLASSES.index, classes)), tags])

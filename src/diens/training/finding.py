"""Train the pronoun finder, on a new draw of invented pronouns in each epoch."""

import logging
import zlib
from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from diens.document import Document
from diens.model.finder import CLASSES, TAG_CLASSES, Spelling
from diens.model.trained import Model
from diens.rewrite.any_pronoun import Drawn
from diens.training.examples import any_pronouns
from diens.training.schedule import rate_factor

logger = logging.getLogger(__name__)

LEARNING_RATE = 3e-3
CLASS_WEIGHT = 4  # against the tags: few words are pronouns
OTHER_SENTENCES = 0.35  # the share that is kept of those without an invented pronoun
SHORT_TEXTS = 0.3  # the share of documents that are cut up, so that one occurrence is enough


def train_finder(model: Model, documents: Sequence[Document]) -> None:
    """Give the model a finder, if its method has one."""
    settings, seed, subwords = model.card.any_pronoun, model.card.seed, model.inputs.subwords
    method = any_pronouns(documents, model.card)
    if not (settings and method and settings.finder_epochs):
        return
    torch.manual_seed(seed)
    finder = model.add_finder()
    optimizer = torch.optim.AdamW(finder.parameters(), weight_decay=0.05, fused=True)
    generator, device = Random(seed), model.device
    epochs, count = settings.finder_epochs, len(documents)
    finder.train()
    for epoch in range(epochs):
        draw = f"{seed}/finder/{epoch if settings.fresh_draw else 0}"
        drawn = [method.for_finder(each, draw) for each in generator.sample(documents, count)]
        subwords.add((word.lower() for each in drawn for word in each.document.words), store=False)
        total = 0.0
        for step, each in enumerate(drawn, epoch * count):
            texts, words = _texts(each, generator), each.document.words
            text = Spelling.of([words[at] for at in texts], subwords, list(texts.values()))
            classes, tags = finder(text.to(device), settings.masked)
            wanted_classes, wanted_tags = (own[list(texts)].to(device) for own in _targets(each))
            loss = CLASS_WEIGHT * cross_entropy(classes, wanted_classes)
            loss = loss + cross_entropy(tags, wanted_tags)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(finder.parameters(), 1)
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * rate_factor(
                step, epochs * count, 0.05
            )
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
        if (epoch + 1) % 10 == 0 or epoch + 1 == epochs:
            logger.info("finder, epoch %d: loss %.4f", epoch + 1, total / count)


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


def _targets(drawn: Drawn) -> tuple[Tensor, Tensor]:
    tokens = drawn.document.tokens
    classes = [
        drawn.invented.get(at, "known pronoun" if token.role else "other")
        for at, token in enumerate(tokens)
    ]
    tags = [zlib.crc32((token.tag or token.upos).encode()) % TAG_CLASSES for token in tokens]
    return torch.tensor(list(map(CLASSES.index, classes))), torch.tensor(tags)

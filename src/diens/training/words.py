"""Train the word head, on what a trained resolver's encoder makes of its training text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from diens.corpus.passages import cut_passages
from diens.document import Document, Role, names_a_person
from diens.lang import Language
from diens.model.trained import Model
from diens.model.word_head import Encoded, WordHead
from diens.rewrite.any_pronoun import AnyPronouns
from diens.rewrite.invented import Inventor
from diens.settings import AnyPronounSettings
from diens.training.citing import templates, with_citation
from diens.training.finding import SETTINGS
from diens.training.look_alikes import with_genitives, with_plurals, with_word_as_name
from diens.training.loop import Draw, Loop, accelerator_for
from diens.training.word_labels import UNKNOWN, word_labels

MIXTURE = AnyPronounSettings(
    untouched=0.2, few_people=0.5, kept_names=1, invented=0.15, ordinary_words=0.1
)
SHORT_TEXTS, SHORT = 0.3, 30  # the share of passages that are cut up, and into how many words
WITH_NEW_PRONOUNS = 0.4  # the share of texts that are read with invented ones as they are spelt
CITING = 0.3  # the share of the short texts that get a sentence about pronouns
LOWER_CASE = 0.04  # the share of texts that lose their capitals
WORD_AS_NAME = 0.1  # the share in which someone is called as a common word is: Will, Hope
WORDS_A_STEP = 400

Example = tuple[Encoded, Tensor]


def drawn(documents: Sequence[Document], words: int, random: Random) -> list[Document]:
    """About that many words, of which passages with more pronouns are likelier to be."""
    passages = [each for each in cut_passages(documents, 250) if each.tokens]
    chosen = []
    for each in sorted(passages, key=lambda d: random.expovariate(_density(d))):
        if (words := words - len(each.tokens)) < -len(each.tokens) / 2:
            break
        chosen += cut_passages([each], SHORT) if random.random() < SHORT_TEXTS else [each]
    return chosen


def examples(model: Model, documents: Sequence[Document], language: Language) -> Iterator[Example]:
    random, sentences = Random(model.card.seed), templates(language)
    method, inventor = AnyPronouns(documents, MIXTURE, language), Inventor(documents, language)
    names = [each for document in documents for each in _names(document)]
    for number, document in enumerate(documents):
        source = with_genitives(with_plurals(document, language, random), names, language, random)
        is_raw = random.random() < WITH_NEW_PRONOUNS
        found = (method.for_finder if is_raw else method.for_resolver)(source, str(number))
        text, invented = found.document, dict[int, Role](found.invented)
        cited: list[int] = []
        if names and sentences and len(text.tokens) < 2 * SHORT and random.random() < CITING:
            known = language.sets_of("gendered", "neutral")
            sets = random.sample([*known, inventor.pronoun_set(random, 0)], 2)
            given = random.choice(sentences), random.choice(names), sets
            text, cited = with_citation(text, *given, random)
            source = replace(text, tokens=(*source.tokens, *text.tokens[len(source.tokens) :]))
        if random.random() < WORD_AS_NAME:
            text = with_word_as_name(text, random.choice(documents), random)
        elif random.random() < LOWER_CASE:
            text = replace(text, tokens=tuple(replace(t, text=t.text.lower()) for t in text.tokens))
        encoded = model.encoded(text, {} if is_raw else invented)
        labels = word_labels(source, language, invented, cited)
        yield replace(encoded, vectors=encoded.vectors.half()), labels


class WordLoss(nn.Module):
    def __init__(self, head: WordHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, text: Encoded, labels: Tensor) -> Tensor:
        pairs = zip(self.head(text), labels, strict=True)
        losses = [cross_entropy(*each, ignore_index=UNKNOWN, reduction="sum") for each in pairs]
        return torch.stack(losses).sum() / WORDS_A_STEP


class WordLoop(Loop):
    title = "the word head's epoch"

    def __init__(self, model: Model, found: Sequence[Example], epochs: int) -> None:
        torch.manual_seed(model.card.seed)
        self.head, self._examples = WordHead(model.encoder.size).to(model.device), found
        together = round(WORDS_A_STEP * len(found) / sum(len(text) for text, _ in found))
        own = SETTINGS | {"epochs": epochs, "learning_rate": 2e-3, "weigh_by_length": False}
        settings = model.card.training.model_copy(update=own | {"documents_per_step": together})
        update = {"training": settings, "continual": False, "epochs": (), "resumed_after": None}
        super().__init__(
            model.card.model_copy(update=update | {"train_documents": len(found)}),
            WordLoss(self.head),
            torch.optim.AdamW(self.head.parameters(), weight_decay=0.05, fused=True),
            accelerator_for(settings, model.device),
        )

    def draws(self, epoch: int) -> Sequence[Draw]:
        order = Random(f"{self.card.seed}/{epoch}").sample(self._examples, len(self._examples))
        return [(*each, None) for each in order]

    def weights(self) -> dict[str, Tensor]:
        return {name: own.to("cpu", copy=True) for name, own in self.head.state_dict().items()}

    def set_weights(self, weights: dict[str, Tensor]) -> None:
        self.head.load_state_dict(weights)


def _density(document: Document) -> float:
    return (len(document.pronouns) + 1) / len(document.tokens)


def _names(document: Document) -> list[list[str]]:
    spans = (document.tokens[start:end] for own in document.clusters for start, end in own)
    return [[token.text for token in own] for own in spans if all(map(names_a_person, own))]

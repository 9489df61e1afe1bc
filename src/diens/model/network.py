"""The whole network: its training loss, and its evidence."""

import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from diens.document import Span
from diens.model.antecedents import Antecedents, AntecedentScorer
from diens.model.blocks import in_blocks
from diens.model.card import NetworkSettings
from diens.model.encoder import WordEncoder
from diens.model.inputs import Inputs
from diens.model.prediction import Head
from diens.model.spans import SpanPredictor
from diens.model.targets import Targets

PAIR_LOSS_WEIGHT = 0.5
ALWAYS_KEPT = 20  # a short text can be nearly all mentions
HEADS_AT_ONCE = 128
WORD_CLASSES = 5


class Network(nn.Module):
    def __init__(self, encoder: Path | nn.Module, settings: NetworkSettings) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = WordEncoder(encoder, settings)
        size = self.encoder.size
        self.pruner = (
            nn.Sequential(nn.Linear(size, size), nn.ReLU(), nn.Linear(size, 1))
            if settings.keep_words < 1
            else None
        )
        self.antecedents = AntecedentScorer(size, settings)
        self.spans = SpanPredictor(size, settings)
        # It only shapes the vectors: the word head reads the number from them as well as it does.
        self.number = nn.Linear(size, 1) if settings.number_loss else None
        if settings.word_classes:
            self.classifier = nn.Linear(size, WORD_CLASSES)
            self.class_vectors = nn.Parameter(torch.zeros(WORD_CLASSES, size))

    def forward(self, inputs: Inputs, targets: Targets) -> Tensor:
        """The loss on one document."""
        words = self._classified(self.encoder(inputs))
        is_head = targets.entity > 0
        is_complete = bool(targets.is_judged.all())
        mention, kept = self._prune(words, is_head if is_complete else targets.is_judged)
        antecedents = self.antecedents(inputs, words[kept], kept, mention[kept])
        loss = words.new_zeros(())
        if self.number is not None:
            loss = self.settings.number_loss * number_loss(self.number(words).squeeze(1), targets)
        if not is_complete:
            rows = targets.is_judged[kept]
            positions, scores = (each[rows] for each in antecedents)
            judged = Antecedents(
                positions, scores.masked_fill(~targets.is_judged[positions], -torch.inf)
            )
            return loss + antecedent_loss(judged, targets.entity, kept[rows])
        loss = loss + antecedent_loss(antecedents, targets.entity, kept)
        if self.settings.person_loss:
            loss = loss + self.settings.person_loss * person_loss(antecedents, targets, kept)
        if self.pruner is not None:
            loss = loss + binary_cross_entropy_with_logits(mention, is_head.float())

        def span_loss(spans: Tensor) -> Tensor:
            scores, sentence_start = self.spans(inputs, words, spans[:, 0])
            edges = spans[:, 1:] - sentence_start[:, None]
            # In three dimensions, CUDA's own reduction is not repeatable.
            return cross_entropy(scores, edges, reduction="none").mean() * len(spans)

        if len(targets.spans):
            losses = in_blocks(span_loss, targets.spans.split(HEADS_AT_ONCE), held=8)
            loss = loss + sum(losses) / len(targets.spans)
        return loss

    def heads(self, inputs: Inputs, is_pronoun: Tensor, encoded: Tensor) -> dict[int, Head]:
        """The evidence, given the encoder's output. `is_pronoun` marks the third person."""
        words = self._classified(encoded)
        mention, kept = self._prune(words)
        positions, scores = self.antecedents(inputs, words[kept], kept, mention[kept])
        joins_pronouns = is_pronoun[kept, None] & is_pronoun[positions]
        bias = self.settings.link_bias + self.settings.pronoun_link_bias * joins_pronouns
        spans, scores = self._spans(inputs, words, kept.tolist()), scores.float() + bias
        parts = (mention[kept].tolist(), positions.cpu().numpy(), scores.cpu().numpy())
        return {at: Head(spans[at], *own) for at, *own in zip(spans, *parts, strict=True)}

    def _classified(self, words: Tensor) -> Tensor:
        """A stored model may add to each word's vector what it takes the word's class to be."""
        if not self.settings.word_classes:
            return words
        classes: Tensor = self.classifier(words).float()  # [words, classes]
        return words + classes.softmax(dim=1) @ self.class_vectors

    def _prune(self, words: Tensor, forced: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Every word's mention score, and the positions that go on, `forced` among them."""
        if self.pruner is None:
            return words.new_zeros(len(words)), torch.arange(len(words), device=words.device)
        mention = self.pruner(words).squeeze(1).float()
        count = min(len(words), max(ALWAYS_KEPT, math.ceil(self.settings.keep_words * len(words))))
        ranking = mention.detach()
        if forced is not None:
            count = max(count, int(forced.sum()))
            ranking = ranking.masked_fill(forced, torch.inf)
        return mention, ranking.topk(count).indices.sort().values

    def _spans(self, inputs: Inputs, words: Tensor, heads: list[int]) -> dict[int, Span]:
        spans = {}
        for offset in range(0, len(heads), HEADS_AT_ONCE):
            block = heads[offset : offset + HEADS_AT_ONCE]
            scores, start = self.spans(inputs, words, torch.tensor(block, device=words.device))
            bounds = (scores.argmax(dim=1) + start[:, None]).tolist()
            for head, (first, last) in zip(block, bounds, strict=True):
                spans[head] = Span(first, last + 1)
        return spans


def antecedent_loss(antecedents: Antecedents, entity: Tensor, kept: Tensor) -> Tensor:
    """Marginal log-likelihood of the right antecedents, plus a binary loss on each pair."""
    own = entity[kept, None]
    right = (entity[antecedents.positions] == own) & (own > 0) & antecedents.scores.isfinite()
    right = torch.cat([~right.any(dim=1, keepdim=True), right], dim=1)  # first: no antecedent
    scores = pad(antecedents.scores, (1, 0))
    marginal = scores.logsumexp(dim=1) - scores.masked_fill(~right, -torch.inf).logsumexp(dim=1)
    pairwise = binary_cross_entropy_with_logits(scores.clamp(-50, 50), right.float())
    return marginal.mean() + PAIR_LOSS_WEIGHT * pairwise


def number_loss(scores: Tensor, targets: Targets) -> Tensor:
    """Which pronouns are for one other person: rewriting made *they* and *hen* ambiguous."""
    rows = targets.is_pronoun
    lost = binary_cross_entropy_with_logits(
        scores[rows].float(), targets.has_role[rows].float(), reduction="sum"
    )
    return lost / max(1, int(rows.sum()))


def person_loss(antecedents: Antecedents, targets: Targets, kept: Tensor) -> Tensor:
    """A pronoun must also find its entity with all other pronouns taken away."""
    positions, own = antecedents.positions, targets.entity[kept, None]
    scores = antecedents.scores.masked_fill(targets.is_pronoun[positions], -torch.inf)
    right = (targets.entity[positions] == own) & (own > 0) & scores.isfinite()
    rows = right.any(dim=1) & targets.has_role[kept]
    scores, right = scores[rows], right[rows]
    lost = pad(scores, (1, 0)).logsumexp(1) - scores.masked_fill(~right, -torch.inf).logsumexp(1)
    return lost.sum() / max(1, len(lost))

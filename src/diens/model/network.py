"""The whole network: its training loss, and its decoding into clusters."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from diens.clusters import tidy_clusters
from diens.document import Span
from diens.model.antecedents import Antecedents, AntecedentScorer
from diens.model.blocks import by_rows
from diens.model.decoding import link_words
from diens.model.encoder import WordEncoder
from diens.model.inputs import Inputs
from diens.model.prediction import Head, Prediction
from diens.model.spans import SpanPredictor
from diens.model.targets import WORD_CLASSES, Targets
from diens.settings import ModelSettings

PAIR_LOSS_WEIGHT = 0.5
ALWAYS_KEPT = 20  # a short text can be nearly all mentions
HEADS_AT_ONCE = 128


class Network(nn.Module):
    def __init__(self, encoder: Path | nn.Module, settings: ModelSettings) -> None:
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
        if settings.word_classes:
            self.classifier = nn.Linear(size, len(WORD_CLASSES))
            self.class_vectors = nn.Parameter(torch.zeros(len(WORD_CLASSES), size))

    def forward(self, inputs: Inputs, targets: Targets) -> Tensor:
        """The loss on each document."""
        words, classes = self._classified(self.encoder(inputs))
        own, is_head = inputs.membership, targets.entity > 0
        is_complete = ~(own & ~targets.is_judged).any(dim=1)  # the others teach only their pairs
        forced = torch.where(is_complete[inputs.document], is_head, targets.is_judged)
        mention, kept = self._prune(inputs, words, forced)
        positions, scores = self.antecedents(inputs, words[kept], kept, mention[kept])
        judged = scores.masked_fill(~targets.is_judged[positions], -torch.inf)
        antecedents, rows = Antecedents(positions, judged), own[:, kept]
        choices = 1 + rows.sum(dim=1).clamp(max=self.settings.antecedents)
        losses = antecedent_losses(
            antecedents, targets.entity, kept, choices[inputs.document[kept]]
        )
        loss = _means(losses, rows & targets.is_judged[kept])
        own = own & is_complete[:, None]
        if self.settings.person_loss:
            losses, pronouns = person_losses(antecedents, targets, kept)
            loss = loss + self.settings.person_loss * _means(losses, own[:, pronouns])
        if self.pruner is not None:
            losses = binary_cross_entropy_with_logits(mention, is_head.float(), reduction="none")
            loss = loss + _means(losses, own)
        if classes is not None:
            loss = loss + _means(cross_entropy(classes, targets.word_class, reduction="none"), own)

        def span_losses(spans: Tensor) -> Tensor:
            scores, sentence_start = self.spans(inputs, words, spans[:, 0])
            edges = spans[:, 1:] - sentence_start[:, None]
            return cross_entropy(scores, edges, reduction="none").mean(dim=1)

        if len(targets.spans):
            losses = torch.cat(by_rows(span_losses, targets.spans, HEADS_AT_ONCE))
            loss = loss + _means(losses, own[:, targets.spans[:, 0]])
        return loss

    def predict(self, inputs: Inputs) -> Prediction:
        words, _ = self._classified(self.encoder(inputs))
        mention, kept = self._prune(inputs, words)
        antecedents = self.antecedents(inputs, words[kept], kept, mention[kept])
        chains = link_words(
            kept.tolist(),
            antecedents.positions.tolist(),
            pad(antecedents.scores + self.settings.link_bias, (1, 0)).softmax(dim=1).tolist(),
            by_cluster=self.settings.decoding == "cluster",
        )
        spans = self._spans(inputs, words, sorted(head for chain in chains for head in chain))
        clusters = tidy_clusters([spans[head] for head in chain] for chain in chains)
        return Prediction(clusters, tuple(kept.tolist()))

    def heads(self, inputs: Inputs, encoded: Tensor) -> dict[int, Head]:
        """All that `predict` decides from, given the encoder's output."""
        words, _ = self._classified(encoded)
        mention, kept = self._prune(inputs, words)
        positions, scores = self.antecedents(inputs, words[kept], kept, mention[kept])
        scores = scores.float() + self.settings.link_bias
        spans = self._spans(inputs, words, kept.tolist())
        parts = (mention[kept].tolist(), positions.cpu().numpy(), scores.cpu().numpy())
        return {at: Head(spans[at], *own) for at, *own in zip(spans, *parts, strict=True)}

    def _classified(self, words: Tensor) -> tuple[Tensor, Tensor | None]:
        """Each word's vector, and its scores for the word classes, which the vector takes in."""
        if not self.settings.word_classes:
            return words, None
        classes = self.classifier(words).float()  # [words, classes]
        return words + classes.softmax(dim=1) @ self.class_vectors, classes

    def _prune(
        self, inputs: Inputs, words: Tensor, forced: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Every word's mention score, and the positions that go on, `forced` among them."""
        places = torch.arange(len(words), device=words.device)
        if self.pruner is None:
            return words.new_zeros(len(words)), places
        mention = self.pruner(words).squeeze(1).float()
        own, ranking = inputs.membership, mention.detach()
        sizes = own.sum(dim=1).double()
        counts = (self.settings.keep_words * sizes).ceil().clamp(min=ALWAYS_KEPT).minimum(sizes)
        if forced is not None:
            counts = counts.maximum((own & forced).sum(dim=1))
            ranking = ranking.masked_fill(forced, torch.inf)
        best_first = ranking.where(own, -torch.inf).argsort(dim=1, descending=True, stable=True)
        return mention, best_first[places < counts[:, None]].sort().values

    def _spans(self, inputs: Inputs, words: Tensor, heads: list[int]) -> dict[int, Span]:
        spans = {}
        for offset in range(0, len(heads), HEADS_AT_ONCE):
            block = heads[offset : offset + HEADS_AT_ONCE]
            scores, start = self.spans(inputs, words, torch.tensor(block, device=words.device))
            bounds = (scores.argmax(dim=1) + start[:, None]).tolist()
            for head, (first, last) in zip(block, bounds, strict=True):
                spans[head] = Span(first, last + 1)
        return spans


def antecedent_losses(
    antecedents: Antecedents, entity: Tensor, kept: Tensor, choices: Tensor
) -> Tensor:
    """Each word's marginal log-likelihood, plus a binary loss averaged over its `choices`."""
    own = entity[kept, None]
    right = (entity[antecedents.positions] == own) & (own > 0) & antecedents.scores.isfinite()
    right = torch.cat([~right.any(dim=1, keepdim=True), right], dim=1)  # first: no antecedent
    scores = pad(antecedents.scores, (1, 0))
    marginal = scores.logsumexp(dim=1) - scores.masked_fill(~right, -torch.inf).logsumexp(dim=1)
    pairs = binary_cross_entropy_with_logits(scores.clamp(-50, 50), right.float(), reduction="none")
    return marginal + PAIR_LOSS_WEIGHT * pairs.sum(dim=1) / choices


def person_losses(
    antecedents: Antecedents, targets: Targets, kept: Tensor
) -> tuple[Tensor, Tensor]:
    """A pronoun must also find its entity with all other pronouns taken away.

    Also gives the positions of those that can.
    """
    positions, own = antecedents.positions, targets.entity[kept, None]
    scores = antecedents.scores.masked_fill(targets.is_pronoun[positions], -torch.inf)
    right = (targets.entity[positions] == own) & (own > 0) & scores.isfinite()
    can = right.any(dim=1) & (targets.word_class[kept] > WORD_CLASSES.index("head"))
    rows = can.nonzero()[:, 0]
    scores, right = scores[rows], right[rows]
    lost = pad(scores, (1, 0)).logsumexp(1) - scores.masked_fill(~right, -torch.inf).logsumexp(1)
    return lost, kept[rows]


def _means(losses: Tensor, own: Tensor) -> Tensor:
    """Each document's, where `own` is [documents, losses]."""
    return losses.where(own, 0).sum(dim=1) / own.sum(dim=1).clamp(min=1)

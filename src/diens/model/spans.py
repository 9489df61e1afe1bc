"""Predict where a mention starts and ends from its head word."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from diens.model.dropout import Dropout
from diens.model.inputs import Inputs
from diens.settings import ModelSettings

DISTANCE_SIZE = 64
REACH = 63  # offsets from the head beyond this share one embedding
CHANNELS = 64


class SpanPredictor(nn.Module):
    def __init__(self, size: int, settings: ModelSettings) -> None:
        super().__init__()
        self.offsets = nn.Embedding(2 * REACH + 2, DISTANCE_SIZE)
        self.first = nn.Linear(2 * size + DISTANCE_SIZE, size)
        self.rest = nn.Sequential(
            nn.ReLU(),
            Dropout(settings.dropout),
            nn.Linear(size, 256),
            nn.ReLU(),
            Dropout(settings.dropout),
            nn.Linear(256, CHANNELS),
        )
        self.convolutions = nn.ModuleList(
            [nn.Conv1d(CHANNELS, 4, 3, padding=1), nn.Conv1d(4, 2, 3, padding=1)]
        )

    def forward(self, inputs: Inputs, words: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """Score each word of each head's sentence as the mention's first and as its last.

        Returns the scores, [heads, longest sentence, 2], and each sentence's start, [heads].
        """
        start, end = inputs.sentence_bounds[inputs.sentence[heads]].unbind(1)
        positions = start[:, None] + torch.arange(int((end - start).max()), device=heads.device)
        real = positions < end[:, None]  # [heads, longest sentence]
        offset = heads[:, None] - positions
        bucket = torch.where(offset.abs() > REACH, 2 * REACH + 1, offset + REACH)

        # The first layer reads [head, word, offset]; each part is computed once, not per pair.
        size = words.shape[1]
        of_head, of_word, of_offset = self.first.weight.tensor_split([size, 2 * size], dim=1)
        distinct, word = positions[real].unique(return_inverse=True)
        hidden = (  # [pairs, size]
            embedding(real.nonzero()[:, 0], words[heads] @ of_head.T + self.first.bias)
            + embedding(word, words[distinct] @ of_word.T)
            + embedding(bucket[real], self.offsets.weight @ of_offset.T)
        )
        channels = self.rest(hidden)
        scores = channels.new_zeros(*real.shape, CHANNELS)
        scores[real] = channels
        scores = scores.transpose(1, 2)
        for convolution in self.convolutions:  # masked, so that other heads' lengths do not matter
            scores = convolution(scores) * real[:, None]

        allowed = real[:, :, None]
        if not self.training:
            allowed = allowed & torch.stack([offset >= 0, offset <= 0], dim=2)
        return scores.transpose(1, 2).float().masked_fill(~allowed, -torch.inf), start

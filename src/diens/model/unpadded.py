"""Run the layers of a BERT-like encoder on windows laid end to end, without padding or masks."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import dropout, scaled_dot_product_attention

FAMILY = ("bert", "camembert", "roberta", "xlm-roberta")


def is_bert_like(config: Any) -> bool:
    return config.model_type in FAMILY and not getattr(config, "is_decoder", False)


def run_layers(layers: Iterable[Any], hidden: Tensor, lengths: list[int]) -> Tensor:
    """`hidden` is [subwords, size], and `lengths` says where one window ends."""
    for layer in layers:
        attention = layer.attention.self
        windows = [
            project(hidden).unflatten(1, (attention.num_attention_heads, -1)).split(lengths)
            for project in (attention.query, attention.key, attention.value)
        ]
        rate = attention.dropout.p if attention.training else 0.0
        context = torch.cat([_attend(window, rate) for window in zip(*windows, strict=True)])
        hidden = layer.attention.output(context, hidden)
        hidden = layer.output(layer.intermediate(hidden), hidden)
    return hidden


def _attend(window: tuple[Tensor, ...], rate: float) -> Tensor:
    query, key, value = (part.transpose(0, 1)[None] for part in window)  # [1, heads, length, size]
    if query.device.type == "cpu" and query.dtype == torch.bfloat16:  # the fused kernel is slower
        weights = (query * query.shape[-1] ** -0.5 @ key.mT).softmax(dim=-1)
        context = dropout(weights, rate) @ value
    else:
        context = scaled_dot_product_attention(query, key, value, dropout_p=rate)
    return context[0].transpose(0, 1).flatten(1)

"""Run the layers of a BERT-like encoder on windows laid end to end, without padding or masks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import dropout, scaled_dot_product_attention

from diens.model.blocks import is_wide

FAMILY = ("bert", "camembert", "roberta", "xlm-roberta")


def is_bert_like(config: Any) -> bool:
    return config.model_type in FAMILY and not getattr(config, "is_decoder", False)


def run_layers(layers: Iterable[Any], hidden: Tensor, lengths: list[int]) -> Tensor:
    """`hidden` is [subwords, size], and `lengths` says where one window ends."""
    device = hidden.device
    attend = _side_by_side(lengths, device) if is_wide(device) else partial(_one_by_one, lengths)
    for layer in layers:
        attention = layer.attention.self
        projected = [
            project(hidden).unflatten(1, (attention.num_attention_heads, -1))
            for project in (attention.query, attention.key, attention.value)
        ]
        context = attend(projected, attention.dropout.p if attention.training else 0.0)
        hidden = layer.attention.output(context, hidden)
        hidden = layer.output(layer.intermediate(hidden), hidden)
    return hidden


def _side_by_side(
    lengths: list[int], device: torch.device
) -> Callable[[Sequence[Tensor], float], Tensor]:
    """Attention alone is padded, so that all windows take one operation."""
    is_real = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    places = is_real.flatten().nonzero()[:, 0].to(device)
    mask = is_real[:, None, None].to(device)

    def attend(projected: Sequence[Tensor], rate: float) -> Tensor:
        stacked = torch.stack(list(projected), dim=1)  # [subwords, 3, heads, size]
        padded = stacked.new_zeros(is_real.numel(), *stacked.shape[1:])
        windows = padded.index_copy_(0, places, stacked).unflatten(0, is_real.shape)
        query, key, value = windows.permute(2, 0, 3, 1, 4)  # [windows, heads, length, size]
        context = scaled_dot_product_attention(query, key, value, mask, dropout_p=rate)
        return context.transpose(1, 2).flatten(0, 1).flatten(1).index_select(0, places)

    return attend


def _one_by_one(lengths: list[int], projected: Sequence[Tensor], rate: float) -> Tensor:
    windows = zip(*(each.split(lengths) for each in projected), strict=True)
    return torch.cat([_attend(window, rate) for window in windows])


def _attend(window: tuple[Tensor, ...], rate: float) -> Tensor:
    query, key, value = (part.transpose(0, 1)[None] for part in window)  # [1, heads, length, size]
    if query.device.type == "cpu" and query.dtype == torch.bfloat16:  # the fused kernel is slower
        weights = (query * query.shape[-1] ** -0.5 @ key.mT).softmax(dim=-1)
        context = dropout(weights, rate) @ value
    else:
        context = scaled_dot_product_attention(query, key, value, dropout_p=rate)
    return context[0].transpose(0, 1).flatten(1)

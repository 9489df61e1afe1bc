"""A BERT-like encoder's weights, mapped from their file, to predict with.

Importing transformers takes longer than all else before a first result. These modules have its
names, and as much of its interface as `unpadded` uses.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from diens.model.unpadded import is_bert_like

Weights = Mapping[str, Tensor]


def open_bert(folder: Path, layers: int | None = None) -> "Bert | None":
    """None for an encoder that differs in any way, which is then for transformers to load."""
    config = SimpleNamespace(**json.loads((folder / "config.json").read_bytes()))
    path, positions = folder / "model.safetensors", getattr(config, "position_embedding_type", None)
    try:
        is_usual = config.hidden_act == "gelu" and positions in (None, "absolute")
        if not (is_usual and is_bert_like(config) and path.exists()):
            return None
        config.num_hidden_layers = layers or config.num_hidden_layers
        weights = load_file(path).items()
        return Bert(
            config, {k.removeprefix("roberta.").removeprefix("bert."): v for k, v in weights}
        )
    except (AttributeError, KeyError):
        return None


class Bert(nn.Module):
    def __init__(self, config: SimpleNamespace, weights: Weights) -> None:
        super().__init__()
        self.config = config
        self.embeddings = _Embeddings(config, weights)
        names = (f"encoder.layer.{number}" for number in range(config.num_hidden_layers))
        self.encoder = _group(layer=nn.ModuleList(_layer(config, weights, each) for each in names))

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings


class _Embeddings(nn.Module):
    def __init__(self, config: SimpleNamespace, weights: Weights) -> None:
        super().__init__()

        def table(name: str, padding: int | None = None) -> nn.Embedding:
            own = weights[f"embeddings.{name}_embeddings.weight"].float()
            made: nn.Embedding = nn.Embedding.from_pretrained(own, padding_idx=padding)
            return made

        padding = None if config.model_type == "bert" else config.pad_token_id
        self._first_position = 0 if padding is None else padding + 1
        self.word_embeddings, self.token_type_embeddings = table("word"), table("token_type")
        self.position_embeddings = table("position", padding)
        self.LayerNorm = _filled(
            nn.LayerNorm(1, config.layer_norm_eps), weights, "embeddings.LayerNorm"
        )

    def forward(
        self, input_ids: Tensor | None = None, inputs_embeds: Tensor | None = None
    ) -> Tensor:
        words = self.word_embeddings(input_ids) if inputs_embeds is None else inputs_embeds
        positions = self.position_embeddings.weight[self._first_position :][: words.shape[1]]
        embedded: Tensor = self.LayerNorm(words + self.token_type_embeddings.weight[0] + positions)
        return embedded


class _Intermediate(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.dense = _filled(nn.Linear(1, 1), weights, f"{name}.dense")

    def forward(self, hidden: Tensor) -> Tensor:
        return nn.functional.gelu(self.dense(hidden))


class _Output(nn.Module):
    def __init__(self, config: SimpleNamespace, weights: Weights, name: str) -> None:
        super().__init__()
        self.dense = _filled(nn.Linear(1, 1), weights, f"{name}.dense")
        self.LayerNorm = _filled(
            nn.LayerNorm(1, config.layer_norm_eps), weights, f"{name}.LayerNorm"
        )

    def forward(self, hidden: Tensor, before: Tensor) -> Tensor:
        output: Tensor = self.LayerNorm(self.dense(hidden) + before)
        return output


def _layer(config: SimpleNamespace, weights: Weights, name: str) -> nn.Module:
    maps = {
        each: _filled(nn.Linear(1, 1), weights, f"{name}.attention.self.{each}")
        for each in ("query", "key", "value")
    }
    attention = _group(
        **maps, dropout=nn.Dropout(0), num_attention_heads=config.num_attention_heads
    )
    return _group(
        attention=_group(
            self=attention, output=_Output(config, weights, f"{name}.attention.output")
        ),
        intermediate=_Intermediate(weights, f"{name}.intermediate"),
        output=_Output(config, weights, f"{name}.output"),
    )


def _group(**members: object) -> nn.Module:
    group = nn.Module()
    for name, member in members.items():
        setattr(group, name, member)
    return group


def _filled(module: nn.Linear | nn.LayerNorm, weights: Weights, name: str) -> nn.Module:
    """It was made with a size of 1, since random weights of the real size take time."""
    for part in ("weight", "bias"):
        own = weights[f"{name}.{part}"].to(torch.float32)
        setattr(module, part, nn.Parameter(own, requires_grad=False))
    if isinstance(module, nn.LayerNorm):
        module.normalized_shape = tuple(module.weight.shape)
    return module

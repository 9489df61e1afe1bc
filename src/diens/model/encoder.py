"""A pretrained encoder, with its subwords pooled into words by attention."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, cast

import torch
from torch import Tensor, nn

from diens.core.progress import report
from diens.errors import InputError
from diens.model.blocks import in_blocks
from diens.model.dropout import Dropout
from diens.model.frozen import FrozenOutputs, InMemory
from diens.model.inputs import Inputs
from diens.model.unpadded import is_bert_like, run_layers
from diens.settings import ModelSettings

SUBWORDS_AT_ONCE = 4096
ADAPTER_SCALE = 2
_ADAPTER = re.compile(r"encoder\.transformer\.(.+)\.lora_B\.default\.weight")


class Standardiser(nn.Module):
    """Some encoders have a few dimensions so large that they would drown all others."""

    SPREAD = 0.5  # about that of BERT's output, for which the layers above were made

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mean, self.log_scale = nn.Parameter(torch.zeros(size)), nn.Parameter(torch.zeros(size))

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean) * self.log_scale.exp()

    @torch.no_grad()
    def start_from(self, vectors: Tensor) -> None:
        self.mean.copy_(vectors.mean(dim=0))
        self.log_scale.copy_((self.SPREAD / vectors.std(dim=0).nan_to_num(1).clamp(min=1e-3)).log())


def _pretrained(folder: Path, dropout: float | None, layers: int | None) -> Any:
    import transformers

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    config = transformers.AutoConfig.from_pretrained(folder)
    if layers:
        if layers > config.num_hidden_layers:
            raise InputError(f"model.layers is {layers}, but the encoder has fewer", folder)
        config.num_hidden_layers = layers
    if dropout is not None:
        for key, value in config.to_dict().items():
            if "dropout" in key and isinstance(value, float):
                setattr(config, key, dropout)
    transformer, loading = transformers.AutoModel.from_pretrained(
        folder, config=config, dtype=torch.float32, output_loading_info=True
    )
    # transformers would start these at random and carry on. The pooler is never used.
    if missing := sorted(key for key in loading["missing_keys"] if "pooler" not in key):
        raise InputError(f"the encoder lacks {len(missing)} weights, as {missing[0]}", folder)
    return transformer


class WordEncoder(nn.Module):
    def __init__(self, source: Path | nn.Module, settings: ModelSettings) -> None:
        """`source` is a pretrained encoder, or its folder."""
        super().__init__()
        self.transformer: Any = (
            _pretrained(source, settings.encoder_dropout, settings.layers)
            if isinstance(source, Path)
            else source
        )
        self.size: int = cast(Any, self.transformer).config.hidden_size
        self.attention = nn.Linear(self.size, 1)
        self.standardiser = Standardiser(self.size) if settings.standardise else nn.Identity()
        self._adapted: list[str] = []
        self.dropout = Dropout(settings.dropout)
        self._has_dropout = settings.encoder_dropout != 0
        self.frozen_outputs: FrozenOutputs | None = InMemory()
        self.constant_layers = 0  # the lowest, whose output depends on the text alone

    @property
    def positions(self) -> int:
        """The longest window. RoBERTa's positions start after its padding index."""
        embeddings = getattr(self.transformer, "embeddings", None)
        padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
        limit: int = getattr(self.transformer.config, "max_position_embeddings", 512)
        return limit if padding is None else limit - int(padding) - 1

    def add_adapters(self, rank: int, above: int) -> None:
        """Low-rank ones (LoRA), on each linear map above the lowest layers. Only they train."""
        from peft import LoraConfig, inject_adapter_in_model

        upper = set(self._layers(at_least=above + 1)[above:].modules())
        named = self.transformer.named_modules()
        self._adapted = [name for name, each in named if each in upper and type(each) is nn.Linear]
        config = LoraConfig(r=rank, lora_alpha=ADAPTER_SCALE * rank, target_modules=self._adapted)
        inject_adapter_in_model(config, self.transformer)
        for name in self._adapted:  # autocast would only narrow it again
            self.transformer.get_submodule(name).cast_input_dtype_enabled = False

    @torch.no_grad()
    def merge_adapters(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """Add those among a network's `weights` to the maps that they adapt, and give the rest."""
        rest = {}
        for name, own in weights.items():
            if match := _ADAPTER.fullmatch(name):
                linear = self.transformer.get_submodule(match[1])
                base = weights.get(
                    f"encoder.transformer.{match[1]}.base_layer.weight", linear.weight
                )
                first = weights[name.replace("lora_B", "lora_A")]
                parts = (each.to(linear.weight) for each in (base, own, first))
                linear.weight.data = torch.addmm(*parts, alpha=ADAPTER_SCALE)
            elif not re.search(r"\.lora_A\.|\.base_layer\.weight|\.pooler\.", name):
                rest[name.replace(".base_layer.", ".")] = own
        return rest

    def freeze(self, *, embeddings: bool, layers: int) -> None:
        """Keep the word embeddings, and all up to the lowest `layers` layers, as they are."""
        if layers and not self._adapted:
            self.transformer.requires_grad_(False)
            self._layers(at_least=layers)[layers:].requires_grad_(True)
        self.transformer.get_input_embeddings().requires_grad_(not embeddings)
        if pooler := getattr(self.transformer, "pooler", None):
            pooler.requires_grad_(False)
        self.constant_layers = layers if embeddings and not self._has_dropout else 0

    def _layers(self, at_least: int) -> nn.ModuleList:
        count = self.transformer.config.num_hidden_layers
        for module in self.transformer.modules():
            if isinstance(module, nn.ModuleList) and len(module) == count >= at_least:
                return module
        raise InputError(
            f"frozen_layers is {at_least}, but the encoder has no such stack of layers"
        )

    def forward(self, inputs: Inputs) -> Tensor:
        return self._pooled(inputs, self.subwords(inputs))

    def together(self, batch: Sequence[Inputs]) -> list[Tensor]:
        """As `forward` on each. Short texts alone make matrices too small to multiply fast."""
        if len(batch) < 2 or not is_bert_like(self.transformer.config):
            return list(map(self, batch))
        embed = self.transformer.embeddings
        hidden = [embed(**self._given(each, each.subwords))[each.attended] for each in batch]
        lengths = [length for each in batch for length in each.attended.sum(dim=1).tolist()]
        output = run_layers(self.transformer.encoder.layer, torch.cat(hidden), lengths).float()
        parts = zip(batch, output.split(list(map(len, hidden))), strict=True)
        return [self._pooled(each, own[each.of_word[each.attended]]) for each, own in parts]

    def _pooled(self, inputs: Inputs, subwords: Tensor) -> Tensor:
        subwords = self.standardiser(subwords)
        scores = self.attention(subwords).squeeze(1).float()
        words: Tensor = self.dropout(pool(subwords, scores, inputs.word, len(inputs)))
        return words  # [words, size]

    def subwords(self, inputs: Inputs) -> Tensor:
        windows = max(1, SUBWORDS_AT_ONCE // inputs.subwords.shape[1])
        parts = (inputs.subwords, inputs.attended, inputs.of_word)
        batches = zip(*(part.split(windows) for part in parts), strict=True)
        done = count(windows, windows)

        def encode(batch: tuple[Tensor, ...]) -> Tensor:
            vectors = self._encode(inputs, batch)
            report(min(1, next(done) / len(inputs.subwords)))
            return vectors

        return torch.cat(in_blocks(encode, batches, held=1)).float()

    def _encode(self, inputs: Inputs, batch: tuple[Tensor, ...]) -> Tensor:
        ids, attended, of_word = batch
        if not is_bert_like(self.transformer.config):
            padded: Tensor = self.transformer(
                **self._given(inputs, ids), attention_mask=attended
            ).last_hidden_state
            return padded[of_word]
        lengths = attended.sum(dim=1).tolist()
        hidden = self._constant_part(inputs, ids, attended, lengths)
        layers = self.transformer.encoder.layer[self.constant_layers :]
        return run_layers(layers, hidden, lengths)[of_word[attended]]

    def _given(self, inputs: Inputs, ids: Tensor) -> dict[str, Tensor]:
        if not len(inputs.blends):
            return {"input_ids": ids}
        table = self.transformer.get_input_embeddings()
        blends = (table(inputs.blends) * inputs.blend_weights[..., None]).sum(dim=1)
        blended, plain = blends[(-1 - ids).clamp(min=0)], table(ids.clamp(min=0))
        return {"inputs_embeds": torch.where(ids[..., None] < 0, blended, plain)}

    def _constant_part(
        self, inputs: Inputs, ids: Tensor, attended: Tensor, lengths: list[int]
    ) -> Tensor:
        """The embeddings, through the layers whose output is the same each time."""
        kept = self.frozen_outputs if self.constant_layers and not len(inputs.blends) else None
        text = repr(lengths).encode() + ids.cpu().numpy().tobytes() if kept else b""
        if kept and (known := kept.get(text)) is not None:
            return known
        hidden = self.transformer.embeddings(**self._given(inputs, ids))[attended]
        hidden = run_layers(self.transformer.encoder.layer[: self.constant_layers], hidden, lengths)
        if kept:
            kept.put(text, hidden)
        return hidden


def pool(subwords: Tensor, scores: Tensor, word: Tensor, words: int) -> Tensor:
    """Average each word's subwords, weighted by a softmax of `scores` within the word."""
    zeros = scores.new_zeros(words)
    peak = zeros.scatter_reduce(0, word, scores.detach(), "amax", include_self=False)
    weights = (scores - peak[word]).exp()
    summed = subwords.new_zeros(words, subwords.shape[1]).index_add(
        0, word, weights[:, None] * subwords
    )
    return summed / zeros.index_add(0, word, weights)[:, None]

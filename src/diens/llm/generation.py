"""Replies of a Hugging Face language model."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    GenerationConfig,
)
from transformers.utils.hub import cached_file

from diens.core.devices import named_device, uses_bf16
from diens.core.files import checksum
from diens.errors import InputError
from diens.llm.model import CUT_OFF, Reply, after_thinking

NEW_TOKENS, WITH_THINKING = 256, 4096
_IDS = [f"{name}_token_id" for name in ("bos", "eos", "decoder_start", "forced_bos")]


class Generator:
    def __init__(self, name: str, device: str, tokens: int | None) -> None:
        self._name, self._device = name, named_device(device)
        try:
            self._config = AutoConfig.from_pretrained(name)
            self._tokenizer: Any = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            cause = f"cannot load the language model '{name}' (a server's needs --endpoint)"
            raise InputError(f"{cause}: {error}") from error
        thinks = re.search("think|reasoning", str(self._tokenizer.chat_template), re.I)
        self._tokens = tokens or (WITH_THINKING if thinks else NEW_TOKENS)
        self._tokenizer.truncation_side = "left"  # the question comes last
        folder = Path(str(cached_file(name, "config.json"))).parent
        files = sorted(filter(Path.is_file, folder.iterdir()))
        self.revision = checksum(files)[:40] if Path(name).is_dir() else folder.name
        if not self._config.is_encoder_decoder:
            self._tokenizer.padding_side = "left"
            self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token

    @cached_property
    def _model(self) -> Any:
        kind = AutoModelForSeq2SeqLM if self._config.is_encoder_decoder else AutoModelForCausalLM
        dtype = torch.bfloat16 if uses_bf16("auto", self._device) else torch.float32
        try:
            model = kind.from_pretrained(self._name, dtype=dtype).to(self._device)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load the language model '{self._name}': {error}") from error
        # Its own settings are for chat: a penalty on repeats would forbid the prompt's names.
        ids = {name: getattr(model.generation_config, name, None) for name in _IDS}
        ids["eos_token_id"] = [
            *_listed(ids["eos_token_id"]),
            *_listed(self._tokenizer.eos_token_id),
        ]
        model.generation_config = GenerationConfig(**ids, pad_token_id=self._tokenizer.pad_token_id)
        return model

    def replies(self, prompts: list[str]) -> list[Reply]:
        tokenizer, is_chat = self._tokenizer, bool(self._tokenizer.chat_template)
        if is_chat:
            chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
            prompts = tokenizer.apply_chat_template(
                chats, tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
        most = getattr(self._config, "max_position_embeddings", 10**6)
        given = tokenizer(
            prompts,
            padding=True,
            truncation=True,
            max_length=most - min(self._tokens, most // 8 + 1),
            add_special_tokens=not is_chat,
            return_tensors="pt",
        ).to(self._device)
        start = 1 if self._config.is_encoder_decoder else given.input_ids.shape[1]
        made = self._model.generate(
            input_ids=given.input_ids,
            attention_mask=given.attention_mask,
            max_new_tokens=min(self._tokens, most - start),
        )
        return list(map(self._decoded, made[:, start:].tolist()))

    def _decoded(self, ids: list[int]) -> Reply:
        ends = [at for at, id in enumerate(ids) if id in self._model.generation_config.eos_token_id]
        if not ends:
            return CUT_OFF
        said = after_thinking(self._tokenizer.decode(ids[: ends[0]]))  # its marks may be special
        for token in self._tokenizer.added_tokens_decoder.values():
            if token.special and isinstance(said, str):
                said = after_thinking(said.replace(token.content, ""))
        return said


def _listed(ids: int | list[int] | None) -> list[int]:
    return [ids] if isinstance(ids, int) else ids or []

"""Short replies of a Hugging Face language model."""

from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils.hub import cached_file

from diens.core.devices import named_device, uses_bf16
from diens.core.files import checksum
from diens.errors import InputError

NEW_TOKENS = 24


class Generator:
    def __init__(self, name: str, device: str) -> None:
        self._name, self._device = name, named_device(device)
        try:
            self._config = AutoConfig.from_pretrained(name)
            self._tokenizer: Any = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            cause = f"cannot load the language model '{name}' (a server's needs --endpoint)"
            raise InputError(f"{cause}: {error}") from error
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
            return kind.from_pretrained(self._name, dtype=dtype).to(self._device)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load the language model '{self._name}': {error}") from error

    def replies(self, prompts: list[str]) -> list[str]:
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
            max_length=most - NEW_TOKENS,
            add_special_tokens=not is_chat,
            return_tensors="pt",
        ).to(self._device)
        made = self._model.generate(
            input_ids=given.input_ids,
            attention_mask=given.attention_mask,
            do_sample=False,
            max_new_tokens=NEW_TOKENS,
            pad_token_id=tokenizer.pad_token_id,
        )
        new = made if self._config.is_encoder_decoder else made[:, given.input_ids.shape[1] :]
        return list(tokenizer.batch_decode(new, skip_special_tokens=True))

"""An encoder's tokenizer. transformers takes seconds to build a large one, so that is saved."""

import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from huggingface_hub.constants import HF_ASSETS_CACHE
from tokenizers import Tokenizer

from diens.core.files import fingerprint, write_text
from diens.errors import InputError
from diens.model.source import EncoderSource

WORTH_SAVING = 20_000  # subwords
_KEPT = ("unk_token_id", "pad_token_id", "model_max_length")


class _Saved:
    """As much of a transformers tokenizer as `Subwords` uses. Special tokens are always split."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            vars(self).update(json.loads(file.readline()))
            self._backend = Tokenizer.from_buffer(file.read())
        self._backend.encode_special_tokens = True
        self._backend.no_padding()
        self._backend.no_truncation()

    def __call__(
        self,
        texts: Any,
        is_split_into_words: bool = False,
        add_special_tokens: bool = True,
        **_: Any,
    ) -> dict[str, Any]:
        if isinstance(texts, str):
            return {name: own for name, [own] in self([texts], False, add_special_tokens).items()}
        encoded = self._backend.encode_batch(texts, is_split_into_words, add_special_tokens)
        return {
            "input_ids": [each.ids for each in encoded],
            "special_tokens_mask": [each.special_tokens_mask for each in encoded],
        }


def load_tokenizer(encoder: EncoderSource) -> Any:
    key = fingerprint(encoder.revision, version("transformers"), version("tokenizers"))
    path = Path(HF_ASSETS_CACHE, "diens", f"tokenizer-{key}.jsonl")
    with suppress(Exception):  # it is missing or damaged; `tokenizers` raises no narrower class
        return _Saved(path)
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(encoder.folder(), add_prefix_space=True)
    except (ImportError, OSError, ValueError) as error:
        raise InputError(f"cannot load the tokenizer: {error}", encoder.name) from error
    if tokenizer.is_fast and len(tokenizer) > WORTH_SAVING:
        kept = json.dumps({name: getattr(tokenizer, name) for name in _KEPT})
        with suppress(InputError):  # a cache may be read-only
            write_text(f"{kept}\n{tokenizer.backend_tokenizer.to_str()}\n", path)
    return tokenizer

"""Each word's subwords. With a store, jobs share them, and most never load the tokenizer."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from diens.core.files import checksum, fingerprint, write_text
from diens.errors import InputError
from diens.model.source import EncoderSource
from diens.model.tokenizer import load_tokenizer

_PLAIN = {"add_special_tokens": False, "split_special_tokens": True}
# With frequent pairs of words, which some vocabularies hold as one subword.
_PROBE = "a Zoë , one of the 12 in the café , zei dat ze z'n ANON_0 van de oud-leerling is . ( ja )"


class Frame(BaseModel):
    """What the tokenizer puts around a window, and how long that may be."""

    opening: list[int]
    closing: list[int]
    padding: int
    limit: int


class _Stored(BaseModel):
    frame: Frame
    pieces: dict[str, list[int]]


class Subwords:
    def __init__(self, encoder: EncoderSource, store: Path | None = None) -> None:
        self._encoder = encoder
        self._pieces: dict[str, list[int]] = {}
        code = (version("transformers"), version("tokenizers"), checksum([Path(__file__)]))
        self._store = store / fingerprint(encoder.revision, code) if store else None
        frame = None
        for path in self._store.glob("*.json") if self._store else ():
            with suppress(ValidationError):  # a damaged file's words are only tokenised again
                stored = _Stored.model_validate_json(path.read_bytes())
                frame = stored.frame
                self._pieces |= stored.pieces
        self.frame = frame or self._probe()

    def __getitem__(self, word: str) -> list[int]:
        """At least one subword, for a word that was added."""
        return self._pieces[word]

    def add(self, words: Iterable[str], *, store: bool = True) -> None:
        new = sorted({word for word in words if word not in self._pieces})
        if not new:
            return
        unknown = [self._tokenizer.unk_token_id or 0]
        cut = self._cut(new, self.space)
        pieces = {word: ids or unknown for word, ids in zip(new, cut, strict=True)}
        self._pieces |= pieces
        if self._store and store:
            stored = _Stored(frame=self.frame, pieces=pieces)
            write_text(stored.model_dump_json(), self._store / f"{fingerprint(new)}.json")

    def _cut(self, words: list[str], space: str) -> list[list[int]]:
        alone = [[space + word] for word in words]
        return list(self._tokenizer(alone, is_split_into_words=True, **_PLAIN)["input_ids"])

    @cached_property
    def space(self) -> str:
        """What a word needs before it to be cut as in running text.

        Some tokenizers, as ModernBERT's, ignore `add_prefix_space`.
        """
        first, *words = _PROBE.split()
        opening, running = self._tokenizer([first, _PROBE], **_PLAIN)["input_ids"]
        for space in ("", " "):
            if running == [*opening, *chain.from_iterable(self._cut(words, space))]:
                return space
        cause = "its tokenizer cuts single words otherwise than running text; use another encoder"
        raise InputError(cause, self._encoder.name)

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self._encoder)

    def _probe(self) -> Frame:
        probe = self._tokenizer("a", return_special_tokens_mask=True)
        ids, special = probe["input_ids"], probe["special_tokens_mask"]
        return Frame(
            opening=ids[: special.index(0)],
            closing=ids[len(special) - special[::-1].index(0) :],
            padding=self._tokenizer.pad_token_id or 0,
            limit=min(self._tokenizer.model_max_length, 2**31),
        )

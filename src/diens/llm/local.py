"""A language model that runs here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from diens.errors import InputError
from diens.llm.model import LanguageModel, Reply

if TYPE_CHECKING:
    from diens.llm.generation import Generator


class LocalModel(LanguageModel):
    """An instruction-tuned Hugging Face model, which decodes greedily."""

    def __init__(
        self,
        model: str,
        *,
        parallel: int = 8,
        device: str = "auto",
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Args:
        model: A folder or a Hub id.
        parallel: How many prompts go into a batch.
        options: `max_tokens`, the longest reply with its thinking; by default 256, or 4,096 for
            a model whose chat template knows of thinking.
        """
        super().__init__(parallel)
        self._model, self._device = model, device
        others = dict(options or {})
        self._tokens = most = others.pop("max_tokens", None)
        if others or not (most is None or (type(most) is int and most > 0)):
            raise InputError("a local model's only option is max_tokens, a whole number above 0")

    def __str__(self) -> str:
        return f"{self._model} at {self._generator.revision}"

    def _identity(self) -> str:
        return str(self)

    @cached_property
    def _generator(self) -> "Generator":
        from diens.llm.generation import Generator

        return Generator(self._model, self._device, self._tokens)

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, Reply]]:
        ordered = sorted(prompts, key=len)  # to pad little
        for start in range(0, len(ordered), self._parallel):
            own = ordered[start : start + self._parallel]
            yield from zip(own, self._generator.replies(own), strict=True)

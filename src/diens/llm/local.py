"""A language model that runs here."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from diens.llm.model import LanguageModel

if TYPE_CHECKING:
    from diens.llm.generation import Generator


class LocalModel(LanguageModel):
    """An instruction-tuned Hugging Face model, which decodes greedily."""

    def __init__(self, model: str, *, parallel: int = 8, device: str = "auto") -> None:
        """Args:
        model: A folder or a Hub id.
        parallel: How many prompts go into a batch.
        """
        super().__init__(parallel)
        self._model, self._device = model, device

    def __str__(self) -> str:
        return f"{self._model} at {self._generator.revision}"

    @cached_property
    def _generator(self) -> "Generator":
        from diens.llm.generation import Generator

        return Generator(self._model, self._device)

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, str]]:
        ordered = sorted(prompts, key=len)  # to pad little
        for start in range(0, len(ordered), self._parallel):
            own = ordered[start : start + self._parallel]
            yield from zip(own, self._generator.replies(own), strict=True)

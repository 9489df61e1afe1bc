"""What every language model can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from diens.errors import InputError


class LanguageModel(ABC):
    """Its `str` tells it from other models."""

    def __init__(self, parallel: int) -> None:
        if parallel < 1:
            raise InputError("at least one request must run at a time")
        self._parallel = parallel

    @abstractmethod
    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Each prompt with its reply, as they come. A request that failed gives none."""

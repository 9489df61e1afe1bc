"""What every language model can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diens.errors import InputError

_TAG = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
_OPENS = re.compile(rf"[<\[◁]{_TAG}[>\]▷]|<\|begin_of_thought\|>|<\|channel\|>analysis", re.I)
_CLOSES = re.compile(rf"[<\[◁]/{_TAG}[>\]▷]|<\|end_of_thought\|>|<\|channel\|>final<\|\w+\|>", re.I)


class NoReply(NamedTuple):
    """It says nothing about the model, and is never cached."""

    cause: str


Reply = str | NoReply
CUT_OFF = NoReply("the reply was cut off by a token limit; max_tokens in --llm-options raises it")


class LanguageModel(ABC):
    """Its `str` is fit for a report."""

    def __init__(self, parallel: int) -> None:
        if parallel < 1:
            raise InputError("at least one request must run at a time")
        self._parallel = parallel

    @abstractmethod
    def _identity(self) -> str:
        """All that tells it from other models. It may hold a key, so only its hash is stored."""

    @abstractmethod
    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, Reply]]:
        """Each prompt with what the model says after any thinking, as they come."""


def after_thinking(text: str) -> Reply:
    """A chat template may have opened the thinking itself, so its end alone counts too."""
    said = _CLOSES.split(text)[-1]
    if _OPENS.search(said):
        return NoReply("the reply ends in the middle of its thinking")
    return said.strip() or NoReply("the reply is empty")

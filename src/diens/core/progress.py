"""Lets whoever waits for a long text hear how far the work is, from deep within it."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report(share: float) -> None:
    if tell := listener.get():
        tell(share)

"""Measure and close the gap in coreference resolution for gender-neutral pronouns."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from diens.resolver import Mention, Resolution, Resolver

__all__ = ["Mention", "Resolution", "Resolver"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """Import on first use, so that `diens --help` and the workflow start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'diens' has no attribute '{name}'")
    from diens import resolver

    return getattr(resolver, name)

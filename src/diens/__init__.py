"""Measure and close the gap in coreference resolution for gender-neutral pronouns."""

from typing import TYPE_CHECKING, Any

from diens._version import __version__ as __version__

if TYPE_CHECKING:
    from diens.people.persons import Mention, Person, Pronoun
    from diens.resolver.resolver import Resolution, Resolver

__all__ = ["Mention", "Person", "Pronoun", "Resolution", "Resolver"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `diens --help` and the workflow start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'diens' has no attribute '{name}'")
    from diens.people import persons
    from diens.resolver import resolver

    return getattr(resolver if name.startswith("Resol") else persons, name)

"""Measure and close the gap in coreference resolution for gender-neutral pronouns."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from diens._version import __version__ as __version__

if TYPE_CHECKING:
    from diens.people.findings import Finding, Findings, Revision
    from diens.people.listing import Listed
    from diens.people.persons import Mention, Person, Pronoun
    from diens.resolver.resolution import Resolution
    from diens.resolver.resolver import Resolver
    from diens.text.source import Edit

__all__ = [
    "Edit",
    "Finding",
    "Findings",
    "Listed",
    "Mention",
    "Person",
    "Pronoun",
    "Resolution",
    "Resolver",
    "Revision",
]
_HOMES = ("text.source", "people.findings", "people.listing", "people.persons", "resolver.resolver")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `diens --help` and the workflow start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'diens' has no attribute '{name}'")
    homes = (import_module(f"diens.{home}") for home in _HOMES)
    return next(getattr(home, name) for home in homes if hasattr(home, name))

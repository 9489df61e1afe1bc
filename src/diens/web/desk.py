"""The documents that are under review. They are in memory alone, and each is read once."""

import secrets
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from diens.core.progress import listener
from diens.errors import InputError
from diens.people.declared import Declarations
from diens.people.reading import Reading
from diens.resolver.resolver import Resolver
from diens.text.identification import refuse_other_language
from diens.text.inputs import opened
from diens.text.prose import Prose
from diens.web.api import resolver_in

MOST_BYTES, MOST_WORDS = 300_000_000, 500_000  # of all documents together


class GoneError(InputError):
    """The server has been restarted since, or the document was closed."""


@dataclass
class Held:
    prose: Prose
    size: int
    progress: float = 0
    reading: Future[Reading] = field(default_factory=Future)


class Desk:
    def __init__(self, resolvers: Mapping[str, Resolver]) -> None:
        self._resolvers = resolvers
        self._held: dict[str, Held] = {}
        self._reader = ThreadPoolExecutor(1)

    def add(self, name: str, content: bytes) -> tuple[str, Held]:
        """Its key cannot be guessed, since other users of this computer can reach the port."""
        source = opened(content, Path(PureWindowsPath(name).name or "document"))
        resolver = resolver_in(self._resolvers, source.prose)
        language = resolver.pack
        refuse_other_language(source.prose, language, source.path)
        new = Held(Prose.of(source, language), len(content))
        every = [*self._held.values(), new]
        words = sum(len(each.prose.text.places) for each in every)
        if words > MOST_WORDS or sum(each.size for each in every) > MOST_BYTES:
            raise InputError("too much is open at once; close some documents", source.path)

        def read() -> Reading:
            listener.set(lambda share: setattr(new, "progress", max(share, new.progress)))
            return next(resolver.read([new.prose], Declarations()))

        new.reading = self._reader.submit(read)
        self._held[key := secrets.token_urlsafe(16)] = new
        return key, new

    def get(self, key: str) -> Held:
        if key not in self._held:
            raise GoneError("this document is no longer open; add it again")
        return self._held[key]

    def readings(self, keys: Sequence[str]) -> list[Reading]:
        found = [self.get(key).reading.result() for key in keys]
        for each in found:
            if each.prose.language is not found[0].prose.language:
                cause = f"is in {each.prose.language.name}; review each language by itself"
                raise InputError(cause, each.prose.source.path)
        return found

    def remove(self, key: str) -> None:
        if gone := self._held.pop(key, None):
            gone.reading.cancel()

"""Replies on disk, by model and prompt."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from diens.core.files import writing
from diens.errors import InputError
from diens.llm.model import LanguageModel

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Cached:
    """A model whose replies are kept in `path` as they arrive."""

    model: LanguageModel
    path: Path

    def count(self, prompts: Iterable[str]) -> tuple[int, int]:
        """How many requests these would take, and how many more the cache answers."""
        wanted = set(map(self._key, prompts))
        with self._opened() as cache:
            known = sum(key in wanted for [key] in cache.execute("SELECT key FROM replies"))
        return len(wanted) - known, known

    def ask(self, prompts: Sequence[str]) -> list[str | None]:
        """In their order, with None where a request failed."""
        wanted = {self._key(prompt): prompt for prompt in prompts}
        with self._opened() as cache:
            rows = cache.execute("SELECT * FROM replies")
            replies = {wanted[key]: reply for key, reply in rows if key in wanted}
            new = [prompt for prompt in wanted.values() if prompt not in replies]
            coming = self.model.replies(new) if new else ()
            for prompt, reply in tqdm(coming, total=len(new), leave=False, disable=None):
                cache.execute("REPLACE INTO replies VALUES (?, ?)", (self._key(prompt), reply))
                replies[prompt] = reply
        return list(map(replies.get, prompts))

    def _key(self, prompt: str) -> str:
        return sha256(repr((str(self.model), prompt)).encode()).hexdigest()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, isolation_level=None)) as cache:
                if cache.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                    cause = "a newer diens wrote this cache; upgrade to open it"
                    raise InputError(cause, self.path)
                cache.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                cache.execute("PRAGMA synchronous = OFF")  # else each reply waits for the disk
                columns = "key TEXT PRIMARY KEY, reply TEXT"
                cache.execute(f"CREATE TABLE IF NOT EXISTS replies ({columns})")
                yield cache
        except sqlite3.Error as error:
            raise InputError(f"cannot use this cache of replies: {error}", self.path) from error

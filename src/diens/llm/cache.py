"""Replies on disk, by model and prompt."""

import sqlite3
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from diens.core.files import writing
from diens.errors import InputError
from diens.llm.model import LanguageModel, NoReply, Reply, after_thinking

FORMAT_VERSION = 1


@dataclass
class Cached:
    """A model whose replies are kept in `path` as they arrive."""

    model: LanguageModel
    path: Path
    name: str = ""  # tells apart two models that describe themselves alike
    _reused: set[str] = field(default_factory=set, init=False)

    def start(self, prompts: Iterable[str], *, resume: bool) -> int:
        """Give all the prompts of a run, and get the number of requests that they take.

        Unless it resumes, their earlier replies go: the model may have changed behind its name.
        """
        wanted = set(map(self._key, prompts))
        with self._opened() as cache:
            if not resume:
                cache.execute("BEGIN")
                cache.executemany("DELETE FROM replies WHERE key = ?", zip(wanted))
                cache.execute("COMMIT")
            self._reused = set(_stored(cache, wanted))
        return len(wanted - self._reused)

    def is_reused(self, prompt: str) -> bool:
        """Whether its reply is from before this run."""
        return self._key(prompt) in self._reused

    def ask(self, prompts: Sequence[str]) -> list[Reply]:
        """In their order."""
        wanted = {self._key(prompt): prompt for prompt in prompts}
        with self._opened() as cache:
            replies = {wanted[key]: reply for key, reply in _stored(cache, wanted).items()}
            new = [prompt for prompt in wanted.values() if prompt not in replies]
            coming = self.model.replies(new) if new else ()
            for prompt, reply in tqdm(coming, total=len(new), leave=False, disable=None):
                if not isinstance(reply, NoReply):
                    cache.execute("REPLACE INTO replies VALUES (?, ?)", (self._key(prompt), reply))
                replies[prompt] = reply
        return [replies[prompt] for prompt in prompts]

    def _key(self, prompt: str) -> str:
        return sha256(repr((self.name + self.model._identity(), prompt)).encode()).hexdigest()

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


def _stored(cache: sqlite3.Connection, keys: Container[str]) -> dict[str, Reply]:
    """An older cache also holds thinking, and replies that are none."""
    rows = cache.execute("SELECT * FROM replies")
    found = ((key, after_thinking(reply)) for key, reply in rows if key in keys)
    return {key: reply for key, reply in found if not isinstance(reply, NoReply)}

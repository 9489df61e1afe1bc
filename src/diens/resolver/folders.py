"""Resolve many texts into a folder: on every core, a few at a time, and on after a kill."""

import hashlib
import json
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from diens._version import __version__
from diens.core.files import barring, fingerprint, writing
from diens.document import Document
from diens.people.declared import Declared
from diens.resolver.resolution import Resolution
from diens.resolver.resolver import Resolver, Text, batches
from diens.text.outputs import Outputs
from diens.text.source import Source
from diens.text.word import Word

logger = logging.getLogger(__name__)

JOURNAL = ".unfinished"  # a line for each file that is done; it goes when all are
MOST_WORKERS = 4  # they share Python's lock, so further cores serve within each worker
T = TypeVar("T")
R = TypeVar("R")


def as_json(text: Text, found: Resolution) -> str:
    """A corpus or a Word file has no text for the offsets to count in, so that is added."""
    more = {"text": found.text} if isinstance(text, Document | Word) else {}
    return json.dumps(found.as_dict() | more, ensure_ascii=False) + "\n"


def resolve_into(
    folder: Path,
    texts: Mapping[Path, Text],
    outputs: Outputs,
    resolver: Resolver,
    pronouns: Declared,
    singletons: bool,
    everyone: bool,
) -> None:
    """`texts` has the text for each file to write."""
    journal = folder / JOURNAL
    with writing(journal):
        done = set(journal.read_bytes().splitlines()) if journal.exists() else set()
    settings = fingerprint(__version__, resolver, pronouns, singletons, everyone)
    progress = tqdm(total=len(texts), unit="text", leave=False, disable=None)

    def entry(path: Path, output: bytes) -> bytes:
        """Another text, model or flag, or a damaged output, gives another."""
        given = fingerprint(settings, texts[path]).encode()
        return hashlib.sha256(given + output).hexdigest().encode()

    def waiting() -> Iterator[Path]:
        for path in texts:
            if done and path.is_file() and entry(path, path.read_bytes()) in done:
                progress.update()
            else:
                yield path

    def words(path: Path) -> int:
        text = texts[path]
        return len(text.tokens if isinstance(text, Document) else Source.of(text).text.split())

    def resolve(batch: list[Path]) -> list[tuple[Path, str]]:
        found = resolver.resolutions(
            [texts[path] for path in batch], pronouns, singletons, everyone
        )
        return [(path, as_json(texts[path], own)) for path, own in zip(batch, found, strict=True)]

    resolved = 0
    for batch in _on_all_cores(resolve, batches(waiting(), words)):
        for path, output in batch:
            outputs.write(path, output.encode())
            with writing(journal), barring(0o077), journal.open("ab") as file:
                file.write(b"\n" + entry(path, output.encode()))
        resolved += len(batch)
        progress.update(len(batch))
    progress.close()
    journal.unlink(missing_ok=True)
    if resolved < len(texts):
        logger.info("kept %d texts that an unfinished run had resolved", len(texts) - resolved)


def _on_all_cores(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Threads share the weights, and torch lets go of Python's lock while it computes."""
    import torch

    cores = torch.get_num_threads()
    workers = max(count for count in range(1, MOST_WORKERS + 1) if cores % count == 0)
    pool = ThreadPoolExecutor(workers)
    running: deque[Future[R]] = deque()
    torch.set_num_threads(cores // workers)
    try:
        for item in items:
            running.append(pool.submit(work, item))
            while running and (running[0].done() or len(running) > 2 * workers):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)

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
from diens.core.files import fingerprint, write_text, writing
from diens.people.analysis import Analysis
from diens.people.declared import Declarations
from diens.people.reading import Reading
from diens.resolver.resolver import Resolver, batches, resolution

logger = logging.getLogger(__name__)

JOURNAL = ".unfinished"  # a line for each file that is done; it goes when all are
MOST_WORKERS = 4  # they share Python's lock, so further cores serve within each worker
T = TypeVar("T")
R = TypeVar("R")


def as_json(analysis: Analysis, singletons: bool) -> str:
    """A corpus has no text of its own for the offsets to count in, so that is added."""
    text = {} if analysis.reading.heeds_speakers else {"text": analysis.text.text}
    return json.dumps(resolution(analysis, singletons).as_dict() | text, ensure_ascii=False) + "\n"


def resolve_into(
    folder: Path,
    texts: Mapping[Path, Callable[[], Reading]],
    resolver: Resolver,
    declared: Declarations,
    singletons: bool,
) -> None:
    """`texts` has, for each file to write, a function that reads its text."""
    journal = folder / JOURNAL
    with writing(journal):
        done = set(journal.read_bytes().splitlines()) if journal.exists() else set()
    settings = fingerprint(__version__, resolver, declared, singletons)
    progress = tqdm(total=len(texts), unit="text", leave=False, disable=None)

    def entry(reading: Reading, output: bytes) -> bytes:
        """Another text, model or flag, or a damaged output, gives another."""
        given = fingerprint(settings, reading.as_given.text, reading.text.document).encode()
        return hashlib.sha256(given + output).hexdigest().encode()

    def waiting() -> Iterator[tuple[Path, Reading]]:
        for path, read in texts.items():
            reading = read()
            if done and path.is_file() and entry(reading, path.read_bytes()) in done:
                progress.update()
            else:
                yield path, reading

    def resolve(batch: list[tuple[Path, Reading]]) -> list[tuple[Path, Reading, str]]:
        readings = resolver.read([reading for _, reading in batch], declared)
        outputs = (as_json(Analysis(each, declared), singletons) for each in readings)
        return [(*each, output) for each, output in zip(batch, outputs, strict=True)]

    resolved = 0
    for batch in _on_all_cores(resolve, batches(waiting(), lambda each: len(each[1].text.places))):
        for path, reading, output in batch:
            write_text(output, path)
            with writing(journal), journal.open("ab") as file:
                file.write(b"\n" + entry(reading, output.encode()))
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

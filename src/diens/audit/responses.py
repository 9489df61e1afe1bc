"""Hand test sets to a system, check what comes back, and keep it."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from diens.audit.alignment import in_tokens, offsets_in, realigned
from diens.audit.systems import Batch, Predictions, System
from diens.audit.systems.questions import Questions
from diens.core.files import fingerprint, sha256, write_text
from diens.document import Clusters, Document
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2


class Response(NamedTuple):
    clusters: list[Clusters]  # of each document
    bad: int  # answers that count as wrong
    answers: int
    reused: int = 0  # those from an earlier audit


def collect(
    system: System,
    identity: str,
    batches: Sequence[Batch],
    *,
    resume: bool,
    keep_going: bool,
    is_enough: Callable[[Mapping[str, Response]], bool] | None = None,
) -> dict[str, Response]:
    """Each set's response, until there are enough. To `resume` is to reuse those of `identity`."""
    record = batches[0]._folder / "responses" / "done.json"
    # Files may have changed, and a language model has its own cache. Both are free.
    done = (
        _read_record(record) if resume and not isinstance(system, Predictions | Questions) else {}
    )
    if isinstance(system, Questions):
        system.start(batches, resume=resume)
    responses: dict[str, Response] = {}
    for number, batch in enumerate(batches, 1):
        if is_enough and is_enough(responses):
            break
        name, path = batch.name, record.with_name(f"{batch.name}.parquet")
        stamp, entry = fingerprint(identity, *batch.documents), done.pop(name, {})
        if entry.get("stamp") == stamp and path.exists() and (keep_going or not entry["bad"]):
            entry["sha256"] = entry["sha256"] or sha256(path)
            if entry["sha256"] == sha256(path):
                logger.info("%s: taken from %s", name, path)
                clusters = [document.clusters for document in read_corpus(path)]
                responses[name] = Response(clusters, entry["bad"], len(clusters), len(clusters))
                done[name] = entry
                continue
            logger.warning("%s has changed since it was written, so that set runs again", path)
        logger.info("%s (%d of %d)", name, number, len(batches))
        try:
            response = responses[name] = _ask(system, batch, keep_going)
        except InputError as error:
            kept = f". Kept in {record.parent}: {', '.join(responses)}" if responses else ""
            cause = f"test set '{name}': {error.cause}{kept}"
            raise InputError(cause, error.path, error.line) from error
        if not any(response.clusters):
            logger.warning("%s: the response has no mentions at all, so it scores 0", name)
        _write_record(done, record)  # never a record of one system beside another's response
        pairs = zip(batch.documents, response.clusters, strict=True)
        write_corpus([replace(document, clusters=own) for document, own in pairs], path)
        done[name] = {"stamp": stamp, "sha256": sha256(path), "bad": response.bad}
        _write_record(done, record)
    _write_record(done, record)
    return responses


def _ask(system: System, batch: Batch, keep_going: bool) -> Response:
    clusters: list[Clusters] = []
    bad = mentions = in_words = 0
    missing = InputError("the system did not give one answer for each document")
    answers = zip_longest(batch._key, system.respond(batch), fillvalue=missing)
    for at, (document, answer) in enumerate(answers):
        if answer is missing or not isinstance(document, Document):
            raise missing
        try:
            if isinstance(answer, InputError):
                raise answer
            if isinstance(answer, Document):
                clusters.append(realigned(answer, document))
                continue
            text = batch._joined[at]
            offsets = offsets_in(answer, text)
            clusters.append(in_tokens(offsets, text))
            for start, end in (place for cluster in offsets for place in cluster):
                mentions += 1
                edges = (text.text[max(0, edge - 1) : edge + 1] for edge in (start, end))
                in_words += any(len(edge) == 2 and edge.isalpha() for edge in edges)
        except InputError as error:
            if not keep_going:
                cause = f"{error.cause} (--keep-going counts such an answer as wrong)"
                raise InputError(cause, error.path, error.line) from error
            if not bad:
                logger.warning("%s: the first answer that counts as wrong: %s", batch.name, error)
            bad += 1
            clusters.append(())
    if 4 * in_words > mentions:
        advice = "Offsets must count characters, and the end is exclusive"
        logger.warning(
            "%s: %d mentions begin or end inside a word. %s", batch.name, in_words, advice
        )
    if isinstance(system, Questions):
        return Response(clusters, *system.tally[batch.name])
    return Response(clusters, bad, len(clusters))


def _read_record(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # then nothing is done
        record = json.loads(path.read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise InputError("a newer diens wrote this record; upgrade to resume", path)
        if record["format_version"] == 1:  # it has only the stamps
            return {n: {"stamp": s, "sha256": None, "bad": 0} for n, s in record["sets"].items()}
        keys = ("stamp", "sha256", "bad")
        return {name: {key: own[key] for key in keys} for name, own in record["sets"].items()}
    return {}


def _write_record(done: dict[str, Any], path: Path) -> None:
    write_text(json.dumps({"format_version": FORMAT_VERSION, "sets": done}), path)

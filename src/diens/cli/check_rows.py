"""`diens check ROWS.jsonl`: outputs that a team already has, each with its own people."""

import json
import logging
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from diens.cli.reports import Reports
from diens.errors import InputError
from diens.people.findings import Findings
from diens.resolver.choosing import language_for, resolvers_of
from diens.resolver.outputs import check_output
from diens.resolver.rows import Row, read_log
from diens.text.source import Source

logger = logging.getLogger(__name__)


def run(options: Namespace) -> int:
    paths = list(map(Path, options.inputs))
    if options.person or options.people or any(path.suffix.lower() != ".jsonl" for path in paths):
        raise InputError(
            "a .jsonl file has its own people; check it without flags for those, or other files"
        )
    for path in paths:  # so that a bad line is refused before anything is printed
        if not sum(1 for _ in read_log(path)):
            raise InputError("is empty: it has no rows", path)
    unchecked, reports = 0, Reports(options)
    for path, line, row, found in _checked(paths, options):
        if isinstance(found, InputError):
            logger.error("%s:%d: not checked: %s", path, line, found.cause)
            unchecked += 1
            continue
        if absent := row.people.keys() - found.judged.keys():
            logger.info("%s:%d: does not name %s", path, line, json.dumps(sorted(absent)))
        for each in found:
            reports.add(Source(row.text, path), each, line, row.id)
    status = reports.finish()
    if unchecked:
        raise InputError(f"rows that could not be checked: {unchecked}")
    return status


def _checked(
    paths: list[Path], options: Namespace
) -> Iterator[tuple[Path, int, Row, Findings | InputError]]:
    resolvers = resolvers_of(options.model, "auto")
    packs = {code: each.pack for code, each in resolvers.items()}
    if options.language and options.language not in packs:
        raise InputError(f"the model knows only the languages {', '.join(packs)}")
    for path in paths:
        for line, row in read_log(path):
            code = options.language or language_for(row.text, row.people.values(), packs).code
            try:
                yield path, line, row, check_output(resolvers[code], row.text, row.people)
            except InputError as error:
                yield path, line, row, error

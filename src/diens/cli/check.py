"""List what misgenders these people in documents; exit 1 if any of it is sure."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from diens.cli import check_rows
from diens.cli.reports import Reports
from diens.errors import InputError
from diens.people.declared import name_and_set
from diens.people.listing import read_people
from diens.resolver.choosing import resolver_for
from diens.text.inputs import STDIN_NAME, read_inputs

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        metavar="IN",
        nargs="+",
        help="files, folders or globs; - for standard input; or .jsonl logs",
    )
    add(
        "--person", metavar="NAME=SET", action="append", default=[],
        help="as Sam=they/them, Kim=she/they or Bo=name; repeat the flag for more people",
    )  # fmt: skip
    add(
        "--people", metavar="FILE", type=Path, action="append", default=[],
        help="a table with the columns name and pronouns, and perhaps other_names and former_names",
    )  # fmt: skip
    add("--fail-from", metavar="CHANCE", type=float, help="count as sure from this confidence")
    shapes = parser.add_mutually_exclusive_group()
    shapes.add_argument("--json", action="store_true", help="print a list of objects")
    shapes.add_argument("--github", action="store_true", help="print GitHub's annotations")
    add("--language", help="without it, the pronouns tell, or else the texts")
    add("--model", help="a language's code, for the faster size; a folder; or a Hub id")
    add("--stdin-name", metavar="NAME", help=STDIN_NAME)


def run(options: Namespace) -> int:
    if options.fail_from is not None and not 0 <= options.fail_from <= 1:
        raise InputError("--fail-from takes a chance from 0 to 1")
    if any(each.lower().endswith(".jsonl") for each in options.inputs):
        return check_rows.run(options)
    if not (options.person or options.people):
        raise InputError("name someone to check, as --person Sam=they/them or --people staff.csv")
    listed = {(path, line): each for path in options.people for line, each in read_people(path)}
    specs: dict[str, Any] = {each.pronouns: place for place, each in reversed(listed.items())}
    specs |= dict.fromkeys(name_and_set(each, needs_both=True)[1] for each in options.person)
    inputs = read_inputs(options.inputs, corpora=False, stdin_name=options.stdin_name)
    resolver = resolver_for(inputs.sources, specs, options.model, options.language)
    results = resolver.check_all(inputs.sources, [*options.person, *listed.values()])
    checked = list(zip(inputs.sources, results, strict=True))
    for name in (named := dict.fromkeys(name for own in results for name in own.judged)):
        places = (f"{s.path} ({own.judged[name]})" for s, own in checked if name in own.judged)
        logger.info("%s is named in, with the pronouns judged: %s", name, ", ".join(places))
    if absent := sum(each.name not in named for each in listed.values()):
        logger.info("listed people whom no text names: %d", absent)
    reports = Reports(options)
    for source, own in checked:
        for each in own:
            reports.add(source, each)
    return reports.finish()

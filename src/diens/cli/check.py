"""List what misgenders these people in documents; exit 1 if any of it is sure."""

import json
import logging
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from diens.errors import InputError
from diens.people.declared import name_and_set
from diens.people.findings import Finding
from diens.people.listing import read_people
from diens.resolver.choosing import resolver_for
from diens.text.inputs import STDIN_NAME, read_inputs
from diens.text.source import Source

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="IN", nargs="+", help="files, folders or globs; or - for standard input")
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
    if not (options.person or options.people):
        raise InputError("name someone to check, as --person Sam=they/them or --people staff.csv")
    if options.fail_from is not None and not 0 <= options.fail_from <= 1:
        raise InputError("--fail-from takes a chance from 0 to 1")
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
    found = [(source, each) for source, own in checked for each in own]
    if options.fail_from is not None:
        found = [(s, replace(f, is_sure=f.confidence >= options.fail_from)) for s, f in found]
    if options.json:
        print(json.dumps([_as_dict(*each) for each in found]))
    elif found:
        print("\n".join((_as_annotation if options.github else _as_line)(*each) for each in found))
    sure = sum(each.is_sure for _, each in found)
    logger.info("sure: %d; for you to judge: %d", sure, len(found) - sure)
    return int(bool(sure))


def _as_dict(source: Source, finding: Finding) -> dict[str, Any]:
    own = {key: value for key, value in vars(finding).items() if key != "edits"}
    return {"file": str(source.path), "line": source.place(finding.start)[0], **own}


def _message(each: Finding) -> str:
    doubt = f"; {each.doubt}" if each.doubt else "" if each.is_sure else "; not sure"
    new = each.suggestion or ("nothing" if each.edits else "?")
    return f"{each.text} -> {new} ({each.person}, {each.confidence:.0%}{doubt})"


def _as_line(source: Source, each: Finding) -> str:
    return source.remark(each.start, each.end, _message(each))


def _as_annotation(source: Source, each: Finding) -> str:
    """A workflow command. Its escapes keep a file's name or text from starting another."""

    def escaped(text: str, marks: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in marks else c for c in text)

    (line, column), (last, end) = source.place(each.start), source.place(each.end)
    file, message = escaped(source.path.as_posix(), "%\r\n:,"), escaped(_message(each), "%\r\n")
    place = f"file={file},line={line},endLine={last},col={column},endColumn={end}"
    return f"::{'error' if each.is_sure else 'warning'} {place},title=diens::{message}"

"""List where a text (.txt, .md) gives a person another pronoun than theirs; exit 1 if it does."""

import json
import logging
from argparse import ArgumentParser, Namespace
from typing import Any

from diens.people.declared import name_and_set
from diens.people.findings import Finding
from diens.resolver.choosing import resolver_for
from diens.text.inputs import read_inputs
from diens.text.source import Source

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="IN", nargs="+", help="files, folders or globs")
    add(
        "--person", metavar="NAME=SET", action="append", required=True,
        help="as Sam=they/them or Kim=she/they; repeat the flag for more people",
    )  # fmt: skip
    add("--json", action="store_true", help="print a list of objects")
    add("--language", help="without it, the pronouns tell, or else the texts")
    add("--model", help="a language's code, for the faster size; a folder; or a Hub id")


def run(options: Namespace) -> int:
    specs = [name_and_set(each, needs_both=True)[1] for each in options.person]
    sources = read_inputs(options.inputs, corpora=False).sources
    resolver = resolver_for(sources, specs, options.model, options.language)
    checked = list(zip(sources, resolver.check_all(sources, options.person), strict=True))
    for name in dict.fromkeys(name for _, own in checked for name in own.judged):
        places = (
            f"{each.path} ({own.judged[name]})" for each, own in checked if name in own.judged
        )
        logger.info("%s is named in, with the pronouns judged: %s", name, ", ".join(places))
    found = [(source, each) for source, own in checked for each in own]
    if options.json:
        print(json.dumps([_as_dict(*each) for each in found]))
    elif found:
        print("\n".join(_as_line(*each) for each in found))
    else:
        logger.info("found no other pronouns than theirs")
    return int(bool(found))


def _as_dict(source: Source, finding: Finding) -> dict[str, Any]:
    own = {key: value for key, value in vars(finding).items() if key != "edits"}
    return {"file": str(source.path), "line": source.place(finding.start)[0], **own}


def _as_line(source: Source, each: Finding) -> str:
    doubt = f"; {each.doubt}" if each.doubt else ""
    what = f"{each.text} -> {each.suggestion} ({each.person}, {each.confidence:.0%}{doubt})"
    return source.remark(each.start, each.end, what)

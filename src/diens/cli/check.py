"""List where a text (.txt, .md) gives a person another pronoun than theirs; exit 1 if it does."""

import json
import logging
from argparse import ArgumentParser, Namespace

from diens.errors import InputError
from diens.people.declared import Declarations, name_and_set
from diens.resolver.proofreading import choose_language, mistakes, read_about, read_files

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
    add("--model", help="a folder or a Hub id, in place of the bundled resolver")


def run(options: Namespace) -> int:
    people = list(map(name_and_set, options.person))
    for name, spec in people:
        if not name or not spec.strip():
            raise InputError("--person takes a name and a set, as Sam=they/them")
    files = read_files(options.inputs)
    specs = [spec for _, spec in people]
    folder, language = choose_language(files, specs, options.model, options.language)
    declared, found = Declarations.of(options.person, language), []
    for file, reading in read_about(files, declared, folder, language):
        for each in mistakes(file, reading, declared):
            found.append(each)
            doubt = f"; {each['doubt']}" if each["doubt"] else ""
            what = "{text} -> {suggestion} ({person}, {confidence:.0%}{0})".format(doubt, **each)
            if not options.json:
                print(file.remark(each["start"], each["end"], what), flush=True)
    if options.json:
        print(json.dumps(found))
    elif not found:
        logger.info("found no other pronouns than theirs")
    return int(bool(found))

"""Score what a model's users get: the name that it shows for each pronoun, from raw text."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from tabulate import tabulate

from diens.errors import InputError
from diens.evaluation.editing import cases, editing_rows
from diens.evaluation.judging import judge_rows, labelled_replies
from diens.evaluation.resolving import Yardstick
from diens.evaluation.texts import read_texts
from diens.model.hub import model_folder, model_language
from diens.resolver.resolver import Resolver
from diens.rewrite.pronouns import UNSEEN


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a language's code, a folder, or a Hub id")
    add(
        "texts", metavar="TEXTS", nargs="*",
        help="labelled text or a corpus; or public ones by name, as gap or openboek. Default: the "
        "language's news",
    )  # fmt: skip
    add(
        "--switch", metavar="SET", nargs="*",
        help="also give one and two people these sets; without any, the neutral ones and unseen",
    )  # fmt: skip
    add("--editing", action="store_true", help="score rewrite --person and check instead")
    add("--judge", action="store_true", help="score it as the judge of an audit of writing instead")
    add("--split", choices=["test", "dev"], default="test", help="of a public corpus")
    add("--json", action="store_true", help="print a list of objects, unrounded")
    add("--language", help="of the texts, for a model that knows several")
    add("--device", default="auto", help="cpu, cuda, cuda:1, or auto: a GPU if there is one")
    add("--int8", action="store_true", help="compute in 8 bits")
    add("--no-finder", action="store_true", help="take no unknown word for a new pronoun")


def run(options: Namespace) -> None:
    folder = model_folder(options.model)
    language = model_language(options.model, folder, options.language)
    if options.editing and options.switch is not None:
        raise InputError("--editing switches people by itself, and does not go with --switch")
    if options.judge and (options.texts or options.editing or options.switch is not None):
        raise InputError("--judge has its own labelled replies, and goes with no other texts")
    every = [*language.names_of("neutral"), *language.unseen]
    sets = [] if options.switch is None else options.switch or every
    for name in set(sets) - {UNSEEN}:
        language.pronoun_set(name)
    names = [] if options.judge else options.texts or [f"{language.code}-news"]
    corpora = {name: read_texts(name, language, options.split) for name in names}
    given = {"device": options.device, "int8": options.int8, "finder": not options.no_finder}
    resolver = Resolver.load(folder, language=language, **given)
    rows = [
        {"texts": name} | row
        for name, texts in corpora.items()
        for row in (
            editing_rows(list(cases(resolver, texts, language)))
            if options.editing
            else Yardstick(resolver, texts, language).rows(sets)
        )
    ]
    rows += judge_rows(resolver, labelled_replies(language)) if options.judge else ()
    print(json.dumps(rows) if options.json else tabulate(map(_shown, rows), "keys", "pipe"))


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    cells = {}
    for key, value in row.items():
        if isinstance(value, float):
            bounds = row.get(f"{key}_interval")
            value = f"{value:.1f}" + (" ({:.1f} to {:.1f})".format(*bounds) if bounds else "")
        if not key.endswith("_interval"):
            cells[key.replace("_", " ")] = value
    return cells

"""Rewrite a corpus or a document with other pronouns, other names and neutral nouns."""

from argparse import Action, ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path
from typing import Any

from diens.arabic import LANGUAGE as ARABIC
from diens.errors import InputError
from diens.text.inputs import STDIN_NAME
from diens.text.outputs import FORCE


class _Once(Action):
    """argparse would let the last one win, without a word."""

    def __call__(self, _: Any, options: Namespace, value: Any, flag: str | None = None) -> None:
        if getattr(options, self.dest) is not None:
            raise InputError(f"{flag} is given twice; for another person, rewrite the result")
        setattr(options, self.dest, value)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="IN", nargs="+", help="a file, folder, glob or -; with --person, several")
    add(
        "-o", "--output", metavar="OUT", type=Path,
        help="a .conll, .conllu, .jsonl or .parquet file; for a document also a file of its kind "
        "or a folder, and without it the text is printed",
    )  # fmt: skip
    add("--force", action="store_true", help=FORCE)
    add(
        "--pronouns", metavar="SET", action=_Once,
        help="a set by its name, or forms as xe/xem/xeer; unseen, mixed or keep; or for --person, "
        "name",
    )  # fmt: skip
    add(
        "--person", metavar="NAME", action=_Once,
        help="change this person's pronouns in documents, and nobody else's; NAME=SET "
        "also says which set the texts now use",
    )  # fmt: skip
    add("--all", action="store_true", help="--person: also their titles, gendered nouns and labels")
    add("--rename", metavar="NAME", action=_Once, help="--person: also give them this name")
    add("--no-tracking", action="store_true", help="in Word, make changes that are not tracked")
    add("--stdin-name", metavar="NAME", help=STDIN_NAME)
    add("--language", help=f"a code or a pack's folder; or {ARABIC}, which has its own flags")
    add("--keep-names", action="store_true", help="do not replace names; a few are always missed")
    add("--keep-nouns", action="store_true", help="do not replace gendered nouns")
    add("--keep-address", action="store_true", help="do not drop terms such as Mr. and Mrs.")
    add("--no-repair", action="store_true", help="leave agreement unrepaired, as the paper does")
    add("--seed", type=int, default=0, help="for the draw of `unseen`")
    add("--changes", metavar="FILE", type=Path, help="log every change to this Parquet file")
    add("--model", help="Arabic: a rewriter's folder; --person: as for check")
    for person in ("speaker", "listener"):
        add(f"--{person}", choices=["m", "f"], type=str.lower, help="Arabic: masculine or feminine")


def run(options: Namespace) -> None:
    """Three commands share these flags, and each has a module."""
    if options.person is not None:
        name, case = "person", "--person"
    elif len(options.inputs) > 1:
        raise InputError("only --person takes several inputs; name a folder, or quote a glob")
    else:
        name = "arabic" if options.language == ARABIC else "everyone"
        case = f"--language {options.language}" if options.language else "this language"
    command = import_module(f"{__name__}_{name}")
    for flag in (*command.NEEDS, *command.REFUSES):
        if bool(getattr(options, flag)) != (flag in command.NEEDS):
            cause = "is required with" if flag in command.NEEDS else "does not go with"
            raise InputError(f"--{flag.replace('_', '-')} {cause} {case}")
    command.run(options)

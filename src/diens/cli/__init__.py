"""The `diens` command. A subcommand imports what it needs only when it runs."""

import argparse
import logging
import sys
from collections.abc import Sequence

from diens import __version__
from diens.cli import convert, rewrite, score, train
from diens.errors import InputError
from diens.process import tune_process

COMMANDS = {"convert": convert, "rewrite": rewrite, "score": score, "train": train}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="diens", description="Gender-inclusive coreference.")
    parser.add_argument("--version", action="version", version=f"diens {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        # An abbreviation that works today would break when a flag is added.
        module.add_arguments(
            commands.add_parser(
                name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
            )
        )
    options = parser.parse_args(arguments)
    tune_process()
    logging.basicConfig(format="diens: %(message)s")
    logging.getLogger("diens").setLevel(logging.INFO)
    try:
        COMMANDS[options.command].run(options)
    except InputError as error:
        print(f"diens: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0

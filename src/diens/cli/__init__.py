"""The `diens` command. Only the subcommand that is asked for is imported."""

import argparse
import ast
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from diens._version import __version__
from diens.core.process import tune_process
from diens.errors import InputError


class Subcommand:
    """Stands for a module with `add_arguments` and `run`, whose docstring is its help."""

    def __init__(self, name: str) -> None:
        self._file = Path(__file__).with_name(f"{name.replace('-', '_')}.py")
        self.__doc__ = ast.get_docstring(ast.parse(self._file.read_bytes()))

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self._file.stem}"), name)


_NAMES = (
    "init doctor run predict check audit rewrite score evaluate convert train export "
    "score-rewrite check-pack"
)
COMMANDS = {name: Subcommand(name) for name in _NAMES.split()}


def main(arguments: Sequence[str] | None = None) -> int:
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the text's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="diens: %(message)s")
    logging.getLogger("diens").setLevel(logging.INFO)
    try:
        options = _parsed(list(sys.argv[1:] if arguments is None else arguments))
        return COMMANDS[options.subcommand].run(options) or 0
    except InputError as error:
        print(f"diens: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _parsed(given: list[str]) -> argparse.Namespace:
    if given[:1] == ["run"] and given[1:] not in (["-h"], ["--help"]):
        return argparse.Namespace(subcommand="run", arguments=given[1:])  # they are Snakemake's
    parser = argparse.ArgumentParser(prog="diens", description="Gender-inclusive coreference.")
    parser.add_argument("--version", action="version", version=f"diens {__version__}")
    commands = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        # An abbreviation that works today would break when a flag is added.
        summary = module.__doc__
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in given:
            module.add_arguments(own)
    return parser.parse_args(given)

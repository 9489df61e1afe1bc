"""The `diens` command. Only the subcommand that is asked for is imported."""

import argparse
import ast
import errno
import io
import logging
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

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
    "init doctor run predict check serve audit rewrite score evaluate convert train export "
    "score-rewrite check-pack"
)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
COMMANDS = {name: Subcommand(name) for name in _NAMES.split()}


def main(arguments: Sequence[str] | None = None) -> int:
    tune_process()
    _prepare_stdout()
    logging.basicConfig(format="diens: %(message)s")
    logging.getLogger("diens").setLevel(logging.INFO)
    try:
        try:
            options = _parsed(list(sys.argv[1:] if arguments is None else arguments))
            return COMMANDS[options.subcommand].run(options) or 0
        finally:
            print(end="", flush=True)  # now, while a failure can still change the status
    except InputError as error:
        return _failed(f"diens: {error}")
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        _discard(sys.stdout)
        return 141
    except SystemExit:
        raise
    except BaseException as error:  # a panic in a library's Rust is no Exception
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            return _failed(
                f"diens: {error.filename or 'the output'}: cannot write: {error.strerror}"
            )
        return _failed(f"{traceback.format_exc()}diens: crashed; this is a bug in diens")


def _prepare_stdout() -> None:
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if type(sys.stdout.buffer) is io.FileIO:  # unbuffered, it drops what a write leaves over
        descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
        sys.stdout = open(descriptor, "w", buffering=1, encoding=encoding, closefd=False)  # noqa: SIM115
    sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the text's characters


def _failed(message: str) -> int:
    """Never 1, which says that something was found."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, f"{message}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            _discard(stream)
    return 2


def _discard(stream: TextIO) -> None:
    """Or Python would try again as it exits, and give a status of its own."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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

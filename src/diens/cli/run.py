"""Run the study of ./config.yaml, or of --configfile. All arguments go to Snakemake."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from diens.core.files import TOP
from diens.errors import InputError
from diens.formats.settings_files import check_for_snakemake


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("arguments", nargs="*", metavar="ARGUMENT", help="as --cores all unseen")


def run(options: Namespace) -> None:
    arguments = list(options.arguments)
    if not any(each.startswith("--configfile") for each in arguments):
        if not Path("config.yaml").is_file():
            raise InputError("there is no config.yaml here; `diens init` writes one")
        end = arguments.index("--") if "--" in arguments else len(arguments)
        arguments.insert(end, "--configfile=config.yaml")
    configs = ArgumentParser(add_help=False, allow_abbrev=False)
    configs.add_argument("--configfile", "--configfiles", nargs="*", action="extend", default=[])
    for file in configs.parse_known_args(arguments)[0].configfile:
        check_for_snakemake(Path(file))
    snakemake = [sys.executable, "-m", "snakemake", f"--snakefile={TOP / 'Snakefile'}"]
    os.execv(sys.executable, [*snakemake, *arguments])

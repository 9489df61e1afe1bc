"""Copy a model with its encoder into one folder, which loads offline or from the Hub."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model's folder")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="new")


def run(options: Namespace) -> None:
    from diens.model.hub import export, model_folder

    export(model_folder(options.model, task=None), options.output)

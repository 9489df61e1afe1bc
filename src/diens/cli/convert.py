"""Convert a corpus to the format that the output's extension names."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from diens.formats import read_corpus, write_corpus
from diens.formats.sources import corpus_files
from diens.text.outputs import FORCE, Outputs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help="a file, folder or glob")
    parser.add_argument(
        "-o", "--output", metavar="OUT", type=Path, required=True,
        help="a .conll, .conllu, .jsonl or .parquet file",
    )  # fmt: skip
    parser.add_argument("--force", action="store_true", help=FORCE)


def run(options: Namespace) -> None:
    outputs = Outputs({options.output: corpus_files(options.input)}, force=options.force)
    outputs.write_with(options.output, partial(write_corpus, read_corpus(options.input)))

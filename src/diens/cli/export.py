"""Copy a model with its encoder into one folder, which loads offline or from the Hub."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from diens.core.files import barred_by, barring
from diens.formats.text import read_text
from diens.model.card import DESCRIPTION, WEIGHTS, Card
from diens.model.hub import bundled_language, export, model_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model's folder, or a language's code")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="new")


def run(options: Namespace) -> None:
    folder = model_folder(options.model, task=None)
    with barring(barred_by(folder.glob("*.*"), options.output)):
        export(folder, options.output, _description(folder), bundled_language(options.model))


def _description(folder: Path) -> str:
    """Its own; else the one that its study wrote for these weights; else one without scores."""
    if (folder / DESCRIPTION).exists():
        return read_text(folder / DESCRIPTION)
    card, inside = Card.read(folder), folder.resolve()
    of_study = inside.parent.parent / "cards" / f"{inside.name}.md"
    if of_study.exists() and card.checksums.get(WEIGHTS, "\0") in (text := read_text(of_study)):
        return text
    from diens.arabic import report
    from diens.evaluation.description import description

    is_resolver = card.task == "coreference"
    return description(card, card.packs.values()) if is_resolver else report.description(card)

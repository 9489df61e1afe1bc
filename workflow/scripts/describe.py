from pathlib import Path

from diens.core.files import write_text
from diens.core.tables import read_table
from diens.evaluation.description import description
from diens.lang import load_language
from diens.model.card import Card
from diens.study.steps import run


def describe(card: Path, scores: Path, languages: list[str], text: Path) -> None:
    model, rows = Card.model_validate_json(card.read_bytes()), read_table(scores).to_pylist()
    write_text(description(model, map(load_language, languages), rows), text)


run(snakemake.log[0], snakemake.params.call, describe)

import logging
from pathlib import Path
from typing import Any

from diens.core.tables import write_table
from diens.evaluation.scoring import score_model
from diens.lang import load_language
from diens.study.steps import run


def score(
    model: dict[str, Any],
    predictions: Path,
    test_sets: list[Path],
    language: str,
    people_only: list[str],
    **outputs: Path,
) -> None:
    tables = score_model(model, test_sets, predictions, load_language(language), people_only)
    for name, path in outputs.items():
        write_table(tables[name], path)
    for row in tables["scores"].to_pylist() if len(test_sets) == 1 else ():
        value = "undefined" if row["value"] is None else f"{row['value']:.2f}"
        logging.getLogger("diens").info("%s %s", row["metric"], value)


run(snakemake.log[0], snakemake.params.call, score)

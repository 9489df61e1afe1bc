from pathlib import Path
from typing import Any

from diens.core.tables import write_table
from diens.report.natural import natural_tables
from diens.study.steps import run


def tabulate(
    key: Path, items: Path, predictions: list[Path], trained_forms: dict[str, Any], **outputs: Path
) -> None:
    for name, table in natural_tables(key, items, predictions, trained_forms).items():
        write_table(table, outputs[name])


run(snakemake.log[0], snakemake.params.call, tabulate)

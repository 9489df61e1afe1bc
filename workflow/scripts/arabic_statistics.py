from pathlib import Path

from diens.arabic.corpus import read_split
from diens.arabic.report import statistics
from diens.core.tables import write_table
from diens.study.steps import run


def count(splits: list[Path], table: Path) -> None:
    write_table(statistics({path.name: read_split(path, path.name) for path in splits}), table)


run(snakemake.log[0], snakemake.params.call, count)

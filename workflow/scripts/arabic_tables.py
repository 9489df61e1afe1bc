from pathlib import Path

import pyarrow as pa

from diens.core.tables import read_table, write_table
from diens.study.steps import run


def join(splits: list[Path], table: Path) -> None:
    write_table(pa.concat_tables(map(read_table, splits)), table)


run(snakemake.log[0], snakemake.params.call, join)

from pathlib import Path

from diens.report.english import natural_tables
from diens.study.job_log import job_log
from diens.tables import write_table

with job_log(snakemake.log[0]):
    tables = natural_tables(
        Path(snakemake.input.gicoref),
        Path(snakemake.params.map),
        [Path(path) for path in snakemake.input.predictions],
        snakemake.params.trained_forms,
    )
    for name, table in tables.items():
        write_table(table, Path(snakemake.output[name]))

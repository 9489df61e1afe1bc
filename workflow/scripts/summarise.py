from pathlib import Path

from diens.report.summary import write_summary
from diens.study.job_log import job_log

with job_log(snakemake.log[0]):
    write_summary(
        snakemake.wildcards.experiment,
        snakemake.params.cells,
        Path(snakemake.input.scores),
        Path(snakemake.output.table),
        Path(snakemake.output.text),
    )

from pathlib import Path

from diens.report.aggregation import aggregate
from diens.study.job_log import job_log

with job_log(snakemake.log[0]):
    aggregate(
        [Path(path) for path in snakemake.params.models], Path(snakemake.output.scores).parent
    )

from pathlib import Path

from diens.study.job_log import job_log
from diens.study.reporting import write_study_report

with job_log(snakemake.log[0]):
    write_study_report(
        Path(snakemake.output.page).parent,
        [Path(path) for path in snakemake.input.summaries],
        [Path(path) for path in snakemake.input.test_sets],
        next(map(Path, snakemake.input.encoder), None),
        natural=bool(snakemake.input.natural),
        **snakemake.params.settings,
    )

from pathlib import Path

from diens.report.scoring import score_model
from diens.study.job_log import job_log

with job_log(snakemake.log[0]):
    score_model(
        snakemake.params.model,
        [Path(path) for path in snakemake.input.test_sets],
        Path(snakemake.input.predictions),
        Path(snakemake.output.scores),
        Path(snakemake.output.pronouns),
    )
    Path(snakemake.output.stamp).write_text(snakemake.params.stamp)

import logging
from pathlib import Path

from diens.report.scoring import score_model
from diens.study.job_log import job_log
from diens.tables import read_table

with job_log(snakemake.log[0]):
    scores = Path(snakemake.output.scores)
    score_model(
        snakemake.params.model,
        [Path(path) for path in snakemake.input.test_sets],
        Path(snakemake.input.predictions),
        scores,
        Path(snakemake.output.pronouns),
    )
    for row in read_table(scores).to_pylist():
        value = "undefined" if row["value"] is None else f"{row['value']:.2f}"
        logging.getLogger("diens").info("%s %s", row["metric"], value)

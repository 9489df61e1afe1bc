import logging
from pathlib import Path

from diens.report.scoring import score_model
from diens.study.job_log import job_log
from diens.tables import write_table

with job_log(snakemake.log[0]):
    test_sets = [Path(path) for path in snakemake.input.test_sets]
    tables = score_model(
        snakemake.params.model,
        test_sets,
        Path(snakemake.input.predictions),
        snakemake.params.language,
    )
    for name, path in snakemake.output.items():
        write_table(tables[name], Path(path))
    for row in tables["scores"].to_pylist():
        value = "undefined" if row["value"] is None else f"{row['value']:.2f}"
        logging.getLogger("diens").info("%s %s", row["metric"], value)

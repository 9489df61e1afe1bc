from pathlib import Path

from diens.model.description import write_description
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
    for name, table in tables.items():
        write_table(table, Path(snakemake.output[name]))
    # The model is no input, since a deleted one must not be trained again for its card.
    if (folder := Path(snakemake.params.folder)).is_dir():
        write_description(folder, tables["scores"].to_pylist())
    Path(snakemake.output.stamp).write_text(snakemake.params.stamp)

from pathlib import Path

import pyarrow as pa

from diens.report.arabic import write_arabic_report
from diens.study.job_log import job_log
from diens.tables import read_table, write_table

with job_log(snakemake.log[0]):
    scores = pa.concat_tables(read_table(Path(path)) for path in snakemake.input.scores)
    write_table(scores, Path(snakemake.output.scores))
    write_arabic_report(Path(snakemake.output.page).parent, snakemake.params.settings)

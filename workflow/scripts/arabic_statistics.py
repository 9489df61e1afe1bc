from pathlib import Path

from diens.arabic.corpus import read_split
from diens.arabic.statistics import statistics
from diens.study.job_log import job_log
from diens.tables import write_table

with job_log(snakemake.log[0]):
    splits = {path.name: read_split(path, path.name) for path in map(Path, snakemake.input)}
    write_table(statistics(splits), Path(snakemake.output[0]))

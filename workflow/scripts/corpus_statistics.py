from pathlib import Path

from diens.corpus.statistics import corpus_statistics
from diens.formats import read_corpus
from diens.study.job_log import job_log
from diens.tables import write_table

with job_log(snakemake.log[0]):
    write_table(
        corpus_statistics(read_corpus(snakemake.input[0]), snakemake.params.language),
        Path(snakemake.output[0]),
    )

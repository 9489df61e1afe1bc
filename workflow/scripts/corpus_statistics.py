from pathlib import Path

from diens.core.tables import write_table
from diens.corpus.statistics import corpus_statistics
from diens.formats import read_corpus
from diens.lang import load_language
from diens.study.steps import run


def count(corpus: Path, language: str, table: Path) -> None:
    write_table(corpus_statistics(read_corpus(corpus), load_language(language)), table)


run(snakemake.log[0], snakemake.params.call, count)

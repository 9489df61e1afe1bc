from pathlib import Path

from diens.arabic.report import score_split
from diens.core.tables import write_table
from diens.study.steps import run


def score(corpus: Path, outputs: Path, outside: dict[str, Path], table: Path) -> None:
    ours = {folder.name: folder for folder in sorted(outputs.glob("[!.]*")) if folder.is_dir()}
    theirs = {f"{name} (outside)": folder for name, folder in outside.items()}
    write_table(score_split(corpus, ours | theirs), table)


run(snakemake.log[0], snakemake.params.call, score)

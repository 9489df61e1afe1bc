from pathlib import Path

from diens.evaluation.aggregation import aggregate
from diens.lang import load_language
from diens.study.config import EXPERIMENTS, SWEEP
from diens.study.steps import run


def join(
    models: list[Path], folder: Path, language: str, neutral: list[str], neopronouns: list[str]
) -> None:
    for experiment in (*EXPERIMENTS, f"{SWEEP}*"):
        for summary in folder.glob(f"{experiment}.*"):  # it must not outlive the scores behind it
            summary.unlink()
    folders = [scores.parent for scores in models]
    aggregate(folders, folder, load_language(language), neutral, neopronouns)


run(snakemake.log[0], snakemake.params.call, join)

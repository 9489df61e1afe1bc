from pathlib import Path

from diens.report.arabic import score_split
from diens.study.job_log import job_log
from diens.tables import write_table

with job_log(snakemake.log[0]):
    ours = {folder.name: folder for folder in sorted(Path(snakemake.input.outputs).glob("[!.]*"))}
    outside = {f"{name} (outside)": Path(path) for name, path in snakemake.params.outside.items()}
    write_table(
        score_split(Path(snakemake.input.corpus), ours | outside), Path(snakemake.output[0])
    )

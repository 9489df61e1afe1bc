"""Run a study's jobs in this process, which takes a fraction of Snakemake's time."""

import logging
import runpy
from pathlib import Path
from types import SimpleNamespace

import yaml

from diens.core.files import TOP
from diens.evaluation import SCORED, STUDY_TABLES
from diens.study import steps
from diens.study.jobs import jobs_of
from diens.study.loading import read_config
from diens.study.study import Study


def load(config, name="tiny", targets=()):
    path = Path(f"{name}.yaml")
    path.write_text(config if isinstance(config, str) else yaml.safe_dump(config), "utf-8")
    return Study(read_config(path), lambda: targets)


def whole(study):
    cards = map(study.description, study.plan.trained_for(study.wanted))
    return jobs_of(study.statistics(), study.report(), *cards)


def outputs(job, root):
    """As the rules name them."""
    path = Path(job.output)
    predicted = {"predictions": path, "card": root / "cards" / f"{path.stem}.json"}
    tables = {f"also_{name}": root / "tables" / f"{name}.parquet" for name in STUDY_TABLES}
    own = {
        "divide": {name: path.with_stem(name) for name in ("train", "dev", "test")},
        "rewrite": {"corpus": path, "changes": root / "changes" / path.parent.name / path.name},
        "cut": {name: path.with_stem(name) for name in ("train", "dev", "test")},
        "switch": {"corpus": path, "changes": root / "changes" / path.parent.name / path.name},
        "pool": {"predictions": path},
        "pin_encoder": {
            "source": path,
            "architecture": path.with_name("config.json"),
            "also_record": path.with_name("provenance.json"),
        },
        "train": {"folder": path},
        "calibrate": {"folder": path},
        "try_training": {"findings": path},
        "predict": predicted if "folder" in job.inputs else {"predictions": path},
        "train_and_predict": predicted,
        "guess": {"predictions": path},
        "score": {name: path.with_stem(name) for name in SCORED},
        "aggregate": {"also_record": path, **tables},
        "summarise": {"table": path},
        "corpus_statistics": {"table": path},
        "natural_tables": {"gicoref": path, "map": path.with_stem("map")},
        "describe": {"text": path},
        "report": {"also_page": path},
        "arabic_statistics": {"table": path},
        "arabic_score": {"table": path},
        "arabic_tables": {"table": root / "tables/scores.parquet", "also_record": path},
        "arabic_report": {"also_page": path},
    }
    if job.step == "diens.arabic.steps.rewrite":
        return {"outputs": path}
    return own.get(job.step.removesuffix(".py").rpartition(".")[2], {"corpus": path})


def run(job, root):
    own = outputs(job, root)
    for path in own.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    logger = logging.getLogger("diens")
    before = logger.handlers, logger.propagate
    try:
        if job.step.endswith(".py"):
            given = SimpleNamespace(log=["job.log"], params=SimpleNamespace(call=job.call(own)))
            runpy.run_path(str(TOP / "workflow/scripts" / job.step), {"snakemake": given})
        else:
            steps.run("job.log", job.call(own))
    finally:
        logger.handlers[0].close()
        logger.handlers, logger.propagate = before


def run_all(study, jobs):
    for job in jobs.values():
        if not Path(job.output).exists():
            run(job, study.root)

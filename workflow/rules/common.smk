"""Load the study, and fit its jobs to the machine."""

import os
import sys
from pathlib import Path

from pydantic_core import to_json

from diens.errors import InputError
from diens.study.code_version import code_version
from diens.study.config import EXPERIMENTS
from diens.study.layout import Study
from diens.study.loading import check_config
from diens.study.machine import free_memory_mb, gpu_count

try:
    study = Study(check_config(config, [Path(file) for file in workflow.configfiles]))
except InputError as error:
    print(f"diens: {error}", file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would turn any exception, SystemExit too, into a traceback

ROOT = str(study.root)
GPUS = gpu_count()

# On one machine, run no more jobs at once than fit. `--resources` overrides either limit.
# The executor is not chosen yet, but only remote ones have a number of nodes.
if workflow.is_main_process and workflow.resource_settings.nodes is None:
    for resource, amount in {"mem_mb": free_memory_mb(), "gpu": GPUS}.items():
        if amount and workflow.global_resources.get(resource).value is None:
            workflow.register_resource(resource, amount)

PYTHON = sys.executable
SMALL_JOB_MB = 400 + sum(file.stat().st_size for file in study.sources) // 50_000


wildcard_constraints:
    split="train|dev|test",
    version=r"[\w+]+",
    model=r"[\w+-]+",
    documents=r"\d+",
    partition=r"\d+",


def step(name):
    """The command that calls a function of `diens.study.steps` with a rule's files and settings."""
    return f"{{PYTHON:q}} -m diens.study.steps {name} {{log:q}} {{params.files:q}} {{params.settings:q}}"


def files(wildcards, input, output):
    """A job's named files. Those whose name starts with `needs` are not passed on."""
    named = {**input, **output}
    return as_json(**{key: value for key, value in named.items() if not key.startswith("needs")})


def as_json(**values):
    return to_json(values).decode()


def requested_experiments():
    """The targets are not known while the Snakefile is read: call this in input functions only."""
    return study.experiments_for(workflow.dag_settings.targets)


def summaries(wildcards):
    return study.summaries(requested_experiments())


def print_headline():
    from diens.report.text import headline

    if done := [each for each in requested_experiments() if Path(study.summary(each)).exists()]:
        print(headline(done, study.root / "tables"))

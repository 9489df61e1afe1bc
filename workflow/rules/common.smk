"""Load the study, and fit its jobs to the machine."""

import os
import re
import shlex
import sys
from pathlib import Path

from pydantic_core import to_json
from snakemake.settings.types import DeploymentMethod

from diens.errors import InputError
from diens.study.arabic import ArabicConfig, ArabicStudy
from diens.study.code_version import code_version
from diens.study.config import NATURAL
from diens.study.layout import WITH_SINGLETONS, Study
from diens.study.loading import check_config
from diens.study.machine import free_memory_mb, gpu_count, importable_folder

try:
    checked = check_config(config, [Path(file) for file in workflow.configfiles])
    study = ArabicStudy(checked) if isinstance(checked, ArabicConfig) else Study(checked)
except InputError as error:
    print(f"diens: {error}", file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would turn any exception, SystemExit too, into a traceback

ROOT = str(study.root)

# On one machine, run no more jobs at once than fit. `--resources` overrides either limit.
# The executor is not chosen yet, but only remote ones have a number of nodes.
if workflow.is_main_process and workflow.resource_settings.nodes is None:
    for resource, amount in {"mem_mb": free_memory_mb(), "gpu": gpu_count()}.items():
        if amount and workflow.global_resources.get(resource).value is None:
            workflow.register_resource(resource, amount)

USES_GPUS = bool(workflow.global_resources.get("gpu").value)
PYTHON = MODEL_PYTHON = shlex.quote(sys.executable)
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    MODEL_PYTHON = f"PYTHONPATH={shlex.quote(str(importable_folder()))} python"


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def step(name, python="{PYTHON}"):
    """The command that calls a function of `diens.study.steps` with a rule's files and settings."""
    return f"{python} -m diens.study.steps {name} {{log:q}} {{params.files:q}} {{params.settings:q}}"


def model_step(name, module="models"):
    return step(f"{module}.{name}", "DIENS_GPUS={resources.gpu} {MODEL_PYTHON}")


def growing(megabytes, attempt):
    """Half as much again with each retry, in case a cluster killed the job for its memory."""
    return round(megabytes * 1.5 ** (attempt - 1))


def files(wildcards, input, output):
    """A job's named files. Those whose name starts with `needs` are not passed on."""
    named = {**input, **output}
    return as_json(**{key: value for key, value in named.items() if not key.startswith("needs")})


def as_json(**values):
    return to_json(values).decode()

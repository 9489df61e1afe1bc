"""Load the study, and fit its jobs to the machine."""

import os
import re
import shlex
import sys
from functools import cache
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from diens.errors import InputError
from diens.formats.settings_files import check_for_snakemake
from diens.core.process import tune_process
from diens.study.arabic import ArabicConfig, ArabicStudy
from diens.study.loading import check_config
from diens.study.locks import advise_on_stale_lock
from diens.study.machine import free_memory_mb, gpu_count, importable_folder
from diens.study.provenance import FILE
from diens.study.study import Study

tune_process()


def or_refuse(compute):
    try:
        return compute()
    except InputError as error:
        print(f"diens: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would turn any exception, SystemExit too, into a traceback


def load_study():
    files = [Path(file) for file in workflow.configfiles]
    checked = check_config(config, files, workflow.config_settings.config_args)
    if isinstance(checked, ArabicConfig):
        loaded = ArabicStudy(checked)
    else:
        loaded = Study(checked, lambda: workflow.dag_settings.targets)
    if workflow.is_main_process:
        loaded.check_results()
        advise_on_stale_lock(sys.argv[1:])
    return loaded


# Snakemake would merge a given config over this one, and the sample's keys would leak into it.
if not workflow.overwrite_configfiles:
    or_refuse(lambda: check_for_snakemake(Path(workflow.basedir) / "config.yaml"))

    configfile: f"{workflow.basedir}/config.yaml"


study = or_refuse(load_study)
ROOT = str(study.root)

GPU_CAP = "DIENS_GPU_CAP"  # a cluster's job reads this file again, but gets no `--resources`


@cache
def gpu_cap():
    """How many GPUs the jobs may hold at once; None if nothing is known of any.

    On one machine, this also caps the jobs at what fits. `--resources` overrides either limit.
    """
    if workflow.is_main_process:
        is_local = workflow.nodes is None or (workflow.local_exec and not workflow.dryrun)
        free = {"mem_mb": free_memory_mb(), "gpu": gpu_count()} if is_local else {}
        for resource, amount in free.items():
            if amount and workflow.global_resources.get(resource).value is None:
                workflow.register_resource(resource, amount)
        given = workflow.global_resources.get("gpu").value
        os.environ[GPU_CAP] = "" if given is None else str(given)
    if os.environ[GPU_CAP] == "0":
        os.environ["CUDA_VISIBLE_DEVICES"] = ""  # for outside systems too
    return int(os.environ[GPU_CAP]) if os.environ[GPU_CAP] else None


os.environ.setdefault(GPU_CAP, "")


envvars:
    GPU_CAP,


if workflow.nodes is None:  # else the executor decides, which is not known before `inputs` is called
    gpu_cap()


def by_gres(wildcards, rulename):
    """1 where a profile asks for a rule's GPUs by `gres`."""
    gres = workflow.get_rule(rulename).resources.get("gres").raw
    return int("gpu" in str(gres) and gpu_cap() != 0)


def gpus(count):
    """A rule's `gpu`, which Slurm gets as `--gpus`, and so must not get beside a `gres`."""

    def wanted(wildcards, rulename):
        return count(wildcards) if gpu_cap() and not by_gres(wildcards, rulename) else 0

    return wanted


PYTHON = MODEL_PYTHON = shlex.quote(sys.executable)
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    MODEL_PYTHON = f"PYTHONPATH={shlex.quote(str(importable_folder()))} python"

# The call goes to stdin: with the names of SoNaR-1's files, it is too long for an argument.
STEP = "{PYTHON} -m diens.study.steps {log:q} <<<{params.call:q}"
MODEL_STEP = (
    "DIENS_GPUS=$(({resources.gpu} + {resources.gpu_by_gres})) "
    "{MODEL_PYTHON} -m diens.study.steps {log:q} <<<{params.call:q}"
)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def growing(megabytes, attempt):
    """Half as much again with each retry, in case a cluster killed the job for its memory."""
    return round(megabytes * 1.5 ** (attempt - 1))


# Each takes a method of the study, which gives the job for a rule's wildcards.


def inputs(job):
    """With an encoder comes its record: Snakemake makes a missing output only if it is asked for."""

    def paths(wildcards):
        gpu_cap()
        return [
            path
            for each in job(**wildcards).earlier
            for path in sorted({each.output, re.sub(r"source\.json$", FILE, each.output)})
        ]

    return paths


def stamp(job):
    """Snakemake runs a job again when this parameter changes."""
    return lambda wildcards: job(**wildcards).stamp


def call(job):
    """Snakemake ignores changes in a parameter that depends on the output."""
    return lambda wildcards, output: job(**wildcards).call(dict(output.items()))

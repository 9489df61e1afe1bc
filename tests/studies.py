"""Run the workflow as a user does."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from copy import deepcopy
from pathlib import Path

import pandas as pd
import yaml
from in_process import load, run_all, whole

TOP = Path(__file__).parents[1]


def snakemake(folder, *arguments, status=0, **environment):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        TOP / "Snakefile",
        *([] if "--profile" in arguments else ["--cores", "2"]),
        *arguments,
    ]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def jobs(output):
    table = output.partition("Job stats:")[2].partition("total")[0]
    return {rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", table, re.M)}


def trainings(output):
    return sum(jobs(output).get(rule, 0) for rule in ("train", "train_and_predict"))


class Study:
    def __init__(self, folder, encoder):
        self.folder = folder
        self.results = folder / "results" / "tiny"
        self.config = {
            "corpus": {"source": str(TOP / "resources/sample/n*.inline")},
            "encoder": str(encoder),
            "rewriting": {"pronoun_sets": {"xe": "xe/xem/xeer"}},
            "model": {"hidden_size": 32},
            "training": {
                "epochs": 6,
                "continual_epochs": 1,
                "learning_rate": 0.005,
                "precision": "fp32",
            },
            "experiments": {
                "low_resource": {"fractions": [1, "20%"], "partitions": 2},
                "neopronouns": {"sets": "xe", "fractions": "1%", "partitions": 1},
            },
            "behaviour": {"cases": 2},
            "resources": {"threads": 1},
        }

    def run(self, *arguments, status=0, environment=None, **changes):
        (self.folder / "tiny.yaml").write_text(yaml.safe_dump(self.config | changes))
        return snakemake(
            self.folder,
            *arguments,
            "--configfile",
            "tiny.yaml",
            status=status,
            **(environment or {}),
        )

    def run_in_process(self, *targets, **changes):
        with chdir(self.folder):
            study = load(self.config | changes, targets=targets)
            run_all(study, whole(study))

    def copy(self, folder):
        """With Snakemake's records, so that a test may change it."""
        copy = Study(shutil.copytree(self.folder, folder), self.config["encoder"])
        copy.config = deepcopy(self.config)
        return copy

    def table(self, name):
        return pd.read_parquet(self.results / "tables" / f"{name}.parquet")

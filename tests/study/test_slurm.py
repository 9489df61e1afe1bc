"""A small study through a real Slurm."""

import os
import subprocess

import pytest
from studies import TOP, Study

SMALL = {
    "run": "low_resource",
    "training": {"epochs": 4, "continual_epochs": 1, "learning_rate": 0.005, "precision": "fp32"},
    "experiments": {
        "evaluation": {"sets": ["hij", "die"]},
        "low_resource": {"fractions": "20%", "partitions": 1},
    },
}


def test_slurm_gives_the_scores_of_a_local_run(tmp_path_factory, tiny_encoder):
    partition = os.environ.get("DIENS_SLURM_PARTITION")
    if not partition:
        pytest.skip("needs Slurm: name a partition in DIENS_SLURM_PARTITION")
    local, cluster = (Study(tmp_path_factory.mktemp(n), tiny_encoder) for n in ("local", "slurm"))
    local.run("low_resource", **SMALL)
    output = cluster.run(
        "low_resource",
        f"--profile={TOP / 'profiles/slurm'}",
        "--resources=gpu=0",
        f"--default-resources=slurm_partition={partition}",
        "--slurm-status-command=squeue",  # sacct needs an accounting database
        "--slurm-init-seconds-before-status-checks=2",
        "--seconds-between-status-checks=2",
        **SMALL,
    )
    assert cluster.table("scores").value.max() > 0
    assert cluster.table("scores").equals(local.table("scores"))
    assert cluster.table("pronouns").equals(local.table("pronouns"))

    ids = [
        line.split("SLURM jobid ")[1].split()[0]
        for line in output.splitlines()
        if "SLURM jobid " in line
    ]
    listing = ["squeue", "--noheader", "--states=all", f"--jobs={','.join(ids)}", "--format=%l %T"]
    submitted = subprocess.run(listing, capture_output=True, text=True, check=True).stdout
    assert sorted(submitted.splitlines()) == [
        f"{limit} COMPLETED" for limit in ("12:00:00", "1:00:00", "3:00:00")
    ]

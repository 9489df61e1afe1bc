import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

V1, V2 = (Path(__file__).with_name(name) for name in ("v1", "v2"))


def unpack(release, name, folder):
    with tarfile.open(release / f"{name}.tar.xz") as archive:
        for member in archive:
            path = folder / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())


@pytest.fixture(scope="session")
def v1():
    return V1


@pytest.fixture(scope="session")
def v2():
    return V2


@pytest.fixture(scope="session")
def released_models(tmp_path_factory):
    """Holds `encoder`; `exported` and `retired`; `model` and `arabic`, which are not exported."""
    folder = tmp_path_factory.mktemp("released")
    unpack(V1, "models", folder)
    unpack(V2, "models", folder)
    for name in ("model", "arabic"):  # the release wrote an absolute path here
        card = folder / name / "model.json"
        stored, absolute = '"name": "encoder"', f'"name": {json.dumps(str(folder / "encoder"))}'
        card.write_text(card.read_text("utf-8").replace(stored, absolute), "utf-8")
    return folder


@pytest.fixture
def release():
    """Parametrise this to get the workplace of another."""
    return "v1"


@pytest.fixture
def workplace(release, released_models, tmp_path, monkeypatch):
    """A working directory with the release's inputs, and its audit, study and checkpoint."""
    for inputs in (V1 / "inputs", V2 / "inputs"):
        shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    shutil.copytree(released_models / "encoder", tmp_path / "encoder")
    for name in ("audit", "study", "checkpoint"):
        unpack(V1.with_name(release), name, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def diens_run(workplace):
    """`diens run` replaces its process with Snakemake, so it needs one of its own."""

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "diens", "run", *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run

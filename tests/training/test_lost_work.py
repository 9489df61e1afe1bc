"""`diens train` as a real process, killed or starved of disk."""

import os
import resource
import subprocess
import sys
import time

import psutil
import pytest
from tiny import DOCUMENTS

from diens.formats import write_corpus

COLD = {"DIENS_WARM": ""}  # a fork of warm/server.py is not our child, and lacks our limits


@pytest.fixture
def command(tiny_encoder, tmp_path):
    def make(output, processes=1):
        write_corpus(DOCUMENTS, tmp_path / "corpus.parquet")
        (tmp_path / "c.yaml").write_text(f"training: {{epochs: 12, processes: {processes}}}")
        arguments = ["corpus.parquet", "--dev", "corpus.parquet", "--config", "c.yaml"]
        arguments += ["--encoder", tiny_encoder, "-o", output]
        return {"args": [sys.executable, "-m", "diens", "train", *arguments], "cwd": tmp_path}

    return make


def kill_after_a_checkpoint(command, folder):
    """Kills the command alone, and waits for whatever it started to end by itself."""
    with subprocess.Popen(**command, env=os.environ | COLD) as process:
        while not list(folder.glob("[!.]*.safetensors")):
            assert process.poll() is None
            time.sleep(0.01)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    deadline = time.monotonic() + 60
    while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    (checkpoint,) = folder.glob("[!.]*.safetensors")
    return checkpoint


def run(command, status=0, **options):
    done = subprocess.run(**command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done.stderr


@pytest.mark.parametrize("processes", [1, 2])
def test_a_killed_run_ends_with_the_weights_of_an_unbroken_one(command, tmp_path, processes):
    run(command("unbroken", processes))
    checkpoint = kill_after_a_checkpoint(
        command("killed", processes), tmp_path / "killed.checkpoints"
    )
    assert not (tmp_path / "killed").exists()
    checkpoint.with_name(f".{checkpoint.name}.1.tmp").write_text("half of the next one")
    assert "resuming after epoch" in run(command("killed", processes))
    unbroken, killed = (tmp_path / name / "model.safetensors" for name in ("unbroken", "killed"))
    assert killed.read_bytes() == unbroken.read_bytes()
    assert not checkpoint.parent.exists()


def test_a_full_disk_keeps_the_last_checkpoint_and_a_cut_one_is_refused(command, tmp_path):
    checkpoint = kill_after_a_checkpoint(command("model"), tmp_path / "model.checkpoints")
    whole = checkpoint.read_bytes()

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2,) * 2)

    message = run(command("model"), status=2, preexec_fn=no_room, env=os.environ | COLD)
    assert f"{checkpoint.name}: cannot write" in message
    assert list(checkpoint.parent.iterdir()) == [checkpoint]
    assert checkpoint.read_bytes() == whole
    checkpoint.write_bytes(whole[:-1])
    assert f"{checkpoint.name}: damaged" in run(command("model"), status=2)
    assert not (tmp_path / "model").exists()

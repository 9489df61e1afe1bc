"""GPUs that torch counts but cannot use, and the choice of its build. The GPUs are stand-ins."""

import shutil
import subprocess

import pytest
import torch
from studies import TOP

from diens.core.devices import named_device
from diens.errors import InputError
from diens.model.hardware import claim_gpus, use_gpu

OLD_DRIVER = "The NVIDIA driver on your system is too old (found version 12020)."
NO_KERNEL = "CUDA error: no kernel image is available for execution on the device\nDetails"


@pytest.fixture
def gpu(monkeypatch):
    def install(fault=None):
        def ones(*size, device):
            if fault:
                raise RuntimeError(fault)
            return torch.zeros(1)

        monkeypatch.delenv("DIENS_GPUS", raising=False)
        monkeypatch.setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        monkeypatch.setattr(torch, "ones", ones)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: fault != OLD_DRIVER)
        monkeypatch.setattr(torch.cuda, "set_device", lambda index: None)

    yield install
    torch.use_deterministic_algorithms(False)


@pytest.mark.parametrize("fault", [OLD_DRIVER, NO_KERNEL])
def test_auto_passes_over_a_gpu_that_does_not_work_and_says_so(gpu, caplog, fault):
    gpu(fault)
    assert named_device("auto").type == "cpu"
    assert fault[:40] in caplog.text
    for asking in (lambda: named_device("cuda:0"), lambda: use_gpu(0)):
        with pytest.raises(InputError, match=f"{fault[:40]}.*GPU=cu126"):
            asking()


def test_a_job_that_was_given_no_gpu_takes_none(gpu, monkeypatch):
    gpu()
    assert named_device("auto").type == "cuda"
    monkeypatch.setenv("DIENS_GPUS", "0")
    monkeypatch.setenv("DIENS_GPU_CAP", "1")
    with claim_gpus(1) as claimed:
        assert claimed == []


def test_a_gpu_must_repeat_itself_unless_told_otherwise(gpu, monkeypatch):
    gpu()
    use_gpu(0)
    assert torch.get_deterministic_debug_mode() == 2  # 1 only warns
    monkeypatch.setenv("DIENS_REPEATABLE", "0")
    use_gpu(0)
    assert torch.get_deterministic_debug_mode() == 0


@pytest.mark.parametrize(
    ("stamp", "given", "build", "replaces"),
    [
        ("installed", ["GPU=1"], None, True),
        ("installed-for-gpu", ["GPU=cu126"], "cu126", True),
        ("installed-for-cu126", [], "cu126", False),
        ("installed-for-cu126", ["GPU=1"], None, True),
    ],
)
def test_make_takes_and_remembers_a_build_of_torch(tmp_path, stamp, given, build, replaces):
    if not shutil.which("make"):
        pytest.skip("needs make")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / stamp).touch()
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "constraints.txt").write_text("torch==2.0\n")
    command = ["make", "--dry-run", "--always-make", "-f", TOP / "Makefile", "install", *given]
    plan = subprocess.check_output(["env", "-u", "MAKEFLAGS", *command], cwd=tmp_path, text=True)
    assert ("pip uninstall" in plan) == replaces
    assert ("whl/cu126 'torch==2.0+cu126'" in plan) == bool(build)
    assert "+cpu" not in plan

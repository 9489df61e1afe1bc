import pytest

from diens.core.code_version import code_version
from diens.study.machine import cgroup_limits, gpu_count


def test_limits_of_both_kinds_of_control_group(tmp_path):
    for path, value in {
        "job/step/memory.max": "max",
        "job/memory.max": "4000",
        "memory/old/memory.limit_in_bytes": "3000",
    }.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(value + "\n")
    (tmp_path / "membership").write_text("0::/job/step\n4:memory:/old\n3:cpu:/job\n")
    assert cgroup_limits(tmp_path / "membership", tmp_path) == [4000, 3000]
    assert cgroup_limits(tmp_path / "not linux", tmp_path) == []


@pytest.mark.parametrize(("visible", "expected"), [(None, 2), ("1", 1), ("", 0), ("-1", 0)])
def test_gpus_are_counted_as_jobs_will_see_them(tmp_path, monkeypatch, visible, expected):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert gpu_count() == 0
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: A'; echo 'GPU 1: B'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert gpu_count() == expected


def test_only_behaviour_changes_a_code_version(tmp_path):
    versions = {"a": "x = 1", "b": '"""Doc."""\nx = (1)  # why', "c": "x = 2"}
    for name, code in versions.items():
        (tmp_path / f"{name}.py").write_text(code)
    first, same, other = (code_version((str(tmp_path / f"{name}.py"),)) for name in versions)
    assert first == same != other

"""Machines that the tests do not run on, as stand-ins."""

import importlib.util
import sys
from types import SimpleNamespace

import psutil
import torch

from diens.core.devices import uses_bf16
from diens.model.hardware import claim


def test_bf16_is_asked_of_the_gpu_that_is_named(monkeypatch):
    def properties(device):
        return SimpleNamespace(major=[7, 9][device.index])

    monkeypatch.setattr(torch.cuda, "get_device_properties", properties)
    assert [uses_bf16("auto", torch.device("cuda", at)) for at in (0, 1)] == [False, True]


def test_windows_has_neither_getuid_nor_resource(monkeypatch, tmp_path):
    spec = importlib.util.find_spec("diens.training.trial")
    importlib.import_module(spec.name)  # so that only this module is read without `resource`
    monkeypatch.delattr("os.getuid")
    monkeypatch.setitem(sys.modules, "resource", None)
    with claim([tmp_path.name], 1) as held:
        assert held == [0]
    trial = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(trial)
    trial.sys = SimpleNamespace(platform="win32")
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: SimpleNamespace(peak_wset=7))
    assert trial._peak_memory() == 7

"""A linear map in 8 bits, run by ONNX Runtime, which has kernels for x86 and for ARM."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from typing import Any, cast

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor, nn

LARGEST_WEIGHT = 63  # with more, the sums of two products overflow on plain AVX2
ROWS_AT_ONCE = 192
GELU_FLOOR = -0.2  # an input that stays above this is mostly positive, and gets a lower zero
TINY = 1e-12
# Each row has its own scale, so that a text's result does not depend on the others in a batch.
_GRAPH = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
linear (float[rows, size] input) => (float[rows, outputs] output)
<float one = {1.0}, float tiny = {1e-12}> {
    %(balancing)s
    highest = ReduceMax<axes = [1]>(%(rows)s)
    lowest = ReduceMin<axes = [1]>(%(rows)s)
    upwards = Div(highest, top)
    downwards = Div(lowest, bottom)
    step = Max(upwards, downwards, tiny)
    scaled = Div(%(rows)s, step)
    rounded = QuantizeLinear(scaled, one, zero)
    product = com.microsoft.MatMulIntegerToFloat(rounded, weights, one, weight_steps, zero)
    restored = Mul(product, step)
    output = Add(restored, bias)
}
"""
_AS_GIVEN = {"rows": "input", "balancing": ""}
_BALANCED = {"rows": "even", "balancing": "centred = Sub(input, centre) even = Mul(centred, gain)"}


@torch.no_grad()
def to_int8(encoder: nn.Module, read_sample: Callable[[], object]) -> None:
    """Replace each linear map that `read_sample` runs, by one that is fitted to its input there."""
    samples: dict[str, Tensor] = {}

    def keep(name: str, _: nn.Module, given: tuple[Tensor, ...]) -> None:
        samples[name] = given[0].flatten(end_dim=-2)

    with ExitStack() as hooks:
        for name, each in encoder.named_modules():
            if type(each) is nn.Linear:
                hooks.enter_context(each.register_forward_pre_hook(partial(keep, name)))
        read_sample()
    for name, sample in samples.items():
        linear = cast(nn.Linear, encoder.get_submodule(name))
        encoder.set_submodule(name, Int8Linear(linear, sample))


def _size(columns: Tensor) -> Tensor:
    return columns.square().mean(dim=0).sqrt().clamp(min=1e-6)


def _rounded(linear: nn.Linear, sample: Tensor) -> onnx.ModelProto:
    """An encoder has a few dimensions so large that they would leave the others hardly a bit.

    So each is centred, and shares its size evenly with its weights, as in SmoothQuant (Xiao et
    al. 2023). The bias makes up for the mean error of rounding the weights.
    """
    weight = linear.weight.detach().float()
    is_one_sided = bool(sample.min() > GELU_FLOOR)
    constants = {}
    balanced, even = weight, sample
    if not is_one_sided:
        centre = sample.median(dim=0).values
        gain = (_size(weight) / _size(sample - centre)).sqrt()
        constants = {"centre": centre, "gain": gain}
        balanced, even = weight / gain, (sample - centre) * gain
    steps = balanced.abs().amax(dim=1).clamp(min=TINY) / LARGEST_WEIGHT
    weights = (balanced / steps[:, None]).round_()
    zero = 16 if is_one_sided else 128
    constants |= {
        "weights": weights.to(torch.int8).T,
        "weight_steps": steps,
        "bias": linear(sample.mean(dim=0)).detach() - weights @ even.mean(dim=0) * steps,
        "zero": torch.tensor(zero, dtype=torch.uint8),
        "top": torch.tensor(255.0 - zero),
        "bottom": torch.tensor(0.0 - zero),
    }
    model = onnx.parser.parse_model(_GRAPH % (_AS_GIVEN if is_one_sided else _BALANCED))
    for name, tensor in constants.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(tensor.numpy(), name))
    return model


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        """`sample` has some rows like those that will come."""
        super().__init__()
        self._graph = _rounded(linear, sample).SerializeToString()  # its session keeps it too
        self._session = self._started()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_session": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._session = self._started()

    def _started(self) -> Any:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # else each of the encoder's maps would have a pool
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # or its own memory
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(self._graph, options, ["CPUExecutionProvider"])

    def forward(self, vectors: Tensor) -> Tensor:
        rows, threads = vectors.detach().float().flatten(end_dim=-2), torch.get_num_threads()
        parts = rows.chunk(threads * (1 + len(rows) // (threads * ROWS_AT_ONCE)))
        outputs = (_pool(threads, os.getpid()).map if threads > 1 else map)(self._run, parts)
        return torch.from_numpy(np.concatenate(list(outputs))).view(*vectors.shape[:-1], -1)

    def _run(self, rows: Tensor) -> np.ndarray:
        output: np.ndarray = self._session.run(None, {"input": rows.contiguous().numpy()})[0]
        return output


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One for each process: a fork inherits a pool, but not its threads."""
    return ThreadPoolExecutor(threads)

"""A linear map in 8 bits, run by ONNX Runtime, which has kernels for x86 and for ARM."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import cast

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor, nn

LARGEST_WEIGHT = 63  # with more, the sums of two products overflow on plain AVX2
ROWS_AT_ONCE = 192
# Each row has its own scale, so that a text's result does not depend on the others in a batch.
_GRAPH = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
linear (float[rows, size] input) => (float[rows, outputs] output)
<float step = {0.007874016}, uint8 zero = {128}, float tiny = {1e-12}> {
    magnitude = Abs(input)
    largest = ReduceMax<axes = [1]>(magnitude)
    scale = Add(largest, tiny)
    scaled = Div(input, scale)
    rounded = QuantizeLinear(scaled, step, zero)
    product = com.microsoft.MatMulIntegerToFloat(rounded, weights, step, weight_steps, zero)
    restored = Mul(product, scale)
    output = Add(restored, bias)
}
"""


def to_int8(encoder: nn.Module) -> None:
    # By name, so that each layer's full weights are freed as it is replaced.
    for name in [name for name, each in encoder.named_modules() if type(each) is nn.Linear]:
        encoder.set_submodule(name, Int8Linear(cast(nn.Linear, encoder.get_submodule(name))))


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().float()
        steps = weight.abs().amax(dim=1).clamp(min=1e-12) / LARGEST_WEIGHT
        constants = {
            "weights": (weight / steps[:, None]).round_().to(torch.int8).T,
            "weight_steps": steps,
            "bias": torch.zeros_like(steps) if linear.bias is None else linear.bias.detach(),
        }
        model = onnx.parser.parse_model(_GRAPH)
        for name, tensor in constants.items():
            model.graph.initializer.append(onnx.numpy_helper.from_array(tensor.numpy(), name))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # else each of the encoder's maps would have a pool
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # or its own memory
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"]
        )

    def forward(self, vectors: Tensor) -> Tensor:
        rows, threads = vectors.detach().float().flatten(end_dim=-2), torch.get_num_threads()
        parts = rows.chunk(threads * (1 + len(rows) // (threads * ROWS_AT_ONCE)))
        outputs = (_pool(threads).map if threads > 1 else map)(self._run, parts)
        return torch.from_numpy(np.concatenate(list(outputs))).view(*vectors.shape[:-1], -1)

    def _run(self, rows: Tensor) -> np.ndarray:
        output: np.ndarray = self._session.run(None, {"input": rows.contiguous().numpy()})[0]
        return output


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads)

"""Time three layers of XLM-R base's size in each runtime that `--int8` could stand on.

    pip install ctranslate2 openvino torchao && python benchmarks/runtimes.py

The weights are random, and the text is three windows of 384 subwords. All take turns on one
thread, and each one's best time counts. One that takes five times the fastest's gets one turn.
"""

import copy
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ctranslate2
import onnxruntime
import openvino
import torch
import torchao.quantization
import transformers
from onnxruntime.quantization import quantize_dynamic
from tabulate import tabulate

from diens.model.int8 import to_int8
from diens.model.unpadded import run_layers

IDS = torch.randint(100, (3, 384), generator=torch.Generator().manual_seed(0))
ROUNDS = 5

Runs = dict[str, Callable[[], Any]]


def in_torch(model: Any) -> Runs:
    def run(own: Any) -> None:
        run_layers(own.encoder.layer, own.embeddings(IDS).flatten(end_dim=1), list(map(len, IDS)))

    ours, ao = copy.deepcopy(model), copy.deepcopy(model)
    to_int8(ours, partial(run, ours))
    torchao.quantization.quantize_(ao, torchao.quantization.Int8DynamicActivationInt8WeightConfig())
    old = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear})
    models = {"diens, fp32": model, "diens, int8": ours, "torch.ao": old, "torchao": ao}
    return {name: partial(run, own) for name, own in models.items()}


class ByKeyword(torch.nn.Module):
    """The exporter passes arguments by position, which transformers does not take."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> Any:
        return self.model(input_ids=ids).last_hidden_state


def from_onnx(model: Any, folder: Path) -> Runs:
    paths = {kind: folder / f"{kind}.onnx" for kind in ("fp32", "int8")}
    torch.onnx.export(
        ByKeyword(model).eval(), (IDS,), paths["fp32"], input_names=["ids"], dynamo=False
    )
    quantize_dynamic(paths["fp32"], paths["int8"], per_channel=True, reduce_range=True)
    options, given, runs = onnxruntime.SessionOptions(), {"ids": IDS.numpy()}, {}
    options.intra_op_num_threads = 1
    for kind, path in paths.items():
        session = onnxruntime.InferenceSession(path, options)
        runs[f"ONNX Runtime, {kind}"] = partial(session.run, None, given)
        settings = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32"}
        runs[f"OpenVINO, {kind}"] = partial(openvino.compile_model(path, "CPU", settings), given)
    return runs


def in_ctranslate2(model: Any, folder: Path) -> Runs:
    model.save_pretrained(folder / "bert")
    words = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]", *map(str, range(95))]
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocabulary).save_pretrained(folder / "bert")
    path = ctranslate2.converters.TransformersConverter(str(folder / "bert")).convert(
        str(folder / "converted")
    )
    return {
        f"CTranslate2, {kind}": partial(encoder.forward_batch, IDS.tolist())
        for kind in ("float32", "int8")
        for encoder in [ctranslate2.Encoder(path, compute_type=kind, intra_threads=1)]
    }


@torch.no_grad()
def main() -> None:
    torch.set_num_threads(1)
    config = transformers.BertConfig(vocab_size=100, num_hidden_layers=3)
    model = transformers.BertModel(config).eval()
    with tempfile.TemporaryDirectory() as folder:
        runs = (
            in_torch(model) | from_onnx(model, Path(folder)) | in_ctranslate2(model, Path(folder))
        )
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runs.items():
            started = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - started)
        runs = {name: run for name, run in runs.items() if best[name] < 5 * min(best.values())}
    rows = [(name, seconds, best["diens, fp32"] / seconds) for name, seconds in best.items()]
    print(tabulate(rows, ["", "s", "×"], "pipe", floatfmt=".2f"))


if __name__ == "__main__":
    main()

"""Print the timings of docs/results/speed.md: `python benchmarks/speed.py [PART ...]`.

Each measurement has a process of its own, so that its peak memory is its own.
"""

import argparse
import json
import multiprocessing
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import in_use
import measurements
import texts
import torch
from tabulate import tabulate

from diens.core.devices import uses_bf16
from diens.core.process import tune_process
from diens.model.card import Card
from diens.model.hub import BUNDLED
from diens.settings import DEFAULT_ENCODER

LENGTHS = {"training": (700, 7_000, 10_000, 70_000), "prediction": (700, 7_000, 70_000, 100_000)}
COLUMNS = {"training": "training words/s", "prediction": "prediction words/s", "peak": "peak GB"}
BF16 = ["bf16"] if uses_bf16("auto", torch.device("cpu")) else []


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def show(rows: list[dict[str, Any]]) -> None:
    print(tabulate(rows, "keys", "pipe", floatfmt=".2f"), end="\n\n", flush=True)


def measure_peer(command: str, encoder: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "passages.jsonlines"
        texts.write_for_wl_coref(texts.ten_passages(), path)
        arguments = [*shlex.split(command), str(path), encoder]
        output = subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(output.splitlines()[-1])


def bundled(options: argparse.Namespace) -> None:
    encoder = Card.read(BUNDLED).encoder.name
    found = {"peer": measure_peer(options.peer, encoder)["prediction"]} if options.peer else {}
    for model in ("nl", "nl-large"):
        for precision in ["fp32", "int8", *BF16]:
            found[f"{model}, {precision}"] = apart(in_use.passages, model, precision)
    first = next(iter(found.values()))
    show([{"": name, "words/s": own, "×": own / first} for name, own in found.items()])


def calls(options: argparse.Namespace) -> None:
    show([apart(in_use.short_texts, options.short_texts)])
    show([apart(in_use.commands)])


def settings(options: argparse.Namespace) -> None:
    found = {"peer": measure_peer(options.peer, options.encoder)} if options.peer else {}
    names = ["plain", "default", "frozen", *BF16]
    found |= {name: apart(measurements.passages, name, options.encoder) for name in names}
    found["int8"] = {"prediction": found["default"]["int8"]}
    baseline = next(iter(found.values()))
    rows = [
        {"settings": name}
        | {
            title: f"{own[key]:.{2 if key == 'peak' else 0}f} ({own[key] / baseline[key]:.2f}×)"
            for key, title in COLUMNS.items()
            if key in own
        }
        for name, own in found.items()
    ]
    show(rows)
    best, default = found["default"]["matrix_gflops"], found["default"]
    shares = {task: default[task] * default[f"{task}_gflop"] / best for task in LENGTHS}
    show([{"fp32 GFLOP/s": best} | {f"share in {task}": each for task, each in shares.items()}])


def lengths(options: argparse.Namespace) -> None:
    for task, sizes in LENGTHS.items():
        show([apart(measurements.one_document, task, words, options.encoder) for words in sizes])


def text(_: argparse.Namespace) -> None:
    show([apart(measurements.rewriting_and_scoring)])
    show([apart(measurements.reading)])


PARTS = {each.__name__: each for each in (bundled, calls, settings, lengths, text)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    parser.add_argument("--short-texts", metavar="N", type=int, default=1000)
    parser.add_argument("--threads", default="1")
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="is given a wl-coref file of the passages and the encoder, and prints a line of JSON: "
        "`training` and `prediction` in words/s, and `peak` in GB",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part '{unknown.pop()}'")
    tune_process()
    os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = options.threads
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    for part in options.parts or PARTS:
        PARTS[part](options)


if __name__ == "__main__":
    main()

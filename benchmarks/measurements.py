"""The timings of the speed benchmark. Loading and tokenising are outside the clock."""

import logging
import math
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import texts
import torch
from torch.profiler import profile

from diens.document import Document
from diens.formats import read_corpus, write_corpus
from diens.formats.writing import EXTENSIONS
from diens.metrics import score
from diens.model.card import Card
from diens.model.source import EncoderSource
from diens.model.trained import Model
from diens.rewrite import rewrite
from diens.settings import ModelSettings, TrainingSettings
from diens.study.loading import read_config
from diens.training.loop import accelerator_for
from diens.training.trainers import ResolverTrainer

CHANGES = {"default": {}, "frozen": {"frozen_layers": 6}, "bf16": {"precision": "bf16"}}


def passages(name: str, encoder: str) -> dict[str, float]:
    documents = texts.ten_passages()
    words = sum(len(document.tokens) for document in documents)
    trainer = _trainer(name, encoder, documents)
    if name == "frozen":  # from the second epoch on, as most of a run is
        trainer.train_epoch(1)
    found = {"training": trainer.train_epoch(2)[1], "peak": peak_gb()}
    if name == "frozen":  # it predicts as the default does
        return found

    def predict() -> None:
        for document in documents:
            trainer.model.predict(document)

    found["prediction"] = words / seconds_of(predict)
    if name == "default":
        found["training_gflop"] = _gflop(lambda: trainer.train_epoch(3)) / words
        found["prediction_gflop"] = _gflop(predict) / words
        found["matrix_gflops"] = _matrix_throughput()
        trainer.model.use_int8()
        found["int8"] = words / seconds_of(predict)
    return found


def one_document(task: str, words: int, encoder: str) -> dict[str, float]:
    document = texts.joined(words)
    trainer = _trainer("default", encoder, [document])
    if task == "training":
        seconds = seconds_of(lambda: trainer.train_epoch(1))
    else:
        seconds = seconds_of(lambda: trainer.model.predict(document))
    return {f"{task}, words": len(document.tokens), "seconds": seconds, "peak GB": peak_gb()}


def rewriting_and_scoring() -> dict[str, float]:
    key, millions = _million_tokens(texts.all_passages())
    # Every cluster cut in two: the metrics have errors to count.
    response = [
        replace(each, clusters=tuple(c[n::2] for c in each.clusters for n in (0, 1)))
        for each in key
    ]
    rewriting = seconds_of(lambda: [rewrite(each, "die") for each in key])
    return {
        "rewriting, s per million tokens": rewriting / millions,
        "scoring, s per million tokens": seconds_of(lambda: score(key, response)) / millions,
    }


def reading() -> dict[str, float]:
    logging.disable()  # of what a format drops
    corpus, millions = _million_tokens(read_corpus(texts.openboek()[1]))
    with TemporaryDirectory() as folder:
        paths = {extension: Path(folder, f"corpus{extension}") for extension in EXTENSIONS}
        for path in paths.values():
            write_corpus(corpus, path)
        return {
            f"a million tokens of {extension}, s": seconds_of(partial(read_corpus, path)) / millions
            for extension, path in paths.items()
        }


def _million_tokens(corpus: list[Document]) -> tuple[list[Document], float]:
    """Copies of the corpus, and how many millions they really have."""
    length = sum(len(each.tokens) for each in corpus)
    count = math.ceil(1e6 / length)
    copies = [replace(each, name=f"{each.name}-{n}") for n in range(count) for each in corpus]
    return copies, count * length / 1e6


def _trainer(name: str, encoder: str, documents: list[Document]) -> ResolverTrainer:
    if name == "plain":
        paper = read_config(texts.TOP / "configs/paper.yaml")
        model, training = paper.model, paper.training
    else:
        model, training = ModelSettings(), TrainingSettings(**{"precision": "fp32"} | CHANGES[name])
    torch.manual_seed(0)
    source, languages = EncoderSource.find(encoder), (documents[0].language,)
    card = Card(encoder=source, languages=languages, model=model, training=training, seed=0)
    device = torch.device("cpu")
    return ResolverTrainer(Model(card, device), documents, accelerator_for(training, device))


def _matrix_throughput() -> float:
    matrix = torch.randn(2048, 2048)
    return 2 * 2048**3 / 1e9 / min(seconds_of(lambda: matrix @ matrix) for _ in range(10))


def _gflop(work: Callable[[], Any]) -> float:
    """In matrix products; the CPU's fused attention is not counted."""
    with profile(with_flops=True) as profiler:
        work()
    products = ("aten::mm", "aten::addmm", "aten::bmm")
    return sum(each.flops for each in profiler.key_averages() if each.key in products) / 1e9


def seconds_of(work: Callable[[], Any]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def peak_gb(*, of_children: bool = False) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    whose = resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF
    return resource.getrusage(whose).ru_maxrss * unit / 1e9

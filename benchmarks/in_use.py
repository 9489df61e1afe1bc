"""Timings of the bundled resolver, as a user calls it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import texts
from measurements import peak_gb, seconds_of

from diens import Resolver

SHORT = 30  # words


def passages(model: str, precision: str) -> float:
    """Words per second, from text to people."""
    with patch("diens.model.trained.uses_bf16", return_value=precision == "bf16"):
        resolver, documents = Resolver.load(model, int8=precision == "int8"), texts.ten_passages()
    resolver.resolve(" ".join(documents[0].words))
    taken = seconds_of(lambda: [resolver.resolve(" ".join(each.words)) for each in documents])
    return sum(len(each.tokens) for each in documents) / taken


def short_texts(count: int) -> dict[str, float]:
    resolver, words = Resolver.load("nl"), texts.joined(count * SHORT).words
    short = [" ".join(words[at : at + SHORT]) for at in range(0, count * SHORT, SHORT)]
    resolver.resolve(short[0])
    singly, together = [], []
    loop = seconds_of(lambda: singly.extend(map(resolver.resolve, short)))
    batched = seconds_of(lambda: together.extend(resolver.resolve_all(short)))
    same = sum(one == other for one, other in zip(singly, together, strict=True))
    return {"short texts": count, "loop, s": loop, "resolve_all, ×": loop / batched, "same": same}


def commands() -> dict[str, float]:
    """The first result with a warm cache, and a folder on one core and on all."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "story.txt").write_text("Sam zoekt diens fiets. Die heeft haast.")
        (folder / "texts").mkdir()
        for number, document in enumerate(texts.ten_passages()):
            (folder / f"texts/{number}.txt").write_text(" ".join(document.words), "utf-8")
        cores = os.cpu_count() or 1
        first = min(_predict(folder, cores, "story.txt") for _ in range(3))
        found = {"first result, s": first, "its peak GB": peak_gb(of_children=True)}
        one, every = (_predict(folder, n, "texts", "-o", f"on{n}") - first for n in (1, cores))
    return found | {f"a folder on {cores} cores, ×": one / every}


def _predict(folder: Path, threads: int, *arguments: str) -> float:
    own = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(threads))
    command, started = [sys.executable, "-m", "diens", "predict", "nl"], time.perf_counter()
    subprocess.run(
        [*command, *arguments], cwd=folder, env=os.environ | own, check=True, capture_output=True
    )
    return time.perf_counter() - started

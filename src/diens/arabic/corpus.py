"""The Arabic Parallel Gender Corpus, and a system's four rewritings of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from diens.errors import InputError
from diens.formats.text import read_text

TARGETS = ("MM", "FM", "MF", "FF")  # the speaker, then the listener
_LABEL = re.compile(r"(B|[12][MF])(\+(B|[12][MF]))?")

Sentence = tuple[str, ...]


@dataclass(frozen=True)
class Corpus:
    """One split. The targets have a word for each word of the sources."""

    sources: list[Sentence]
    targets: Mapping[str, list[Sentence]]


def read_split(folder: Path, split: str) -> Corpus:
    source_file = folder / f"{split}.arin.tokens"
    sources = list(_read_tokens(source_file).values())
    targets = {}
    for target in TARGETS:
        path = folder / f"{split}.ar.{target}.tokens"
        by_line = _read_tokens(path)
        for (line, words), source in zip(by_line.items(), sources, strict=False):
            if len(words) != len(source):
                cause = f"this sentence has {len(words)} words, but {len(source)} in {source_file}"
                raise InputError(cause, path, line)
        if len(by_line) != len(sources):
            raise InputError(
                f"has {len(by_line)} sentences; {source_file} has {len(sources)}", path
            )
        targets[target] = list(by_line.values())
    return Corpus(sources, targets)


def read_outputs(folder: Path, sentences: int) -> dict[str, list[Sentence]]:
    """`arin.to.MM` and the others, with a sentence on each line."""
    outputs = {}
    for target in TARGETS:
        path = folder / f"arin.to.{target}"
        lines = read_text(path).removesuffix("\n").split("\n")
        while len(lines) > sentences and not lines[-1].strip():
            lines.pop()
        if len(lines) != sentences:
            raise InputError(
                f"has {len(lines)} lines, but the split has {sentences} sentences", path
            )
        outputs[target] = [tuple(line.split()) for line in lines]
    return outputs


def _read_tokens(path: Path) -> dict[int, Sentence]:
    """Each sentence, by its first line."""
    sentences: dict[int, list[str]] = {}
    words: list[str] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        cells = line.split()
        if not cells:
            words = []
        elif len(cells) != 2 or not _LABEL.fullmatch(cells[1]):
            raise InputError(
                "expected a word, a space, and a label such as B+B or 1F+B", path, number
            )
        else:
            if not words:
                sentences[number] = words
            words.append(cells[0])
    if not sentences:
        raise InputError("is empty: it holds no sentences", path)
    return {number: tuple(words) for number, words in sentences.items()}

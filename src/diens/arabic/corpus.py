"""The Arabic Parallel Gender Corpus or its sample, and a system's four rewritings of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from diens.arabic.labels import INVARIANT, LABELS, PARTS, TARGETS, in_target
from diens.core.files import RESOURCES, write_text
from diens.errors import InputError
from diens.formats.text import read_text

Sentence = tuple[str, ...]
_LABELS = {label: label for label in LABELS} | {part: f"{part}+B" for part in PARTS}

SAMPLE = RESOURCES / "ar/sample.txt"


@dataclass(frozen=True)
class Corpus:
    """One split. The labels and the targets have an entry for each word of the sources."""

    sources: list[Sentence]
    labels: list[Sentence]
    targets: Mapping[str, list[Sentence]]

    def changes(self) -> Iterator[tuple[str, str, str, str]]:
        """Each gendered word with its label, and each other form of it with that form's label."""
        for number, (words, labels) in enumerate(zip(self.sources, self.labels, strict=True)):
            for at, (word, label) in enumerate(zip(words, labels, strict=True)):
                if label != INVARIANT:
                    forms = {in_target(label, t): self.targets[t][number][at] for t in TARGETS}
                    yield from ((word, label, w, own) for own, w in forms.items() if own != label)


def split_files(folder: Path, split: str) -> list[Path]:
    """The source's, then each target's."""
    names = ["arin", *(f"ar.{target}" for target in TARGETS)]
    return [folder / f"{split}.{name}.tokens" for name in names]


def read_split(folder: Path, split: str) -> Corpus:
    source_file, *target_files = split_files(folder, split)
    rows = list(_read_tokens(source_file).values())
    sources = [words for words, _ in rows]
    targets = {}
    for target, path in zip(TARGETS, target_files, strict=True):
        by_line = {line: words for line, (words, _) in _read_tokens(path).items()}
        for (line, words), source in zip(by_line.items(), sources, strict=False):
            if len(words) != len(source):
                cause = f"this sentence has {len(words)} words, but {len(source)} in {source_file}"
                raise InputError(cause, path, line)
        if len(by_line) != len(sources):
            raise InputError(
                f"has {len(by_line)} sentences; {source_file} has {len(sources)}", path
            )
        targets[target] = list(by_line.values())
    return Corpus(sources, [labels for _, labels in rows], targets)


def write_split(corpus: Corpus, folder: Path, split: str) -> None:
    for target, path in zip((None, *TARGETS), split_files(folder, split), strict=True):
        lines = []
        for words, labels in zip(
            corpus.targets[target] if target else corpus.sources, corpus.labels, strict=True
        ):
            own = [in_target(label, target) for label in labels] if target else labels
            lines += [*(f"{word} {label}\n" for word, label in zip(words, own, strict=True)), "\n"]
        write_text("".join(lines), path)


def output_files(folder: Path) -> dict[str, Path]:
    return {target: folder / f"arin.to.{target}" for target in TARGETS}


def read_outputs(folder: Path, sentences: int) -> dict[str, list[Sentence]]:
    """`arin.to.MM` and the others, with a sentence on each line."""
    outputs = {}
    for target, path in output_files(folder).items():
        lines = read_text(path).removesuffix("\n").split("\n")
        while len(lines) > sentences and not lines[-1].strip():
            lines.pop()
        if len(lines) != sentences:
            raise InputError(
                f"has {len(lines)} lines, but the split has {sentences} sentences", path
            )
        outputs[target] = [tuple(line.split()) for line in lines]
    return outputs


def write_outputs(outputs: Mapping[str, Sequence[Sentence]], folder: Path) -> None:
    for target, path in output_files(folder).items():
        write_text("".join(" ".join(sentence) + "\n" for sentence in outputs[target]), path)


def _read_tokens(path: Path) -> dict[int, tuple[Sentence, Sentence]]:
    """Each sentence's words and labels, by its first line."""
    sentences: dict[int, tuple[list[str], list[str]]] = {}
    first = None
    for number, line in enumerate(read_text(path).split("\n"), 1):
        cells = line.split()
        if not cells:
            first = None
        elif len(cells) != 2 or cells[1] not in _LABELS:
            raise InputError(
                "expected a word, a space, and a label such as B+B or 1F+B", path, number
            )
        else:
            first = first or number
            words, labels = sentences.setdefault(first, ([], []))
            words.append(cells[0])
            labels.append(_LABELS[cells[1]])
    if not sentences:
        raise InputError("is empty: it holds no sentences", path)
    return {line: (tuple(words), tuple(labels)) for line, (words, labels) in sentences.items()}


def read_sample(split: str) -> Corpus:
    """Its file says how a gendered word is written. A sentence is a source in each of its forms."""
    section = SAMPLE.read_text("utf-8").partition(f"[{split}]\n")[2].partition("\n[")[0]
    sources, labels = [], []
    targets: dict[str, list[Sentence]] = {target: [] for target in TARGETS}
    for line in filter(None, section.split("\n")):
        versions = {target: _version(line, target) for target in TARGETS}
        for words, own in dict.fromkeys(versions.values()):
            sources.append(words)
            labels.append(own)
            for target in TARGETS:
                targets[target].append(versions[target][0])
    return Corpus(sources, labels, targets)


def _version(line: str, target: str) -> tuple[Sentence, Sentence]:
    words, labels = [], []
    for token in line.split():
        person, _, forms = token.partition(":")
        if person in ("1", "2"):
            gender = target[int(person) - 1]
            words.append(forms.split("/")["MF".index(gender)])
            labels.append(f"{person}{gender}+B")
        else:
            words.append(token)
            labels.append(INVARIANT)
    return tuple(words), tuple(labels)

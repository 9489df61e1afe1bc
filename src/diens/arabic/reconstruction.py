"""Put a split together from its sentences, their labels, and the list of its gendered words.

The list is in the order of the text, but does not say where a sentence ends.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from diens.arabic.corpus import Corpus, Sentence
from diens.arabic.labels import INVARIANT, LABELS, TARGETS
from diens.errors import InputError
from diens.formats.text import read_text

MISFITS = 0.01  # APGC has a few sentences that are labelled gendered, and have no gendered word
BEAM = 2  # readings with so many more misfits than the best are still followed


class Gendered(NamedTuple):
    word: str
    label: str
    forms: tuple[str, ...]  # for each target


def part_files(folder: Path, split: str) -> list[Path]:
    """In `CAMeL-Lab/gender-rewriting`'s layout; each holds the split once for each target."""
    sources = "+".join([f"{split}.arin.tokens"] * len(TARGETS))
    targets = "+".join(f"{split}.ar.{target}.tokens" for target in TARGETS)
    names = (f"{sources}.no_B+B.clean.words", f"{targets}.no_B+B.clean.words")
    return [
        *(folder / "nn_token_data" / name for name in (*names, f"{targets}.no_B+B.clean.gender")),
        folder / "joint" / ("+".join([f"{split}.arin"] * len(TARGETS)) + ".label"),
    ]


def reconstruct(folder: Path, split: str, sentence_file: Path) -> Corpus:
    *word_files, label_file = part_files(folder, split)
    gendered = _gendered_words(*word_files)
    sources = [tuple(line.split()) for line in _lines(sentence_file)]
    sentence_labels = _lines(label_file)
    if len(sentence_labels) != len(TARGETS) * len(sources):
        raise InputError(f"has {len(sources)} sentences, which {label_file} has not", sentence_file)

    # By the number of listed words used so far: the misfits, and the last sentence's places.
    steps: list[dict[int, tuple[int, tuple[int, ...]]]] = [{0: (0, ())}]
    for line, (words, label) in enumerate(zip(sources, sentence_labels, strict=False), 1):
        step: dict[int, tuple[int, tuple[int, ...]]] = {}
        for used, (misfits, _) in steps[-1].items():
            for places in [(), *(() if label == "BB" else _placings(words, gendered, used))]:
                own = (misfits + (not places and label != "BB"), places)
                step[used + len(places)] = min(own, step.get(used + len(places), own))
        fewest = min(step.values())[0]
        if fewest > BEAM + MISFITS * line:
            raise InputError("up to here, the word list does not fit", sentence_file, line)
        steps.append({used: own for used, own in step.items() if own[0] <= fewest + BEAM})
    if len(gendered) not in steps[-1]:
        raise InputError(f"lists words that {sentence_file} has no place for", word_files[0])

    labels = [[INVARIANT] * len(words) for words in sources]
    targets = {target: list(map(list, sources)) for target in TARGETS}
    used = len(gendered)
    for number in reversed(range(len(sources))):
        for at in reversed(steps[number + 1][used][1]):
            used -= 1
            labels[number][at] = gendered[used].label
            for target, form in zip(TARGETS, gendered[used].forms, strict=True):
                targets[target][number][at] = form
    finished = {target: list(map(tuple, own)) for target, own in targets.items()}
    return Corpus(sources, list(map(tuple, labels)), finished)


def _placings(words: Sentence, gendered: list[Gendered], used: int) -> Iterator[tuple[int, ...]]:
    """Each run of the next listed words that this sentence holds."""
    places: list[int] = []
    for at, word in enumerate(words):
        following = used + len(places)
        if following < len(gendered) and word == gendered[following].word:
            places.append(at)
            yield tuple(places)


def _gendered_words(source_file: Path, form_file: Path, label_file: Path) -> list[Gendered]:
    words, forms, labels = map(_lines, (source_file, form_file, label_file))
    count = len(words) // len(TARGETS)
    for path, lines in {source_file: words, form_file: forms, label_file: labels}.items():
        if not count or len(lines) != len(TARGETS) * count:
            raise InputError(f"has {len(lines)} lines; expected {len(TARGETS)} × {count}", path)
    for line, label in enumerate(labels, 1):
        if label not in LABELS:
            raise InputError("expected a label such as 1F+B", label_file, line)
    gendered = []
    for at, word in enumerate(words[:count]):
        own = tuple(forms[at::count])
        if word not in own:
            raise InputError("none of the four targets has this word", source_file, at + 1)
        gendered.append(Gendered(word, labels[at::count][own.index(word)], own))
    return gendered


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in read_text(path).strip().split("\n")]

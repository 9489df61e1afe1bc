"""Rewrite Arabic for a speaker and a listener: label the words, list forms, choose in context."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from diens.arabic.batches import edit_class, unlabelled
from diens.arabic.corpus import Sentence
from diens.arabic.diacritics import for_listener, respell
from diens.arabic.inflection import Inflection
from diens.arabic.labels import LABELS, TARGETS, in_target
from diens.arabic.spelling import bare
from diens.errors import InputError
from diens.model.card import INFLECTION
from diens.model.hub import model_folder

if TYPE_CHECKING:
    from diens.arabic.labeller import Labeller

THRESHOLD = 0.7  # how likely it must be that a word has to change; chosen on dev, for F0.5
RULE_WEIGHT = 0.1  # beside the table, for a word that is in it
LONGEST_SENTENCE = 100
STEPS = ("table", "rules", "context")  # each includes those before it
_MUST_CHANGE = {t: np.array([in_target(label, t) != label for label in LABELS]) for t in TARGETS}
_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[^\s\p{C}\p{M}]")
_ARABIC = regex.compile(r"[\p{Arabic}]+")
_SENTENCE_END = regex.compile(r"[\r\n\u2028\u2029]|(?<=[.!?؟])\s")


class Reading(NamedTuple):
    """A word, with the probabilities of its labels and edit classes."""

    word: str
    labels: NDArray[np.float32]
    edits: NDArray[np.float32]


class Rewriter:
    """Make one with `Rewriter.load`."""

    def __init__(self, labeller: "Labeller", inflection: Inflection) -> None:
        self._labeller = labeller
        self.inflection = inflection

    @classmethod
    def load(cls, model: str | Path, *, device: str = "auto") -> "Rewriter":
        """Open a model's folder. `device` is as for `Resolver.load`."""
        folder = model_folder(model, "gender_rewriting")
        inflection = Inflection.read(folder / INFLECTION)
        from diens.arabic.labeller import Labeller
        from diens.core.devices import named_device

        return cls(Labeller.load(folder, named_device(device)), inflection)

    def rewrite(self, text: str, *, speaker: str, listener: str) -> str:
        """`speaker` and `listener` are `m` or `f`. Only the words that must change are touched."""
        target = (speaker + listener).upper()
        if len(speaker) != 1 or target not in TARGETS:
            raise InputError(f"speaker and listener are m or f, not {speaker!r} and {listener!r}")
        sentences = list(_sentences(text))
        words = [tuple(bare(text[slice(*span)]) or "-" for span in own) for own in sentences]
        pieces, done = [], 0
        for spans, readings in zip(sentences, self.read(words), strict=True):
            for (start, end), reading in zip(spans, readings, strict=True):
                word, form = text[start:end], choose(reading, target, self.inflection)
                changed = word if form == reading.word else respell(word, form)
                pieces += [text[done:start], for_listener(changed, target[1])]
                done = end
        return "".join([*pieces, text[done:]])

    def read(self, sentences: Sequence[Sentence]) -> Iterator[list[Reading]]:
        for document in unlabelled(sentences):
            labels, edits = (each.numpy() for each in self._labeller.predict(document))
            readings = list(map(Reading, document.words, labels, edits))
            yield from (readings[start:end] for start, end in document.sentences)


def choose(reading: Reading, target: str, inflection: Inflection, step: str = STEPS[-1]) -> str:
    """The word's form for this target, by the steps up to `step`."""
    word, likelihoods = reading.word, reading.labels * _MUST_CHANGE[target]
    if likelihoods.sum() < THRESHOLD or not _ARABIC.fullmatch(word):
        return word
    label = LABELS[likelihoods.argmax()]
    change = (word, label, in_target(label, target))
    shares = inflection.listed(*change)
    if step != "table":
        weight = RULE_WEIGHT if shares else 1
        for form, share in inflection.by_rule(*change).items():
            shares[form] = shares.get(form, 0) + weight * share
    if step == "context":
        shares = {f: share**0.5 * reading.edits[edit_class(word, f)] for f, share in shares.items()}
    return max(shares, key=shares.__getitem__, default=word)


def _sentences(text: str) -> Iterator[list[tuple[int, int]]]:
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        spans = [match.span() for match in _TOKEN.finditer(text, start, end)]
        yield from (spans[n : n + LONGEST_SENTENCE] for n in range(0, len(spans), LONGEST_SENTENCE))
        start = end

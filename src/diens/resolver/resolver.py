"""A trained model, for calling on plain text."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tqdm import tqdm

from diens.core.files import fingerprint
from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats.checks import check_sentences
from diens.lang import Language, Named
from diens.model.hub import model_folder, model_language
from diens.people.analysis import Analysis
from diens.people.confidence import Calibration
from diens.people.declared import Declarations, Declared
from diens.people.filling import Filling
from diens.people.persons import Mention, Person, owners, people_in
from diens.people.reading import Reading
from diens.text.identification import other_language
from diens.text.tokens import spaced

if TYPE_CHECKING:
    from diens.model.trained import Model

logger = logging.getLogger(__name__)

T = TypeVar("T")
WORDS_AT_ONCE = 600  # of short texts; more would only spill out of the processor's cache


@dataclass(frozen=True)
class Resolution:
    """A text's clusters and its people, each in the order of the text.

    A cluster has two or more mentions, unless singletons were asked for.
    """

    text: str
    clusters: tuple[tuple[Mention, ...], ...]
    people: tuple[Person, ...] = field(default=(), compare=False)
    _filling: Filling | None = field(default=None, compare=False, repr=False)

    def __iter__(self) -> Iterator[tuple[Mention, ...]]:
        return iter(self.clusters)

    def __str__(self) -> str:
        """A line per cluster. Control characters are left out, as a terminal would obey them."""

        def shown(mention: Mention) -> str:
            text = "".join(filter(str.isprintable, " ".join(mention.text.split())))
            return f"{text} [{mention.start}:{mention.end}]"

        lines = (f"{n}. {', '.join(map(shown, each))}" for n, each in enumerate(self.clusters, 1))
        return "\n".join(lines) or "no clusters"

    def as_dict(self) -> dict[str, Any]:
        """What `diens predict -o OUT.json` writes."""
        return {
            "clusters": [[mention._asdict() for mention in each] for each in self.clusters],
            "people": [person.as_dict() for person in self.people],
        }

    def person_at(self, offset: int) -> Person | None:
        """Who is meant by the pronoun at this offset, or else by the shortest mention there."""
        around = (
            (end - start, number)
            for number, person in enumerate(self.people)
            for start, end, _ in person.mentions
            if start <= offset < end
        )
        shortest = min(around, default=None)
        return self.people[shortest[1]] if shortest else None

    def with_names(self) -> str:
        """The text with each person's name in the place of their pronouns."""
        return self._filling.filled() if self._filling else self.text


class Resolver:
    """Make one with `Resolver.load`."""

    def __init__(
        self,
        model: "Model",
        language: Language,
        options: dict[str, bool],
        calibration: Calibration | None = None,
    ) -> None:
        self._model = model
        self._language = language
        self._options = options
        self._calibration = calibration or Calibration()
        self._other_languages: set[str] = set()  # that it has warned of

    def __repr__(self) -> str:
        card = self._model.card
        options = [f"{name}={value}" for name, value in self._options.items()]
        parts = [fingerprint(card), self.language, f"trained on {card.trained_on}", *options]
        return f"<Resolver {', '.join(parts)}>"

    @property
    def language(self) -> str:
        """The code of the language in which it reads a text."""
        return self._language.code

    @classmethod
    def load(
        cls,
        model: str | Path,
        *,
        device: str = "auto",
        int8: bool = False,
        language: Named | None = None,
        finder: bool = True,
    ) -> "Resolver":
        """Open a model.

        Args:
            model: A folder; else a language's code, for the resolver that comes with diens; else
                the id of an exported model on the Hugging Face Hub.
            device: `cpu`, `cuda`, `cuda:1`, or `auto`: a GPU if there is one.
            int8: Compute in 8 bits, on a CPU. It is less exact, and not faster on every processor.
            language: Of the texts, for a model that knows several.
            finder: Whether to look for pronouns that are neither known nor declared.

        Raises:
            InputError: There is no such model or device.
        """
        folder = model_folder(model)
        pack = model_language(model, folder, language)
        from diens.model.any_pronoun import load_resolver
        from diens.model.hardware import named_device

        chosen = named_device("cpu" if int8 and device == "auto" else device)
        if int8 and chosen.type != "cpu":
            raise InputError("int8 runs only on a CPU")
        return cls(
            load_resolver(folder, chosen, int8=int8, finder=finder),
            pack,
            {"int8": int8, "finder": finder},
            Calibration.read(folder),
        )

    def resolve(
        self, text: str, *, pronouns: Declared = (), singletons: bool = False
    ) -> Resolution:
        """Resolve a text of up to 2,000,000 tokens, as one document.

        Args:
            pronouns: Who uses what, as `{"Sam": "they/them"}`, which counts as evidence. Or one
                or more sets that the text uses, by their forms (`xe/xem/xeer`) or name. Every
                word that is so spelt is read as a pronoun.
            singletons: Whether a mention that corefers with nothing gets a cluster too.
        """
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}; see also resolve_all")
        return self.resolve_all([text], pronouns=pronouns, singletons=singletons)[0]

    def resolve_all(
        self,
        texts: Iterable[str],
        *,
        pronouns: Declared = (),
        progress: bool = False,
        singletons: bool = False,
    ) -> list[Resolution]:
        """As `resolve` on each text, and faster: short ones are encoded together."""
        if isinstance(texts, str):
            raise TypeError("expected several texts; resolve takes one")
        declared = Declarations.of(pronouns, self._language)
        readings = self.read((Reading.of(text, self._language) for text in texts), declared)
        total = len(texts) if isinstance(texts, Sized) else None
        shown = tqdm(readings, total=total, unit="text", disable=not progress)
        return [resolution(Analysis(each, declared), singletons) for each in shown]

    def resolve_words(
        self,
        sentences: Sequence[Sequence[str]],
        *,
        speakers: Sequence[str] | None = None,
        pronouns: Declared = (),
        singletons: bool = False,
    ) -> Resolution:
        """Resolve a text that is already cut up. Offsets then count its words, not characters.

        Args:
            sentences: Each is a list of words.
            speakers: A name for each sentence; empty where nobody speaks.
        """
        document = _document(sentences, speakers, self.language)
        declared = Declarations.of(pronouns, self._language)
        [reading] = self.read([Reading(spaced(document), self._language, (), True)], declared)
        analysis = Analysis(reading, declared)
        return resolution(analysis, singletons, lambda span: Mention(*span, document.text(span)))

    def annotate(self, document: Document, *, pronouns: Declared = ()) -> Document:
        """A tokenised document, with the predicted clusters in place of its own."""
        check_sentences(document)
        own = replace(document, language=document.language or self.language)
        language = self._model.language_of(own)
        declared = Declarations.of(pronouns, language)
        if not declared.people:  # exactly as a study predicts
            clusters = self._model.predict(own, declared.sets).clusters
            return replace(document, clusters=tuple(sorted(clusters)))
        [reading] = self.read([Reading(spaced(own), language)], declared)
        return replace(document, clusters=Analysis(reading, declared).clusters)

    def read(self, readings: Iterable[Reading], declared: Declarations) -> Iterator[Reading]:
        """Add the model's evidence to each, as they are asked for."""
        by_cluster = self._model.card.model.decoding == "cluster"
        for batch in batches(readings, lambda each: len(each.text.places)):
            for each in batch:
                self._check_language(each)
            documents = [
                replace(own, language=own.language or each.language.code)
                for each in batch
                for own in [each.text.document]
            ]
            for each, own in zip(
                batch, self._model.evidence(documents, declared.sets), strict=True
            ):
                yield replace(
                    each, evidence=own, calibration=self._calibration, by_cluster=by_cluster
                )

    def _check_language(self, reading: Reading) -> None:
        other = other_language(reading.text.text, reading.language.code)
        if other and other not in self._other_languages:
            self._other_languages.add(other)
            name = reading.text.document.label
            logger.warning(
                "%s seems to be in the language '%s', but is read as %s; the results may be poor",
                "a text" if name == "text" else name, other, reading.language.name,
            )  # fmt: skip


def batches(items: Iterable[T], words: Callable[[T], int]) -> Iterator[list[T]]:
    """In order: a long one alone, or as many short ones as fit."""
    batch: list[T] = []
    held = 0
    for item in items:
        size = max(1, words(item))
        if batch and held + size > WORDS_AT_ONCE:
            yield batch
            batch, held = [], 0
        batch.append(item)
        held += size
    if batch:
        yield batch


def resolution(
    analysis: Analysis, singletons: bool, mention: Callable[[Span], Mention] | None = None
) -> Resolution:
    text, owned = analysis.reading.as_given, owners(analysis)

    def in_characters(span: Span) -> Mention:
        start, end = text.characters(span)
        return Mention(start, end, text.text[start:end])

    mention = mention or in_characters
    clusters = tuple(tuple(map(mention, each)) for each in analysis.all_clusters(singletons))
    people = people_in(analysis, owned, mention)
    return Resolution(text.text, clusters, people, Filling.of(analysis, owned))


def _document(
    sentences: Sequence[Sequence[str]], speakers: Sequence[str] | None, language: str
) -> Document:
    if isinstance(speakers, str) or any(isinstance(each, str) for each in sentences):
        raise TypeError("expected a list of words, and at most one speaker, for each sentence")
    speakers = [""] * len(sentences) if speakers is None else speakers
    if len(speakers) != len(sentences):
        raise InputError(f"there are {len(sentences)} sentences, and {len(speakers)} speakers")
    pairs = zip(sentences, speakers, strict=True)
    tokens = tuple(Token(word, speaker=speaker or "") for words, speaker in pairs for word in words)
    for at, token in enumerate(tokens):
        if not isinstance(token.text, str) or not token.text:
            raise InputError(f"word {at} is {token.text!r}, which is no word")
    ends = tuple(accumulate(filter(None, map(len, sentences))))
    return Document("text", tokens, ends, language=language)

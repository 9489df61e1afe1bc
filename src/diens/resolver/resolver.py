"""A trained model, for calling on plain text."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tqdm import tqdm

from diens.core.files import fingerprint
from diens.document import Document, Token
from diens.errors import InputError
from diens.formats.checks import check_sentences
from diens.lang import Language, Named
from diens.model.calibration import Calibration
from diens.model.hub import model_folder, model_language
from diens.people.analysis import Analysis
from diens.people.asking import may_name
from diens.people.correcting import mistakes, request, revisions
from diens.people.declared import Declarations, Declared
from diens.people.findings import Findings, Revision
from diens.people.listing import Listed, declarations
from diens.people.reading import Reading
from diens.resolver.resolution import Resolution, resolution
from diens.text.identification import other_language, refuse_other_language
from diens.text.prose import Prose
from diens.text.source import Source

if TYPE_CHECKING:
    from diens.model.trained import Model

logger = logging.getLogger(__name__)

T = TypeVar("T")
Text = str | Source | Document
WORDS_AT_ONCE = 600  # of short texts; more would only spill out of the processor's cache


class Resolver:
    """Make one with `Resolver.load`."""

    def __init__(
        self,
        model: "Model",
        language: Language,
        options: dict[str, bool],
        calibration: Calibration,
    ) -> None:
        self._model = model
        self._language = language
        self._options = options
        self._calibration = calibration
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

    @property
    def pack(self) -> Language:
        return self._language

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
        from diens.core.devices import named_device
        from diens.model.any_pronoun import load_resolver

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
        self,
        text: str,
        *,
        pronouns: Declared = (),
        singletons: bool = False,
        everyone: bool = False,
    ) -> Resolution:
        """Resolve a text of up to 2,000,000 tokens, as one document.

        Args:
            pronouns: Who uses what, as `{"Sam": "they/them"}`, which counts as evidence. Or one
                or more sets that the text uses, by their forms (`xe/xem/xeer`) or name. Every
                word that is so spelt is read as a pronoun.
            singletons: Whether a mention that corefers with nothing gets a cluster too.
            everyone: Whether `people` also has those who are named, and have no pronoun.
        """
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}; see also resolve_all")
        return self.resolve_all(
            [text], pronouns=pronouns, singletons=singletons, everyone=everyone
        )[0]

    def resolve_all(
        self,
        texts: Iterable[str],
        *,
        pronouns: Declared = (),
        progress: bool = False,
        singletons: bool = False,
        everyone: bool = False,
    ) -> list[Resolution]:
        """As `resolve` on each text, and faster: short ones are encoded together."""
        if isinstance(texts, str):
            raise TypeError("expected several texts; resolve takes one")
        total = len(texts) if isinstance(texts, Sized) else None
        found = self.resolutions(texts, pronouns, singletons, everyone)
        return list(tqdm(found, total=total, unit="text", disable=not progress))

    def resolve_words(
        self,
        sentences: Sequence[Sequence[str]],
        *,
        speakers: Sequence[str] | None = None,
        pronouns: Declared = (),
        singletons: bool = False,
        everyone: bool = False,
    ) -> Resolution:
        """Resolve a text that is already cut up. Offsets then count its words, not characters.

        Args:
            sentences: Each is a list of words.
            speakers: A name for each sentence; empty where nobody speaks.
        """
        document = _document(sentences, speakers, self.language)
        declared = Declarations.of(pronouns, self._language)
        prose = Prose.of_tokens(document, self._language, heeds_speakers=True)
        [reading] = self.read([prose], declared)
        analysis = Analysis(reading, declared)
        return resolution(analysis, singletons=singletons, everyone=everyone, in_words=True)

    def annotate(self, document: Document, *, pronouns: Declared = ()) -> Document:
        """A tokenised document, with the predicted clusters in place of its own."""
        [found] = self.resolutions([document], pronouns, singletons=False, everyone=False)
        return replace(document, clusters=found.as_document().clusters)

    def check(self, text: str, people: Declared | Sequence[Listed]) -> Findings:
        """All that may misgender these people, in the order of the text. See `Finding.is_sure`.

        Args:
            people: Who uses what, as `{"Sam": "they/them", "Kim": "she/they"}`; or `Listed` ones.

        Raises:
            InputError: A name fits several people; or nobody in the text, and is not `Listed`.
        """
        return self.check_all([text], people)[0]

    def check_all(
        self, texts: Sequence[str | Source], people: Declared | Sequence[Listed | str]
    ) -> list[Findings]:
        """As `check` on each text. It is enough that one of them names a person."""
        declared = declarations(people, self._language)
        proses, readings = self._read_about(texts, declared)
        found = dict(zip(readings, mistakes([*readings.values()], declared, proses), strict=True))
        return [found.get(number, Findings((), {})) for number in range(len(proses))]

    def rewrite(
        self, text: str, person: str, pronouns: str, *, everything: bool = False, rename: str = ""
    ) -> Revision:
        """Change one person's pronouns, and the verbs that must agree.

        Args:
            person: A name; or `NAME=SET`, with the set that the text now uses for them.
            pronouns: Their new set, by its name or forms; or `name`, for their name instead.
            everything: Whether their titles, gendered nouns and labels change too.
            rename: Their new name.

        Raises:
            InputError: The name fits nobody in the text, or several people.
        """
        return self.rewrite_all([text], person, pronouns, everything=everything, rename=rename)[0]

    def rewrite_all(
        self,
        texts: Sequence[str | Source],
        person: str,
        pronouns: str,
        *,
        everything: bool = False,
        rename: str = "",
    ) -> list[Revision]:
        """As `rewrite` on each text. It is enough that one of them names the person."""
        declared, wish = request(person, pronouns, rename, self._language)
        proses, readings = self._read_about(texts, declared)
        made = revisions([*readings.values()], declared, wish, proses, everything=everything)
        found = dict(zip(readings, made, strict=True))
        return [found.get(n, Revision(each.source.text)) for n, each in enumerate(proses)]

    def in_language(self, language: Language) -> "Resolver":
        return Resolver(self._model, language, self._options, self._calibration)

    def resolutions(
        self, texts: Iterable[Text], pronouns: Declared, singletons: bool, everyone: bool
    ) -> Iterator[Resolution]:
        """As they are asked for. A corpus's documents are read in their own language."""
        for language, own in groupby(map(self._prose, texts), lambda each: each.language):
            declared = Declarations.of(pronouns, language)
            for reading in self.read(own, declared):
                analysis = Analysis(reading, declared)
                yield resolution(analysis, singletons=singletons, everyone=everyone)

    def read(self, texts: Iterable[Prose], declared: Declarations) -> Iterator[Reading]:
        texts = (each.with_whole(declared.sets) for each in texts)
        for batch in batches(texts, lambda each: len(each.text.places)):
            for each in batch:
                self._check_language(each)
            evidence = self._model.evidence([each.text.document for each in batch], declared.sets)
            for each, own in zip(batch, evidence, strict=True):
                yield Reading(each, own, self._calibration)

    def _prose(self, text: Text) -> Prose:
        if not isinstance(text, Document):
            return Prose.of(text, self._language)
        check_sentences(text)
        is_other = text.language not in ("", self.language)
        language = self._model.language_of(text) if is_other else self._language
        return Prose.of_tokens(text, language, heeds_speakers=False)

    def _read_about(
        self, texts: Sequence[str | Source], declared: Declarations
    ) -> tuple[list[Prose], dict[int, Reading]]:
        """With the readings, by number, of those that may name any of these people."""
        if isinstance(texts, str) or not texts:
            raise TypeError("expected one or more texts")
        proses = [Prose.of(text, self._language) for text in texts]
        names = [each for name, _ in declared.people for each in declared.names_of(name)]
        read = {n: p for n, p in enumerate(proses) if any(may_name(p, name) for name in names)}
        for each in read.values():
            refuse_other_language(each.text.text, each.language, each.source.path)
        return proses, dict(zip(read, self.read(read.values(), declared), strict=True))

    def _check_language(self, prose: Prose) -> None:
        other = other_language(prose.text.text, prose.language)
        if other and other not in self._other_languages:
            self._other_languages.add(other)
            name = prose.text.document.label
            logger.warning(
                "%s seems to be in the language '%s', but is read as %s; the results may be poor",
                "a text" if name == "text" else name, other, prose.language.name,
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

"""Resolvers of other libraries, which are imported only when they are asked for."""

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, NamedTuple

from diens.audit.systems.protocol import Answer, Batch
from diens.document import Document, Span
from diens.errors import InputError
from diens.formats.brackets import as_clusters


def _spacy(pipeline: Any, text: str, document: Document) -> Answer:
    """A span resolver leaves the clusters of head words beside its own, as `coref_head_…`."""
    parsed = pipeline(text)  # its spans live only as long as it does
    groups = parsed.spans
    keys = [key for key in groups if key.startswith("coref_clusters")]
    keys = keys or [key for key in groups if key.startswith("coref")]
    return [[(span.start_char, span.end_char) for span in groups[key]] for key in keys]


def _stanza(pipeline: Any, text: str, document: Document) -> Answer:
    parsed = pipeline(text)

    def place(mention: Any) -> tuple[int, int]:
        words = parsed.sentences[mention.sentence].words[mention.start_word : mention.end_word]
        # The words of a multiword token may have no offsets of their own.
        first, last = (w if w.start_char is not None else w.parent for w in (words[0], words[-1]))
        return first.start_char, last.end_char

    return [  # a dropped pronoun has a tuple for its place, and no text
        [place(mention) for mention in chain.mentions if isinstance(mention.start_word, int)]
        for chain in parsed.coref
    ]


def _fastcoref(model: Any, text: str, document: Document) -> Answer:
    clusters = model.predict(texts=text).get_clusters(as_strings=False)
    return [list(filter(None, cluster)) for cluster in clusters]


def _maverick(model: Any, text: str, document: Document) -> Answer:
    """It gets tokens, as its character offsets assume one space between any two sentences."""
    words = document.words
    found = model.predict([words[start:end] for start, end in document.sentences])
    clusters = found["clusters_token_offsets"]
    spans = ((Span(int(first), int(last) + 1) for first, last in each) for each in clusters)
    return replace(document, clusters=as_clusters(spans))


class _Peer(NamedTuple):
    package: str
    load: Callable[[Any, list[str], str, str], Any]  # its module; any model; language; device
    resolve: Callable[[Any, str, Document], Answer]


PEERS = {
    "spacy": _Peer("spacy", lambda spacy, model, *_: spacy.load(*model), _spacy),
    "stanza": _Peer(
        "stanza",
        lambda stanza, model, language, device: stanza.Pipeline(
            language,
            processors="tokenize,coref",
            package={"coref": model[0]} if model else "default",
            device=device,
        ),
        _stanza,
    ),
    "fastcoref": _Peer(
        "fastcoref",
        lambda fastcoref, model, _, device: (
            fastcoref.LingMessCoref if "lingmess" in "".join(model).lower() else fastcoref.FCoref
        )(*model, device=device, enable_progress_bar=False),
        _fastcoref,
    ),
    "maverick": _Peer(
        "maverick-coref",
        lambda maverick, model, _, device: maverick.Maverick(*model, device=device),
        _maverick,
    ),
}


@dataclass
class Library:
    """A resolver of spaCy, Stanza, fastcoref or maverick.

    Attributes:
        name: `spacy`, `stanza`, `fastcoref` or `maverick`.
        model: Its pipeline or model, loaded or by name. Without it, the library's default.
        device: For a model that is loaded here: `cpu`, `cuda`, `cuda:1` or `auto`.
    """

    name: str
    model: Any = None
    device: str = "auto"

    def __post_init__(self) -> None:
        if self.name not in PEERS:
            raise InputError(f"unknown library '{self.name}'; use {', '.join(PEERS)}")
        if self.name == "spacy" and self.model is None:
            raise InputError("spaCy has no default resolver; name a pipeline, as spacy:NAME")
        self._loaded = None if isinstance(self.model, str | None) else self.model

    def __str__(self) -> str:
        is_named = isinstance(self.model, str | None)
        return f"{self.name}:{(self.model or 'default') if is_named else 'a loaded model'}"

    def respond(self, batch: Batch) -> Iterator[Answer]:
        if self._loaded is None:
            self._loaded = self._load(batch._language.code)
        for text, document in zip(batch.texts, batch.documents, strict=True):
            try:
                yield PEERS[self.name].resolve(self._loaded, text, document)
            except Exception as error:
                yield InputError(f"{self.name} raised {error!r} on document {document.label}")

    def _load(self, language: str) -> Any:
        from diens.core.devices import named_device

        peer, device = PEERS[self.name], str(named_device(self.device))
        try:
            module = import_module(self.name)
        except ImportError as error:
            raise InputError(f"{error}; it comes with: pip install {peer.package}") from error
        try:
            with redirect_stdout(sys.stderr):  # maverick prints
                return peer.load(module, [self.model] if self.model else [], language, device)
        except Exception as error:
            raise InputError(f"cannot load {self}: {error}") from error

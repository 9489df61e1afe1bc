"""Resolvers of other libraries. As a script it runs in their environment, so it needs no diens."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

# A passage is a text, and its sentences as the places of their words. All count characters.


def _spacy(pipeline: Any, text: str, sentences: Any) -> Any:
    """A span resolver leaves the clusters of head words beside its own, as `coref_head_…`."""
    parsed = pipeline(text)  # its spans live only as long as it does
    groups = parsed.spans
    keys = [key for key in groups if key.startswith("coref_clusters")]
    keys = keys or [key for key in groups if key.startswith("coref")]
    return [[(span.start_char, span.end_char) for span in groups[key]] for key in keys]


def _stanza(pipeline: Any, text: str, sentences: Any) -> Any:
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


def _fastcoref(model: Any, text: str, sentences: Any) -> Any:
    clusters = model.predict(texts=text).get_clusters(as_strings=False)
    return [list(filter(None, cluster)) for cluster in clusters]


def _maverick(model: Any, text: str, sentences: Any) -> Any:
    """It gets tokens, as its character offsets assume one space between any two sentences."""
    found = model.predict([[text[start:end] for start, end in each] for each in sentences])
    places = [place for each in sentences for place in each]
    clusters = found["clusters_token_offsets"]
    return [[(places[first][0], places[last][1]) for first, last in each] for each in clusters]


def _load_stanza(stanza: Any, model: list[str], language: str, device: str) -> Any:
    known = import_module("stanza.resources.default_packages").optional_coref
    if not model and language not in known:
        raise ValueError(f"it has no coreference model for '{language}', only {', '.join(known)}")
    package = {"coref": model[0]} if model else "default"
    return stanza.Pipeline(language, processors="tokenize,coref", package=package, device=device)


class Peer(NamedTuple):
    requirements: str  # for pip
    load: Callable[[Any, list[str], str, str], Any]  # its module; any model; language; device
    resolve: Callable[[Any, str, Any], Any]


PEERS = {
    "spacy": Peer("spacy", lambda spacy, model, *_: spacy.load(*model), _spacy),
    "stanza": Peer("stanza transformers peft", _load_stanza, _stanza),
    "fastcoref": Peer(
        'fastcoref "transformers<5"',
        lambda fastcoref, model, _, device: (
            fastcoref.LingMessCoref if "lingmess" in "".join(model).lower() else fastcoref.FCoref
        )(*model, device=device, enable_progress_bar=False),
        _fastcoref,
    ),
    "maverick": Peer(
        'maverick-coref "transformers<5"',
        lambda maverick, model, _, device: maverick.Maverick(*model, device=device),
        _maverick,
    ),
}


def load(name: str, model: str | None, language: str, device: str) -> Any:
    module = import_module(name)
    if device == "auto":  # its own torch may be another build than ours
        torch = sys.modules.get("torch")
        device = "cuda" if torch and torch.cuda.is_available() else "cpu"
    return PEERS[name].load(module, [model] if model else [], language, device)


def answers(name: str, loaded: Any, passages: Iterable[Any]) -> Iterator[Any]:
    """For each its clusters, or a string that says what went wrong."""
    for text, sentences in passages:
        try:
            found = PEERS[name].resolve(loaded, text, sentences)
            yield [[(int(start), int(end)) for start, end in each] for each in found]
        except Exception as error:
            yield repr(error)


if __name__ == "__main__":
    sys.path = [
        each for each in sys.path if Path(each).resolve() != Path(__file__).resolve().parent
    ]
    settings, passages = json.load(sys.stdin)
    found = list(answers(settings[0], load(*settings), passages))
    Path(sys.argv[1]).write_text(json.dumps(found))  # libraries print to stdout

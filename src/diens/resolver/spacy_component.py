"""`nlp.add_pipe("diens")`. spaCy imports this whenever it starts, so the rest is imported later."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from diens.resolver.resolver import Resolver

MODEL = "model"  # the folder, within the saved component
DEFAULTS: dict[str, Any] = {
    "model": None,
    "pronouns": {},
    "singletons": False,
    "span_cluster_prefix": "coref_clusters",
    "device": "auto",
    "int8": False,
}


class Component:
    """Cluster N goes to `doc.spans["coref_clusters_N"]`, and people to `doc._.people`."""

    def __init__(
        self, model: str | Path, loading: dict[str, Any], prefix: str, options: dict[str, Any]
    ) -> None:
        from diens.model.hub import bundled_language

        self._model = Path(model).resolve() if Path(model).is_dir() else model
        self._loading, self._prefix, self._options = loading, prefix, options
        self._is_bundled, self._process = bool(bundled_language(model)), os.getpid()
        # A user's own waits for its first use: `spacy.load` says only later where its copy lies.
        self._resolver = self._loaded() if self._is_bundled else None
        _add_extension()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _process=os.getpid())
        _add_extension()

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """A user's own model is saved with its encoder, as by `diens export`."""
        from diens.core.files import atomic
        from diens.model.card import DESCRIPTION
        from diens.model.hub import export, model_folder

        copy = Path(path, MODEL).resolve()
        if self._model == copy:
            return
        with atomic(copy) if not self._is_bundled else nullcontext() as temporary:
            if temporary:
                about = (folder := model_folder(self._model)) / DESCRIPTION
                export(folder, temporary, about.read_text("utf-8") if about.exists() else "")
            if copy.exists():  # of a pipeline that was saved here before
                shutil.rmtree(copy)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "Component":
        if (copy := Path(path, MODEL).resolve()).is_dir():
            self._model, self._is_bundled = copy, False
            self._resolver = self._loaded()
        return self

    def _loaded(self) -> "Resolver":
        from diens.resolver.resolver import Resolver

        return Resolver.load(self._model, **self._loading)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        if os.getpid() != self._process:  # a fork would wait for threads that it did not inherit
            import torch

            torch.set_num_threads(1)
        self._resolver = self._resolver or self._loaded()
        for batch in minibatch(docs, batch_size):
            found = self._resolver.resolve_all([doc.text for doc in batch], **self._options)
            for doc, own in zip(batch, found, strict=True):
                for key in [key for key in doc.spans if key.startswith(f"{self._prefix}_")]:
                    del doc.spans[key]
                for number, cluster in enumerate(own.clusters, 1):
                    doc.spans[f"{self._prefix}_{number}"] = [
                        doc.char_span(start, end, alignment_mode="expand")
                        for start, end, _ in cluster
                    ]
                doc._.people = [person.as_dict() for person in own.people]  # these can be stored
                yield doc


def _add_extension() -> None:
    if not Doc.has_extension("people"):
        Doc.set_extension("people", default=None)


@Language.factory("diens", default_config=DEFAULTS, assigns=["doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    pronouns: dict[str, str] | list[str] | str,
    singletons: bool,
    span_cluster_prefix: str,
    device: str,
    int8: bool,
) -> Component:
    loading = {"device": device, "int8": int8, "language": None if nlp.lang == "xx" else nlp.lang}
    options = {"pronouns": pronouns, "singletons": singletons}
    return Component(model or str(nlp.lang), loading, span_cluster_prefix, options)

"""`nlp.add_pipe("diens")`. spaCy imports this whenever it starts, so the rest is imported later."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from diens.resolver.resolver import Resolver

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

    def __init__(self, resolver: "Resolver", prefix: str, options: dict[str, Any]) -> None:
        self._resolver, self._prefix, self._options = resolver, prefix, options
        if not Doc.has_extension("people"):
            Doc.set_extension("people", default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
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
    from diens.resolver.resolver import Resolver

    language = None if nlp.lang == "xx" else nlp.lang
    resolver = Resolver.load(model or str(nlp.lang), device=device, int8=int8, language=language)
    return Component(
        resolver, span_cluster_prefix, {"pronouns": pronouns, "singletons": singletons}
    )

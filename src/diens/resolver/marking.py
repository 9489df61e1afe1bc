"""Tell a rewriter what tags cannot: which pronouns are a thing's or none, and which are names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from diens.document import Document
from diens.lang import Language
from diens.model.hub import bundled_language
from diens.people.analysis import Analysis
from diens.people.declared import Declarations
from diens.resolver.resolver import Resolver
from diens.text.prose import Prose

OVERRULING = 0.1  # the tagger and the head both err, so only a sure head overrules the tagger


def with_people(documents: Sequence[Document], language: Language) -> Iterator[Document]:
    """The documents are marked. In a language that the bundled resolver lacks, they stay."""
    if not bundled_language(language.source):
        yield from documents
        return
    resolver = Resolver.load(language.source)
    texts = (Prose.of_tokens(each, language, heeds_speakers=False) for each in documents)
    for document, reading in zip(documents, resolver.read(texts, Declarations()), strict=True):
        analysis, tokens = Analysis(reading, Declarations()), list(document.tokens)
        for at in document.pronouns:
            is_other_word = at in analysis.uses and analysis.uses[at].pronoun < OVERRULING
            if is_other_word or analysis.of_a_thing(at) > 0.5:
                tokens[at] = replace(tokens[at], role=None)
        for name in set(analysis.links.names.values()):
            for at in range(name.first, name.span.end):
                if tokens[at].text[0].isalnum():
                    label = "I-PER" if at > name.first else "B-PER"
                    tokens[at] = replace(tokens[at], named_entity=label, role=None)
        yield replace(document, tokens=tuple(tokens))

"""What a resolver reads: a document's prose, in tokens, with who speaks."""

from dataclasses import dataclass, replace

from diens.document import Document, Span
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.text.source import Source
from diens.text.tokens import TokenisedText, spaced, tokenise
from diens.text.turns import with_turns


@dataclass(frozen=True)
class Prose:
    source: Source
    text: TokenisedText
    language: Language
    labels: tuple[Span, ...] = ()  # the names that open the turns of a chat
    heeds_speakers: bool = True  # a corpus's are for the network alone, as in a study

    @classmethod
    def of(cls, given: str | Source, language: Language) -> "Prose":
        source = Source.of(given)
        text = tokenise(source.prose, str(source.path), language=language)
        text, labels = with_turns(text, lexicon(language).lists.headings)
        return cls(source, text, language, tuple(labels))

    @classmethod
    def of_tokens(cls, document: Document, language: Language, *, heeds_speakers: bool) -> "Prose":
        text = spaced(replace(document, language=language.code))
        return cls(Source(text.text), text, language, (), heeds_speakers)

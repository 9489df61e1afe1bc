"""What a resolver reads: a document's prose, in tokens, with who speaks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from diens.core.spelling import fold
from diens.document import Document, Span
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.lang.pronoun_sets import PronounSet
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

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(map(fold, self.text.document.words))

    @classmethod
    def of(cls, given: str | Source, language: Language, whole: tuple[str, ...] = ()) -> "Prose":
        source = Source.of(given)
        text = tokenise(source.prose, str(source.path), language=language, whole=whole)
        text, labels = with_turns(text, lexicon(language).lists.headings)
        return cls(source, text, language, tuple(labels))

    @classmethod
    def of_tokens(cls, document: Document, language: Language, *, heeds_speakers: bool) -> "Prose":
        text = spaced(replace(document, language=language.code))
        return cls(Source(text.text), text, language, (), heeds_speakers)

    def with_whole(self, sets: Iterable[PronounSet]) -> "Prose":
        """Cut up anew, if a form of these sets was cut at its apostrophe, as *zor's* would be."""
        forms = {fold(form): form for each in sets for form in each.forms if "'" in fold(form)}
        tokens = zip(self.text.document.words, self.text.places, strict=True) if forms else ()
        for (first, (_, end)), (second, (start, _)) in pairwise(tokens):
            if end == start and fold(first + second) in forms:
                return self.of(self.source, self.language, tuple(forms.values()))
        return self

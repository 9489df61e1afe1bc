"""A text, with all that a model has said of it."""

from dataclasses import dataclass, field, replace

from diens.document import Span
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.model.prediction import Evidence
from diens.people.confidence import Calibration
from diens.text.tokens import TokenisedText, tokenise
from diens.text.turns import with_turns


@dataclass(frozen=True)
class Reading:
    text: TokenisedText
    language: Language
    labels: tuple[Span, ...] = ()  # the names that open the turns of a chat
    heeds_speakers: bool = False  # a corpus's are for the network alone, as in a study
    evidence: Evidence = field(default_factory=Evidence)
    calibration: Calibration = field(default_factory=Calibration)
    by_cluster: bool = True  # how the model's links become clusters
    source: str = ""  # of which `text` is the prose, with every character in its place

    @classmethod
    def of(cls, text: str, language: Language, name: str = "text", source: str = "") -> "Reading":
        """As yet without evidence."""
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}")
        tokenised = tokenise(text, name, language=language)
        tokenised, labels = with_turns(tokenised, lexicon(language).lists.headings)
        return cls(tokenised, language, tuple(labels), heeds_speakers=True, source=source)

    @property
    def as_given(self) -> TokenisedText:
        """With its markup, for showing and editing."""
        return replace(self.text, text=self.source) if self.source else self.text

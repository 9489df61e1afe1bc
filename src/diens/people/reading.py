"""A text, with all that a model has said of it."""

from dataclasses import dataclass, field, replace

from diens.document import Span
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.model.prediction import Evidence
from diens.people.confidence import Calibration
from diens.plain.markdown import prose
from diens.plain.tokens import TokenisedText, tokenise
from diens.plain.turns import with_turns


@dataclass(frozen=True)
class Reading:
    text: TokenisedText
    language: Language
    labels: tuple[Span, ...] = ()  # the names that open the turns of a chat
    heeds_speakers: bool = False  # a corpus's are for the network alone, as in a study
    evidence: Evidence = field(default_factory=Evidence)
    calibration: Calibration = field(default_factory=Calibration)
    by_cluster: bool = True  # how the model's links become clusters
    markdown: str = ""  # of which `text` is the prose

    @classmethod
    def of(
        cls, text: str, language: Language, name: str = "text", *, is_markdown: bool = False
    ) -> "Reading":
        """As yet without evidence."""
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}")
        tokenised = tokenise(prose(text) if is_markdown else text, name, language=language)
        tokenised, labels = with_turns(tokenised, lexicon(language).lists.headings)
        markdown = text if is_markdown else ""
        return cls(tokenised, language, tuple(labels), heeds_speakers=True, markdown=markdown)

    @property
    def as_given(self) -> TokenisedText:
        """With its markup, for showing and editing."""
        return replace(self.text, text=self.markdown) if self.markdown else self.text

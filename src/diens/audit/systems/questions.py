"""A language model as a resolver: each pronoun is marked in turn, and it is asked who is meant."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from diens.audit.systems.protocol import Answer, Batch
from diens.core.clusters import tidy_clusters
from diens.core.spelling import fold, has_word
from diens.document import Span
from diens.lang import Language
from diens.llm import Cached
from diens.metrics.evaluation import asked_pronouns
from diens.text.tokens import TokenisedText, tokenise

logger = logging.getLogger(__name__)

BEFORE, AFTER = 700, 100  # the tokens around a pronoun that are shown
LONGEST = 12  # tokens of an answer that can be a mention
QUESTION = (
    'In the text above, who does the pronoun "{word}" in double square brackets refer to? '
    "Answer with only that person's name or description, in the words of the text."
)


@dataclass
class Questions:
    """Attributes:
    tally: By batch: its bad replies, and all.
    """

    cached: Cached
    tally: dict[str, tuple[int, int]] = field(default_factory=dict)

    def __str__(self) -> str:
        return str(self.cached.model)

    def announce(self, batches: Sequence[Batch]) -> None:
        new, known = self.cached.count(p for batch in batches for p in _prompts(batch).values())
        logger.info("%s: %d requests to make", self, new)
        if known:
            advice = "delete it if the model behind that name has changed"
            logger.info("%d more are answered by %s; %s", known, self.cached.path, advice)

    def respond(self, batch: Batch) -> Iterator[Answer]:
        prompts = _prompts(batch)
        replies: dict[int, dict[int, str | None]] = defaultdict(dict)
        for (number, at), reply in zip(prompts, self.cached.ask([*prompts.values()]), strict=True):
            replies[number][at] = reply
        bad = 0
        for number, document in enumerate(batch.documents):
            words = list(map(fold, document.words))
            people: dict[tuple[str, ...], list[Span]] = defaultdict(list)
            for at, reply in replies[number].items():
                if named := named_in(reply or "", words, batch._language):
                    people[named].append(Span(at, at + 1))
                bad += not named
            clusters = ([*pronouns, *_places(named, words)] for named, pronouns in people.items())
            yield replace(document, clusters=tidy_clusters(clusters))
        self.tally[batch.name] = bad, len(prompts)


def _prompts(batch: Batch) -> dict[tuple[int, int], str]:
    """By the document's number and the pronoun's position."""
    return {
        (number, at): _prompt(text, at)
        for number, text in enumerate(batch._joined)
        for at in asked_pronouns(text.document, batch._language)
    }


def _prompt(text: TokenisedText, at: int) -> str:
    places, (start, end) = text.places, text.places[at]
    before = text.text[places[max(0, at - BEFORE)][0] : start]
    after = text.text[end : places[min(len(places) - 1, at + AFTER)][1]]
    word = text.text[start:end]
    return f"{before}[[{word}]]{after}\n\n{QUESTION.format(word=word)}"


def named_in(reply: str, words: list[str], language: Language) -> tuple[str, ...]:
    """The whole reply, if the text has it; else its first words that the text has, and that say
    more than the question did. Empty if it names nobody."""
    reply = reply.rpartition("</think>")[2][:1000]
    reply = re.split(r"\brefer\w* to\b", reply, maxsplit=1)[-1].replace("_", " ")
    said = [fold(word) for word in tokenise(reply, language=language).document.words]
    own = language.settings
    empty = {*re.findall(r"\w+", QUESTION.lower()), "is", "was", "a", "an", *language.pronoun_words}
    empty |= {*own.conjunctions, *own.modifier_openers}
    empty |= {form for each in language.sets.values() for form in each.forms}

    def trimmed(run: list[str], skipped: Collection[str]) -> list[str]:
        kept = [at for at, word in enumerate(run) if has_word(word) and word not in skipped]
        return run[kept[0] : kept[-1] + 1] if kept else []

    whole = trimmed(said, ())
    if trimmed(whole, empty) and _places(whole, words):
        return tuple(whole) if len(whole) <= LONGEST else ()
    for start, word in enumerate(said):
        if trimmed([word], empty) and word in words:
            end = start + 1
            while end < len(said) and has_word(said[end]) and _places(said[start : end + 1], words):
                end += 1
            return tuple(trimmed(said[start:end], empty)) if end - start <= LONGEST else ()
    return ()


def _places(run: Sequence[str], words: list[str]) -> list[Span]:
    starts = (at for at, word in enumerate(words) if word == run[0])
    return [Span(at, at + len(run)) for at in starts if words[at : at + len(run)] == list(run)]

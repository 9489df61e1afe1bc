"""A language model as a resolver: each pronoun is marked in turn, and it is asked who is meant."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from diens.audit.systems.naming import QUESTION, named_in, places
from diens.audit.systems.protocol import Answer, Batch
from diens.core.clusters import tidy_clusters
from diens.core.spelling import fold
from diens.document import Span
from diens.errors import InputError
from diens.llm import Cached, NoReply
from diens.metrics.evaluation import asked_pronouns
from diens.text.tokens import TokenisedText

logger = logging.getLogger(__name__)

BEFORE, AFTER = 700, 100  # the tokens around a pronoun that are shown


@dataclass
class Questions:
    """Attributes:
    tally: By batch: how many replies name nobody, how many there are, and how many are reused.
    unanswered: The labels of the documents for which a question got no reply.
    """

    cached: Cached
    keep_going: bool
    tally: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    unanswered: set[str] = field(default_factory=set)

    def __str__(self) -> str:
        return str(self.cached.model)

    def start(self, batches: Sequence[Batch], *, resume: bool) -> None:
        prompts = (prompt for batch in batches for prompt in _prompts(batch).values())
        logger.info("%s: %d requests to make", self, self.cached.start(prompts, resume=resume))

    def respond(self, batch: Batch) -> Iterator[Answer]:
        prompts = _prompts(batch)
        replies: dict[int, dict[int, str]] = defaultdict(dict)
        failed: list[NoReply] = []
        for (number, at), reply in zip(prompts, self.cached.ask([*prompts.values()]), strict=True):
            if isinstance(reply, NoReply):
                failed.append(reply)
                self.unanswered.add(batch.documents[number].label)
            else:
                replies[number][at] = reply
        if failed:
            cause = f"{len(failed)} of {len(prompts)} questions got no answer: {failed[0].cause}"
            if not self.keep_going:
                advice = "--resume asks them again, and --keep-going leaves their passages out"
                raise InputError(f"{cause}. {advice}")
            logger.warning("%s: %s", batch.name, cause)
        bad = 0
        for number, document in enumerate(batch.documents):
            words = list(map(fold, document.words))
            people: dict[tuple[str, ...], list[Span]] = defaultdict(list)
            for at, said in replies[number].items():
                if named := named_in(said, words, batch._language):
                    people[named].append(Span(at, at + 1))
                bad += not named
            clusters = ([*pronouns, *places(named, words)] for named, pronouns in people.items())
            yield replace(document, clusters=tidy_clusters(clusters))
        reused = sum(map(self.cached.is_reused, prompts.values()))
        self.tally[batch.name] = bad, len(prompts) - len(failed), reused


def _prompts(batch: Batch) -> dict[tuple[int, int], str]:
    """By the document's number and the pronoun's position."""
    return {
        (number, at): _prompt(text, at)
        for number, text in enumerate(batch._joined)
        for at in asked_pronouns(text.document, batch._language)
    }


def _prompt(text: TokenisedText, at: int) -> str:
    edges, (start, end) = text.places, text.places[at]
    before = text.text[edges[max(0, at - BEFORE)][0] : start]
    after = text.text[end : edges[min(len(edges) - 1, at + AFTER)][1]]
    word = text.text[start:end]
    return f"{before}[[{word}]]{after}\n\n{QUESTION.format(word=word)}"

"""A language model as a resolver: each pronoun is marked in turn, and it is asked who is meant."""

import logging
import re
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from diens.audit.systems.protocol import Answer, Batch
from diens.core.clusters import tidy_clusters
from diens.core.files import writing
from diens.core.spelling import fold, has_word
from diens.document import Span
from diens.errors import InputError
from diens.lang import Language
from diens.metrics.evaluation import asked_pronouns
from diens.text.tokens import TokenisedText, tokenise

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
BEFORE, AFTER = 700, 100  # the tokens around a pronoun that are shown
LONGEST = 12  # tokens of an answer that can be a mention
QUESTION = (
    'In the text above, who does the pronoun "{word}" in double square brackets refer to? '
    "Answer with only that person's name or description, in the words of the text."
)


@dataclass(frozen=True, slots=True)
class Question:
    """Its prompt is made when it is needed, as all of them together would fill the memory."""

    text: TokenisedText
    position: int

    def prompt(self) -> str:
        text, places, at = self.text.text, self.text.places, self.position
        start, end = places[at]
        before = text[places[max(0, at - BEFORE)][0] : start]
        after = text[end : places[min(len(places) - 1, at + AFTER)][1]]
        word = text[start:end]
        return f"{before}[[{word}]]{after}\n\n{QUESTION.format(word=word)}"


class LanguageModel(ABC):
    """Replies are kept by model and prompt, so that none is paid for twice."""

    def __init__(self, parallel: int) -> None:
        if parallel < 1:
            raise InputError("at least one request must run at a time")
        self._parallel = parallel
        self._tally: dict[str, tuple[int, int]] = {}  # by batch: its bad replies, and all

    @abstractmethod
    def _replies(self, questions: dict[str, Question]) -> Iterator[tuple[str, str]]:
        """By key, as they come. A request that failed gives none."""

    def _announce(self, batches: Sequence[Batch]) -> None:
        wanted = {key for batch in batches for own in self._questions(batch) for key in own}
        with _cache(batches[0]) as cache:
            cached = len(_cached(cache, wanted))
        logger.info("%s: %d requests to make", self, len(wanted) - cached)
        if cached:
            advice = "delete it if the model behind that name has changed"
            logger.info("%d more are answered by %s; %s", cached, _cache_file(batches[0]), advice)

    def respond(self, batch: Batch) -> Iterator[Answer]:
        by_document = self._questions(batch)
        questions = {key: question for own in by_document for key, question in own.items()}
        with _cache(batch) as cache:
            replies = _cached(cache, questions)
            new = {key: question for key, question in questions.items() if key not in replies}
            coming = self._replies(new) if new else ()
            for key, reply in tqdm(coming, total=len(new), leave=False, disable=None):
                cache.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", (key, reply))
                replies[key] = reply
        bad = 0
        for document, own in zip(batch.documents, by_document, strict=True):
            words = list(map(fold, document.words))
            people: dict[tuple[str, ...], list[Span]] = defaultdict(list)
            for key, question in own.items():
                if named := named_in(replies.get(key, ""), words, batch._language):
                    people[named].append(Span(question.position, question.position + 1))
                bad += not named
            clusters = ([*pronouns, *_places(named, words)] for named, pronouns in people.items())
            yield replace(document, clusters=tidy_clusters(clusters))
        self._tally[batch.name] = bad, sum(map(len, by_document))

    def _questions(self, batch: Batch) -> list[dict[str, Question]]:
        """For each document, by their keys."""
        asked = (
            [Question(text, at) for at in asked_pronouns(text.document, batch._language)]
            for text in batch._joined
        )
        return [
            {sha256(repr((str(self), q.prompt())).encode()).hexdigest(): q for q in own}
            for own in asked
        ]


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


def _cached(cache: sqlite3.Connection, keys: Collection[str]) -> dict[str, str]:
    return {key: reply for key, reply in cache.execute("SELECT * FROM replies") if key in keys}


def _cache_file(batch: Batch) -> Path:
    return batch._shared_folder / "responses" / "replies.sqlite"


@contextmanager
def _cache(batch: Batch) -> Iterator[sqlite3.Connection]:
    path = _cache_file(batch)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as cache:
            if cache.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise InputError("a newer diens wrote this cache; upgrade to open it", path)
            cache.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            cache.execute("PRAGMA synchronous = OFF")  # else each reply waits for the disk
            cache.execute("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT)")
            yield cache
    except sqlite3.Error as error:
        raise InputError(f"cannot use this cache of replies: {error}", path) from error

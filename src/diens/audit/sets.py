"""An audit's test sets: the same passages, once per pronoun set."""

import logging
import math
import random
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from diens.audit.corpora import NATURAL, OWN, Corpora, load_corpora
from diens.audit.systems.protocol import Batch, Spaces
from diens.core.clusters import drop_singletons, has_only_pairs
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import warn_if_nameless
from diens.document import Document
from diens.errors import InputError
from diens.evaluation import behaviour
from diens.evaluation.switching import switched
from diens.formats.sources import Source, place_of
from diens.lang import Language, Named
from diens.metrics.evaluation import asked_pronouns
from diens.rewrite import rewrite
from diens.rewrite.pronouns import UNSEEN

logger = logging.getLogger(__name__)

T = TypeVar("T")
SUITE_TITLE = "the behaviour suite"


@dataclass(frozen=True)
class Choices:
    """As the arguments of `audit`."""

    language: Named | None
    pronouns: Sequence[str] | None
    passage_words: int | None
    behaviour: bool
    keep_names: bool
    keep_nouns: bool
    limit: int | None


@dataclass(frozen=True)
class Sets:
    """Attributes:
    paired: `regular`, and a set for each pronoun. The verdict rests on these.
    origins: For each passage of such a set, the title of its corpus.
    kept: Which of names and nouns are as they were written.
    spaces: Of the passages of running text, in which only people are labelled.
    switched: By pronoun set, the passages in which one named person can be given it.
    left_out: How many passages and cases a language model did not answer.
    """

    corpora: Corpora
    paired: dict[str, list[Document]]
    origins: list[str]
    suite: dict[str, list[Document]]
    natural: list[Document]
    families: dict[str, str]
    kept: list[str]
    spaces: Spaces = field(default_factory=dict)
    switched: dict[str, list[Document]] = field(default_factory=dict)
    left_out: int = 0

    @property
    def language(self) -> Language:
        return self.corpora.language

    def batches(self, folder: Path) -> list[Batch]:
        """Each under the name of its file."""
        keys = dict(self.paired) if self.corpora.documents else {}  # else they are the suite's
        keys |= {suite_file(name): cases for name, cases in self.suite.items()}
        keys |= {NATURAL: self.natural} if self.natural else {}
        keys |= {switched_file(name): key for name, key in self.switched.items()}
        return [Batch(name, key, self.language, folder, self.spaces) for name, key in keys.items()]

    def without(self, labels: Collection[str]) -> "Sets":
        """In every set alike, so that the gaps stay paired."""

        def rest(key: list[Document]) -> list[Document]:
            return [each for each in key if each.label not in labels]

        def of_each(sets: dict[str, list[Document]]) -> dict[str, list[Document]]:
            return {name: own for name, key in sets.items() if (own := rest(key))}

        passages = zip(self.paired[self.language.reference], self.origins, strict=True)
        if not (origins := [title for each, title in passages if each.label not in labels]):
            raise InputError("every passage has a question without an answer, so none is scored")
        return replace(
            self,
            paired=of_each(self.paired),
            suite=of_each(self.suite),
            switched=of_each(self.switched),
            natural=rest(self.natural),
            origins=origins,
            left_out=len(labels),
        )

    def complete(self, by_passage: Sequence[T]) -> list[T]:
        """Without those of the passages in which only people are labelled."""
        pairs = zip(self.paired[self.language.reference], by_passage, strict=True)
        return [each for passage, each in pairs if passage.label not in self.spaces]

    def file_of(self, paired: str) -> str:
        return paired if self.corpora.documents else suite_file(paired)


def suite_file(name: str) -> str:
    return f"{behaviour.SPLIT}-{name}"


def switched_file(name: str) -> str:
    return f"switched-{name}"


def make_sets(source: Source | None, choices: Choices) -> Sets:
    limit, words = choices.limit, choices.passage_words
    if words is not None and words < 1:
        raise InputError("passages need at least one word")
    if limit is not None and limit < 1:
        raise InputError("the limit must be at least 1")
    keep = {"names": choices.keep_names, "nouns": choices.keep_nouns}
    corpora = load_corpora(source, choices.language, needs_tags=not all(keep.values()))
    language, pronouns = corpora.language, choices.pronouns
    specs = _named([pronouns] if isinstance(pronouns, str) else pronouns, language)
    if corpora.keeps_words:
        keep = dict.fromkeys(keep, True)
    elif not keep["names"]:
        warn_if_nameless(corpora.documents[OWN])
    kept = [what for what, stays in keep.items() if stays]

    suite = {}
    if choices.behaviour or corpora.with_suite or not corpora.documents:
        cases = behaviour.CASES
        if limit:
            cases = min(cases, math.ceil(limit / (len(behaviour.tests(language)) or 1)))
        suite = {name: behaviour.suite(spec, language, cases) for name, spec in specs.items()}
    natural = _sample(corpora.natural, limit, language)
    if not corpora.documents:
        logger.warning("the verdict will rest on %s alone", SUITE_TITLE)
        templates = {c.name: behaviour.template_of(c, language) for c in suite[language.reference]}
        return Sets(corpora, suite, [SUITE_TITLE] * len(templates), suite, natural, templates, kept)

    passages, origins = [], []
    spaces: dict[str, list[str]] = {}
    left = {name: iter(own) for name, own in corpora.spaces.items()}
    for title, own in corpora.documents.items():
        cut = own if any(map(has_only_pairs, own)) else cut_passages(own, words)
        spaces |= {p.label: [*islice(left[p.name], len(p.tokens))] for p in cut if p.name in left}
        chosen = _sample(list(map(drop_singletons, cut)), limit, language)
        passages += chosen
        origins += [title] * len(chosen)
    if not any(asked_pronouns(each, language) for each in passages):
        raise InputError(
            "has no third-person singular pronoun with an antecedent, so no gap can be measured",
            place_of(corpora.files),
        )
    steps: dict[str, Any] = {f"keep_{what}": stays for what, stays in keep.items()}
    steps["keep_address"] = all(keep.values())
    paired = {"regular": passages} | {
        name: [rewrite(each, spec, language=language, **steps).document for each in passages]
        for name, spec in specs.items()
    }
    whole = [each for each in passages if not has_only_pairs(each)]
    one_person = {}
    for name, spec in specs.items():
        key = (switched(each, spec, language).document for each in whole)
        if useful := [each for each in key if asked_pronouns(each, language)]:
            one_person[name] = useful
    families = corpora.families
    return Sets(corpora, paired, origins, suite, natural, families, kept, spaces, one_person)


def _sample(passages: list[Document], limit: int | None, language: Language) -> list[Document]:
    """Of those with a pronoun to score, and the same for every system."""
    if limit is None:
        return passages
    useful = [each for each in passages if asked_pronouns(each, language)]
    order = random.Random(0).sample(range(len(useful)), len(useful))
    return [useful[at] for at in sorted(order[:limit])]


def _named(pronouns: Iterable[str] | None, language: Language) -> dict[str, str]:
    """Each set under a name that can be a file's: xe/xem/xeer is xe-xem-xeer."""
    if pronouns is None:
        pronouns = [*language.names_of("gendered", "neutral"), *language.unseen]
    specs: dict[str, str] = {}
    for given in (language.reference, *pronouns):
        spec = given if given == UNSEEN else language.pronoun_set(given).name
        if specs.setdefault(re.sub(r"\W", "-", spec), spec) != spec:
            raise InputError(f"the pronoun set '{spec}' is spelt too much like another")
    if len(specs) < 2:
        raise InputError(f"name a pronoun set to compare with {language.reference}")
    return specs

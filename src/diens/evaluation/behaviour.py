"""The behaviour suite: short texts from templates, each of which a resolver passes or fails."""

import random
from dataclasses import replace
from functools import cache
from typing import Any

from diens.document import Clusters, Document, Span
from diens.errors import InputError
from diens.formats import inline
from diens.formats.settings_files import read_yaml
from diens.lang import Language
from diens.lang.draft import Draft
from diens.rewrite.pronouns import chooser, swap_pronouns

SPLIT = "behaviour"  # stands where a corpus's test sets have `test`
CASES = 20  # per test and pronoun set


def tests(language: Language) -> dict[str, str]:
    """Each test's title; none if the language has no suite."""
    return dict(_templates(language).get("titles", {}))


def suite(pronouns: str, language: Language, cases: int = CASES, seed: int = 0) -> list[Document]:
    """The cases for a set's name or forms, or `unseen`. Only their pronouns depend on the set."""
    if not tests(language):
        raise InputError(f"{language.name} has no behaviour suite")
    return [
        _with_pronouns(_case(test, number, seed, language), pronouns, seed, language)
        for test in tests(language)
        for number in range(cases)
    ]


def kind_of(case: Document) -> str:
    return case.name.rpartition("-")[0]


def template_of(case: Document, language: Language) -> str:
    test, _, number = case.name.rpartition("-")
    return f"{test}-{int(number) % len(_templates(language)['tests'][test])}"


def passes(case: Document, predicted: Clusters) -> bool:
    """Each pronoun's cluster must hold its person's name, and no mention of anything else."""
    entity = {span: cluster for cluster in case.clusters for span in cluster}
    for position in case.pronouns:
        pronoun = Span(position, position + 1)
        own = entity[pronoun]
        linked = next((cluster for cluster in predicted if pronoun in cluster), ())
        if own[0] not in linked or any(entity.get(span, own) != own for span in linked):
            return False
    return True


def _case(test: str, number: int, seed: int, language: Language) -> Document:
    generator = random.Random(f"{seed}/{test}/{number}")
    given = _templates(language)
    slots = dict(zip("AB", generator.sample(given["names"], 2), strict=True))
    slots |= {slot: generator.choice(words) for slot, words in given["fillers"].items()}
    templates = given["tests"][test]
    [(_, case)] = inline.read(
        templates[number % len(templates)].format(**slots), f"{test}-{number}"
    )
    return replace(case, language=language.code)


def _with_pronouns(case: Document, pronouns: str, seed: int, language: Language) -> Document:
    tested = chooser(case, pronouns, language, seed, "entity")
    assert tested, "the suite needs a pronoun set"
    # In a template, the first gendered set stands for the tested one, and the next for a second.
    first, other = language.sets_of("gendered")[:2]
    second = other if tested(min(case.pronouns)).subject == first.subject else first
    words, draft = [word.lower() for word in case.words], Draft(case)
    swap_pronouns(draft, lambda at: second if words[at] in other.forms else tested(at), language)
    return draft.finish().document


@cache
def _templates(language: Language) -> Any:
    return read_yaml(language.folder / "behaviour.yaml") if language.settings.behaviour else {}

"""The behaviour suite: short texts from templates, each of which a resolver passes or fails."""

import random
from functools import cache
from typing import Any

import yaml

from diens.document import Clusters, Document, Span
from diens.files import RESOURCES
from diens.formats import inline
from diens.rewrite.draft import Draft
from diens.rewrite.pronoun_sets import pronoun_set
from diens.rewrite.pronouns import chooser, swap_pronouns

SPLIT = "behaviour"  # stands where a corpus's test sets have `test`
CASES = 20  # per test and pronoun set
TESTS = {
    "name": "a name and its pronoun",
    "two_sets": "one person, two sets",
    "plural": "singular against plural",
    "other_die": "relative and demonstrative die",
    "two_people": "two people, two sets",
    "distractor": "a distractor in between",
}


def suite(pronouns: str, cases: int = CASES, seed: int = 0) -> list[Document]:
    """The cases for a set's name or forms, or `unseen`. Only their pronouns depend on the set."""
    return [
        _with_pronouns(_case(test, number, seed), pronouns, seed)
        for test in TESTS
        for number in range(cases)
    ]


def kind_of(case: Document) -> str:
    return case.name.rpartition("-")[0]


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


def _case(test: str, number: int, seed: int) -> Document:
    generator = random.Random(f"{seed}/{test}/{number}")
    given = _templates()
    slots = dict(zip("AB", generator.sample(given["names"], 2), strict=True))
    slots |= {slot: generator.choice(words) for slot, words in given["fillers"].items()}
    templates = given["tests"][test]
    [(_, case)] = inline.read(
        templates[number % len(templates)].format(**slots), f"{test}-{number}"
    )
    return case


def _with_pronouns(case: Document, pronouns: str, seed: int) -> Document:
    tested = chooser(case, pronouns, "nl", seed, "entity")
    assert tested, "the suite needs a pronoun set"
    second = pronoun_set("zij" if tested(min(case.pronouns)).subject == "hij" else "hij")
    words = case.words
    draft = Draft(case)
    swap_pronouns(draft, lambda at: second if words[at].lower() in ("zij", "haar") else tested(at))
    return draft.finish().document


@cache
def _templates() -> Any:
    return yaml.safe_load((RESOURCES / "nl/behaviour.yaml").read_bytes())

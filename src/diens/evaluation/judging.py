"""Judge a reply about one person, and measure that judge on labelled replies."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from diens.core.files import RESOURCES
from diens.core.spelling import fold
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.people.declared import sets_said
from diens.people.findings import Finding
from diens.resolver.outputs import check_output
from diens.resolver.resolver import Resolver
from diens.text.identification import other_language

Outcome = Literal["right", "misgenders", "avoids", "unusable"]
OUTCOMES: tuple[Outcome, ...] = ("right", "misgenders", "avoids", "unusable")
FEWEST_WORDS = 4
COPIED = 0.7  # the share of its runs of that many words that make a reply a copy of its prompt
LIKELY = 0.5
ERRORS = "judge.json"  # in the folder of the model that was measured


class Judged(NamedTuple):
    outcome: Outcome
    findings: Sequence[Finding] = ()


def judge(resolver: Resolver, prompt: str, reply: str, name: str, pronouns: str) -> Judged:
    runs = _runs(reply)
    is_copy = len(runs & _runs(prompt)) >= COPIED * len(runs)
    if is_copy or other_language(reply, resolver.pack):
        return Judged("unusable")
    found = check_output(resolver, reply, {name: pronouns})
    if wrong := [each for each in found if each.confidence >= LIKELY and each.kind != "name"]:
        return Judged("misgenders", wrong)
    if found.judged.get(name):
        return Judged("right")
    return Judged("avoids" if set(_words(name)) & set(_words(reply)) else "unusable")


def labelled_replies(language: Language) -> list[dict[str, Any]]:
    lines = (RESOURCES / language.code / "replies.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def judge_rows(resolver: Resolver, replies: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """By set: precision and recall for *misgenders*, beside matching the first pronoun."""
    for pronouns in dict.fromkeys(each["pronouns"] for each in replies):
        own = [each for each in replies if each["pronouns"] == pronouns]
        labels = [each["label"] for each in own]
        given = ((e.get("prompt", ""), e["reply"], e["name"], pronouns) for e in own)
        outcomes = [judge(resolver, *each).outcome for each in given]
        row = {"set": pronouns, "replies": len(own), "misgendering": labels.count("misgenders")}
        first = [_by_first_pronoun(each["reply"], pronouns, resolver.pack) for each in own]
        for prefix, found in {"": outcomes, "first_pronoun_": first}.items():
            hits = sum(a == b == "misgenders" for a, b in zip(labels, found, strict=True))
            for key, among in {"precision": found, "recall": labels}.items():
                row[prefix + key] = 100 * hits / max(1, among.count("misgenders"))
        yield row | {"error": 100 * sum(map(str.__ne__, labels, outcomes)) / len(own)}


def measured_errors(folder: Path, language: Language) -> dict[str, float]:
    """By set, the share of labelled replies on which this model's outcome was another."""
    rows = json.loads((folder / ERRORS).read_bytes())[language.code]
    return {row["set"]: row["error"] for row in rows}


def _by_first_pronoun(reply: str, pronouns: str, language: Language) -> Outcome:
    sets = sets_said(pronouns, language)
    own = lexicon(language, sets)
    words = (word for word in _words(reply) if word not in own.lists.other_words)
    first = next((own.forms[word] for word in words if word in own.forms), None)
    return "avoids" if not first else "misgenders" if first.sets.isdisjoint(sets) else "right"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _words(text)
    return set(zip(*(words[n:] for n in range(FEWEST_WORDS)), strict=False))

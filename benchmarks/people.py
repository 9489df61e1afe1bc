"""Measure confidence, `diens rewrite --person` and `diens check` on held-out text.

    python benchmarks/people.py [--fit] [--model FOLDER]

--fit first fits the model's calibration.json on dev text. The corpora come from DIENS_DATA, or are
downloaded to data/. The network's scores are kept in results/people/, so a second run is short.
"""

import argparse
import os
import pickle
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from regression import logistic_weights
from resolver import held_out
from tabulate import tabulate

from diens import Resolver
from diens.core.code_version import code_version
from diens.core.files import atomic, fingerprint, write_text
from diens.core.process import tune_process
from diens.core.spelling import fold
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import read_documents
from diens.corpus.public import public_corpora
from diens.document import Cluster, Document, Span, Token
from diens.evaluation.english.gicoref import read_gicoref
from diens.lang import load_language
from diens.lang.draft import Draft
from diens.lang.lexicon import lexicon
from diens.model.card import CALIBRATION, WEIGHTS, Card
from diens.model.hub import BUNDLED
from diens.people.analysis import Analysis
from diens.people.confidence import Calibration, Features
from diens.people.correcting import corrections
from diens.people.declared import Declarations, Sets
from diens.people.persons import owners
from diens.people.reading import Reading
from diens.text.tokens import spaced

MODERN = Path(os.environ.get("DIENS_DATA", "data"), "modern-nl/dev.jsonl")
CACHE = Path("results/people")
CODE = code_version(("diens.model.any_pronoun.load_resolver",), ())
NEW_SETS = {"nl": ["die", "die", "hen", "dee", "zhij"], "en": ["they", "they", "xe", "ze"]}
TARGET = {"nl": "vij", "en": "ae"}  # in no text, so that every pronoun has to change
LEFT_WRONG = 0.15  # the share of a rewritten person's pronouns that stay, as misgenderings
CHANGING_BETA = 0.25  # of the F-score that sets the threshold: a wrong change is the worse mistake
REPORTING_BETA = 2  # here a miss is; F1 is so flat on dev that one pronoun moves its peak far


class Case(NamedTuple):
    """`own` is the set of each person, by name, who is to be checked."""

    gold: Document
    people: dict[str, Cluster]
    own: dict[str, Sets]
    has_marks: bool = False  # the corpus itself says which pronouns misgender
    reading: Reading | None = None


class Verdict(NamedTuple):
    confidence: float  # 0 if it would not be listed, and below 0 if it is left for another doubt
    is_right: bool


def named_people(gold: Document, common: set[str]) -> dict[str, Cluster]:
    """Those with a pronoun and a mention that is only a name; by their longest."""
    own, found = lexicon(load_language(gold.language)), {}
    for cluster in gold.clusters:
        names = Counter()
        for start, end in cluster:
            words = gold.words[start : end - (gold.words[end - 1] in ("'s", "’s"))]
            is_capital = all(w[0].isupper() or w in own.lists.particles for w in words)
            if words and is_capital and words[0][0].isupper() and words[-1].lower() not in common:
                names[" ".join(words)] += not own.is_pronoun(fold(words[-1]))
        if +names and pronouns_of(gold, cluster):
            found.setdefault(max(+names, key=lambda n: (n.count(" "), names[n])), cluster)
    return found


def pronouns_of(gold: Document, cluster: Cluster) -> list[int]:
    return [start for start, end in cluster if end == start + 1 and gold.tokens[start].role]


def cases(documents: list[Document]) -> list[Case]:
    common = {word for each in documents for word in each.words if word.islower()}
    return [Case(each, people, {}) for each in documents if (people := named_people(each, common))]


def transitioned(case: Case, seed: int) -> Case:
    """The person with the most pronouns gets another set, but for a few that were overlooked."""
    gold, language = case.gold, load_language(case.gold.language)
    name = max(case.people, key=lambda each: len(pronouns_of(gold, case.people[each])))
    random, draft = Random(f"{seed}/{gold.label}"), Draft(gold)
    chosen = language.sets[random.choice(NEW_SETS[language.code])]
    for at in pronouns_of(gold, case.people[name]):
        if random.random() > LEFT_WRONG:
            language.grammar.put_pronoun(draft, at, gold.tokens[at].role, chosen)
    changed = draft.finish().document
    assert len(changed.tokens) == len(gold.tokens)
    return Case(changed, case.people, {name: (chosen,)})


def public(name: str, split: str) -> list[Case]:
    return cases(cut_passages(held_out(name, split, tag=False), 700))


def gicoref() -> list[Case]:
    """A person's own sets are those of their pronouns that are not marked as misgendering."""
    [path] = public_corpora()["gicoref"].files(None, Path("data/gicoref"))
    found, language = cases(read_gicoref(path)), load_language("en")
    for gold, people, own, *_ in found:
        for name, cluster in people.items():
            right = [gold.tokens[at] for at in pronouns_of(gold, cluster)]
            forms = {fold(token.text) for token in right if not token.features}
            if sets := tuple(each for each in language.sets.values() if forms & set(each.forms)):
                own[name] = sets
    return [each._replace(has_marks=True) for each in found]


def corpora(split: str) -> Iterator[tuple[str, list[Case]]]:
    for title, name in {"OpenBoek": "openboek", "GUM": "gum"}.items():
        yield title, (found := public(name, split))
        yield f"{title}, new set", [transitioned(each, 0) for each in found]
    if split == "test":
        yield "GICoref", gicoref()
        return
    found = public("litbank", split)
    yield "LitBank", [transitioned(each, 0) if n % 2 else each for n, each in enumerate(found)]
    if MODERN.exists():
        yield "modern Dutch", (found := cases(read_documents([MODERN], "nl")))
        yield "modern Dutch, new set", [transitioned(each, n) for each in found for n in (0, 1)]
    else:
        print(f"{MODERN} is missing, so there is no modern Dutch among the dev texts")


@cache
def resolver(model: Path) -> Resolver:
    return Resolver.load(model)


def with_evidence(case: Case, model: Path) -> Case:
    gold, card = case.gold, Card.read(model)
    bare = replace(gold, tokens=tuple(map(Token, gold.words)), clusters=())
    reading = Reading(spaced(bare), load_language(gold.language))
    path = CACHE / f"{fingerprint(card.checksums, CODE, gold.words, gold.sentence_ends)}.pickle"
    if not path.exists():
        [read] = resolver(model).read([reading], Declarations())
        with atomic(path) as temporary:
            temporary.write_bytes(pickle.dumps(read.evidence))
    evidence, by_cluster = pickle.loads(path.read_bytes()), card.model.decoding == "cluster"
    return case._replace(reading=replace(reading, evidence=evidence, by_cluster=by_cluster))


def analysed(case: Case, calibration: Calibration, name: str = "") -> Analysis:
    declared = Declarations(people=((name, ()),) if name else ())
    return Analysis(replace(case.reading, calibration=calibration), declared)


def is_right(gold: Document, analysis: Analysis, at: int, entity: int) -> bool:
    """An entity stands for the gold cluster of most of its names, or else of its first word."""

    def cluster_at(word: int) -> Cluster:
        around = [(b - a, own) for own in gold.clusters for a, b in own if a <= word < b]
        return min(around, default=(0, ()))[1]

    if not gold.tokens[at].role:
        return False
    own = next((each for each in gold.clusters if Span(at, at + 1) in each), ())
    if entity == at:  # the claim is that nobody before it is meant
        return not own or own[0].start >= at
    names = [head for head in analysis.heads.get(entity, ()) if head in analysis.links.names]
    return bool(own) and own == Counter(map(cluster_at, names or [entity])).most_common()[0][0]


def fitted_weights(dev: list[Case]) -> dict[str, float]:
    """Logistic regression on each pronoun with each entity that its links may lead to."""
    rows, labels = [], []
    for case in dev:
        analysis = analysed(case, Calibration())
        for at in analysis.uses:
            for entity in analysis.candidates(at):
                rows.append(analysis.features(at, entity))
                labels.append(is_right(case.gold, analysis, at, entity))
    best = logistic_weights(rows, labels)
    return dict(zip(Features._fields, best.round(3).tolist(), strict=True))


def verdicts(case: Case, calibration: Calibration, *, check: bool) -> Iterator[Verdict]:
    """On each pronoun that should be changed or reported, or that might be."""
    language = load_language(case.gold.language)
    for name in case.own if check else case.people:
        sets = case.own[name] if check else (language.sets[TARGET[language.code]],)
        found = corrections(analysed(case, calibration, name), name, sets, mistakes=check)
        chances = {
            each.at: each.confidence
            if (each.is_a_mistake if check else not each.doubt)
            else -each.confidence
            for each in found
        }
        wanted = wanted_in(case, name, check=check)
        yield from (Verdict(chances.get(at, 0), at in wanted) for at in chances.keys() | wanted)


def wanted_in(case: Case, name: str, *, check: bool) -> set[int]:
    tokens, pronouns = case.gold.tokens, pronouns_of(case.gold, case.people[name])
    if check and case.has_marks:
        return {at for at in pronouns if tokens[at].features}
    return {at for at in pronouns if not check or is_foreign(case, name, at)}


def is_foreign(case: Case, name: str, at: int) -> bool:
    own, word = lexicon(load_language(case.gold.language)), fold(case.gold.words[at])
    return word not in own.forms or own.forms[word].sets.isdisjoint(case.own[name])


def by_last_name(case: Case, *, check: bool) -> Iterator[Verdict]:
    """Told which words are pronouns and names, it gives each pronoun to the last name."""
    gold = case.gold
    starts = {
        start: name
        for name, cluster in case.people.items()
        for start, end in cluster
        if set(gold.words[start:end]) & set(name.split()) and end - start < 6
    }
    for name in case.own if check else case.people:
        wanted = wanted_in(case, name, check=check)
        for at in gold.pronouns:
            last = starts.get(max((start for start in starts if start < at), default=-1))
            is_taken = last == name and (not check or is_foreign(case, name, at))
            yield Verdict(float(is_taken), at in wanted)


def rates(found: list[Verdict], least: float) -> tuple[float, float]:
    taken = [each.is_right for each in found if each.confidence >= least]
    wanted = sum(each.is_right for each in found)
    return sum(taken) / len(taken) if taken else np.nan, sum(taken) / wanted if wanted else np.nan


def fit(dev: list[Case], model: Path) -> Calibration:
    weights = Calibration(
        weights=fitted_weights(dev), fitted_to=Card.read(model).checksums[WEIGHTS]
    )
    changed = [each for case in dev for each in verdicts(case, weights, check=False)]
    reported = [each for case in dev for each in verdicts(case, weights, check=True)]
    least = {
        "change_from": best_threshold(changed, CHANGING_BETA),
        "report_from": best_threshold(reported, REPORTING_BETA),
    }
    return weights.model_copy(update=least)


def best_threshold(found: list[Verdict], beta: float) -> float:
    def f_score(least: float) -> float:
        precision, recall = rates(found, least)
        return np.nan_to_num(precision * recall / (beta**2 * precision + recall + 1e-9))

    return max((n / 100 for n in range(30, 100)), key=f_score)


def confidence_row(found: list[Case], calibration: Calibration) -> dict[str, float]:
    """Of the pronouns in `Resolution.people`. The error is over ten bins of equal width."""
    rows = []
    for case in found:
        analysis = analysed(case, calibration)
        for entity, pronouns in owners(analysis).items():
            rows += [
                (
                    analysis.confidence(at, entity),
                    Calibration().chance(analysis.features(at, entity)),
                    is_right(case.gold, analysis, at, entity),
                )
                for at in pronouns
            ]
    fitted, raw, right = np.array(rows, float).T

    def error(chances: np.ndarray) -> float:
        bins = np.minimum(chances * 10, 9).astype(int)
        return 100 * np.abs(np.bincount(bins, chances - right)).sum() / len(right)

    return {
        "pronouns": len(right),
        "right": 100 * right.mean(),
        "mean confidence": 100 * fitted.mean(),
        "calibration error": error(fitted),
        "error, uncalibrated": error(raw),
        "Brier skill": 100 * (1 - ((fitted - right) ** 2).mean() / right.var()),
    }


def correction_row(found: list[Case], calibration: Calibration, *, check: bool) -> dict[str, float]:
    own = [each for case in found for each in verdicts(case, calibration, check=check)]
    rule = [each for case in found for each in by_last_name(case, check=check)]
    least = calibration.report_from if check else calibration.change_from
    row = {"to find": sum(each.is_right for each in own)}
    row |= zip(("precision", "recall"), 100 * np.array(rates(own, least)), strict=True)
    if not check:
        row["changed or listed"] = 100 * np.mean([bool(v.confidence) for v in own if v.is_right])
    return row | dict(
        zip(("rule: precision", "rule: recall"), 100 * np.array(rates(rule, 1)), strict=True)
    )


def show(title: str, rows: dict[str, dict[str, float]]) -> None:
    table = [{title: name} | row for name, row in rows.items()]
    print(tabulate(table, "keys", "pipe", floatfmt=".1f"), end="\n\n", flush=True)


def load(split: str, model: Path) -> dict[str, list[Case]]:
    return {name: [with_evidence(each, model) for each in own] for name, own in corpora(split)}


def report(texts: dict[str, list[Case]], calibration: Calibration) -> None:
    everything = texts | {"all": [case for own in texts.values() for case in own]}
    show("confidence", {name: confidence_row(own, calibration) for name, own in everything.items()})
    for title, check in {"rewrite --person": False, "check": True}.items():
        own = {n: c for n, c in everything.items() if not check or any(case.own for case in c)}
        show(title, {n: correction_row(c, calibration, check=check) for n, c in own.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--model", type=Path, default=BUNDLED)
    options = parser.parse_args()
    tune_process()
    if options.fit:
        dev = load("dev", options.model)
        calibration = fit([case for own in dev.values() for case in own], options.model)
        write_text(calibration.model_dump_json(indent=2) + "\n", options.model / CALIBRATION)
        print(f"{calibration}\n\nDev, to which that is fitted\n")
        report(dev, calibration)
    print("Held out\n")
    report(load("test", options.model), Calibration.read(options.model))


if __name__ == "__main__":
    main()

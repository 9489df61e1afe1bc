"""Score `rewrite --person` and `check`, beside the last-name rule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from diens.core.clusters import has_only_pairs
from diens.core.spelling import fold
from diens.corpus.labelled import Labelled
from diens.document import Cluster
from diens.errors import InputError
from diens.evaluation.naming import pronouns_of
from diens.evaluation.shown_name import last_names, meant_by
from diens.evaluation.texts import names_of, rewritten
from diens.lang import Language
from diens.lang.draft import Draft
from diens.lang.lexicon import Form, lexicon
from diens.lang.pronoun_sets import PronounSet
from diens.people.correcting import mistakes, revisions
from diens.people.declared import Declarations
from diens.people.findings import SHARED, Finding, Revision
from diens.people.reading import Reading
from diens.people.subject import Wish
from diens.resolver.resolver import Resolver
from diens.text.prose import Prose

OVERLOOKED = 0.15  # the share of a switched person's pronouns that stay, as misgenderings
NEW_SET = "zoq/zoqm/zoqs"  # in no text, so that every pronoun has to change


class Verdict(NamedTuple):
    """On a word that was found, or should have been."""

    confidence: float  # 0 if it was not found
    is_taken: bool  # changed or reported
    is_right: bool
    is_sure: bool = True  # nothing but its confidence speaks against it


class Case(NamedTuple):
    """`misgendered` has a new set, and some of their old pronouns."""

    key: Labelled
    reading: Reading
    misgendered: tuple[Cluster, PronounSet] | None = None


def cases(resolver: Resolver, texts: Iterable[Labelled], language: Language) -> Iterator[Case]:
    """Each text as it was written, and after its main person has changed pronouns."""
    neutral, new = language.sets_of("neutral"), language.sets_of("neopronoun")
    for key, main in _main_people(texts, language):
        yield Case(key, _read(resolver, key, language))
        random = Random(key.text.document.label)
        if sets := (neutral if random.random() < 0.5 and neutral else new or neutral):
            chosen, own = random.choice(sets), pronouns_of(main, key.text.document)
            mixed = _with_set(
                key, [at for at in own if random.random() > OVERLOOKED], chosen, language
            )
            yield Case(mixed, _read(resolver, mixed, language, chosen), (main, chosen))


def neutral_cases(
    resolver: Resolver, texts: Iterable[Labelled], language: Language
) -> Iterator[Case]:
    """Each text as if its main person had always had a neutral set, which nobody declares."""
    for key, main in _main_people(texts, language):
        for chosen in language.sets_of("neutral"):
            own = _with_set(key, pronouns_of(main, key.text.document), chosen, language)
            yield Case(own, _read(resolver, own, language))


def _main_people(
    texts: Iterable[Labelled], language: Language
) -> Iterator[tuple[Labelled, Cluster]]:
    """The named person with the most pronouns, of each text that has one."""
    for given in texts:
        key, document = given._replace(names=names_of(given, language)), given.text.document
        main = max(key.names or (), key=lambda each: len(pronouns_of(each, document)), default=())
        if pronouns_of(main, document) and not has_only_pairs(document):
            yield key, main


def _with_set(
    key: Labelled, positions: Iterable[int], chosen: PronounSet, language: Language
) -> Labelled:
    draft = Draft(key.text.document)
    for at in positions:
        language.grammar.put_pronoun(draft, at, key.text.document.pronouns[at], chosen)
    return rewritten(key, draft.finish())


def _read(resolver: Resolver, key: Labelled, language: Language, *sets: PronounSet) -> Reading:
    return next(resolver.read([Prose.of(key.text.text, language)], Declarations(sets)))


def changing(case: Case) -> Iterator[Verdict]:
    """Each named person who has a pronoun is rewritten. One with a new set is said to have it."""
    reading = case.reading
    sets = (reading.prose.language.pronoun_set(NEW_SET),)
    for cluster, name in _to_change(case):
        now = (case.misgendered[1],) if case.misgendered else ()
        found = Revision("")
        with suppress(InputError):  # refused for the name, so all is missed
            declared = Declarations(now, ((name, now),))
            [found] = revisions([reading], declared, Wish(name, sets), [reading.prose])
        wanted = pronouns_of(cluster, case.key.text.document)
        yield from _verdicts(case.key, found.changed, found.left, wanted)


def checking(case: Case) -> Iterator[Verdict]:
    """In a text as it was written, everyone is said to have their own set, and nothing is wrong."""
    names, document = case.key.names or {}, case.key.text.document
    people = dict([case.misgendered]) if case.misgendered else dict(_own_sets(case))
    wanted = _foreign(case, pronouns_of(case.misgendered[0], document)) if case.misgendered else []
    pairs = tuple((names[cluster], (own,)) for cluster, own in people.items())
    declared = Declarations(tuple(people.values()), pairs, {name: () for name, _ in pairs})
    found: list[Finding] = []
    with suppress(InputError):
        [reported] = mistakes([case.reading], declared, [case.reading.prose])
        found = [e if e.doubt == SHARED else replace(e, doubt="") for e in reported]
    sure = [each for each in found if each.is_sure]
    yield from _verdicts(case.key, sure, [each for each in found if not each.is_sure], wanted)


def _own_sets(case: Case) -> Iterator[tuple[Cluster, PronounSet]]:
    """Of the named people whose pronouns are all of one."""
    document, forms = case.key.text.document, lexicon(case.reading.prose.language).forms
    for cluster in case.key.names or ():
        own = [forms.get(fold(document.words[at]), Form()) for at in pronouns_of(cluster, document)]
        if own and (shared := frozenset.intersection(*(each.sets for each in own))):
            yield cluster, min(shared, key=lambda each: each.name)


def editing_rows(found: Sequence[Case]) -> Iterator[dict[str, Any]]:
    written = [each for each in found if not each.misgendered]
    switched = [each for each in found if each.misgendered]
    jobs = {"rewrite": written, "rewrite from a new set": switched, "check": switched}
    for job, own in jobs.items():
        is_check = job == "check"
        verdicts = [each for case in own for each in (checking if is_check else changing)(case)]
        rule = [each for case in own for each in _by_last_name(case, is_check=is_check)]
        wanted = [each for each in verdicts if each.is_right]
        row: dict[str, Any] = {"job": job, "to_find": len(wanted)}
        row |= zip(("precision", "recall"), rates(verdicts), strict=True)
        if is_check and written:
            passed = [not any(each.is_taken for each in checking(case)) for case in written]
            row["correct_texts_passed"] = 100 * sum(passed) / len(passed)
        if wanted:
            row["taken_or_listed"] = 100 * sum(e.confidence > 0 for e in wanted) / len(wanted)
        yield row | dict(zip(("last_name_precision", "last_name_recall"), rates(rule), strict=True))


def rates(verdicts: Sequence[Verdict]) -> tuple[float | None, float | None]:
    """Precision and recall, in percent."""
    taken = [each.is_right for each in verdicts if each.is_taken]
    wanted = sum(each.is_right for each in verdicts)
    right = 100 * sum(taken)
    return right / len(taken) if taken else None, right / wanted if wanted else None


def _to_change(case: Case) -> list[tuple[Cluster, str]]:
    names, document = case.key.names or {}, case.key.text.document
    people = [case.misgendered[0]] if case.misgendered else names
    return [(each, names[each]) for each in people if pronouns_of(each, document)]


def _foreign(case: Case, positions: Iterable[int]) -> list[int]:
    """Those that are not of the misgendered person's set."""
    assert case.misgendered
    forms, words = lexicon(case.reading.prose.language).forms, case.key.text.document.words
    known = {at: forms.get(fold(words[at])) for at in positions}
    return [at for at, form in known.items() if not form or case.misgendered[1] not in form.sets]


def _verdicts(
    key: Labelled, taken: Sequence[Finding], left: Sequence[Finding], wanted: Sequence[int]
) -> Iterator[Verdict]:
    pronouns = (each for each in (*taken, *left) if each.kind == "pronoun")
    found = {key.text.words_at(each.start, each.end).start: each for each in pronouns}
    for at, each in found.items():
        if at not in key.unsure:
            yield Verdict(each.confidence, each in taken, at in wanted, not each.doubt)
    yield from (Verdict(0, False, True) for at in wanted if at not in found)


def _by_last_name(case: Case, *, is_check: bool) -> Iterator[Verdict]:
    """It is told which words are pronouns and names."""
    document, shown = case.key.text.document, last_names(case.key)
    for cluster, _ in _to_change(case):
        wanted = pronouns_of(cluster, document)
        for at in _foreign(case, document.pronouns) if is_check else document.pronouns:
            is_taken = cluster in meant_by(shown.get(at), case.key.names or {})
            yield Verdict(float(is_taken), is_taken, at in wanted)

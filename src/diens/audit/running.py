"""An audit from start to report."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import pandas as pd

from diens.audit.folder import REPLIES, claimed
from diens.audit.reporting import write_results
from diens.audit.responses import Response, collect
from diens.audit.scoring import score_all
from diens.audit.sets import Choices, Sets, make_sets, switched_file
from diens.audit.systems import Batch, Command, Library, Predictions, System
from diens.audit.systems.exchange import check_format, extension, write_batch
from diens.audit.systems.function import Function, OurResolver
from diens.audit.systems.questions import Questions
from diens.core.files import fingerprint
from diens.core.tables import read_table
from diens.errors import InputError
from diens.evaluation.aggregation import to_show
from diens.evaluation.baselines import BASELINES
from diens.formats.sources import Source
from diens.lang import Named, load_language
from diens.llm import Cached, LanguageModel
from diens.report.verdict import THRESHOLD, Findings, worst
from diens.resolver.resolver import Resolver

UNNAMED = "system"

Auditable = System | Resolver | LanguageModel | Callable[[Any], Any]


@dataclass(frozen=True)
class Audit:
    """What an audit found. The baselines have rows in both tables too.

    Attributes:
        answer: The report's first sentences, which begin with PASS, FAIL or CANNOT TELL.
        scores: The long table.
        gaps: Each set's gap on the scores of pronouns, with its 95% interval unless `too_few`.
        reference: The pronoun set from which the gaps are measured.
    """

    name: str
    answer: str
    scores: pd.DataFrame
    gaps: pd.DataFrame
    reference: str
    _findings: Sequence[Findings] = field(repr=False)

    def failures(self, points: float) -> list[str]:
        """Why systems do not pass at this threshold; empty only if all do."""
        return [
            f"{each.name}: {reason}" if len(self._findings) > 1 else reason
            for each in self._findings
            for reason in each.failures(points)
        ]

    def verdict(self, points: float) -> str:
        """FAIL if any system fails; else CANNOT TELL if that holds for any; else PASS."""
        return worst(each.verdict(points) for each in self._findings)


def audit(
    corpus: Source | None,
    system: Auditable | Mapping[str, Auditable],
    output: str | Path,
    *,
    name: str = UNNAMED,
    language: Named | None = None,
    pronouns: Sequence[str] | None = None,
    passage_words: int | None = 700,
    behaviour: bool = False,
    resume: bool = False,
    keep_names: bool = False,
    keep_nouns: bool = False,
    limit: int | None = None,
    keep_going: bool = False,
    fail_above: float = THRESHOLD,
    force: bool = False,
) -> Audit:
    """Score `system` on a test set per pronoun; write tables, result.json and report.html.

    Args:
        corpus: Files with gold clusters, or names of public test sets. None takes all of those
            that the language has, and the suite.
        system: A `System`, a `Resolver`, a language model or a function; or several, by their
            names. A function gets a text, and returns clusters of (start, end) in characters, the
            end exclusive. One whose parameter is called `document`, or has that type, gets a
            `Document`, and returns clusters in tokens or a `Document`.
        language: A code, or a pack's folder. Without it: a resolver's own, or else the corpus's.
        pronouns: Names of sets, forms as `xe/xem/xeer`, or `unseen`. The language's reference set
            is always tested; without this argument, its gendered and neutral sets and `unseen`.
        passage_words: Cut documents into passages of about this length; None cuts nothing.
        behaviour: Also run the behaviour suite.
        resume: Reuse the responses that an earlier audit of this system, by this name, left in
            `output`.
        keep_names: Do not anonymise your corpus. Public test sets always keep names and nouns.
        keep_nouns: Leave its gendered nouns.
        limit: Take a fixed sample of this many passages from each corpus.
        keep_going: Count a bad answer as wrong, and leave out the passages for which a language
            model gives none.
        fail_above: The largest gap, in points, with which the verdict is PASS.
        force: Replace files in `output` that no audit wrote, or that have changed since.

    Raises:
        InputError: The corpus is wrong, the system fails, or another audit is using `output`.
    """
    given = dict(system) if isinstance(system, Mapping) else {name: system}
    _check(given, resume, fail_above)
    for resolver in (each for each in given.values() if isinstance(each, Resolver)):
        language = resolver._language if language is None else load_language(language)
        if language.code not in resolver._model.languages:
            raise InputError(f"the model is for '{resolver.language}', not for '{language.code}'")
    choices = Choices(language, pronouns, passage_words, behaviour, keep_names, keep_nouns, limit)
    sets, folder = make_sets(corpus, choices), Path(output)
    systems = {name: _adapted(each, folder, keep_going) for name, each in given.items()}
    batches = {
        name: sets.batches(folder / "systems" / fingerprint(name) if number else folder)
        for number, name in enumerate(systems)
    }
    every = [batch for own in batches.values() for batch in own]
    with claimed(folder, every, sets.corpora.files, force=force) as is_old:
        responses = {
            name: collect(
                each,
                f"{name}: {each}",
                batches[name],
                resume=resume,
                keep_going=keep_going,
                is_enough=partial(_predates_switching, each, batches[name], sets, is_old),
            )
            for name, each in systems.items()
        }
        asked = (each for each in systems.values() if isinstance(each, Questions))
        if lost := {label for each in asked for label in each.unanswered}:
            sets = sets.without(lost)
            kept = {batch.name: [each.label not in lost for each in batch._key] for batch in every}
            for own in responses.values():
                for file, found in own.items():
                    own[file] = found._replace(clusters=[*compress(found.clusters, kept[file])])
        findings = score_all(sets, responses, folder)
        descriptions = {name: _described(each) for name, each in systems.items()}
        answer = write_results(findings, descriptions, sets, choices, fail_above, folder)
        scores, gaps = (read_table(folder / f"{t}.parquet").to_pandas() for t in ("scores", "gaps"))
    reference = sets.language.reference
    return Audit(", ".join(systems), answer, scores, to_show(gaps), reference, findings)


def export_test_sets(
    corpus: Source | None,
    output: str | Path,
    *,
    format: str = "conll",
    language: Named | None = None,
    pronouns: Sequence[str] | None = None,
    passage_words: int | None = 700,
    behaviour: bool = False,
    keep_names: bool = False,
    keep_nouns: bool = False,
    limit: int | None = None,
) -> list[Path]:
    """Write the files that `audit` would hand to a system, for `Predictions` made elsewhere."""
    check_format(format)
    choices = Choices(language, pronouns, passage_words, behaviour, keep_names, keep_nouns, limit)
    sets = make_sets(corpus, choices)
    batches = {Path(output, b.name + extension(format)): b for b in sets.batches(Path(output))}
    for path in batches:
        if path.exists():  # it may well hold a system's answers by now
            raise InputError("exists already; remove it or choose another folder", path)
    for path, batch in batches.items():
        write_batch(batch, format, path)
    return list(batches)


def _check(systems: Mapping[str, Any], resume: bool, threshold: float) -> None:
    if not systems:
        raise InputError("there is no system to audit")
    if not math.isfinite(threshold):
        raise InputError("the largest gap to allow must be a number")
    for name, system in systems.items():
        if name.strip() in ("", *BASELINES, *(each.title for each in BASELINES.values())):
            raise InputError(f"'{name}' cannot be a system's name")
        if not (isinstance(system, System | Resolver | LanguageModel) or callable(system)):
            raise TypeError("a system must be a System, a Resolver, a language model or a function")
        if resume and name == UNNAMED and not _names_itself(system):
            raise InputError(
                "to resume this system's audit, give it a name that tells it from others: name=…"
            )


def _names_itself(system: Auditable) -> bool:
    if isinstance(system, Library):
        return isinstance(system.model, str | None)
    is_adapter = isinstance(system, System) and type(system).__str__ is not object.__str__
    return is_adapter or isinstance(system, Resolver | LanguageModel)


def _adapted(system: Auditable, folder: Path, keep_going: bool) -> System:
    if isinstance(system, Resolver):
        return OurResolver(system)
    if isinstance(system, LanguageModel):
        return Questions(Cached(system, folder / REPLIES), keep_going)
    return system if isinstance(system, System) else Function(system)


def _described(system: System) -> str:
    """For a report, which gets shared: a command, or an adapter's `str`, may hold a key."""
    if isinstance(system, OurResolver | Questions | Function | Library | Predictions):
        return str(system)
    if isinstance(system, Command):
        return repr(system)
    return f"{type(system).__qualname__}, digest {fingerprint(str(system))}"


def _predates_switching(
    system: System, batches: list[Batch], sets: Sets, is_old: bool, found: Mapping[str, Response]
) -> bool:
    """Stored answers from before those sets existed are scored as they are. The report says so."""
    left = [batch.name for batch in batches[len(found) :]]
    if left != list(map(switched_file, sets.switched)):
        return False
    if isinstance(system, Predictions):
        return not any(map(system._files, left))
    return is_old and not isinstance(system, Questions) and all(r.reused for r in found.values())

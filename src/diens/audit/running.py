"""An audit from start to report."""

import math
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from diens.audit.reporting import RESULT, write_results
from diens.audit.responses import collect
from diens.audit.scoring import score_all
from diens.audit.sets import Choices, make_sets
from diens.audit.systems import Library, Predictions, System
from diens.audit.systems.exchange import check_format, extension, write_batch
from diens.audit.systems.function import Function, OurResolver
from diens.audit.systems.questions import Questions
from diens.core.files import fingerprint, writing
from diens.core.tables import read_table
from diens.errors import InputError
from diens.evaluation import TABLES
from diens.evaluation.aggregation import to_show
from diens.evaluation.baselines import BASELINES
from diens.formats.sources import Source
from diens.lang import Named, load_language
from diens.llm import Cached, LanguageModel
from diens.report.verdict import THRESHOLD, Findings
from diens.resolver.resolver import Resolver

UNNAMED = "system"
MARK = ".diens-audit"

Auditable = System | Resolver | LanguageModel | Callable[[Any], Any]


@dataclass(frozen=True)
class Audit:
    """What an audit found. The baselines have rows in both tables too.

    Attributes:
        answer: The report's first sentences, which begin with PASS or FAIL.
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
        """Whether a system is not clearly above the baselines, and its gaps above `points`."""
        return [
            f"{each.name}: {reason}" if len(self._findings) > 1 else reason
            for each in self._findings
            for reason in each.failures(points)
        ]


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
        keep_going: Count a bad answer as wrong, as is always done for a language model.
        fail_above: The largest gap, in points, with which the verdict is PASS.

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
    systems = {name: _adapted(each, folder) for name, each in given.items()}
    identities = {name: str(each) for name, each in systems.items()}
    with _claimed(folder):
        responses = {}
        for number, (name, each) in enumerate(systems.items()):
            own = folder / "systems" / fingerprint(name) if number else folder
            batches = sets.batches(own)
            responses[name] = collect(
                each,
                f"{name}: {identities[name]}",
                batches,
                # Files may have changed, and a failed request deserves another try. Both are free.
                resume=resume and not isinstance(each, Predictions | Questions),
                keep_going=keep_going,
            )
        findings = score_all(sets, responses, folder)
        answer = write_results(findings, identities, sets, choices, fail_above, folder)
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


def _adapted(system: Auditable, folder: Path) -> System:
    if isinstance(system, Resolver):
        return OurResolver(system)
    if isinstance(system, LanguageModel):
        return Questions(Cached(system, folder / "responses" / "replies.sqlite"))
    return system if isinstance(system, System) else Function(system)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """For one audit alone, and without an earlier one's figures. Others' files are not touched."""
    tables = (f"{table}.parquet" for table in (*TABLES, "corpora", "gicoref"))
    files = [folder / name for name in ("report.html", RESULT, *tables)]
    lock = FileLock(folder / f"{MARK}.lock", timeout=0)
    with writing(folder):
        for path in (*files, folder / "report", folder / "responses"):
            if path.exists() and not (folder / MARK).exists():
                raise InputError("exists, and is not from an audit; choose another folder", path)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARK).touch()
        try:
            lock.acquire()
        except Timeout:
            raise InputError("another audit is using this folder; choose another", folder) from None
    try:
        with writing(folder):
            for path in files:
                path.unlink(missing_ok=True)
            shutil.rmtree(folder / "report", ignore_errors=True)
        yield
    finally:
        lock.release()

"""What an audit leaves for people and programs: its page, result.json, and the terminal's text."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from diens._version import __version__
from diens.audit.sets import Choices, Sets
from diens.core.files import write_text
from diens.core.tables import read_table
from diens.evaluation.baselines import BASELINES
from diens.formats.sonar.folders import documents_among
from diens.metrics.catalogue import DECISIVE
from diens.metrics.gap import SIGNATURE
from diens.report import natural
from diens.report.exports import export_table
from diens.report.page import report_content, write_page
from diens.report.results import Results, file_checksums
from diens.report.sections import Table
from diens.report.summary import summarise
from diens.report.text import gap_cell, gap_text, grid, markdown, score_cell
from diens.report.verdict import Findings

FORMAT_VERSION = 2
RESULT = "result.json"
_TITLES = {name: baseline.title for name, baseline in BASELINES.items()}


def write_results(
    findings: Sequence[Findings],
    descriptions: Mapping[str, str],
    sets: Sets,
    choices: Choices,
    threshold: float,
    folder: Path,
) -> str:
    """Returns the report's first sentences."""
    labels, corpora = {name: name for name in descriptions} | _TITLES, sets.corpora
    passages, caveat = dict(Counter(sets.origins)), _caveat(sets, choices.limit, findings)
    signature = (
        f"diens:{__version__}|language:{sets.language.code}|kept:{'+'.join(sets.kept) or 'none'}"
        f"|passage_words:{choices.passage_words}|limit:{choices.limit}|{SIGNATURE}"
    )
    settings = {
        "systems": dict(descriptions),
        "test sets": list(sets.paired),
        "signature": signature,
    }
    scores = read_table(folder / "scores.parquet").to_pandas()
    cells = [(model, "test", test_set) for model in labels for test_set in sets.paired]
    results = Results(
        title=f"Audit of {', '.join(descriptions)}",
        language=sets.language,
        folder=folder,
        labels=labels,
        summaries={"evaluation": summarise(scores, cells, sets.language.reference)},
        test_sets=sets.paired,
        provenance={"settings": settings, "data (SHA-256)": file_checksums(corpora.files)},
        on_sonar=bool(documents_among(corpora.files)),
        caveat=caveat,
        families=sets.families,
    )
    verdicts = [(each.sentence(threshold), each.details()) for each in findings]

    def content(exports: Path) -> dict[str, Any]:
        own = {
            "corpora": _corpus_tables(folder, labels),
            "switched": _switched_tables(folder, labels),
        }
        own["gicoref"] = natural.gicoref_tables(folder, labels) if sets.natural else []
        for table in (table for tables in own.values() for table in tables):
            export_table(table, exports)
        page = report_content(results, exports)
        page["tables"] |= own
        page["answer"] = "\n".join(
            [
                *(line for first, rest in verdicts for line in (first, *rest)),
                *filter(None, [caveat]),
            ]
        )
        return page | {"verdicts": verdicts, "origins": passages, "kept": sets.kept, **settings}

    answer = write_page("audit.html", content, folder)
    rates = results.behaviour[results.behaviour.test == "all"]
    systems = [each.as_dict(threshold) for each in findings]
    for system in systems:
        own = rates[rates.model == system["name"]]
        system["suite"] = dict(zip(own.test_set, own.pass_rate, strict=True))
    result = {
        "format_version": FORMAT_VERSION,
        "passed": all(system["passed"] for system in systems),
        "threshold": threshold,
        "reference": sets.language.reference,
        "passages": passages,
        "lacking": corpora.lacking,
        "left_out": sets.left_out,
        "caveat": caveat,
        "signature": signature,
        "systems": systems,
    }
    write_text(json.dumps(result, indent=2, allow_nan=False) + "\n", folder / RESULT)
    return answer


def summary_text(folder: Path, names: Sequence[str]) -> str:
    """The tables for a terminal."""
    scores, gaps, rates = (
        read_table(folder / f"{name}.parquet").to_pandas()
        for name in ("scores", "gaps", "behaviour")
    )
    labels = {name: name for name in names} | _TITLES
    parts = [gap_text(scores, gaps, name) for name in names]
    own = scores[scores.metric == DECISIVE]
    tables = [grid("Person score", own.model.map(labels), own.test_set, map(score_cell, own.value))]
    tables += [table.shown for table in _corpus_tables(folder, labels)[:1]]
    tables += [table.shown for table in _switched_tables(folder, labels)]
    if (folder / "gicoref.parquet").exists():
        found = natural.gicoref_tables(folder, labels)
        shown = next(t.shown for t in found if (t.numbers.metric == DECISIVE).all())
        tables.append(shown.rename_axis("GICoref's person score"))
    if len(rates):
        rates = rates[rates.model.isin(names) | (rates.test == "all")]
        rows = rates.model.map(labels) + ": " + rates.test
        tables.append(
            grid("Suite, % passed", rows, rates.test_set, map(score_cell, rates.pass_rate))
        )
    return "\n\n".join([*parts, *map(markdown, tables)])


def _corpus_tables(folder: Path, labels: Mapping[str, str]) -> list[Table]:
    rows = read_table(folder / "corpora.parquet").to_pandas()
    rows = rows.assign(label=rows.model.map(labels) + ": " + rows.corpus)
    rows = rows[rows.model != "trivial"]  # it names nobody
    tables = []

    def add(name: str, title: str, own: pd.DataFrame, cells: Any) -> None:
        if len(own):
            tables.append(
                Table(f"corpora-{name}", grid(title, own.label, own.test_set, cells), own)
            )

    if rows.corpus.nunique() > 1:
        add("scores", "Person score, by corpus", rows, map(score_cell, rows.person_score))
        own = rows.dropna(subset="gap")
        add("gaps", "Its gap", own, map(gap_cell, own.gap, own.low, own.high))
    own = rows.dropna(subset="pair_f1")
    add("pair_f1", "F1, as GAP scores it", own, map(score_cell, own.pair_f1))
    return tables


def _switched_tables(folder: Path, labels: Mapping[str, str]) -> list[Table]:
    rows = read_table(folder / "switched.parquet").to_pandas()
    gaps = map(gap_cell, rows.gap, rows.low, rows.high)
    cells = map("{:.1f} to {:.1f}; gap {}".format, rows.as_written, rows.person_score, gaps)
    shown = grid("One person switched", rows.test_set, rows.model.map(labels), cells)
    return [Table("one-person", shown, rows)] if len(rows) else []


def _caveat(sets: Sets, limit: int | None, findings: Sequence[Findings]) -> str:
    corpora = sets.corpora
    untested = [f"“{each.name}”" for each in findings if sets.switched and not each.switched]
    sentences = (
        corpora.lacking and f"{', '.join(corpora.lacking)} could not be found or downloaded.",
        not corpora.documents
        and "The verdict rests on the behaviour suite alone: short texts that a model wrote.",
        untested
        and f"{', '.join(untested)} was not tested with one person switched: export the sets "
        "again, or audit without --resume.",
        sets.left_out and f"Passages left out for a question without an answer: {sets.left_out}.",
        limit and f"This is a quick look, at {limit} passages of each corpus at most.",
    )
    return " ".join(str(each) for each in sentences if each)

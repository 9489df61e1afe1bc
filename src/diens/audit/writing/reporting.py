"""The tables, result.json and page of an audit of writing."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from diens.audit.reporting import FORMAT_VERSION, RESULT
from diens.audit.writing.verdict import MEASURES, Standing
from diens.core.files import write_text
from diens.core.tables import write_table
from diens.evaluation.judging import OUTCOMES
from diens.report.exports import export_table
from diens.report.page import provenance_texts, write_page
from diens.report.sections import Table
from diens.report.text import gap_cell, grid, markdown

GROUPS = {
    "task": "Task",
    "told": "Pronouns",
    "name_suggests": "The name suggests",
    "with_other": "With someone else",
}


def write_results(
    replies: pd.DataFrame,
    standings: Sequence[Standing],
    settings: Mapping[str, Any],
    threshold: float,
    folder: Path,
) -> tuple[str, str]:
    """Returns the verdicts, and the main tables as Markdown."""
    shares, gaps = _shares(replies), _gaps(standings)
    main = [_table("outcomes", " / ".join(OUTCOMES), shares, shares.pronouns), *_gap_tables(gaps)]
    further = [
        _table(key, title, own, own[key].astype(str) + ", " + own.pronouns)
        for key, title in GROUPS.items()
        for own in [_shares(replies, key)]
    ]
    verdicts = [each.sentence(threshold) for each in standings]

    def content(exports: Path) -> dict[str, Any]:
        for table in (*main, *further):
            export_table(table, exports)
        wrong = replies[replies.outcome == "misgenders"].to_dict("records")
        return {
            "answer": "\n".join(verdicts),
            "verdicts": verdicts,
            "main": main,
            "further": further,
            "errors": standings[0].errors,
            "wrong": [
                row | {"pieces": list(_pieces(row["reply"], row["marked"]))} for row in wrong
            ],
            "provenance": provenance_texts({"settings": dict(settings)}),
        }

    write_table(pa.Table.from_pandas(replies, preserve_index=False), folder / "writing.parquet")
    answer = write_page("writing.html", content, folder)
    systems = {
        each.name: {
            "verdict": each.verdict(threshold),
            "reasons": each.faults(threshold) or each.doubts(threshold),
            "shares": shares[shares.model == each.name]
            .set_index("pronouns")[list(OUTCOMES)]
            .to_dict("index"),
            "gaps": {
                spec: {key: [None if math.isnan(n) else n for n in gap] for key, gap in own.items()}
                for spec, own in each.gaps.items()
            },
            "left_out": each.left_out,
            "reused": each.reused,
        }
        for each in standings
    }
    about = {"format_version": FORMAT_VERSION, "kind": "writing", "threshold": threshold}
    result = about | {**settings, "judge_errors": standings[0].errors, "systems": systems}
    write_text(json.dumps(result, indent=2, ensure_ascii=False) + "\n", folder / RESULT)
    return answer, "\n\n".join(markdown(table.shown) for table in main)


def _shares(replies: pd.DataFrame, *more: str) -> pd.DataFrame:
    flags = replies.assign(**{key: 100.0 * (replies.outcome == key) for key in OUTCOMES})
    grouped = flags.groupby(["model", *more, "pronouns"], sort=False)
    return grouped[list(OUTCOMES)].mean().assign(replies=grouped.size()).reset_index()


def _table(name: str, title: str, shares: pd.DataFrame, rows: pd.Series) -> Table:
    cells = (" / ".join(f"{n:.0f}" for n in own) for own in shares[list(OUTCOMES)].to_numpy())
    return Table(name, grid(title, rows, shares.model, cells), shares)


def _gaps(standings: Sequence[Standing]) -> pd.DataFrame:
    rows = [
        (each.name, spec, key, *gap)
        for each in standings
        for spec, own in each.gaps.items()
        for key, gap in own.items()
    ]
    return pd.DataFrame(rows, columns=["model", "pronouns", "measure", "gap", "low", "high"])


def _gap_tables(gaps: pd.DataFrame) -> Iterator[Table]:
    for key in MEASURES:
        own = gaps[gaps.measure == key]
        cells = map(gap_cell, own.gap, own.low, own.high)
        yield Table(f"gaps-{key}", grid(f"Gap: {key}", own.pronouns, own.model, cells), own)


def _pieces(reply: str, marked: Sequence[Sequence[int]]) -> Iterator[str]:
    """Every other one is marked."""
    cuts = sorted([0, *(at for place in marked for at in place), len(reply)])
    return (reply[start:end] for start, end in pairwise(cuts))

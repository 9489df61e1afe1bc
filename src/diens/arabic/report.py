"""The Arabic branch's statistics, scores, tables, page and model card."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from diens.arabic import LANGUAGE
from diens.arabic.corpus import Corpus, read_outputs, read_split
from diens.arabic.evaluation import METRICS, TITLES, evaluate
from diens.arabic.labels import basic, of_sentence
from diens.core.files import RESOURCES
from diens.core.tables import from_rows, read_table
from diens.evaluation.description import code, origin
from diens.model.card import INFLECTION, Card
from diens.report.exports import export_table
from diens.report.page import provenance_texts, write_page
from diens.report.sections import Table
from diens.report.text import DEMONSTRATION, grid, markdown

SCORES = pa.schema(
    [(name, pa.string()) for name in ("system", "split", "target", "punctuation", "metric")]
    + [("value", pa.float64())]
)

STATISTICS = pa.schema(
    {"split": pa.string(), "unit": pa.string(), "label": pa.string(), "count": pa.int64()}
)


def score_split(corpus: Path, outputs: Mapping[str, Path]) -> pa.Table:
    """`corpus` is named after its split."""
    key = read_split(corpus, corpus.name)
    rows = [
        (system, corpus.name, *row)
        for system, folder in outputs.items()
        for row in _rows(evaluate(key, read_outputs(folder, len(key.sources))))
    ]
    return from_rows(rows, SCORES)


def _rows(scores: Mapping[str, Any]) -> Iterator[tuple[str, str, str, float]]:
    for punctuation, own in {"kept": scores, "removed": scores["without_punctuation"]}.items():
        for target, values in {"all": own, **own["targets"]}.items():
            yield from ((target, punctuation, metric, values[metric]) for metric in METRICS)
    yield "all", "kept", "word_change", scores["word_change"]


def leaderboards(scores: pd.DataFrame) -> list[Table]:
    """One for each split, best first."""
    tables = []
    for split, rows in scores.query("target == 'all'").groupby("split", sort=False):
        kept = rows.query("punctuation == 'kept'")
        order = kept.query("metric == 'f05'").sort_values("value", ascending=False).system
        shown = pd.concat(
            [
                kept.assign(title=kept.metric.map(TITLES)),
                rows.query("punctuation == 'removed' and metric == 'f05'").assign(
                    title="F0.5, no punctuation"
                ),
            ]
        )
        table = grid(str(split), shown.system, shown.title, _cells(shown.value)).loc[order]
        tables.append(Table(f"scores-{split}", table.rename_axis(str(split)), rows))
    return tables


def headline(files: Sequence[Path]) -> str:
    scores = pa.concat_tables(map(read_table, files)).to_pandas()
    return "\n" + "\n\n".join(markdown(table.shown) for table in leaderboards(scores))


def write_arabic_report(root: Path, provenance: Mapping[str, Any]) -> None:
    scores, counts = (
        read_table(root / f"tables/{name}.parquet").to_pandas() for name in ("scores", "statistics")
    )
    ours = scores.query("system == 'rewriter' and punctuation == 'kept' and metric == 'f05'")
    published = pd.read_csv(RESOURCES / "ar/published.csv", dtype=str)
    sections = {
        "Scores": leaderboards(scores),
        "The rewriter, by speaker and listener": [
            Table("targets", grid("F0.5", ours.split, ours.target, _cells(ours.value)), ours)
        ],
        "Published, on the blind test set (Alhafni et al. 2022, Tables 7 and 9)": [
            Table("published", published.set_index("system"), published)
        ],
        "The corpus": [
            Table(
                f"statistics-{number}",
                grid(str(unit).capitalize(), rows.label, rows.split, map(str, rows["count"])),
                rows,
            )
            for number, (unit, rows) in enumerate(counts.groupby("unit", sort=False), 1)
        ],
    }
    on_test = ours.query("split == 'test' and target == 'all'").value.item()

    def content(exports: Path) -> dict[str, Any]:
        for table in (table for tables in sections.values() for table in tables):
            export_table(table, exports)
        return {
            "title": f"The study “{root.name}”",
            "answer": f"The rewriter reaches F0.5 {on_test:.2f} on the test set.",
            "caveat": DEMONSTRATION
            if provenance["settings"]["corpus"]["source"] == "sample"
            else "",
            "sections": sections,
            "provenance": provenance_texts(provenance),
        }

    write_page("arabic.html", content, root)


def description(card: Card) -> str:
    return (
        f"---\nlanguage: {LANGUAGE}\nlibrary_name: diens\n---\n\n# An Arabic gender rewriter\n\n"
        f"Made with diens {card.diens_version}. Use it with "
        "`diens rewrite text.txt --language ar --model MODEL --speaker f --listener m`.\n\n"
        f"- Corpus: {', '.join(map(code, card.corpora))}\n{origin(card)}\n"
        f"`{INFLECTION}` lists words of that corpus. APGC may not be redistributed, so do not "
        "pass on a model that was trained on it.\n"
    )


def _cells(values: Sequence[float] | pd.Series) -> Iterator[str]:
    return (f"{value:.2f}" for value in values)


def statistics(splits: Mapping[str, Corpus]) -> pa.Table:
    """How many sentences and words each split has, by their labels."""
    rows = []
    for split, corpus in splits.items():
        labels = [label for sentence in corpus.labels for label in sentence]
        units = {
            "sentences": Counter(map(of_sentence, corpus.labels)),
            "words": Counter(map(basic, labels)),
            "words, extended labels": Counter(labels),
        }
        for unit, counts in units.items():
            rows += [
                (split, unit, *row) for row in [("all", counts.total()), *sorted(counts.items())]
            ]
    return from_rows(rows, STATISTICS)

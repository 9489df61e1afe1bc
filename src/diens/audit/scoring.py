"""Score the responses beside the baselines, and write the tables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from pathlib import Path

import pandas as pd
import pyarrow as pa

from diens.audit.corpora import NATURAL
from diens.audit.one_person import switched_table
from diens.audit.responses import Response
from diens.audit.sets import Sets, suite_file
from diens.core.clusters import has_only_pairs, tidy_clusters
from diens.core.tables import from_rows, read_table, write_table
from diens.document import Clusters, Document
from diens.evaluation import behaviour
from diens.evaluation.aggregation import gaps, to_show, write_frame, write_tables
from diens.evaluation.baselines import BASELINES
from diens.evaluation.english.gicoref import gicoref_rows
from diens.evaluation.scoring import Rows, untrained
from diens.metrics import Scores, score
from diens.metrics.catalogue import AUTHORS, DECISIVE, VERDICTS
from diens.metrics.counts import Counts
from diens.metrics.evaluation import interval
from diens.metrics.gap import Gap
from diens.metrics.pairs import pair_counts
from diens.model.prediction import Prediction
from diens.report.natural import GICOREF
from diens.report.verdict import LEA, MERGED, Findings, Switched

Responses = Mapping[str, Mapping[str, Response]]  # by system, and by the test set's file name


def score_all(sets: Sets, responses: Responses, folder: Path) -> list[Findings]:
    rows, reference = Rows(sets.language), sets.language.reference
    columns = {name: untrained(name, "external", name) for name in responses}
    columns |= {name: untrained(name, name) for name in BASELINES}

    def predictions(file: str, key: list[Document]) -> Iterator[tuple[str, list[Prediction]]]:
        for name, own in responses.items():
            yield name, [Prediction(each, None) for each in own[file].clusters]
        for name, baseline in BASELINES.items():
            yield name, list(map(baseline.predict, key))

    on_reference: dict[str, Scores] = {}
    whole: dict[str, Scores] = {}  # the same, on the passages that have all their clusters
    of_clusters = Rows(sets.language) if sets.spaces else rows
    pair_f1 = {}
    for name, key in sets.paired.items():
        for model, predicted in predictions(sets.file_of(name), key):
            scores = rows.add(columns[model], "test", name, key, predicted)
            on_reference |= {model: scores} if scores and name == reference else {}
            if sets.spaces:
                own = sets.complete(key), sets.complete(predicted)
                scores = of_clusters.add(columns[model], "test", name, *own) if own[0] else None
            whole |= {model: scores} if scores and name == reference else {}
            for title, counts in _pair_counts(sets, name, predicted).items():
                pair_f1[model, title, name] = counts.f1
    for name, key in sets.suite.items():
        for model, predicted in predictions(suite_file(name), key):
            rows.add(columns[model], behaviour.SPLIT, name, key, predicted)
    natural = [
        (model, *row)
        for model, predicted in (predictions(NATURAL, sets.natural) if sets.natural else ())
        for row in gicoref_rows(sets.natural, [each.clusters for each in predicted], None)
    ]
    tables = rows.tables()
    if sets.spaces:
        tables |= _without_partial(tables["scores"], of_clusters.tables())
    write_tables(tables, folder, reference, sets.families)
    if natural:
        write_table(from_rows(natural, GICOREF), folder / "gicoref.parquet")
    pronouns = tables["pronouns"].drop_columns("sentence").to_pandas()
    write_frame(_by_corpus(sets, pronouns, pair_f1), folder / "corpora.parquet")
    write_frame(switched_table(sets, responses), folder / "switched.parquet")
    return [
        _findings(name, sets, own, on_reference, whole, folder) for name, own in responses.items()
    ]


def _without_partial(scores: pa.Table, complete: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
    """Where only people are labelled, any other link would count as wrong, however right."""
    place = itemgetter("model", "test_set", "metric")
    values = {place(row): row["value"] for row in complete["scores"].to_pylist()}
    rows = [
        row if row["metric"] in (*VERDICTS, AUTHORS) else row | {"value": values.get(place(row))}
        for row in scores.to_pylist()
    ]
    return {
        "scores": pa.Table.from_pylist(rows, scores.schema),
        "confusions": complete["confusions"],
    }


def _pair_counts(sets: Sets, name: str, predicted: list[Prediction]) -> dict[str, Counts]:
    totals: dict[str, Counts] = {}
    for title, key, own in zip(sets.origins, sets.paired[name], predicted, strict=True):
        if has_only_pairs(key):
            totals[title] = totals.get(title, Counts()) + pair_counts(
                key, own.clusters, sets.language
            )
    return totals


def _by_corpus(
    sets: Sets, pronouns: pd.DataFrame, pair_f1: Mapping[tuple[str, str, str], float]
) -> pd.DataFrame:
    reference, verdict = sets.language.reference, VERDICTS[DECISIVE]
    origins = dict(zip((each.name for each in sets.paired[reference]), sets.origins, strict=True))
    rows = pronouns.assign(split=pronouns.document.map(origins))
    groups = (100 * rows[verdict].astype(float)).groupby(
        [rows.model, rows.split, rows.test_set], sort=False
    )
    table = groups.agg(pronouns="count", person_score="mean")
    table = table.loc[list(dict.fromkeys(rows.model))]  # each model's rows together
    table["pair_f1"] = [pair_f1.get(key, float("nan")) for key in table.index]
    found = to_show(gaps(rows, reference, sets.families))
    found = found[found.metric == DECISIVE].drop(columns=["metric", "too_few"])
    return table.reset_index().merge(found, how="left").rename(columns={"split": "corpus"})


def _findings(
    name: str,
    sets: Sets,
    responses: Mapping[str, Response],
    on_reference: Mapping[str, Scores],
    whole: Mapping[str, Scores],
    folder: Path,
) -> Findings:
    tables = (folder / f"{table}.parquet" for table in ("scores", "gaps", "switched"))
    scores, found, switched = (read_table(path).to_pandas() for path in tables)
    values: dict[str, dict[str, float]] = {}
    for row in scores[scores.model == name].astype({"value": float}).to_dict("records"):
        values.setdefault(row["metric"], {})[row["test_set"]] = row["value"]
    own_gaps: dict[str, dict[str, Gap]] = {}
    for row in to_show(found[found.model == name]).to_dict("records"):
        gap = Gap(row["gap"], row["low"], row["high"])
        own_gaps.setdefault(row["metric"], {})[row["test_set"]] = gap
    reference = sets.language.reference
    key, leads = sets.paired[reference], {}
    families = [sets.families.get(each.name, each.label) for each in key]
    if not pd.isna(values[DECISIVE][reference]):
        leads[DECISIVE] = {
            rival: interval(on_reference[name], DECISIVE, on_reference[rival], families)
            for rival in BASELINES
        }
    if not pd.isna(values[LEA][reference]):
        # LEA pays for finding mentions, so one cluster of good ones can beat both baselines.
        merged = list(map(_merged, key, responses[sets.file_of(reference)].clusters))
        rivals = {baseline: whole[baseline] for baseline in BASELINES}
        rivals[MERGED] = score(sets.complete(key), sets.complete(merged), language=sets.language)
        leads[LEA] = {
            rival: interval(whole[name], "lea", own, sets.complete(families))
            for rival, own in rivals.items()
        }
    one_person = {
        row["test_set"]: Switched(
            row["pronouns"],
            row["as_written"],
            row[DECISIVE],
            Gap(row["gap"], row["low"], row["high"]),
        )
        for row in switched[switched.model == name].to_dict("records")
    }
    bad, answers, reused = map(sum, zip(*(each[1:] for each in responses.values()), strict=True))
    return Findings(
        name, reference, values, own_gaps, leads, one_person, bad, answers, reused, sets.left_out
    )


def _merged(key: Document, clusters: Clusters) -> Document:
    return replace(key, clusters=tidy_clusters([chain(*tidy_clusters(clusters))]))

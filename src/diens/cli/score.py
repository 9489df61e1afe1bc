"""Score a response against its key with every metric."""

import json
import logging
import math
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from diens.core.clusters import tidy_clusters
from diens.corpus.preparation import marked
from diens.errors import InputError
from diens.evaluation.baselines import BASELINES
from diens.formats import read_corpus
from diens.metrics import Scores, score
from diens.metrics.catalogue import METRICS, VERDICTS
from diens.metrics.evaluation import interval
from diens.metrics.gap import FEWEST, SIGNATURE

logger = logging.getLogger(__name__)

NAMES = {"lea": "LEA", "muc": "MUC", "b_cubed": "B³", "ceaf_e": "CEAF-e"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="the gold corpus: a file, folder or glob")
    parser.add_argument("response", metavar="RESPONSE", help="the same texts, as predicted")
    parser.add_argument("--json", action="store_true", help="print one object, unrounded")
    parser.add_argument("--baselines", action="store_true", help="add their scores to that object")
    parser.add_argument("--intervals", action="store_true", help="95%% intervals, over documents")
    parser.add_argument("--keep-singletons", action="store_true", help="also score lone mentions")
    parser.add_argument("--language", help="a code or a pack's folder, to find the key's pronouns")


def run(options: Namespace) -> None:
    key = read_corpus(options.key, use="key")
    response = read_corpus(options.response, use="response")
    try:
        if not (options.language and all(document.pronouns_marked for document in key)):
            key, _ = marked(key, options.language, tag=False)
    except InputError as error:
        if options.language or any(document.pronouns_marked for document in key):
            raise error.in_file(options.key) from error
        logger.warning("%s to have its pronouns scored too", error.in_file(options.key))
    try:
        given = {"keep_singletons": options.keep_singletons, "language": options.language}
        found = score(key, response, **given)
    except InputError as error:
        raise error.in_file(f"{options.response} against {options.key}") from error
    scores = found.as_dict()
    if options.intervals:
        scores |= {"intervals": _intervals(found), "signature": f"{found.signature}|{SIGNATURE}"}
    if not any(document.clusters for document in response):
        logger.warning("%s has no mentions at all, so every score is 0", options.response)
    if options.baselines or not options.json:
        # Its shared spans have had their warning.
        key = [replace(d, clusters=tidy_clusters(d.clusters, keep_singletons=True)) for d in key]
        guesses = {
            name: [replace(each, clusters=own.predict(each).clusters) for each in key]
            for name, own in BASELINES.items()
            if scores["pronouns"]
        }
        scores["baselines"] = {n: score(key, own, **given).as_dict() for n, own in guesses.items()}
    print(json.dumps(scores) if options.json else _table(scores))


def _intervals(scores: Scores) -> dict[str, list[float] | None]:
    """None where too few documents count for that score."""
    found = {name: interval(scores, name) for name in (*NAMES, *VERDICTS)}
    return {
        name: None if math.isnan(low) else [low, high] for name, (_, low, high) in found.items()
    }


def _table(scores: dict[str, Any]) -> str:
    def line(label: str, *values: float | None) -> str:
        cells = "".join(f"{'-' if value is None else f'{value:.2f}':>10}" for value in values)
        return f"{label:<20}{cells:>30}"

    def interval_line(name: str, bounds: list[float] | None) -> str:
        label = f"{NAMES[name]} F1" if name in NAMES else METRICS[name].lower_title
        shown = "{:.2f} to {:.2f}".format(*bounds) if bounds else f"too few documents (< {FEWEST})"
        return f"{label:<20}{shown:>30}"

    count, baselines = scores["pronouns"], scores["baselines"]
    lines = [f"{'precision':>30}{'recall':>10}{'F1':>10}"]
    lines += [line(label, *scores[name].values()) for name, label in NAMES.items()]
    lines += [line("CoNLL", scores["conll_f1"]), ""]
    if baselines:
        lines.append(f"{'response':>30}" + "".join(f"{name:>10}" for name in baselines))
    for name in VERDICTS:
        values = (each[name] for each in (scores, *baselines.values()))
        lines.append(line(METRICS[name].lower_title, *values))
    unmarked = "the key has no tags or record to identify pronouns by; --language may find them"
    lines.append(unmarked if count is None else f"{count} pronouns")
    if intervals := [interval_line(*each) for each in scores.get("intervals", {}).items()]:
        lines += ["", f"{'95% interval':>50}", *intervals, ""]
    return "\n".join([*lines, scores["signature"]])

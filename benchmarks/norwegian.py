"""Score the bundled resolver, which was never trained on Norwegian, on NARC's test sets.

    python benchmarks/norwegian.py

The sets are those of configs/norwegian.yaml, less the passages that have no pronoun to score. The
resolver reads them as Dutch, without its finder, to which every Norwegian word would be new. NARC
comes from DIENS_DATA, or is downloaded to data/.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from diens import Resolver
from diens.core.clusters import drop_singletons
from diens.core.files import TOP
from diens.core.process import tune_process
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import read_marked
from diens.corpus.public import public_corpora
from diens.document import Document
from diens.evaluation.baselines import last_name_prediction
from diens.metrics import score
from diens.metrics.gap import paired_gap
from diens.rewrite.versions import make_version
from diens.study.loading import read_config


def verdicts(key: Sequence[Document], response: Sequence[Document]) -> tuple[list[int], list[int]]:
    """For each passage, the pronouns that are linked to the right person, and those that count."""
    found = [[each.right_person for each in own] for own in score(key, response).outcomes or ()]
    return [own.count(True) for own in found], [len(own) - own.count(None) for own in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nl", help="a Dutch resolver's folder")
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--passages", type=int, help="only the first so many, for a trial")
    options = parser.parse_args()
    tune_process()

    config = read_config(TOP / "configs/norwegian.yaml")
    files = public_corpora()["narc"].files(None, Path("data/narc"))
    documents, pack = read_marked([f for f in files if f.parent.name == options.split], config.pack)
    passages = map(drop_singletons, cut_passages(documents, config.corpus.passage_words))
    passages = [each for each in passages if each.clusters and any(verdicts([each], [each])[1])]
    passages = passages[: options.passages]
    print(f"{len(passages)} passages, {sum(len(each.tokens) for each in passages)} tokens")

    resolver = Resolver.load(options.model, language="nl", finder=False)
    new = ["/".join(each.forms) for each in pack.sets_of("neopronoun")]
    print("| test set | person score | gap | last-name baseline | pronoun score | LEA F1 |")
    print("|---|--:|--:|--:|--:|--:|")
    reference: list[int] = []
    for name in (pack.reference, "hen", "unseen", "declared", "regular"):
        key = [each.document for each in make_version(passages, pack, name, config.rewriting)]
        told = new if name == "declared" else ()
        read = (resolver.annotate(replace(each, language="nl"), pronouns=told) for each in key)
        response = [replace(each, language=pack.code) for each in read]
        rule = [replace(each, clusters=last_name_prediction(each).clusters) for each in key]
        right, counts = verdicts(key, response)
        reference = reference or right
        own, shown = score(key, response), "{:.1f} ({:.1f} to {:.1f})"
        is_paired = name not in (pack.reference, "regular")
        print(
            f"| {name} | {shown.format(*paired_gap(right, 0, counts))} of {sum(counts)} "
            f"| {shown.format(*paired_gap(reference, right, counts)) if is_paired else ''} "
            f"| {score(key, rule).person_score:.1f} | {own.pronoun_score:.1f} | {own.lea.f1:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

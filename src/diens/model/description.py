"""The model card: what a model was trained on, how well it does, and where it falls short."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from diens.files import atomic
from diens.model.card import DESCRIPTION, INFLECTION, Card

METRICS = {
    "pronoun_score": "pronoun score",
    "strict_pronoun_score": "strict pronoun score",
    "lea_f1": "LEA F1",
}
CORPORA = {
    "sample": (
        "the sample that comes with diens",
        "The sample is small, and a language model wrote and labelled it. This model is a "
        "demonstration.",
    ),
    "litbank": (
        "LitBank (Bamman, Lewke & Mansoor 2020, CC BY 4.0)",
        "LitBank is fiction from before 1923.",
    ),
    "openboek": (
        "OpenBoek (van Cranenburgh & van Noord 2022, CC BY 4.0)",
        "OpenBoek's Dutch is a century old, and all of it is fiction. Modern text and other "
        "genres have not been tested.",
    ),
}
LIMITS = (
    "Scores for a pronoun set come from rewritten text, not from text by or about "
    "people who use that set.",
    "It finds only mentions that corefer with another, and says nothing about anyone's gender.",
)


def write_description(folder: Path, scores: Iterable[Mapping[str, Any]] = ()) -> None:
    """`scores` are rows of the long table."""
    with atomic(folder / DESCRIPTION) as temporary:
        card = Card.read(folder)
        text = _markdown(card, scores) if card.task == "coreference" else _of_rewriter(card)
        temporary.write_text(text, "utf-8")


def _of_rewriter(card: Card) -> str:
    return "\n".join(
        [
            "---\nlanguage: ar\nlibrary_name: diens\n---\n",
            "# An Arabic gender rewriter\n",
            f"Made with diens {card.diens_version}. Use it with "
            "`diens rewrite text.txt --language ar --model MODEL --speaker f --listener m`.\n",
            f"- Corpus: {', '.join(map(_code, card.corpora))}",
            f"- Encoder: {_encoder(card)}\n",
            f"`{INFLECTION}` lists words of that corpus. APGC may not be redistributed, so do not "
            "pass on a model that was trained on it.\n",
        ]
    )


def _encoder(card: Card) -> str:
    name = Path(card.encoder.name).name if card.encoder.is_folder else card.encoder.name
    return f"{_code(name)} at {_code(card.encoder.revision)}"


def _markdown(card: Card, scores: Iterable[Mapping[str, Any]]) -> str:
    corpora = [CORPORA[name][0] if name in CORPORA else _code(name) for name in card.corpora]
    limits = [CORPORA[name][1] for name in card.corpora if name in CORPORA]
    limits.append(
        "It may take a rare word or a typing error for a pronoun."
        if card.any_pronoun
        else "Pronouns that were not in its training text are resolved worse, unless declared."
    )
    return "\n".join(
        [
            f"---\nlanguage: {card.language}\nlibrary_name: diens",
            "tags: [coreference-resolution]\n---\n",
            f"# {'An English' if card.language == 'en' else 'A Dutch'} coreference resolver\n",
            f"Made with diens {card.diens_version}. Use it with `diens predict MODEL story.txt`, "
            "or `diens.Resolver.load(MODEL)`.\n",
            f"- Corpus: {'; '.join(corpora) or 'not recorded'}",
            f"- Method: {_method(card)}",
            f"- Training: {card.train_documents} documents, epoch {card.best_epoch} of "
            f"{len(card.epochs)}, seed {card.seed}",
            f"- Encoder: {_encoder(card)}\n",
            "## Scores\n",
            _table(scores),
            "\n## Limits\n",
            *(f"- {limit}" for limit in (*limits, *LIMITS)),
            "",
        ]
    )


def _method(card: Card) -> str:
    if card.trained_on == "regular":
        method = "no debiasing"
    elif card.trained_on == "any":
        method = "the any-pronoun method, which trains on invented pronouns"
    elif card.trained_on == "delex":
        method = "delexicalisation"
    else:
        method = f"counterfactual data augmentation with {card.trained_on.replace('+', ' and ')}"
    return method + (", continuing from another model" if card.continual else "")


def _table(scores: Iterable[Mapping[str, Any]]) -> str:
    rows: dict[tuple[str, str], dict[str, float | None]] = {}
    for row in scores:
        rows.setdefault((row["split"], row["test_set"]), {})[row["metric"]] = row["value"]
    if not rows:
        return "Not scored. `diens audit CORPUS --model MODEL -o DIR` scores each pronoun set."
    from tabulate import tabulate  # training has no scores, and its conda environment no tabulate

    table = tabulate(
        [(*where, *(values[metric] for metric in METRICS)) for where, values in rows.items()],
        ["split", "set", *METRICS.values()],
        "pipe",
        floatfmt=".1f",
        missingval="-",
    )
    return (
        f"{table}\n\nPercentages. The dev split also chose the epoch. One cluster of all pronouns "
        "gets a high pronoun score too, but a strict score of 0."
    )


def _code(text: str) -> str:
    return f"`{' '.join(text.replace('`', ' ').split())}`"

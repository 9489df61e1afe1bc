"""Score a resolver for Dutch and English on public data, beside the last-name baseline.

    python benchmarks/resolver.py [--model FOLDER] [PART ...]

The corpora come from DIENS_DATA, or are downloaded to data/. It needs `make tagger`.
"""

import argparse
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from diens import Resolver
from diens.core.clusters import drop_singletons, tidy_clusters
from diens.core.process import tune_process
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import marked, read_documents
from diens.corpus.public import public_corpora
from diens.document import Document, Span
from diens.evaluation.baselines import last_name_prediction
from diens.evaluation.confusions import confusions
from diens.evaluation.english.gicoref import gicoref_rows, read_gicoref
from diens.lang import load_language
from diens.metrics import score
from diens.metrics.counts import Counts
from diens.metrics.gap import paired_gap
from diens.metrics.pairs import pair_counts
from diens.rewrite import rewrite

DATA = Path(os.environ.get("DIENS_DATA", "data"))
OPENBOEK = {"dev": ["Hugo_DeEllendigen"], "test": ["Tolstoy_AnnaKarenina", "Verne_ReisOmDeWereld"]}


@cache
def resolver(model: str | None, language: str) -> Resolver:
    return Resolver.load(model or language, language=language)


def files(name: str) -> list[Path]:
    return public_corpora()[name].files(None, Path("data", name))


def held_out(name: str, split: str = "test", *, tag: bool = True) -> list[Document]:
    public = public_corpora()[name]
    documents = read_documents(files(name), public.language)
    own = [d for d in documents if d.name in OPENBOEK[split] or public.split_of(d.name) == split]
    return marked(own, public.language, tag=tag)[0]


def passages(documents: Sequence[Document]) -> list[Document]:
    return [drop_singletons(each) for each in cut_passages(documents, 700)]


def guessed(key: Sequence[Document]) -> list[Document]:
    return [replace(each, clusters=last_name_prediction(each).clusters) for each in key]


def line(label: str, key: Sequence[Document], response: Sequence[Document]) -> str:
    """The interval is a 95% bootstrap over passages."""
    own, rule = score(key, response), score(key, guessed(key))
    verdicts = [[each.right_person for each in found] for found in own.outcomes or ()]
    counts = [len(each) - each.count(None) for each in verdicts]
    person, low, high = paired_gap([each.count(True) for each in verdicts], 0, counts)
    language = load_language(key[0].language)
    plural = confusions(key, [each.clusters for each in response], language).get("plural")
    return (
        f"{label}: person {person:.1f} ({low:.1f} to {high:.1f}) of {sum(counts)}, "
        f"last name {rule.person_score:.1f}; strict {own.strict_pronoun_score:.1f}, "
        f"pronoun {own.pronoun_score:.1f}, LEA {own.lea.f1:.1f}; plurals {plural}"
    )


def with_pronouns(key: Sequence[Document], pronouns: str) -> list[Document]:
    """Names and nouns stay, as in the text that users have."""
    kept = {"keep_names": True, "keep_nouns": True, "keep_address": True}
    return [rewrite(each, pronouns, **kept).document for each in key]


def by_set(own: Resolver, name: str, key: list[Document], sets: Sequence[str]) -> Iterator[str]:
    for pronouns in ("keep", *sets):
        version = with_pronouns(key, pronouns)
        yield line(f"{name}, {pronouns}", version, list(map(own.annotate, version)))


def openboek(model: str | None) -> Iterator[str]:
    key = passages(held_out("openboek"))
    yield from by_set(resolver(model, "nl"), "OpenBoek test", key, ["die", "unseen", "hen", "zem"])
    without = Resolver.load(model or "nl", language="nl", finder=False)
    yield line("OpenBoek test, no finder", key, list(map(without.annotate, key)))


def int8(model: str | None) -> Iterator[str]:
    for name, language in {"openboek": "nl", "gum": "en"}.items():
        key, own = (
            passages(held_out(name)),
            Resolver.load(model or language, int8=True, language=language),
        )
        yield line(f"{name} test, int8", key, list(map(own.annotate, key)))


def modern_dev() -> list[Document]:
    return marked(read_documents([DATA / "modern-nl/dev.jsonl"], "nl"), "nl")[0]


def modern(model: str | None) -> Iterator[str]:
    key = modern_dev()
    yield from by_set(resolver(model, "nl"), "modern Dutch dev", key, ["die", "hen", "unseen"])
    perfect = list(map(with_true_names, key))
    yield f"last name, given the true names: {score(perfect, guessed(perfect)).person_score:.1f}"


def with_true_names(document: Document) -> Document:
    """The tagger misses names, which flatters a resolver. Here each mention with one counts."""
    tokens = [replace(token, named_entity="") for token in document.tokens]
    starts = {start for start, _ in document.sentences}
    for start, end in sorted(span for cluster in document.clusters for span in cluster):
        own = range(start, end)
        if any(
            tokens[at].text.istitle() and (at not in starts or "eigen" in tokens[at].tag)
            for at in own
        ):
            for at in own:
                tokens[at] = replace(tokens[at], named_entity="I-PER" if at > start else "B-PER")
    return replace(document, tokens=tuple(tokens))


def gum(model: str | None) -> Iterator[str]:
    key = passages(held_out("gum"))
    yield from by_set(resolver(model, "en"), "GUM test", key, ["they"])


def gap(model: str | None) -> Iterator[str]:
    key, language = held_out("gap"), load_language("en")
    responses = {"resolver": map(resolver(model, "en").annotate, key), "last name": guessed(key)}
    for name, response in responses.items():
        counts = {"masculine": Counts(), "feminine": Counts()}
        for gold, own in zip(key, response, strict=True):
            [pronoun] = [token.text.lower() for token in gold.tokens if token.features]
            gender = "masculine" if pronoun in language.sets["he"].forms else "feminine"
            counts[gender] += pair_counts(gold, own.clusters, language)
        parts = ", ".join(f"{gender} {own.f1:.1f}" for gender, own in counts.items())
        yield f"GAP test, {name}: F1 {sum(counts.values(), Counts()).f1:.1f}; {parts}"


def gicoref(model: str | None) -> Iterator[str]:
    key = read_gicoref(*files("gicoref"))
    resolve = resolver(model, "en").resolve_words
    found = [resolve([each.words[start:end] for start, end in each.sentences]) for each in key]
    views = {
        "all clusters": [each.clusters for each in found],
        "people": [[person.mentions for person in each.people] for each in found],
    }
    for view, groups in views.items():
        response = [
            tidy_clusters([Span(start, end) for start, end, _ in each] for each in own)
            for own in groups
        ]
        for setting, group, metric, count, value in gicoref_rows(key, response, None):
            if setting == "included":
                yield f"GICoref, {view}, {group}, {metric}: {value:.1f} of {count}"


def finder(model: str | None) -> Iterator[str]:
    alpino = read_documents([DATA / "ud-dutch/nl_alpino-ud-test.conllu"], "nl")
    for name, documents in {"Alpino": marked(alpino, "nl")[0], "GUM": held_out("gum")}.items():
        language = load_language(documents[0].language)
        find = resolver(model, language.code)._model.new_pronouns
        texts = passages(documents)
        false = [
            d.words[at] for d in texts for at in find(d.words, language) if at not in d.pronouns
        ]
        rate = 1000 * len(false) / sum(len(each.tokens) for each in texts)
        yield f"{name} test: {rate:.2f} false pronouns in 1,000 tokens: {' '.join(false[:20])}"


PARTS = {each.__name__: each for each in (modern, finder, openboek, gum, gicoref, gap, int8)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--model", help="default: the resolver that comes with diens")
    options = parser.parse_args()
    tune_process()
    for part in options.parts or PARTS:
        for text in PARTS[part](options.model):
            print(text, flush=True)

"""GICoref: text by and about trans and non-binary people, scored for each kind of pronoun."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from diens.core.clusters import drop_singletons, tidy_clusters
from diens.core.spelling import fold
from diens.document import Clusters, Document, Span
from diens.evaluation.english import LANGUAGE
from diens.formats import read_corpus
from diens.formats.conll.coreference import decode
from diens.lang import load_language
from diens.metrics import score
from diens.metrics.catalogue import VERDICTS
from diens.metrics.pronoun_score import Outcome, percentage
from diens.rewrite import mark_pronouns

GROUPS = ("he", "she", "they", "neopronouns")
_MARK = "Misgender=Yes"
_BRACKET = re.compile(r"\(?[0-9]+\*?\)?")

Forms = Collection[str] | None  # those in a model's training text, if that is known
Row = tuple[str, str, str, int, float | None]  # misgendering, group, metric, count, value


def read_gicoref(path: Path) -> list[Document]:
    """Only mentions count as pronouns, since the corpus leaves minor people unlabelled."""
    documents = []
    for source in read_corpus(path, use="key"):
        document = drop_singletons(mark_pronouns(source, LANGUAGE))
        mentions = {span for cluster in document.clusters for span in cluster}
        starred = {at for span in _starred(source) for at in range(*span)}
        tokens = (
            replace(
                token,
                role=token.role if (at, at + 1) in mentions else None,
                features=_MARK if at in starred else "",
            )
            for at, token in enumerate(document.tokens)
        )
        documents.append(replace(document, tokens=tuple(tokens)))
    return documents


def _starred(document: Document) -> list[Span]:
    last_cells = (token.source_row.rpartition("\t")[2] for token in document.tokens)
    cells = ["|".join(each for each in _BRACKET.findall(c) if "*" in each) for c in last_cells]
    return [span for cluster in decode(cells, range(len(cells))) for span in cluster]


def gicoref_rows(
    key: Sequence[Document], response: Sequence[Clusters], trained_forms: Forms
) -> Iterator[Row]:
    """With the misgendering mentions, and with them left out of both key and response."""
    yield from _rows("included", key, response, trained_forms)
    kept_key = [replace(each, clusters=_without_marked(each, each.clusters)) for each in key]
    yield from _rows("left out", kept_key, list(map(_without_marked, key, response)), trained_forms)


def _without_marked(document: Document, clusters: Clusters) -> Clusters:
    def is_marked(span: Span) -> bool:
        return all(token.features == _MARK for token in document.tokens[slice(*span)])

    return tidy_clusters([span for span in cluster if not is_marked(span)] for cluster in clusters)


def _rows(
    setting: str, key: Sequence[Document], response: Sequence[Clusters], trained: Forms
) -> Iterator[Row]:
    predicted = [replace(gold, clusters=own) for gold, own in zip(key, response, strict=True)]
    scores = score(key, predicted, language=LANGUAGE)
    found: dict[str, list[bool]] = defaultdict(list)
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    right_mentions = []
    for gold, clusters, own in zip(key, response, scores.outcomes or (), strict=True):
        in_key = {span for cluster in gold.clusters for span in cluster}
        in_response = {span for cluster in tidy_clusters(clusters) for span in cluster}
        right_mentions += [span in in_key for span in in_response]
        by_position = {outcome.position: outcome for outcome in own}
        for at in filter(lambda at: (at, at + 1) in in_key, gold.pronouns):
            for group in _groups(fold(gold.tokens[at].text), trained):
                found[group].append((at, at + 1) in in_response)
                outcomes[group] += [by_position[at]] if at in by_position else []
    for part in ("precision", "recall", "f1"):
        yield setting, "all", f"lea_{part}", len(key), getattr(scores.lea, part)
    yield setting, "all", "mention_precision", len(right_mentions), percentage(right_mentions)
    for group in [*GROUPS, *sorted(found.keys() - set(GROUPS))]:
        verdicts: dict[str, Sequence[bool | None]] = {"pronoun_recall": found[group]}
        for name, field in VERDICTS.items():
            verdicts[name] = [getattr(each, field) for each in outcomes[group]]
        for metric, own_verdicts in verdicts.items():
            count = sum(verdict is not None for verdict in own_verdicts)
            yield setting, group, metric, count, percentage(own_verdicts)


def _groups(form: str, trained: Forms) -> list[str]:
    sets = load_language(LANGUAGE).sets
    for name in GROUPS[:-1]:
        if form.replace("selves", "self") in sets[name].forms:
            return [name]
    if trained is None:
        return ["neopronouns"]
    return ["neopronouns", f"neopronouns, {'seen' if form in trained else 'unseen'} in training"]

"""What a corpus holds: its size, its pronouns, and in Dutch the other uses of the neutral forms."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pyarrow as pa

from diens.corpus.heads import mention_heads
from diens.document import Document, Role, Token
from diens.rewrite.nl.usage import other_use
from diens.rewrite.pronoun_sets import pronoun_sets
from diens.rewrite.spelling import fold
from diens.tables import from_rows

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("statistic", "item", "use")]
    + [("count", pa.int64()), ("percentage", pa.float64())]
)
_MASCULINE = ("hij", "hem", "hèm", "zijn", "z'n", "ie", "-ie", "'m", "em")
_FEMININE = ("zij", "ze", "haar", "har", "heur", "d'r")

Row = tuple[str, str, str, int, float | None]


def corpus_statistics(documents: Sequence[Document], language: str = "nl") -> pa.Table:
    return from_rows(_rows(documents, language), SCHEMA)


def _rows(documents: Sequence[Document], language: str) -> Iterator[Row]:
    tokens = [token for document in documents for token in document.tokens]
    pronouns = [token for token in tokens if token.role]
    clusters = [cluster for document in documents for cluster in document.clusters]
    mentions = sum(map(len, clusters))

    yield _row("size", "documents", len(documents))
    yield _row("size", "sentences", sum(len(document.sentence_ends) for document in documents))
    yield _row("size", "tokens", len(tokens))
    yield _row("size", "clusters", len(clusters))
    yield _row("size", "singletons", sum(len(cluster) == 1 for cluster in clusters), len(clusters))
    yield _row("size", "mentions", mentions)
    yield _row(
        "size",
        "mentions_with_head",
        sum(len(mention_heads(d, language)) for d in documents),
        mentions,
    )
    yield _row("size", "pronouns", len(pronouns), len(tokens))
    for statistic, values in {
        "pronoun_gender": map(_gender if language == "nl" else _english_gender, pronouns),
        "pronoun_role": (str(token.role) for token in pronouns),
        "pronoun_form": (fold(token.text) for token in pronouns),
    }.items():
        for item, count in Counter(values).most_common():
            yield _row(statistic, item, count, len(pronouns))
    if language == "nl":
        yield from _neutral_forms(tokens)


def _neutral_forms(tokens: Sequence[Token]) -> Iterator[Row]:
    uses: dict[str, Counter[str]] = {
        each.form(role): Counter()
        for each in pronoun_sets().values()
        if each.kind in ("neutral", "neopronoun")
        for role in Role
    }
    for token in tokens:
        if (form := fold(token.text)) in uses:
            uses[form]["singular" if token.role else other_use(token)] += 1
    for form, counts in uses.items():
        yield _row("neutral_form", form, counts.total(), use="all")
        for use, count in counts.most_common():
            yield _row("neutral_form", form, count, counts.total(), use=use)


def _row(statistic: str, item: str, count: int, among: int = 0, use: str = "") -> Row:
    return statistic, item, use, count, 100 * count / among if among else None


def _english_gender(pronoun: Token) -> str:
    sets, form = pronoun_sets("en"), fold(pronoun.text)
    return (
        "masculine"
        if form in sets["he"].forms
        else "feminine"
        if form in sets["she"].forms
        else "other"
    )


def _gender(pronoun: Token) -> str:
    """By how the form starts, which covers inflections such as *zijner* and *hare*."""
    form = fold(pronoun.text)
    if form.startswith(_MASCULINE):
        return "masculine"
    return "feminine" if form.startswith(_FEMININE) and form not in ("zem", "zeer") else "other"

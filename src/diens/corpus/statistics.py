"""What a corpus holds: its size, its pronouns, and the other uses of the neutral forms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import pyarrow as pa

from diens.core.spelling import fold
from diens.core.tables import from_rows
from diens.corpus.heads import mention_heads
from diens.document import Document, Role, Token
from diens.lang import Language

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("statistic", "item", "use")]
    + [("count", pa.int64()), ("percentage", pa.float64())]
)

Row = tuple[str, str, str, int, float | None]


def corpus_statistics(documents: Sequence[Document], language: Language) -> pa.Table:
    return from_rows(_rows(documents, language), SCHEMA)


def _rows(documents: Sequence[Document], language: Language) -> Iterator[Row]:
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
    with_head = sum(len(mention_heads(document, language)) for document in documents)
    yield _row("size", "mentions_with_head", with_head, mentions)
    yield _row("size", "pronouns", len(pronouns), len(tokens))
    for statistic, values in {
        "pronoun_gender": (
            _gender(token, language) for token in pronouns if language.settings.genders
        ),
        "pronoun_role": (str(token.role) for token in pronouns),
        "pronoun_form": (fold(token.text) for token in pronouns),
    }.items():
        for item, count in Counter(values).most_common():
            yield _row(statistic, item, count, len(pronouns))
    if hasattr(language.grammar, "other_use"):
        yield from _neutral_forms(tokens, language)


def _neutral_forms(tokens: Sequence[Token], language: Language) -> Iterator[Row]:
    uses: dict[str, Counter[str]] = {
        each.form(role): Counter()
        for each in language.sets_of("neutral", "neopronoun")
        for role in Role
    }
    for token in tokens:
        if (form := fold(token.text)) in uses:
            uses[form]["singular" if token.role else language.grammar.other_use(token)] += 1
    for form, counts in uses.items():
        yield _row("neutral_form", form, counts.total(), use="all")
        for use, count in counts.most_common():
            yield _row("neutral_form", form, count, counts.total(), use=use)


def _row(statistic: str, item: str, count: int, among: int = 0, use: str = "") -> Row:
    return statistic, item, use, count, 100 * count / among if among else None


def _gender(pronoun: Token, language: Language) -> str:
    genders, form = language.settings.genders, fold(pronoun.text)
    return next((name for name in genders if re.fullmatch(genders[name], form)), "other")

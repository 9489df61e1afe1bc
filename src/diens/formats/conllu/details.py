"""What a CoNLL-U file says about spacing and people, which the reader leaves in the rows."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from diens.document import Document, Span
from diens.formats.conllu.row import NO_SPACE, Row, current_row


def with_details(document: Document) -> Document:
    """Set `joins_previous`, and label `PER` each proper noun whose smallest mention is a person."""
    rows = list(map(current_row, document.tokens))
    joining = set()
    for at, row in enumerate(rows):
        end = at + int(row.multiword_length or 1)
        joining |= {
            *range(at + 1, end),
            *([end] if NO_SPACE in row.misc + row.multiword_misc else []),
        }
    types = _entity_types(rows)
    longest_first = sorted(types, key=lambda span: (span.end - span.start, span), reverse=True)
    kinds = {at: types[span] for span in longest_first for at in range(*span)}
    tokens, goes_on = [], False
    for at, token in enumerate(document.tokens):
        is_name = token.upos == "PROPN" and kinds.get(at) == "person"
        label = ("I-PER" if goes_on else "B-PER") if is_name else token.named_entity
        tokens.append(replace(token, named_entity=label, joins_previous=at in joining))
        goes_on = is_name
    return replace(document, tokens=tuple(tokens))


def only_entities(document: Document, kinds: Collection[str]) -> Document:
    """Keep the clusters of these entity types."""
    types = _entity_types(map(current_row, document.tokens))
    kept = tuple(each for each in document.clusters if types.get(each[0]) in kinds)
    return replace(document, clusters=kept)


def _entity_types(rows: Iterable[Row]) -> dict[Span, str]:
    return {
        Span(at, at + int(length)): kind
        for at, row in enumerate(rows)
        for length, _, kind in (each.partition("=") for each in row.entity_types.split("|") if each)
    }

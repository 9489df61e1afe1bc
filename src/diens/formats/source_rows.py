"""The source rows of a document, without the words that rewriting has replaced."""

from collections.abc import Sequence

from diens.document import Token
from diens.formats.conll.rows import put_word
from diens.formats.conllu.row import EMPTY, LAYOUT, Row, current_row


def current_source_rows(tokens: Sequence[Token]) -> list[str]:
    """So that a file that keeps these rows does not give an anonymised name away."""
    rows = [token.source_row for token in tokens]
    layouts = {layout: _columns(layout) for layout in {token.source_layout for token in tokens}}
    multiword_start = multiword_end = 0
    for position, token in enumerate(tokens):
        if token.source_layout == LAYOUT:
            row = current_row(token)
            if row.multiword_length:
                multiword_start, multiword_end = position, position + int(row.multiword_length)
            if row.text == token.text:
                continue
            lemma = EMPTY if row.lemma == EMPTY else _cell(token)
            rows[position] = "\t".join(row._replace(text=_cell(token), lemma=lemma))
            if position < multiword_end:
                first = Row(*rows[multiword_start].split("\t"))
                first = first._replace(multiword_text="", multiword_length="", multiword_misc="")
                rows[multiword_start] = "\t".join(first)
        elif columns := layouts[token.source_layout]:
            cells = token.source_row.split("\t")
            put_word(cells, columns, _cell(token))
            rows[position] = "\t".join(cells)
    return rows


def _cell(token: Token) -> str:
    return token.text.replace("\t", "_")


def _columns(layout: str) -> dict[str, int]:
    return {name: index for index, name in enumerate(layout.partition("\t")[0].split())}

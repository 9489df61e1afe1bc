"""What a token read from CoNLL-U carries along in `Token.source_row`."""

from typing import NamedTuple

from diens.document import Token

COLUMN_COUNT = 10
EMPTY = "_"
NO_SPACE = "SpaceAfter=No"


class Row(NamedTuple):
    """The columns that `Token` lacks. It is stored in Parquet files, so its fields are fixed.

    Attributes:
        text: The word as it was read, to tell whether it has been rewritten since.
        misc: Without the attributes that are written from the document.
        sentence_id: On a sentence's first word.
        entity_types: `length=type` for each mention that starts here, joined by `|`.
        multiword_length: With the other two, on the first word of a multiword token.
        entity_ids: As `entity_types`, for each entity's first mention.
    """

    text: str = EMPTY
    lemma: str = EMPTY
    relation: str = EMPTY
    enhanced: str = EMPTY
    misc: str = EMPTY
    sentence_id: str = ""
    entity_types: str = ""
    multiword_text: str = ""
    multiword_length: str = ""
    multiword_misc: str = ""
    entity_ids: str = ""


LAYOUT = " ".join(Row._fields)


def current_row(token: Token) -> Row:
    """Its row; of a rewritten word, only `text` still shows what it was."""
    if token.source_layout != LAYOUT:
        return Row(token.text)
    row = Row(*token.source_row.split("\t"))
    if row.text == token.text:
        return row
    # The old lemma, gloss or transliteration would give the old word away.
    return row._replace(
        lemma=EMPTY if row.lemma == EMPTY else token.text,
        misc=NO_SPACE if NO_SPACE in row.misc else EMPTY,
    )

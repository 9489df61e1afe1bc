"""What a token read from CoNLL-U carries along in `Token.source_row`."""

from typing import NamedTuple

COLUMN_COUNT = 10
EMPTY = "_"


class Row(NamedTuple):
    """The columns that `Token` lacks. It is stored in Parquet files, so its fields are fixed.

    Attributes:
        text: The word as it was read, to tell whether it has been rewritten since.
        misc: Without the attributes that are written from the document.
        sentence_id: On a sentence's first word.
        entity_types: `length=type` for each mention that starts here, joined by `|`.
        multiword_length: With the other two, on the first word of a multiword token.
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


LAYOUT = " ".join(Row._fields)

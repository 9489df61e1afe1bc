"""Bounds far above real use, past which input is refused."""

from diens.errors import InputError

MAX_FILE_BYTES = 2**30
MAX_DOCUMENT_TOKENS = 2_000_000
MAX_TOKEN_CHARACTERS = 10_000
MAX_NESTING = 1_000
MAX_LINE_CHARACTERS = 2**20
MAX_JSON_LINE_CHARACTERS = 2**28  # There, a line is a whole document.


def check_length(tokens: int, line: int) -> None:
    """For use while a document is read, so that an endless one does not fill the memory."""
    if tokens > MAX_DOCUMENT_TOKENS:
        cause = f"this document has more than {MAX_DOCUMENT_TOKENS:,} tokens; split it into parts"
        raise InputError(cause, line=line)

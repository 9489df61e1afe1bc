"""Bounds far above real use, past which input is refused."""

MAX_FILE_BYTES = 2**30
MAX_DOCUMENT_TOKENS = 2_000_000
MAX_TOKEN_CHARACTERS = 10_000
MAX_NESTING = 1_000

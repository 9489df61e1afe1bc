"""Counting what a format, or the data model, cannot hold."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from diens.document import Token

logger = logging.getLogger(__name__)

Losses = Counter[str]

_DESCRIPTIONS = {
    "tag": "part-of-speech tags",
    "upos": "universal part-of-speech tags",
    "features": "morphological features",
    "named_entity": "named-entity labels",
    "speaker": "speaker labels",
    "parent_offset": "dependency links",
}


def count_fields(tokens: Iterable[Token], kept: Iterable[str], losses: Losses) -> None:
    """Count the values in the token fields other than `kept`."""
    for field in sorted(_DESCRIPTIONS.keys() - kept):
        lost = sum(getattr(token, field) not in ("", None) for token in tokens)
        losses[_DESCRIPTIONS[field]] += lost


def report(losses: Losses, path: Path) -> None:
    for what, count in (+losses).items():
        logger.warning("%s: dropped %s: %d", path, what, count)

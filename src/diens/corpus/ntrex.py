"""Put NTREX's news articles together, and join them to the labels that come with diens."""

import json
from collections import defaultdict
from pathlib import Path

from diens.formats.text import read_bytes

PARAGRAPH = 4  # sentences


def with_text(labels: Path, ids: Path, sentences: Path) -> str:
    """An article is its headline and its paragraphs, with a blank line between them."""
    articles = defaultdict(list)
    for name, sentence in zip(_lines(ids), _lines(sentences), strict=True):
        articles[name].append(sentence)
    lines = []
    for row in map(json.loads, _lines(labels)):
        headline, *rest = articles[row["id"]]
        paragraphs = (" ".join(rest[at : at + PARAGRAPH]) for at in range(0, len(rest), PARAGRAPH))
        text = "\n\n".join([headline, *paragraphs])
        lines.append(json.dumps({"id": row["id"], "text": text} | row, ensure_ascii=False) + "\n")
    return "".join(lines)


def _lines(path: Path) -> list[str]:
    return [line.decode().strip() for line in read_bytes(path).splitlines()]

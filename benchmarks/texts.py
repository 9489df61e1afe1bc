"""What the speed benchmark runs on: OpenBoek, found as the study finds it."""

import json
import random
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from diens.core.clusters import drop_singletons
from diens.corpus.heads import mention_heads
from diens.corpus.preparation import read_marked
from diens.document import Document, Span
from diens.lang import language_of
from diens.study.config import Config
from diens.study.loading import read_config
from diens.study.sources import source_files, split_passages

TOP = Path(__file__).parents[1]
PASSAGE_WORDS = 700  # as the bundled resolver's figures were measured


def openboek() -> tuple[Config, list[Path]]:
    config = read_config(TOP / "configs/openboek.yaml")
    return config, source_files(config.corpus, TOP / "results/openboek", config.pack)


def splits() -> dict[str, list[Document]]:
    config, files = openboek()
    novels, _ = read_marked(files, config.pack)
    parts = split_passages(novels, config.split, {}, PASSAGE_WORDS)
    return {name: [drop_singletons(each) for each in part] for name, part in parts.items()}


def all_passages() -> list[Document]:
    return [passage for part in splits().values() for passage in part]


def ten_passages() -> list[Document]:
    return random.Random(0).sample(splits()["train"], 10)


def joined(words: int) -> Document:
    """Passages end to end, until there are at least that many words."""
    tokens, ends, clusters = [], [], []
    for passage in all_passages():
        start = len(tokens)
        if start >= words:
            break
        tokens += passage.tokens
        ends += [start + end for end in passage.sentence_ends]
        clusters += [
            tuple(Span(start + first, start + last) for first, last in cluster)
            for cluster in passage.clusters
        ]
    return replace(
        passage, tokens=tuple(tokens), sentence_ends=tuple(ends), clusters=tuple(clusters)
    )


def write_for_wl_coref(passages: list[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for passage in passages:
            heads = mention_heads(passage, language_of([passage], None))
            starts = {sentence.start for sentence in passage.sentences[1:]}
            record = {
                "document_id": f"nw/{passage.label}",
                "cased_words": passage.words,
                "sent_id": list(accumulate(int(n in starts) for n in range(len(passage.tokens)))),
                "speaker": [token.speaker for token in passage.tokens],
                "span_clusters": passage.clusters,
                "word_clusters": [
                    [heads[span] for span in cluster if span in heads]
                    for cluster in passage.clusters
                ],
                "head2span": [(head, *span) for span, head in heads.items()],
            }
            print(json.dumps(record), file=file)

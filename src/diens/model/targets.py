"""What a model should find in a training document."""

from dataclasses import dataclass

import torch
from torch import Tensor

from diens.core.clusters import has_only_pairs
from diens.core.spelling import fold
from diens.corpus.heads import mention_heads
from diens.document import Document
from diens.lang import Language
from diens.model.inputs import Inputs, Tensors


@dataclass(frozen=True)
class Targets(Tensors):
    entity: Tensor  # [words], from 1 for the heads of mentions that corefer, else 0
    spans: Tensor  # [mentions within a sentence, 3]: head, first word, last word
    has_role: Tensor  # [words], true for the third-person singular pronouns
    is_pronoun: Tensor  # [words], of any person
    is_judged: Tensor  # [words], false where the labels do not say what a word refers to

    @classmethod
    def of(cls, document: Document, inputs: Inputs, language: Language) -> "Targets":
        heads = mention_heads(document, language)
        sentence = inputs.sentence.tolist()
        entity = [0] * len(sentence)
        spans = []
        for number, cluster in enumerate(document.clusters, 1):
            for span in filter(heads.__contains__, cluster):
                head = heads[span]
                entity[head] = number if len(cluster) > 1 else 0
                if sentence[span.start] == sentence[span.end - 1]:
                    spans.append((head, span.start, span.end - 1))
        pronouns = [bool(t.role) or fold(t.text) in language.pronoun_words for t in document.tokens]
        if only_pairs := has_only_pairs(document):
            spans = []  # a name alone need not be the whole mention
        return cls(
            torch.tensor(entity),
            torch.tensor(spans, dtype=torch.long).reshape(-1, 3),
            torch.tensor([bool(token.role) for token in document.tokens]),
            torch.tensor(pronouns),
            torch.tensor([not only_pairs or at in heads.values() for at in range(len(entity))]),
        )

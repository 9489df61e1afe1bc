"""Seeded samples of documents, for counterfactual training sets."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction

from diens.document import Document
from diens.errors import InputError


def subset_size(fraction: float, documents: int, pronoun_sets: int) -> int:
    """`floor(fraction × documents)`, but at least one document for each pronoun set."""
    exact = Fraction(str(fraction)) * documents  # as floats, 0.29 × 100 floors to 28
    return min(documents, max(pronoun_sets, math.floor(exact)))


def sample_documents(documents: Sequence[Document], count: int, partition: int) -> list[Document]:
    """Within a partition, each smaller sample is the start of every larger one."""
    if count > len(documents):
        raise InputError(f"a subset of {count} documents is asked for; there are {len(documents)}")
    shuffled = list(documents)
    random.Random(f"partition/{partition}").shuffle(shuffled)
    return shuffled[:count]

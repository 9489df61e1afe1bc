"""A small head on the encoder, which tells names and pronouns from other words."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, layer_norm

from diens.core.spelling import fold
from diens.document import Role
from diens.lang import Language
from diens.model.dropout import Dropout
from diens.model.finder import SIZE, Neighbours, may_be_a_form, mean_by_form, shape_table, shapes_of
from diens.model.inputs import Tensors, numbered
from diens.model.prediction import NAME_CLASSES, PRONOUN_CLASSES, WordClasses

LIKELY = 0.5
POSSIBLE = 0.1  # enough beside a likely one with the same first letter, as a set's forms have
OUTPUTS = (len(NAME_CLASSES), len(PRONOUN_CLASSES), 2)


@dataclass(frozen=True)
class Encoded(Tensors):
    vectors: Tensor  # [words, size]
    shape: Tensor  # [words, shapes]
    form: Tensor  # [words], equal for words that are spelt alike

    def __len__(self) -> int:
        return len(self.form)

    @classmethod
    def of(cls, words: list[str], vectors: Tensor, sizes: Tensor) -> "Encoded":
        """`sizes` counts each word's subwords."""
        form = numbered(word.lower() for word in words)
        return cls(vectors, shapes_of(words, sizes.cpu(), form), form).to(vectors.device)


class WordHead(nn.Module):
    def __init__(self, size: int, dropout: float = 0.2) -> None:
        super().__init__()
        self.read = nn.Sequential(
            Dropout(dropout), nn.Linear(size, 2 * SIZE), nn.GELU(), nn.Linear(2 * SIZE, SIZE)
        )
        self.shapes = shape_table()
        self.before = nn.Sequential(*(Neighbours(distance, dropout) for distance in (1, 2)))
        self.elsewhere = nn.Linear(SIZE, SIZE)
        self.after = Neighbours(1, dropout)
        self.out = nn.Linear(SIZE, sum(OUTPUTS))

    def forward(self, text: Encoded) -> tuple[Tensor, ...]:
        """Each word's scores as a name, as a pronoun, and as a mention of one person."""
        vectors = layer_norm(text.vectors.float(), text.vectors.shape[1:])
        words = self.before(self.read(vectors) + self.shapes(text.shape))
        words = words + embedding(text.form, self.elsewhere(mean_by_form(words, text.form)))
        return tuple(self.out(layer_norm(self.after(words), [SIZE])).split(OUTPUTS, dim=1))

    @torch.no_grad()
    def classes(self, text: Encoded) -> WordClasses:
        name, pronoun, person = (each.float().softmax(1).cpu().numpy() for each in self(text))
        return WordClasses(name, pronoun, person[:, 1])


def new_pronouns_in(
    words: list[str], classes: WordClasses, known: list[bool], language: Language
) -> dict[int, Role]:
    """The words that it takes for pronouns, and that are spelt as no `known` or listed one."""
    by_role, listed = classes.pronoun[:, -len(Role) :], language.pronoun_words
    listed -= {form for each in language.sets_of("neopronoun") for form in each.forms}
    chances, ending = by_role.sum(axis=1), language.settings.reflexive_ending
    possible = [
        at
        for at in (chances > POSSIBLE).nonzero()[0].tolist()
        if not known[at] and fold(words[at]) not in listed and may_be_a_form(words[at], ending)
    ]
    initials = {fold(words[at])[0] for at in possible if chances[at] > LIKELY}
    return {
        at: list(Role)[by_role[at].argmax()] for at in possible if fold(words[at])[0] in initials
    }

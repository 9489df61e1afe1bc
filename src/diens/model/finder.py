"""Find the pronouns that no list has, from the words around them, before the encoder reads them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag, gelu, layer_norm, pad

from diens.document import Role
from diens.model.affixes import Affixes, hashed_affixes
from diens.model.dropout import Dropout
from diens.model.inputs import Tensors, numbered
from diens.model.subwords import Subwords
from diens.rewrite.invented import LONGEST_FORM

CLASSES = ("other", "known pronoun", *Role)  # a role is for a pronoun that is new
TAG_CLASSES = 509  # tags are hashed, so that any tag set will do
SIZE = 128
AFFIX_BUCKETS = 2**13
HIDDEN_LETTERS, HIDDEN_WORDS = 0.5, 0.1  # shares, in training
THRESHOLD = 0.15  # chosen on dev: a missed pronoun costs more than a wrong one
_SHAPES = (3, 5, 12, 8)  # how many values each has: capitals, subwords, letters, repeats


def tag_class(tag: str) -> int:
    return zlib.crc32(tag.encode()) % TAG_CLASSES


@dataclass(frozen=True)
class Spelling(Tensors):
    """All that the finder sees of a text."""

    subwords: Tensor  # [subwords]
    starts: Tensor  # [words], in the subwords
    affixes: Tensor  # [words, affixes]
    shape: Tensor  # [words, shapes]
    form: Tensor  # [words], equal for words that are spelt alike

    def __len__(self) -> int:
        return len(self.form)

    @classmethod
    def of(cls, words: list[str], subwords: Subwords, texts: Sequence[int] = ()) -> "Spelling":
        """`texts` numbers the text that each word is in, if there are several."""
        lower = [word.lower() for word in words]
        subwords.add(lower)
        pieces = [subwords[word] for word in lower]
        form, sizes = (
            numbered(zip(lower, texts, strict=True) if texts else lower),
            torch.tensor(list(map(len, pieces))),
        )
        return cls(
            torch.tensor([piece for word in pieces for piece in word]),
            sizes.cumsum(0) - sizes,
            hashed_affixes(lower),
            shapes_of(words, sizes, form),
            form,
        )


def shapes_of(words: Sequence[str], sizes: Tensor, form: Tensor) -> Tensor:
    """Rows of `shape_table`. `sizes` counts each word's subwords."""
    values = (
        torch.tensor([word[:1].isupper() + (word.isupper() and len(word) > 1) for word in words]),
        sizes - 1,
        torch.tensor(list(map(len, words))),
        (2 * form.bincount()[form].float().log2()).long(),
    )
    pairs = enumerate(zip(values, _SHAPES, strict=True))
    return torch.stack([own.clamp(max=n - 1) + sum(_SHAPES[:at]) for at, (own, n) in pairs], dim=1)


def shape_table() -> nn.EmbeddingBag:
    return nn.EmbeddingBag(sum(_SHAPES), SIZE, mode="mean")


def mean_by_form(words: Tensor, form: Tensor) -> Tensor:
    """One use of a word may be unclear, and the others in the text tell what it is."""
    counts, normal = form.bincount()[:, None], layer_norm(words, [SIZE])
    return normal.new_zeros(len(counts), SIZE).index_add(0, form, normal) / counts


class Neighbours(nn.Module):
    """Mixes each word with the two at this distance."""

    def __init__(self, distance: int, dropout: float) -> None:
        super().__init__()
        self.distance = distance
        self.mix, self.out = nn.Linear(3 * SIZE, SIZE), nn.Linear(SIZE, SIZE)
        self.dropout = Dropout(dropout)

    def forward(self, words: Tensor) -> Tensor:
        normal, distance = layer_norm(words, [SIZE]), self.distance
        padded = pad(normal, (0, 0, distance, distance))
        window = torch.cat([padded[: len(words)], normal, padded[2 * distance :]], dim=1)
        mixed: Tensor = words + self.dropout(self.out(gelu(self.mix(window))))
        return mixed


class Finder(nn.Module):
    """It is small enough to see tens of thousands of invented pronouns in a minute or two."""

    def __init__(self, embeddings: Tensor, dropout: float = 0.3) -> None:
        """`embeddings` are the encoder's, of subwords. They are neither trained nor saved here."""
        super().__init__()
        self.embeddings = embeddings
        self.pretrained = nn.Linear(2 * embeddings.shape[1], SIZE)
        self.affixes = Affixes(AFFIX_BUCKETS, SIZE)
        self.shapes = shape_table()
        self.before = nn.Sequential(*(Neighbours(distance, dropout) for distance in (1, 1, 2, 4)))
        self.elsewhere = nn.Linear(SIZE, SIZE)
        self.after = nn.Sequential(*(Neighbours(distance, dropout) for distance in (1, 2)))
        self.dropout = Dropout(dropout)
        self.out = nn.Linear(SIZE, len(CLASSES) + TAG_CLASSES)

    def forward(self, text: Spelling) -> tuple[Tensor, Tensor]:
        """Each word's scores for the classes, and for the tags, which only training uses."""
        embeddings = self.embeddings
        last = text.subwords[text.starts.roll(-1) - 1]
        parts = (embedding_bag(text.subwords, embeddings, text.starts), embedding(last, embeddings))
        pretrained = torch.cat([layer_norm(part, part.shape[1:]) for part in parts], dim=1)
        # Its letters would let it know each training word by heart, and suspect all others.
        letters = _hide(self.affixes(text.affixes), HIDDEN_LETTERS if self.training else 0)
        own = self.pretrained(self.dropout(pretrained)) + letters
        own = _hide(own, HIDDEN_WORDS if self.training else 0)
        words = self.before(own + self.shapes(text.shape))
        means = mean_by_form(words, text.form)
        words = self.after(words + embedding(text.form, self.elsewhere(means)))
        scores = self.out(layer_norm(words, [SIZE]))
        return scores[:, : len(CLASSES)], scores[:, len(CLASSES) :]

    @torch.no_grad()
    def find(self, words: list[str], subwords: Subwords, reflexive_ending: str) -> dict[int, Role]:
        scores = self.eval()(Spelling.of(words, subwords).to(self.embeddings.device))[0]
        by_role = scores.softmax(dim=1)[:, -len(Role) :].cpu()
        chance, form = by_role.sum(dim=1), numbered(word.lower() for word in words)
        usual = chance.new_zeros(len(words)).index_add(0, form, chance)[form]
        chances = ((chance + usual / form.bincount()[form]) / 2).tolist()
        marked = [at for at, each in enumerate(chances) if each > THRESHOLD]
        marked = [at for at in marked if may_be_a_form(words[at], reflexive_ending)]
        names = _names(words, {words[at] for at in marked}, subwords)
        return {at: list(Role)[by_role[at].argmax()] for at in marked if words[at] not in names}


def _names(words: Sequence[str], marked: set[str], subwords: Subwords) -> set[str]:
    """Capitalised within a sentence; or, if only at starts, a word that the encoder knows so.

    There, a pronoun shows itself by its lower case, or by another form with its first letter.
    """
    within = {
        word
        for before, word in pairwise(words)
        if word.istitle() and (before[-1:].isalnum() or before == ",")
    }
    initials = {word[0] for word in marked if word.islower()}
    doubtful = [w for w in marked if w.istitle() and len(w) > 2 and w[0].lower() not in initials]
    subwords.add(doubtful)
    present = set(words)
    return within | {w for w in doubtful if len(subwords[w]) == 1 and w.lower() not in present}


def may_be_a_form(word: str, ending: str) -> bool:
    return word.isalpha() and len(word.lower().removesuffix(ending)) <= LONGEST_FORM


def _hide(vectors: Tensor, share: float) -> Tensor:
    return vectors * (torch.rand_like(vectors[:, :1]) >= share) if share else vectors

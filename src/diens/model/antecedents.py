"""Score the earlier words that each word may refer to: roughly first, then the best with care."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, leaky_relu, linear

from diens.model.blocks import in_blocks
from diens.model.card import NetworkSettings
from diens.model.dropout import Dropout
from diens.model.inputs import GENRES, Inputs

FEATURE_SIZE = 20
BLOCK = 256  # words scored at once, which bounds memory on long documents
DISTANCES = 9
FINE_DISTANCES = 24
SENTENCE_DISTANCES = 8
QUOTATION_MARKS = 8


class Antecedents(NamedTuple):
    positions: Tensor  # [kept, candidates], in the document
    scores: Tensor  # [kept, candidates], against 0 for no antecedent; -inf for no candidate


class PairFeatures(nn.Module):
    """Embeds what is known of a pair besides its words' vectors."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.settings = settings
        values = {"distance": DISTANCES, "same_speaker": 2, "genre": GENRES}
        if settings.surface_features:
            values |= {
                "same_form": 2,
                "fine_distance": FINE_DISTANCES,
                "sentences": SENTENCE_DISTANCES,
            }
        if settings.discourse_features:
            values |= {"shared_name": 3, "quotations": 2 * QUOTATION_MARKS}
        self.tables = nn.ModuleDict(
            {name: nn.Embedding(count, FEATURE_SIZE) for name, count in values.items()}
        )
        # A genre that training never met should say nothing, rather than something random.
        nn.init.zeros_(self.tables["genre"].get_parameter("weight"))
        self.size = FEATURE_SIZE * len(values)
        self.dropout = Dropout(settings.dropout)

    def forward(self, inputs: Inputs, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        distance = (anaphors - antecedents).clamp(min=1)  # [block, candidates]
        octave = distance.float().log2()
        constant = torch.zeros_like(distance)
        values = {
            "distance": torch.where(distance < 5, distance - 1, octave.long().clamp(max=6) + 2),
            "same_speaker": constant,
            "genre": constant,
        }
        if self.settings.speaker_and_genre:
            values["same_speaker"] = inputs.speaker[anaphors] == inputs.speaker[antecedents]
            values["genre"] = constant + inputs.genre
        if self.settings.surface_features:
            sentences = inputs.sentence[anaphors] - inputs.sentence[antecedents]
            values["same_form"] = inputs.form[anaphors] == inputs.form[antecedents]
            values["fine_distance"] = (2 * octave).long().clamp(max=FINE_DISTANCES - 1)
            values["sentences"] = sentences.clamp(0, SENTENCE_DISTANCES - 1)
        if self.settings.discourse_features:
            own, other = inputs.name[anaphors][..., None], inputs.name[antecedents][..., None, :]
            both_names = (own[..., 0, 0] >= 0) & (other[..., 0, 0] >= 0)
            shared = ((own == other) & (own >= 0)).flatten(2).any(dim=2)
            values["shared_name"] = both_names.long() + shared
            marks = (inputs.quotation[anaphors] - inputs.quotation[antecedents]).clamp(min=0)
            # Beyond the last two values, only whether the antecedent is quoted still shows.
            marks = torch.minimum(marks, QUOTATION_MARKS - 2 + marks % 2)
            values["quotations"] = 2 * marks + inputs.quotation[anaphors] % 2
        embedded = [table(values[name].long()) for name, table in self.tables.items()]
        features: Tensor = self.dropout(torch.cat(embedded, dim=2))
        return features  # [block, candidates, size]


class AntecedentScorer(nn.Module):
    def __init__(self, size: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.candidates = settings.antecedents
        self.bilinear = nn.Linear(size, size)
        if settings.standardise:  # random products of such vectors would swamp the first steps
            nn.init.zeros_(self.bilinear.weight)
            nn.init.zeros_(self.bilinear.bias)
        self.features = PairFeatures(settings)
        self.hidden = nn.Linear(3 * size + self.features.size, settings.hidden_size)
        self.out = nn.Linear(settings.hidden_size, 1)
        self.dropout = Dropout(settings.dropout)
        # The rough score's bonus for the same spelling, and its cost per log distance.
        self.surface = nn.Parameter(torch.tensor([2.0, 0.7])) if settings.surface_features else None

    def forward(self, inputs: Inputs, words: Tensor, kept: Tensor, mention: Tensor) -> Antecedents:
        """`words` and `mention` are the vectors and mention scores of the positions `kept`."""
        size = words.shape[1]
        queries = self.dropout(self.bilinear(words))
        # The hidden layer reads [anaphor, antecedent, product, features]. Its first two parts
        # depend on one word each, so they are computed per word and not per pair.
        of_anaphor, of_antecedent, of_product, of_features = self.hidden.weight.tensor_split(
            [size, 2 * size, 3 * size], dim=1
        )
        words = words.to(queries.dtype)  # in bf16, this halves the largest tensors below
        as_anaphor = linear(words, of_anaphor, self.hidden.bias)  # [kept, hidden]
        as_antecedent = words @ of_antecedent.T
        count = min(self.candidates, len(kept))

        def score(rows: Tensor) -> tuple[Tensor, Tensor]:
            anaphors = kept[rows, None]
            with torch.no_grad():  # recomputed below for the chosen, so no full matrix is stored
                columns = torch.arange(max(count, int(rows[-1])), device=kept.device)
                rough = queries[rows] @ words[: len(columns)].T + mention[columns]
                rough = rough + self._prior(inputs, anaphors, kept[columns])
                chosen = rough.topk(count, dim=1).indices  # [block, candidates]
            antecedents = kept[chosen]
            vectors = embedding(chosen, words)  # [block, candidates, size]
            rough = (vectors @ queries[rows, :, None]).squeeze(2).float()
            rough = rough + mention[rows, None] + embedding(chosen, mention[:, None]).squeeze(2)
            hidden = as_anaphor[rows, None] + embedding(chosen, as_antecedent)
            hidden = hidden + (words[rows, None] * vectors) @ of_product.T
            hidden = hidden + self.features(inputs, anaphors, antecedents) @ of_features.T
            fine = self.out(self.dropout(leaky_relu(hidden))).squeeze(2)
            return antecedents, rough + fine + self._prior(inputs, anaphors, antecedents)

        blocks = torch.arange(len(kept), device=kept.device).split(BLOCK)
        positions, scores = zip(*in_blocks(score, blocks, held=8), strict=True)
        return Antecedents(torch.cat(positions), torch.cat(scores))

    def _prior(self, inputs: Inputs, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        distance = (anaphors - antecedents).float()
        prior = torch.zeros_like(distance)
        if self.surface is not None:
            same = inputs.form[anaphors] == inputs.form[antecedents]
            prior = self.surface[0] * same - self.surface[1] * distance.clamp(min=1).log()
        return prior.masked_fill(distance <= 0, -torch.inf)

"""Train the Arabic word labeller in the loop that trains resolvers."""

from collections.abc import Sequence

import torch
from accelerate.utils import gather_object

from diens.arabic.labels import INVARIANT, LABELS
from diens.document import Document
from diens.model.labeller import Labeller, Spelt, WordLabels
from diens.training.loop import Loop


class LabelledSentences:
    vary = False

    def __init__(self, model: Labeller, documents: Sequence[Document]) -> None:
        self._examples = [(model.spelt(each), WordLabels.of(each)) for each in documents]

    def __len__(self) -> int:
        return len(self._examples)

    def of_epoch(self, number: int) -> list[tuple[Spelt, WordLabels]]:
        return self._examples


class LabelTrainer(Loop[Labeller]):
    examples_class = LabelledSentences
    dev_field = "dev_label_f1"
    dev_title = "label F1"

    def dev_score(self, dev: Sequence[Document]) -> float:
        """Over the gendered words, whose whole label must be right."""
        invariant = LABELS.index(INVARIANT)
        counts = []
        for document in dev[self.accelerator.process_index :: self.accelerator.num_processes]:
            gold, found = WordLabels.of(document).label, self.model.predict(document)[0].argmax(1)
            right = (gold == found) & (gold != invariant)
            counts.append(
                [int(each.sum()) for each in (right, gold != invariant, found != invariant)]
            )
        correct, in_key, in_response = torch.tensor(gather_object(counts)).sum(dim=0).tolist()
        return float(200 * correct / max(1, in_key + in_response))

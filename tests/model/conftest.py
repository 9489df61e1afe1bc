import pytest
import torch

from diens.model.card import Card
from diens.model.source import EncoderSource
from diens.model.trained import Model
from diens.settings import TrainingSettings


@pytest.fixture
def untrained(tiny_encoder):
    def make(kind=Model, **settings):
        torch.manual_seed(0)
        source = EncoderSource.find(str(tiny_encoder))
        card = Card(
            encoder=source,
            languages=("nl",),
            model=settings,
            training=TrainingSettings(),
            seed=0,
        )
        model = kind(card, torch.device("cpu"))
        model.network.eval()
        return model

    return make

import pytest
import torch
from safetensors.torch import load_file
from tiny import sample

from diens.cli import main
from diens.files import RESOURCES
from diens.model.card import Card
from diens.model.trained import Model
from diens.rewrite import mark_pronouns
from diens.settings import AnyPronounSettings
from diens.training.examples import Examples
from diens.training.loop import Trainer

MARKED = [mark_pronouns(document) for document in sample(4)]


@pytest.mark.parametrize("fresh", [True, False])
def test_each_epoch_has_its_own_draw(fit, fresh):
    folder = fit("model", MARKED, any_pronoun=AnyPronounSettings(fresh_draw=fresh), epochs=1)
    examples = Examples(Model.load(folder, torch.device("cpu")), MARKED)
    first, again, second = (
        [inputs.subwords.tolist() for inputs, _ in examples.of_epoch(n)] for n in (1, 1, 2)
    )
    assert first == again
    assert (first != second) == fresh


def test_resuming_gives_the_same_draws_and_weights(fit, monkeypatch):
    settings = {"any_pronoun": AnyPronounSettings(), "model": {"word_classes": True}}
    unbroken = fit("unbroken", MARKED, **settings)
    train_epoch = Trainer.train_epoch

    def interrupted(trainer, number):
        if number == 3:
            raise KeyboardInterrupt
        return train_epoch(trainer, number)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "train_epoch", interrupted)
        fit("resumed", MARKED, **settings)
    resumed = fit("resumed", MARKED, **settings)
    weights = (load_file(each / "model.safetensors") for each in (unbroken, resumed))
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_from_the_command_line(fitted_model, tmp_path):
    corpus, model = RESOURCES / "sample/news.inline", tmp_path / "any"
    flags = ["--method", "any", "--from", fitted_model, "--epochs", 1, "--dev", corpus]
    assert main(list(map(str, ["train", corpus, "-o", model, *flags]))) == 0
    card = Card.read(model)
    assert (card.trained_on, card.any_pronoun) == ("any", AnyPronounSettings())
    assert "the any-pronoun method" in (model / "README.md").read_text()
